"""Who may play against the children: one of our levels, a memory from 0 to 1, or a student's function."""

import reprlib
import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from numbers import Real
from pathlib import Path
from random import Random
from typing import TypeAlias

from numdino.engine import Game, IllegalFlip, View
from numdino.exact.checks import checked_chance
from numdino.players import OPPONENTS, Computer
from numdino.players.memory import MemoryPlayer

Strategy: TypeAlias = Callable[[View, Random], int]
_PACKAGE = Path(__file__).parents[2]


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
    code = getattr(strategy, "__code__", None)
    defined = f"\n{_name(strategy)} is defined in line {code.co_firstlineno}." if code else ""
    try:
        position = strategy(game.view, rng)
    except (Exception, KeyboardInterrupt, SystemExit) as error:
        # An interrupt is how she stops an endless loop, and it too should name the line.
        cause = "".join(traceback.format_exception_only(error)).strip()
        raise StrategyError(cause[:300] + (_her_line(error, code and code.co_filename) or defined)) from error
    try:
        return game.flip(position).flips[-1]
    except IllegalFlip as error:
        raise StrategyError(f"It returned {reprlib.repr(position)}, but {error}.{defined}") from error


def _her_line(error: BaseException, her_file: str | None) -> str:
    """The last line that ran in her function's file or cell, and not one deep in a library."""
    frames = [
        f for f in traceback.extract_tb(error.__traceback__) if _PACKAGE not in Path(f.filename).parents
    ]
    hers = [frame for frame in frames if frame.filename == her_file] or frames[:1]
    return f"\nLine {hers[-1].lineno}, in {hers[-1].name}: {hers[-1].line}" if hers else ""
