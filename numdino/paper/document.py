"""A PDF of flowing text: its paragraph styles, title and footer."""

import io
from collections.abc import Iterable
from html import escape
from typing import Any

from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Paragraph, SimpleDocTemplate

from numdino.art.pictures import INK
from numdino.paper.sheet import BOLD, PAPERS, PLAIN, load_fonts

load_fonts()  # a paragraph looks up its font as soon as it is made

BODY = ParagraphStyle(
    "body", fontName=PLAIN, bulletFontName=PLAIN, fontSize=9.5, leading=13, spaceAfter=4, textColor=INK
)
ITEM = ParagraphStyle("item", BODY, leftIndent=12, spaceAfter=2.5)
STEP = ParagraphStyle("step", BODY, leftIndent=64)
TITLE = ParagraphStyle("title", BODY, fontName=BOLD, fontSize=18, leading=24)
HEADING = ParagraphStyle(
    "heading", BODY, fontName=BOLD, fontSize=12, leading=16, spaceBefore=9, keepWithNext=True
)


def paragraph(lead: str, text: str, style: ParagraphStyle = BODY, bullet: str | None = None) -> Paragraph:
    return Paragraph((f"<b>{escape(lead)}</b> " if lead else "") + escape(text), style, bulletText=bullet)


def items(pairs: Iterable[tuple[str, str]]) -> list[Paragraph]:
    return [paragraph(lead, text, ITEM, "•") for lead, text in pairs]


def document_pdf(title: str, story: list[Any], paper: str) -> bytes:
    def footer(canvas: Any, document: Any) -> None:
        canvas.setFont(PLAIN, 8)
        canvas.setFillColor(INK)
        canvas.drawCentredString(
            PAPERS[paper][0] / 2, 11 * mm, f"Number Dinosaur – {title} – {document.page}"
        )

    file = io.BytesIO()
    margins = {f"{side}Margin": 18 * mm for side in ("left", "right", "top", "bottom")}
    document = SimpleDocTemplate(
        file,
        pagesize=PAPERS[paper],
        title=title,
        author="numdino",
        subject="Number Dinosaur",
        lang="en",
        invariant=True,
        initialFontName=PLAIN,
        **margins,
    )
    document.build([paragraph("", title, TITLE), *story], onFirstPage=footer, onLaterPages=footer)
    return file.getvalue()
