"""The question "Who has more?": two piles, or two groups of things."""

from numdino.art.layouts import frame_spots
from numdino.exercises.counting import LEFT, RIGHT, SAME, Hint, hint_for
from numdino.widgets.base.markup import Content, Markup, h, numeral, pic
from numdino.widgets.counting.kinds.how_many import HowMany
from numdino.widgets.play.tap_counter import laid_out, ten_frame


class Compare(HowMany):
    cue = "up"
    tells_quantity = False

    def lay_out(self) -> None:
        self.sides = {LEFT: self.task.number, RIGHT: self.task.other}
        self.places = {side: self.spots(number) for side, number in self.sides.items()}
        self.hint: Hint | None = None

    def sentence(self) -> str:
        return self.view.words("compare.things" if self.scattered else "compare.piles")

    def praise(self) -> str:
        less, more = sorted(self.sides.values())
        return self.view.words(
            "compare.is-same" if less == more else "compare.is-more", number=less, less=less, more=more
        )

    def help(self, hint: Hint) -> None:
        self.hint = hint_for(*self.sides.values())
        self.view.tell(self.view.words("hint.compare" if self.hint == "together" else "hint.frame"))

    def _side(self, side: int) -> Markup:
        number = self.sides[side]
        if self.hint == "frame":
            shown = h(
                "span.nd-square",
                ten_frame(),
                laid_out(self.kind if self.scattered else "dot", frame_spots(number)),
            )
        elif self.scattered and not self.hint:
            shown = h("span.nd-square", laid_out(self.kind, self.places[side]))
        else:
            slabs = (h("i", slab + 1 if self.hint else None) for slab in range(number))
            highest = next(top for top in (5, 10) if top >= max(self.sides.values()))
            shown = h("span.nd-stack", slabs, style=f"--nd-highest:{highest}", aria_hidden=True)
        things = self.score.things(self.kind if self.scattered else "tile", number)
        return h(
            "button.nd-option",
            shown,
            h("span.nd-count-of", (self.hint or self.is_solved) and numeral(number)),
            act="answer",
            arg=side,
            aria_label=self.view.words("compare.left" if side == LEFT else "compare.right", things=things),
            classes=self.marks(side),
        )

    def picture(self) -> Content:
        label = self.view.words("compare.same")
        same = h(
            "button.nd-option.nd-same",
            pic("equal"),
            act="answer",
            arg=SAME,
            aria_label=label,
            classes=self.marks(SAME),
        )
        return h("div.nd-sides", self._side(LEFT), same, self._side(RIGHT))

    def answers(self) -> Content:
        return None
