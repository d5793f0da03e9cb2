"""Her egg, its hatching, and the meadow where she counts the dinosaurs that have hatched."""

from math import ceil

from numdino.art.eggs import draw_egg, hatchlings
from numdino.language import _, ngettext
from numdino.pupils import eggs
from numdino.widgets.base.child_view import ChildView, confetti, round_button
from numdino.widgets.base.link import index_of
from numdino.widgets.base.markup import Content, Markup, h, pic
from numdino.widgets.base.view import ViewPart
from numdino.widgets.play.tap_counter import number_word

TAPS = 3
"""To open an egg."""
PLACES = 24
"""In a meadow. The next meadow has the same dinosaurs in other colours."""
# A few dinosaurs are drawn large. For each number of places: the columns on an upright, a wide and a very
# wide screen.
_COLUMNS = {6: (2, 3, 3), 12: (3, 4, 6), PLACES: (4, 6, 8)}
_ADMIRING = 1.5  # seconds


def _drawing(svg: str, *classes: str, **attributes: object) -> Markup:
    return h(".".join(("span.nd-drawing", *classes)), Markup(svg), aria_hidden=True, **attributes)


def _dinosaur(number: int) -> Markup:
    meadow, place = divmod(number, PLACES)
    colours = f"filter:hue-rotate({meadow * 137 % 360}deg)" if meadow else None
    return _drawing(hatchlings()[place], "nd-hatchling", style=colours)


