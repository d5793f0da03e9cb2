"""`Lesson`: what our course and an educator's own notebook are written with."""

import reprlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

from numdino.exercises.exercise import Number, exercise
from numdino.exercises.questions import AnyQuestion, Prediction, prediction, word_question
from numdino.widgets.course.chart import ChartPart
from numdino.widgets.course.overview import ContentsPart, SummaryPart
from numdino.widgets.course.part import Part, PartGroup
from numdino.widgets.course.prediction import PredictionPart, RevealPart
from numdino.widgets.course.question import QuestionPart


class Lesson(PartGroup):
    """Predictions, questions and charts that belong together. Text is Markdown with `$formulas$`.

    `name` keeps a student's work apart from that on other lessons. `lang` sets the language of the buttons,
    verdicts, numbers and charts. Each method but `guess` returns a widget for a cell to end on.
    """

    def __init__(self, name: str, *, lang: str = "en") -> None:
        self.name = _checked_name("a lesson", name)
        super().__init__(f"course:{name}:", lang)
        self.lang = self.words.lang

    def __repr__(self) -> str:
        return f"Lesson({self.name!r})"

    def predict(
        self,
        name: str,
        prompt: str,
        *,
        truth: Number | str,
        choices: Sequence[object] | None = None,
        most: Number | None = None,
    ) -> Part:
        """Ask for a guess, which the rest of the page waits for.

        A `truth` between 0 and 1 is a chance, unless `most` makes it a number from 0 to `most`.
        """
        with _naming("prediction", name):
            return self.show(prediction(name, prompt, truth=truth, choices=choices, most=most))

    def ask(
        self,
        name: str,
        prompt: str,
        *,
        answer: Number | str | None = None,
        choices: Sequence[object] | None = None,
        mistakes: Mapping[Any, str] | None = None,
        hints: Sequence[str] = (),
        solution: str = "",
        gate: bool = False,
        within: Number = 0,
        is_chance: bool | None = None,
        extension: bool = False,
    ) -> Part:
        """Ask for a number, for one of the `choices`, or with no `answer` for her own words.

        `mistakes` maps each usual wrong answer to its explanation. `hints` are shown one at a time, and then
        the `solution`. With `gate`, the rest of the page waits.
        """
        shared: dict[str, Any] = {
            "mistakes": mistakes,
            "hints": hints,
            "solution": solution,
            "extension": extension,
        }
        with _naming("question", name):
            if choices is not None or answer is None:
                return self.show(
                    word_question(name, prompt, choices=choices, answer=answer, **shared), gate=gate
                )
            if isinstance(answer, str):
                raise ValueError(
                    f"the answer {answer!r} is text, so it needs choices. A number has no quotes"
                )
            task = exercise(name, prompt, answer=answer, within=within, is_chance=is_chance, **shared)
            return self.show(task, gate=gate)

    def chart(self, draw: Callable[..., Any], /, *, alt: str = "", **controls: Any) -> Part:
        """Show the matplotlib Figure that `draw` returns, when the student gets here.

        Each keyword becomes a control, as with `interact`. A `Board` passes its game, after every flip.
        """
        with _naming("chart", getattr(draw, "__name__", "chart")):
            return ChartPart(self, draw, alt, controls)

    def guess(self, name: str) -> Fraction | str | None:
        """What the student predicted, or None if she has not yet."""
        return self.prediction_part(name).guess

    def reveal(self, name: str) -> Part:
        """Her guess beside the truth."""
        return RevealPart(self, self.prediction_part(name).key)

    def contents(self) -> Part:
        """Links to the lessons in this folder, "Hand in" and "Start again"."""
        return ContentsPart(self, self.name)

    def summary(self) -> Part:
        """Her predictions, her exercises, and a link to the next lesson."""
        return SummaryPart(self, self.name)

    def show(self, item: AnyQuestion | Prediction, *, gate: bool = False) -> Part:
        key = f"{self.prefix}{'prediction' if isinstance(item, Prediction) else 'exercise'}:{item.name}"
        self.claim(key)
        if isinstance(item, Prediction):
            return PredictionPart(self, item, key)
        return QuestionPart(self, item, key, gate=gate)

    def claim(self, key: str) -> None:
        if any(part.key == key for part in self.asked()):
            raise ValueError("that name is used twice in this lesson. Give each its own")

    def prediction_part(self, name: str) -> PredictionPart:
        found = {part.item.name: part for part in self.asked() if isinstance(part, PredictionPart)}
        if not isinstance(name, str) or name not in found:
            raise ValueError(
                f"{self!r} has no prediction {reprlib.repr(name)} so far, only {list(found)}. "
                "Check the name, and run the cell with its lesson.predict first."
            )
        return found[name]


def _checked_name(what: str, name: object) -> str:
    if not isinstance(name, str) or not 0 < len(name.strip()) <= 100 or ":" in name:
        raise ValueError(f'{what} needs a short name with no colon, such as "ways", not {reprlib.repr(name)}')
    return name


class LessonError(ValueError):
    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback through our own code."""
        return [f"LessonError: {self}"]


@contextmanager
def _naming(what: str, name: object) -> Iterator[None]:
    """Says in an author's error which of her questions it is about."""
    _checked_name(f"a {what}", name)
    try:
        yield
    except ValueError as error:
        raise LessonError(f"{what} {name!r}: {error}") from None
