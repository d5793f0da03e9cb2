"""`Lesson`: what our course and an educator's own notebook are written with."""

import reprlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from random import Random
from typing import Any

from numdino.exercises.draws import Draws
from numdino.exercises.exercise import Number
from numdino.exercises.item import Item, Picture
from numdino.language import in_language, language
from numdino.players.guard import explain
from numdino.widgets.course.cells import is_in_notebook
from numdino.widgets.course.chart import ChartPart
from numdino.widgets.course.kinds import question
from numdino.widgets.course.kinds.prediction import prediction
from numdino.widgets.course.overview import ContentsPart, SummaryPart
from numdino.widgets.course.part import Part, PartGroup
from numdino.widgets.course.prediction import PredictionPart, RevealPart
from numdino.widgets.course.question import QuestionPart


class Lesson(PartGroup):
    """Predictions, questions and charts that belong together. Text is Markdown with `$formulas$`.

    `name` keeps a student's work apart from that on other lessons. `lang` is the language of its text,
    which its buttons, numbers, charts and boards follow. Each method but `guess` shows a widget, unless its
    result is kept for later.

    >>> Lesson("coins", lang="de")
    Lesson('coins')
    """

    def __init__(self, name: str, *, lang: str = "en") -> None:
        self.name = _checked_name("a lesson", name)
        super().__init__(f"course:{name}:", lang)
        self.lang = language.translated_into or self.lang
        if is_in_notebook():
            language.of_notebook = self.lang

    def __repr__(self) -> str:
        return f"Lesson({self.name!r})"

    def __dir__(self) -> list[str]:
        """Tab completion offers the public names only."""
        return ["ask", "chart", "contents", "guess", "lang", "name", "predict", "reveal", "summary"]

    def predict(
        self,
        name: str,
        prompt: str,
        *,
        truth: Number | str,
        choices: Sequence[object] | None = None,
        most: Number | None = None,
        picture: Picture | None = None,
    ) -> Part:
        """Ask for a guess, which the rest of the page waits for.

        A `truth` between 0 and 1 is a chance, unless `most` makes it a number from 0 to `most`.

        `name`: for `guess` and `reveal`. `prompt`: the question.
        `choices`: answers to pick from, of which `truth` is one. `picture`: shown with the prompt.

        >>> lesson = Lesson("coins")
        >>> part = lesson.predict("heads", "The chance of heads?", truth=0.5)
        """
        with _naming("prediction", name):
            item = prediction(
                name=name, prompt=prompt, truth=truth, choices=choices, most=most, picture=picture
            )
            return PredictionPart(self, item, self.claim(f"{self.prefix}prediction:{name}"))

    def ask(
        self,
        name: str,
        prompt: str | Callable[[Random], Mapping[str, Any]],
        *,
        answer: Number | str | None = None,
        choices: Sequence[object] | None = None,
        tree: Mapping[str, Any] | None = None,
        picture: Picture | None = None,
        mistakes: Mapping[Any, Any] | None = None,
        hints: Sequence[str] = (),
        solution: str = "",
        gate: bool = False,
        within: Number = 0,
        is_chance: bool | None = None,
        extension: bool = False,
    ) -> Part:
        """Ask for a number, one of `choices`, the branches of a `tree`, or with no `answer` her own words.

        `mistakes` maps each usual wrong answer to its explanation. `hints` are shown one at a time, and then
        the `solution`. With `gate`, the rest of the page waits.

        A function in place of the prompt gives each pupil numbers of her own. It gets a `random.Random`, and
        returns a dict with the prompt and any of the other arguments.

        `name`: keeps her answer apart from the others.
        `prompt`: the question. `picture`: shown with it.
        `within`: how far off a number may be.
        `is_chance`: whether it is one, if the answer does not show that.
        `extension`: marks a question that she may skip.

        >>> part = Lesson("coins").ask("two-heads", "Two heads in two tosses?", answer=0.25)
        """
        given: dict[str, Any] = {
            "prompt": prompt,
            "answer": answer,
            "choices": choices,
            "tree": tree,
            "picture": picture,
            "mistakes": mistakes,
            "hints": hints,
            "solution": solution,
            "within": within,
            "is_chance": is_chance,
            "extension": extension,
        }

        def make(rng: Random) -> Item:
            nonlocal gate
            with _naming("question", name):
                drawn = _drawn(prompt, rng, [*given, "gate"]) if callable(prompt) else {}
                gate = drawn.pop("gate", gate)
                return question(name=name, **given | drawn)

        draws = Draws(name, make)
        with in_language(self.lang):
            item = draws.with_seed(0)
        with _naming("question", name):
            key = self.claim(f"{self.prefix}exercise:{name}")
        return QuestionPart(self, item, key, gate=gate, draws=draws if callable(prompt) else None)

    def chart(self, draw: Callable[..., Any], /, *, alt: str = "", **controls: Any) -> Part:
        """Show the matplotlib Figure that `draw` returns, when the student gets here.

        Each keyword becomes a control, as with `interact`. A `Board` passes its game, after every flip.

        `alt`: describes a figure of your own. `controls`: the keywords, which `draw` gets.

        >>> def draw(pairs):
        ...     return charts.tree(rules=Rules(pairs=pairs))
        >>> part = Lesson("coins").chart(draw, pairs=(1, 10))
        """
        with _naming("chart", getattr(draw, "__name__", "chart")):
            return ChartPart(self, draw, alt, controls)

    def guess(self, name: str) -> Fraction | str | None:
        """What the student predicted, or None if she has not yet.

        `name`: as given to `predict`.

        >>> lesson = Lesson("coins")
        >>> part = lesson.predict("heads", "The chance of heads?", truth=0.5)
        >>> lesson.guess("heads") is None
        True
        """
        return self.prediction_part(name).guess

    def reveal(self, name: str) -> Part:
        """Her guess beside the truth.

        `name`: as given to `predict`.

        >>> lesson = Lesson("coins")
        >>> part = lesson.predict("heads", "The chance of heads?", truth=0.5)
        >>> part = lesson.reveal("heads")
        """
        return RevealPart(self, self.prediction_part(name).key)

    def contents(self) -> Part:
        """Links to the lessons in this folder, "Hand in", and a bar that shows how far she is.

        >>> part = Lesson("coins").contents()
        """
        return ContentsPart(self, self.name)

    def summary(self, *, practice: Sequence[str] = ()) -> Part:
        """Her predictions, her exercises and points, and a link to the next lesson.

        `practice` names the questions of the notebook `practice` that fit this lesson, for one more link.

        >>> part = Lesson("coins").summary()
        """
        if not isinstance(practice, list | tuple):
            raise LessonError(f"practice must be a list of names of questions, not {reprlib.repr(practice)}")
        return SummaryPart(
            self, self.name, [_checked_name("a question to practise", name) for name in practice]
        )

    def claim(self, key: str) -> str:
        if any(part.key == key for part in self.asked()):
            raise ValueError("that name is used twice in this lesson. Give each its own")
        return key

    def prediction_part(self, name: str) -> PredictionPart:
        found = {part.item.name: part for part in self.of_type(PredictionPart)}
        if not isinstance(name, str) or name not in found:
            raise ValueError(
                f"{self!r} has no prediction {reprlib.repr(name)} so far, only {list(found)}. "
                "Check the name, and run the cell with its lesson.predict first."
            )
        return found[name]


def _drawn(function: Callable[[Random], Any], rng: Random, allowed: list[str]) -> dict[str, Any]:
    try:
        drawn = function(rng)
    except Exception as error:  # An author's function can fail in any way.
        raise ValueError(f"its function stops with {explain(error)}") from None
    if not isinstance(drawn, Mapping) or "prompt" not in drawn:
        raise ValueError(f"its function must return dict(prompt=..., answer=...), not {reprlib.repr(drawn)}")
    if unknown := [name for name in drawn if name not in allowed]:
        raise ValueError(f"its function returns {unknown[0]!r}, which is not one of {', '.join(allowed)}")
    return dict(drawn)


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
