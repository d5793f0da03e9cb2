"""A question whose answer is a number."""

import re
from collections.abc import Hashable, Mapping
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


class NumberQuestion(Exercise):
    def fields(self, form: Form) -> Markup:
        hint = _("fraction, decimal or %") if self.is_chance else _("a number")
        return forms.controls(forms.number_field(form, "answer", hint), form.buttons)

    def feedback(self, given: Try) -> Markup:
        return h("b", _("Not {typed}.", typed=given.typed))

    def read(self, fields: Mapping[str, Any]) -> str:
        return typed_number(fields.get("answer", ""))

    def judge(self, typed: str) -> Try:
        """The value is the number that she meant, or empty for a listed mistake."""
        verdict, value = self.check(typed), typed
        with suppress(ValueError):
            value = str(read_number(typed))
        return Try(typed, verdict.kind, verdict.message, "" if verdict.is_authors else value)

    @property
    def answer_value(self) -> str:
        return f"{float(self.answer):.9g}"

    def printed(self) -> Printed:
        mistakes = [(written(value, as_chance=self.is_chance), why) for value, why in self.mistakes]
        return super().printed()._replace(mistakes=mistakes, lines=2)

    def meaning(self, given: Try) -> Hashable:
        """Equal for 1/4 and 25%, and for one listed mistake that two pupils made with their own numbers."""
        return given.value or re.sub(r"\d+", "", given.why)


def typed_number(field: object) -> str:
    """One character too many is kept, so that a long answer is refused and not cut to a short one."""
    return " ".join(str(field).split())[: LONGEST + 1]


def number_question(**arguments: Any) -> NumberQuestion:
    return NumberQuestion(**vars(exercise(**arguments)))
