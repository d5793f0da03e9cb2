"""A list for a class that plays on cardboard, laid out as it is to be typed."""

from numdino.engine.rules import PRINTED
from numdino.language import _
from numdino.paper.sheet import HEIGHT, LINE, SHADE, SOFT, WIDTH, Sheet

_ROWS = 20


def tally(paper: str) -> bytes:
    sheet = Sheet(_("Our games"), paper)
    sheet.heading(
        _("{pairs} pairs and {dinosaurs} dinosaurs", pairs=PRINTED.pairs, dinosaurs=PRINTED.dinosaurs),
        blank=_("Class:"),
    )
    top = (
        sheet.paragraph(
            0,
            19,
            WIDTH,
            _(
                "Play alone until you turn the last dinosaur. Then write down how many pairs you "
                "found. Each game gets a line of its own. Write down the unlucky games too!"
            ),
        )
        + 4
    )
    bottom = HEIGHT - 46
    step, width = (bottom - top) / (_ROWS + 1), WIDTH / 2 - 3
    for left in (0, WIDTH - width):
        sheet.box(left, top, width, step, fill=SHADE, colour=None)
        sheet.text(left + 2, top + step / 2, _("Pupil"), bold=True, room=width - 28)
        sheet.text(left + width - 12, top + step / 2, _("Pairs"), bold=True, align="centre")
        for row in range(1, _ROWS + 1):
            sheet.line((left, top + row * step), (left + width, top + row * step), colour=LINE)
        sheet.line((left + width - 24, top), (left + width - 24, bottom), colour=LINE)
        sheet.box(left, top, width, bottom - top)

    sheet.text(0, bottom + 6, _("How many games ended with each number of pairs?"), bold=True)
    top, label = bottom + 10, 26
    width = (WIDTH - label) / (PRINTED.pairs + 1)
    sheet.box(0, top, WIDTH, 7, fill=SHADE)
    sheet.box(0, top + 7, WIDTH, 14)
    sheet.text(2, top + 3.5, _("Pairs"), bold=True, room=label - 4)
    sheet.text(2, top + 14, _("Games"), bold=True, room=label - 4)
    for pairs in range(PRINTED.pairs + 1):
        sheet.line((label + pairs * width, top), (label + pairs * width, top + 21))
        sheet.text(label + (pairs + 0.5) * width, top + 3.5, str(pairs), bold=True, align="centre")
    sheet.paragraph(
        0,
        top + 24,
        WIDTH,
        _(
            "For the teacher: type both lists, one below the other, into two columns of a "
            "spreadsheet, with the same two headings. Or enter the totals as a show of hands on "
            "the teacher's page."
        ),
        8.5,
        colour=SOFT,
    )
    return sheet.finish()
