"""The six kinds of counting question. The same seed makes the same question."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Literal, NamedTuple

from numdino.engine.checks import whole_number
from numdino.engine.shuffle import seeded, shuffled


class Level(NamedTuple):
    top: int
    scattered: bool


LEVELS = {
    1: Level(3, False),
    2: Level(3, True),
    3: Level(5, False),
    4: Level(5, True),
    5: Level(10, False),
    6: Level(10, True),
}
LEFT, SAME, RIGHT = -1, 0, 1

Hint = Literal["together", "frame"]


@dataclass(frozen=True)
class Task:
    exercise: str
    number: int
    """What the question is about: the things shown or asked for, or the left pile."""
    answer: int
    choices: tuple[int, ...]
    """Every possible answer, always in the same order, so that a place says nothing."""
    form: str = ""
    """`dice` or `frame` for a quick look; `more`, `less` or `ten` for more-less."""
    other: int = 0
    """The right pile."""
    numerals: tuple[int, ...] = ()
    quantities: tuple[int, ...] = ()


def hint_for(truth: int, said: int) -> Hint:
    """A slip calls for counting again together; an answer far off, for the ten frame."""
    return "together" if abs(truth - said) <= 1 else "frame"


def check(task: Task, said: int) -> Hint | None:
    """None if `said` is right, else the hint that fits."""
    return None if said == task.answer else hint_for(task.answer, said)


def check_pair(numeral: int, quantity: int, *, said_pair: bool) -> Hint | None:
    """The same for "do these two match?"."""
    return None if said_pair == (numeral == quantity) else hint_for(quantity, numeral)


def _upto(top: int) -> tuple[int, ...]:
    return tuple(range(1, top + 1))


def _pick(numbers: tuple[int, ...], wanted: int | None, rng: Random) -> int:
    drawn = rng.choice(numbers)
    return wanted if wanted is not None and wanted in numbers else drawn


def _how_many(top: int, wanted: int | None, rng: Random) -> Task:
    number = _pick(_upto(top), wanted, rng)
    return Task("how-many", number, number, _upto(top))


def _give(top: int, wanted: int | None, rng: Random) -> Task:
    number = _pick(_upto(top), wanted, rng)
    # More things than are ever asked for, so that giving them all is never right.
    return Task("give", number, number, _upto(6 if top < 6 else 12))


def _match(top: int, wanted: int | None, rng: Random) -> Task:
    number = _pick(_upto(top), wanted, rng)
    numbers = (number, *shuffled((n for n in _upto(top) if n != number), rng)[:2])
    return Task(
        "match", number, number, (), numerals=shuffled(numbers, rng), quantities=shuffled(numbers, rng)
    )


def _quick_look(top: int, wanted: int | None, rng: Random) -> Task:
    number = _pick(_upto(top), wanted, rng)
    # Past six there are pairs of dice, so the kind of picture says nothing about the number.
    return Task("quick-look", number, number, _upto(top), rng.choice(("dice", "frame")))


def _compare(top: int, wanted: int | None, rng: Random) -> Task:
    answer = rng.choice((LEFT, SAME, RIGHT))
    number = _pick(_upto(top), wanted, rng)
    near = [n for n in _upto(top) if 0 < abs(n - number) <= 3]
    less, more = sorted((number, number if answer == SAME else rng.choice(near)))
    left, right = (more, less) if answer == LEFT else (less, more)
    return Task("compare", left, answer, (LEFT, SAME, RIGHT), other=right)


def _more_less(top: int, wanted: int | None, rng: Random) -> Task:
    form = rng.choice(("more", "less", "ten") if top == 10 else ("more", "less"))
    number = _pick(_upto(top)[1:] if form == "less" else _upto(top - 1), wanted, rng)
    answer = {"more": number + 1, "less": number - 1, "ten": 10 - number}[form]
    return Task("more-less", number, answer, _upto(top), form)


_MAKERS: dict[str, Callable[[int, int | None, Random], Task]] = {
    "how-many": _how_many,
    "give": _give,
    "match": _match,
    "quick-look": _quick_look,
    "compare": _compare,
    "more-less": _more_less,
}
EXERCISES = tuple(_MAKERS)


def make_task(exercise: str, *, level: int, seed: int, wanted: int | None = None) -> Task:
    """A question. `wanted` is a number to bring back, if this question can hold it."""
    if exercise not in EXERCISES:
        raise ValueError(f"exercise must be one of {', '.join(EXERCISES)}, not {exercise!r}")
    top = LEVELS[whole_number("level", level, 1, len(LEVELS))].top
    return _MAKERS[exercise](top, wanted, seeded(seed))
