"""A PDF of flowing text: its paragraph styles, Markdown, title and footer."""

import io
from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256
from html import escape, unescape
from typing import Any

from reportlab.graphics import renderPDF
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, PageTemplate, Paragraph, Table

from numdino.art.pictures import INK, png_source
from numdino.exercises.item import Picture
from numdino.language import _, language
from numdino.paper.sheet import BOLD, LINE, PAPERS, PLAIN, drawing_of, load_fonts
from numdino.words.markdown import tokens

load_fonts()  # a paragraph looks up its font as soon as it is made

_DPI = 400
_MARGIN = 18 * mm

BODY = ParagraphStyle(
    "body", fontName=PLAIN, bulletFontName=PLAIN, fontSize=9.5, leading=13, spaceAfter=4, textColor=INK
)
ITEM = ParagraphStyle("item", BODY, leftIndent=12, spaceAfter=2.5)
TITLE = ParagraphStyle("title", BODY, fontName=BOLD, fontSize=18, leading=24)
HEADING = ParagraphStyle(
    "heading", BODY, fontName=BOLD, fontSize=12, leading=16, spaceBefore=9, keepWithNext=True
)
ROWS: list[Any] = [("FONT", (0, 0), (-1, -1), PLAIN), ("VALIGN", (0, 0), (-1, -1), "TOP")]
"""The style that every table begins with."""


def paragraph(lead: str, text: str, style: ParagraphStyle = BODY, bullet: str | None = None) -> Paragraph:
    return Paragraph((f"<b>{escape(lead)}</b> " if lead else "") + escape(text), style, bulletText=bullet)


def picture(shown: Picture, *, scale: float = 0.8) -> Flowable:
    """A question's picture, by default at a size that suits the text, and no wider than a page."""
    return _Picture(shown.svg, scale)


class _Picture(Flowable):
    """The file holds each drawing once, however many sheets show it."""

    def __init__(self, svg: str, scale: float) -> None:
        super().__init__()
        self._drawing, self._name = drawing_of(svg), sha256(svg.encode()).hexdigest()
        self._scale = min(scale, 160 * mm / self._drawing.width)
        self.width = self._scale * self._drawing.width
        self.height = self._scale * self._drawing.height + 12

    def draw(self) -> None:
        canvas, drawing = self.canv, self._drawing
        if not canvas.hasForm(self._name):
            canvas.beginForm(self._name, -9, -9, drawing.width + 9, drawing.height + 9)
            renderPDF.draw(drawing, canvas, 0, 0)
            canvas.endForm()
        canvas.translate(0, 8)
        canvas.scale(self._scale, self._scale)
        canvas.doForm(self._name)


def blocks(text: str, style: ParagraphStyle = BODY, bullet: str | None = None) -> list[Flowable]:
    """Markdown with its lists and tables. `bullet` stands before its first paragraph."""

    def lines(nodes: list[dict[str, Any]], *style: Any) -> list[Paragraph]:
        return [Paragraph(markup(node["children"]), *style) for node in nodes]

    found: list[Flowable] = []
    for node in tokens(text):
        if node["type"] == "list":
            found += lines(node["children"], ITEM, "•")
        elif node["type"] == "table":
            head, body = node["children"]
            rows = [lines(row["children"], BODY) for row in (head, *body["children"])]
            widths, grid = [f"{90 / len(rows[0])}%"] * len(rows[0]), ("GRID", (0, 0), (-1, -1), 0.5, LINE)
            found.append(Table(rows, widths, style=[*ROWS, grid], spaceAfter=4))
        elif node["type"] != "blank_line":
            found.append(Paragraph(markup([node]), style, bulletText=bullet))
            bullet = None
    return found


def markup(nodes: Iterable[dict[str, Any]]) -> str:
    """Mistune's tree in the few tags that a paragraph of ReportLab knows."""
    parts = []
    for node in nodes:
        kind, inner = node["type"], markup(node.get("children", ())) or escape(unescape(node.get("raw", "")))
        if kind in ("inline_math", "block_math"):
            inner = _formula(node["raw"])
        wrappers = {
            "strong": "<b>{}</b>",
            "heading": "<b>{}</b><br/>",
            "emphasis": "<u>{}</u>",  # our font has no italics
            "softbreak": " ",
            "list_item": "• {}<br/>",
            "table_cell": "{} &nbsp; ",
        }
        ends_line = kind in ("paragraph", "linebreak", "block_math", "block_code", "table_head", "table_row")
        parts.append(wrappers.get(kind, "{}").format(inner) + "<br/>" * ends_line)
    return "".join(parts).removesuffix("<br/>")


@lru_cache(maxsize=1000)
def _formula(latex: str) -> str:
    from matplotlib.font_manager import FontProperties
    from matplotlib.mathtext import math_to_image
    from PIL import Image

    file, font = io.BytesIO(), FontProperties(size=BODY.fontSize + 1.5)
    try:
        depth = math_to_image(f"${' '.join(latex.split())}$", file, font, _DPI, "png", color=INK)
    except ValueError:  # matplotlib knows only part of LaTeX
        return escape(latex)
    width, height = (72 * side / _DPI for side in Image.open(file).size)
    source = png_source(file.getvalue())
    return f'<img src="{source}" width="{width:.1f}" height="{height:.1f}" valign="{-depth:.1f}"/>'


class Document(BaseDocTemplate):
    def __init__(self, title: str, paper: str) -> None:
        width, height = PAPERS[paper]
        frame = Frame(_MARGIN, _MARGIN, width - 2 * _MARGIN, height - 2 * _MARGIN)
        super().__init__(
            io.BytesIO(),
            pagesize=(width, height),
            pageTemplates=[PageTemplate(frames=[frame])],
            title=title,
            author="numdino",
            subject=_("Number Dinosaur"),
            lang=language.get(),
            invariant=True,
            initialFontName=PLAIN,
        )

    def pdf(self, story: list[Any]) -> bytes:
        self.build(story)
        return bytes(self.filename.getvalue())

    def footer(self) -> tuple[str, ...]:
        return self.subject, self.title, str(self.page)

    def afterPage(self) -> None:
        self.canv.setFont(PLAIN, 8)
        self.canv.setFillColor(INK)
        self.canv.drawCentredString(self.pagesize[0] / 2, 11 * mm, " – ".join(self.footer()))


def document_pdf(title: str, story: list[Any], paper: str) -> bytes:
    return Document(title, paper).pdf([paragraph("", title, TITLE), *story])
