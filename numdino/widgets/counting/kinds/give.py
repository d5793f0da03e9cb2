"""The question "Give Dino": she makes a quantity herself."""

from numdino.art.layouts import row_spots
from numdino.exercises.counting import Hint
from numdino.language import Nn_, _, ngettext
from numdino.widgets.base.link import index_of
from numdino.widgets.base.markup import Content, h, numeral, pic
from numdino.widgets.counting.kinds.how_many import HowMany
from numdino.widgets.play.tap_counter import TapCounter, number_word

_HANDFUL = 5
_LEAD_AFTER = 2  # misses
_GIVE = {
    "pencil": Nn_("Give Dino one coloured pencil.", "Give Dino {n} coloured pencils."),
    "apple": Nn_("Give Dino one apple.", "Give Dino {n} apples."),
    "fish": Nn_("Give Dino one fish.", "Give Dino {n} fish."),
    "star": Nn_("Give Dino one star.", "Give Dino {n} stars."),
    "balloon": Nn_("Give Dino one balloon.", "Give Dino {n} balloons."),
    "car": Nn_("Give Dino one car.", "Give Dino {n} cars."),
    "flower": Nn_("Give Dino one flower.", "Give Dino {n} flowers."),
    "duck": Nn_("Give Dino one duck.", "Give Dino {n} ducks."),
    "boat": Nn_("Give Dino one boat.", "Give Dino {n} boats."),
    "butterfly": Nn_("Give Dino one butterfly.", "Give Dino {n} butterflies."),
}


class Give(HowMany):
    cue = "basket"

    def lay_out(self) -> None:
        self.given: list[int] = []
        # Past twelve, things come five at a time and go into ten frames: a phone has no room for more.
        self.by_handfuls = len(self.task.choices) > 12
        self._refill(None)

    def _on_offer(self) -> range:
        most = len(self.task.choices)
        if not self.by_handfuls:
            return range(most)
        first = min(len(self.given), most - 1) // _HANDFUL * _HANDFUL
        return range(first, min(first + _HANDFUL, most))

    def _refill(self, hint: Hint | None) -> None:
        spots = row_spots(len(self.task.choices))[: len(self.given)]
        # Marked cells would give the answer away, so they wait for a hint.
        wanted = self.task.number if hint or not self.by_handfuls else 0
        framed, room = (0, len(self.task.choices)) if self.by_handfuls else (None, 0)
        self.score.counter = TapCounter(self.kind, spots, wanted=wanted, framed=framed, room=room)
        # The ten frame stays, so that she can fill its marked cells.
        if hint == "frame":
            self.score.counter.give_hint(hint)

    def sentence(self) -> str:
        return ngettext(*_GIVE[self.kind], self.task.number)

    def pick(self, arg: object) -> None:
        thing = index_of(arg, len(self.task.choices))
        if arg == "done":
            return self.answer(len(self.given)) if self.given else self.view.tell(self.sentence())
        if arg == "back" and self.given:
            self.given.pop()
        elif thing is not None and thing in self._on_offer() and thing not in self.given:
            self.given.append(thing)
        else:
            return
        assert self.score.counter
        self._refill(self.score.counter.hint)
        self.view.cancel_later()
        self.view.tell(self.sentence(), aloud=False)
        self.view.say(number_word(len(self.given)))

    def help(self, hint: Hint) -> None:
        self._refill(hint)
        self.score.give_hint(hint, then=self.sentence())

    def picture(self) -> Content:
        assert self.score.counter
        request = h("div.nd-request", h("span.nd-bubble", numeral(self.task.number)), pic("dino"))
        return h(
            "div.nd-giving",
            request,
            self.score.counter.render(),
            classes={"nd-given": self.is_solved},
        )

    def _next_tap(self) -> int | str | None:
        """Where the hand points: at first to a thing, and after two misses along the way to the answer."""
        counter = self.score.counter
        assert counter
        if self.is_solved or (counter.hint == "together" and counter.next_thing is not None):
            return None
        if len(self.tried) < _LEAD_AFTER:
            return None if self.given else 0
        if len(self.given) < self.task.number:
            return next(thing for thing in self._on_offer() if thing not in self.given)
        return "back" if len(self.given) > self.task.number else "done"

    def answers(self) -> Content:
        next_tap = self._next_tap()

        def hand(tap: int | str) -> Content:
            return tap == next_tap and pic("hand", "nd-tap-here")

        supply = (
            h(
                "button.nd-spare",
                pic(self.kind),
                hand(thing),
                act="pick",
                arg=thing,
                data_drag=True,
                aria_label=self.score.things(self.kind, 1),
                aria_disabled=thing in self.given,
            )
            for thing in self._on_offer()
        )
        return (
            h("div.nd-supply", supply, classes={"nd-handful": self.by_handfuls}),
            h(
                "div.nd-row",
                h(
                    "button.nd-option",
                    pic("minus"),
                    hand("back"),
                    act="pick",
                    arg="back",
                    data_repeat=True,
                    aria_label=_("Take one back"),
                ),
                h(
                    "button.nd-go",
                    pic("yes"),
                    hand("done"),
                    act="pick",
                    arg="done",
                    aria_label=_("That's all"),
                ),
            ),
        )
