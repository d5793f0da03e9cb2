"""The answers to a lesson, as a PDF."""

from collections.abc import Sequence

from reportlab.platypus import KeepTogether

from numdino.exercises.exercise import Exercise
from numdino.exercises.writing import written
from numdino.paper.document import HEADING, document_pdf, items, paragraph


def answers_pdf(title: str, exercises: Sequence[Exercise], paper: str) -> bytes:
    story = []
    for number, exercise in enumerate(exercises, 1):
        heading = f"Question {number}{' (extension)' * exercise.extension}"
        slips = [
            (f"Not {written(value, as_chance=exercise.is_chance)}.", why) for value, why in exercise.mistakes
        ]
        lines = [
            paragraph("", exercise.prompt),
            paragraph(f"Answer: {exercise.answer_text}.", exercise.solution),
        ]
        story.append(KeepTogether([paragraph("", heading, HEADING), *lines, *items(slips)]))
    return document_pdf(f"Answers: {title}", story, paper)
