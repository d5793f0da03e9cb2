"""Each answer in `practice`, against plain counting from the numbers that the pupil is shown."""

import re
from fractions import Fraction
from itertools import permutations, product

import pytest

from numdino.notebook_file import packaged
from numdino.paper.answer_key import answers_pdf
from numdino.widgets.course import folder
from numdino.words.markdown import markdown
from tests.paper.test_printables import words_in

DRAWS = 60
ROLLS = list(product(range(1, 7), repeat=2))


def share(outcomes, is_wanted):
    outcomes = list(outcomes)
    return Fraction(sum(map(is_wanted, outcomes)), len(outcomes))


def numbers(item):
    return [int(number) for number in re.findall(r"\d+", item.prompt)]


def pictured(item):
    """The sectors, counters or tiles that the picture's description lists."""
    if counts := re.findall(r"(red|blue|green|yellow): (\d+)", item.picture.alt):
        return [colour for colour, count in counts for _ in range(int(count))]
    return item.picture.alt.partition(": ")[2].rstrip(".").split(", ")


def picks(item):
    pairs, dinosaurs = map(int, re.search(r"(\d+) pairs and (\d+)\s+dinosaurs", item.prompt).groups())
    return list(permutations([*range(pairs), *range(pairs), *"D" * dinosaurs], 2))


def is_pair(pick):
    return pick[0] == pick[1] != "D"


def branches(paths):
    """The chance of each step, among the paths that get as far."""
    starts = {path[:length] for path in paths for length in range(1, len(path) + 1)}
    return {
        start: share(
            (path for path in paths if path[: len(start) - 1] == start[:-1]),
            lambda p, s=start: p[: len(s)] == s,
        )
        for start in starts
    }


def turn(first, second):
    if first == "D":
        return ("Dinosaur",)
    return "Number", "Partner" if second == first else "Dinosaur" if second == "D" else "Other"


def mean(values):
    return Fraction(sum(values), len(values))


COUNTED = {
    "spinner": lambda q: share(pictured(q), lambda sector: sector == "red"),
    "one-tile": lambda q: share(pictured(q), lambda tile: tile == "dinosaur"),
    "count-turns": lambda q: len(list(permutations(range(numbers(q)[0]), 2))),
    "two-dice": lambda q: share(ROLLS, lambda roll: sum(roll) == numbers(q)[0]),
    "not-blue": lambda q: share(pictured(q), lambda counter: counter != "blue"),
    "put-back": lambda q: share(product(pictured(q), repeat=2), lambda both: both == ("red", "red")),
    "tree-bag": lambda q: branches(list(permutations(map(str.capitalize, pictured(q)), 2))),
    "tree-turn": lambda q: branches([turn(*pick) for pick in picks(q)]),
    "first-pair": lambda q: share(picks(q), is_pair),
    "same-colour": lambda q: share(permutations(pictured(q), 2), lambda both: both[0] == both[1]),
    "any-dinosaur": lambda q: share(picks(q), lambda pick: "D" in pick),
    # Tile 0 is face up, she remembers the next ones, and the last is the partner.
    "seen-tile": lambda q: share(
        range(numbers(q)[0])[1 + numbers(q)[1] :], lambda tile: tile == numbers(q)[0] - 1
    ),
    "dice-given": lambda q: share(
        (r for r in ROLLS if sum(r) >= numbers(q)[0]), lambda r: numbers(q)[1] in r
    ),
    "dinosaur-given": lambda q: share(
        (pick for pick in picks(q) if "D" in pick), lambda pick: pick[0] == "D"
    ),
    "sixes": lambda q: sum(1 + roll % 6 >= numbers(q)[1] for roll in range(numbers(q)[0])),
    "class-pairs": lambda q: numbers(q)[0] * share(picks(q), is_pair),
    "mean-score": lambda q: mean([int(sector) for sector in pictured(q)]),
    "mean-pairs": lambda q: mean(
        [pairs for pairs, games in enumerate(numbers(q)[-4:]) for _ in range(games)]
    ),
}


@pytest.fixture(scope="module")
def copies():
    outline = folder.outline("practice", packaged(), seeds=range(DRAWS))
    assert not outline.problem and len(outline.copies) == DRAWS
    assert [(asked.item.name, asked.is_drawn) for asked in outline.asked] == [
        (name, True) for name in COUNTED
    ]
    return outline.copies


def draws(copies, name):
    return {asked.item for copy in copies for asked in copy if asked.item.name == name}


@pytest.mark.parametrize("name", COUNTED)
def test_the_answer_is_what_counting_gives(copies, name):
    assert len(draws(copies, name)) >= 8
    for item in draws(copies, name):
        parts = {branch.path: branch.chance for branch in getattr(item, "branches", ())}
        answer = {path: part.answer for path, part in parts.items()} or item.answer
        assert answer == COUNTED[name](item), item.prompt
        assert len(item.hints) >= 2 and item.solution and item.printed().mistakes
        for part in parts.values() or [item]:
            assert part.judge(str(part.answer)).verdict == "right"
            for value, why in part.mistakes:
                assert part.judge(f"{2 * value.numerator}/{2 * value.denominator}")[1:3] == ("wrong", why)


def test_every_text_is_drawn_with_its_formulas(copies):
    for item in (asked.item for asked in copies[0]):
        for text in (item.prompt, item.solution, *item.hints, *(why for _, why in item.printed().mistakes)):
            assert not re.search(r"[$\\|]|\*\*|<code|<pre", markdown(text)), text


def test_the_key_prints_with_its_pictures(copies):
    printed = words_in(answers_pdf("Practice", copies[0], "a4"))
    assert "Exercise 18" in printed and "Partner" in printed and "yellow" in printed
