"""The chances of the numbers 0, 1, 2 and so on."""

from collections.abc import Iterable, Sequence
from math import ceil, sqrt
from typing import Self

from numdino.engine.display import MOST_ROWS, html_table
from numdino.exact.checks import Chance

_LONGEST_BAR = 20
_RARE = 0.001


class Distribution(tuple[Chance, ...]):
    """A tuple whose `[n]` is the chance of n `things`, and which shows as a table with bars."""

    things: str

    def __new__(cls, chances: Iterable[Chance], things: str = "") -> Self:
        distribution = super().__new__(cls, chances)
        distribution.things = things
        return distribution

    def _repr_html_(self) -> str:
        chances = [float(chance) for chance in self]
        mean = sum(n * chance for n, chance in enumerate(chances))
        deviation = sqrt(sum((n - mean) ** 2 * chance for n, chance in enumerate(chances)))
        rows: Sequence[tuple[object, Chance]]
        rows = list(enumerate(self)) if len(self) <= MOST_ROWS else _in_ranges(chances)
        highest = max(chance for _name, chance in rows)
        return html_table(
            f"[n] is the chance of n {self.things}. Mean {mean:.6g}, standard deviation {deviation:.6g}.",
            (self.things, "chance", ""),
            [(name, chance, "█" * round(_LONGEST_BAR * chance / highest)) for name, chance in rows],
        )


def _in_ranges(chances: list[float]) -> list[tuple[str, float]]:
    """Ranges of equal width. The last one also takes the rare rest."""
    first = next(n for n, chance in enumerate(chances) if chance)
    last = max(n for n, chance in enumerate(chances) if chance >= _RARE * max(chances))
    width = ceil((last - first + 1) / MOST_ROWS)
    starts = range(first, last + 1, width)
    return [
        (str(start) if end == start + 1 else f"{start} to {end - 1}", sum(chances[start:end]))
        for start, end in zip(starts, [*starts[1:], len(chances)], strict=True)
    ]