class Collection(ViewPart):
    """While it `is_open`, the page shows `render` in place of its own scene, and leaves `prompt` to it."""

    stylesheets = ("collection",)
    work_keys = eggs.KEYS

    def __init__(self, view: ChildView) -> None:
        self.view = view
        self.is_open = False
        self._egg: int | None = None
        """The number of the egg that she is opening, or has just opened."""
        self._taps = 0
        self._can_go_on = False
        self._meadow = 0
        self._counted: list[int] = []

    @property
    def _eggs(self) -> eggs.Eggs:
        return eggs.eggs_of(self.view.visit.work.record)

    @property
    def _meadows(self) -> int:
        return max(1, ceil(self._eggs.hatched / PLACES))

    @property
    def _in_meadow(self) -> int:
        return min(self._eggs.hatched - self._meadow * PLACES, PLACES)

    # What she hears

    def _about_egg(self) -> str:
        egg = self._eggs
        if egg.is_ready:
            return _("Your egg is ready to hatch. Tap it!")
        return ngettext(
            "Play or count once more, and your egg will hatch.",
            "Play or count {n} more times, and your egg will hatch.",
            egg.needed - egg.steps,
        )

    def announce(self) -> None:
        """At the end of a round or a game, after what the page has to say."""
        self.view.say(f"{self.view.status} {self._about_egg()}")

    def prompt(self) -> None:
        if self._egg is None:
            self.view.tell(_("Tap your dinosaurs to count them.") if self._in_meadow else self._about_egg())
        elif self._taps < TAPS:
            self.view.tell(_("Something is moving in there! Tap the egg."))
        else:
            self.view.tell(_("Hooray! A new dinosaur has hatched!"), chime="end")

    # What she does

    def act_egg(self, _arg: object) -> None:
        egg = self._eggs
        if self._egg is not None:
            return
        if self.is_open and not egg.is_ready:
            return self.view.tell(self._about_egg())
        self._open(egg.hatched if egg.is_ready else None)

    def _open(self, egg: int | None) -> None:
        self.is_open, self._egg, self._taps, self._can_go_on = True, egg, 0, False
        self._meadow, self._counted = self._meadows - 1, []
        self.view.cancel_later()
        self.prompt()

    def act_knock(self, _arg: object) -> None:
        if self._egg is None:
            return
        self._taps += 1
        if self._taps < TAPS:
            return self.view.say(number_word(self._taps))
        if self._taps > TAPS:
            return self.view.tell(self.view.status, chime="right", aloud=False)
        work = self.view.visit.work
        # Another tab may have opened this egg meanwhile.
        if self._eggs.hatched == self._egg:
            work.write(*eggs.with_hatched(work.record))
        self.prompt()
        # The way on comes after a moment, so that her next tap does not end the hatching unseen.
        self.view.later(_ADMIRING, lambda: setattr(self, "_can_go_on", True))

    def act_meadow(self, _arg: object) -> None:
        if self.is_open and self._can_go_on:
            self._open(None)

    def act_other_meadow(self, _arg: object) -> None:
        if self.is_open and self._egg is None:
            self._meadow, self._counted = (self._meadow + 1) % self._meadows, []
            self.prompt()

    def act_dinosaur(self, arg: object) -> None:
        if not self.is_open or (place := index_of(arg, self._in_meadow)) is None:
            return
        if len(self._counted) == self._in_meadow:
            self._counted = []
            self.prompt()
        if place not in self._counted:
            self._counted.append(place)
        said = number_word(self._counted.index(place) + 1)
        if len(self._counted) == self._in_meadow:
            total = ngettext("That is one dinosaur!", "That makes {n} dinosaurs!", self._in_meadow)
            self.view.tell(total, chime="right", aloud=False)
            said = f"{said}. {total}"
        self.view.say(said)

    def act_leave_meadow(self, _arg: object) -> None:
        if self.is_open:
            self.shut()
            self.view.prompt()

    def shut(self) -> None:
        self.is_open, self._egg = False, None

    # What she sees

    def bar_button(self) -> Markup:
        label, egg = _("My dinosaurs"), self._eggs
        return h(
            "button.nd-round.nd-nest-round",
            _drawing(draw_egg(egg.hatched, egg.steps / egg.needed)),
            act="egg",
            aria_label=label,
            title=label,
            classes={"nd-ready-egg": egg.is_ready},
        )

    def egg_button(self) -> Markup:
        """With a dot for each step that the egg needs."""
        egg = self._eggs
        dots = (
            h("i", classes={"nd-taken": step <= egg.steps, "nd-newest": step == egg.steps})
            for step in range(1, egg.needed + 1)
        )
        return h(
            "button.nd-nest",
            _drawing(draw_egg(egg.hatched, egg.steps / egg.needed)),
            h("span.nd-egg-steps", dots),
            egg.is_ready and pic("hand", "nd-egg-hand"),
            act="egg",
            aria_label=self._about_egg(),
            classes={"nd-ready-egg": egg.is_ready},
        )

    def render(self) -> Content:
        return self._meadow_scene() if self._egg is None else self._hatching(self._egg)

    def back_button(self) -> Markup:
        """For the bar."""
        return round_button("back", _("Back"), "leave_meadow", data_escape=True)

    def _hatching(self, egg: int) -> Markup:
        taps, jumps = min(self._taps, TAPS), self._taps - TAPS
        is_out = taps == TAPS
        shell = h(
            "button.nd-big-egg",
            is_out and (h("span.nd-rays"), _dinosaur(egg)),
            # A new key starts the shaking again.
            _drawing(draw_egg(egg, 1), "nd-shell", key=taps),
            not is_out and pic("hand", "nd-egg-hand"),
            act="knock",
            aria_label=_("a dinosaur") if is_out else _("Your egg"),
            data_taps=taps,
            classes={"nd-tickled" if jumps % 2 else "nd-tickled-again": jumps > 0},
            data_repeat=True,
            data_focus=True,
        )
        label = _("My dinosaurs")
        onward = self._can_go_on and h("button.nd-go", pic("go"), label, act="meadow", data_focus=True)
        return h(
            "div.nd-outdoors.nd-hatching",
            self.view.status_line(),
            is_out and confetti(),
            h("div.nd-egg-room", shell),
            h("div.nd-meadow-foot", onward),
            key="hatching",
        )

    def _place(self, place: int, dinosaurs: int) -> Markup:
        if place >= dinosaurs:
            return h("span.nd-free-place", pic("egg"))
        number = place in self._counted and self._counted.index(place) + 1
        name = _("a dinosaur")
        return h(
            "button.nd-resident",
            _dinosaur(self._meadow * PLACES + place),
            number and h("b.nd-tag", number, aria_hidden=True),
            place == 0 and not self._counted and pic("hand", "nd-egg-hand"),
            act="dinosaur",
            arg=place,
            style=f"--i:{place}",
            aria_label=", ".join((name, _("counted as {number}", number=number))) if number else name,
            classes={"nd-greeted": number, "nd-last": number == dinosaurs},
        )

    def _meadow_scene(self) -> Markup:
        # Each of these reads her whole record.
        meadows, dinosaurs = self._meadows, self._in_meadow
        other = meadows > 1 and h(
            "button.nd-option.nd-other-meadow",
            _dinosaur((self._meadow + 1) % meadows * PLACES),
            act="other_meadow",
            aria_label=_("My other dinosaurs"),
        )
        size = next(size for size in _COLUMNS if size > dinosaurs or size == PLACES)
        style = "--nd-places:{};--nd-upright:{};--nd-wide:{};--nd-widest:{}".format(size, *_COLUMNS[size])
        places = h(
            "div.nd-places",
            (self._place(place, dinosaurs) for place in range(size)),
            style=style,
            key=self._meadow,
            classes={"nd-all-counted": len(self._counted) == dinosaurs},
        )
        leave = h("button.nd-go", pic("go"), h("span", _("Carry on")), act="leave_meadow", data_focus=True)
        return h(
            "div.nd-outdoors",
            self.view.status_line(),
            h("div.nd-meadow", places),
            h("div.nd-meadow-foot", self.egg_button(), other, leave),
            key="meadow",
        )
