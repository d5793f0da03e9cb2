"""A round of counting questions, for `count` and for `lesson`."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from random import Random
from typing import Any, Protocol

from numdino.engine.checks import whole_number, yes_or_no
from numdino.engine.shuffle import shuffled
from numdino.exercises import path
from numdino.exercises.counting import EXERCISES, LEVELS, Task, make_task
from numdino.exercises.progress import Answer, Progress
from numdino.exercises.skills import latest_skill
from numdino.language import _
from numdino.widgets.base.child_view import ChildView, confetti
from numdino.widgets.base.markup import Content, Markup, h, pic
from numdino.widgets.counting.kinds import QUESTION_KINDS
from numdino.widgets.counting.kinds.how_many import HowMany
from numdino.widgets.play.tap_counter import TapToCount

MIXED = "mixed"
QUESTIONS = 6
_FIRST_SIX = EXERCISES[:6]
_PRAISE = 1.6  # seconds


def exercises_at(level: int) -> tuple[str, ...]:
    """Six suit every level. The others begin with their first skill."""
    return tuple(name for name in EXERCISES if name in _FIRST_SIX or latest_skill(name, level))


@dataclass(frozen=True)
class Round:
    """All that it takes to ask the open question again."""

    exercise: str
    """What was chosen: one exercise, or `MIXED`."""
    seed: int
    level: int = 1
    kind: str = "how-many"
    """The open question's exercise."""
    done: int = 0
    wanted: int | None = None
    missed: bool = False
    run: int = 0
    """Questions right in a row at this level; below zero, missed in a row."""
    began_at: int = len(LEVELS)
    """Her own level when the round began."""

    def rng(self) -> Random:
        return Random(f"{self.seed} {self.done}")

    def task(self) -> Task:
        return make_task(self.kind, level=self.level, seed=self.rng().getrandbits(32), wanted=self.wanted)

    def to_data(self) -> dict[str, Any]:
        return {"version": 2, **asdict(self)}

    @classmethod
    def from_data(cls, data: Any) -> "Round":
        if data["version"] not in (1, 2) or not isinstance(data["seed"], int):
            raise ValueError("not a round of version 1 or 2")
        done = whole_number("done", data["done"], 0, QUESTIONS)
        if data["version"] == 1:
            in_turn = shuffled(_FIRST_SIX, Random(data["seed"]))[done % QUESTIONS]
            kind = in_turn if data["exercise"] == MIXED else data["exercise"]
            data = data | {"kind": kind, "run": 0, "began_at": len(LEVELS)}
        if data["exercise"] not in (MIXED, *EXERCISES) or data["kind"] not in EXERCISES:
            raise ValueError("not one of our exercises")
        return cls(
            data["exercise"],
            data["seed"],
            whole_number("level", data["level"], 1, len(LEVELS)),
            data["kind"],
            done,
            None if data["wanted"] is None else whole_number("wanted", data["wanted"], 0, 20),
            yes_or_no("missed", data["missed"]),
            whole_number("run", data["run"], -(10**6), 10**6),
            whole_number("began_at", data["began_at"], 1, len(LEVELS)),
        )


class Learner(Protocol):
    """Whoever keeps the child's answers."""

    def progress(self) -> Progress: ...
    def note_answer(self, answer: Answer) -> None: ...
    def note_round(self) -> None: ...


