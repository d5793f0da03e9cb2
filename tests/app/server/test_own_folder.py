"""An author's folder, served as she left it."""

import re
from html import unescape
from urllib.parse import quote

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell

from tests.app.helpers import printed, render, request, write_notebook
from tests.serving import NO_SPARES, App, numdino_with

TWO_CALLS = """from numdino.widgets import Lesson
lesson = Lesson("two")
lesson.predict("guess", "Heads?", truth=0.5)
lesson.ask("sum", "What is 2 + 2?", answer=4)"""
LOADED = "import sys; print('numpy' in sys.modules, 'matplotlib' in sys.modules)"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    write_notebook(folder, "Würfel Stunde 1", new_markdown_cell("# Wer <gewinnt>?"), numdino={"place": 1})
    write_notebook(folder, "broken", new_markdown_cell("Text"), "def f():\n    return tiny", "f()")
    write_notebook(folder, "two-calls", TWO_CALLS)
    write_notebook(folder, "plain", LOADED)
    write_notebook(folder, "drawing", LOADED, "import numpy; print(numpy.random.random())")
    write_notebook(folder / "week-2", "dice", "1")
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("print(6 * 7)")])
    (folder / "marked.ipynb").write_text(nbformat.writes(notebook), encoding="utf-8-sig")
    nbformat.write(notebook, folder / "old.ipynb", version=3)
    with App("--notebooks", folder, numdino=numdino_with(NO_SPARES)) as server:
        yield server


@pytest.mark.parametrize("home", ["/", "/voila/render/start.ipynb"])
def test_without_start_home_is_the_first_lesson_and_its_tab_has_its_heading(server, home):
    location = request(server, f"{home}?lang=de")[2]["Location"]
    assert location == f"/voila/render/{quote('Würfel Stunde 1')}.ipynb?lang=de"
    assert unescape(re.search("<title>(.*)</title>", request(server, location)[1])[1]) == "Wer <gewinnt>?"


def test_a_lesson_in_a_sub_folder_is_explained_on_its_page_and_in_the_terminal(server):
    status, text, _ = request(server, "/voila/render/week-2/dice.ipynb")
    assert status == 404 and "A lesson in a sub-folder is not served" in text
    assert "week-2/dice.ipynb: a notebook in a sub-folder is not served" in server.output


@pytest.mark.parametrize("name", ["marked", "old"])
def test_a_byte_order_mark_and_format_3_are_served(server, name):
    assert printed(render(server, name)) == "42"


def test_the_terminal_names_the_notebook_and_its_cells(server):
    render(server, "broken")
    assert '"broken.ipynb, cell 3", line 1' in server.output
    assert '"broken.ipynb, cell 2", line 2, in f\n    return tiny' in server.output


def test_two_calls_in_one_cell_show_both(server):
    assert render(server, "two-calls").count('data-awaits="widget">') == 2


def test_only_a_page_that_needs_numpy_carries_it_and_each_has_its_own_random_numbers(server):
    assert printed(render(server, "plain")) == "False False"
    first, second = (re.findall(r"<pre[^>]*>(0\.\d+)", render(server, "drawing")) for _ in range(2))
    assert first != second
