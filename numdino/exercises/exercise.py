"""A question with a number for an answer, and its check."""

import reprlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import isfinite
from numbers import Rational, Real
from typing import Any, Literal, NamedTuple

from numdino.exercises.reading import Reading, read
from numdino.exercises.writing import Message, message, written

Number = Fraction | float

# Rounding may move an answer by this share of itself, as 0.03 moves 1/30, and no further.
FAIR_ROUNDING = Fraction(1, 10)


class Mistake(NamedTuple):
    value: Fraction
    explanation: str


class Verdict(NamedTuple):
    kind: Literal["right", "wrong", "unclear"]
    """An unclear answer is not a wrong try."""
    message: str

    @property
    def is_authors(self) -> bool:
        """Whether the message is the author's explanation. Our own is plain text."""
        return not isinstance(self.message, Message)


@dataclass(frozen=True)
class Exercise:
    """Made by `exercise`. All of its text is plain, so that it can be printed too."""

    name: str
    prompt: str
    answer: Fraction
    mistakes: tuple[Mistake, ...]
    hints: tuple[str, ...]
    solution: str
    within: Fraction
    """How far off an answer may be, where it is read from a chart or estimated."""
    is_chance: bool
    extension: bool

    @property
    def answer_text(self) -> str:
        return written(self.answer, as_chance=self.is_chance)

    def check(self, text: str) -> Verdict:
        try:
            typed = read(text)
        except ValueError as error:
            return Verdict("unclear", str(error))
        if typed.value == self.answer:
            return Verdict("right", message("Right!"))
        mistakes = sorted(
            (mistake for mistake in self.mistakes if _fits(typed, mistake.value)),
            key=lambda mistake: abs(mistake.value - typed.value),
        )
        if _fits(typed, self.answer) or abs(typed.value - self.answer) <= self.within:
            if mistakes:
                return Verdict(
                    "unclear",
                    message(
                        "Rounded like that, it fits a wrong answer too. Give a fraction, or more digits."
                    ),
                )
            return Verdict("right", message("Right! More exactly, it is {answer}.", answer=self.answer_text))
        if mistakes:
            return Verdict("wrong", mistakes[0].explanation)
        return self._unlisted(typed, text)

    def _unlisted(self, typed: Reading, text: str) -> Verdict:
        off = abs(typed.value - self.answer)
        if self.is_chance and typed.value > 1 and typed.step and typed.value <= 100 and "%" not in text:
            return Verdict(
                "unclear", message("A chance is never more than 1. If you mean a percentage, add the % sign.")
            )
        if self.is_chance and not 0 <= typed.value <= 1:
            return Verdict("wrong", message("A chance lies between 0 (impossible) and 1 (certain)."))
        if 0 < typed.step < 1 and typed.value and off <= typed.step / 2:
            return Verdict(
                "unclear", message("That is rounded too far to tell. Give a fraction, or more digits.")
            )
        is_cut_short = typed.step < 1 and 0 < abs(self.answer) - abs(typed.value) < typed.step
        if is_cut_short and off <= FAIR_ROUNDING * abs(self.answer):
            return Verdict(
                "unclear", message("Very close. Check how you rounded the last digit, or give a fraction.")
            )
        return Verdict(
            "wrong",
            message("That is too high.") if typed.value > self.answer else message("That is too low."),
        )


def _fits(typed: Reading, value: Fraction) -> bool:
    """Whether what was typed is `value`, or `value` fairly rounded."""
    # Near certainty it is the small chance of failing that must survive: 0.94 is not fairly rounded to 1.
    size = min(value, 1 - value) if 0 < value < 1 else abs(value)
    return abs(typed.value - value) <= min(typed.step / 2, FAIR_ROUNDING * size)


def exercise(
    name: str,
    prompt: str,
    *,
    answer: Number,
    mistakes: Mapping[Any, str] | None = None,
    hints: Sequence[str] = (),
    solution: str = "",
    within: Number = 0,
    is_chance: bool | None = None,
    extension: bool = False,
) -> Exercise:
    """`mistakes` maps each usual wrong answer to its explanation."""
    right = _number("answer", answer)
    if not isinstance(mistakes, Mapping | None):
        raise ValueError(
            f"mistakes must be a dict from wrong answers to explanations, not {reprlib.repr(mistakes)}"
        )
    listed = tuple(
        Mistake(_number("a mistake", value), _text("a mistake's explanation", explanation))
        for value, explanation in (mistakes or {}).items()
    )
    if any(mistake.value == right for mistake in listed):
        raise ValueError(f"the answer, {right}, is also listed as a mistake")
    if not isinstance(hints, list | tuple):
        raise ValueError(f"hints must be a list of sentences, not {reprlib.repr(hints)}")
    return Exercise(
        name=name,
        prompt=_text("the question", prompt),
        answer=right,
        mistakes=listed,
        hints=tuple(_text("a hint", hint) for hint in hints),
        solution="" if solution == "" else _text("solution", solution),
        within=_number("within", within),
        is_chance=0 < right < 1 if is_chance is None else is_chance,
        extension=extension,
    )


def _number(name: str, value: Any) -> Fraction:
    if isinstance(value, Rational) and not isinstance(value, bool):
        return Fraction(int(value.numerator), int(value.denominator))
    if not isinstance(value, Real) or isinstance(value, bool) or not isfinite(value):
        raise ValueError(f"{name} must be a number, such as Fraction(1, 30), not {reprlib.repr(value)}")
    # Whoever writes 0.1 or 1 / 30 means the simple fraction, not the float next to it.
    exact = Fraction(float(value))
    simple = exact.limit_denominator(10**6)
    return simple if abs(simple - exact) <= abs(exact) / 10**14 else exact


def _text(name: str, value: Any) -> str:
    if not isinstance(value, str) or not value.strip():
        raise ValueError(f"{name} must be some text, not {reprlib.repr(value)}")
    return value
