"""The opponents that a child can pick."""

import reprlib
from collections.abc import Iterable

from numdino.engine import Tile, View
from numdino.players.expert import best_positions
from numdino.players.memory import MemoryPlayer

MEMORIES = {"easy": 0.05, "medium": 0.35, "hard": 1.0, "expert": 1.0}
OPPONENTS = tuple(MEMORIES)


class Computer(MemoryPlayer):
    """An opponent for one game. `level` and `remembered` are all there is to save.

    The expert plays two-player games only, and expects a `rival` that is "expert" or "greedy".
    """

    def __init__(self, level: str, remembered: Iterable[int] = (), *, rival: str = "expert") -> None:
        if not isinstance(level, str) or level not in OPPONENTS:
            raise ValueError(f"level must be one of {', '.join(OPPONENTS)}, not {reprlib.repr(level)}")
        super().__init__(MEMORIES[level], remembered)
        self.level = level
        self._rival = rival

    def _candidates(self, view: View, known: dict[int, Tile]) -> list[int]:
        if self.level != "expert":
            return super()._candidates(view, known)
        return best_positions(view, known, view.first not in self.remembered, self._rival)
