"""A class's marks: a row for each pupil, and a column for each lesson or test."""

from collections.abc import Sequence
from typing import NamedTuple

from numdino.exercises.questions import Marks, marks
from numdino.language import _
from numdino.pupils.classwork import LessonPage, Member


def marks_of(member: Member, lesson: LessonPage) -> Marks:
    return marks(lesson.asked, member, test=lesson.is_test)


class MarkSheet(NamedTuple):
    lessons: list[LessonPage]
    """Those in which a point can be earned."""
    rows: list[tuple[Member, list[Marks]]]

    @property
    def maxima(self) -> list[int]:
        return [sum(asked.item.most_points for asked in lesson.asked) for lesson in self.lessons]

    def not_begun(self, column: int) -> list[Member]:
        return [member for member, hers in self.rows if not hers[column].has_begun]

    def table(self) -> list[list[object]]:
        """For a gradebook. A lesson that she has not begun is an empty cell, and no zero."""
        headings = [
            _("{lesson} (out of {most})", lesson=lesson.label, most=most)
            for lesson, most in zip(self.lessons, self.maxima, strict=True)
        ]
        rows: list[list[object]] = [
            [member.label, *(one.points if one.has_begun else None for one in hers)]
            for member, hers in self.rows
        ]
        return [[_("Pupil"), *headings], *rows]


def mark_sheet(members: Sequence[Member], lessons: Sequence[LessonPage]) -> MarkSheet:
    marked = [lesson for lesson in lessons if any(asked.item.most_points for asked in lesson.asked)]
    return MarkSheet(marked, [(member, [marks_of(member, one) for one in marked]) for member in members])
