"""Exact chances, from recursions over what a player knows. Standard library only."""

from numdino.exact.one_child import Solo, even_memory, solo
from numdino.exact.position import win_chance
from numdino.exact.timeline import by_turn
from numdino.exact.turn import Chances, first_turn, next_turn
from numdino.exact.two_players import duel

__all__ = [
    "Chances",
    "Solo",
    "by_turn",
    "duel",
    "even_memory",
    "first_turn",
    "next_turn",
    "solo",
    "win_chance",
]
