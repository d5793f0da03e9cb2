"""A lesson plan, as a PDF."""

from collections.abc import Callable
from html import escape
from typing import Any

from reportlab.graphics.barcode.qr import QrCode
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Paragraph, Table

from numdino.language import _
from numdino.paper.answer_key import answers_pdf
from numdino.paper.document import BODY, HEADING, ITEM, document_pdf, markup, paragraph
from numdino.paper.plans import Plan, Step
from numdino.paper.sheet import LINE, PLAIN
from numdino.words.markdown import tokens

__all__ = ["answers_pdf", "plan_pdf"]

_ADDRESS = ParagraphStyle("address", BODY, fontSize=8, leading=11)
_CODE = 26 * mm
_ROWS: list[Any] = [("FONT", (0, 0), (-1, -1), PLAIN), ("VALIGN", (0, 0), (-1, -1), "TOP")]


def plan_pdf(
    plan: Plan,
    paper: str,
    *,
    link: Callable[[Step], str] = lambda step: "",
    with_codes: bool = False,
    remark: str = "",
) -> bytes:
    """`link` gives the address of a step's page, and `remark` is said of them all."""
    story: list[Any] = [
        paragraph(_("{ages}, {minutes} minutes.", ages=plan.ages, minutes=plan.minutes), plan.idea)
    ]
    for section in plan.sections:
        story += [paragraph("", section.title, HEADING), *_blocks(section.text)]
        story += [_step(step, step.page and link(step), with_codes) for step in section.steps]
        if section.steps and remark:
            story.append(paragraph("", remark, _ADDRESS))
    return document_pdf(plan.title, story, paper)


def _blocks(text: str) -> list[Any]:
    def lines(nodes: list[dict[str, Any]], *style: Any) -> list[Paragraph]:
        return [Paragraph(markup(node["children"]), *style) for node in nodes]

    blocks: list[Any] = []
    for node in tokens(text):
        if node["type"] == "list":
            blocks += lines(node["children"], ITEM, "•")
        elif node["type"] == "table":
            head, body = node["children"]
            rows = [lines(row["children"], BODY) for row in (head, *body["children"])]
            blocks.append(Table(rows, style=[*_ROWS, ("GRID", (0, 0), (-1, -1), 0.5, LINE)]))
        elif node["type"] != "blank_line":
            blocks.append(Paragraph(markup([node]), BODY))
    return blocks


def _step(step: Step, address: str, with_code: bool) -> Table:
    text = [paragraph(step.title, ""), *_blocks(step.text)]
    if address:
        whose, shown = _("On the projector:") if step.on_projector else _("For the pupils:"), escape(address)
        text.append(Paragraph(f'<b>{whose}</b> <a href="{shown}">{shown}</a>', _ADDRESS))
    code = (
        QrCode(address, width=_CODE, height=_CODE)
        if address and with_code and not step.on_projector
        else None
    )
    return Table(
        [[paragraph("", step.time), text, *[code] * bool(code)]],
        colWidths=[24 * mm, "*", *[_CODE + 2 * mm] * bool(code)],
        style=[*_ROWS, ("LEFTPADDING", (0, 0), (-1, -1), 0), ("LINEABOVE", (0, 0), (-1, 0), 0.5, LINE)],
    )
