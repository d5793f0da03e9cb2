"""A question that checks its answer, explains the usual mistakes and helps in steps."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any
from zlib import crc32

from numdino.engine.checks import whole_number
from numdino.exercises.exercise import Exercise, Number, Verdict, exercise
from numdino.exercises.reading import LONGEST
from numdino.widgets.base.markup import Markup, h
from numdino.widgets.base.view import HtmlView
from numdino.widgets.base.visit import Store, versioned

_MARKS = {"right": "✓", "wrong": "✗", "unclear": "?"}
CHANCE_FORMS = "fraction, decimal or %"


def number_field(**attributes: Any) -> Markup:
    """A text field, so that fractions can be typed, which the browser neither completes nor corrects."""
    untouched = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}
    return h("input.nd-field", type="text", **untouched, **attributes)


@dataclass(frozen=True)
class Work:
    """What a student has done on one question."""

    typed: str | None = None
    wrong: int = 0
    helps: int = 0
    """The hints that were asked for; one more than there are is the solution."""

    @staticmethod
    def on(store: Store, key: str) -> "Work":
        return store.read(key, Work._from_data) or Work()

    @staticmethod
    def _from_data(data: Any) -> "Work":
        data = versioned(data, 1)
        if not isinstance(data["typed"], str | None):
            raise ValueError("what was typed must be text")
        wrong, helps = (whole_number(name, data[name], 0, 10**9) for name in ("wrong", "helps"))
        return Work(data["typed"], wrong, helps)

    def verdict(self, task: Exercise) -> Verdict | None:
        return None if self.typed is None else task.check(self.typed)

    def is_right(self, task: Exercise) -> bool:
        verdict = self.verdict(task)
        return verdict is not None and verdict.kind == "right"

    def saw_solution(self, task: Exercise) -> bool:
        return self.helps > len(task.hints)


class Asking(HtmlView):
    """Shows `task`, and keeps the work on it in the browser under `key`."""

    task: Exercise
    key: str
    heading = ""

    @property
    def work(self) -> Work:
        return Work.on(self.visit.device, self.key)

    def keep(self, work: Work) -> None:
        self.visit.device.write(self.key, {"version": 1, **asdict(work)})

    def act_check(self, fields: object) -> None:
        work = self.work
        if not isinstance(fields, dict) or work.is_right(self.task):
            return
        # One character too many is kept, so that a long answer is refused and not cut to a short one.
        typed = " ".join(str(fields.get("answer", "")).split())[: LONGEST + 1]
        is_new_try = typed != work.typed and self.task.check(typed).kind == "wrong"
        self.keep(replace(work, typed=typed, wrong=work.wrong + is_new_try))

    def act_help(self, _: object) -> None:
        work = self.work
        if not work.is_right(self.task) and not work.saw_solution(self.task):
            self.keep(replace(work, helps=work.helps + 1))

    def render(self) -> Markup:
        task, work, name = self.task, self.work, f"nd-{self.model_id}"
        verdict, is_right = work.verdict(task), work.is_right(task)
        field = number_field(
            id=name,
            name="answer",
            value=work.typed or "",
            placeholder=CHANCE_FORMS if task.is_chance else "a number",
            readonly=is_right,
        )
        # Buttons that have done their job stay, so that the keyboard's focus has somewhere to be.
        check = h("button.nd-button.nd-primary", "Check", type="submit", aria_disabled=is_right)
        return h(
            "div.nd-panel.nd-question",
            self.heading and h("p.nd-kicker", self.heading),
            h(
                "form",
                h("label.nd-wording", task.prompt, for_=name),
                h("div.nd-controls", field, check, self._help_button(work, is_right)),
                act="check",
            ),
            h("div.nd-told", verdict and told(verdict, work.typed or ""), role="status"),
            h("div.nd-helps", self._helps(work, is_right), aria_live="polite"),
            classes={"nd-solved": is_right},
        )

    def _help_button(self, work: Work, is_right: bool) -> Markup:
        left = len(self.task.hints) - work.helps
        label = "Show the solution" if left <= 0 else "Another hint" if work.helps else "Hint"
        spent = is_right or work.saw_solution(self.task)
        return h("button.nd-button", label, type="button", act="help", aria_disabled=spent)

    def _helps(self, work: Work, is_right: bool) -> Iterator[Markup]:
        task = self.task
        for number, hint in enumerate(task.hints[: work.helps], 1):
            yield h("p.nd-hint", h("b", f"Hint {number}. "), hint)
        if work.saw_solution(task) or (is_right and task.solution):
            yield h("p.nd-solution", h("b", "Solution. "), task.solution or f"It is {task.answer_text}.")


def told(verdict: Verdict, typed: str) -> Markup:
    """What was typed is repeated, so that a second wrong answer is seen, and heard, to be checked."""
    return h(
        f"p.nd-verdict.nd-{verdict.kind}",
        h("span.nd-mark", _MARKS[verdict.kind], aria_hidden=True),
        h("span", verdict.kind == "wrong" and h("b", f"Not {typed}. "), verdict.message),
    )


class Question(Asking):
    """A question whose answer is a number, typed as a fraction, a decimal or a percentage.

    `mistakes` maps each usual wrong answer to its explanation. `hints` are shown one at a time, and then
    the `solution`. The student's work is kept in her browser.
    """

    stylesheets = ("question",)

    def __init__(
        self,
        prompt: str,
        *,
        answer: Number,
        mistakes: Mapping[Any, str] | None = None,
        hints: Sequence[str] = (),
        solution: str = "",
    ) -> None:
        self.task = exercise("", prompt, answer=answer, mistakes=mistakes, hints=hints, solution=solution)
        # A question that has been rewritten starts afresh.
        self.key = f"question:{crc32(ascii((prompt, self.task.answer)).encode()):08x}"
        self.stored = (self.key,)
        super().__init__("nd-lesson")
