"""The five notebooks, as running them shows what they ask."""

import ast
import builtins
import json
from collections import defaultdict
from fractions import Fraction as F
from pathlib import Path
from random import Random
from statistics import mean
from symtable import symtable

import pytest

from numdino import Game, Rules, exact, notebook_file
from numdino.exact.flips import Flip
from numdino.exact.study import flip_shares
from numdino.exercises.course.fair import ENDGAME
from numdino.exercises.exercise import Exercise
from numdino.notebook_file import packaged
from numdino.paper.answer_key import answers_pdf
from numdino.players.memory import MemoryPlayer
from numdino.widgets.course import folder
from numdino.widgets.course.kinds.prediction import Prediction
from numdino.widgets.course.memory import reach
from numdino.words.markdown import plain
from tests.paper.test_printables import words_in
from tests.student import COURSE, asked_in

SAMPLES = Path(__file__).parents[2] / "samples"
FIRST_COPIES = SAMPLES / "notebooks-55f1aca"
# In the order of each page's exercises, with seed 0. Work from before pupils had numbers of their own is
# judged against these, so a question must keep drawing them.
ANSWERS = {
    "first-turn": "20 2/5 1/24 4/45 13/35 25/28",
    "many-games": "3/25 40 1/3 1/30 1/25 1800 4/9 2500",
    "memory": "0.126 9.4 9/100 37/64 1/5 5/7 18/5",
    "fair": "1/3 1/2 26 5 21 1/3 5",
    "strategy": "1/16 3/5 1/8 28 12/25 625",
}
FIRST_ANSWERS = {
    "first-turn": "20 2/5 1/24 4/45 13/35 25/28",
    "many-games": "3/25 40 1/3 1/30 1/25 1800 4/9 2500",
    "memory": "0.1 9.4 9/100 37/64 1/5 5/7 18/5",
    "fair": "1/3 1/2 26 5 21 1/3 5",
    "strategy": "1/16 3/5 1/8 28 12/25 625",
}


def items(page, kind, lessons=None):
    return {asked.item.name: asked.item for asked in asked_in(page, lessons) if isinstance(asked.item, kind)}


@pytest.mark.parametrize("page", COURSE)
def test_the_answers(page):
    for task, text in zip(items(page, Exercise).values(), ANSWERS[page].split(), strict=True):
        digits = len(text.partition(".")[2])
        assert (round(task.answer, digits) if digits else task.answer) == F(text), task.name


@pytest.mark.parametrize("page", COURSE)
def test_each_exercise_takes_its_printed_answer_and_explains_its_mistakes(page):
    for task in items(page, Exercise).values():
        forms = [task.answer_text, *task.answer_text.replace("≈", "=").split("=")]
        assert {task.check(form).kind for form in forms} == {"right"}, task.name
        assert len(task.mistakes) >= 2 and task.hints and task.solution, task.name
        for value, explanation in task.mistakes:
            typed = str(value) if value.denominator < 10**6 else f"{float(value):.4f}"
            assert task.check(typed)[:2] == ("wrong", explanation), (task.name, typed)


def names_in(code):
    """The names that a cell sets, and those that it needs: read before it sets them, or inside a function."""
    cell = symtable(code, "cell", "exec")
    made = {name.get_name() for name in cell.get_symbols() if name.is_assigned() or name.is_imported()}
    needed, so_far = set(), set()
    for statement in ast.parse(code).body:
        symbols = symtable(ast.unparse(statement), "statement", "exec").get_symbols()
        so_far |= {name.get_name() for name in symbols if name.is_assigned() or name.is_imported()}
        needed |= {name.get_name() for name in symbols if name.is_referenced()} - so_far
    scopes = [(child, child.get_name().endswith(("comp", "genexpr"))) for child in cell.get_children()]
    for scope, runs_at_once in scopes:
        scopes += [(child, runs_at_once) for child in scope.get_children()]
        needed |= set(scope.get_globals()) - (made if runs_at_once else set())
    return made, needed


@pytest.mark.parametrize("page", ["lesson", *COURSE])
def test_a_cell_can_be_run_again_and_a_section_deleted(page):
    """Each name that a cell needs is set just once: before the first section, or in the cell's own."""
    section, set_in, needs = "", defaultdict(list), []
    for cell in notebook_file.read(packaged() / f"{page}.ipynb")["cells"]:
        if cell["cell_type"] == "code":
            made, needed = names_in(cell["source"])
            for name in made:
                set_in[name].append(section)
            needs += [(name, section) for name in needed - set(dir(builtins))]
        elif cell["source"].startswith("## "):
            section = cell["source"].splitlines()[0]
    assert needs and [(name, at) for name, at in needs if set_in[name] not in ([""], [at])] == []


