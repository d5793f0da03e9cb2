"""The question "How many?", on which every other kind of question builds."""

from random import Random
from typing import Protocol

from numdino.art import deal_kinds
from numdino.art.layouts import Spot, row_spots, scattered_spots
from numdino.exercises.counting import Hint, Level, Task, check
from numdino.language import N_, _
from numdino.widgets.base.child_view import ChildView
from numdino.widgets.base.markup import Content, h, numeral
from numdino.widgets.play.tap_counter import TapCounter

_HOW_MANY = {
    "pencil": N_("How many coloured pencils?"),
    "apple": N_("How many apples?"),
    "fish": N_("How many fish?"),
    "star": N_("How many stars?"),
    "balloon": N_("How many balloons?"),
    "car": N_("How many cars?"),
    "flower": N_("How many flowers?"),
    "duck": N_("How many ducks?"),
    "boat": N_("How many boats?"),
    "butterfly": N_("How many butterflies?"),
    "dot": N_("How many dots did you see?"),
}


class Score(Protocol):
    """The part that asks a question, and to which the question reports."""

    counter: TapCounter | None

    def things(self, kind: str, number: int) -> str: ...
    def give_hint(self, hint: Hint, *, opening: str = ..., then: str = ...) -> None: ...
    def first_answer(self, number: int, truth: int, said: int) -> None: ...
    def missed(self) -> None: ...
    def solved(self, praise: str) -> None: ...
    def look_seconds(self) -> float: ...


class HowMany:
    """One question on the screen. A subclass changes what differs for its kind."""

    cue = "hand"

    def __init__(self, view: ChildView, score: Score, task: Task, *, level: Level, rng: Random) -> None:
        self.view, self.score, self.task = view, score, task
        self.level, self.rng = level, rng
        self.kinds = deal_kinds(rng)
        self.kind = self.kinds[0]
        self.tried: list[int] = []
        self.is_solved = False
        self.score.counter = None
        self.lay_out()

    def spots(self, number: int) -> tuple[Spot, ...]:
        return scattered_spots(number, self.rng) if self.level.scattered else row_spots(number)

    def lay_out(self) -> None:
        self.score.counter = TapCounter(self.kind, self.spots(self.task.number))

    def sentence(self) -> str:
        return _(_HOW_MANY[self.kind])

    def praise(self) -> str:
        if self.task.number == 0:
            return _("Yes, none at all. That is zero!")
        return _("Yes, {things}!", things=self.score.things(self.kind, self.task.number))

    def pick(self, arg: object) -> None:
        """A tap that is not yet an answer."""

    def answer(self, said: int) -> None:
        if not self.tried:
            self.score.first_answer(self.task.number, self.task.answer, said)
        self.tried.append(said)
        if hint := check(self.task, said):
            self.score.missed()
            self.help(hint)
        else:
            self.is_solved = True
            self.score.solved(self.praise())

    def help(self, hint: Hint) -> None:
        self.score.give_hint(hint)

    def picture(self) -> Content:
        assert self.score.counter
        plate = self.task.number == 0 and h("span.nd-plate", role="img", aria_label=_("An empty plate"))
        return self.score.counter.render(plate, point=not self.is_solved)

    def unknown(self) -> Content:
        """The place of the answer in a picture."""
        return h("b.nd-unknown", numeral(self.task.answer) if self.is_solved else "?")

    def marks(self, choice: int) -> dict[str, bool]:
        right = self.is_solved and choice == self.task.answer
        return {"nd-right": right, "nd-tried": choice in self.tried and not right}

    def answers(self) -> Content:
        buttons = (
            h("button.nd-option", numeral(n), act="answer", arg=n, aria_label=n, classes=self.marks(n))
            for n in self.task.choices
        )
        return h("div.nd-numerals", buttons, data_choices=len(self.task.choices))
