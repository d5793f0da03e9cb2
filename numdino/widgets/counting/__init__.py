"""Rounds of counting, and their kinds of question."""

from numdino.widgets.counting.rounds import Counting

__all__ = ["Counting"]
