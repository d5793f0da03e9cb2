"""How an answer is read and checked, and how a number is written."""

from numdino.exercises.formulas import frac
from numdino.exercises.reading import read_number
from numdino.exercises.writing import counted, decimal, percent

__all__ = ["counted", "decimal", "frac", "percent", "read_number"]


def __dir__() -> list[str]:
    """Tab completion offers the public names only."""
    return __all__
