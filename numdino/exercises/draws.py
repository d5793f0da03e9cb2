"""A question's numbers for one pupil, the same on every device and Python version."""

import sys
from bisect import bisect
from collections.abc import Callable, MutableSequence, Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import accumulate
from random import Random
from typing import Any

from numdino.exercises.item import Item
from numdino.language import language

_MOST_SKIPPED = 30
_TRIED_TWICE = 20


class SteadyRandom(Random):
    """Python promises a stable sequence for `random()` alone, so whole numbers and picks are made from it."""

    def __init__(self, *seed: object) -> None:
        super().__init__(int.from_bytes(sha256("/".join(map(str, seed)).encode()).digest()))

    def getrandbits(self, k: int, /) -> int:
        return sum((self.random() < 0.5) << place for place in range(k))

    def choice(self, seq: Any) -> Any:
        return seq[int(self.random() * len(seq))]

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        if not (numbers := range(start) if stop is None else range(start, stop, step)):
            raise ValueError(f"there is no number to pick in {numbers}")
        return int(self.choice(numbers))

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b + 1)

    def shuffle(self, x: MutableSequence[Any]) -> None:
        x[:] = self.sample(x, len(x))

    def sample(self, population: Sequence[Any], k: int, *, counts: Any = None) -> list[Any]:
        if counts is not None:
            population = [one for one, count in zip(population, counts, strict=True) for _ in range(count)]
        if not 0 <= k <= len(population):
            raise ValueError(f"{k} cannot be picked from {len(population)}")
        places: dict[int, None] = {}
        while len(places) < k:
            places[self.randrange(len(population))] = None
        return [population[place] for place in places]

    def choices(
        self, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1
    ) -> list[Any]:
        ends = cum_weights or list(accumulate(weights or [1] * len(population)))
        return [population[bisect(ends, self.random() * ends[-1])] for _ in range(k)]


class Draws:
    """The items that one question can be. `make` gets a generator, and names the question in a ValueError."""

    def __init__(self, name: str, make: Callable[[Random], Item]) -> None:
        self._name, self._make = name, make
        self._made: dict[tuple[object, ...], Item] = {}

    def with_seed(self, *seed: object) -> Item:
        if (known := (language.get(), *seed)) not in self._made:
            self._made[known] = self._make(SteadyRandom(self._name, *seed))
        return self._made[known]

    def fault(self, seeds: Sequence[int]) -> str:
        """What an author must mend although her function raises no error on these seeds."""
        answers: dict[tuple[object, ...], str] = {}
        for seed in seeds:
            item = self.with_seed(seed)
            shown = item.printed()
            seen = (shown.prompt, shown.picture, shown.blank, *shown.choices)
            if answers.setdefault(seen, item.answer_text) != item.answer_text:
                return (
                    f"{item.prompt!r} has the answer {answers[seen]} for one pupil and {item.answer_text} "
                    "for another. Show the numbers in the prompt: does it lack the f before its quotes?"
                )
        for seed in seeds[:_TRIED_TWICE]:
            with suppress(ValueError):
                if _numbers(self._make(SteadyRandom(self._name, seed))) == _numbers(self.with_seed(seed)):
                    continue
            return (
                "a pupil's numbers would change at each reload. "
                "Draw them with the function's argument, as in rng.randint(1, 6), and not with random"
            )
        return ""

    def in_test(self, pupil: str) -> Item:
        return self.with_seed("test", pupil, self._first("test", pupil, 0, []))

    def in_practice(self, pupil: str, draw: int) -> Item:
        return self.with_seed("practice", pupil, draw)

    def next_draw(self, pupil: str, earlier: Sequence[int]) -> int:
        """The next that has neither the numbers of her test nor, while there are others, any that she had."""
        had = [self.in_practice(pupil, draw) for draw in sorted(earlier, reverse=True)]
        return self._first("practice", pupil, max(earlier, default=-1) + 1, [self.in_test(pupil), *had])

    def _first(self, purpose: str, pupil: str, start: int, avoided: list[Item]) -> int:
        """The first new draw. Failing that, the one that is furthest down the list of `avoided`."""
        texts, ranks = [_numbers(item) for item in avoided], {}
        for draw in range(start, start + _MOST_SKIPPED):
            try:
                text = _numbers(self.with_seed(purpose, pupil, draw))
            except ValueError as error:  # The author's function fails on these numbers. She gets others.
                print(error, file=sys.__stderr__)
                continue
            if text not in texts:
                return draw
            ranks[draw] = texts.index(text)
        return max(ranks, key=ranks.__getitem__, default=start)


def _numbers(item: Item) -> tuple[object, ...]:
    return item.prompt, item.picture and item.picture.alt, item.answer_text
