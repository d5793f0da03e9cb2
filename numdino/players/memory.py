"""The player of the memory model."""

import reprlib
from collections.abc import Iterable
from random import Random

from numdino.engine import DinosaurMet, Event, PairFound, Tile, TurnedBack, View
from numdino.engine.checks import whole_number
from numdino.engine.rules import MOST_DINOSAURS, MOST_PAIRS
from numdino.exact.checks import Memory, checked_memory

LAST_POSITION = 2 * MOST_PAIRS + MOST_DINOSAURS - 1


class MemoryPlayer:
    """Remembers each tile that is turned back with chance `memory`, and takes a pair whenever it can."""

    def __init__(self, memory: Memory, remembered: Iterable[int] = ()) -> None:
        self.memory = float(checked_memory(memory))
        if not isinstance(remembered, Iterable):
            raise ValueError(f"remembered must be a list of positions, not {reprlib.repr(remembered)}")
        # Positions are enough, since the view knows the face of every tile that has been shown.
        self.remembered = {
            whole_number("a remembered position", position, 0, LAST_POSITION) for position in remembered
        }

    def watch(self, events: Iterable[Event], rng: Random) -> None:
        """Take in `game.events`, after every flip by anyone."""
        for event in events:
            if isinstance(event, TurnedBack):
                if rng.random() < self.memory:
                    self.remembered.add(event.position)
            elif isinstance(event, PairFound):
                self.remembered.difference_update(event.positions)
            elif isinstance(event, DinosaurMet):
                self.remembered.discard(event.position)

    def choose(self, view: View, rng: Random) -> int:
        """The position to turn next."""
        if view.is_over:
            raise ValueError("there is nothing to turn: the game is over")
        return pick(self._candidates(view, self._recall(view)), rng)

    def _recall(self, view: View) -> dict[int, Tile]:
        return {position: tile for position, tile in view.known.items() if position in self.remembered}

    def _candidates(self, view: View, known: dict[int, Tile]) -> list[int]:
        first = view.first_tile
        sure = paired(known) if first is None else partners(known, first)
        return sure or [position for position in view.face_down if position not in known]


def paired(known: dict[int, Tile]) -> list[int]:
    """The known tiles whose partner is known too."""
    numbers = [tile.number for tile in known.values()]
    return [position for position, tile in known.items() if numbers.count(tile.number) == 2]


def partners(known: dict[int, Tile], first: Tile) -> list[int]:
    return [position for position, tile in known.items() if tile.matches(first)]


def pick(positions: list[int], rng: Random) -> int:
    # Not `rng.choice`: only `random()` gives the same sequence on every Python version.
    return positions[int(rng.random() * len(positions))]
