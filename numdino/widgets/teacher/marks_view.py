"""The class's marks, and who has not begun."""

from collections.abc import Sequence

from numdino.exercises.questions import Marks, point_rule
from numdino.language import _
from numdino.pupils.classwork import LessonPage, Member
from numdino.pupils.marks import mark_sheet
from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.teacher.controls import button, empty, hint, row, table
from numdino.widgets.teacher.pupil_views import named


def render(members: Sequence[Member], lessons: Sequence[LessonPage]) -> Content:
    sheet = mark_sheet(members, lessons)
    if not (sheet.lessons and sheet.rows):
        return empty("pencil", _("Marks appear here once pupils work on a lesson or a test."))

    def heading(label: str, most: int) -> Markup:
        return h("th", label, h("small", _("out of {most}", most=most)), scope="col")

    head = h(
        "tr",
        h("th", _("Pupil"), scope="col"),
        (heading(lesson.label, most) for lesson, most in zip(sheet.lessons, sheet.maxima, strict=True)),
    )
    rows = (
        h("tr", h("th", named(member), scope="row"), map(_cell, hers), key=member.id)
        for member, hers in sheet.rows
    )
    not_begun = [
        h(
            "p",
            h("b", _("Not begun {lesson}:", lesson=lesson.label)),
            " ",
            ", ".join(one.label for one in waiting),
        )
        for column, lesson in enumerate(sheet.lessons)
        if (waiting := sheet.not_begun(column))
    ]
    rules = {
        False: _("In a lesson: {rule}", rule=point_rule()),
        True: _("In a test: {rule}", rule=point_rule(test=True)),
    }
    return (
        h(
            "div.nd-t-spread",
            h("h2", _("Marks")),
            row(
                button(_("Download for Excel"), "class_save_marks", "xlsx", primary=True),
                button(_("Download as CSV"), "class_save_marks", "csv"),
            ),
        ),
        h("div.nd-c-grid.nd-c-marks", table(_("Each pupil's points"), (head, rows))),
        not_begun and h("div.nd-t-stack.nd-c-not-begun", not_begun),
        h(
            "div.nd-t-stack",
            h("h3", _("How a point is earned")),
            (hint(rules[is_test]) for is_test in sorted({lesson.is_test for lesson in sheet.lessons})),
        ),
    )


def _cell(marks: Marks) -> Markup:
    if not marks.has_begun:
        return h("td", h("small", _("not begun")))
    return h(
        "td",
        h("b", marks.points),
        h("i.nd-c-meter", style=f"--share:{marks.points / marks.most:.2f}", aria_hidden=True),
        not marks.is_finished and h("small", _("not finished")),
    )
