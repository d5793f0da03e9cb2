"""The questions of one more, one less, and how many more make ten."""

from numdino.art.layouts import frame_spots
from numdino.exercises.counting import Hint
from numdino.language import _
from numdino.widgets.base.markup import Content, h, numeral, pic
from numdino.widgets.counting.kinds.how_many import HowMany
from numdino.widgets.play.tap_counter import TapCounter, laid_out


def written_sum(first: int, sign: str, second: int | None, total: int | None, *, unknown: Content) -> Content:
    """`unknown` stands in for the number that is None."""
    a, b, c = (unknown if number is None else numeral(number) for number in (first, second, total))
    return h("div.nd-sum", a, pic(sign), b, pic("equal"), c, aria_hidden=True)


class MoreLess(HowMany):
    def lay_out(self) -> None:
        task = self.task
        self.cue = "minus" if task.form == "less" else "plus"
        self.places = self.spots(max(task.number, task.answer))
        self.framed = None
        # Beside the sum, that many things would be too small to tap, so they lie in ten frames.
        if len(self.places) > 10:
            self.places, self.framed = frame_spots(len(self.places), 2), 0
        if task.form == "ten":
            self.score.counter = TapCounter("dot", (), framed=task.number)
        else:
            self._show(task.number)

    def _show(self, number: int) -> None:
        self.score.counter = TapCounter(
            self.kind, self.places[:number], framed=self.framed, room=len(self.places)
        )

    def sentence(self) -> str:
        return (
            _("What is one more than {number}?", number=self.task.number)
            if self.task.form == "more"
            else _("What is one less than {number}?", number=self.task.number)
        )

    def praise(self) -> str:
        self._show_outcome()
        return (
            _("Yes, one more than {number} is {answer}!", number=self.task.number, answer=self.task.answer)
            if self.task.form == "more"
            else _(
                "Yes, one less than {number} is {answer}!", number=self.task.number, answer=self.task.answer
            )
        )

    def _show_outcome(self) -> None:
        task = self.task
        if task.form == "ten":
            self.score.counter = TapCounter("dot", self.places[: task.answer], framed=task.number)
        else:
            self._show(task.answer)

    def help(self, hint: Hint) -> None:
        self._show_outcome()
        if self.task.form == "ten":
            self.score.give_hint("together", opening=_("Count the empty places."))
        else:
            super().help(hint)

    def picture(self) -> Content:
        task, counter = self.task, self.score.counter
        assert counter
        second, total = (None, 10) if task.form == "ten" else (1, None)
        beside: Content = None
        if task.form == "ten":
            beside = laid_out(self.kind, frame_spots(task.number))
        elif not self.tried:
            beside = h(
                f"span.nd-change.nd-{task.form}",
                laid_out(self.kind if task.form == "more" else "close", self.places[-1:]),
            )
        sum_ = written_sum(task.number, self.cue, second, total, unknown=self.unknown())
        return h("div.nd-working", sum_, counter.render(beside))
