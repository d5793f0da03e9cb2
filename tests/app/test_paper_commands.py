from pathlib import Path

import pytest
from pypdf import PdfReader

from numdino.app.cli import main


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_print_writes_what_its_options_ask_for():
    options = "--topic probability --seed 12 --lang DE --paper Letter"
    assert main(f"print key {options} -o key.pdf".split()) == 0
    page = PdfReader("key.pdf").pages[0]
    assert page.mediabox.width == 612
    assert "Lösungen" in page.extract_text() and "Blatt 12" in page.extract_text()


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("print tiles -o tiles.png", "must end in .pdf"),
        ("print tiles -o nowhere/tiles.pdf", "there is no folder nowhere"),
        ("print worksheet --level 11 -o a.pdf", "level"),
        ("print worksheet --seed -1 -o a.pdf", "seed"),
        ("print worksheet --lang xx -o a.pdf", "xx"),
        ("print worksheet --copies 3 -o a.pdf", "--copies needs a --notebook"),
        ("print tiles --notebook practice -o a.pdf", "goes with worksheet or key"),
        ("print key --notebook missing.ipynb -o a.pdf", "there is no notebook missing.ipynb"),
        ("print key --notebook practice --copies 0 -o a.pdf", "copies"),
        ("print key --notebook practice --copies 61 -o a.pdf", "copies"),
        ("print key --notebook practice --seed -1 -o a.pdf", "seed"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_command_names_the_cause_and_changes_no_file(command, cause, capsys):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert main(command.split()) == 1
    assert cause in capsys.readouterr().err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
