"""What a lesson asks besides numbers, and what a student has done about any question."""

import reprlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from numdino.engine.checks import whole_number
from numdino.exercises.exercise import Exercise, Verdict, checked_number, checked_text
from numdino.exercises.reading import read_number
from numdino.exercises.writing import decimal, percent, written


@dataclass(frozen=True)
class WordQuestion:
    """A question with `choices`, or without them one that is answered in her own words and not marked."""

    name: str
    prompt: str
    choices: tuple[str, ...]
    answer: str | None
    mistakes: tuple[tuple[str, str], ...]
    hints: tuple[str, ...]
    solution: str
    extension: bool

    @property
    def answer_text(self) -> str:
        return self.answer or ""

    def check(self, text: str) -> Verdict:
        """The message is the author's explanation, or empty. With no answer, whatever she gives will do."""
        if not text or (self.choices and text not in self.choices):
            return Verdict("unclear", "")
        if self.answer in (None, text):
            return Verdict("right", "")
        return Verdict("wrong", dict(self.mistakes).get(text, ""))


AnyQuestion = Exercise | WordQuestion


def word_question(
    name: str,
    prompt: str,
    *,
    choices: Sequence[object] | None,
    answer: object,
    mistakes: Mapping[Any, str] | None,
    hints: Sequence[str],
    solution: str,
    extension: bool,
) -> WordQuestion:
    options = () if choices is None else _checked_choices(choices)
    if not isinstance(mistakes, Mapping | None):
        raise ValueError(
            f"mistakes must be a dict from choices to explanations, not {reprlib.repr(mistakes)}"
        )
    if mistakes and answer is None:
        raise ValueError("it has mistakes but no answer")
    if not isinstance(hints, list | tuple):
        raise ValueError(f"hints must be a list of sentences, not {reprlib.repr(hints)}")
    right = None if answer is None else _one_of(options, "the answer", answer)
    listed = {
        _one_of(options, "the mistake", choice): checked_text("a mistake's explanation", explanation)
        for choice, explanation in (mistakes or {}).items()
    }
    if right in listed:
        raise ValueError(f"the answer, {right!r}, is also listed as a mistake")
    return WordQuestion(
        name,
        checked_text("the question", prompt),
        options,
        right,
        tuple(listed.items()),
        tuple(checked_text("a hint", hint) for hint in hints),
        solution and checked_text("solution", solution),
        extension,
    )


def _checked_choices(choices: Sequence[object]) -> tuple[str, ...]:
    if not isinstance(choices, list | tuple | range) or len(choices) < 2:
        raise ValueError(f"choices must be a list of two or more, not {reprlib.repr(choices)}")
    options = tuple(checked_text("a choice", " ".join(str(choice).split())) for choice in choices)
    if twice := [option for option in options if options.count(option) > 1]:
        raise ValueError(f"the choice {twice[0]!r} stands twice")
    return options


def _one_of(choices: tuple[str, ...], what: str, value: object) -> str:
    if (text := " ".join(str(value).split())) not in choices:
        raise ValueError(f"{what} {value!r} is not among the choices {list(choices)}")
    return text


@dataclass(frozen=True)
class Prediction:
    """A guess that a student commits to before the truth appears: a choice's text, or a number."""

    name: str
    prompt: str
    truth: Fraction | str
    choices: tuple[str, ...]
    is_chance: bool
    most: Fraction | None

    def words(self, value: Fraction | str) -> str:
        if isinstance(value, str):
            return value
        return percent(value) if self.is_chance else decimal(value, 4)

    @property
    def truth_text(self) -> str:
        if isinstance(self.truth, str):
            return self.truth
        return written(self.truth, as_chance=True) if self.is_chance else decimal(self.truth)

    def stored(self, typed: str, guess: Fraction | str) -> dict[str, Any]:
        return {"version": 2, "typed": typed, "guess": str(guess)}

    def guess_in(self, data: Any) -> Fraction | str | None:
        """The guess in a stored entry, or None if the prediction has been rewritten and it no longer fits."""
        if data["version"] not in (1, 2) or not isinstance(data["typed"], str):
            raise ValueError("not a stored prediction")
        if data["version"] == 1:  # It holds a choice's index, or a number as she typed it.
            by_index = {str(index): choice for index, choice in enumerate(self.choices)}
            return by_index.get(data["typed"]) if self.choices else read_number(data["typed"])
        if self.choices:
            return str(data["guess"]) if data["guess"] in self.choices else None
        try:
            guess = Fraction(data["guess"][:200].lower().replace("e", "?"))  # no exponent, which can be huge
        except (ValueError, ZeroDivisionError):
            return None
        return guess if self.most is None or 0 <= guess <= self.most else None


