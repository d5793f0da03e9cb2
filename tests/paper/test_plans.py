import io
import re
from fractions import Fraction
from importlib.resources import files
from itertools import permutations

import pytest
from pypdf import PdfReader

from numdino import Rules
from numdino.exercises import writing
from numdino.notebook_file import packaged
from numdino.paper.handouts import plan_pdf
from numdino.paper.plans import AGES, plan
from numdino.words.markdown import plain


def section(name, title):
    return next(one.text for one in plan(name).sections if one.title == title)


@pytest.mark.parametrize("name", AGES)
def test_a_plan_fills_45_minutes_and_prints_whole(name):
    chosen = plan(name)
    assert {lesson.steps[-1].end for lesson in chosen.lessons} == {45} and section(
        name, "If the network fails"
    )
    pages = PdfReader(io.BytesIO(plan_pdf(chosen, "letter"))).pages
    # Without the footers, which may fall within a paragraph.
    text = re.sub(r"Number Dinosaur – .* – \d", "", "\n".join(page.extract_text() for page in pages))
    printed = " ".join(text.split())
    for part in (*chosen.sections, *chosen.steps):
        for line in (part.title, *part.text.splitlines()):
            assert line.startswith("|") or plain(line.removeprefix("- ")) in printed
    assert not re.search(r"[?!:]”?\.|[{}*]", printed)


@pytest.mark.parametrize("name", AGES)
def test_a_plans_text_holds_no_result_that_was_typed_in(name):
    source = (files("numdino.paper.plans") / f"{name}.md").read_text(encoding="utf-8")
    typed = re.sub(r"\{.*?\}", "", source.partition("## Curriculum")[0])
    memories = {"0.1", "0.25", "0.5", "0.75"}
    assert set(re.findall(r"\d+[./]\d+|\d+%", typed)) <= memories


def test_the_harder_task_names_every_board_and_none_is_in_the_course():
    task = section("chance", "Harder")
    chance = Fraction(re.search(r"chance (\d+/\d+)", task)[1])
    boards = []
    for pairs in range(1, 12):
        for dinosaurs in range(12):
            turns = list(permutations(Rules(pairs=pairs, dinosaurs=dinosaurs).tiles, 2))
            if Fraction(sum(first.matches(second) for first, second in turns), len(turns)) == chance:
                boards.append(Rules(pairs=pairs, dinosaurs=dinosaurs))
    assert sorted(re.search(r"They are: (.*?)\.", task)[1].split("; ")) == sorted(map(writing.board, boards))
    page = (packaged() / "first-turn.ipynb").read_text(encoding="utf-8")
    on_page = {(int(p), int(d)) for p, d in re.findall(r"pairs=(\d+), dinosaurs=(\d+)", page)}
    assert len(boards) > 1 and on_page and not on_page & {(rules.pairs, rules.dinosaurs) for rules in boards}


def test_the_unit_has_six_lessons_that_set_every_practice_question_before_the_test():
    unit = plan("unit")
    names = [name for step in unit.steps for name in step.link.get("questions", "").split(",") if name]
    source = (packaged() / "practice.ipynb").read_text(encoding="utf-8")
    assert sorted(names) == sorted(re.findall(r'lesson.ask\(\\"([\w-]+)', source))
    assert len(unit.lessons) == 6 and {"test": "1"} in [step.link for step in unit.lessons[-1].steps]
    assert len({step.title for step in unit.steps}) == len(
        unit.steps
    )  # an answer unfolds by its step's title


def test_the_optional_standards_are_marked():
    (line,) = [line for line in section("model", "Curriculum").splitlines() if "HSS-MD" in line]
    assert "(+)" in line and "optional" in line
