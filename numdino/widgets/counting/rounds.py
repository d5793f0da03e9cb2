"""A round of counting questions, for `count` and for `lesson`."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass, replace
from random import Random
from typing import Any

from numdino.engine.checks import whole_number, yes_or_no
from numdino.engine.shuffle import shuffled
from numdino.exercises.counting import EXERCISES, LEVELS, Task, make_task
from numdino.exercises.progress import Progress
from numdino.widgets.base.child_view import ChildView, confetti
from numdino.widgets.base.markup import Content, Markup, h, pic
from numdino.widgets.base.visit import versioned
from numdino.widgets.counting.kinds import QUESTION_KINDS
from numdino.widgets.counting.kinds.how_many import HowMany
from numdino.widgets.play.tap_counter import TapToCount
from numdino.words import Words

MIXED = "mixed"
QUESTIONS = len(EXERCISES)
_PRAISE = 1.6  # seconds


@dataclass(frozen=True)
class Round:
    """All that it takes to ask the open question again."""

    exercise: str
    seed: int
    level: int
    done: int = 0
    wanted: int | None = None
    missed: bool = False

    def rng(self) -> Random:
        return Random(f"{self.seed} {self.done}")

    def task(self) -> Task:
        mixed = shuffled(EXERCISES, Random(self.seed))[self.done]
        exercise = mixed if self.exercise == MIXED else self.exercise
        return make_task(exercise, level=self.level, seed=self.rng().getrandbits(32), wanted=self.wanted)

    def to_data(self) -> dict[str, Any]:
        return {"version": 1, **asdict(self)}

    @classmethod
    def from_data(cls, stored: Any) -> "Round":
        data = versioned(stored, 1)
        if data["exercise"] not in (MIXED, *EXERCISES) or not isinstance(data["seed"], int):
            raise ValueError("not a round")
        return cls(
            data["exercise"],
            data["seed"],
            whole_number("level", data["level"], 1, len(LEVELS)),
            whole_number("done", data["done"], 0, QUESTIONS),
            None if data["wanted"] is None else whole_number("wanted", data["wanted"], 1, 10),
            yes_or_no("missed", data["missed"]),
        )


def summary(progress: Progress, words: Words) -> Markup:
    """For the adult: which numbers are secure, and which get confused."""
    confused = [
        words("summary.taken-for", number=number, other=other, times=times)
        for number, other, times in progress.confusions[:4]
    ]
    lists: dict[str, Sequence[object]] = {
        "secure": progress.secure,
        "practising": progress.practising,
        "confused": confused,
    }
    return h(
        "ul.nd-summary",
        h(
            "li",
            words("summary.level", level=progress.level, levels=len(LEVELS), top=LEVELS[progress.level].top),
        ),
        (
            h("li", words(f"summary.{key}", numbers=", ".join(map(str, items))))
            for key, items in lists.items()
            if items
        ),
    )


class Rounds(TapToCount):
    """`progress` opens the child's progress for a change, and `congratulation` words the end of a round."""

    stylesheets = ("art", "child", "count")

    def __init__(
        self,
        view: ChildView,
        first: Round,
        progress: Callable[[], AbstractContextManager[Progress]],
        congratulation: Callable[[], str],
    ) -> None:
        super().__init__(view)
        self.round, self.progress, self._congratulation = first, progress, congratulation
        self.question: HowMany | None = None
        self.is_shown = False
        self.linked_level: int | None = None

    def ask(self) -> None:
        """Put the round's open question on the screen, or its end."""
        self.question = self.counter = None
        self.is_shown = True
        if self.round.done < QUESTIONS:
            task, scattered = self.round.task(), LEVELS[self.round.level].scattered
            self.question = QUESTION_KINDS[task.exercise](
                self.view, self, task, scattered=scattered, rng=self.round.rng()
            )
            self._asking_key = f"{self.round.seed}-{self.round.done}"
        self.prompt()

    def prompt(self) -> None:
        if self.question and self.question.is_solved:
            return self.ask()
        if self.question:
            self.view.tell(self.question.sentence())
        else:
            self.view.tell(self._congratulation(), chime="end")

    def new_round(self, exercise: str, seed: int) -> None:
        with self.progress() as progress:
            start = self.linked_level
            wanted = progress.wanted(just_asked=None, start=start)
            self.round = Round(exercise, seed, progress.level_from(start), wanted=wanted)
        self.view.cancel_later()
        self.ask()

    def hide(self) -> None:
        self.is_shown, self.question, self.counter = False, None, None
        self.view.cancel_later()

    # What the child does

    def act_answer(self, arg: object) -> None:
        if self.question and not self.question.is_solved:
            for choice in self.question.task.choices:
                if str(choice) == arg:
                    self.question.answer(choice)

    def act_pick(self, arg: object) -> None:
        if self.question and not self.question.is_solved:
            self.question.pick(arg)

    def act_again(self, _: object) -> None:
        if self.is_shown and not self.question:
            self.new_round(self.round.exercise, self.round.seed + 1)

    # What the question reports

    def first_answer(self, number: int, said: int) -> None:
        # After a reload a missed question is asked anew, but it has had its first answer.
        if not self.round.missed:
            with self.progress() as progress:
                progress.note_answer(number, said)

    def missed(self) -> None:
        self.round = replace(self.round, missed=True)

    def solved(self, praise: str) -> None:
        assert self.question
        number, old, start = self.question.task.number, self.round, self.linked_level
        with self.progress() as progress:
            progress.note_question(number, right=not old.missed, start=start)
            wanted = progress.wanted(just_asked=number, start=start)
            self.round = Round(old.exercise, old.seed, progress.level_from(start), old.done + 1, wanted)
        self.view.tell(praise, chime="right")
        self.view.later(_PRAISE, self.ask, after_speech=True)

    def look_seconds(self, *, right: bool | None = None) -> float:
        with self.progress() as progress:
            if right is not None:
                progress.note_look(right=right)
            return progress.look / 1000

    # Showing

    def render(self, badge: str) -> Content:
        done, question = self.round.done, self.question
        steps = h(
            "div.nd-steps",
            (pic("star", key=step) if step < done else h("span", key=step) for step in range(QUESTIONS)),
            role="img",
            aria_label=self.view.words("count.progress", done=done, total=QUESTIONS),
        )
        if not question:
            with self.progress() as progress:
                return self.view.status_line(), self._ending(badge, steps, summary(progress, self.view.words))
        answers = question.answers()
        return (
            self.view.status_line(
                pic("star" if question.is_solved else question.cue, "nd-cue", key=question.is_solved)
            ),
            steps,
            h(
                "div.nd-task",
                question.picture(),
                h("div.nd-replies", answers) if answers else None,
                key=self._asking_key,
                data_exercise=question.task.exercise,
            ),
        )

    def _ending(self, badge: str, steps: Markup, for_adult: Markup) -> Markup:
        return h(
            "div.nd-ending",
            confetti(),
            h("span.nd-crowned", pic("crown"), pic(badge)),
            steps,
            h("button.nd-go", pic("again"), self.view.words("again"), act="again", data_focus=True),
            h("section", h("h2", self.view.words("adult.title")), for_adult),
        )
