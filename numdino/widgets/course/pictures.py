"""Parts that only show something: a chart, or a row of tiles."""

import reprlib
from collections.abc import Callable

from matplotlib.figure import Figure

from numdino.engine import Tile
from numdino.engine.tiles import read_layout
from numdino.widgets.base.markup import Content, h
from numdino.widgets.course.drawing import WITH_TILES, Picture, chip
from numdino.widgets.course.page import Page, Part


class Chart(Part):
    """What `draw()` gives. It is called when the student gets here, and again if a prediction changes."""

    def __init__(self, page: Page, draw: Callable[[], Figure]) -> None:
        if not callable(draw):
            raise ValueError(
                f"Chart needs a function, such as lambda: charts.tree(), not {reprlib.repr(draw)}"
            )
        super().__init__(page)
        self._draw = draw
        self._picture = Picture()

    def body(self) -> Content:
        guesses = [self.page.guess(prediction.name) for prediction in self.page.predictions]
        return h("div.nd-plate", self._picture.of(guesses, self._draw))


class Tiles(Part):
    """Groups of tiles, by caption: `{"A pair": "N3 Q3"}`. A `?` is a tile that is face down."""

    stylesheets = WITH_TILES

    def __init__(self, page: Page, groups: dict[str, str]) -> None:
        self._groups = {caption: [_tile(word) for word in row.split()] for caption, row in groups.items()}
        super().__init__(page)

    def body(self) -> Content:
        return h(
            "div.nd-groups",
            (
                h("div", h("div.nd-chips", map(chip, tiles)), h("p", caption))
                for caption, tiles in self._groups.items()
            ),
        )


def _tile(word: str) -> Tile | None:
    if word == "?":
        return None
    # The engine reads whole layouts only, so give the tile a partner.
    partner = {"N": f"Q{word[1:]}", "Q": f"N{word[1:]}"}.get(word[0].upper(), "N1 Q1")
    return read_layout(f"{word} {partner}")[0]
