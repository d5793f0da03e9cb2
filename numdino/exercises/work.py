"""What a pupil has done about one question, as her record keeps it.

Each device stores only what was done on it. `Work.joined` puts the devices' entries together.
"""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple

from numdino.engine.checks import whole_number

VERSION = 3
MOST_TRIES, MOST_ANSWERS = 10, 20
VERDICTS = ("right", "wrong", "unclear", "kept")
STATES = ("right", "helped", "tried", "written", "not reached")


class Try(NamedTuple):
    typed: str
    verdict: str
    """One of `VERDICTS`. An answer that is not marked is `kept`, and an `unclear` one costs no try."""
    why: str = ""
    """What she was told, as Markdown."""
    value: str = ""
    """What the question's kind read in `typed`, such as the place of a choice."""
    point: bool = False


@dataclass(frozen=True)
class Answer:
    """Her tries with one set of numbers."""

    draw: int = 0
    prompt: str = ""
    """As she was asked, so with her numbers."""
    expected: str = ""
    """The right answer to that prompt, as Markdown."""
    value: str = ""
    """The right answer in a form that rewording leaves alone, to tell whether the question has changed."""
    tries: tuple[Try, ...] = ()
    """The first few, and the last."""
    wrong: int = 0
    helps: int = 0
    """How many hints she has seen, and one more for the solution."""
    saw_solution: bool = False

    @property
    def standing(self) -> Try | None:
        """The right try, or else the last."""
        return max(reversed(self.tries), key=lambda one: (one.point, one.verdict == "right"), default=None)

    @property
    def is_right(self) -> bool:
        return any(one.verdict == "right" for one in self.tries)

    @property
    def points(self) -> int:
        return int(any(one.point for one in self.tries))

    @property
    def state(self) -> str:
        """One of `STATES`."""
        if self.standing and self.standing.verdict == "kept":
            return "written"
        if self.helps:
            return "helped"
        return "right" if self.is_right else "tried" if self.tries else "not reached"

    def with_try(self, new: Try) -> "Answer":
        earlier = tuple(one for one in self.tries if one.verdict == "wrong")[:MOST_TRIES]
        return replace(self, tries=(*earlier, new), wrong=self.wrong + (new.verdict == "wrong"))

    def joined(self, later: "Answer") -> "Answer":
        return replace(
            later,
            tries=self.tries + later.tries,
            wrong=self.wrong + later.wrong,
            helps=max(self.helps, later.helps),
            saw_solution=self.saw_solution or later.saw_solution,
        )


@dataclass(frozen=True)
class Work:
    answers: tuple[Answer, ...] = ()
    """One for each draw that she was given, and one more if the question was changed."""
    is_finished: bool = False
    """In a test: whether she has finished it."""

    @property
    def best(self) -> Answer:
        """The answer that speaks for her: the one that earned a point, or came closest."""
        return max(
            reversed(self.answers),
            key=lambda one: (one.points, one.is_right, one.state == "right", one.state != "not reached"),
            default=Answer(),
        )

    @property
    def latest(self) -> Answer:
        return max(reversed(self.answers), key=lambda one: one.draw, default=Answer())

    @property
    def state(self) -> str:
        return self.best.state

    @property
    def points(self) -> int:
        return self.best.points

    @property
    def is_done(self) -> bool:
        """Whether she has been right, has seen a solution, or has given an answer that is not marked."""
        return any(one.is_right or one.saw_solution or one.state == "written" for one in self.answers)

    def like(self, other: Answer) -> Answer | None:
        """The answer here to the same numbers as `other`."""
        return next((one for one in self.answers if (one.draw, one.value) == (other.draw, other.value)), None)

    def with_answer(self, new: Answer) -> "Work":
        """In place of the one to the same numbers. Of many, the best and the latest are kept."""
        work = replace(self, answers=(*(one for one in self.answers if one is not self.like(new)), new))
        best, latest = work.best, work.answers[-MOST_ANSWERS:]
        return replace(work, answers=latest if best in latest else (best, *latest))

    @staticmethod
    def joined(devices: Iterable["Work"]) -> "Work":
        answers: dict[tuple[int, str], Answer] = {}
        is_finished = False
        for work in devices:
            is_finished |= work.is_finished
            for answer in work.answers:
                earlier = answers.get(numbers := (answer.draw, answer.value))
                answers[numbers] = earlier.joined(answer) if earlier else answer
        return Work(tuple(answers.values()), is_finished)

    def one_try(self) -> "Work":
        """Where one try is allowed and two devices each took one: a wrong one stands, or else the first."""
        given = [replace(answer, tries=(one,)) for answer in self.answers for one in answer.tries]
        return replace(self, answers=tuple(sorted(given, key=lambda answer: answer.points)[:1]))

    def to_data(self) -> dict[str, Any]:
        answers = [asdict(one) | {"tries": [each._asdict() for each in one.tries]} for one in self.answers]
        return {"version": VERSION, "answers": answers, "finished": self.is_finished}

    @staticmethod
    def from_data(data: Any) -> "Work":
        if data["version"] != VERSION:
            raise ValueError(f"not a pupil's answers of version {VERSION}")
        return Work(tuple(map(_answer, data["answers"][: 2 * MOST_ANSWERS])), data["finished"] is True)


def _answer(data: Any) -> Answer:
    draw, wrong, helps = (whole_number(name, data[name], 0, 10**9) for name in ("draw", "wrong", "helps"))
    return Answer(
        draw,
        _markdown(data["prompt"]),
        _markdown(data["expected"]),
        stored_text(data["value"]),
        tuple(map(_try, data["tries"][: 2 * MOST_TRIES])),
        wrong,
        helps,
        data["saw_solution"] is True,
    )


def _try(data: Any) -> Try:
    verdict = VERDICTS[VERDICTS.index(data["verdict"])]
    typed, value = stored_text(data["typed"]), stored_text(data["value"])
    return Try(typed, verdict, _markdown(data["why"]), value, data["point"] is True)


def stored_text(text: str) -> str:
    """Without control characters and halves of a character, which neither a page nor a workbook can hold."""
    if not isinstance(text, str):
        raise ValueError("what is typed and asked must be text")
    return (
        text
        if text.isprintable()
        else "".join(s if s.isprintable() or s in "\n\xa0\u200c\u200d" else " " for s in text)
    )


def _markdown(text: str) -> str:
    """It comes from a pupil's browser, so a picture in it becomes a link, which the page does not fetch."""
    return stored_text(text).replace("![", "! [")
