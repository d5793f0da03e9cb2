"""Many games at once."""

from numdino.simulate.matches import Match, match
from numdino.simulate.one_child import Games, solo
from numdino.simulate.shares import Share

__all__ = ["Games", "Match", "Share", "match", "solo"]


def __dir__() -> list[str]:
    """Tab completion offers the public names only."""
    return __all__
