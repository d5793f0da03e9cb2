"""Markup that several parts share: tiles, bars and their marks."""

from fractions import Fraction

from numdino.art import KINDS
from numdino.engine import Tile
from numdino.language import N_, _, ngettext
from numdino.widgets.base.markup import Content, Markup, h

WITH_TILES = ("art", "question", "course")
OUTCOMES = {"pair": N_("A pair"), "dinosaur": N_("A dinosaur"), "miss": N_("A miss")}


def status(*content: Content) -> Markup:
    return h("p.nd-says", content, role="status")


def outcome(first: Tile, second: Tile) -> str:
    """How a turn ends that picks these two tiles: one of `OUTCOMES`."""
    if first.is_dinosaur or second.is_dinosaur:
        return "dinosaur"
    return "pair" if first.matches(second) else "miss"


def tile_name(tile: Tile) -> str:
    if tile.is_dinosaur:
        return _("dinosaur")
    if tile.is_numeral:
        return _("numeral {number}", number=tile.number)
    return ngettext("{n} thing", "{n} things", tile.number)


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
    name = tile_name(tile) if tile else _("a face-down tile")
    return h(f"span.{face(tile)}", role="img", aria_label=", ".join(filter(None, (name, note))), **attributes)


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
