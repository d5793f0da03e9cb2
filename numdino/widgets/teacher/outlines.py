"""Finds the questions that a class has answered, in the notebooks that are served."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from numdino.language import _
from numdino.pupils.classwork import LessonPage
from numdino.widgets.course import folder


class Found(NamedTuple):
    lessons: list[LessonPage]
    """In the course's order, each test after its lesson."""
    is_loading: bool
    strays: int
    """How many answers are to questions that no notebook asks."""
    problems: dict[str, str]
    """By name, why a notebook did not run to its end."""


def find(
    pages: Sequence[folder.PageInfo], keys: Iterable[str], given: Collection[tuple[str, bool]], *, wait: bool
) -> Found:
    """The lessons that have one of the answers' `keys`, and those `given` by name and whether as a test.

    A notebook must run to tell its questions, so the likeliest go first, and only as many as needed.
    """
    missing, named = Counter(keys), {name for name, _is_test in given}
    likely = named | {key.split(":")[1] for key in missing}
    lessons, problems, is_loading = [], {}, False
    for page in sorted(pages, key=lambda page: page.name not in likely):
        # One that pupils have been given runs at once, to be ready for their first answer.
        if page.name not in named and (is_loading or not missing):
            continue
        if (outline := folder.outline(page.name, wait=wait)) is None:
            is_loading = True
            continue
        if outline.problem:
            problems[page.name] = outline.problem
        numbered = [
            asked._replace(heading=asked.heading or _("Question {number}", number=number))
            for number, asked in enumerate(outline.asked, 1)
        ]
        for is_test in (False, True):
            lesson = LessonPage(page.name, page.shown_title(), numbered, is_test)
            if sum(missing.pop(lesson.key(asked), 0) for asked in numbered) or (page.name, is_test) in given:
                lessons.append(lesson)
    places = {page.name: place for place, page in enumerate(pages)}
    lessons.sort(key=lambda lesson: places[lesson.name])
    return Found(lessons, is_loading, 0 if is_loading else missing.total(), problems)
