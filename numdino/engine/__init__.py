"""The rules of the game. Standard library only: no widget, no clock, no global random state."""

from numdino.engine.events import DinosaurMet, Ended, Event, Missed, PairFound, Shown, TurnedBack
from numdino.engine.game import Game, IllegalFlip
from numdino.engine.rules import BOARDS, Rules
from numdino.engine.tiles import DINOSAUR, Tile
from numdino.engine.view import View

__all__ = [
    "BOARDS",
    "DINOSAUR",
    "DinosaurMet",
    "Ended",
    "Event",
    "Game",
    "IllegalFlip",
    "Missed",
    "PairFound",
    "Rules",
    "Shown",
    "Tile",
    "TurnedBack",
    "View",
]


def __dir__() -> list[str]:
    """Tab completion offers the public names only."""
    return __all__
