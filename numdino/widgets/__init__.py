"""What an educator builds a lesson from."""

from numdino.widgets.course.question import Question
from numdino.widgets.play.board import Board

__all__ = ["Board", "Question"]
