"""A question whose answer is a number."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from numdino.exercises.exercise import Exercise, exercise
from numdino.exercises.item import Form, Printed
from numdino.exercises.reading import LONGEST, read_number
from numdino.exercises.work import Try
from numdino.exercises.writing import written
from numdino.language import _
from numdino.widgets.base.markup import Markup, h
from numdino.widgets.course import forms

_LISTED = re.compile(r"mistake \d+ of (\d{1,4})")


class NumberQuestion(Exercise):
    def fields(self, form: Form) -> Markup:
        hint = _("fraction, decimal or %") if self.is_chance else _("a number")
        return forms.controls(forms.number_field(form, "answer", hint), form.buttons)

    def feedback(self, given: Try) -> Markup:
        return h("b", _("Not {typed}.", typed=given.typed))

    def read(self, fields: Mapping[str, Any]) -> str:
        return typed_number(fields.get("answer", ""))

    def judge(self, typed: str) -> Try:
        """The value is the number that she meant, or the place of a listed mistake."""
        verdict, value = self.check(typed), typed
        with suppress(ValueError):
            value = str(read_number(typed))
        if verdict.is_authors:
            listed = [mistake.explanation for mistake in self.mistakes]
            value = f"mistake {listed.index(verdict.message) + 1} of {len(listed)}"
        return Try(typed, verdict.kind, verdict.message, value)

    @property
    def answer_value(self) -> str:
        return f"{float(self.answer):.9g}"

    def printed(self) -> Printed:
        mistakes = [(written(value, as_chance=self.is_chance), why) for value, why in self.mistakes]
        return super().printed()._replace(mistakes=mistakes, lines=2)

    def meanings(self, wrong: Sequence[Try]) -> dict[Try, str]:
        """Equal for 1/4 and 25%, and for a listed mistake, whatever her numbers and language.

        Some numbers drop a mistake from the list and move the others. So a place counts only in a whole list,
        and a try from a shorter one goes by the words that she was told.
        """
        lengths = {one: int(found[1]) for one in wrong if (found := _LISTED.fullmatch(one.value))}
        whole = max([len(self.mistakes), *lengths.values()])
        told = {one: re.sub(r"\d+", "", one.why) for one in wrong if one in lengths or not one.value}
        places = {told[one]: one.value for one in lengths if lengths[one] == whole}
        return {one: places.get(told[one], told[one]) if one in told else one.value for one in wrong}


def typed_number(field: object) -> str:
    """One character too many is kept, so that a long answer is refused and not cut to a short one."""
    return " ".join(str(field).split())[: LONGEST + 1]


def number_question(**arguments: Any) -> NumberQuestion:
    return NumberQuestion(**vars(exercise(**arguments)))
