"""Finds the questions that a class has answered, in the notebooks that are served."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from numdino.results.classwork import LessonPage
from numdino.results.pupil import Pupil
from numdino.widgets.course import folder


class Found(NamedTuple):
    lessons: list[LessonPage]
    """The pages on which anyone is or has worked, the most worked on first."""
    is_loading: bool
    strays: int
    """How many answers are to questions that no notebook asks."""
    problems: dict[str, str]
    """By name, why a notebook did not run to its end."""


def find(
    pages: Sequence[folder.PageInfo], pupils: Sequence[Pupil], visited: Collection[str], *, wait: bool
) -> Found:
    """A notebook must run to tell its questions, so the likeliest go first, and only as many as needed."""
    missing = Counter(
        key for pupil in pupils for key in pupil.entries if key.startswith(("course:", "question:"))
    )
    likely = {*visited, *(key.split(":")[1] for key in missing)}
    lessons, problems, is_loading = [], {}, False
    for page in sorted(pages, key=lambda page: page.name not in likely):
        # One that pupils have open runs at once, to be ready for their first answer.
        if page.name not in visited and (is_loading or not missing):
            continue
        if (outline := folder.outline(page.name, wait=wait)) is None:
            is_loading = True
            continue
        if outline.problem:
            problems[page.name] = outline.problem
        if (work := sum(missing.pop(asked.key, 0) for asked in outline.asked)) or page.name in visited:
            numbered = [
                asked._replace(heading=asked.heading or f"Question {number}")
                for number, asked in enumerate(outline.asked, 1)
            ]
            lessons.append((work, LessonPage(page.name, page.title, numbered)))
    lessons.sort(key=lambda entry: -entry[0])
    return Found(
        [lesson for _, lesson in lessons], is_loading, 0 if is_loading else missing.total(), problems
    )
