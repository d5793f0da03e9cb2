"""What remembering is worth: a slider, and the queue that explains a perfect memory."""

from collections import Counter
from collections.abc import Sequence
from itertools import count
from random import Random
from typing import NamedTuple

from matplotlib.figure import Figure

from numdino import charts, exact, simulate
from numdino.engine import Tile
from numdino.engine.rules import PRINTED
from numdino.engine.shuffle import shuffled
from numdino.exercises.writing import fixed, percent
from numdino.language import N_, _, ngettext
from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.course import drawing
from numdino.widgets.course.experiment import Experiment, new_seed
from numdino.widgets.course.forms import button, controls
from numdino.widgets.course.lesson import Lesson
from numdino.words.markdown import markdown

STEPS = 100
GAMES = 500


def slider_chart(memory: float, prediction: tuple[float, float] | None) -> Figure:
    games = simulate.solo(memory, games=GAMES, progress=False)
    return charts.win_by_memory(memory=memory, simulated=games, even=False, prediction=prediction)


class MemorySlider(Experiment):
    """The exact and the simulated chance to win. `prediction` names the guess for the memory `at`.

    `lesson`: the `Lesson` that it is part of.

    >>> course.MemorySlider(Lesson("coins"))
    <MemorySlider>
    """

    title = N_("Slide the memory")

    def __init__(self, lesson: Lesson, *, prediction: str | None = None, at: float = 0.5) -> None:
        self._at = at
        super().__init__(lesson, "slider", step=0)
        self.follow_guess(prediction)

    def act_slide(self, value: object) -> None:
        try:
            self.change(step=min(max(round(float(str(value)) * STEPS), 0), STEPS))
        except (ValueError, OverflowError):
            return

    def act_nudge(self, way: object) -> None:
        self.act_slide((self.state["step"] + (1 if way == "up" else -1)) / STEPS)

    def body(self) -> Content:
        memory, guess = self.state["step"] / STEPS, self.guess
        prediction, solo = None if guess is None else (self._at, float(guess)), exact.solo(memory)
        steps = {"min": 0, "max": 1, "step": 1 / STEPS, "value": memory}
        slider = (
            button("−", "nudge", "down", aria_label=_("A little less memory"), data_repeat=True),
            h("input", type="range", act="slide", data_live=True, aria_label=_("Memory"), **steps),
            button("+", "nudge", "up", aria_label=_("A little more memory"), data_repeat=True),
        )
        said = markdown(
            _(
                "Memory **{memory}** wins **{share}** of games, with a mean of **{mean}** pairs",
                memory=fixed(memory, 2),
                share=percent(solo.win_chance),
                mean=fixed(solo.mean_pairs, 2),
            )
        )
        return self.panel(
            self.picture((memory, guess), lambda: slider_chart(memory, prediction)),
            h("div.nd-slider", drawing.status(said), h("div.nd-nudged", slider)),
        )


class Reach(NamedTuple):
    """How far a perfect memory gets, alone, if new tiles come up in a given order."""

    tiles: int
    """Up to the last dinosaur, and with it."""
    pairs: frozenset[int]
    won: bool


def reach(order: Sequence[Tile]) -> Reach:
    dinosaurs = [place for place, tile in enumerate(order) if tile.is_dinosaur]
    met = Counter(tile.number for tile in order[: dinosaurs[-1]] if not tile.is_dinosaur)
    pairs = frozenset(number for number, tiles in met.items() if tiles == 2)
    return Reach(dinosaurs[-1] + 1, pairs, 2 * len(pairs) > len(dinosaurs))


def _order(seed: int) -> Sequence[Tile]:
    return shuffled(PRINTED.tiles, Random(seed))


class Queue(Experiment):
    """The tiles in the order in which a perfect memory first sees them.

    `lesson`: the `Lesson` that it is part of.

    >>> course.Queue(Lesson("coins"))
    <Queue>
    """

    stylesheets = drawing.WITH_TILES
    title = N_("The queue")

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(lesson, "queue", seed=0, shuffles=0)

    def act_shuffle(self, _arg: object) -> None:
        self.change(seed=new_seed(), shuffles=0)

    def act_lose(self, _arg: object) -> None:
        seed = new_seed()
        shuffles = next(shuffles for shuffles in count(1) if not reach(_order(seed + shuffles)).won)
        self.change(seed=seed + shuffles, shuffles=shuffles)

    def body(self) -> Content:
        order, shuffles = _order(self.state["seed"]), self.state["shuffles"]
        reached = reach(order)
        pairs = len(reached.pairs)
        piles = {"pile": 2 * pairs, "other": PRINTED.dinosaurs}
        return self.panel(
            controls(
                button(_("Shuffle"), "shuffle", data_repeat=True), button(_("Shuffle until it loses"), "lose")
            ),
            h("div.nd-queue", (self._tile(place, tile, reached) for place, tile in enumerate(order))),
            h(
                "p.nd-note-small",
                _("Read it like a line of text. ✓ marks a pair that is found. Faded tiles come too late."),
            ),
            drawing.status(
                bool(shuffles)
                and (ngettext("That took {n} shuffle.", "That took {n} shuffles.", shuffles), " "),
                ngettext(
                    "The last dinosaur is tile {tile}, with {n} whole pair before it.",
                    "The last dinosaur is tile {tile}, with {n} whole pairs before it.",
                    pairs,
                    tile=reached.tiles,
                ),
                " ",
                markdown(
                    _("That is a pile of {pile} against {other}: **the elephant wins.**", **piles)
                    if reached.won
                    else _("That is a pile of {pile} against {other}: **the elephant loses.**", **piles)
                ),
            ),
        )

    def _tile(self, place: int, tile: Tile, reached: Reach) -> Markup:
        is_late, is_found = place >= reached.tiles, tile.number in reached.pairs
        looks = {"nd-late": is_late, "nd-found": is_found, "nd-last-dino": place == reached.tiles - 1}
        return drawing.chip(tile, _("too late") if is_late else _("found") * is_found, classes=looks)
