"""Tiles, and layouts written as text."""

import re
import reprlib
from collections import Counter
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True, order=True)
class Tile:
    """The face of a tile.

    `kind`: "N" for a numeral, "Q" for a quantity of things and "D" for a dinosaur.
    `number`: what it shows. A dinosaur's is 0.

    >>> numeral, things, dinosaur = Rules(pairs=1, dinosaurs=1).tiles
    >>> numeral.matches(things), dinosaur.is_dinosaur
    (True, True)
    """

    kind: Literal["N", "Q", "D"]
    number: int = 0

    @property
    def is_dinosaur(self) -> bool:
        return self.kind == "D"

    @property
    def is_numeral(self) -> bool:
        return self.kind == "N"

    @property
    def is_quantity(self) -> bool:
        return self.kind == "Q"

    def matches(self, other: "Tile") -> bool:
        """Whether the two are a pair: a numeral and its quantity."""
        return self.number == other.number and self.kind != other.kind

    def __repr__(self) -> str:
        return "D" if self.is_dinosaur else f"{self.kind}{self.number}"


DINOSAUR = Tile("D")


def read_layout(text: str) -> tuple[Tile, ...]:
    """The tiles of a layout such as `"N1 Q1 D"`, in which every number has its one partner."""
    if not isinstance(text, str):
        raise ValueError(f'a layout is text such as "N1 Q1 D", not {reprlib.repr(text)}')
    tiles = tuple(_read_tile(word) for word in text.split())
    counts = Counter(tile for tile in tiles if not tile.is_dinosaur)
    if not counts:
        raise ValueError("a layout needs at least one pair, such as N1 Q1")
    for tile, count in counts.items():
        partner = Tile("Q" if tile.is_numeral else "N", tile.number)
        if count > 1:
            raise ValueError(f"{tile} is in the layout {count} times")
        if partner not in counts:
            raise ValueError(f"{tile} has no partner in the layout: {partner} is missing")
    return tiles


def _read_tile(word: str) -> Tile:
    name = word.upper()
    if name == "D":
        return DINOSAUR
    if not re.fullmatch(r"[NQ]([1-9][0-9]{0,2}|1000)", name):
        raise ValueError(f"{reprlib.repr(word)} is not a tile: write N1, Q1 (numbers from 1 to 1000) or D")
    return Tile("N" if name[0] == "N" else "Q", int(name[1:]))
