"""`numdino check`, on the faults that a new author makes."""

import os

import nbformat
import pytest
from jupyter_client.manager import start_new_kernel
from nbformat.v4 import new_code_cell, new_markdown_cell

from numdino.app import check, lessons
from numdino.app.cli import main
from tests.app.helpers import write_notebook

START = "from numdino.widgets import Lesson\nlesson = Lesson('dice')"
FAILS_ON_A_SIX = """\
def throw(rng):
    score = rng.randint(1, 6)
    return dict(prompt="One over the rest?", answer=1 / (6 - score))
lesson.ask("rest", throw)
"""


def checked(capsys, *words):
    status = main(["check", *map(str, words)])
    return status, capsys.readouterr().out.splitlines()[1:]


def test_each_fault_is_named_by_file_and_cell(tmp_path, capsys):
    heading = new_markdown_cell("# Dice\n\nTake [the sheet](sheet.pdf).")
    write_notebook(tmp_path, "a", heading, START, FAILS_ON_A_SIX, "lesson.chart(lambda: nothing)", "1\ntiny")
    write_notebook(tmp_path, "b", START)
    write_notebook(tmp_path, "c", "1", "import os; os._exit(1)")
    (tmp_path / "d.ipynb").write_text("{")
    write_notebook(tmp_path / "week 2", "e", "1")
    status, lines = checked(capsys, tmp_path)
    expected = [
        ("week 2/e.ipynb: a notebook in a sub-folder is not served", "Move it up"),
        ("a.ipynb, cell 5: it stops with NameError", "line 2 of a.ipynb, cell 5: tiny"),
        ("a.ipynb, cell 3: in ", f"of {check.DRAWS} draws, question 'rest'", "line 3 of a.ipynb, cell 3"),
        ("a.ipynb, cell 4: its chart stops with NameError", "nothing"),
        ("a.ipynb, cell 1: it links to sheet.pdf",),
        ("b.ipynb: a.ipynb has a Lesson('dice') too",),
        ("c.ipynb, cell 2: Python crashes or exits",),
        ("d.ipynb: it cannot be read as a notebook",),
        ("Faults: 8.",),
    ]
    assert status == 1 and len(lines) == len(expected), lines
    for line, (start, *parts) in zip(lines, expected, strict=True):
        assert line.startswith(start) and all(part in line for part in parts), line


def test_a_question_that_runs_but_cannot_be_answered_or_read_is_a_fault(tmp_path, capsys):
    cells = {
        "change at each reload": "prompt=f'Double {(n := random.randint(1, 99))}', answer=2 * n",
        "does it lack the f": "prompt='Double {n}', answer=2 * rng.randint(1, 9)",
        "between dollar signs": "prompt='Half?', answer=0.5, solution=f'It is {frac(1, 2)}.'",
    }
    asks = [f"lesson.ask('q{n}', lambda rng: dict({given}))" for n, given in enumerate(cells.values())]
    sound = "lesson.ask('sound', f'Double ${frac(1, 2)}$', answer=1)"
    write_notebook(tmp_path, "a", f"{START}\nimport random\nfrom numdino.exercises import frac", *asks, sound)
    status, (*lines, _total) = checked(capsys, tmp_path)
    assert status == 1
    for n, (line, cause) in enumerate(zip(lines, cells, strict=True)):
        assert line.startswith(f"a.ipynb, cell {n + 2}: question 'q{n}'") and cause in line, line


def test_a_sound_folder_passes_and_is_found_without_being_named(tmp_path, capsys, monkeypatch):
    skipped = new_code_cell("import not_installed", metadata={"tags": ["skip-execution"]})
    folder = write_notebook(tmp_path / "my-lessons", "a", "import helper; print(helper.SIDES)", skipped)
    (folder / "helper.py").write_text("SIDES = 6")
    (folder / "b.ipynb").write_text(nbformat.writes(nbformat.read(folder / "a.ipynb", 4)), "utf-8-sig")
    monkeypatch.chdir(tmp_path)
    status, (first, note, last) = checked(capsys)
    assert (status, first, last) == (0, "a.ipynb: fine", "No faults.")
    assert note.startswith("b.ipynb: ") and "byte-order mark" in note


def test_a_notebook_that_never_ends_is_a_fault(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(check, "SECONDS", 1)
    status, lines = checked(capsys, write_notebook(tmp_path, "loop", "while True: pass"))
    assert status == 1 and "it runs for over 1 seconds" in lines[0]


@pytest.mark.slow
def test_our_notebooks_have_no_fault(capsys):
    status, lines = checked(capsys, lessons.packaged())
    assert status == 0, lines


def test_in_jupyterlab_an_error_names_the_notebook_and_the_cells_number():
    manager, client = start_new_kernel(env=os.environ | {"JPY_SESSION_NAME": "/lessons/dice.ipynb"})
    try:
        for code in (START, "def draw(rng):\n    return tiny", "lesson.ask('one', draw)"):
            reply = client.execute_interactive(code, timeout=120, output_hook=lambda _: None)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    assert "See line 2 of dice.ipynb, cell [2], in draw: return tiny" in reply["content"]["evalue"]
