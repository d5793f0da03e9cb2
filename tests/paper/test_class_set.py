import re
from pathlib import Path

import pytest

from numdino.app.cli import main
from numdino.notebook_file import packaged
from numdino.widgets.course.printing import class_set
from tests.app.helpers import write_notebook
from tests.paper.test_printables import pages, text_of, words_in

SUMS = """
from numdino.widgets import Lesson
lesson = Lesson("sums")
lesson.predict("guess", "Guess first", truth=0.5)

def add(rng):
    a, b = rng.randint(100, 999), rng.randint(100, 999)
    return dict(prompt=f"Add {a} and {b}.", answer=a + b, solution="Carry the tens.")

lesson.ask("add", add)
lesson.ask("pick", "Is 1 < 2 & 3?", choices=["Yes <b>", "No"], answer="Yes <b>")
lesson.ask("why", "Say why.", extension=True)
lesson.ask("tree", "Fill it in.", tree={"Heads": "2/8", "Tails": 0.75})
"""


@pytest.fixture(scope="module")
def sums(tmp_path_factory):
    return write_notebook(tmp_path_factory.mktemp("sums"), "sums", SUMS) / "sums.ipynb"


def test_each_sheet_has_its_own_numbers_and_the_one_key_has_their_answers(sums, tmp_path):
    for what in ("worksheet", "key"):
        options = ["--notebook", str(sums), "--copies", "5", "--seed", "11"]
        assert main(["print", what, *options, "-o", str(tmp_path / f"{what}.pdf")]) == 0
    sheets, key = (words_in((tmp_path / f"{what}.pdf").read_bytes()) for what in ("worksheet", "key"))
    asked = re.findall(r"Sheet (\d+) Name: _+ 1\. Add (\d+) and (\d+)", sheets)
    assert [number for number, _a, _b in asked] == ["11", "12", "13", "14", "15"]
    assert len({(a, b) for _number, a, b in asked}) == 5
    assert all(f"Sheet {number} 1. {int(a) + int(b)} 2. Yes <b>" in key for number, a, b in asked)
    assert "Is 1 < 2 & 3? ○ Yes <b> ○ No" in sheets and "Extension: Say why." in sheets
    assert "Heads: 2/8; Tails: 3/4" in key
    assert "Carry the tens" in key and not re.search("Carry|Guess first|Answer", sheets)


def test_a_sheet_is_the_same_in_any_set_and_never_begins_on_a_back(sums):
    alone = pages(class_set(sums, key=False, seed=13))
    in_set = [text_of(page) for page in pages(class_set(sums, key=False, copies=5, seed=11))]
    assert [place for place, text in enumerate(in_set) if "Name:" in text] == [0, 2, 4, 6, 8]
    assert [text_of(page) for page in alone] == [in_set[4]]


def test_a_question_that_needs_the_screen_is_left_out():
    printed = words_in(class_set(packaged() / "memory.ipynb", key=False))
    assert "What is memory worth?" in printed and "at least once" in printed and "slider" not in printed


def test_a_notebook_without_questions_says_so(tmp_path):
    with pytest.raises(ValueError, match=r"empty\.ipynb has no question to print"):
        class_set(Path(write_notebook(tmp_path, "empty", "1"), "empty.ipynb"), key=True)
