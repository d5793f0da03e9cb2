"""The whole game on one sheet: 25 tiles, their backs, the figure and the rules."""

from numdino import art
from numdino.art.tiles import board_columns
from numdino.engine.rules import PRINTED
from numdino.language import _
from numdino.paper.sheet import HEIGHT, LINE, SOFT, WIDTH, Sheet

_COLUMNS = board_columns(PRINTED.size)
_TILE = WIDTH / _COLUMNS
# In the very middle of the sheet, so the backs line up whichever edge the printer turns it on.
_TOP = (HEIGHT - WIDTH) / 2
_BLEED = 3  # the backs run this far past the cuts, for a printer that is a little out


def tiles(paper: str) -> bytes:
    title = _("Number Dinosaur")
    sheet = Sheet(title, paper)
    sheet.text(0, 3, title, 15, bold=True)
    sheet.paragraph(
        0,
        8,
        WIDTH,
        _(
            "Shuffle the tiles and lay them face down, 5 by 5. Take turns to turn two. A "
            "numeral and that many things are a pair: put it on your pile. Otherwise turn both "
            "back. A dinosaur ends your turn at once and stays face up, and you take the "
            "figure. A pair earns no extra turn. When all pairs are found and all dinosaurs "
            "turned, whoever has the figure adds one dinosaur to their pile. The highest pile "
            "wins. Alone: each dinosaur goes on Dino's pile, and the fifth ends the game. Is "
            "your pile higher than his?"
        ),
        8.5,
    )
    for place, tile in enumerate(PRINTED.tiles):
        sheet.picture(art.draw_tile(tile), *_centre(place), _TILE - 4)
    for cut in range(_COLUMNS + 1):
        at = cut * _TILE
        sheet.line((at, _TOP - 2), (at, _TOP + WIDTH + 2), colour=LINE, weight=0.15)
        sheet.line((-2, _TOP + at), (WIDTH + 2, _TOP + at), colour=LINE, weight=0.15)
    top = _TOP + WIDTH + _BLEED + 2
    _figure(sheet, top, HEIGHT - top)
    sheet.paragraph(
        113,
        top,
        WIDTH - 113,
        _(
            "Print on both sides of thick paper, at actual size. Cut along the thin straight "
            "lines. For the figure, fold the strip along the dashes, and glue its two ends "
            "together underneath."
        ),
        8,
        colour=SOFT,
    )

    sheet.next_page()
    sheet.box(-_BLEED, _TOP - _BLEED, WIDTH + 2 * _BLEED, WIDTH + 2 * _BLEED, fill="#d9cffb", colour=None)
    # A busy pattern keeps a face from showing through. It repeats with the tiles, so no back stands out.
    dots = 8
    for across in range(_COLUMNS * dots + 1):
        for down in range(across % 2, _COLUMNS * dots + 1, 2):
            sheet.ring(
                across * _TILE / dots, _TOP + down * _TILE / dots, 1.3, fill="#a995e8", colour="#a995e8"
            )
    for place in range(PRINTED.size):
        sheet.ring(*_centre(place), 11.5, fill="#6b4fbb", colour="#6b4fbb")
        sheet.picture(art.picture("egg"), *_centre(place), 18)
    return sheet.finish()


def _centre(place: int) -> tuple[float, float]:
    row, column = divmod(place, _COLUMNS)
    return (column + 0.5) * _TILE, _TOP + (row + 0.5) * _TILE


def _figure(sheet: Sheet, top: float, breadth: float) -> None:
    """A strip that folds into a tent, with the dinosaur on both sides and two flaps to stand on."""
    flap, side = 16, 38
    sheet.box(0, top, 2 * (flap + side), breadth, colour=LINE, weight=0.15)
    for fold in (flap, flap + side, flap + 2 * side):
        sheet.line((fold, top), (fold, top + breadth), colour=LINE, dashed=True)
    dino, middle = art.picture("dino"), top + breadth / 2
    sheet.picture(dino, flap + side / 2, middle, breadth - 2, turn=-90)
    sheet.picture(dino, flap + 1.5 * side, middle, breadth - 2, turn=90, mirror=True)
