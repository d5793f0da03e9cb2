"""A prediction, and later the same beside the truth."""

from fractions import Fraction

from numdino.exercises.item import Form
from numdino.exercises.work import Try
from numdino.language import _
from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.course import forms
from numdino.widgets.course.kinds.prediction import Prediction
from numdino.widgets.course.part import AskingPart, Part, PartGroup
from numdino.words.markdown import markdown


class PredictionPart(AskingPart):
    """A guess cannot be changed, so a number is first read back to her, and locked at the second press."""

    item: Prediction

    def __init__(self, group: PartGroup, prediction: Prediction, key: str) -> None:
        self._unlocked: Try | None = None
        super().__init__(
            group,
            prediction,
            key,
            gate=_("The page goes on once you have locked in a guess. Nobody marks it."),
        )

    @property
    def heading(self) -> str:
        return _("Prediction {number}", number=self.number)

    @property
    def guess(self) -> Fraction | str | None:
        given = self.work.best.standing
        return given and self.item.guess(given)

    def forget_pupil(self) -> None:
        self._unlocked = None

    def act_commit(self, fields: object) -> None:
        if self.is_open() or self.group.is_test or not isinstance(fields, dict):
            return
        given, shown = self.item.judge(self.item.read(fields)), self._unlocked
        self._unlocked = given
        if given.verdict == "kept" and (not self.item.is_read_back or (shown and shown.value == given.value)):
            self.keep_answer(self.item.unanswered().with_try(given))
            self._unlocked = None

    def body(self) -> Content:
        if self.group.picked:
            return None
        item, locked = self.item, self.work.best.standing
        given, name = locked or self._unlocked, f"nd-prompt-{self.model_id}"
        is_read = not item.is_read_back or (given and given.verdict == "kept")
        done = _("Locked in") if self.visit.can_store else _("Not saved")
        commit = forms.submit(
            done if locked else (_("Lock it in") if is_read else _("Predict")), spent=bool(locked)
        )
        said: Content = None
        if locked:
            said = h("p.nd-locked", _("Your prediction:"), " ", h("b", item.show(locked)))
        elif given and given.verdict == "kept":
            said = h(
                "p.nd-read-as",
                _("That reads as"),
                " ",
                h("b", item.show(given)),
                ". ",
                _("Lock it in, or type another."),
            )
        elif given:
            said = forms.verdict("unclear", given.why)
        fields = item.fields(Form(name, given, commit, is_locked=bool(locked)))
        return h(
            "div.nd-panel.nd-prediction",
            h("p.nd-kicker", self.heading),
            h("form", forms.wording(item.prompt, name, item.picture), fields, act="commit"),
            h("div.nd-told", said, self.unsaved(), role="status"),
            data_step=self.key,
        )

    def beside_truth(self) -> Markup:
        given = self.work.best.standing
        compared = (
            self.item.beside_truth(given) if given else h("p", _("Make “{what}” first.", what=self.heading))
        )
        return h("div.nd-compared", h("div.nd-topic", markdown(self.item.prompt)), compared)


class RevealPart(Part):
    def __init__(self, group: PartGroup, key: str) -> None:
        self._revealed = key
        super().__init__(group)

    def body(self) -> Content:
        # Looked up each time, since the prediction's cell may have been run again.
        return [
            h("div.nd-panel.nd-reveal", h("p.nd-kicker", part.heading), part.beside_truth())
            for part in self.group.of_type(PredictionPart)
            if part.key == self._revealed and not self.group.is_test
        ]
