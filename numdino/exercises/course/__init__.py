"""The probability course. `COURSE["first-turn"]` holds that page's exercises, in order."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import TypeVar

from numdino.exercises.exercise import Exercise
from numdino.exercises.prediction import Prediction

T = TypeVar("T")

TITLES = {
    "first-turn": "The first turn",
    "many-games": "Many games",
    "memory": "What is memory worth?",
    "fair": "Is it fair?",
    "strategy": "Write a player",
}


class _ByPage(Mapping[str, tuple[T, ...]]):
    """What one function of each page's module gives. It is worked out when it is first asked for."""

    def __init__(self, function: str) -> None:
        self._function = function
        self._known: dict[str, tuple[T, ...]] = {}

    def __getitem__(self, page: str) -> tuple[T, ...]:
        if page not in TITLES:
            raise KeyError(page)
        if page not in self._known:
            module = import_module(f"{__name__}.{page.replace('-', '_')}")
            self._known[page] = tuple(getattr(module, self._function)())
        return self._known[page]

    def __iter__(self) -> Iterator[str]:
        return iter(TITLES)

    def __len__(self) -> int:
        return len(TITLES)


COURSE: Mapping[str, tuple[Exercise, ...]] = _ByPage("exercises")
PREDICTIONS: Mapping[str, tuple[Prediction, ...]] = _ByPage("predictions")
