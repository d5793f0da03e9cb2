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
            _("Which pile is higher? Or are they the same?")
            if self.in_piles
            else _("Which has more? Or are they the same?")
        )

    def praise(self) -> str:
        less, more = sorted(self.sides.values())
        return (
            _("Yes, {number} and {number}: the same!", number=less)
            if less == more
            else _("Yes, {more} is more than {less}!", less=less, more=more)
        )

    def help(self, hint: Hint) -> None:
        if max(self.task.sides) > 10:
            self.hint = "frame"
            return self.view.tell(_("Look at the ten frames. A full frame is ten."))
        self.hint = hint_for(*self.task.sides)
        self.view.tell(
            _("Look at them side by side. Is one higher, or are they the same?")
            if self.hint == "together"
            else _("Look at the ten frame. A full row is five.")
        )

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
            aria_label=(
                _("Left: {things}", things=label) if side == LEFT else _("Right: {things}", things=label)
            ),
            classes=self.marks(side),
        )

    def picture(self) -> Content:
        label = _("The same")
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
