"""Exact chances, from recursions over what a player knows."""

from numdino.engine.display import show_decimals_in_ipython
from numdino.exact.evidence import likelihood
from numdino.exact.one_child import Solo, even_memory, solo
from numdino.exact.position import win_chance
from numdino.exact.timeline import by_turn, game_length
from numdino.exact.turn import Chances, first_turn, next_turn
from numdino.exact.two_players import duel

__all__ = [
    "Chances",
    "Solo",
    "by_turn",
    "duel",
    "even_memory",
    "first_turn",
    "game_length",
    "likelihood",
    "next_turn",
    "solo",
    "win_chance",
]

show_decimals_in_ipython()


def __dir__() -> list[str]:
    """Tab completion offers the public names only."""
    return __all__
