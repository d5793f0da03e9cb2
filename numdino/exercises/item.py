"""What every kind of question or prediction can do. The kinds are in `widgets/course/kinds/`."""

import reprlib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from inspect import cleandoc
from typing import Any, ClassVar, NamedTuple

from markupsafe import Markup, escape

from numdino.engine.checks import whole_number
from numdino.exercises.work import MOST_TRIES, Answer, Try, Work, stored_text
from numdino.language import _


class Picture(NamedTuple):
    svg: str
    alt: str

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return f"<Picture: {self.alt}>"


class Form(NamedTuple):
    """What an item needs to draw its fields."""

    label: str
    """The id of the element that holds the prompt."""
    given: Try | None
    buttons: Markup
    is_locked: bool
    shows_verdict: bool = False
    takes_focus: bool = False
    keeps_draft: bool = False


class Printed(NamedTuple):
    """An item in the teacher's key and on a worksheet. All text but `lead` is Markdown."""

    prompt: str
    picture: Picture | None
    lead: str
    """What stands before the answer, such as "Answer:"."""
    answer: str
    solution: str = ""
    mistakes: Sequence[tuple[str, str]] = ()
    """Each usual wrong answer with its explanation."""
    choices: Sequence[str] = ()
    lines: int = 0
    """How many lines a worksheet leaves to write on."""
    blank: Picture | None = None
    """What she fills in on a worksheet."""
    filled: Picture | None = None
    """The same with its answers, for the key."""


class Wrong(NamedTuple):
    given: Markup
    why: str
    """Markdown, which may give the answer away."""
    pupils: int


class Column(NamedTuple):
    choice: str
    pupils: list[int]
    is_truth: bool


class Scale(NamedTuple):
    """Guesses along a number line."""

    guesses: list[tuple[int, Fraction]]
    truth: Fraction
    most: Fraction | None
    words: Callable[[Fraction], str]


class Summary(NamedTuple):
    """A class's work on one item. Show each part that is not None. A pupil is her place in the given list."""

    wrong: list[Wrong] | None = None
    """The commonest first. A pupil counts once for each, also if she has since been right."""
    columns: list[Column] | None = None
    scale: Scale | None = None
    texts: list[tuple[int, str]] | None = None


@dataclass(frozen=True, kw_only=True)
class Item:
    """One question or prediction, with its numbers. It shows, checks, stores and sums up its answers."""

    name: str
    prompt: str
    picture: Picture | None = None
    hints: Sequence[str] = ()
    solution: str = ""
    extension: bool = False

    is_prediction: ClassVar[bool] = False
    is_marked: ClassVar[bool] = True
    can_be_guessed: ClassVar[bool] = False
    """Whether trying again leads to the answer by itself. Then only a first try earns the point."""

    def __post_init__(self) -> None:
        checked_text("the question", self.prompt)
        if not isinstance(self.hints, list | tuple):
            raise ValueError(f"hints must be a list of sentences, not {reprlib.repr(self.hints)}")
        object.__setattr__(self, "hints", tuple(checked_text("a hint", hint) for hint in self.hints))
        if self.solution != "":
            checked_text("solution", self.solution)
        if not isinstance(self.picture, Picture | None):
            raise ValueError(f"picture must come from numdino.art.diagrams, not {reprlib.repr(self.picture)}")

    @property
    def answer_text(self) -> str:
        """The right answer, or a prediction's truth, as Markdown."""
        return ""

    @property
    def most_points(self) -> int:
        return int(self.is_marked and not self.extension)

    # Showing

    def fields(self, form: Form) -> Markup:
        raise NotImplementedError

    def text(self, given: Try) -> str:
        """What she gave, for a spreadsheet."""
        return given.typed

    def show(self, given: Try) -> Markup:
        """What she gave, for a page."""
        return escape(self.text(given))

    def feedback(self, given: Try) -> Markup:
        """What stands before the explanation of a wrong try."""
        return Markup()

    # Checking

    def read(self, fields: Mapping[str, Any]) -> str:
        """What she has typed into `fields`, as one text."""
        return str(fields.get("answer", "")).strip()

    def with_field(self, typed: str, name: str, value: object) -> str:
        """The text of `read`, after she has changed one field."""
        return self.read({name: value})

    def judge(self, typed: str) -> Try:
        raise NotImplementedError

    # Storing

    @property
    def answer_value(self) -> str:
        return ""

    def unanswered(self, draw: int = 0) -> Answer:
        return Answer(draw, cleandoc(self.prompt), self.answer_text, self.answer_value)

    def was_asked_in(self, answer: Answer) -> bool:
        """Whether this is still the question that she answered, perhaps in other words."""
        return answer.value == self.answer_value

    def scored(self, given: Try, before: Answer) -> Try:
        """With the point that it earns after what she has done `before`."""
        is_her_own = not before.saw_solution and not (self.can_be_guessed and before.wrong)
        return given._replace(point=given.verdict == "right" and is_her_own and bool(self.most_points))

    def work_in(self, data: Any) -> Work:
        """One device's stored entry, of any version."""
        return Work((self.old_answer(data),)) if data["version"] in (1, 2) else Work.from_data(data)

    def old_answer(self, data: Any) -> Answer:
        """Versions 1 and 2 kept no verdict, so what she typed is judged now."""
        wrong, helps = (whole_number(name, data[name], 0, 10**9) for name in ("wrong", "helps"))
        earlier = data["tries"][:MOST_TRIES] if data["version"] == 2 else []
        typed = [*earlier, *[data["typed"]] * (data["typed"] is not None and [data["typed"]] != earlier[-1:])]
        saw_solution = self.is_marked and helps > len(self.hints)
        answer = replace(self.unanswered(), wrong=wrong, helps=helps, saw_solution=saw_solution)
        return replace(answer, tries=tuple(self.scored(self.judge(stored_text(t)), answer) for t in typed))

    # Summing up

    def printed(self) -> Printed:
        lead = _("Answer:") if self.is_marked else _("Not marked.")
        return Printed(self.prompt, self.picture, lead, self.answer_text, self.solution)

    def summary(self, works: Sequence[Work]) -> Summary:
        spellings: dict[str, Counter[Try]] = {}
        by_pupil = [
            [one for answer in work.answers for one in answer.tries if one.verdict == "wrong"]
            for work in works
        ]
        meanings = self.meanings([one for wrong in by_pupil for one in wrong])
        for wrong in by_pupil:
            for meant, given in {meanings[one]: one for one in wrong}.items():
                spellings.setdefault(meant, Counter())[given] += 1
        commonest = ((ways.most_common(1)[0][0], ways.total()) for ways in spellings.values())
        listed = [Wrong(self.show(given), given.why, pupils) for given, pupils in commonest]
        return Summary(wrong=sorted(listed, key=lambda one: -one.pupils))

    def meanings(self, wrong: Sequence[Try]) -> dict[Try, str]:
        """Equal for two of a class's wrong tries that make the same mistake."""
        return {given: given.value for given in wrong}


def checked_text(name: str, value: Any) -> str:
    if not isinstance(value, str) or not value.strip():
        raise ValueError(f"{name} must be some text, not {reprlib.repr(value)}")
    return value


def checked_mistakes(mistakes: Any) -> dict[Any, str]:
    if not isinstance(mistakes, Mapping | None):
        raise ValueError(
            f"mistakes must be a dict from wrong answers to explanations, not {reprlib.repr(mistakes)}"
        )
    return {wrong: checked_text("a mistake's explanation", why) for wrong, why in (mistakes or {}).items()}
