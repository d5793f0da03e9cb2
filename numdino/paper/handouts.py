"""The teacher's own papers, as flowing text: a lesson plan, and the answers to a page of the course."""

import io
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import KeepTogether, Paragraph, SimpleDocTemplate

from numdino.art.pictures import INK
from numdino.exercises.exercise import Exercise
from numdino.exercises.writing import written
from numdino.paper.plans import Plan
from numdino.paper.sheet import BOLD, PAPERS, PLAIN, load_fonts

_BODY = ParagraphStyle(
    "body", fontName=PLAIN, bulletFontName=PLAIN, fontSize=9.5, leading=13, spaceAfter=4, textColor=INK
)
_ITEM = ParagraphStyle("item", _BODY, leftIndent=12, spaceAfter=2.5)
_STEP = ParagraphStyle("step", _BODY, leftIndent=64)
_TITLE = ParagraphStyle("title", _BODY, fontName=BOLD, fontSize=18, leading=24)
_HEADING = ParagraphStyle(
    "heading", _BODY, fontName=BOLD, fontSize=12, leading=16, spaceBefore=9, keepWithNext=True
)


def plan_pdf(plan: Plan, paper: str) -> bytes:
    load_fonts()
    steps = [
        _line(f"{step.title}.", step.text, _STEP, time)
        for step, time in zip(plan.steps, plan.times, strict=True)
    ]
    sections = {
        "Goals": [_line("", goal, _ITEM, "•") for goal in plan.goals],
        "Before the lesson": [_line("", plan.prepare)],
        "The lesson": steps,
        "Questions to ask": _items(plan.questions),
        "Mistakes to expect": _items(plan.mistakes),
        "Easier": [_line("", plan.easier)],
        "Harder": [_line("", plan.harder)],
        "If the network fails": [_line("", plan.offline)],
        "Curriculum": _items((f"{where}:", what) for where, what in plan.curriculum),
    }
    story = [_line(f"{plan.ages}, {plan.minutes} minutes.", plan.idea)]
    for heading, lines in sections.items():
        story += [_line("", heading, _HEADING), *lines]
    return _document(plan.title, story, paper)


def answers_pdf(title: str, exercises: Sequence[Exercise], paper: str) -> bytes:
    load_fonts()
    story = []
    for number, exercise in enumerate(exercises, 1):
        heading = f"Question {number}{' (extension)' * exercise.extension}"
        slips = [
            (f"Not {written(value, as_chance=exercise.is_chance)}.", why) for value, why in exercise.mistakes
        ]
        lines = [_line("", exercise.prompt), _line(f"Answer: {exercise.answer_text}.", exercise.solution)]
        story.append(KeepTogether([_line("", heading, _HEADING), *lines, *_items(slips)]))
    return _document(f"Answers: {title}", story, paper)


def _line(lead: str, text: str, style: ParagraphStyle = _BODY, bullet: str | None = None) -> Paragraph:
    return Paragraph((f"<b>{escape(lead)}</b> " if lead else "") + escape(text), style, bulletText=bullet)


def _items(pairs: Iterable[tuple[str, str]]) -> list[Paragraph]:
    return [_line(lead, text, _ITEM, "•") for lead, text in pairs]


def _document(title: str, story: list[Any], paper: str) -> bytes:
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
    document.build([_line("", title, _TITLE), *story], onFirstPage=footer, onLaterPages=footer)
    return file.getvalue()
