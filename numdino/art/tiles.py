"""Tiles and whole tables, as SVG."""

from itertools import count
from math import ceil, sqrt
from random import Random

from numdino.art.layouts import tile_spots
from numdino.art.pictures import INK, KINDS, outlined, placed, svg
from numdino.engine import Tile, View
from numdino.engine.shuffle import shuffled

# School handwriting, each digit in a box 44 wide. The 6 curls and the 9 has a straight stem, so that
# neither is the other upside down.
_DIGITS = (
    "M22 20C-2 20-2 78 22 78S46 20 22 20Z",
    "M11 33 26 20V78",
    "M6 34C8 14 40 16 38 37 37 50 18 62 6 78H40",
    "M7 27C18 13 40 21 36 36Q33 46 20 47C47 47 44 78 21 78Q11 78 5 71",
    "M20 20 4 61H42M32 43V78",
    "M37 20H12L9 46C46 34 49 78 21 78Q11 78 6 72",
    "M33 20C14 24 5 42 5 59 5 85 40 84 40 60 40 40 11 39 6 55",
    "M5 20H40L17 78",
    "M22 47C0 41 4 20 22 20S44 41 22 47C-3 54 1 78 22 78S47 54 22 47Z",
    "M39 38C39 14 5 14 5 38S37 60 39 38Q39 50 21 78",
)


def deal_kinds(rng: Random) -> tuple[str, ...]:
    """Which kind of thing stands for 1, for 2 and so on, in one deal."""
    return shuffled(KINDS, rng)


def _numeral(number: int) -> str:
    digits = str(number)
    width = 41 * len(digits) + 3
    left = 50 - width / 2 - (2 if 10 <= number < 20 else 0)
    paths = "".join(
        f'<path transform="translate({left + 43 * place:g})" d="{_DIGITS[int(digit)]}"/>'
        for place, digit in enumerate(digits)
    )
    # Cardboard tiles get turned any way up.
    bar = '<path d="M33 92H67" stroke-width="4"/>' if number in (6, 9) else ""
    pen = f'fill="none" stroke="{INK}" stroke-width="10" stroke-linecap="round" stroke-linejoin="round"'
    return placed(f"<g {pen}>{paths}{bar}</g>", 50, 50, min(94, 7800 / width))


def draw_numeral(number: int) -> str:
    return svg(_numeral(number))


def _card(fill: str, body: str) -> str:
    edge = (
        f'<rect x="1" y="1" width="98" height="98" rx="13" fill="{fill}" stroke="{INK}" stroke-width="1.5"/>'
    )
    return edge + body


def _face(tile: Tile, kinds: tuple[str, ...]) -> str:
    if tile.is_dinosaur:
        return _card("#fff1c2", placed(outlined("dino"), 50, 50, 86))
    if tile.is_numeral:
        return _card("#fff", _numeral(tile.number))
    thing = outlined(kinds[(tile.number - 1) % len(kinds)])
    return _card("#fff", "".join(placed(thing, *spot) for spot in tile_spots(tile.number)))


def _back() -> str:
    return _card("#6b4fbb", placed(outlined("egg"), 50, 50, 58))


def draw_tile(tile: Tile, kinds: tuple[str, ...] = KINDS) -> str:
    """A tile's face. `kinds` is what `deal_kinds` gave."""
    return svg(_face(tile, kinds))


def draw_back() -> str:
    return svg(_back())


def board_columns(size: int) -> int:
    """The squarest grid that leaves no tile alone in its row, except that 15 tiles fill three rows."""
    return 5 if size == 15 else next(n for n in count(ceil(sqrt(size))) if size % n != 1)


def draw_table(view: View) -> str:
    """The board as someone at the table sees it, with the piles below."""
    columns = board_columns(view.rules.size)
    parts = []
    for position in range(view.rules.size):
        if position in view.face_up:
            body = _face(view.face_up[position], KINDS)
        elif position in view.face_down:
            body = _back()
        else:
            body = '<rect x="1" y="1" width="98" height="98" rx="13" fill="#efe6d2"/>'
        row, column = divmod(position, columns)
        parts.append(placed(body, 32 + 60 * column, 32 + 60 * row, 56))
    lines = [
        f"Player {seat}: pile of {pile}"
        + (", figure" if seat == view.figure else "")
        + (", to turn" if seat == view.player and not view.is_over else "")
        for seat, pile in enumerate(view.piles)
    ]
    if view.players == 1:
        lines.append(f"Dinosaur: pile of {view.dinosaur_pile}")
    top = 60 * ceil(view.rules.size / columns) + 22
    parts += [
        f'<text x="6" y="{top + 18 * row}" font-family="sans-serif" font-size="13" fill="{INK}">{line}</text>'
        for row, line in enumerate(lines)
    ]
    width, height = max(60 * columns + 4, 230), top + 18 * len(lines) - 8
    paper = f'<rect width="{width}" height="{height}" rx="10" fill="#fff8ea"/>'
    return svg(paper + "".join(parts), width, height).replace("<svg ", f'<svg width="{width}" ', 1)
