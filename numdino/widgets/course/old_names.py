"""The names in the first notebooks that `numdino copy` handed out, which held no questions of their own.

They get them from our present notebook of the same name.
"""

import reprlib
from collections.abc import Callable
from typing import Any

from numdino.exercises.questions import AnyQuestion, Prediction
from numdino.exercises.writing import percent
from numdino.widgets.course import folder
from numdino.widgets.course.lesson import Lesson
from numdino.widgets.course.part import Part

__all__ = ["Ask", "Chart", "Contents", "Page", "Predict", "Reveal", "Summary", "percent"]

Contents, Reveal, Summary = Lesson.contents, Lesson.reveal, Lesson.summary


class Page(Lesson):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        outline = folder.original_outline(name)
        if outline.problem:
            raise ValueError(f"the course has no page {name!r} to take questions from: {outline.problem}")
        self._items = [asked.item for asked in outline.asked]

    def item(self, kind: Any, name: str) -> AnyQuestion | Prediction:
        items: dict[str, AnyQuestion | Prediction] = {
            item.name: item for item in self._items if isinstance(item, kind)
        }
        if name not in items:
            raise ValueError(f"{self.name} has {', '.join(items)}, and not {reprlib.repr(name)}")
        return items[name]

    def show(self, item: AnyQuestion | Prediction, *, gate: bool = False) -> Part:
        """Here a name could always be used twice."""
        for part in self.asked():
            part.is_replaced = part.item == item
        return super().show(item, gate=gate)

    def prediction_part(self, name: str) -> Any:
        """Here a chart could always use a prediction whose cell had been deleted."""
        if all(part.item != self.item(Prediction, name) for part in self.asked()):
            hidden = self.show(self.item(Prediction, name))
            self.parts.remove(hidden)
            return hidden
        return super().prediction_part(name)


def Ask(page: Page, name: str, *, gate: bool = False) -> Part:
    return page.show(page.item(AnyQuestion, name), gate=gate)


def Predict(page: Page, name: str) -> Part:
    return page.show(page.item(Prediction, name))


def Chart(page: Page, draw: Callable[[], Any]) -> Part:
    return page.chart(draw)
