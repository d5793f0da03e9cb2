"""Number Dinosaur: the game, its exact chances and its simulation."""

from importlib import import_module
from types import ModuleType

from numdino.engine import Game, IllegalFlip, Rules

__all__ = ["Game", "IllegalFlip", "Rules", "charts", "exact", "simulate"]

# Loaded on first use, so that the children's pages start without NumPy and matplotlib.
_LAZY = ("charts", "exact", "exercises", "simulate", "widgets")


def __getattr__(name: str) -> ModuleType:
    if name in _LAZY:
        return import_module(f"numdino.{name}")
    raise AttributeError(f"module 'numdino' has no attribute {name!r}")
