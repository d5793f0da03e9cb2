"""Rows of tiles to look at."""

from collections.abc import Iterable, Mapping

from numdino.engine import Tile
from numdino.engine.tiles import read_layout
from numdino.widgets.base.markup import Content, h
from numdino.widgets.course.drawing import WITH_TILES, chip
from numdino.widgets.course.experiment import Experiment
from numdino.widgets.course.lesson import Lesson
from numdino.words.markdown import markdown


class Tiles(Experiment):
    """Groups of tiles, by caption: `{"A pair": "N3 Q3", "All": rules.tiles}`. A `?` is face down.

    `lesson`: the `Lesson` that it is part of.
    `groups`: a dict from each caption to its tiles.

    >>> course.Tiles(Lesson("coins"), {"A pair": "N3 Q3"})
    <Tiles>
    """

    stylesheets = WITH_TILES

    def __init__(self, lesson: Lesson, groups: Mapping[str, str | Iterable[Tile]]) -> None:
        self._groups = {
            caption: [_tile(str(word)) for word in (row.split() if isinstance(row, str) else row)]
            for caption, row in groups.items()
        }
        super().__init__(lesson, "tiles")

    def body(self) -> Content:
        groups = (
            h("div", h("div.nd-chips", map(chip, tiles)), h("p", markdown(caption)))
            for caption, tiles in self._groups.items()
        )
        return h("div.nd-groups", groups)


def _tile(word: str) -> Tile | None:
    if word == "?":
        return None
    # The engine reads whole layouts only, so give the tile a partner.
    partner = {"N": f"Q{word[1:]}", "Q": f"N{word[1:]}"}.get(word[0].upper(), "N1 Q1")
    return read_layout(f"{word} {partner}")[0]
