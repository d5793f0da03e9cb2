import json
from urllib.parse import quote

import nbformat

from numdino.notebook_file import packaged
from numdino.widgets import Lesson
from numdino.widgets.course import folder
from numdino.widgets.teacher import TeacherCorner
from tests.pages import Tab

START = 'from numdino.widgets import Lesson, Question\nlesson = Lesson("dice", lang="de")'


def write(path, *cells):
    make = nbformat.v4
    made = [make.new_markdown_cell(cell) if cell[0] == "#" else make.new_code_cell(cell) for cell in cells]
    nbformat.write(make.new_notebook(cells=made), path)


def test_a_copy_of_ours_goes_by_the_heading_that_she_gave_it(tmp_path):
    text = (packaged() / "fair.ipynb").read_text(encoding="utf-8")
    (tmp_path / "fair.ipynb").write_text(text, encoding="utf-8")
    (tmp_path / "mine.ipynb").write_text(text.replace("# Is it fair?", "# Who starts?"), encoding="utf-8")
    (tmp_path / "odd.ipynb").write_text(json.dumps({"cells": [], "metadata": {"numdino": {"picture": []}}}))
    assert [(page.title, page.picture, page.is_ours) for page in folder.pages(tmp_path)] == [
        ("Is it fair?", "scales", True),
        ("Who starts?", "scales", False),
        ("odd", "book", False),
    ]


def test_a_file_name_with_spaces_and_accents_keeps_its_link_to_the_next(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("Würfel Stunde 1", "Würfel Stunde 2"):
        write(tmp_path / f"{name}.ipynb", START)
    tab = Tab(Lesson("dice").summary(), page=quote("Würfel Stunde 1"))
    assert [link["href"] for link in tab.select(".nd-next")] == [f"{quote('Würfel Stunde 2')}.ipynb"]


def test_a_notebook_that_never_ends_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "SECONDS_TO_RUN", 1)
    write(tmp_path / "loop.ipynb", "while True: pass")
    assert "ran for over 1 seconds" in folder.outline("loop", tmp_path).problem


def test_the_teacher_gets_her_own_answers_and_each_broken_notebook_is_named(tmp_path, monkeypatch):
    ask = 'print("noise")\nlesson.ask("six", "Is $x^2$ **odd**?", answer=0.125, mistakes={0.5: "Halve it."})'
    write(tmp_path / "dice.ipynb", "# Dice", START, ask, 'Question("Alone?", answer=7)')
    write(tmp_path / "fails.ipynb", START, 'lesson.ask("one", "One?", answer=1)', "tiny.size")
    (tmp_path / "torn.ipynb").write_text('{"cells": [')
    monkeypatch.chdir(tmp_path)
    tab = Tab(TeacherCorner(), page="teacher")
    tab.act("part", "answers")
    for name in ("dice", "fails", "torn"):
        folder.outline(name)
    tab.wait()
    assert tab.texts(".nd-t-answer") == ["1/8 = 12,5\xa0%", "7"]
    assert tab.select(".nd-t-card math msup") and "Halve it." in tab.texts(".nd-t-card")[0]
    (named,) = tab.texts(".nd-t-warning")
    assert "fails.ipynb is broken: cell 3 stops with NameError" in named and "torn.ipynb is broken" in named
    tab.act("print_answers")
    assert tab.files[0].startswith(b"%PDF") and b"/Image" in tab.files[0]


def test_the_class_link_warns_of_a_chosen_lesson_that_fails(tmp_path, monkeypatch):
    write(tmp_path / "dice.ipynb", START)
    write(tmp_path / "fails.ipynb", START, "tiny.size")
    monkeypatch.chdir(tmp_path)
    tab = Tab(TeacherCorner(), page="teacher")
    for name, warnings in (("fails", 1), ("dice", 0)):
        tab.act("choose", ["page", name])
        folder.outline(name)
        tab.wait()
        assert "".join(tab.texts(".nd-t-warning")).count("is broken: cell 2 stops with NameError") == warnings


def test_two_notebooks_with_one_lesson_name_are_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("dice", "copy"):
        write(tmp_path / f"{name}.ipynb", START, f'lesson.ask("{name}", "One?", answer=1)')
        folder.outline(name)
    tab = Tab(TeacherCorner(), page="teacher")
    tab.act("part", "answers")
    assert 'copy.ipynb and dice.ipynb share their answers: both have Lesson("dice")' in tab.texts("p")[0]
