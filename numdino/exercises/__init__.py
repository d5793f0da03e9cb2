"""How an answer is read and checked, and how a number is written."""

from numdino.exercises.formulas import frac
from numdino.exercises.reading import read_number
from numdino.exercises.writing import counted, decimal, percent

__all__ = ["counted", "decimal", "frac", "percent", "read_number"]
