"""A question that she answers in her own words, which are kept and not marked."""

from collections.abc import Sequence
from typing import ClassVar

from numdino.exercises.item import Form, Item, Printed, Summary
from numdino.exercises.work import Try, Work
from numdino.language import _
from numdino.widgets.base.markup import Markup, h, join
from numdino.widgets.course import forms

LONGEST_TEXT = 2000


class OwnWords(Item):
    is_marked: ClassVar[bool] = False

    def fields(self, form: Form) -> Markup:
        box = h(
            "textarea.nd-field",
            form.given and form.given.typed,
            name="answer",
            rows=3,
            readonly=form.is_locked,
            aria_labelledby=form.label,
            act="draft",
            data_live=True,
            data_focus=form.takes_focus,
        )
        return join(box, forms.controls(form.buttons))

    def judge(self, typed: str) -> Try:
        if not 0 < len(typed) <= LONGEST_TEXT:
            return Try(
                typed,
                "unclear",
                (
                    _("That is too long to keep. Shorten it to {most} characters.", most=LONGEST_TEXT)
                    if typed
                    else _("Write your answer first.")
                ),
            )
        return Try(typed.replace("\r\n", "\n"), "kept")

    def printed(self) -> Printed:
        return super().printed()._replace(lines=4)

    def summary(self, works: Sequence[Work]) -> Summary:
        return Summary(
            texts=[(n, given.typed) for n, work in enumerate(works) if (given := work.best.standing)]
        )
