"""A list for a class that plays on cardboard, laid out as it is to be typed."""

from numdino.engine.rules import PRINTED
from numdino.paper.sheet import HEIGHT, LINE, SHADE, SOFT, WIDTH, Sheet
from numdino.words import Words

_ROWS = 20


def tally(words: Words, paper: str) -> bytes:
    sheet = Sheet(words("tally.title"), words, paper)
    sheet.heading(
        words("tally.board", pairs=PRINTED.pairs, dinosaurs=PRINTED.dinosaurs), blank=words("class")
    )
    top = sheet.paragraph(0, 19, WIDTH, words("tally.how")) + 4
    bottom = HEIGHT - 46
    step, width = (bottom - top) / (_ROWS + 1), WIDTH / 2 - 3
    for left in (0, WIDTH - width):
        sheet.box(left, top, width, step, fill=SHADE, colour=None)
        sheet.text(left + 2, top + step / 2, words("tally.pupil"), bold=True, room=width - 28)
        sheet.text(left + width - 12, top + step / 2, words("tally.pairs"), bold=True, align="centre")
        for row in range(1, _ROWS + 1):
            sheet.line((left, top + row * step), (left + width, top + row * step), colour=LINE)
        sheet.line((left + width - 24, top), (left + width - 24, bottom), colour=LINE)
        sheet.box(left, top, width, bottom - top)

    sheet.text(0, bottom + 6, words("tally.hands"), bold=True)
    top, label = bottom + 10, 26
    width = (WIDTH - label) / (PRINTED.pairs + 1)
    sheet.box(0, top, WIDTH, 7, fill=SHADE)
    sheet.box(0, top + 7, WIDTH, 14)
    sheet.text(2, top + 3.5, words("tally.pairs"), bold=True, room=label - 4)
    sheet.text(2, top + 14, words("tally.games"), bold=True, room=label - 4)
    for pairs in range(PRINTED.pairs + 1):
        sheet.line((label + pairs * width, top), (label + pairs * width, top + 21))
        sheet.text(label + (pairs + 0.5) * width, top + 3.5, str(pairs), bold=True, align="centre")
    sheet.paragraph(0, top + 24, WIDTH, words("tally.typing"), 8.5, colour=SOFT)
    return sheet.finish()
