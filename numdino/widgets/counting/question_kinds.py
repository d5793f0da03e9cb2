"""How each kind of counting question looks, and what help it gives."""

from random import Random
from typing import Protocol

from numdino.art import deal_kinds, tile_spots
from numdino.art.layouts import Spot, frame_spots, pip_spots, row_spots, scattered_spots
from numdino.engine import Tile
from numdino.exercises.counting import LEFT, RIGHT, SAME, Hint, Task, check, check_pair, hint_for
from numdino.widgets.base.child_view import ChildView
from numdino.widgets.base.link import index_of
from numdino.widgets.base.markup import Content, Markup, h, numeral, pic
from numdino.widgets.base.tap_counter import TapCounter, laid_out, ten_frame
from numdino.widgets.play.scene import small_face


class Score(Protocol):
    """Where a question reports to."""

    def first_answer(self, number: int, said: int) -> None: ...
    def missed(self) -> None: ...
    def solved(self, praise: str) -> None: ...
    def look_seconds(self, *, right: bool | None = None) -> float: ...


class HowMany:
    """One question on the screen. As it stands, this is "How many?"."""

    cue = "hand"
    tells_quantity = True
    """Whether an answer shows which numbers the child confuses."""

    def __init__(self, view: ChildView, score: Score, task: Task, *, scattered: bool, rng: Random) -> None:
        self.view, self.score, self.task = view, score, task
        self.scattered, self.rng = scattered, rng
        self.kinds = deal_kinds(rng)
        self.kind = self.kinds[0]
        self.tried: list[int] = []
        self.is_solved = False
        view.counter = None
        self.lay_out()

    def spots(self, number: int) -> tuple[Spot, ...]:
        return scattered_spots(number, self.rng) if self.scattered else row_spots(number)

    def lay_out(self) -> None:
        self.view.counter = TapCounter(self.kind, self.spots(self.task.number))

    def sentence(self) -> str:
        return self.view.words(f"how-many.{self.kind}")

    def praise(self) -> str:
        return self.view.words("count.right", things=self.view.things(self.kind, self.task.number))

    def pick(self, arg: object) -> None:
        """A tap that is not yet an answer."""

    def answer(self, said: int) -> None:
        if not self.tried and self.tells_quantity:
            self.score.first_answer(self.task.number, said)
        self.tried.append(said)
        if hint := check(self.task, said):
            self.score.missed()
            self.help(hint)
        else:
            self.is_solved = True
            self.score.solved(self.praise())

    def help(self, hint: Hint) -> None:
        self.view.give_hint(hint)

    def picture(self) -> Content:
        assert self.view.counter
        return self.view.counter.render(self.view.words, point=not self.is_solved)

    def marks(self, choice: int) -> dict[str, bool]:
        right = self.is_solved and choice == self.task.answer
        return {"nd-right": right, "nd-tried": choice in self.tried and not right}

    def answers(self) -> Content:
        buttons = (
            h("button.nd-option", numeral(n), act="answer", arg=n, aria_label=n, classes=self.marks(n))
            for n in self.task.choices
        )
        return h("div.nd-numerals", buttons, data_choices=len(self.task.choices))


