"""Tap-to-count and its hints, for `count`, `play` and `lesson` alike."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from numdino.art.layouts import Spot, frame_spots
from numdino.exercises.counting import Hint
from numdino.language import N_, _, ngettext
from numdino.widgets.base.child_view import ChildView
from numdino.widgets.base.link import index_of
from numdino.widgets.base.markup import Content, Markup, h, join, pic
from numdino.widgets.base.view import ViewPart
from numdino.words.names import NUMBERS, THINGS

_ABOVE_TWELVE = (
    *(N_("thirteen"), N_("fourteen"), N_("fifteen"), N_("sixteen"), N_("seventeen")),
    *(N_("eighteen"), N_("nineteen"), N_("twenty"), N_("twenty-one"), N_("twenty-two")),
    *(N_("twenty-three"), N_("twenty-four")),
)


def number_word(number: int) -> str:
    return _(NUMBERS[number]) if number <= 12 else _(_ABOVE_TWELVE[number - 13])


def at(spot: Spot) -> str:
    """The style that puts an element on a spot of its square."""
    x, y, size = spot
    return f"left:{x - size / 2:.1f}%;top:{y - size / 2:.1f}%;width:{size:g}%;height:{size:g}%"


def laid_out(kind: str, spots: Sequence[Spot]) -> Content:
    """Things that are only to look at."""
    return [pic(kind, "nd-laid", style=at(spot)) for spot in spots]


def frames_for(number: int) -> int:
    return 1 if number <= 10 else 2


def ten_frame(*, wanted: int = 0, frames: int = 1) -> Markup:
    """One empty frame or two, with the first `wanted` cells marked."""
    tops = [None] if frames == 1 else [f"top:{spot.y - 9.5}%" for spot in frame_spots(20, 2)[::10]]
    return join(
        h(
            "span.nd-frame",
            (h("i", classes={"nd-wanted": 10 * frame + cell < wanted}) for cell in range(10)),
            style=top,
            aria_hidden=True,
        )
        for frame, top in enumerate(tops)
    )


@dataclass
class TapCounter:
    """Things in a square. Each takes the next number when tapped, and only once."""

    kind: str
    spots: Sequence[Spot]
    counted: list[int] = field(default_factory=list)
    hint: Hint | None = None
    wanted: int = 0
    """How many there ought to be, for the ten frame to mark."""
    framed: int | None = None
    """If the things lie in a ten frame from the start: how many of its cells come before them."""
    room: int = 0
    """How many things the ten frames have to hold, if that is more than there are."""
    counts_on_from: int = 0

    @property
    def number(self) -> int:
        return len(self.spots)

    @property
    def next_thing(self) -> int | None:
        return next((thing for thing in range(self.number) if thing not in self.counted), None)

    def count(self, thing: int) -> int:
        """The number that this thing has, now or already."""
        if thing not in self.counted:
            self.counted.append(thing)
        return self.counts_on_from + self.counted.index(thing) + 1

    def give_hint(self, hint: Hint) -> None:
        self.hint = hint
        self.counted = list(range(self.number)) if hint == "frame" else []

    def render(self, *beside: Content, point: bool = False) -> Markup:
        """With `point`, a hand shows that the things can be tapped."""
        in_frame = self.hint == "frame" or self.framed is not None
        before = self.framed or 0
        frames = frames_for(max(before + self.number, self.wanted, self.room))
        spots = frame_spots(before + self.number, frames)[before:] if in_frame else self.spots
        pointed = None
        if self.hint == "together" and self.next_thing is not None:
            pointed = self.counted[-1] if self.counted else 0
        elif point and self.number and not self.counted:
            pointed = 0
        return h(
            "div.nd-counter",
            in_frame and ten_frame(wanted=self.wanted, frames=frames),
            beside,
            (self._thing(thing, spot, tappable=not in_frame) for thing, spot in enumerate(spots)),
            pointed is not None and h("span.nd-pointer", pic("hand"), style=at(spots[pointed])),
            h("span.nd-unseen", self.count(self.counted[-1]) if self.counted else None, aria_live="polite"),
            data_hint=self.hint,
        )

    def _thing(self, thing: int, spot: Spot, *, tappable: bool) -> Markup:
        number = self.count(thing) if thing in self.counted else None
        name = ngettext(*THINGS[self.kind], 1)
        # A frame's cells are too small to aim at, so there the things are only to look at.
        return h(
            "button.nd-thing",
            pic(self.kind),
            number and h("b.nd-tag", number, aria_hidden=True),
            act="count",
            arg=thing,
            key=thing,
            style=at(spot),
            disabled=not tappable,
            aria_label=", ".join((name, _("counted as {number}", number=number))) if number else name,
            classes={"nd-counted": number, "nd-last": number == self.counts_on_from + self.number},
        )


class TapToCount(ViewPart):
    """A part that may show a `counter`, and counts aloud with the child."""

    def __init__(self, view: ChildView) -> None:
        self.view = view
        self.counter: TapCounter | None = None

    def things(self, kind: str, number: int) -> str:
        return ngettext(*THINGS[kind], number)

    def act_count(self, arg: object) -> None:
        if self.counter and (thing := index_of(arg, self.counter.number)) is not None:
            self.view.say(number_word(self.counter.count(thing)))

    def give_hint(self, hint: Hint, *, opening: str = "", then: str = "") -> None:
        """Help with what is on the counter. `opening` is said before the help, and `then` after the total."""
        counter = self.counter
        assert counter
        counter.give_hint(hint)
        if not counter.number:
            self.view.cancel_later()
            return self.view.tell(_("There are none at all. That is zero."))
        things = self.things(counter.kind, counter.counts_on_from + counter.number)
        total = _("That makes {things}.", things=things)
        closing = f"{total} {then}".strip()

        def count_on() -> None:
            if counter.next_thing is None:
                self.view.tell(closing)
            else:
                self.act_count(str(counter.next_thing))
                self.view.later(0.85, count_on, after_speech=True)

        if hint == "frame":
            self.view.cancel_later()
            self.view.tell(closing, aloud=False)
            if counter.number > 10:
                opening = opening or _("Look at the ten frames. A full frame is ten.")
            self.view.say(" ".join((opening or _("Look at the ten frame. A full row is five."), closing)))
        else:
            self.view.tell(opening or _("Let's count together."))
            self.view.later(1.2, count_on, after_speech=True)
