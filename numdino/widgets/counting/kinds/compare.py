"""The question "Who has more?": two piles, or two groups of things."""

from numdino.art.layouts import frame_spots, unlike_spots
from numdino.exercises.counting import LEFT, LEVELS, RIGHT, SAME, Hint, hint_for
from numdino.language import _
from numdino.widgets.base.markup import Content, Markup, h, numeral, pic
from numdino.widgets.counting.kinds.how_many import HowMany
from numdino.widgets.play.tap_counter import frames_for, laid_out, ten_frame


class Compare(HowMany):
    cue = "up"

    def lay_out(self) -> None:
        self.sides = dict(zip((LEFT, RIGHT), self.task.sides, strict=True))
        self.in_piles = self.level == LEVELS[1]
        if self.level.top > 3:
            small = self.rng.randrange(2)
            groups = unlike_spots(self.task.sides, small=small, scattered=self.level.scattered, rng=self.rng)
        else:
            groups = [self.spots(number) for number in self.task.sides]
        self.places = dict(zip(self.sides, groups, strict=True))
        self.hint: Hint | None = None

    def sentence(self) -> str:
        return (
            self.view.words("compare.piles") if self.in_piles else _("Which has more? Or are they the same?")
        )

    def praise(self) -> str:
        less, more = sorted(self.sides.values())
        return self.view.words(
            "compare.is-same" if less == more else "compare.is-more", number=less, less=less, more=more
        )

    def help(self, hint: Hint) -> None:
        if max(self.task.sides) > 10:
            self.hint = "frame"
            return self.view.tell(_("Look at the ten frames. A full frame is ten."))
        self.hint = hint_for(*self.task.sides)
        self.view.tell(self.view.words("hint.compare" if self.hint == "together" else "hint.frame"))

    def _side(self, side: int) -> Markup:
        number, most = self.sides[side], max(self.task.sides)
        if self.hint == "frame":
            frames = frames_for(most)
            things = laid_out("dot" if self.in_piles else self.kind, frame_spots(number, frames))
            shown = h("span.nd-square", ten_frame(frames=frames), things)
        elif self.hint or self.in_piles:
            slabs = (h("i", slab + 1 if self.hint else None) for slab in range(number))
            shown = h(
                "span.nd-stack", slabs, style=f"--nd-highest:{5 if most <= 5 else 10}", aria_hidden=True
            )
        else:
            shown = h("span.nd-square", laid_out(self.kind, self.places[side]))
        label = self.score.things("tile" if self.in_piles else self.kind, number)
        return h(
            "button.nd-option",
            shown,
            h("span.nd-count-of", (self.hint or self.is_solved) and numeral(number)),
            act="answer",
            arg=side,
            aria_label=self.view.words("compare.left" if side == LEFT else "compare.right", things=label),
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
        as_things = not self.in_piles and self.hint != "together"
        return h("div.nd-sides", self._side(LEFT), same, self._side(RIGHT), classes={"nd-groups": as_things})

    def answers(self) -> Content:
        return None
