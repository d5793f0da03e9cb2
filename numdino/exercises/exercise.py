"""A question with a number for an answer, and its check."""

import re
import reprlib
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import isfinite
from numbers import Rational, Real
from typing import Any, Literal, NamedTuple

from numdino.exercises.item import Item, checked_mistakes
from numdino.exercises.number_words import in_digits
from numdino.exercises.phrases import ONE_NUMBER, PER_HUNDRED, plain
from numdino.exercises.reading import Reading, read_answer
from numdino.exercises.writing import LARGEST_DENOMINATOR, rounded, written
from numdino.language import _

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
    is_authors: bool = False
    """Whether the message is the author's explanation. Our own is plain text."""


@dataclass(frozen=True, kw_only=True)
class Exercise(Item):
    """Made by `exercise`. `kinds.number` shows it, and each branch of a tree is checked as one."""

    answer: Fraction
    mistakes: tuple[Mistake, ...]
    within: Fraction
    """How far off an answer may be, where it is read from a chart or estimated."""
    is_chance: bool

    @property
    def answer_text(self) -> str:
        return written(self.answer, as_chance=self.is_chance)

    def check(self, text: str) -> Verdict:
        try:
            plainly = read_answer(text, self.answer, ())
            typed = read_answer(text, self.answer, self._totals(text))
        except ValueError as error:
            return Verdict("unclear", str(error))
        # The author may have foreseen the share where she asks for the count.
        verdict = self._judged(plainly if plainly.value in dict(self.mistakes) else typed)
        return Verdict("unclear", ONE_NUMBER) if verdict.kind == "wrong" and typed.is_doubtful else verdict

    def _totals(self, text: str) -> list[int]:
        """What a count may be out of. With 100 among them, a percentage is a count."""
        if self.is_chance:
            return []
        prompt = re.sub(r"(?<=\d)[,.\s](?=\d{3}\b)", "", in_digits(plain(self.prompt)))
        # "5 out of 10" is a count, but 5/10 may be a chance that was given in its place.
        named = [] if re.search("[/／÷⁄¼-¾⅐-⅞]", text) else re.findall(r"\b\d{1,9}\b", f"{prompt} {text}")
        totals = {total for total in map(int, named) if self.answer <= total != 100}
        return [*totals, 100] if re.search(PER_HUNDRED, f"{prompt} {plain(self.prompt)}") else [*totals]

    def _is_near(self, typed: Reading) -> bool:
        return _fits(typed, self.answer) or abs(typed.value - self.answer) <= self.within

    def _judged(self, typed: Reading) -> Verdict:
        if typed.value == self.answer:
            return Verdict("right", _("Right!"))
        mistakes = sorted(
            (mistake for mistake in self.mistakes if _fits(typed, mistake.value)),
            key=lambda mistake: abs(mistake.value - typed.value),
        )
        if mistakes and (not self._is_near(typed) or (typed.is_exact and typed.value == mistakes[0].value)):
            return Verdict("wrong", mistakes[0].explanation, is_authors=True)
        if mistakes:
            told = _("Rounded like that, it fits a wrong answer too. Give a fraction, or more digits.")
            return Verdict("unclear", told)
        if self._is_near(typed) and self._is_as_exact_as_ours(typed):
            return Verdict("right", _("Right!"))
        if self._is_near(typed):
            return Verdict("right", _("Right! More exactly, it is {answer}.", answer=self.answer_text))
        if doubt := self._doubt(typed):
            return Verdict("unclear", doubt)
        if self.is_chance and not 0 <= typed.value <= 1:
            return Verdict("wrong", _("A chance lies between 0 (impossible) and 1 (certain)."))
        is_high = typed.value > self.answer
        return Verdict("wrong", _("That is too high.") if is_high else _("That is too low."))

    def _is_as_exact_as_ours(self, typed: Reading) -> bool:
        """Whether `answer_text` would tell her nothing: no fraction worth knowing, and no more digits."""
        has_fraction = self.answer.denominator <= LARGEST_DENOMINATOR and 10**6 % self.answer.denominator
        return not has_fraction and abs(typed.value - self.answer) <= abs(rounded(self.answer) - self.answer)

    def _doubt(self, typed: Reading) -> str | None:
        """Why a number that is not right may still stand for the right one."""
        off, is_bare = abs(typed.value - self.answer), typed.step and not typed.in_percent
        if typed.in_percent and self._is_near(typed.times(Fraction(100))):
            return _("Do you mean the % sign? It makes the number 100 times smaller.")
        if self.is_chance and is_bare and 1 < typed.value <= 100:
            return _("A chance is never more than 1. If you mean a percentage, add the % sign.")
        if self.is_chance and is_bare and _fits(typed.times(Fraction(1, 100)), self.answer):
            return _("Do you mean a percentage? Then add the % sign.")
        if 0 < typed.step < 1 and typed.value and off <= typed.step / 2:
            return _("That is rounded too far to tell. Give a fraction, or more digits.")
        is_cut_short = typed.step < 1 and 0 < abs(self.answer) - abs(typed.value) < typed.step
        if is_cut_short and off <= FAIR_ROUNDING * abs(self.answer):
            return _("Very close. Check how you rounded the last digit, or give a fraction.")
        return None


def _fits(typed: Reading, value: Fraction) -> bool:
    """Whether what was typed is `value`, or `value` fairly rounded."""
    # Near certainty it is the small chance of failing that must survive: 0.94 is not fairly rounded to 1.
    size = min(value, 1 - value) if 0 < value < 1 else abs(value)
    # The last digits from Python or from a calculator are not always rounded.
    noise = max(typed.step, abs(value) / 10**12) if 0 < typed.step * 10**5 < min(size, Fraction(1)) else 0
    return abs(typed.value - value) <= min(max(typed.step / 2, noise), FAIR_ROUNDING * size)


def exercise(
    name: str,
    prompt: str,
    *,
    answer: Number,
    mistakes: Mapping[Any, str] | None = None,
    within: Number = 0,
    is_chance: bool | None = None,
    **common: Any,
) -> Exercise:
    """`mistakes` maps each usual wrong answer to its explanation. One that equals the answer is dropped."""
    right, margin = checked_number("answer", answer), checked_number("within", within)
    if margin < 0:
        raise ValueError(f"within must be 0 or more, not {within}")
    listed = (
        Mistake(checked_number("a mistake", wrong), why) for wrong, why in checked_mistakes(mistakes).items()
    )
    return Exercise(
        name=name,
        prompt=prompt,
        answer=right,
        mistakes=tuple(mistake for mistake in listed if mistake.value != right),
        within=margin,
        is_chance=0 < right < 1 if is_chance is None else is_chance,
        **common,
    )


def checked_number(name: str, value: Any) -> Fraction:
    if isinstance(value, Rational) and not isinstance(value, bool):
        return Fraction(int(value.numerator), int(value.denominator))
    if not isinstance(value, Real) or isinstance(value, bool) or not isfinite(value):
        raise ValueError(f"{name} must be a number, such as Fraction(1, 30), not {reprlib.repr(value)}")
    # Whoever writes 0.1 or 1 / 30 means the simple fraction, not the float next to it.
    exact = Fraction(float(value))
    # What 0.1 + 0.2 - 0.3 leaves is a few of the last bits. A truly tiny chance has all its digits.
    if abs(exact) < 1e-12 and abs(exact.numerator) < 1024:
        return Fraction(0)
    simple = exact.limit_denominator(10**6)
    return simple if abs(simple - exact) <= abs(exact) / 10**12 else exact
