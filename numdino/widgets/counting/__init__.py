"""Rounds of counting, and their kinds of question."""

from numdino.widgets.counting.view import Counting

__all__ = ["Counting"]