@pytest.mark.parametrize("page", COURSE)
def test_a_part_ends_with_a_link_to_questions_that_practice_has(page):
    last = notebook_file.read(packaged() / f"{page}.ipynb")["cells"][-1]["source"]
    names = ast.literal_eval(last.removeprefix("lesson.summary(practice=").removesuffix(")"))
    assert names and set(names) <= set(items("practice", object))


@pytest.mark.parametrize(("typed", "points"), [("1/24", 1), ("1/25", 0)])
def test_work_from_when_a_question_had_fixed_numbers_keeps_its_verdict(typed, points):
    (asked,) = [one for one in asked_in("first-turn") if one.item.name == "second-tile"]
    work = asked.item.work_in({"version": 1, "typed": typed, "wrong": 0, "helps": 0})
    assert asked.is_drawn and (work.points, work.is_done) == (points, bool(points))


def test_only_the_closest_memory_is_the_closest():
    even = items("memory", Exercise)["even"]
    assert [even.check(typed).kind for typed in ("0.12", "0.13", "0.14")] == ["wrong", "right", "wrong"]


def test_fairs_choices_and_its_endgame_agree_with_the_solver():
    guesses = items("fair", Prediction)
    assert (guesses["real"].truth, guesses["known"].truth) == (
        "Going second is better",
        "The tile that I already know",
    )
    shares = flip_shares(ENDGAME)
    assert (shares[Flip.NEW], shares[Flip.IDLE]) == (F(1, 4), items("fair", Exercise)["waiting"].answer)


def test_the_mean_gap_agrees_with_a_simulation():
    rng, chance = Random(1), exact.solo(0.0).win_chance
    classes = [[sum(rng.random() < chance for _ in range(100)) for _ in range(30)] for _ in range(400)]
    truth = items("many-games", Prediction)["gap"].truth
    assert float(truth) == pytest.approx(mean(max(wins) - min(wins) for wins in classes), abs=0.4)


def test_the_queue_gives_the_pairs_that_a_perfect_memory_finds():
    rules, rng = Rules(pairs=6, dinosaurs=3), Random(1)
    for seed in range(100):
        game, player = Game.new(players=1, rules=rules, seed=seed), MemoryPlayer(1)
        while not game.is_over:
            game = game.flip(player.choose(game.view, rng))
            player.watch(game.events, rng)
        reached = reach(list(game.view.seen.values()))
        assert (2 * len(reached.pairs), reached.won) == (game.piles[0], game.winners == (0,))


@pytest.mark.parametrize("page", COURSE)
def test_the_printed_key_has_every_question_with_its_answer(page):
    printed = words_in(answers_pdf(page, asked_in(page), "a4"))
    for task in items(page, Exercise).values():
        assert f"{plain(task.prompt)[-20:]} Answer: {task.answer_text}" in printed


def test_a_changed_board_changes_its_questions_and_a_deleted_question_or_section_goes(tmp_path):
    notebook = json.loads((packaged() / "first-turn.ipynb").read_text(encoding="utf-8"))
    notebook["cells"] = [cell for cell in notebook["cells"] if '"multiply"' not in "".join(cell["source"])]
    starts = [cell["source"][0].strip() for cell in notebook["cells"]]
    del notebook["cells"][starts.index("## The real board") : starts.index("## A shortcut: the tree")]
    text = json.dumps(notebook).replace(
        "tiny = Rules(pairs=2, dinosaurs=1)", "tiny = Rules(pairs=3, dinosaurs=2)"
    )
    (tmp_path / "first-turn.ipynb").write_text(text)
    tasks = items("first-turn", Exercise, tmp_path)
    assert list(tasks) == ["ways", "tiny-dinosaur", "second-tile", "any-dinosaur", "later-on"]
    assert (tasks["ways"].answer, tasks["tiny-dinosaur"].answer) == (56, F(13, 28))
    assert items("first-turn", Prediction, tmp_path)["tiny"].truth == F(3, 28)


@pytest.mark.parametrize(
    "path",
    [
        pytest.param(
            path, marks=[pytest.mark.slow] * (path.stem != "first-turn"), id=f"{path.parent.name}/{path.stem}"
        )
        for path in sorted(SAMPLES.glob("notebooks-*/*.ipynb"))
    ],
)
def test_a_notebook_from_an_earlier_release_still_runs_and_has_its_answers(path):
    answers = [task.answer for task in items(path.stem, Exercise, path.parent).values()]
    assert [round(answer, 1) if answer.denominator > 1000 else answer for answer in answers] == [
        round(F(text), 1) if "." in text else F(text) for text in FIRST_ANSWERS.get(path.stem, "").split()
    ]


def test_the_first_copies_keep_their_order_and_pictures():
    def course(lessons):
        return [(page.name, page.picture, page.is_ours) for page in folder.pages(lessons) if page.is_lesson]

    assert course(FIRST_COPIES) == course(packaged())[:5]
