"""A question that checks its answer, explains the usual mistakes and helps in steps."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any
from zlib import crc32

from numdino.exercises.exercise import Exercise, Number, Verdict, exercise
from numdino.exercises.questions import AnyQuestion, Work
from numdino.exercises.reading import LONGEST
from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.base.visit import versioned
from numdino.widgets.course import forms
from numdino.widgets.course.part import Part, PartGroup
from numdino.words import translated
from numdino.words.markdown import markdown, plain

LONGEST_TEXT = 2000
_TRIES_KEPT = 10


class QuestionPart(Part):
    item: AnyQuestion

    def __init__(self, group: PartGroup, task: AnyQuestion, key: str, *, gate: bool = False) -> None:
        self.item, self.key = task, key
        self.is_marked = task.answer is not None
        self._choices = () if isinstance(task, Exercise) else task.choices
        self._is_text = not (self.is_marked or self._choices)
        self._trouble = ""
        super().__init__(group, gate=group.words("gate.solve" if self.is_marked else "gate.answer") * gate)

    @property
    def heading(self) -> str:
        key = "extension" if self.item.extension else "exercise"
        return self.words(key, number=self.number_among(AnyQuestion))

    @property
    def work(self) -> Work:
        return self.group.store.read(self.key, Work.from_stored) or Work()

    def is_open(self) -> bool:
        return self.work.is_right(self.item) or (self.is_marked and self.work.saw_solution(self.item))

    def start_again(self) -> None:
        super().start_again()
        self._trouble = ""
        self.visit.tab.remove(self.key)

    def _is_closed(self) -> bool:
        """An answer that is not marked can always be changed."""
        return self.is_marked and self.work.is_right(self.item)

    def act_check(self, fields: object) -> None:
        if not isinstance(fields, dict) or self._is_closed():
            return
        work, typed = self.work, str(fields.get("answer", "")).strip()
        if isinstance(self.item, Exercise):
            # One character too many is kept, so that a long answer is refused and not cut to a short one.
            typed = " ".join(typed.split())[: LONGEST + 1]
        elif self.item.check(typed).kind == "unclear" or len(typed) > LONGEST_TEXT:
            problem = "pick" if self._choices else "text.long" if typed else "text.empty"
            self._trouble = self.words(problem, most=LONGEST_TEXT)
            return
        self._trouble = ""
        self.visit.tab.remove(self.key)
        if typed != work.typed and self.item.check(typed).kind == "wrong":
            work = replace(work, wrong=work.wrong + 1, tries=(*work.tries, typed)[:_TRIES_KEPT])
        self.group.store.write(self.key, replace(work, typed=typed).stored())

    def act_draft(self, text: object) -> None:
        """Her own words outlast a reload before she has sent them. They stay in this tab."""
        self.visit.tab.write(self.key, {"version": 1, "draft": str(text)[: 10 * LONGEST_TEXT]})

    def act_help(self, _: object) -> None:
        if self._has_more_help():
            self.group.store.write(self.key, replace(self.work, helps=self.work.helps + 1).stored())

    def _has_more_help(self) -> bool:
        steps = len(self.item.hints) + self.is_marked
        return self.work.helps < steps and not self._is_closed()

    def body(self) -> Content:
        task, words, work, is_closed = self.item, self.words, self.work, self._is_closed()
        name = f"nd-prompt-{self.model_id}"
        # Buttons that have done their job stay, so that the keyboard's focus has somewhere to be.
        check = forms.submit(words("check" if self.is_marked else "keep"), spent=is_closed)
        help_key = "hint.another" if work.helps else "hint.ask"
        label = words("solution.ask" if work.helps >= len(task.hints) and self.is_marked else help_key)
        more = (self.is_marked or bool(task.hints)) and forms.button(
            label, "help", spent=not self._has_more_help()
        )
        if isinstance(task, Exercise):
            hint = words("field.chance" if task.is_chance else "field.number")
            fields: Content = forms.controls(
                forms.number_field("answer", work.typed, hint, name, locked=is_closed), check, more
            )
        elif self._choices:
            fields = (
                forms.choices("answer", task.choices, work.typed, name, locked=is_closed),
                forms.controls(check, more),
            )
        else:
            draft = self.visit.tab.read(self.key, lambda data: str(versioned(data, 1)["draft"]))
            shown = work.typed if draft is None else draft
            box = h(
                "textarea.nd-field",
                shown,
                name="answer",
                rows=3,
                aria_labelledby=name,
                act="draft",
                data_live=True,
            )
            fields = box, forms.controls(check, more)
        return h(
            "div.nd-panel.nd-question",
            self.heading and h("p.nd-kicker", self.heading),
            h("form", forms.wording(task.prompt, name), fields, act="check", key=self.restarts),
            h("div.nd-told", self._told(work), self.unsaved(), role="status"),
            h("div.nd-helps", self._helps(work), aria_live="polite"),
            classes={"nd-solved": work.is_right(task)},
        )

    def _told(self, work: Work) -> Content:
        verdict = Verdict("unclear", "") if self._trouble else work.verdict(self.item)
        if verdict is None or (verdict.kind == "unclear" and not (verdict.message or self._trouble)):
            return None
        if verdict.message:
            said = markdown(verdict.message) if verdict.is_authors else translated(verdict.message)
        else:
            kept = "kept" if self.visit.can_store else "unsaved"
            said = self._trouble or self.words(f"choice.{verdict.kind}" if self.is_marked else kept)
        # What she gave is repeated, so that a second wrong answer is seen, and heard, to be checked.
        given = f"“{plain(work.typed or '')}”" if self._choices else work.typed
        return forms.verdict(
            verdict.kind, verdict.kind == "wrong" and h("b", self.words("not", typed=given), " "), said
        )

    def _helps(self, work: Work) -> Iterator[Markup]:
        task, words = self.item, self.words
        for number, hint in enumerate(task.hints[: work.helps], 1):
            yield h("div.nd-hint", h("b", words("hint", number=number)), " ", markdown(hint))
        if (self.is_marked and work.saw_solution(task)) or (work.is_right(task) and task.solution):
            solution = task.solution or words("solution.bare", answer=task.answer_text)
            yield h("div.nd-solution", h("b", words("solution")), " ", markdown(solution))


class Question(QuestionPart):
    """A question on its own, whose answer is a number. `Lesson.ask` takes the same options, and more."""

    heading = ""

    def __init__(
        self,
        prompt: str,
        *,
        answer: Number,
        mistakes: Mapping[Any, str] | None = None,
        hints: Sequence[str] = (),
        solution: str = "",
    ) -> None:
        task = exercise("", prompt, answer=answer, mistakes=mistakes, hints=hints, solution=solution)
        # A question that has been rewritten starts afresh.
        key = f"question:{crc32(ascii((prompt, task.answer)).encode()):08x}"
        super().__init__(PartGroup(key, "en"), task, key)

    def start_again(self) -> None:
        super().start_again()
        self.group.store.remove(self.key)
