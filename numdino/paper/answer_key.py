"""The answers to a lesson, as a PDF."""

import io
from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape, unescape
from typing import Any

from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import KeepTogether, Paragraph

from numdino.art.pictures import INK
from numdino.exercises.questions import Asked, KeyEntry, key_entry
from numdino.paper.document import BODY, HEADING, ITEM, document_pdf, paragraph
from numdino.words import in_language
from numdino.words.markdown import tokens

_DPI = 400


def answers_pdf(title: str, questions: Sequence[Asked], paper: str) -> bytes:
    story = []
    for number, asked in enumerate(questions, 1):
        with in_language(asked.lang):
            lines = _lines(key_entry(asked.item))
        story.append(KeepTogether([paragraph("", asked.heading or f"Question {number}", HEADING), *lines]))
    return document_pdf(f"Answers: {title}", story, paper)


def _lines(entry: KeyEntry) -> list[Paragraph]:
    def line(lead: str, text: str, style: ParagraphStyle = BODY, bullet: str | None = None) -> Paragraph:
        markup = f"<b>{lead}</b> " * bool(lead) + _markup(tokens(text))
        # The lines part to make room for a tall formula.
        return Paragraph(markup, ParagraphStyle("key", style, autoLeading="max"), bulletText=bullet)

    answer = _markup(tokens(entry.answer))
    return [
        line("", entry.prompt),
        *(line("", choice, ITEM, "○") for choice in entry.choices),
        line(f"{entry.lead} {answer}", ""),
        *([line("", entry.solution)] if entry.solution else []),
        *(line(f"Not {_markup(tokens(wrong))}.", why, ITEM, "•") for wrong, why in entry.mistakes),
    ]


def _markup(nodes: Iterable[dict[str, Any]]) -> str:
    """Mistune's tree in the few tags that a paragraph of ReportLab knows."""
    parts = []
    for node in nodes:
        kind, inner = node["type"], _markup(node.get("children", ())) or escape(unescape(node.get("raw", "")))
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
    source = f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"
    return f'<img src="{source}" width="{width:.1f}" height="{height:.1f}" valign="{-depth:.1f}"/>'
