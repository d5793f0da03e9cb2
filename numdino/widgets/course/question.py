"""A question that checks its answer, explains the usual mistakes and helps in steps. In a test it has one
try and no help, and keeps its verdict until she has finished."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any
from zlib import crc32

from numdino.exercises.draws import Draws
from numdino.exercises.exercise import Number
from numdino.exercises.item import Form, Item
from numdino.exercises.questions import Asked
from numdino.exercises.work import Answer, Try
from numdino.language import _, ngettext
from numdino.widgets.base.markup import Content, Markup, h, join
from numdino.widgets.base.visit import versioned
from numdino.widgets.course import forms
from numdino.widgets.course.cells import is_in_notebook
from numdino.widgets.course.finishing import Finishing, is_finished
from numdino.widgets.course.kinds.number import number_question
from numdino.widgets.course.part import GROUPS, AskingPart, PartGroup
from numdino.words.markdown import markdown

_LONGEST_DRAFT = 20_000


class QuestionPart(AskingPart):
    def __init__(
        self, group: PartGroup, item: Item, key: str, *, gate: bool = False, draws: Draws | None = None
    ) -> None:
        """With `draws` each pupil has numbers of her own, and `item` is an example."""
        self._draws = draws
        self._unclear: Try | None = None
        self._is_another = False
        self._finishing = self.hold(Finishing(self))
        super().__init__(
            group,
            item,
            key,
            gate=(
                _("The page goes on once you have solved this. Hints are free.")
                if item.is_marked
                else _("The page goes on once you have answered.")
            )
            * gate,
        )

    @property
    def heading(self) -> str:
        return (
            _("Exercise {number} · extension", number=self.number)
            if self.item.extension
            else _("Exercise {number}", number=self.number)
        )

    def asked(self, seed: int | None = None) -> Asked:
        item = self._draws.with_seed(seed) if self._draws and seed is not None else self.item
        return Asked(item, self.key, "", self.lang, is_drawn=bool(self._draws))

    def fault(self, draws: int) -> str:
        """For `numdino check`: what is wrong with the question in that many draws, if anything."""
        seeds, errors = [], []
        for seed in range(draws if self._draws else 0):
            try:
                self.asked(seed)
                seeds.append(seed)
            except ValueError as error:
                errors.append(error)
        if errors:
            return f"in {len(errors)} of {draws} draws, {errors[0]}"
        fault = (self._draws and self._draws.fault(seeds)) or _bare_fraction(self.item)
        return fault and f"question {self.item.name!r}: {fault}"

    def forget_pupil(self) -> None:
        self._unclear, self._is_another = None, False

    def stays(self) -> bool:
        return self in self.group.picked

    def hers(self) -> tuple[Item, Answer]:
        """The question with her numbers, and what she has done with those."""
        work, item, draw = self.work, self.item, 0
        if self._draws and self.group.is_test:
            item = self._draws.in_test(self.group.visit.work.pupil_id)
        elif self._draws:
            pupil = self.group.visit.work.pupil_id
            draw = work.latest.draw if work.answers else self._draws.next_draw(pupil, [])
            item = self._draws.in_practice(pupil, draw)
        if self.group.is_test and work.answers:
            return item, work.best
        fitting = [answer for answer in work.answers if answer.draw == draw and item.was_asked_in(answer)]
        return item, max(fitting, key=lambda answer: answer.is_right, default=item.unanswered(draw))

    def _here(self, answer: Answer) -> Answer:
        """The part of `answer` that was given on this device."""
        return self.work_here.like(answer) or Answer(
            answer.draw, answer.prompt, answer.expected, answer.value
        )

    def _is_closed(self, answer: Answer) -> bool:
        """In a lesson, an answer that is not marked can always be changed."""
        return (bool(answer.tries) or is_finished(self.group)) if self.group.is_test else answer.is_right

    def _has_more_help(self, item: Item, answer: Answer) -> bool:
        has_more = answer.helps < len(item.hints) or (item.is_marked and not answer.saw_solution)
        return has_more and not (self.group.is_test or answer.is_right)

    def _offers_another(self, answer: Answer) -> bool:
        is_done = answer.is_right or answer.saw_solution or answer.state == "written"
        return bool(self._draws) and is_done and not self.group.is_test

    def act_check(self, fields: object) -> None:
        item, answer = self.hers()
        if not isinstance(fields, dict) or self._is_closed(answer):
            return
        given = item.judge(item.read(fields))
        self._unclear = given if given.verdict == "unclear" else None
        if self._unclear:
            return
        self.visit.tab.remove(self.work_key)
        if not (
            answer.standing
            and item.text(answer.standing) == item.text(given)
            and answer.standing.verdict == given.verdict
        ):
            self.keep_answer(self._here(answer).with_try(item.scored(given, answer)))

    def act_draft(self, text: object) -> None:
        """Her own words outlast a reload before she has sent them. They stay in this tab."""
        self.visit.tab.write(self.work_key, {"version": 1, "draft": str(text)[:_LONGEST_DRAFT]})

    def act_draft_field(self, changed: object) -> None:
        item, answer = self.hers()
        if isinstance(changed, list) and len(changed) == 2 and not self._is_closed(answer):
            draft = self._draft()
            self.act_draft(item.with_field(draft.typed if draft else "", str(changed[0]), changed[1]))

    def _draft(self) -> Try | None:
        return self.visit.tab.read(self.work_key, _stored_draft)

    def finish(self) -> None:
        """An answer that she has given and not locked in counts too, if it can be read."""
        (item, answer), draft = self.hers(), self._draft()
        if draft and not answer.tries and (given := item.judge(draft.typed.strip())).verdict != "unclear":
            self.keep_answer(self._here(answer).with_try(item.scored(given, answer)))
        self._unclear = None
        super().finish()

    def act_help(self, _arg: object) -> None:
        item, answer = self.hers()
        if self._has_more_help(item, answer):
            shows_solution = answer.helps >= len(item.hints)
            self.keep_answer(replace(self._here(answer), helps=answer.helps + 1, saw_solution=shows_solution))

    def act_another(self, _arg: object) -> None:
        if self._draws and self._offers_another(self.hers()[1]):
            pupil = self.group.visit.work.pupil_id
            draw = self._draws.next_draw(pupil, [answer.draw for answer in self.work.answers])
            self.keep_answer(self._draws.in_practice(pupil, draw).unanswered(draw))
            self._unclear, self._is_another = None, True

    def body(self) -> Content:
        if self.group.picked and not self.stays():
            return None
        (item, answer), name = self.hers(), f"nd-prompt-{self.model_id}"
        is_told = not self.group.is_test or is_finished(self.group)
        is_closed = self._is_closed(answer)
        given = answer.standing if is_closed else self._unclear or answer.standing
        if item.was_asked_in(answer):
            draft = None if is_closed else self._draft()
            form = Form(
                name,
                given if not draft or (given and given.typed == draft.typed) else draft,
                self._buttons(item, answer),
                is_locked=is_closed,
                shows_verdict=is_told or not is_closed,
                takes_focus=self._is_another,
                keeps_draft=self.group.is_test and not is_closed,
            )
            asking = forms.wording(item.prompt, name, item.picture), item.fields(form)
        else:  # Her one try in a test, at a question that has been changed since.
            asking = forms.wording(answer.prompt, name), h("p.nd-locked", given and given.typed)
        panel = h(
            "div.nd-panel.nd-question",
            self.heading and h("p.nd-kicker", self.heading),
            h("form", asking, act="check", key=answer.draw),
            h("div.nd-told", self._told(item, answer, given, is_told), self.unsaved(), role="status"),
            h("div.nd-helps", is_told and self._helps(item, answer), aria_live="polite"),
            self._another(answer),
            classes={
                "nd-solved": is_told and (answer.is_right or answer.state == "written"),
                "nd-is-locked": is_closed,
            },
            data_step=self.key,
        )
        return self._finishing.around(panel)

    def _buttons(self, item: Item, answer: Answer) -> Markup:
        """Those that have done their job stay, so that the keyboard's focus has somewhere to be."""
        is_closed = self._is_closed(answer)
        if self.group.is_test:
            return forms.submit((_("Locked in") if answer.tries else _("Lock it in")), spent=is_closed)
        hint = _("Another hint") if answer.helps else _("Hint")
        label = _("Show the solution") if answer.helps >= len(item.hints) and item.is_marked else hint
        return join(
            forms.submit((_("Check") if item.is_marked else _("Keep my answer")), spent=is_closed),
            (item.is_marked or bool(item.hints))
            and forms.button(label, "help", spent=not self._has_more_help(item, answer)),
        )

    def _told(self, item: Item, answer: Answer, given: Try | None, is_told: bool) -> Content:
        if given is None:
            if self.group.is_test:
                return is_told and forms.verdict("unclear", _("You did not answer this one."))
            was_changed = any(one.draw == answer.draw and one.tries for one in self.work.answers)
            return was_changed and h("p.nd-note-small", _("This question has changed since you answered it."))
        if given.verdict == "unclear":
            return forms.verdict("unclear", markdown(given.why))
        if self.group.is_test and (given.verdict == "kept" or not is_told):
            return h("p.nd-locked", _("Your answer is locked in."))
        if given.verdict == "kept":
            return forms.verdict(
                "right",
                (
                    _("Kept. It is not marked, and you can still change it.")
                    if self.visit.can_store
                    else _("Not saved")
                ),
            )
        if given.verdict == "right":
            return forms.verdict("right", markdown(given.why))
        # What she gave is repeated, so that a second wrong answer is seen, and heard, to be checked.
        why = (
            markdown(given.why)
            if given.why
            else not self.group.is_test and _("Think again, and try another.")
        )
        return forms.verdict("wrong", item.feedback(given), " ", why)

    def _helps(self, item: Item, answer: Answer) -> Iterator[Markup]:
        for number, hint in enumerate(item.hints[: answer.helps], 1):
            yield h("div.nd-hint", h("b", _("Hint {number}.", number=number)), " ", markdown(hint))
        solution = item.solution if item.was_asked_in(answer) else ""
        is_owed = item.is_marked and (answer.saw_solution or (self.group.is_test and not answer.is_right))
        if is_owed or (solution and (answer.is_right or answer.state == "written")):
            told = solution or _("The answer is: {answer}", answer=answer.expected)
            filled = is_owed and item.was_asked_in(answer) and item.printed().filled
            yield h(
                "div.nd-solution",
                h("b", _("Solution.")),
                " ",
                markdown(told),
                filled and forms.picture(filled),
            )

    def _another(self, answer: Answer) -> Content:
        if not self._offers_another(answer):
            return None
        solved = sum(one.is_right for one in self.work.answers)
        tally = ngettext("You have solved {n} like this.", "You have solved {n} like this.", solved)
        return forms.controls(
            forms.button(_("Another one"), "another"), solved > 1 and h("p.nd-note-small", tally)
        )


