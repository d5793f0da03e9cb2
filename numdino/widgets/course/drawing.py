"""Markup that several parts share: panels, tiles, bars and charts."""

from collections.abc import Callable, Iterable
from fractions import Fraction

from matplotlib.figure import Figure

from numdino import charts
from numdino.art import KINDS
from numdino.engine import Tile
from numdino.exercises.writing import counted
from numdino.widgets.base.markup import Content, Markup, h, png_source

WITH_TILES = ("art", "question", "course")
OUTCOMES = {"pair": "A pair", "dinosaur": "A dinosaur", "miss": "A miss"}


def experiment(title: str, *content: Content) -> Markup:
    return h("div.nd-panel.nd-experiment", h("p.nd-kicker", title), content, role="group", aria_label=title)


def button(label: str, act: str, arg: object = None, *, spent: bool = False, **more: object) -> Markup:
    """A spent button stays focusable, so its act must ignore it."""
    return h("button.nd-button", label, type="button", act=act, arg=arg, aria_disabled=spent, **more)


def amount(arg: object, amounts: Iterable[int]) -> int:
    """The one of `amounts` that an act's `arg` names, or 0."""
    return next((number for number in amounts if str(number) == arg), 0)


def status(*content: Content) -> Markup:
    return h("p.nd-says", content, role="status")


def tile_name(tile: Tile) -> str:
    if tile.is_dinosaur:
        return "dinosaur"
    return f"numeral {tile.number}" if tile.is_numeral else counted(tile.number, "thing")


def face(tile: Tile | None) -> str:
    """The classes that draw a tile, or the back of one, as part of a selector."""
    if tile is None:
        return "nd-chip.nd-chip-back.nd-p-egg"
    if tile.is_dinosaur:
        return "nd-chip.nd-chip-dino.nd-p-dino"
    if tile.is_numeral:
        return f"nd-chip.nd-p-{tile.number}"
    return f"nd-chip.nd-face-{tile.number}.nd-p-{KINDS[(tile.number - 1) % len(KINDS)]}"


def chip(tile: Tile | None, note: str = "", **attributes: object) -> Markup:
    name = tile_name(tile) if tile else "a face-down tile"
    return h(f"span.{face(tile)}", role="img", aria_label=f"{name}{note}", **attributes)


def at(share: Fraction | float) -> str:
    """A style that tells the stylesheet how far along a track something lies."""
    return f"--at:{100 * float(share):.2f}%"


def bar(kind: str, label: str, value: str, share: Fraction | float, *marks: Content) -> Markup:
    return h(
        f"div.nd-measure.nd-is-{kind}",
        h("p", h("b", label), " ", h("span", value)),
        h("div.nd-rail", h("i.nd-fill", style=at(share)), marks, aria_hidden=True),
    )


def exact_mark(share: Fraction | float) -> Markup:
    return h("i.nd-exact", style=at(share))


def guess_mark(share: Fraction | float) -> Markup:
    return h("i.nd-guess", style=at(share))


def legend(*, exact: str = "", guess: str = "") -> Markup:
    return h(
        "p.nd-legend",
        exact and h("span", h("i.nd-exact"), exact),
        guess and h("span", h("i.nd-guess"), guess),
    )


class Picture:
    """A chart in one <img>, which the page patches in place. It is drawn again only when `state` changes."""

    def __init__(self) -> None:
        self._drawn: tuple[object, Markup] | None = None

    def of(self, state: object, draw: Callable[[], Figure]) -> Markup:
        if self._drawn is None or self._drawn[0] != state:
            figure = draw()
            source = png_source(charts.render(figure))
            width, height = (round(100 * side) for side in figure.get_size_inches())
            alt = charts.alt_text(figure)
            self._drawn = state, h("img.nd-chart", src=source, alt=alt, width=width, height=height)
        return self._drawn[1]
