"""Computer players. They get only what someone at the table can see."""

from numdino.players.computer import MEMORIES, OPPONENTS, Computer

__all__ = ["MEMORIES", "OPPONENTS", "Computer"]
