"""What an educator builds a lesson from."""

from numdino.widgets.board import Board

__all__ = ["Board"]
