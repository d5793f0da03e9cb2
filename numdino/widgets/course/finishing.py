"""What stands before the first question of a test and after the last: the rules, and finishing."""

from numdino.exercises.questions import marks, point_rule
from numdino.language import _, listed, ngettext
from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.base.view import ViewPart
from numdino.widgets.course import forms
from numdino.widgets.course.part import AskingPart, PartGroup


def is_finished(group: PartGroup) -> bool:
    return group.is_test and any(part.work.is_finished for part in group.questions())


def score(group: PartGroup) -> str:
    found = marks(group.outline(), group.visit.work.record, test=group.is_test)
    return _("Your points: {points} of {most}.", points=found.points, most=found.most) if found.most else ""


class Finishing(ViewPart):
    """Each question holds one, since a lesson need have nothing but questions."""

    def __init__(self, part: AskingPart) -> None:
        self._part, self._is_asking = part, False

    def around(self, question: Markup) -> Content:
        group = self._part.group
        if not group.is_test:
            return question
        questions = group.questions()
        return (
            questions[:1] == [self._part] and self._rules(group),
            question,
            questions[-1:] == [self._part] and self._end(group),
        )

    def _rules(self, group: PartGroup) -> Markup:
        count = len(group.questions())
        if is_finished(group):
            said: Content = (
                h("p.nd-topic", score(group)),
                h("p", _("You have finished. Look through your answers below.")),
            )
        else:
            said = (
                h(
                    "p.nd-topic",
                    ngettext("This test has {n} question.", "This test has {n} questions.", count),
                ),
                h(
                    "p",
                    _(
                        "You have one try at each, in any order, and no hints. Lock in each answer. "
                        "You will see which are right when you finish the test, at the foot of the page."
                    ),
                ),
            )
        rule = h("p.nd-note-small", point_rule(test=True))
        return h("div.nd-panel.nd-test", h("p.nd-kicker", _("Test")), said, rule)

    def _end(self, group: PartGroup) -> Markup:
        left = [str(part.number) for part in group.questions() if not part.work.answers]
        said: Content
        if is_finished(group):
            said = (
                h("p.nd-topic", score(group)),
                h("p", _("You have finished. Look through your answers above.")),
            )
            buttons = None
        else:
            said = h(
                "p.nd-topic",
                ngettext(
                    "Exercise {numbers} has no answer locked in.",
                    "Exercises {numbers} have no answer locked in.",
                    len(left),
                    numbers=listed(left),
                )
                if left
                else _("Every answer is locked in."),
            )
            buttons = forms.controls(
                forms.button(_("Finish the test"), "finish", classes={"nd-primary": not left})
            )
        if buttons and self._is_asking:
            said = said, h("p", _("Finish all the same? You cannot answer afterwards."))
            # A double tap lands on the first of these.
            buttons = forms.controls(
                forms.button(_("No, go on answering"), "go_on", key="no", data_focus=True),
                forms.button(_("Yes, finish"), "finish_all_the_same", key="yes"),
            )
        return h("div.nd-panel.nd-test.nd-test-end", h("div", said, role="status"), buttons)

    def act_finish(self, arg: object) -> None:
        self._is_asking = not all(part.work.answers for part in self._part.group.questions())
        if not self._is_asking:
            self.act_finish_all_the_same(arg)

    def act_go_on(self, _arg: object) -> None:
        self._is_asking = False

    def act_finish_all_the_same(self, _arg: object) -> None:
        if self._part.group.is_test and not is_finished(self._part.group):
            for part in self._part.group.questions():
                part.finish()
