"""The class's homework, and who has not done it. It is kept in the class's settings."""

from collections.abc import Sequence
from typing import Literal

from numdino.language import _
from numdino.pupils.classwork import LessonPage, Member
from numdino.pupils.marks import marks_of
from numdino.widgets.base.markup import Content, h
from numdino.widgets.teacher.address import page_and_parameters
from numdino.widgets.teacher.choices import GAME_PAGES
from numdino.widgets.teacher.class_list import day_words
from numdino.widgets.teacher.classes import Classes
from numdino.widgets.teacher.controls import button, copy_button, hint, row
from numdino.widgets.teacher.page import TeacherPage

_LINK, _DAY, _BEFORE = "homework", "homework-day", "before:"
_COUNTING_ANSWERS = 5
"""So many answers in Count are homework done."""


def _amount(member: Member, page: str) -> int:
    """It only grows, so what she has done since some moment is told without a clock."""
    return member.game_count if page in GAME_PAGES else member.progress.answered if page == "count" else 0


def give(classes: Classes, link: str) -> None:
    page = page_and_parameters(link)[0]
    before = {_BEFORE + member.id: _amount(member, page) or None for member in classes.members}
    classes.set(classes.without(_BEFORE) | before | {_LINK: link, _DAY: classes.today, "link": link})


def end(classes: Classes) -> None:
    classes.set(classes.without(_BEFORE) | {_LINK: None, _DAY: None})


def link_of(classes: Classes) -> str:
    return str(classes.setting(_LINK))


def is_where_the_code_leads(classes: Classes) -> bool:
    return bool(link_of(classes)) and link_of(classes) == classes.setting("link")


def render(
    page: TeacherPage, members: Sequence[Member], lessons: Sequence[LessonPage], *, is_loading: bool
) -> Content:
    classes = page.classes
    if not link_of(classes):
        return None
    name, parameters = page_and_parameters(link_of(classes))
    lesson = next((one for one in lessons if (one.name, one.is_test) == (name, "test" in parameters)), None)

    def state(member: Member) -> Literal["done", "begun", "not begun"]:
        if lesson and name not in GAME_PAGES:
            marks = marks_of(member, lesson)
            return "done" if marks.is_finished else "begun" if marks.has_begun else "not begun"
        since = _amount(member, name) - int(classes.setting(_BEFORE + member.id) or 0)
        return (
            "not begun"
            if since <= 0
            else "begun"
            if name == "count" and since < _COUNTING_ANSWERS
            else "done"
        )

    def named(label: str, wanted: str) -> Content:
        names = [member.label for member, its in states if its == wanted]
        return names and h("p", h("b", label), " ", ", ".join(names), data_state=wanted)

    is_known = lesson is not None or name in (*GAME_PAGES, "count")
    states = [(member, state(member)) for member in members if is_known]
    done = sum(its == "done" for _member, its in states)
    return h(
        "div.nd-t-link.nd-c-homework",
        h(
            "div.nd-t-spread",
            h(
                "div",
                h("h3", _("Homework: {page}", page=lesson.label if lesson else page.pages.get(name, name))),
                is_loading and not is_known and hint(_("Reading the questions from the notebook…")),
                is_known
                and hint(
                    _(
                        "Set {when}. Done by {some} of {all}.",
                        when=day_words(str(classes.setting(_DAY)), classes.today),
                        some=done,
                        all=len(members),
                    )
                ),
            ),
            row(copy_button(), button(_("End the homework"), "class_end_homework")),
        ),
        named(_("Not begun:"), "not begun"),
        named(_("Begun, but not finished:"), "begun"),
        h("p.nd-t-url", page.address.link(name, classes.with_code(parameters))),
    )
