"""Questions, and a pure check for each."""

from numdino.exercises.reading import read_number

__all__ = ["read_number"]
