"""Where things lie in a square of 100, so that they can be counted: never overlapping, in reading order."""

from collections.abc import Sequence
from math import ceil, sqrt
from random import Random
from typing import NamedTuple


class Spot(NamedTuple):
    x: float
    y: float
    size: float


_SMALLEST = 19  # of things to tap: 48 px in the square of a phone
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
    if number > 12:
        return tuple(Spot(11 + 19.5 * (n % 5), 15.5 + 23 * (n // 5), _SMALLEST) for n in range(number))
    width = max(number, 1) if number <= 3 else 3 if number <= 6 else 4
    rows = _wrapped(number, width)
    spots = _rows((width,) * len(rows), 29 if width <= 3 else 22.5, 32)
    return spots[:number]


def scattered_spots(number: int, rng: Random) -> tuple[Spot, ...]:
    """No pattern to lean on."""
    return _scattered(number, 4, 22, rng) if number <= 12 else _scattered(number, 5, _SMALLEST, rng)


def _scattered(number: int, across: int, size: float, rng: Random) -> tuple[Spot, ...]:
    """The things begin in a grid and take random steps that keep them apart."""
    cell, edge = 100 / across, size / 2 + min(2, (100 / across - size) * 2 / 3)
    cells = rng.sample(range(across**2), number)
    places = [(cell * (0.5 + one % across), cell * (0.5 + one // across)) for one in cells]
    for step in range(40 * number):
        thing = step % number
        x, y = (value + rng.uniform(-9, 9) for value in places[thing])
        others = places[:thing] + places[thing + 1 :]
        inside = min(x, y) >= edge and max(x, y) <= 100 - edge
        if inside and all(max(abs(x - a), abs(y - b)) > size + 0.5 for a, b in others):
            places[thing] = x, y
    return tuple(Spot(x, y, size) for x, y in sorted(places, key=lambda place: (place[1] // cell, place[0])))


def unlike_spots(sides: Sequence[int], *, small: int, scattered: bool, rng: Random) -> list[tuple[Spot, ...]]:
    """Two groups that have to be counted to be compared.

    Group `small`, 0 or 1, has the smaller things, and is the lower, the narrower and the less in area.
    """
    groups = [_roomy(number, rng if scattered else None) for number in sides]
    large = groups[1 - small] = _spread(groups[1 - small])
    limits = [0.78 * large[0].size / groups[small][0].size]
    limits += [
        0.92 * most / now for most, now in zip(_measures(large), _measures(groups[small]), strict=True)
    ]
    scale = min(0.85, *limits)
    groups[small] = tuple(
        Spot(50 + (x - 50) * scale, 50 + (y - 50) * scale, s * scale) for x, y, s in groups[small]
    )
    return groups


def _roomy(number: int, rng: Random | None) -> tuple[Spot, ...]:
    """As large as they can be, in rows or with `rng` scattered."""
    if number == 1:
        return (Spot(50, 50, 62),)
    across = ceil(sqrt(number + bool(rng)))
    if rng:
        return _scattered(number, across, 85 / across, rng)
    return _rows((across,) * ceil(number / across), 90 / across, 95 / across)[:number]


def _spread(spots: Sequence[Spot]) -> tuple[Spot, ...]:
    """Moved apart until they reach the edges."""
    size = spots[0].size

    def stretched(values: list[float]) -> list[float]:
        low, high = min(values), max(values)
        room = max(96 - size, high - low)
        return [50 + room * ((value - low) / (high - low) - 0.5) if high > low else 50 for value in values]

    places = zip(stretched([spot.x for spot in spots]), stretched([spot.y for spot in spots]), strict=True)
    return tuple(Spot(x, y, size) for x, y in places)


def _measures(spots: Sequence[Spot]) -> tuple[float, float, float]:
    """Width, height, and the side of a square that has the things' area."""
    xs, ys, (size, *_others) = zip(*spots, strict=True)
    return max(xs) - min(xs) + size, max(ys) - min(ys) + size, size * sqrt(len(spots))


def frame_spots(number: int, frames: int = 1) -> tuple[Spot, ...]:
    """The cells of one ten frame or two, five to a row. Things that do not fit lie below."""
    tops = (40.5, 59.5, 78.5) if frames == 1 else (12, 31, 54, 73, 91.5)
    return tuple(Spot(12 + 19 * (cell % 5), tops[cell // 5], 16) for cell in range(number))
