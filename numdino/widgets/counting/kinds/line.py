"""The question "What is missing?": numerals in order on stepping stones, and one bare stone."""

from numdino.exercises.counting import Hint
from numdino.language import _
from numdino.widgets.base.link import index_of
from numdino.widgets.base.markup import Content, Markup, h, numeral, pic
from numdino.widgets.counting.kinds.how_many import HowMany
from numdino.widgets.play.tap_counter import number_word


class Line(HowMany):
    cue = "eye"

    def lay_out(self) -> None:
        line = self.task.numerals
        self.dino_on = line[max(line.index(self.task.answer) - 1, 0)]
        self.shows_towers = self.shows_answer = False

    def sentence(self) -> str:
        return _("Which number is missing?")

    def praise(self) -> str:
        self.dino_on = number = self.task.answer
        if number == self.task.numerals[0]:
            return _("Yes, {number} comes before {next}!", number=number, next=number + 1)
        return _("Yes, {number} comes after {previous}!", number=number, previous=number - 1)

    def pick(self, arg: object) -> None:
        if (place := index_of(arg, len(self.task.numerals))) is not None:
            self.dino_on = number = self.task.numerals[place]
            is_bare = number == self.task.answer and not self.shows_answer
            self.view.say(self.sentence() if is_bare else number_word(number))

    def help(self, hint: Hint) -> None:
        """A neighbour calls for saying the numbers in order; an answer far off, for growing towers."""
        said, line = self.tried[-1], self.task.numerals
        if hint == "frame" and said not in line and not self.shows_towers:
            self.shows_towers = True
            self.view.cancel_later()
            return self.view.tell(_("Each tower has one more. Count the yellow one."))
        if said in line:
            self.dino_on = said
            self.view.tell(_("{number} is here already. Let's say them in order.", number=said))
        else:
            self.view.tell(_("Let's say them in order."))
        # With the gap at the start, there is nothing to count on from but the other end.
        self.view.later(
            1.2, lambda: self._hop(line[::-1] if self.task.answer == line[0] else line), after_speech=True
        )

    def _hop(self, stones: tuple[int, ...]) -> None:
        if not stones:
            self.dino_on = self.task.answer
            return self.view.tell(_("{number} is missing. Tap it below.", number=self.task.answer))
        self.dino_on = stones[0]
        self.shows_answer |= self.dino_on == self.task.answer
        self.view.say(number_word(self.dino_on))
        self.view.later(0.85, lambda: self._hop(stones[1:]), after_speech=True)

    def _stone(self, place: int, number: int) -> Markup:
        is_gap = number == self.task.answer
        is_bare = is_gap and not (self.is_solved or self.shows_answer)
        tower = h("span.nd-cubes", (h("i") for _cube in range(number)), aria_hidden=True)
        stone = h(
            "button.nd-stone",
            "?" if is_bare else numeral(number),
            act="pick",
            arg=place,
            aria_label=_("The missing number") if is_bare else number,
        )
        return h(
            "div", self.shows_towers and tower, stone, classes={"nd-missing": is_gap and not self.is_solved}
        )

    def picture(self) -> Content:
        line = self.task.numerals
        return h(
            "div.nd-number-line",
            (self._stone(place, number) for place, number in enumerate(line)),
            pic("dino", "nd-hopper", style=f"--nd-at:{line.index(self.dino_on)}"),
            style=f"--nd-stones:{len(line)};--nd-tall:{5 if line[-1] <= 5 else 10}",
            classes={"nd-with-towers": self.shows_towers},
        )
