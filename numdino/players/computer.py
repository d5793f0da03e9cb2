"""The opponents that a child can pick."""

import reprlib
from collections.abc import Iterable

from numdino.engine import Tile, View
from numdino.exact.checks import NAMED_MEMORIES
from numdino.players.expert import best_positions
from numdino.players.memory import MemoryPlayer

MEMORIES = {level: NAMED_MEMORIES[level] for level in ("easy", "medium", "hard")} | {"expert": 1.0}
OPPONENTS = tuple(MEMORIES)


class Computer(MemoryPlayer):
    """An opponent for one game. Let it `watch` the events of every flip, and `choose` its own.

    `level`: "easy", "medium", "hard" or "expert". The expert plays two-player games only.
    `remembered`: the positions that it remembers. With the level, that is all there is to save.
    `rival`: whom the expert expects to face, "expert" or "hard".

    >>> view = Game.from_layout("N1 N2 Q1 Q2").flip(0).flip(1).flip(2).view
    >>> Computer("hard", remembered=[0, 1]).choose(view, Random(1))
    0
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