class Give(HowMany):
    cue = "basket"

    def lay_out(self) -> None:
        self.given: list[int] = []
        self._refill(None)

    def _refill(self, hint: Hint | None) -> None:
        spots = row_spots(len(self.task.choices))[: len(self.given)]
        self.view.counter = TapCounter(self.kind, spots, wanted=self.task.number)
        # The ten frame stays, so that she can fill its marked cells.
        if hint == "frame":
            self.view.counter.give_hint(hint)

    def sentence(self) -> str:
        return self.view.words(f"give.{self.kind}", n=self.task.number)

    def pick(self, arg: object) -> None:
        thing = index_of(arg, len(self.task.choices))
        if arg == "done":
            return self.answer(len(self.given)) if self.given else self.view.tell(self.sentence())
        if arg == "back" and self.given:
            self.given.pop()
        elif thing is not None and thing not in self.given:
            self.given.append(thing)
        else:
            return
        assert self.view.counter
        self._refill(self.view.counter.hint)
        self.view.cancel_later()
        self.view.tell(self.sentence(), aloud=False)
        self.view.say(self.view.words(f"number.{len(self.given)}"))

    def help(self, hint: Hint) -> None:
        self.view.give_hint(hint, then=self.sentence())

    def picture(self) -> Content:
        assert self.view.counter
        wish = h("div.nd-wish", h("span.nd-bubble", numeral(self.task.number)), pic("dino"))
        return h(
            "div.nd-feeding",
            wish,
            self.view.counter.render(self.view.words),
            classes={"nd-fed": self.is_solved},
        )

    def answers(self) -> Content:
        words = self.view.words
        supply = (
            h(
                "button.nd-spare",
                pic(self.kind),
                thing == 0 and not self.given and pic("hand", "nd-nudge"),
                act="pick",
                arg=thing,
                aria_label=self.view.things(self.kind, 1),
                aria_disabled=thing in self.given,
            )
            for thing in range(len(self.task.choices))
        )
        return (
            h("div.nd-supply", supply),
            h(
                "div.nd-row",
                h("button.nd-option", pic("minus"), act="pick", arg="back", aria_label=words("give.back")),
                h("button.nd-go", pic("yes"), act="pick", arg="done", aria_label=words("give.done")),
            ),
        )


class FindMatch(HowMany):
    cue = "equal"

    def lay_out(self) -> None:
        self.tiles = [Tile("N", n) for n in self.task.numerals] + [Tile("Q", n) for n in self.task.quantities]
        self.chosen: Tile | None = None
        self.matched: set[int] = set()

    def sentence(self) -> str:
        return self.view.words("match.prompt")

    def _kind(self, tile: Tile) -> str:
        return self.kinds[tile.number - 1]

    def pick(self, arg: object) -> None:
        view = self.view
        if view.counter:
            if arg == "back":
                view.counter = None
                view.prompt()
            return
        index = index_of(arg, len(self.tiles))
        if index is None or (tile := self.tiles[index]).number in self.matched:
            return
        if self.chosen is None or self.chosen.kind == tile.kind:
            self.chosen = tile
            if tile.is_numeral:
                view.say(view.words(f"number.{tile.number}"))
            return
        (written, things), self.chosen = sorted((self.chosen, tile)), None
        # The last pair is all that is left, so it shows nothing about her.
        if things.number not in self.tried and len(self.matched) < len(self.task.numerals) - 1:
            self.score.first_answer(things.number, written.number)
        self.tried.append(things.number)
        praise = view.words("count.right", things=view.things(self._kind(things), things.number))
        if hint := check_pair(written.number, things.number, said_pair=True):
            self.score.missed()
            view.counter = TapCounter(self._kind(things), tile_spots(things.number))
            view.give_hint(hint)
            return
        self.matched.add(things.number)
        self.is_solved = len(self.matched) == len(self.task.numerals)
        if self.is_solved:
            self.score.solved(praise)
        else:
            view.tell(praise, chime="right")

    def _button(self, index: int, tile: Tile) -> Markup:
        done = tile.number in self.matched
        return h(
            "button.nd-option",
            small_face(tile, self._kind(tile)),
            index == 0 and not (self.chosen or self.tried) and pic("hand", "nd-nudge"),
            done and h("span.nd-tick", pic("yes")),
            act="pick",
            arg=index,
            aria_label=tile.number if tile.is_numeral else self.view.things(self._kind(tile), tile.number),
            aria_pressed=tile == self.chosen,
            aria_disabled=done,
            classes={"nd-right": done},
        )

    def picture(self) -> Content:
        if self.view.counter:
            return super().picture()
        return h("div.nd-pairs", (self._button(index, tile) for index, tile in enumerate(self.tiles)))

    def answers(self) -> Content:
        label = self.view.words("lost.button")
        onward = h("button.nd-go", pic("go"), act="pick", arg="back", aria_label=label, data_focus=True)
        return self.view.counter is not None and onward


