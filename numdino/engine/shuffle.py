"""A shuffle that gives the same order on every Python version."""

import operator
import reprlib
from collections.abc import Iterable
from random import Random
from typing import Any, TypeVar

T = TypeVar("T")


def seeded(seed: Any) -> Random:
    """A generator of its own; without a seed, an unpredictable one."""
    if seed is None:
        return Random()
    if isinstance(seed, bool) or not hasattr(seed, "__index__"):
        raise ValueError(f"seed must be a whole number or None, not {reprlib.repr(seed)}")
    return Random(operator.index(seed))


def shuffled(items: Iterable[T], rng: Random) -> tuple[T, ...]:
    # Python promises a stable sequence for `random()` alone, not for `shuffle` or `randrange`.
    return tuple(sorted(items, key=lambda _: rng.random()))