def _bare_fraction(item: Item) -> str:
    shown = item.printed()
    for text in (shown.prompt, *shown.choices, *item.hints, shown.solution, *dict(shown.mistakes).values()):
        # Without an r before the quotes, the \f of \frac is a form feed.
        if re.search(r"(\\f|\f)rac\{", re.sub("<code>.*?</code>", "", markdown(text))):
            return f"{text!r} has a fraction outside a formula. Put it between dollar signs"
    return ""


def _stored_draft(data: Any) -> Try:
    return Try(str(versioned(data, 1)["draft"]), "unclear")


class Question(QuestionPart):
    """A question on its own, whose answer is a number. `Lesson.ask` takes the same options, and more.

    `prompt`: the question, in Markdown with `$formulas$`.
    `answer`: the right number.
    `mistakes`: a dict from each usual wrong answer to its explanation.
    `hints`: shown one at a time, and then the `solution`.

    >>> Question("The chance of a pair on turn one?", answer=exact.first_turn().pair)
    <Question>
    """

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
        item = number_question(
            name="", prompt=prompt, answer=answer, mistakes=mistakes, hints=hints, solution=solution
        )
        # A question that has been rewritten starts afresh.
        key = f"question:{crc32(ascii((prompt, item.answer)).encode()):08x}"
        # Those of one notebook are one test.
        group = GROUPS.get("question:") if is_in_notebook() else None
        super().__init__(group or PartGroup("question:", "en"), item, key)
