"""Number Dinosaur: the game, its exact chances and its simulation.

`Rules` is a board and `Game` a game on it. `exact` solves the game, `simulate` plays it many times, `charts`
draws the results, and `widgets` has a board to play on.

>>> from numdino import Rules, exact
>>> exact.first_turn(rules=Rules(pairs=2, dinosaurs=1)).pair
Fraction(1, 5)
"""

from importlib import import_module
from types import ModuleType

from numdino.engine import Game, IllegalFlip, Rules

__all__ = ["Game", "IllegalFlip", "Rules", "charts", "exact", "simulate"]

# Loaded on first use, so that the children's pages start without NumPy and matplotlib.
_LAZY = ("charts", "exact", "exercises", "players", "simulate", "widgets")


def __getattr__(name: str) -> ModuleType:
    if name in _LAZY:
        return import_module(f"numdino.{name}")
    raise AttributeError(f"module 'numdino' has no attribute {name!r}")


def __dir__() -> list[str]:
    """Tab completion offers the public names only."""
    return sorted({*__all__, *_LAZY})
