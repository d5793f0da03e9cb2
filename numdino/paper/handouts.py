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
from numdino.paper.document import BODY, HEADING, ROWS, blocks, document_pdf, paragraph
from numdino.paper.plans import Plan, Step
from numdino.paper.sheet import LINE

__all__ = ["answers_pdf", "plan_pdf"]

_ADDRESS = ParagraphStyle("address", BODY, fontSize=8, leading=11)
_CODE = 26 * mm


def plan_pdf(
    plan: Plan,
    paper: str,
    *,
    link: Callable[[Step], str] = lambda step: "",
    with_codes: bool = False,
    remark: str = "",
) -> bytes:
    """`link` gives the address of a step's page, and `remark` is said of them all."""
    story: list[Any] = [paragraph(plan.lead, plan.idea)]
    for section in plan.sections:
        story += [paragraph("", section.title, HEADING), *blocks(section.text)]
        story += [_step(step, step.page and link(step), with_codes) for step in section.steps]
        if remark and section is plan.lessons[-1]:
            story.append(paragraph("", remark, _ADDRESS))
    return document_pdf(plan.title, story, paper)


def _step(step: Step, address: str, with_code: bool) -> Table:
    text = [paragraph(step.title, ""), *blocks(step.text)]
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
        style=[*ROWS, ("LEFTPADDING", (0, 0), (-1, -1), 0), ("LINEABOVE", (0, 0), (-1, 0), 0.5, LINE)],
    )
