"""What remembering is worth: a slider, and the queue that explains a perfect memory."""

from random import Random

from matplotlib.figure import Figure

from numdino import charts, exact, simulate
from numdino.engine.rules import PRINTED
from numdino.exercises.course.memory import HALF
from numdino.exercises.course.trials import Reach, reach
from numdino.exercises.writing import counted, percent
from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.course import drawing
from numdino.widgets.course.drawing import button
from numdino.widgets.course.page import Page, Part

STEPS = 100
GAMES = 500


def slider_chart(memory: float, guess: float | None) -> Figure:
    games = simulate.solo(memory, games=GAMES, progress=False)
    prediction = None if guess is None else (HALF, guess)
    return charts.win_by_memory(memory=memory, simulated=games, even=False, prediction=prediction)


class MemorySlider(Part):
    """The exact and the simulated chance to win. `prediction` names the guess for half a memory."""

    def __init__(self, page: Page, *, prediction: str | None = None) -> None:
        super().__init__(page)
        self._prediction = prediction and page.prediction(prediction).name
        self._picture = drawing.Picture()
        self.step = 0

    def act_slide(self, value: object) -> None:
        try:
            self.step = min(max(round(float(str(value)) * STEPS), 0), STEPS)
        except (ValueError, OverflowError):
            return

    def act_nudge(self, way: object) -> None:
        self.step = min(max(self.step + (1 if way == "up" else -1), 0), STEPS)

    def body(self) -> Content:
        memory, name = self.step / STEPS, f"nd-{self.model_id}"
        predicted = self.page.guess(self._prediction) if self._prediction else None
        guess = None if predicted is None else float(predicted)
        slider = h(
            "input",
            id=name,
            type="range",
            min=0,
            max=1,
            step=1 / STEPS,
            value=memory,
            act="slide",
            data_live=True,
        )
        chance = percent(exact.solo(memory).win_chance)
        return drawing.experiment(
            "Slide the memory",
            self._picture.of((memory, guess), lambda: slider_chart(memory, guess)),
            h(
                "div.nd-slider",
                h("label.nd-unseen", "Memory", for_=name),
                drawing.status("Memory ", h("b", f"{memory:.2f}"), " wins ", h("b", chance), " of games"),
                h(
                    "div.nd-nudged",
                    button("−", "nudge", "down", aria_label="A little less memory", data_repeat=True),
                    slider,
                    button("+", "nudge", "up", aria_label="A little more memory", data_repeat=True),
                ),
            ),
        )


class Queue(Part):
    """The tiles in the order in which a perfect memory first sees them."""

    stylesheets = drawing.WITH_TILES

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._rng = Random()
        self.order = list(PRINTED.tiles)
        self.act_shuffle(None)

    def act_shuffle(self, _: object) -> None:
        self._rng.shuffle(self.order)
        self._search = ""

    def act_lose(self, _: object) -> None:
        shuffles = 1
        self._rng.shuffle(self.order)
        while reach(self.order).won:
            self._rng.shuffle(self.order)
            shuffles += 1
        self._search = f"That took {counted(shuffles, 'shuffle')}. "

    def body(self) -> Content:
        reached = reach(self.order)
        pairs = len(reached.pairs)
        return drawing.experiment(
            "The queue",
            h(
                "div.nd-controls",
                button("Shuffle", "shuffle", data_repeat=True),
                button("Shuffle until it loses", "lose"),
            ),
            h("div.nd-queue", (self._tile(place, reached) for place in range(PRINTED.size))),
            h(
                "p.nd-note-small",
                "Read it like a line of text. ✓ marks a pair that is found. Faded tiles come too late.",
            ),
            drawing.status(
                f"{self._search}The last dinosaur is tile {reached.tiles}, with "
                f"{counted(pairs, 'whole pair')} "
                f"before it. That is a pile of {2 * pairs} against {PRINTED.dinosaurs}: ",
                h("b", "the elephant wins." if reached.won else "the elephant loses."),
            ),
        )

    def _tile(self, place: int, reached: Reach) -> Markup:
        tile = self.order[place]
        is_late, is_found = place >= reached.tiles, tile.number in reached.pairs
        looks = {"nd-late": is_late, "nd-found": is_found, "nd-last-dino": place == reached.tiles - 1}
        return drawing.chip(tile, ", too late" if is_late else ", found" * is_found, classes=looks)
