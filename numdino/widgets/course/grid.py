"""A small sample space, in which the student finds the pairs herself."""

from itertools import permutations

from numdino.engine import Rules
from numdino.exact.checks import board_within
from numdino.language import N_, _, colon
from numdino.widgets.base.markup import Content, Markup, h, pic
from numdino.widgets.course import drawing
from numdino.widgets.course.experiment import Experiment
from numdino.widgets.course.lesson import Lesson
from numdino.words.names import OUTCOMES

MOST_PAIRS, MOST_DINOSAURS = 5, 5


class Grid(Experiment):
    """A square for each first and second tile. The page waits until every pair has been tapped.

    `lesson`: the `Lesson` that it is part of.
    `rules`: the board.

    >>> course.Grid(Lesson("coins"), rules=Rules(pairs=2, dinosaurs=1))
    <Grid>
    """

    stylesheets = drawing.WITH_TILES
    title = N_("Find the pairs")

    def __init__(self, lesson: Lesson, *, rules: Rules) -> None:
        self._tiles = board_within(rules, MOST_PAIRS, MOST_DINOSAURS, "Grid").tiles
        self._squares = {
            f"{row},{column}": drawing.outcome(self._tiles[row], self._tiles[column])
            for row, column in permutations(range(rules.size), 2)
        }
        self._pairs = {square for square, ending in self._squares.items() if ending == "pair"}
        gate = _("The page goes on once you have found every pair.")
        super().__init__(lesson, f"grid:{rules.pairs}+{rules.dinosaurs}", gate=gate, tapped=[])

    @property
    def _tapped(self) -> list[str]:
        return [square for square in self.state["tapped"] if str(square) in self._squares]

    def is_open(self) -> bool:
        return self._pairs <= set(self._tapped)

    def act_tap(self, square: object) -> None:
        if isinstance(square, str) and square in self._squares and not self.is_open():
            self.change(tapped=[*(other for other in self._tapped if other != square), square])

    def body(self) -> Content:
        tiles = self._tiles
        shown = set(self._squares if self.is_open() else self._tapped)
        head = h("tr", h("td"), (h("th", self._heading(column), scope="col") for column in range(len(tiles))))
        rows = (
            h(
                "tr",
                h("th", self._heading(row), scope="row"),
                (h("td", self._square(row, column, shown)) for column in range(len(tiles))),
            )
            for row in range(len(tiles))
        )
        caption = h("caption", _("First tile down the side, second tile along the top"))
        return self.panel(h("table.nd-space", caption, head, rows), drawing.status(self._said()))

    def _heading(self, place: int) -> Content:
        tile = self._tiles[place]
        return h(f"span.{drawing.face(tile)}"), h("span.nd-unseen", drawing.tile_name(tile))

    def _square(self, row: int, column: int, shown: set[str]) -> Markup:
        square = f"{row},{column}"
        if square not in self._squares:
            return h("span.nd-unseen", _("No tile can be picked twice"))
        ending = self._squares[square] if square in shown else "hidden"
        signs = {"pair": "✓", "dinosaur": pic("dino"), "miss": "–", "hidden": "?"}
        first, second = (drawing.tile_name(self._tiles[place]) for place in (row, column))
        name = _("{first}, then {second}", first=first, second=second)
        return h(
            f"button.nd-patch.nd-is-{ending}",
            signs[ending],
            type="button",
            act="tap",
            arg=square,
            aria_label=f"{name}{colon()}{_(OUTCOMES[ending])}" if square in shown else name,
        )

    def _said(self) -> str:
        tapped, pairs, ways = self._tapped, len(self._pairs), len(self._squares)
        if self.is_open():
            return _("That's all of them: {pairs} squares out of {ways}.", pairs=pairs, ways=ways)
        if not tapped:
            return _("Tap every square where the two tiles make a pair.")
        found = len(self._pairs & set(tapped))
        return {
            "pair": _("Yes, a pair! Pairs found: {found}. There is more to find.", found=found),
            "dinosaur": _("That turn meets a dinosaur. Pairs found: {found}.", found=found),
            "miss": _("That turn is a miss. Pairs found: {found}.", found=found),
        }[self._squares[tapped[-1]]]
