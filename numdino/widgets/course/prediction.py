"""A prediction, and later the same beside the truth."""

from fractions import Fraction

from numdino.exercises.questions import Prediction
from numdino.exercises.reading import LONGEST, read_guess
from numdino.exercises.writing import decimal
from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.course import forms
from numdino.widgets.course.drawing import at, exact_mark, guess_mark
from numdino.widgets.course.part import Part, PartGroup
from numdino.words import translated
from numdino.words.markdown import markdown


class PredictionPart(Part):
    """A guess cannot be changed, so a number is first read back to her, and locked at the second press."""

    item: Prediction

    def __init__(self, group: PartGroup, prediction: Prediction, key: str) -> None:
        self.item, self.key = prediction, key
        self._forget_typing()
        super().__init__(group, gate=group.words("gate.predict"))

    def start_again(self) -> None:
        super().start_again()
        self._forget_typing()

    def _forget_typing(self) -> None:
        self._typed = self._trouble = ""
        self._read_as: Fraction | None = None

    @property
    def heading(self) -> str:
        return self.words("prediction", number=self.number_among(Prediction))

    @property
    def guess(self) -> Fraction | str | None:
        return self.group.store.read(self.key, self.item.guess_in)

    def is_open(self) -> bool:
        return self.guess is not None

    def act_commit(self, fields: object) -> None:
        if self.is_open() or not isinstance(fields, dict):
            return
        item, typed, shown = self.item, " ".join(str(fields.get("guess", "")).split()), self._read_as
        self._forget_typing()
        if typed in item.choices:
            self.group.store.write(self.key, item.stored(typed, typed))
        elif item.choices:
            self._trouble = self.words("pick")
        else:
            self._typed = typed[: LONGEST + 1]
            try:
                self._read_as = read_guess(self._typed, is_chance=item.is_chance, most=item.most)
            except ValueError as error:
                self._trouble = translated(str(error))
            if shown is not None and shown == self._read_as:
                self.group.store.write(self.key, item.stored(self._typed, shown))
                self._forget_typing()

    def body(self) -> Content:
        item, words, guess, name = self.item, self.words, self.guess, f"nd-prompt-{self.model_id}"
        locked, is_read = guess is not None, bool(item.choices) or self._read_as is not None
        done = "locked" if self.visit.can_store else "unsaved"
        commit = forms.submit(words(done if locked else "lock" if is_read else "predict"), spent=locked)
        if item.choices:
            fields: Content = (
                forms.choices("guess", item.choices, guess, name, locked=locked),
                forms.controls(commit),
            )
        else:
            typed = self.group.store.read(self.key, lambda data: data["typed"]) if locked else self._typed
            hint = words("field.range", most=decimal(item.most, 6)) if item.most else words("field.number")
            hint = words("field.chance") if item.is_chance else hint
            fields = forms.controls(forms.number_field("guess", typed, hint, name, locked=locked), commit)
        said: Content = self._trouble and forms.verdict("unclear", self._trouble)
        if guess is not None:
            said = h("p.nd-locked", words("guess.yours"), " ", h("b", markdown(item.words(guess))))
        elif self._read_as is not None:
            said = h(
                "p.nd-read-as",
                words("guess.read"),
                " ",
                h("b", item.words(self._read_as)),
                ". ",
                words("guess.sure"),
            )
        return h(
            "div.nd-panel.nd-prediction",
            h("p.nd-kicker", self.heading),
            h("form", forms.wording(item.prompt, name), fields, act="commit", key=self.restarts),
            h("div.nd-told", said, self.unsaved(), role="status"),
        )

    def beside_truth(self) -> Markup:
        item, words, guess = self.item, self.words, self.guess
        prompt = h("div.nd-topic", markdown(item.prompt))
        if guess is None:
            return h("div.nd-compared", prompt, h("p", words("guess.missing", what=self.heading)))
        yours = words("guess.you"), " ", markdown(item.words(guess))
        truth = words("guess.truth"), " ", markdown(item.truth_text)
        if isinstance(guess, str) or isinstance(item.truth, str) or min(guess, item.truth) < 0:
            return h(
                "div.nd-compared",
                prompt,
                h("p.nd-legend.nd-yours", h("span", h("i.nd-guess"), h("span", yours))),
                h("p.nd-legend.nd-truth", h("span", h("i.nd-exact"), h("span", truth))),
            )
        larger = max(guess, item.truth)
        most = item.most or Fraction(10 ** len(str(int(larger))))
        # A small number needs a closer look than the whole range.
        end = next((most / part for part in (10, 4, 2) if larger <= most / part), max(most, larger))
        ends = (h("span", item.words(value)) for value in (Fraction(0), end))
        line = (
            h("p.nd-flag.nd-yours", yours, style=at(guess / end)),
            h("div.nd-rail", exact_mark(item.truth / end), guess_mark(guess / end), ends, aria_hidden=True),
            h("p.nd-flag.nd-truth", truth, style=at(item.truth / end)),
        )
        return h("div.nd-compared", prompt, h("div.nd-line", line))


class RevealPart(Part):
    def __init__(self, group: PartGroup, key: str) -> None:
        self._revealed = key
        super().__init__(group)

    def body(self) -> Content:
        # Looked up each time, since the prediction's cell may have been run again.
        return [
            h("div.nd-panel.nd-reveal", h("p.nd-kicker", part.heading), part.beside_truth())
            for part in self.group.asked()
            if isinstance(part, PredictionPart) and part.key == self._revealed
        ]
