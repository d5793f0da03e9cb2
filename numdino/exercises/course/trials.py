"""The small experiments of the course, apart from how they are shown."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from math import comb
from random import Random
from typing import NamedTuple

from numdino.engine import Rules, Tile


def outcome(first: Tile, second: Tile) -> str:
    """How a turn ends that picks these two tiles: one of the fields of `exact.Chances`."""
    if first.is_dinosaur or second.is_dinosaur:
        return "dinosaur"
    return "pair" if first.matches(second) else "miss"


def first_turns(rules: Rules, turns: int, rng: Random) -> Counter[str]:
    tiles = rules.tiles
    return Counter(outcome(*rng.sample(tiles, 2)) for _ in range(turns))


class Reach(NamedTuple):
    """How far a perfect memory gets, alone, if new tiles come up in a given order."""

    tiles: int
    """Up to the last dinosaur, and with it."""
    pairs: frozenset[int]
    won: bool


def reach(order: Sequence[Tile]) -> Reach:
    dinosaurs = [place for place, tile in enumerate(order) if tile.is_dinosaur]
    met = Counter(tile.number for tile in order[: dinosaurs[-1]] if not tile.is_dinosaur)
    pairs = frozenset(number for number, tiles in met.items() if tiles == 2)
    return Reach(dinosaurs[-1] + 1, pairs, 2 * len(pairs) > len(dinosaurs))


def mean_gap(chance: float, *, games: int, pupils: int) -> float:
    """The mean of the most wins less the fewest, when each of the pupils plays that many games."""
    at_most = accumulate(
        comb(games, wins) * chance**wins * (1 - chance) ** (games - wins) for wins in range(games)
    )
    # The gap spans the step from one count of wins to the next unless everybody is on the same side of it.
    return sum(1 - below**pupils - (1 - below) ** pupils for below in at_most)
