"""Where things lie in a square of 100, so that they can be counted: never overlapping, in reading order."""

from math import ceil, sqrt
from random import Random
from typing import NamedTuple


class Spot(NamedTuple):
    x: float
    y: float
    size: float


# Things per row, and the size of each: dice faces up to six, then the roomiest rows that stay regular.
_TILE_ROWS: dict[int, tuple[tuple[int, ...], float]] = {
    1: ((1,), 62),
    2: ((2,), 43),
    3: ((1, 2), 41),
    4: ((2, 2), 41),
    6: ((3, 3), 29),
    7: ((2, 3, 2), 28),
    8: ((3, 2, 3), 28),
    9: ((3, 3, 3), 28),
    10: ((3, 4, 3), 22.5),
}


def _rows(rows: tuple[int, ...], size: float, row_step: float) -> tuple[Spot, ...]:
    step = size * 1.06
    return tuple(
        Spot(50 + (column - (count - 1) / 2) * step, 50 + (row - (len(rows) - 1) / 2) * row_step, size)
        for row, count in enumerate(rows)
        for column in range(count)
    )


def _wrapped(number: int, width: int) -> tuple[int, ...]:
    return tuple(min(width, number - done) for done in range(0, number, width))


def tile_spots(number: int) -> tuple[Spot, ...]:
    """The layout of a quantity tile."""
    if number == 5:
        return tuple(Spot(x, y, 29) for x, y in ((20, 20), (80, 20), (50, 50), (20, 80), (80, 80)))
    width = ceil(sqrt(number))
    rows, size = _TILE_ROWS.get(number) or (_wrapped(number, width), 84 / width)
    return _rows(rows, size, min(size * 1.3, 90 / len(rows)))


_PIPS = ("4", "26", "246", "0268", "02468", "023568")


def pip_spots(number: int) -> tuple[Spot, ...]:
    """The face of a die, from 1 to 6."""
    return tuple(
        Spot(24 + 26 * (int(cell) % 3), 24 + 26 * (int(cell) // 3), 23) for cell in _PIPS[number - 1]
    )


def row_spots(number: int) -> tuple[Spot, ...]:
    """Straight rows, filled from the left: the easiest to count without losing one's place."""
    width = max(number, 1) if number <= 3 else 3 if number <= 6 else 4
    rows = _wrapped(number, width)
    spots = _rows((width,) * len(rows), 29 if width <= 3 else 22.5, 32)
    return spots[:number]


def scattered_spots(number: int, rng: Random) -> tuple[Spot, ...]:
    """No pattern to lean on. The things begin in a grid and take random steps that keep them apart."""
    size = 22
    cells = rng.sample(range(16), number)
    places = [(12.5 + 25 * (cell % 4), 12.5 + 25 * (cell // 4)) for cell in cells]
    for step in range(40 * number):
        thing = step % number
        x, y = (value + rng.uniform(-9, 9) for value in places[thing])
        others = places[:thing] + places[thing + 1 :]
        inside = min(x, y) >= 13 and max(x, y) <= 87
        if inside and all(max(abs(x - a), abs(y - b)) > size + 0.5 for a, b in others):
            places[thing] = x, y
    return tuple(Spot(x, y, size) for x, y in sorted(places, key=lambda place: (place[1] // 25, place[0])))


def frame_spots(number: int) -> tuple[Spot, ...]:
    """The cells of a ten frame, five to a row. Things past ten lie below it."""
    return tuple(Spot(12 + 19 * (cell % 5), 40.5 + 19 * (cell // 5), 16) for cell in range(number))
