"""Where our own course is. Its words, questions and answers are in its notebooks."""

from numdino.notebook_file import packaged

__all__ = ["packaged"]
