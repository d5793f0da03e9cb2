"""Pictures for a question: dice, a spinner, a bag of counters, tiles. Each describes itself in words."""

import reprlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from math import ceil, cos, sin, sqrt, tau

from numdino.art.pictures import INK, placed, svg
from numdino.art.tiles import draw_back, draw_tile
from numdino.engine import Tile
from numdino.engine.checks import whole_number
from numdino.exercises.item import Picture
from numdino.language import N_, _, colon, ngettext, semicolon

__all__ = ["bag", "dice", "spinner", "tiles"]

# Each has a name, a fill, and a sign that tells it apart in black and white.
_COLOURS = {
    "red": (N_("red"), "#e2553f", '<circle r="4"/>'),
    "blue": (N_("blue"), "#4b8fe0", '<path d="M0 -6 6 0 0 6-6 0Z"/>'),
    "green": (N_("green"), "#43ad7a", '<path d="M0 -5.5 5.5 4H-5.5Z"/>'),
    "yellow": (N_("yellow"), "#ffd04d", ""),
}
_PALE = ("#fff1c2", "#d9ecfb", "#fde0d0", "#d8f0e3", "#e9e1fb")
_PIPS = ("4", "08", "048", "0268", "02468", "023568")
"""The places of each face's pips, in a grid of three by three."""
_PEN = f'stroke="{INK}" stroke-width="2" stroke-linejoin="round"'

Path = tuple[str, ...]


def _picture(body: str, width: float, height: float, alt: str) -> Picture:
    return Picture(
        svg(body, width, height).replace("<svg ", f'<svg width="{width:g}" height="{height:g}" ', 1), alt
    )


def _text(text: object, x: float, y: float, size: int = 17, anchor: str = "middle") -> str:
    font = (
        f'font-family="Helvetica, Arial, sans-serif" font-size="{size}" fill="{INK}" text-anchor="{anchor}"'
    )
    return f'<text x="{x:.1f}" y="{y + 0.35 * size:.1f}" {font}>{escape(str(text))}</text>'


def _sign(colour: str, x: float, y: float) -> str:
    return f'<g transform="translate({x:.1f} {y:.1f})" fill="#fff">{_COLOURS[colour][2]}</g>'


def _counter(colour: str, x: float, y: float) -> str:
    return (
        f'<circle cx="{x:.1f}" cy="{y:.1f}" r="12" fill="{_COLOURS[colour][1]}" {_PEN}/>{_sign(colour, x, y)}'
    )


def _legend(colours: Sequence[str], x: float, middle: float) -> str:
    rows = ((colour, middle + 32 * (row - (len(colours) - 1) / 2)) for row, colour in enumerate(colours))
    return "".join(
        _counter(one, x, y) + _text(_(_COLOURS[one][0]), x + 20, y, anchor="start") for one, y in rows
    )


