"""Exercises and predictions, and a prediction beside the truth."""

from fractions import Fraction

from numdino.exercises.exercise import Verdict
from numdino.exercises.prediction import Prediction
from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.course.drawing import at, exact_mark, guess_mark
from numdino.widgets.course.page import Page, Part
from numdino.widgets.course.question import CHANCE_FORMS, Asking, Work, number_field, told


class Ask(Part, Asking):
    """One of the page's exercises. With `gate`, the page waits for its answer, or for its solution."""

    def __init__(self, page: Page, name: str, *, gate: bool = False) -> None:
        super().__init__(page, gate="The page goes on once you have solved this. Hints are free." * gate)
        self.task = page.exercise(name)
        self.key = page.key("exercise", name)
        self.heading = (
            f"Exercise {page.exercises.index(self.task) + 1}" + " · extension" * self.task.extension
        )

    def is_open(self) -> bool:
        work = Work.on(self.page.store, self.key)
        return work.is_right(self.task) or work.saw_solution(self.task)

    def body(self) -> Content:
        return Asking.render(self)


class Predict(Part):
    """Asks for a guess, which cannot be changed afterwards. The page waits for it."""

    def __init__(self, page: Page, name: str) -> None:
        super().__init__(page, gate="The page goes on once you have locked in a guess. Nobody marks it.")
        self.prediction = page.prediction(name)
        self._trouble = ""

    def is_open(self) -> bool:
        return self.page.guess(self.prediction.name) is not None

    def act_commit(self, fields: object) -> None:
        if self.is_open() or not isinstance(fields, dict):
            return
        typed = " ".join(str(fields.get("guess", "")).split())
        try:
            self.prediction.read(typed)
        except ValueError as error:
            self._trouble = str(error)
            return
        self._trouble = ""
        self.page.store.write(
            self.page.key("prediction", self.prediction.name), {"version": 1, "typed": typed}
        )

    def body(self) -> Content:
        prediction, guess = self.prediction, self.page.guess(self.prediction.name)
        locked = guess is not None
        label = "Locked in" if locked else "Lock it in"
        commit = h("button.nd-button.nd-primary", label, type="submit", aria_disabled=locked)
        fields = self._choices if prediction.kind == "choice" else self._field
        said: Content = self._trouble and told(Verdict("unclear", self._trouble), "")
        if guess is not None:
            said = h("p.nd-locked", "Your prediction: ", h("b", prediction.words(guess)), ". Let's find out.")
        return h(
            "div.nd-panel.nd-prediction",
            h("p.nd-kicker", "Predict"),
            h("form", fields(guess, commit), act="commit"),
            h("div.nd-told", said, role="status"),
        )

    def _field(self, guess: Fraction | None, commit: Markup) -> Content:
        prediction, name = self.prediction, f"nd-{self.model_id}"
        key = self.page.key("prediction", prediction.name)
        field = number_field(
            id=name,
            name="guess",
            value="" if guess is None else self.page.store.read(key, lambda data: data["typed"]),
            placeholder=CHANCE_FORMS if prediction.kind == "chance" else f"0 to {prediction.most}",
            readonly=guess is not None,
        )
        return h("label.nd-wording", prediction.prompt, for_=name), h("div.nd-controls", field, commit)

    def _choices(self, guess: Fraction | None, commit: Markup) -> Content:
        options = (
            h(
                "label.nd-choice",
                h(
                    "input",
                    type="radio",
                    name="guess",
                    value=index,
                    checked=guess == index,
                    disabled=guess not in (None, index),
                ),
                option,
            )
            for index, option in enumerate(self.prediction.options)
        )
        return h("fieldset", h("legend.nd-wording", self.prediction.prompt), options), h(
            "div.nd-controls", commit
        )


class Reveal(Part):
    """The student's prediction beside the truth."""

    def __init__(self, page: Page, name: str) -> None:
        super().__init__(page)
        self.prediction = page.prediction(name)

    def body(self) -> Content:
        guess = self.page.guess(self.prediction.name)
        return h(
            "div.nd-panel.nd-reveal", h("p.nd-kicker", "Your prediction"), compared(self.prediction, guess)
        )


def compared(prediction: Prediction, guess: Fraction | None) -> Markup:
    topic = h("p.nd-topic", prediction.topic)
    if guess is None:
        return h("div.nd-compared", topic, h("p", "Lock in your prediction first."))
    yours, truth = f"You: {prediction.words(guess)}", f"Truth: {prediction.truth_text}"
    if prediction.kind == "choice":
        return h(
            "div.nd-compared",
            topic,
            h("p.nd-legend.nd-yours", h("span", h("i.nd-guess"), yours)),
            h("p.nd-legend.nd-truth", h("span", h("i.nd-exact"), truth)),
        )
    # A small number needs a closer look than the whole range.
    end = next(
        end
        for end in (Fraction(prediction.most, part) for part in (10, 4, 2, 1))
        if max(guess, prediction.truth) <= end
    )
    ends = (h("span", prediction.words(value)) for value in (Fraction(0), end))
    return h(
        "div.nd-compared",
        topic,
        h(
            "div.nd-line",
            h("p.nd-flag.nd-yours", yours, style=at(guess / end)),
            h(
                "div.nd-rail",
                exact_mark(prediction.truth / end),
                guess_mark(guess / end),
                ends,
                aria_hidden=True,
            ),
            h("p.nd-flag.nd-truth", truth, style=at(prediction.truth / end)),
        ),
    )
