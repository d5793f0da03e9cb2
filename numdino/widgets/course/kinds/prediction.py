"""A guess that she commits to before the truth appears: a number, or one of some choices."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, ClassVar

from numdino.exercises.exercise import checked_number
from numdino.exercises.item import Form, Item, Printed, Scale, Summary
from numdino.exercises.reading import read_guess, read_number
from numdino.exercises.work import Answer, Try, Work, stored_text
from numdino.exercises.writing import decimal, percent, written
from numdino.language import _
from numdino.widgets.base.markup import Content, Markup, h, join
from numdino.widgets.course import forms
from numdino.widgets.course.drawing import at, exact_mark, guess_mark
from numdino.widgets.course.kinds.choice import Poll, checked_choices, one_of
from numdino.widgets.course.kinds.number import typed_number
from numdino.words.markdown import markdown

_LARGEST_GUESS = 10**15


class Prediction(Item):
    is_prediction: ClassVar[bool] = True
    is_marked: ClassVar[bool] = False
    is_read_back: ClassVar[bool] = False
    """Whether she first sees how her guess is understood, and locks it with a second press."""

    def guess(self, given: Try) -> Fraction | str:
        raise NotImplementedError

    def beside_truth(self, given: Try) -> Markup:
        yours, truth = self._labels(given)
        return join(
            h("p.nd-legend.nd-yours", h("span", h("i.nd-guess"), h("span", yours))),
            h("p.nd-legend.nd-truth", h("span", h("i.nd-exact"), h("span", truth))),
        )

    def _labels(self, given: Try) -> tuple[Content, Content]:
        yours = _("You:"), " ", self.show(given)
        return yours, (_("Truth:"), " ", markdown(self.answer_text))

    def printed(self) -> Printed:
        return super().printed()._replace(lead=_("Truth:"))


@dataclass(frozen=True, kw_only=True)
class ChoicePrediction(Prediction, Poll):
    truth: str

    @property
    def answer_text(self) -> str:
        return self.truth

    def fields(self, form: Form) -> Markup:
        return join(self.radios(form, "guess"), forms.controls(form.buttons))

    def read(self, fields: Mapping[str, Any]) -> str:
        return str(fields.get("guess", ""))

    def guess(self, given: Try) -> str:
        return self.text(given)

    def old_answer(self, data: Any) -> Answer:
        """Version 1 held the index of her choice, and version 2 its words."""
        typed = stored_text(data["typed"])
        choice = self.choices[int(typed)] if data["version"] == 1 else typed
        return replace(self.unanswered(), tries=(Try(choice, "kept"),))


@dataclass(frozen=True, kw_only=True)
class NumberPrediction(Prediction):
    truth: Fraction
    is_chance: bool
    most: Fraction | None

    is_read_back: ClassVar[bool] = True

    @property
    def answer_text(self) -> str:
        return written(self.truth, as_chance=True) if self.is_chance else decimal(self.truth)

    def words(self, value: Fraction) -> str:
        return percent(value) if self.is_chance else decimal(value, 4)

    def fields(self, form: Form) -> Markup:
        hint = _("0 to {most}", most=decimal(self.most, 6)) if self.most else _("a number")
        hint = _("fraction, decimal or %") if self.is_chance else hint
        return forms.controls(forms.number_field(form, "guess", hint), form.buttons)

    def text(self, given: Try) -> str:
        return self.words(self.guess(given))

    def guess(self, given: Try) -> Fraction:
        return Fraction(given.value[:200].lower().replace("e", "?"))  # no exponent, which can be huge

    def beside_truth(self, given: Try) -> Markup:
        guess, (yours, truth) = self.guess(given), self._labels(given)
        if min(guess, self.truth) < 0:
            return super().beside_truth(given)
        larger = max(guess, self.truth)
        most = self.most or Fraction(10 ** len(str(int(larger))))
        # A small number needs a closer look than the whole range.
        end = next((most / part for part in (10, 4, 2) if larger <= most / part), max(most, larger))
        ends = (h("span", self.words(value)) for value in (Fraction(0), end))
        return h(
            "div.nd-line",
            h("p.nd-flag.nd-yours", yours, style=at(guess / end)),
            h("div.nd-rail", exact_mark(self.truth / end), guess_mark(guess / end), ends, aria_hidden=True),
            h("p.nd-flag.nd-truth", truth, style=at(self.truth / end)),
        )

    def read(self, fields: Mapping[str, Any]) -> str:
        return typed_number(fields.get("guess", ""))

    def judge(self, typed: str) -> Try:
        try:
            return Try(typed, "kept", value=str(read_guess(typed, is_chance=self.is_chance, most=self.most)))
        except ValueError as error:
            return Try(typed, "unclear", str(error))

    def was_asked_in(self, answer: Answer) -> bool:
        """A guess outside the present range was made for another question."""
        with suppress(ValueError, ZeroDivisionError):
            guesses = [self.guess(given) for given in answer.tries]
            return self.most is None or all(0 <= guess <= self.most for guess in guesses)
        return False

    def old_answer(self, data: Any) -> Answer:
        typed = stored_text(data["typed"])
        value = str(read_number(typed)) if data["version"] == 1 else stored_text(data["guess"])
        return replace(self.unanswered(), tries=(Try(typed, "kept", value=value),))

    def printed(self) -> Printed:
        return super().printed()._replace(lines=1)

    def summary(self, works: Sequence[Work]) -> Summary:
        guesses = [(n, self.guess(given)) for n, work in enumerate(works) if (given := work.best.standing)]
        plotted = [(n, guess) for n, guess in guesses if abs(guess) <= _LARGEST_GUESS]
        return Summary(scale=Scale(plotted, self.truth, self.most, self.words))


def prediction(*, truth: object, choices: Any, most: object, **common: Any) -> Prediction:
    if choices is not None:
        options = checked_choices(choices)
        return ChoicePrediction(choices=options, truth=one_of(options, "the truth", truth), **common)
    number = checked_number("truth", truth)
    is_chance = most is None and 0 <= number <= 1 and not isinstance(truth, int)
    end = Fraction(1) if is_chance else None if most is None else checked_number("most", most)
    if end is not None and not (end and 0 <= number <= end):
        raise ValueError(f"the truth, {decimal(number)}, is not between 0 and most={most}")
    return NumberPrediction(truth=number, is_chance=is_chance, most=end, **common)
