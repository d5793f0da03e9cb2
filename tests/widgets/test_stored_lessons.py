"""What a student's or a teacher's browser stored with version 1 opens whole."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from numdino import Rules
from numdino.app import lessons
from numdino.widgets import Lesson, course
from numdino.widgets.teacher import TeacherCorner
from tests.pages import Tab, upgraded
from tests.widgets.course.test_question import ask
from tests.widgets.teacher.test_results_tab import games
from tests.widgets.test_stored import stores

SAMPLES = Path(__file__).parents[1] / "samples"
SAMPLE = json.loads((SAMPLES / "browser-lessons-v1.json").read_text())


@pytest.fixture
def stored():
    return stores(SAMPLE)


def test_the_course_has_her_prediction_answers_and_grid(stored):
    page, stored = course.Page("first-turn"), upgraded(stored)
    Tab(course.Predict(page, "tiny"), **stored)
    exercise = Tab(course.Ask(page, "ways"), **stored)
    grid = Tab(course.Grid(page, rules=Rules(pairs=2, dinosaurs=1)), **stored)
    assert page.guess("tiny") == Fraction(2, 5)
    answer = exercise.view.work.latest
    assert (answer.standing.typed, answer.wrong, answer.helps) == ("20", 1, 1) and exercise.select(
        ".nd-solved"
    )
    assert grid.texts(".nd-says") == ["That's all of them: 4 squares out of 20."]


@pytest.mark.parametrize("version", [1, 2])
def test_a_lesson_has_her_work_from_each_version(version):
    stored = upgraded(stores(json.loads((SAMPLES / f"browser-course-v{version}.json").read_text())))
    lesson = Lesson("fair")
    seats = ["Starting is better", "Going second is better", "They are exactly equal"]
    Tab(lesson.predict("tiny", "Chance?", truth=0.3), **stored)
    Tab(lesson.predict("real", "Which seat?", choices=seats, truth=seats[0]), **stored)
    assert (lesson.guess("tiny"), lesson.guess("real")) == (Fraction(2, 5), seats[1])
    coin = Tab(lesson.ask("coin", "Chance?", answer=0.5), **stored)
    answer = coin.view.work.latest
    assert [one.typed for one in answer.tries] == ["1/3"] * (version - 1) + ["1/2"]
    assert answer.wrong == 1 and coin.select(".nd-solved")
    if version == 2:
        assert Tab(course.Designer(lesson), **stored).texts(".nd-is-fair[aria-pressed=true]") == ["★50"]
        assert Tab(course.Turns(lesson), **stored).texts(".nd-topic") == ["100 turns so far"]


def test_an_educators_question_has_its_try_and_its_hint(stored):
    tab = ask(upgraded(stored)["work"])
    assert tab.texts(".nd-wrong") == ["✗Not 1/24. That is only the second tile."]
    assert len(tab.select(".nd-hint")) == 1


def test_the_teacher_has_her_choices_her_place_and_her_results(stored, monkeypatch):
    monkeypatch.chdir(lessons.packaged())
    tab = Tab(TeacherCorner(), page="teacher", **stored)
    choices, was = tab.view.choices, SAMPLE["device"]["teacher:choices"]
    assert {name: choices[name] for name in was["values"]} == was["values"]
    assert (choices.shuffle, choices.sheet) == (was["shuffle"], was["sheet"])
    assert tab.select("textarea") and games(tab) == [0, 0, 4, 1, 0, 1, 0, 0, 0, 0, 0]
    tab.act("table")
    assert "Zoë" in tab.texts("[aria-label='Every game'] td:first-child")
