"""The exercises of the probability course: `COURSE["first-turn"]` holds that page's, in order."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module

from numdino.exercises.exercise import Exercise

TITLES = {
    "first-turn": "The first turn",
}


@cache
def _exercises(page: str) -> tuple[Exercise, ...]:
    return tuple(import_module(f"{__name__}.{page.replace('-', '_')}").exercises())


class _Course(Mapping[str, tuple[Exercise, ...]]):
    """A page's answers are worked out when they are first asked for."""

    def __getitem__(self, page: str) -> tuple[Exercise, ...]:
        if page not in TITLES:
            raise KeyError(page)
        return _exercises(page)

    def __iter__(self) -> Iterator[str]:
        return iter(TITLES)

    def __len__(self) -> int:
        return len(TITLES)


COURSE: Mapping[str, tuple[Exercise, ...]] = _Course()