class Rounds(TapToCount):
    """Follows her path, unless an exercise, a level or a seed was chosen. `congratulate` ends a round."""

    stylesheets = ("art", "child", "things", "count")

    def __init__(self, view: ChildView, learner: Learner, congratulate: Callable[[], None]) -> None:
        super().__init__(view)
        self.learner, self._congratulate = learner, congratulate
        self.round = Round(MIXED, Random().getrandbits(32))
        self.question: HowMany | None = None
        self.is_shown = False
        self.linked_level: int | None = None
        self.is_seeded = False
        """Whether everyone with this seed gets the same questions, but for missed numbers that come back."""

    @property
    def _is_on_path(self) -> bool:
        return self.round.exercise == MIXED and self.linked_level is None and not self.is_seeded

    def ask(self) -> None:
        """Put the round's open question on the screen, or its end."""
        self.question = self.counter = None
        self.is_shown = True
        if self.round.done < QUESTIONS:
            self.question = QUESTION_KINDS[self.round.kind](
                self.view, self, self.round.task(), level=LEVELS[self.round.level], rng=self.round.rng()
            )
            self._asking_key = f"{self.round.seed}-{self.round.done}"
        self.prompt()

    def prompt(self) -> None:
        if self.question and self.question.is_solved:
            return self.ask()
        if self.question:
            self.view.tell(self.question.sentence())
        else:
            self._congratulate()

    def new_round(self, exercise: str, seed: int, level: int | None = None) -> None:
        progress = self.learner.progress()
        level = level or self.linked_level or path.level_in(progress, exercise)
        self.round = Round(exercise, seed, level, began_at=progress.level)
        self._plan(progress)
        self.view.cancel_later()
        self.ask()

    def go_to_level(self, level: int) -> None:
        if level != self.round.level:
            self.round = replace(self.round, level=level, run=0, missed=False)
            self._plan(self.learner.progress())

    def hide(self) -> None:
        self.is_shown, self.question, self.counter = False, None, None
        self.view.cancel_later()

    def _exercises(self) -> tuple[str, ...]:
        if self.round.exercise != MIXED:
            return (self.round.exercise,)
        # A seed gives the questions that it gave when there were six exercises and six levels.
        return _FIRST_SIX if self.is_seeded and self.round.level <= 6 else exercises_at(self.round.level)

    def _plan(self, progress: Progress) -> None:
        """Settle the open question."""
        now = self.round
        rng = Random(f"{now.seed} {now.done} plan")
        exercises = shuffled(self._exercises(), Random(now.seed))
        kind = exercises[now.done % len(exercises)]
        if self._is_on_path:
            plan = path.along_the_path(progress, rng)
        elif self.is_seeded:
            plan = path.Plan(kind, now.level, path.missed_number(progress, now.level))
        else:
            plan = path.in_exercise(progress, kind, now.level, rng)
        self.round = replace(now, kind=plan.exercise, level=plan.level, wanted=plan.wanted)

    # What the child does

    def act_answer(self, arg: object) -> None:
        if self.question and not self.question.is_solved:
            for choice in self.question.task.choices:
                if str(choice) == arg:
                    self.question.answer(choice)

    def act_pick(self, arg: object) -> None:
        if self.question and not self.question.is_solved:
            self.question.pick(arg)

    def act_again(self, _arg: object) -> None:
        if self.is_shown and not self.question:
            ended = self.round
            self.new_round(ended.exercise, ended.seed + 1, ended.level)

    # What the question reports

    def first_answer(self, number: int, truth: int, said: int) -> None:
        # After a reload a missed question is asked anew, but it has had its first answer.
        if not self.round.missed:
            self.learner.note_answer(Answer(self.round.kind, self.round.level, number, truth, said))

    def missed(self) -> None:
        self.round = replace(self.round, missed=True)

    def solved(self, praise: str) -> None:
        old, progress = self.round, self.learner.progress()
        run = min(old.run, 0) - 1 if old.missed else max(old.run, 0) + 1
        level = path.level_after(progress, self._exercises(), old.level, run)
        self.round = replace(
            old, level=level, done=old.done + 1, missed=False, run=run * (level == old.level)
        )
        self._plan(progress)
        if self.round.done == QUESTIONS:
            self.learner.note_round()
        self.view.tell(praise, chime="right")
        self.view.later(_PRAISE, self.ask, after_speech=True)

    def look_seconds(self) -> float:
        return self.learner.progress().look / 1000

    # Showing

    def render(self, ending: Callable[[], Content], egg: Callable[[], Content] = tuple) -> Content:
        """The end of a round shows what `ending` gives below its stars, and `egg` beside "Again"."""
        done, question = self.round.done, self.question
        steps = h(
            "div.nd-steps",
            (pic("star", key=step) if step < done else h("span", key=step) for step in range(QUESTIONS)),
            role="img",
            aria_label=_("Done: {done} of {total}", done=done, total=QUESTIONS),
        )
        cue = question is not None and pic(
            "star" if question.is_solved else question.cue, "nd-cue", key=question.is_solved
        )
        status = h("div.nd-asking", self.view.status_line(cue), data_kind=question and question.task.exercise)
        if not question:
            again = h("button.nd-go", pic("again"), _("Again"), act="again", data_focus=True)
            return status, steps, h("div.nd-ending", confetti(), ending(), h("div.nd-then", egg(), again))
        answers = question.answers()
        return (
            status,
            steps,
            h(
                "div.nd-task",
                question.picture(),
                h("div.nd-replies", answers) if answers else None,
                key=self._asking_key,
                data_choices=True,
                data_exercise=question.task.exercise,
            ),
        )


def crowned(badge: str) -> Markup:
    return h("span.nd-crowned", pic("crown"), pic(badge))
