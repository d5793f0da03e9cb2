"""A lesson's questions on paper: a sheet with its own numbers for each pupil, and one key for them all."""

from collections.abc import Mapping, Sequence
from typing import Any

from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, KeepTogether, PageBreak, Paragraph, Table

from numdino.exercises.questions import Asked
from numdino.language import _
from numdino.paper.answer_key import worked_answers
from numdino.paper.document import (
    BODY,
    HEADING,
    ROWS,
    TITLE,
    Document,
    blocks,
    document_pdf,
    markup,
    paragraph,
    picture,
)
from numdino.paper.sheet import LINE
from numdino.words.markdown import tokens

Sheets = Mapping[int, Sequence[Asked]]
"""The questions on each sheet, by the sheet's number."""

_INDENT = 9 * mm
_WIDTH = 160 * mm  # beside the indent, on either paper
_GAP = 5 * mm
_TO_FILL_IN = 1.1  # a scale at which a box holds a handwritten fraction
_LINE = 9 * mm  # room for a handwritten fraction
_TEXT = ParagraphStyle("question", BODY, fontSize=10.5, leading=14.5, autoLeading="max", leftIndent=_INDENT)
_PROMPT = ParagraphStyle("prompt", _TEXT, spaceBefore=10, bulletFontName=TITLE.fontName, bulletFontSize=10.5)
_CHOICE = ParagraphStyle("choice", _TEXT, leftIndent=0)
_NAME = ParagraphStyle("name", _TEXT, leftIndent=0, spaceBefore=10)
_ANSWER = ParagraphStyle("answer", BODY, autoLeading="max", leftIndent=7 * mm, spaceAfter=0)
_COLUMNS = 3
_LONG = 28
"""An answer with more characters, such as a tree's, gets a row of the key to itself."""


def worksheets_pdf(title: str, sheets: Sheets, paper: str) -> bytes:
    story = [part for number, questions in sheets.items() for part in _sheet(title, number, questions)]
    return _Worksheets(title, paper, both_sides=len(sheets) > 1).pdf(story)


def key_pdf(title: str, sheets: Sheets, paper: str) -> bytes:
    """Every sheet's answers, and the first sheet's with their working and the usual mistakes."""
    story: list[Any] = []
    for number, questions in sheets.items() if len(sheets) > 1 else ():
        story.append(KeepTogether([paragraph("", _name(number), HEADING), _answers(questions)]))
    number, questions = next(iter(sheets.items()))
    story += [PageBreak()] * bool(story)
    story.append(paragraph("", _("Sheet {number}, worked out", number=number), HEADING))
    story += worked_answers([asked._replace(heading="") for asked in questions])
    return document_pdf(_("Answers: {title}", title=title), story, paper)


def _name(number: int) -> str:
    return _("Sheet {number}", number=number)


def _sheet(title: str, number: int, questions: Sequence[Asked]) -> list[Flowable]:
    return [
        _Start(number),
        paragraph("", title, TITLE),
        Paragraph(f"<b>{_name(number)}</b> &nbsp; &nbsp; {_('Name:')} {'_' * 50}", _NAME),
        *(KeepTogether(_question(place, asked)) for place, asked in enumerate(questions, 1)),
        _End(),
    ]


def _question(place: int, asked: Asked) -> list[Flowable]:
    entry = asked.item.printed()
    prompt = f"**{_('Extension:')}** " * asked.item.extension + entry.prompt
    room = [
        *([picture(entry.blank, scale=_TO_FILL_IN)] if entry.blank else []),
        *(Paragraph(f"○ {markup(tokens(choice))}", _CHOICE) for choice in entry.choices),
        *(_Line() for _line in range(entry.lines)),
    ]
    return [*blocks(prompt, _PROMPT, f"{place}."), _beside(entry.picture and picture(entry.picture), room)]


def _beside(shown: Flowable | None, room: list[Flowable]) -> Table:
    """Her room to answer stands beside the picture where it fits, which saves paper."""
    style = [*ROWS, ("LEFTPADDING", (0, 0), (-1, -1), 0), ("RIGHTPADDING", (0, 0), (-1, -1), 0)]
    if shown and (left := shown.width + _GAP) + max((part.width for part in room), default=0) <= _WIDTH:
        return Table([["", shown, room]], [_INDENT, left, _WIDTH - left], style=style, hAlign="LEFT")
    return Table([["", [shown, *room] if shown else room]], [_INDENT, _WIDTH], style=style, hAlign="LEFT")


class _Line(Flowable):
    """To write on. It takes the width that there is, and at least that of a short sum."""

    def __init__(self) -> None:
        super().__init__()
        self.width, self.height = 50 * mm, _LINE

    def wrap(self, width: float, _height: float) -> tuple[float, float]:
        self.width = width
        return self.width, self.height

    def draw(self) -> None:
        self.canv.setStrokeColor(LINE)
        self.canv.setLineWidth(0.4)
        self.canv.line(0, 0, self.width, 0)


def _answers(questions: Sequence[Asked]) -> Table:
    rows: list[list[Paragraph]] = []
    style: list[Any] = [*ROWS, ("LINEABOVE", (0, 0), (-1, -1), 0.4, LINE)]
    has_room = False
    for place, asked in enumerate(questions, 1):
        entry = asked.item.printed()
        cell = Paragraph(markup(tokens(entry.answer or entry.lead)), _ANSWER, bulletText=f"{place}.")
        is_long = len(entry.answer) > _LONG
        if is_long or not has_room:
            rows.append([])
        if is_long:
            style.append(("SPAN", (0, len(rows) - 1), (-1, len(rows) - 1)))
        rows[-1].append(cell)
        has_room = not is_long and len(rows[-1]) < _COLUMNS
    filled = [[*row, *[""] * (_COLUMNS - len(row))] for row in rows]
    return Table(filled, colWidths=[f"{100 / _COLUMNS}%"] * _COLUMNS, style=style)


class _Start(Flowable):
    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number

    def draw(self) -> None:
        pass


class _End(PageBreak):
    pass


class _Worksheets(Document):
    """Each sheet numbers its own pages. With `both_sides`, none begins on the back of the one before."""

    def __init__(self, title: str, paper: str, *, both_sides: bool) -> None:
        super().__init__(title, paper)
        self._both_sides, self._sheet, self._pages_before = both_sides, 0, 0

    def filterFlowables(self, flowables: list[Any]) -> None:
        if isinstance(flowables[0], _Start):
            self._sheet, self._pages_before = flowables[0].number, self.page - 1
        elif isinstance(flowables[0], _End) and self._both_sides and (self.page - self._pages_before) % 2:
            flowables[:1] = [PageBreak(), paragraph("", _("Room for your working"), _NAME), _End()]

    def footer(self) -> tuple[str, ...]:
        return self.title, _name(self._sheet), str(self.page - self._pages_before)
