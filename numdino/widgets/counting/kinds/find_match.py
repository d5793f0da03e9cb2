"""The question "Find pairs": three numerals and three quantities, face up."""

from numdino.art import tile_spots
from numdino.engine import Tile
from numdino.exercises.counting import check_pair
from numdino.language import _
from numdino.widgets.base.link import index_of
from numdino.widgets.base.markup import Content, Markup, h, pic
from numdino.widgets.counting.kinds.how_many import HowMany
from numdino.widgets.play.scene import small_face
from numdino.widgets.play.tap_counter import TapCounter, number_word


class FindMatch(HowMany):
    cue = "equal"

    def lay_out(self) -> None:
        self.tiles = [Tile("N", n) for n in self.task.numerals] + [Tile("Q", n) for n in self.task.quantities]
        self.chosen: Tile | None = None
        self.matched: set[int] = set()

    def sentence(self) -> str:
        return _("Tap a number, then the tile with that many.")

    def _kind(self, tile: Tile) -> str:
        return self.kinds[tile.number - 1]

    def pick(self, arg: object) -> None:
        view = self.view
        if self.score.counter:
            if arg == "back":
                self.score.counter = None
                view.prompt()
            return
        index = index_of(arg, len(self.tiles))
        if index is None or (tile := self.tiles[index]).number in self.matched:
            return
        if self.chosen is None or self.chosen.kind == tile.kind:
            self.chosen = tile
            if tile.is_numeral:
                view.say(number_word(tile.number))
            return
        (written, things), self.chosen = sorted((self.chosen, tile)), None
        # The last pair is all that is left, so it shows nothing about her.
        if things.number not in self.tried and len(self.matched) < len(self.task.numerals) - 1:
            self.score.first_answer(things.number, things.number, written.number)
        self.tried.append(things.number)
        praise = _("Yes, {things}!", things=self.score.things(self._kind(things), things.number))
        if hint := check_pair(written.number, things.number, said_pair=True):
            self.score.missed()
            self.score.counter = TapCounter(self._kind(things), tile_spots(things.number))
            self.score.give_hint(hint)
            return
        self.matched.add(things.number)
        self.is_solved = len(self.matched) == len(self.task.numerals)
        if self.is_solved:
            self.score.solved(praise)
        else:
            view.tell(praise, chime="right")

    def _button(self, index: int, tile: Tile) -> Markup:
        done = tile.number in self.matched
        # The whole other row is marked, since a hand on one tile would suggest an answer.
        comes_next = not done and self.chosen is not None and self.chosen.kind != tile.kind
        return h(
            "button.nd-option",
            small_face(tile, self._kind(tile)),
            index == 0 and not (self.chosen or self.tried) and pic("hand", "nd-tap-here"),
            done and h("span.nd-tick", pic("yes")),
            act="pick",
            arg=index,
            aria_label=tile.number if tile.is_numeral else self.score.things(self._kind(tile), tile.number),
            aria_pressed=tile == self.chosen,
            aria_disabled=done,
            classes={"nd-right": done, "nd-comes-next": comes_next},
        )

    def picture(self) -> Content:
        if self.score.counter:
            return super().picture()
        return h("div.nd-pairs", (self._button(index, tile) for index, tile in enumerate(self.tiles)))

    def answers(self) -> Content:
        label = _("Carry on")
        onward = h("button.nd-go", pic("go"), act="pick", arg="back", aria_label=label, data_focus=True)
        return self.score.counter is not None and onward
