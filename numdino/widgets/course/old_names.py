"""The names in the first notebooks that `numdino copy` handed out, which held no questions of their own.

`first_questions.json` holds their questions, as arguments of `Lesson.ask` and `Lesson.predict` with each
number as text. It stays as it is when our own notebooks change.
"""

import json
import reprlib
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Any

from numdino.exercises.writing import percent
from numdino.widgets.course.lesson import Lesson
from numdino.widgets.course.part import Part
from numdino.widgets.course.prediction import PredictionPart

__all__ = ["Ask", "Chart", "Contents", "Page", "Predict", "Reveal", "Summary", "percent"]

Contents, Reveal, Summary = Lesson.contents, Lesson.reveal, Lesson.summary


class Page(Lesson):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        pages = json.loads(Path(__file__).with_name("first_questions.json").read_bytes())
        if name not in pages:
            raise ValueError(f"the course has the pages {', '.join(pages)}, and not {name!r}")
        self._questions = pages[name]

    def arguments(self, call: str, name: str) -> dict[str, Any]:
        known = self._questions[call]
        if not isinstance(name, str) or name not in known:
            raise ValueError(f"{self.name} has {', '.join(known)}, and not {reprlib.repr(name)}")
        return dict(known[name])

    def claim(self, key: str) -> str:
        """In these notebooks a name may be used twice."""
        for part in self.asked():
            part.is_replaced = part.key == key
        return key

    def prediction_part(self, name: str) -> PredictionPart:
        """In these notebooks a chart may use a prediction whose cell has been deleted."""
        try:
            return super().prediction_part(name)
        except ValueError:
            hidden = Predict(self, name)
            assert isinstance(hidden, PredictionPart)
            self.parts.remove(hidden)
            return hidden


def Ask(page: Page, name: str, *, gate: bool = False) -> Part:
    given = page.arguments("ask", name)
    given["answer"], given["within"] = Fraction(given["answer"]), Fraction(given["within"])
    given["mistakes"] = {Fraction(value): why for value, why in given["mistakes"].items()}
    return page.ask(name, gate=gate, **given)


def Predict(page: Page, name: str) -> Part:
    given = page.arguments("predict", name)
    if "choices" not in given:
        given["truth"] = Fraction(given["truth"])
    return page.predict(name, **given)


def Chart(page: Page, draw: Callable[[], Any]) -> Part:
    return page.chart(draw)
