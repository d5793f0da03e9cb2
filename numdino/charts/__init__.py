"""Data in, matplotlib Figure out. No pyplot and no widgets."""

from numdino.charts.branches import tree
from numdino.charts.canvas import alt_text, render
from numdino.charts.frequency import running_frequency
from numdino.charts.grid import sample_space
from numdino.charts.memory import turns_by_size, win_by_memory
from numdino.charts.over_time import by_turn, win_chance
from numdino.charts.pairs import pairs_found
from numdino.charts.turn import next_turn
from numdino.charts.wins import who_wins

__all__ = [
    "alt_text",
    "by_turn",
    "next_turn",
    "pairs_found",
    "render",
    "running_frequency",
    "sample_space",
    "tree",
    "turns_by_size",
    "who_wins",
    "win_by_memory",
    "win_chance",
]


def __dir__() -> list[str]:
    """Tab completion offers the public names only."""
    return __all__