def _tally(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{_(_COLOURS[colour][0])}{colon()}{count}" for colour, count in counts.items())


def dice(*faces: int | None) -> Picture:
    """One to six ordinary dice that show these numbers: `dice(3, 5)`. None is a score that is not known."""
    whole_number("the number of dice", len(faces), 1, 6)
    body = ""
    for place, number in enumerate(faces):
        left = 2 + 76 * place
        pips = "" if number is None else _PIPS[whole_number("a score", number, 1, 6) - 1]
        body += f'<rect x="{left}" y="2" width="64" height="64" rx="12" fill="#fff" {_PEN}/>'
        body += "" if pips else _text("?", left + 32, 34, 34)
        for row, column in (divmod(int(pip), 3) for pip in pips):
            body += f'<circle cx="{left + 16 + 16 * column}" cy="{18 + 16 * row}" r="5.5" fill="{INK}"/>'
    alt = _("Ordinary dice, which show: {faces}.", faces=", ".join(str(number or "?") for number in faces))
    return _picture(body, 76 * len(faces) - 8, 68, alt)


def spinner(sectors: Iterable[object]) -> Picture:
    """2 to 12 equal sectors. Each is a short label, or "red", "blue", "green" or "yellow"."""
    labels = [str(sector) for sector in sectors]
    count, body = whole_number("the number of sectors", len(labels), 2, 12), ""

    def point(turn: float, radius: float) -> tuple[float, float]:
        return round(82 + radius * sin(tau * turn / count), 1), round(
            82 - radius * cos(tau * turn / count), 1
        )

    for place, label in enumerate(labels):
        (x0, y0), (x1, y1), middle = point(place, 80), point(place + 1, 80), point(place + 0.5, 59)
        fill = (
            _COLOURS[label][1]
            if label in _COLOURS
            else _PALE[list(dict.fromkeys(labels)).index(label) % len(_PALE)]
        )
        body += f'<path d="M82 82L{x0} {y0}A80 80 0 0 1 {x1} {y1}Z" fill="{fill}" {_PEN}/>'
        body += _sign(label, *middle) if label in _COLOURS else _text(label, *middle, 20)
    arrow = f'<path d="M0 -42 8 -26H3V14H-3V-26H-8Z" fill="{INK}"/><circle r="6" fill="#fff" {_PEN}/>'
    body += f'<g transform="translate(82 82) rotate({180 / count:.1f})">{arrow}</g>'
    colours = Counter(label for label in labels if label in _COLOURS)
    listed = ", ".join(_(_COLOURS[label][0]) if label in _COLOURS else label for label in labels)
    alt = _("A spinner with {count} equal sectors: {sectors}.", count=count, sectors=listed)
    return _picture(body + _legend(list(colours), 196, 82), 300 if colours else 164, 164, alt)


def bag(**counters: int) -> Picture:
    """Up to 30 counters, which are red, blue, green or yellow: `bag(red=3, blue=2)`."""
    if unknown := set(counters) - set(_COLOURS):
        raise ValueError(f"a bag's counters are {', '.join(_COLOURS)}, not {min(unknown)}")
    held = [
        colour for colour, count in counters.items() for _one in range(whole_number(colour, count, 0, 30))
    ]
    columns = max(3, ceil(sqrt(1.3 * whole_number("the number of counters", len(held), 1, 30))))
    rows = [held[start : start + columns] for start in range(0, len(held), columns)]
    width, height = 28 * columns + 44, 28 * len(rows) + 66
    x, right, bottom = width / 2, width - 2, height - 2
    cloth = f'fill="#f6e7c4" {_PEN}'
    body = (
        f'<path d="M{x - 16} 26 {x - 30} 4Q{x} 12 {x + 30} 4L{x + 16} 26Z" {cloth}/>'
        f'<path d="M{x - 16} 26Q2 36 2 76V{bottom - 26}Q2 {bottom} 28 {bottom}H{right - 26}'
        f'Q{right} {bottom} {right} {bottom - 26}V76Q{right} 36 {x + 16} 26Z" {cloth}/>'
        f'<rect x="{x - 20}" y="22" width="40" height="8" rx="4" fill="#b9500f" {_PEN}/>'
    )
    for up, row in enumerate(rows):
        for place, colour in enumerate(row):
            body += _counter(colour, x + 28 * (place - (len(row) - 1) / 2), bottom - 22 - 28 * up)
    present = {colour: count for colour, count in counters.items() if count}
    height = max(height, 32 * len(present))
    body += _legend(list(present), width + 30, height / 2 + 8 * (len(present) < 3))
    return _picture(body, width + 134, height, _("A bag of counters. {counts}.", counts=_tally(present)))


def tiles(shown: Iterable[Tile | None]) -> Picture:
    """Up to 25 tiles of the game, such as `rules.tiles`. None lies face down."""
    laid = list(shown)
    if not all(isinstance(tile, Tile | None) for tile in laid):
        raise ValueError(f"tiles needs tiles, such as rules.tiles, not {reprlib.repr(shown)}")
    rows = ceil(whole_number("the number of tiles", len(laid), 1, 25) / 7)
    columns = ceil(len(laid) / rows)
    body = "".join(
        placed(_tile(tile), 29 + 62 * (place % columns), 29 + 62 * (place // columns), 58)
        for place, tile in enumerate(laid)
    )
    alt = _("Tiles: {tiles}.", tiles=", ".join(map(_tile_name, laid)))
    alt = alt if any(laid) else ngettext("{n} tile, face down.", "{n} tiles, face down.", len(laid))
    return _picture(body, 62 * columns - 4, 62 * rows - 4, alt)


def _tile(tile: Tile | None) -> str:
    whole = draw_tile(tile) if tile else draw_back()
    return whole.partition(">")[2].removesuffix("</svg>")


def _tile_name(tile: Tile | None) -> str:
    if tile is None:
        return _("face down")
    if tile.is_dinosaur:
        return _("dinosaur")
    return _("numeral {n}", n=tile.number) if tile.is_numeral else _("picture of {n}", n=tile.number)


def tree_rows(paths: Sequence[Path]) -> dict[Path, range]:
    """Each end of a tree has a row. These are the rows that each branch leads to, and the start, `()`."""
    rows: dict[Path, range] = {}

    def place(path: Path, top: int) -> int:
        bottom = top
        for branch in paths:
            if branch[:-1] == path:
                bottom = place(branch, bottom)
        rows[path] = range(top, max(bottom, top + 1))
        return rows[path].stop

    place((), 0)
    return rows


def tree(chances: Mapping[Path, str]) -> Picture:
    """For paper: a box on each branch, with that text in it."""
    rows, body = tree_rows(list(chances)), ""
    name_width = 12 + 9 * max(len(path[-1]) for path in chances)
    stage = 120 + name_width
    for path, chance in chances.items():
        x = stage * (len(path) - 1) + 2
        start, y = (22 * (rows[one].start + rows[one].stop) for one in (path[:-1], path))
        body += f'<path d="M{x} {start}L{x + 46} {y}H{x + 118}" fill="none" {_PEN}/>'
        body += f'<rect x="{x + 54}" y="{y - 18}" width="56" height="36" rx="6" fill="#fff" {_PEN}/>'
        body += _text(chance, x + 82, y, 15) + _text(path[-1], x + 124, y, 15, "start")
    listed = semicolon().join(
        f"{' → '.join(path)}{colon()}{chance or '?'}" for path, chance in chances.items()
    )
    alt = _("A tree diagram. {branches}", branches=listed)
    return _picture(body, stage * max(map(len, chances)) + 4, 44 * len(rows[()]), alt)
