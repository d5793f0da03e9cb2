"""Who may play against the children: one of our levels, a memory from 0 to 1, or a student's function."""

import reprlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from numbers import Real
from random import Random
from typing import TypeAlias

from numdino.engine import Game, IllegalFlip, View
from numdino.exact.checks import checked_chance
from numdino.players import OPPONENTS, Computer
from numdino.players.guard import explain, time_limited, why_illegal
from numdino.players.memory import MemoryPlayer

Strategy: TypeAlias = Callable[[View, Random], int]


class StrategyError(Exception):
    """A student's function gave no move. The text says why, and where in her code."""


@dataclass(frozen=True)
class Opponent:
    label: str
    """What a saved game and a row of results call it."""
    badge: str
    memory: float | None = None
    strategy: Strategy | None = None

    @classmethod
    def of(cls, given: str | float | Fraction | Strategy) -> "Opponent":
        if callable(given):
            return cls(f"strategy {_name(given)}", "laptop", strategy=given)
        if isinstance(given, str) and given in OPPONENTS:
            return cls(given, given)
        if isinstance(given, Real):
            memory = float(checked_chance("an opponent's memory", given))
            return cls(f"memory {memory:g}", "owl", memory)
        raise ValueError(
            f"opponent must be one of {', '.join(OPPONENTS)}, a memory from 0 to 1, "
            f"a function of (view, rng) or None, not {reprlib.repr(given)}"
        )

    @property
    def name(self) -> str:
        """A function's own name. The others, and a lambda, are named for their badge."""
        return _name(self.strategy).removeprefix("<lambda>") if self.strategy else ""

    def new_player(self, remembered: Iterable[int] = ()) -> MemoryPlayer | None:
        """None for a function, which needs no memory: the view holds every flip."""
        if self.strategy:
            return None
        return (
            Computer(self.label, remembered) if self.memory is None else MemoryPlayer(self.memory, remembered)
        )


def _name(strategy: Strategy) -> str:
    return str(getattr(getattr(strategy, "func", strategy), "__name__", type(strategy).__name__))


def checked_move(strategy: Strategy, game: Game, rng: Random) -> int:
    """The legal position that `strategy` chooses, or a StrategyError."""
    try:
        position = time_limited(strategy)(game.view, rng)
    except (Exception, SystemExit) as error:
        raise StrategyError(explain(error)) from error
    try:
        return game.flip(position).flips[-1]
    except IllegalFlip as error:
        code = getattr(strategy, "__code__", None)
        where = f" See {_name(strategy)}, from line {code.co_firstlineno} of the cell." if code else ""
        why = why_illegal(position, error)
        raise StrategyError(f"It returned {reprlib.repr(position)}, but {why}{where}") from error
