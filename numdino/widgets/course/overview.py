"""The top and the foot of a lesson: where it stands among the others, and what the student has done."""

from collections.abc import Sequence
from urllib.parse import quote, urlencode

from numdino.exercises.questions import point_rule
from numdino.language import N_, _
from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.course import folder
from numdino.widgets.course.finishing import is_finished, score
from numdino.widgets.course.part import AskingPart, Part, PartGroup
from numdino.widgets.course.prediction import PredictionPart
from numdino.widgets.pupil.hand_in import HandIn

PRACTICE = "practice"
"""The notebook that a summary's `practice` names questions of."""
_FEWEST_STEPS = 4
"""A lesson with fewer questions and predictions needs no bar to show how far she is."""
_BADGES = {
    "open": N_("still to do"),
    "seen": N_("solution seen"),
    "answered": N_("✓ answered"),
    "solution": N_("✓ with the solution"),
    "hint": N_("✓ with a hint"),
    "first": N_("✓ first try"),
    "tries": N_("✓ in {n} tries"),
}


def _link(selector: str, page: folder.PageInfo, *content: Content, query: str = "", **more: object) -> Markup:
    return h(
        selector, content, href=f"{quote(page.name)}.ipynb{query and '?'}{query}", data_page=True, **more
    )


class _Overview(Part):
    def __init__(self, group: PartGroup, name: str, *classes: str) -> None:
        self._name = name
        self.hand_in = self.hold(HandIn(self))
        super().__init__(group, *classes)

    def arrive(self) -> None:
        super().arrive()
        self._lessons = [page for page in folder.pages() if page.is_lesson]
        # JupyterLab's address need not name the notebook that is being run.
        here = (self.visit.page, self._name) if self.visit.in_app else (self._name, self.visit.page)
        names = [page.name for page in self._lessons]
        self._place = next((names.index(name) for name in here if name in names), None)

    def stays(self) -> bool:
        return True

    def _title(self, page: folder.PageInfo) -> str:
        return page.shown_title()

    def saving(self, *more: Content) -> Markup:
        if not self.visit.can_store or self.group.store.found_damage:
            note = h(
                "p",
                (
                    _("A saved answer could not be read, so that question starts afresh.")
                    if self.visit.can_store
                    else _("This browser cannot keep your answers, so a reload will clear them.")
                ),
                role="status",
            )
        else:
            note = h(
                "p.nd-where-kept",
                _("Your answers stay in this browser, unless you join a class or hand them in."),
            )
        return h("div.nd-saving", note, more, h("button.nd-button", _("Someone else is here"), data_who=True))


class ContentsPart(_Overview):
    """Links to the lessons in the folder, a hand-in that no gate holds back, and how far she has come."""

    scripts = ("lesson_progress",)

    def __init__(self, group: PartGroup, name: str) -> None:
        super().__init__(group, name, "nd-lesson-top")

    def body(self) -> Content:
        links = (
            h(
                "li",
                _link(
                    "a",
                    page,
                    h("b", place + 1),
                    h("span", self._title(page)),
                    title=self._title(page),
                    aria_current=place == self._place and "page",
                ),
            )
            for place, page in enumerate(self._lessons)
        )
        bar = h("nav.nd-contents", h("ol", links), aria_label=_("Lessons"))
        offer, hand_in = self.hand_in.offer()
        has_bar = len(self._lessons) > 1 and not self.group.is_test
        return has_bar and bar, self.saving(offer), hand_in, self.visit.in_app and self._progress()

    def _progress(self) -> Content:
        """Its script shows it once she has scrolled past this part, and marks where she is."""
        parts = self.group.picked or self.group.asked()
        if len(parts) < _FEWEST_STEPS:
            return None
        done = [bool(part.work.answers) if self.group.is_test else part.is_open() for part in parts]
        steps = (
            h("i", classes={"nd-done": is_done, **self._in_test(part)}, data_for=part.key)
            for part, is_done in zip(parts, done, strict=True)
        )
        has_next = not (all(done) or is_finished(self.group))
        return h(
            "nav.nd-progress",
            h(
                "div",
                h(
                    "p",
                    h("b.nd-section"),
                    h("span", _("{done} of {all} done", done=sum(done), all=len(done))),
                ),
                h("div.nd-steps", steps, aria_hidden=True),
            ),
            has_next and h("button.nd-button.nd-to-next", _("Next to do"), type="button"),
            aria_label=_("How far you are"),
        )

    def _in_test(self, part: AskingPart) -> dict[str, bool]:
        """Green would read as "right", so a test's step gets it only with that verdict."""
        if not (self.group.is_test and part.work.answers):
            return {}
        is_told = is_finished(self.group) and part.item.is_marked
        return {"nd-is-kept": not is_told, "nd-is-missed": is_told and not part.work.best.is_right}


class SummaryPart(_Overview):
    """Every prediction beside its truth, how the exercises went, and the way on."""

    def __init__(self, group: PartGroup, name: str, practice: Sequence[str]) -> None:
        self._practice = practice
        super().__init__(group, name)

    def body(self) -> Content:
        group = self.group
        saving = not group.of_type(ContentsPart) and self.saving()
        if group.is_test:
            return is_finished(group) and h("div.nd-panel.nd-recap", self.hand_in.render()), saving
        predictions = [part.beside_truth() for part in group.of_type(PredictionPart) if not group.picked]
        questions = group.picked or group.questions()
        scores = []
        for is_extension in (False, True):
            marked = [
                part for part in questions if part.item.is_marked and part.item.extension == is_extension
            ]
            if marked:
                scores.append(
                    _(
                        "In the extension: {solved} of {n}.",
                        solved=sum(part.work.best.is_right for part in marked),
                        n=len(marked),
                    )
                    if is_extension
                    else _(
                        "You have solved {solved} of {n}.",
                        solved=sum(part.work.best.is_right for part in marked),
                        n=len(marked),
                    )
                )
        points = not group.picked and score(group)
        return h(
            "div.nd-panel.nd-recap",
            predictions and (h("p.nd-kicker", _("Your predictions")), predictions),
            questions and h("p.nd-kicker", _("Your exercises")),
            h("p.nd-score", " ".join(scores)),
            h("ul", map(self._badge, questions)),
            points and h("details.nd-points", h("summary", points), h("p.nd-note-small", point_rule())),
            self.hand_in.render(),
            h("div.nd-onward", self._onward()),
        ), saving

    def _onward(self) -> Content:
        if self.group.picked and self._place is not None:
            return _link("a.nd-button.nd-primary", self._lessons[self._place], _("Show all the questions"))
        later = [] if self._place is None else self._lessons[self._place + 1 :]
        query = urlencode({"questions": ",".join(self._practice)}, safe=",")
        return [
            _link("a.nd-button.nd-practise", page, _("Practise with numbers of your own"), query=query)
            for page in self._lessons
            if page.name == PRACTICE and self._practice
        ], [
            _link("a.nd-button.nd-primary.nd-next", page, _("Next: {title} →", title=self._title(page)))
            for page in later[:1]
        ]

    def _badge(self, part: AskingPart) -> Markup:
        answer = part.work.best
        if answer.state == "written":
            key = "answered"
        elif not answer.is_right:
            key = "seen" if part.work.is_done else "open"
        elif answer.helps:
            key = "solution" if answer.saw_solution else "hint"
        else:
            key = "tries" if answer.wrong else "first"
        said = _(_BADGES[key], n=answer.wrong + 1)
        return h("li", h("b", part.number), " ", said, classes={"nd-done": key not in ("seen", "open")})
