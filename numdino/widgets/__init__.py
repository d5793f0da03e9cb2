"""What an educator builds a lesson from."""

from numdino.widgets.board import Board
from numdino.widgets.question import Question

__all__ = ["Board", "Question"]
