"""A guess that a student commits to before the answer appears."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from numdino.exercises.reading import read_number
from numdino.exercises.writing import decimal, percent, written


@dataclass(frozen=True)
class Prediction:
    name: str
    topic: str
    """A few words that stand for the prompt afterwards."""
    prompt: str
    truth: Fraction
    """For a choice, the index of the true option."""
    kind: Literal["chance", "number", "choice"] = "chance"
    most: int = 1
    options: tuple[str, ...] = ()

    def read(self, text: str) -> Fraction:
        """The guess in `text`. A ValueError tells the student what is wrong with it."""
        if self.kind == "choice":
            if text not in map(str, range(len(self.options))):
                raise ValueError("Pick one of the answers first.")
            return Fraction(text)
        guess = read_number(text)
        if 0 <= guess <= self.most:
            return guess
        if self.kind == "number":
            raise ValueError(f"Guess a number from 0 to {self.most}.")
        raise ValueError("A chance lies between 0 and 1. If you mean a percentage, add the % sign.")

    def words(self, value: Fraction) -> str:
        if self.kind == "choice":
            return self.options[int(value)]
        return percent(value) if self.kind == "chance" else decimal(value)

    @property
    def truth_text(self) -> str:
        return written(self.truth, as_chance=True) if self.kind == "chance" else self.words(self.truth)
