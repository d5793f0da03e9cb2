"""The questions of a lesson, a pupil's work on them, and the marks that it earns."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, NamedTuple, Protocol

from numdino.exercises.item import Item
from numdino.exercises.work import Work
from numdino.language import _


class Entries(Protocol):
    """A pupil's `Record`."""

    def all(self, key: str, parse: Callable[[Any], Work]) -> list[Work]: ...


class Asked(NamedTuple):
    """One question or prediction of a notebook."""

    item: Item
    key: str
    """Of her work on it, in her record."""
    heading: str
    """As the page numbers it, such as "Exercise 3"."""
    lang: str
    is_drawn: bool = False
    """Whether each pupil has numbers of her own. Then `item` is an example; her answer has her prompt."""

    @property
    def test_key(self) -> str:
        """Of her answer to it in a test, which practice does not touch."""
        lesson, is_in_lesson, name = self.key.partition(":exercise:")
        return f"{lesson}:test:{name}" if is_in_lesson else f"{self.key}:test"

    def work(self, record: Entries, *, test: bool = False) -> Work:
        """On all her devices."""
        work = Work.joined(record.all(self.test_key if test else self.key, self.item.work_in))
        if self.item.is_prediction:
            return replace(work, answers=tuple(filter(self.item.was_asked_in, work.answers))).one_try()
        return work.one_try() if test else work


class Marks(NamedTuple):
    points: int
    most: int
    has_begun: bool
    is_finished: bool
    """A test that she has finished, or a lesson in which nothing but extensions is left to do."""


def marks(asked: Iterable[Asked], record: Entries, *, test: bool = False) -> Marks:
    """Her marks for a lesson, or for the same lesson as a test."""
    works = [(one.item, one.work(record, test=test)) for one in asked]
    left = [item for item, work in works if not (item.extension or work.is_done)]
    return Marks(
        points=sum(min(work.points, item.most_points) for item, work in works),
        most=sum(item.most_points for item, work in works),
        has_begun=any(work.answers or work.is_finished for item, work in works),
        is_finished=any(work.is_finished for item, work in works) if test else bool(works) and not left,
    )


def point_rule(*, test: bool = False) -> str:
    if test:
        return _("Each right answer earns one point. Extensions and answers in your own words earn none.")
    return _(
        "A question earns one point if it is answered right before its solution is shown. Hints are free. "
        "A question with choices must be right at the first try. Where there is “Another one”, any of them "
        "can earn the point. Predictions, extensions and answers in your own words earn none."
    )
