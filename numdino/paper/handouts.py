"""A lesson plan, as a PDF."""

from numdino.paper.answer_key import answers_pdf
from numdino.paper.document import HEADING, ITEM, STEP, document_pdf, items, paragraph
from numdino.paper.plans import Plan

__all__ = ["answers_pdf", "plan_pdf"]


def plan_pdf(plan: Plan, paper: str) -> bytes:
    steps = [
        paragraph(f"{step.title}.", step.text, STEP, time)
        for step, time in zip(plan.steps, plan.times, strict=True)
    ]
    sections = {
        "Goals": [paragraph("", goal, ITEM, "•") for goal in plan.goals],
        "Before the lesson": [paragraph("", plan.prepare)],
        "The lesson": steps,
        "Questions to ask": items(plan.questions),
        "Mistakes to expect": items(plan.mistakes),
        "Easier": [paragraph("", plan.easier)],
        "Harder": [paragraph("", plan.harder)],
        "If the network fails": [paragraph("", plan.offline)],
        "Curriculum": items((f"{where}:", what) for where, what in plan.curriculum),
    }
    story = [paragraph(f"{plan.ages}, {plan.minutes} minutes.", plan.idea)]
    for heading, lines in sections.items():
        story += [paragraph("", heading, HEADING), *lines]
    return document_pdf(plan.title, story, paper)
