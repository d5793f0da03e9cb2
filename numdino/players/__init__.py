"""Computer players. They get only what someone at the table can see."""

from numdino.players.computer import MEMORIES, OPPONENTS, Computer

__all__ = ["MEMORIES", "OPPONENTS", "Computer"]


def __dir__() -> list[str]:
    """Tab completion offers the public names only."""
    return __all__
