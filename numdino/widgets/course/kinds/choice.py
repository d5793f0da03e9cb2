"""A question with choices. Her choice is stored by its words and by its place, so that it outlasts both a
new order and new words."""

import reprlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from numdino.exercises.item import Column, Form, Item, Printed, Summary, checked_mistakes, checked_text
from numdino.exercises.work import Answer, Try, Work
from numdino.language import _
from numdino.widgets.base.markup import Markup, h, join
from numdino.widgets.course import forms
from numdino.words.markdown import markdown, plain


@dataclass(frozen=True, kw_only=True)
class Poll(Item):
    """Choices of which none is right."""

    choices: tuple[str, ...]

    is_marked: ClassVar[bool] = False

    def fields(self, form: Form) -> Markup:
        return join(self.radios(form, "answer"), forms.controls(form.buttons))

    def radios(self, form: Form, name: str) -> Markup:
        chosen = form.given and self.text(form.given)

        def radio(choice: str) -> Markup:
            state = {"checked": choice == chosen, "disabled": form.is_locked and choice != chosen}
            takes_focus = form.takes_focus and choice == self.choices[0]
            draft = forms.drafted(form, name)
            box = h("input", type="radio", name=name, value=choice, data_focus=takes_focus, **state, **draft)
            return h("label.nd-choice", box, h("span", markdown(choice)))

        return h("div", map(radio, self.choices), role="radiogroup", aria_labelledby=form.label)

    def place(self, choice: str) -> str:
        return f"{self.choices.index(choice) + 1} of {len(self.choices)}"

    def in_present_words(self, choice: str, place: str) -> str:
        """Or in its old words, if there are now more choices or fewer."""
        if choice in self.choices:
            return choice
        return next((now for now in self.choices if self.place(now) == place), choice)

    def text(self, given: Try) -> str:
        return self.in_present_words(given.typed, given.value)

    def show(self, given: Try) -> Markup:
        """Only the author's own words are Markdown."""
        choice = self.text(given)
        return markdown(choice) if choice in self.choices else join(choice)

    def judge(self, typed: str) -> Try:
        if typed not in self.choices:
            return Try(typed, "unclear", _("Pick one of the answers first."))
        return Try(typed, "kept", value=self.place(typed))

    def printed(self) -> Printed:
        return super().printed()._replace(choices=self.choices)

    def summary(self, works: Sequence[Work]) -> Summary:
        chosen = [(given := work.best.standing) and self.text(given) for work in works]
        earlier_words = (
            choice.replace("![", "! [") for choice in chosen if choice and choice not in self.choices
        )
        return Summary(
            columns=[
                Column(
                    choice, [n for n, hers in enumerate(chosen) if hers == choice], choice == self.answer_text
                )
                for choice in dict.fromkeys([*self.choices, *earlier_words])
            ]
        )


@dataclass(frozen=True, kw_only=True)
class ChoiceQuestion(Poll):
    answer: str
    mistakes: tuple[tuple[str, str], ...]

    is_marked: ClassVar[bool] = True
    can_be_guessed: ClassVar[bool] = True

    @property
    def answer_text(self) -> str:
        return self.answer

    def feedback(self, given: Try) -> Markup:
        return h("b", _("Not {typed}.", typed=f"“{plain(self.text(given))}”"))

    def judge(self, typed: str) -> Try:
        given = super().judge(typed)
        if given.verdict == "unclear":
            return given
        if typed == self.answer:
            return given._replace(verdict="right", why=_("Right!"))
        return given._replace(verdict="wrong", why=dict(self.mistakes).get(typed, ""))

    @property
    def answer_value(self) -> str:
        return self.place(self.answer)

    def was_asked_in(self, answer: Answer) -> bool:
        return self.in_present_words(answer.expected, answer.value) == self.answer

    def printed(self) -> Printed:
        return super().printed()._replace(mistakes=self.mistakes)

    def summary(self, works: Sequence[Work]) -> Summary:
        return Item.summary(self, works)

    def meanings(self, wrong: Sequence[Try]) -> dict[Try, str]:
        return {given: self.text(given) for given in wrong}


def choice_question(choices: Any, answer: object, mistakes: Any, **common: Any) -> Poll:
    options = checked_choices(choices)
    if answer is None:
        return Poll(choices=options, **common)
    right = one_of(options, "the answer", answer)
    listed = {one_of(options, "the mistake", wrong): why for wrong, why in checked_mistakes(mistakes).items()}
    listed.pop(right, None)
    return ChoiceQuestion(choices=options, answer=right, mistakes=tuple(listed.items()), **common)


def checked_choices(choices: Any) -> tuple[str, ...]:
    if not isinstance(choices, list | tuple | range) or len(choices) < 2:
        raise ValueError(f"choices must be a list of two or more, not {reprlib.repr(choices)}")
    options = tuple(checked_text("a choice", " ".join(str(choice).split())) for choice in choices)
    if twice := [option for option in options if options.count(option) > 1]:
        raise ValueError(f"the choice {twice[0]!r} stands twice")
    return options


def one_of(choices: tuple[str, ...], what: str, value: object) -> str:
    if (text := " ".join(str(value).split())) not in choices:
        raise ValueError(f"{what} {value!r} is not among the choices {list(choices)}")
    return text
