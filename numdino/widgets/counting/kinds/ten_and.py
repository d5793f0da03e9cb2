"""The question "Ten and some more": a full ten frame, and the rest in a second frame or in a basket."""

from numdino.art.layouts import Spot, frame_spots
from numdino.exercises.counting import Hint
from numdino.language import _
from numdino.widgets.base.markup import Content, h, numeral, pic
from numdino.widgets.counting.kinds.how_many import HowMany
from numdino.widgets.counting.kinds.more_less import written_sum
from numdino.widgets.play.tap_counter import TapCounter, at, laid_out


class TenAnd(HowMany):
    cue = "plus"

    def lay_out(self) -> None:
        self.more = self.task.number - 10
        self.asks_total = self.task.form == "total"
        self._show(self.more if self.asks_total else 0)

    def _show(self, more: int) -> None:
        first = 10 if self.asks_total else 0
        self.score.counter = TapCounter(
            self.kind, frame_spots(more), framed=10, room=20, counts_on_from=first
        )

    def sentence(self) -> str:
        if self.asks_total:
            return _("Ten, and {more} more. How many is that?", more=self.more)
        return _("Dino has {total}. Ten are here. How many are in the basket?", total=self.task.number)

    def praise(self) -> str:
        self._show(self.more)
        return _("Yes, ten and {more} make {total}!", more=self.more, total=self.task.number)

    def help(self, hint: Hint) -> None:
        self._show(self.more)
        if not self.asks_total:
            opening = _("{total} is ten and some more. Count the ones after ten.", total=self.task.number)
        elif hint == "together":
            opening = _("The full frame is ten. Let's count on: ten…")
        else:
            opening = _("The full frame is ten. A full row is five more.")
        self.score.give_hint(hint, opening=opening)

    def picture(self) -> Content:
        counter = self.score.counter
        assert counter
        more, total = (self.more, None) if self.asks_total else (None, self.task.number)
        basket = h("span.nd-basket", pic("basket"), self.unknown(), style=at(Spot(50, 72, 48)))
        beside = (
            laid_out(self.kind, frame_spots(10, 2)),
            self.tried and h("span.nd-a-ten", numeral(10), aria_hidden=True),
            not counter.number and (h("span.nd-lid"), basket),
        )
        sum_ = written_sum(10, "plus", more, total, unknown=self.unknown())
        return h("div.nd-working", sum_, counter.render(beside))
