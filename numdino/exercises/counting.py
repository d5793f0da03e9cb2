"""The kinds of counting question. The same seed makes the same question."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Literal, NamedTuple

from numdino.engine.checks import whole_number
from numdino.engine.shuffle import seeded, shuffled


class Level(NamedTuple):
    top: int
    scattered: bool
    low: int = 1

    @property
    def numbers(self) -> tuple[int, ...]:
        """What may be asked, and so the numerals that she answers with."""
        return tuple(range(self.low, self.top + 1))


LEVELS = {
    1: Level(3, False),
    2: Level(3, True),
    3: Level(5, False),
    4: Level(5, True),
    5: Level(10, False),
    6: Level(10, True),
    7: Level(10, True, low=0),
    8: Level(15, False, low=6),
    9: Level(20, False, low=11),
    10: Level(20, True, low=11),
}
LEFT, SAME, RIGHT = -1, 0, 1

Hint = Literal["together", "frame"]


@dataclass(frozen=True)
class Task:
    exercise: str
    number: int
    """What the question is about: the things shown or asked for, the whole, or one of the two sides."""
    answer: int
    choices: tuple[int, ...]
    """Every possible answer, in an order that says nothing about the right one."""
    form: str = ""
    """A quick look's `dice` or `frame`; more-less's `more`, `less` or `ten`; ten-and's `total` or `part`."""
    sides: tuple[int, ...] = ()
    """The left and the right of a comparison."""
    numerals: tuple[int, ...] = ()
    """Those to match, or those on the line."""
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


def _how_many(level: Level, wanted: int | None, rng: Random) -> Task:
    number = _pick(level.numbers, wanted, rng)
    return Task("how-many", number, number, level.numbers)


def _give(level: Level, wanted: int | None, rng: Random) -> Task:
    number = _pick(tuple(n for n in level.numbers if n), wanted, rng)
    # More things than are ever asked for, so that giving them all is never right.
    return Task("give", number, number, _upto(max(6, level.top + 2 * (level.top > 5))))


def _match(level: Level, wanted: int | None, rng: Random) -> Task:
    # A tile is too small for more than ten things.
    all_numbers = _upto(min(level.top, 10))
    number = _pick(all_numbers, wanted, rng)
    numbers = (number, *shuffled((n for n in all_numbers if n != number), rng)[:2])
    return Task(
        "match", number, number, (), numerals=shuffled(numbers, rng), quantities=shuffled(numbers, rng)
    )


def _quick_look(level: Level, wanted: int | None, rng: Random) -> Task:
    numbers = _upto(min(level.top, 10))
    number = _pick(numbers, wanted, rng)
    # Past six there are pairs of dice, so the kind of picture says nothing about the number.
    return Task("quick-look", number, number, numbers, rng.choice(("dice", "frame")))


def _compare(level: Level, wanted: int | None, rng: Random) -> Task:
    answer = rng.choice((LEFT, SAME, RIGHT))
    numbers = tuple(n for n in level.numbers if n)
    number = _pick(numbers, wanted, rng)
    near = [n for n in numbers if 0 < abs(n - number) <= 3]
    less, more = sorted((number, number if answer == SAME else rng.choice(near)))
    sides = (more, less) if answer == LEFT else (less, more)
    return Task("compare", number, answer, (LEFT, SAME, RIGHT), sides=sides)


def _more_less(level: Level, wanted: int | None, rng: Random) -> Task:
    form = rng.choice(("more", "less", "ten") if level.top == 10 else ("more", "less"))
    if wanted == (level.low if form == "less" else level.top):
        form = "more" if form == "less" else "less"
    number = _pick(level.numbers[1:] if form == "less" else level.numbers[:-1], wanted, rng)
    answer = {"more": number + 1, "less": number - 1, "ten": 10 - number}[form]
    return Task("more-less", number, answer, level.numbers, form)


def _line(level: Level, wanted: int | None, rng: Random) -> Task:
    numbers = range(level.top + 1)
    number = _pick(tuple(numbers) if level.top <= 10 else level.numbers, wanted, rng)
    length = 3 if level.top == 3 else 4 if level.top == 5 else 5
    first = rng.randint(max(0, number - length + 1), min(number, level.top - length + 1))
    line = tuple(range(first, first + length))
    nearest = sorted(numbers, key=lambda n: abs(n - number))
    # Numerals from beyond the line's ends, or the one that is not on it would be the answer.
    beyond = [n for n in nearest if n not in line][:3]
    choices = [n for n in nearest if n in line][: 6 - len(beyond)] + beyond
    return Task("line", number, number, shuffled(choices, rng), numerals=line)


def _hiding(level: Level, wanted: int | None, rng: Random) -> Task:
    top = min(level.top, 10)
    whole = _pick(_upto(top)[1:], wanted, rng)
    # Now and then none hide, or all.
    hidden = rng.choice((0, whole)) if rng.random() < 0.2 else rng.randint(1, whole - 1)
    return Task("hiding", whole, hidden, (0, *_upto(top)))


def _ten_and(level: Level, wanted: int | None, rng: Random) -> Task:
    totals = tuple(range(11, max(level.top, 15) + 1))
    total, form = _pick(totals, wanted, rng), rng.choice(("total", "part"))
    if form == "total":
        return Task("ten-and", total, total, totals, form)
    return Task("ten-and", total, total - 10, _upto(len(totals)), form)


# The record stores an exercise by its place here, so a new one goes at the end.
_MAKERS: dict[str, Callable[[Level, int | None, Random], Task]] = {
    "how-many": _how_many,
    "give": _give,
    "match": _match,
    "quick-look": _quick_look,
    "compare": _compare,
    "more-less": _more_less,
    "line": _line,
    "hiding": _hiding,
    "ten-and": _ten_and,
}
EXERCISES = tuple(_MAKERS)


def make_task(exercise: str, *, level: int, seed: int, wanted: int | None = None) -> Task:
    """A question. `wanted` is the number to ask about, if this question can hold it."""
    if exercise not in EXERCISES:
        raise ValueError(f"exercise must be one of {', '.join(EXERCISES)}, not {exercise!r}")
    return _MAKERS[exercise](LEVELS[whole_number("level", level, 1, len(LEVELS))], wanted, seeded(seed))
