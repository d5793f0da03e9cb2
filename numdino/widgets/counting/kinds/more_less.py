"""The questions of one more, one less, and how many more make ten."""

from numdino.art.layouts import frame_spots
from numdino.exercises.counting import Hint
from numdino.widgets.base.markup import Content, h, numeral, pic
from numdino.widgets.counting.kinds.how_many import HowMany
from numdino.widgets.play.tap_counter import TapCounter, laid_out


class MoreLess(HowMany):
    tells_quantity = False

    def lay_out(self) -> None:
        task = self.task
        self.cue = "minus" if task.form == "less" else "plus"
        self.places = self.spots(max(task.number, task.answer))
        if task.form == "ten":
            self.score.counter = TapCounter("dot", (), framed=task.number)
        else:
            self.score.counter = TapCounter(self.kind, self.places[: task.number])

    def sentence(self) -> str:
        return self.view.words(f"{self.task.form}.prompt", number=self.task.number)

    def praise(self) -> str:
        self._show_outcome()
        return self.view.words(f"{self.task.form}.right", number=self.task.number, answer=self.task.answer)

    def _show_outcome(self) -> None:
        task = self.task
        if task.form == "ten":
            self.score.counter = TapCounter("dot", self.places[: task.answer], framed=task.number)
        else:
            self.score.counter = TapCounter(self.kind, self.places[: task.answer])

    def help(self, hint: Hint) -> None:
        self._show_outcome()
        if self.task.form == "ten":
            self.score.give_hint("together", opening="hint.ten")
        else:
            super().help(hint)

    def picture(self) -> Content:
        task, counter = self.task, self.score.counter
        assert counter
        unknown = h("b.nd-unknown", numeral(task.answer) if self.is_solved else "?")
        second, total = (unknown, numeral(10)) if task.form == "ten" else (numeral(1), unknown)
        beside: Content = None
        if task.form == "ten":
            beside = laid_out(self.kind, frame_spots(task.number))
        elif not self.tried:
            beside = h(
                f"span.nd-change.nd-{task.form}",
                laid_out(self.kind if task.form == "more" else "close", self.places[-1:]),
            )
        sum_ = h(
            "div.nd-sum", numeral(task.number), pic(self.cue), second, pic("equal"), total, aria_hidden=True
        )
        return h("div.nd-working", sum_, counter.render(self.view.words, beside))