class QuickLook(HowMany):
    cue = "eye"

    def lay_out(self) -> None:
        self.kind = "dot"
        self.looked = self.looking = False

    def sentence(self) -> str:
        return super().sentence() if self.looked else self.view.words("look.ready")

    def pick(self, arg: object) -> None:
        if not self.looked and not self.looking:
            self._flash()

    def _flash(self) -> None:
        self.looking = True
        self.view.later(self.score.look_seconds(), self._hide)

    def _hide(self) -> None:
        self.looking, self.looked = False, True
        self.view.tell(self.sentence())

    def answer(self, said: int) -> None:
        if self.looked or self.looking:
            self.looked, self.looking = True, False
            if not self.tried:
                self.score.look_seconds(right=said == self.task.answer)
            super().answer(said)

    def help(self, hint: Hint) -> None:
        if len(self.tried) == 1:
            self.view.tell(self.view.words("hint.look-again"))
            self.view.later(1.2, self._flash, after_speech=True)
            return
        in_frame = self.task.form == "frame"
        self.view.counter = TapCounter("dot", tile_spots(self.task.number), framed=0 if in_frame else None)
        super().help(hint)

    def picture(self) -> Content:
        words, number = self.view.words, self.task.number
        if self.view.counter:
            return super().picture()
        heard = h(
            "span.nd-unseen", ", ".join([words("look.dot")] * number) if self.looking else "", role="status"
        )
        if not (self.looking or self.is_solved):
            egg = (pic("egg"), pic("hand", "nd-nudge"))
            lid = h("button.nd-lid", egg, act="pick", aria_label=words("look.show"), data_focus=True)
            return heard, h("div.nd-counter", h("b.nd-lid", "?") if self.looked else lid)
        if self.task.form == "frame":
            return heard, h("div.nd-counter", ten_frame(), laid_out("dot", frame_spots(number)))
        dice = (
            h("span.nd-die", laid_out("dot", pip_spots(n)))
            for n in ((number,) if number <= 6 else (5, number - 5))
        )
        return heard, h("div.nd-counter", h("div.nd-dice", dice))

    def answers(self) -> Content:
        return h("div", super().answers(), inert=not self.looked, classes={"nd-waiting": not self.looked})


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
        things = self.view.things(self.kind if self.scattered else "tile", number)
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


class MoreLess(HowMany):
    tells_quantity = False

    def lay_out(self) -> None:
        task = self.task
        self.cue = "minus" if task.form == "less" else "plus"
        self.places = self.spots(max(task.number, task.answer))
        if task.form == "ten":
            self.view.counter = TapCounter("dot", (), framed=task.number)
        else:
            self.view.counter = TapCounter(self.kind, self.places[: task.number])

    def sentence(self) -> str:
        return self.view.words(f"{self.task.form}.prompt", number=self.task.number)

    def praise(self) -> str:
        self._show_outcome()
        return self.view.words(f"{self.task.form}.right", number=self.task.number, answer=self.task.answer)

    def _show_outcome(self) -> None:
        task = self.task
        if task.form == "ten":
            self.view.counter = TapCounter("dot", self.places[: task.answer], framed=task.number)
        else:
            self.view.counter = TapCounter(self.kind, self.places[: task.answer])

    def help(self, hint: Hint) -> None:
        self._show_outcome()
        if self.task.form == "ten":
            self.view.give_hint("together", opening="hint.ten")
        else:
            super().help(hint)

    def picture(self) -> Content:
        task, counter = self.task, self.view.counter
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


QUESTION_KINDS: dict[str, type[HowMany]] = {
    "how-many": HowMany,
    "give": Give,
    "match": FindMatch,
    "quick-look": QuickLook,
    "compare": Compare,
    "more-less": MoreLess,
}
