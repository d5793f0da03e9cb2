from fractions import Fraction as F
from random import Random
from statistics import mean

import pytest

from numdino import Game, Rules
from numdino.exercises.course import COURSE, PREDICTIONS
from numdino.exercises.course.trials import mean_gap, reach
from numdino.players.memory import MemoryPlayer
from tests.student import steps

EXERCISES = {f"{page}:{task.name}": task for page, tasks in COURSE.items() for task in tasks}
each_exercise = pytest.mark.parametrize("task", EXERCISES.values(), ids=EXERCISES)

# In the order of each page's exercises.
ANSWERS = {
    "first-turn": "20 2/5 1/24 4/45 13/35 25/28",
    "many-games": "3/25 40 1/3 1/30 1/25 1800 4/9 2500",
    "memory": "0.126 9.4 9/100 37/64 1/5 5/7 18/5",
    "fair": "1/3 1/2 26 5 21 1/3 5",
    "strategy": "1/16 3/5 1/8 28 12/25 625",
}


@pytest.mark.parametrize("page", COURSE)
def test_the_answers(page):
    for task, text in zip(COURSE[page], ANSWERS[page].split(), strict=True):
        digits = len(text.partition(".")[2])
        assert (round(task.answer, digits) if digits else task.answer) == F(text), task.name


@each_exercise
def test_an_exercise_accepts_its_solution_in_each_form_that_it_prints(task):
    forms = task.answer_text.replace("≈", "=").split("=")
    assert [task.check(form).kind for form in forms] == ["right"] * len(forms)


@each_exercise
def test_an_exercise_explains_each_listed_mistake_and_helps(task):
    assert len(task.mistakes) >= 2 and task.hints and task.solution
    for value, explanation in task.mistakes:
        typed = str(value) if value.denominator < 10**6 else f"{float(value):.4f}"
        assert task.check(typed) == ("wrong", explanation), typed


@pytest.mark.parametrize("page", COURSE)
def test_a_page_has_five_exercises_and_a_name_for_each(page):
    assert len({task.name for task in COURSE[page]}) == len(COURSE[page]) >= 5
    assert len({guess.name for guess in PREDICTIONS[page]}) == len(PREDICTIONS[page]) >= 2


@pytest.mark.parametrize("page", COURSE)
def test_a_notebook_asks_every_exercise_in_the_order_of_their_numbers(page):
    assert [name for part, name in steps(page) if part == "Ask"] == [task.name for task in COURSE[page]]


def test_the_truths_of_the_choices():
    truths = {guess.name: guess.truth_text for guess in PREDICTIONS["fair"]}
    assert (truths["real"], truths["known"]) == ("Going second is better", "The tile that I already know")


def test_the_queue_gives_the_pairs_that_a_perfect_memory_finds():
    rules, rng = Rules(pairs=6, dinosaurs=3), Random(1)
    for seed in range(100):
        game, player = Game.new(players=1, rules=rules, seed=seed), MemoryPlayer(1)
        while not game.is_over:
            game = game.flip(player.choose(game.view, rng))
            player.watch(game.events, rng)
        reached = reach(list(game.view.seen.values()))
        assert (2 * len(reached.pairs), reached.won) == (game.piles[0], game.winners == (0,))


def test_the_mean_gap_agrees_with_a_simulation():
    rng = Random(1)
    classes = [[sum(rng.random() < 0.3 for _ in range(10)) for _ in range(5)] for _ in range(4000)]
    assert mean_gap(0.3, games=10, pupils=5) == pytest.approx(
        mean(max(c) - min(c) for c in classes), abs=0.08
    )
