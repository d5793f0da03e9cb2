"""The question "How many are hiding?": she sees all the things, and then some go into a basket."""

from numdino.art.layouts import Spot, frame_spots
from numdino.exercises.counting import Hint
from numdino.language import _
from numdino.widgets.base.markup import Content, h, numeral, pic
from numdino.widgets.counting.kinds.how_many import HowMany
from numdino.widgets.play.tap_counter import TapCounter, at, laid_out


class Hiding(HowMany):
    cue = "basket"

    def lay_out(self) -> None:
        whole = self.task.number
        self.seen = whole - self.task.answer
        left, top = 50 - 9.75 * (min(whole, 5) - 1), 35 if whole > 5 else 40
        self.places = [Spot(left + 19.5 * (n % 5), top + 20 * (n // 5), 19) for n in range(whole)]
        self.basket = Spot(50, 81, 35) if whole > 5 else Spot(50, 75, 44)
        self.are_hidden = False
        self.score.counter = TapCounter(self.kind, self.places)

    def sentence(self) -> str:
        whole = self.task.number
        if self.are_hidden:
            return _("There were {number}. How many are hiding in the basket?", number=whole)
        return _("Here are {things}. Tap the basket.", things=self.score.things(self.kind, whole))

    def praise(self) -> str:
        self._bring_out()
        if self.task.answer == 0:
            return _("Yes, none are hiding. That is zero!")
        return _(
            "Yes, {seen} and {hidden} make {whole}!",
            seen=self.seen,
            hidden=self.task.answer,
            whole=self.task.number,
        )

    def pick(self, arg: object) -> None:
        if not self.are_hidden:
            self.are_hidden = True
            self.score.counter = TapCounter(self.kind, self.places[: self.seen])
            self.view.tell(self.sentence())

    def answer(self, said: int) -> None:
        if self.are_hidden:
            super().answer(said)

    def _bring_out(self) -> None:
        self.score.counter = TapCounter(self.kind, self.places[self.seen :])

    def help(self, hint: Hint) -> None:
        said = self.tried[-1]
        self._bring_out()
        if said == self.task.number:
            opening = _("{number} is all of them. Count just the ones that hid.", number=said)
        elif said == self.seen and said:
            opening = _("You could see {number}. Now count the ones that hid.", number=said)
        elif hint == "together":
            opening = _("Let's count the ones that hid.")
        else:
            self.score.counter = TapCounter(
                self.kind, self.places[self.seen :], framed=self.seen, wanted=self.task.number
            )
            return self.score.give_hint(
                "frame", opening=_("Look at the ten frame. The ones that hid fill it up.")
            )
        self.score.give_hint("together", opening=opening)

    def picture(self) -> Content:
        counter = self.score.counter
        assert counter
        whole = h("span.nd-whole", numeral(self.task.number), aria_hidden=True)
        basket: Content = h("span.nd-basket", pic("basket"), self.unknown(), style=at(self.basket))
        others: Content = None
        if not self.are_hidden:
            basket = h(
                "button.nd-basket",
                pic("basket"),
                pic("hand", "nd-tap-here"),
                act="pick",
                style=at(self.basket),
                aria_label=_("Hide some in the basket"),
                data_focus=True,
            )
        elif self.tried:
            places = self.places[: self.seen] if counter.framed is None else frame_spots(self.seen)
            others = h("span.nd-seen", laid_out(self.kind, places))
            basket = counter.framed is None and basket
        else:
            into = f"--nd-x:{self.basket.x - 9.5}%;--nd-y:{self.basket.y - 9.5}%"
            others = h("span.nd-gone", laid_out(self.kind, self.places[self.seen :]), style=into)
        return counter.render(whole, others, basket)

    def answers(self) -> Content:
        waiting = not self.are_hidden
        return h("div", super().answers(), inert=waiting, classes={"nd-waiting": waiting})
