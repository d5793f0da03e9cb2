"""What a flip did. Events carry data; the views find the words."""

from dataclasses import dataclass

from numdino.engine.tiles import Tile


@dataclass(frozen=True, slots=True)
class Shown:
    """A tile was turned up. Every flip begins with this."""

    player: int
    position: int
    tile: Tile


@dataclass(frozen=True, slots=True)
class PairFound:
    player: int
    positions: tuple[int, int]
    tiles: tuple[Tile, Tile]


@dataclass(frozen=True, slots=True)
class Missed:
    player: int
    positions: tuple[int, int]
    tiles: tuple[Tile, Tile]


@dataclass(frozen=True, slots=True)
class DinosaurMet:
    player: int
    position: int


@dataclass(frozen=True, slots=True)
class TurnedBack:
    """A tile went face down again: the moment to remember it."""

    position: int
    tile: Tile


@dataclass(frozen=True, slots=True)
class Ended:
    winners: tuple[int, ...]


Event = Shown | PairFound | Missed | DinosaurMet | TurnedBack | Ended