def prediction(
    name: str, prompt: str, *, truth: object, choices: Sequence[object] | None, most: object
) -> Prediction:
    prompt = checked_text("the question", prompt)
    if choices is not None:
        options = _checked_choices(choices)
        return Prediction(name, prompt, _one_of(options, "the truth", truth), options, False, None)
    number = checked_number("truth", truth)
    is_chance = most is None and 0 <= number <= 1 and not isinstance(truth, int)
    end = Fraction(1) if is_chance else None if most is None else checked_number("most", most)
    if end is not None and not (end and 0 <= number <= end):
        raise ValueError(f"the truth, {decimal(number)}, is not between 0 and most={most}")
    return Prediction(name, prompt, number, (), is_chance, end)


@dataclass(frozen=True)
class Work:
    """What a student has done on one question."""

    typed: str | None = None
    wrong: int = 0
    helps: int = 0
    """The hints that were asked for; one more than there are is the solution."""
    tries: tuple[str, ...] = ()
    """Her first few wrong answers, in order."""

    def stored(self) -> dict[str, Any]:
        return {"version": 2, **asdict(self)}

    @staticmethod
    def from_stored(data: Any) -> "Work":
        tries = {1: [], 2: data.get("tries")}[data["version"]]
        if not isinstance(data["typed"], str | None) or not all(isinstance(text, str) for text in tries):
            raise ValueError("what was typed must be text")
        wrong, helps = (whole_number(name, data[name], 0, 10**9) for name in ("wrong", "helps"))
        return Work(data["typed"], wrong, helps, tuple(tries))

    def verdict(self, task: AnyQuestion) -> Verdict | None:
        return None if self.typed is None else task.check(self.typed)

    def is_right(self, task: AnyQuestion) -> bool:
        """For a question that is not marked: whether she has answered it."""
        verdict = self.verdict(task)
        return verdict is not None and verdict.kind == "right"

    def saw_solution(self, task: AnyQuestion) -> bool:
        return self.helps > len(task.hints)


class Asked(NamedTuple):
    """One question or prediction of a notebook."""

    item: AnyQuestion | Prediction
    key: str
    """Where the browser keeps a student's work on it."""
    heading: str
    """As the page numbers it, such as "Exercise 3"."""
    lang: str


class KeyEntry(NamedTuple):
    """What the teacher's key says about it, on the page and on paper. All but `lead` is Markdown."""

    prompt: str
    choices: tuple[str, ...]
    lead: str
    answer: str
    solution: str = ""
    mistakes: Sequence[tuple[str, str]] = ()


def key_entry(item: AnyQuestion | Prediction) -> KeyEntry:
    if isinstance(item, Prediction):
        return KeyEntry(item.prompt, item.choices, "Truth:", item.truth_text)
    if isinstance(item, WordQuestion):
        lead = "Not marked." if item.answer is None else "Answer:"
        return KeyEntry(item.prompt, item.choices, lead, item.answer_text, item.solution, item.mistakes)
    mistakes = [(written(value, as_chance=item.is_chance), why) for value, why in item.mistakes]
    return KeyEntry(item.prompt, (), "Answer:", item.answer_text, item.solution, mistakes)
