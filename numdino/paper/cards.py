"""Pupils' cards, eight to a sheet, to cut out."""

from collections.abc import Sequence
from itertools import groupby

import segno

from numdino import art
from numdino.art.pictures import INK
from numdino.language import _
from numdino.paper.sheet import HEIGHT, LINE, SOFT, WIDTH, Sheet
from numdino.pupils.cards import Card

_ACROSS, _DOWN = 2, 4
_WIDTH, _HEIGHT, _QR = WIDTH / _ACROSS, HEIGHT / _DOWN, 36


def cards_pdf(cards: Sequence[Card], paper: str) -> bytes:
    sheet = Sheet(_("Pupils' cards"), paper)
    for number, card in enumerate(cards):
        row, column = divmod(number % (_ACROSS * _DOWN), _ACROSS)
        if number and not row and not column:
            sheet.next_page()
        _draw(sheet, card, column * _WIDTH, row * _HEIGHT)
    return sheet.finish()


def _draw(sheet: Sheet, card: Card, x: float, y: float) -> None:
    sheet.box(x, y, _WIDTH, _HEIGHT, colour=LINE)
    sheet.picture(art.picture(card.picture.animal), x + 12, y + 11, 16)
    sheet.picture(art.picture(card.picture.thing), x + 23, y + 15, 9)
    sheet.text(x + 30, y + 8, card.name, 14, bold=True, room=_WIDTH - 34)
    sheet.text(x + 30, y + 15, card.class_name, 9, colour=SOFT, room=_WIDTH - 34)
    _draw_qr(sheet, card.link, x + _WIDTH - _QR - 5, y + _HEIGHT - _QR - 5)
    room, top = _WIDTH - _QR - 13, y + 25
    for label, text in card.lines:
        sheet.text(x + 5, top, label, 7.5, colour=SOFT, room=room)
        sheet.text(x + 5, top + 4.6, text, 13, bold=True, room=room)
        top += 11.5


def _draw_qr(sheet: Sheet, link: str, x: float, y: float) -> None:
    rows = segno.make_qr(link).matrix
    side = _QR / len(rows)
    for down, row in enumerate(rows):
        across = 0
        for is_dark, modules in groupby(row):
            length = len(list(modules))
            if is_dark:
                # A little taller than a row, or a viewer draws a pale line between two rows.
                sheet.box(
                    x + across * side, y + down * side, length * side, side * 1.03, fill=INK, colour=None
                )
            across += length
