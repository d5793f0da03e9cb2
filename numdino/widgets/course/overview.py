"""The top and the foot of a lesson: where it stands among the others, and what the student has done."""

from urllib.parse import quote

from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.base.view import OPEN_VIEWS
from numdino.widgets.course import folder
from numdino.widgets.course.forms import button
from numdino.widgets.course.part import Part, PartGroup
from numdino.widgets.course.prediction import PredictionPart
from numdino.widgets.course.question import QuestionPart
from numdino.widgets.pupil.hand_in import HandIn
from numdino.words import Words


def _link(selector: str, page: folder.PageInfo, *content: Content, **attributes: object) -> Markup:
    return h(selector, content, href=f"{quote(page.name)}.ipynb", data_page=True, **attributes)


class _Overview(Part):
    def __init__(self, group: PartGroup, name: str) -> None:
        self._name, self._is_asking = name, False
        self.hand_in = self.hold(HandIn(self))
        super().__init__(group)

    def arrive(self) -> None:
        super().arrive()
        self._lessons = [page for page in folder.pages() if page.is_lesson]
        # JupyterLab's address need not name the notebook that is being run.
        here = (self.visit.page, self._name) if self.visit.in_app else (self._name, self.visit.page)
        names = [page.name for page in self._lessons]
        self._place = next((names.index(name) for name in here if name in names), None)

    def _title(self, page: folder.PageInfo) -> str:
        return page.title_in(Words(self.words.lang))

    def act_restart(self, _: object) -> None:
        self._is_asking = not self._is_asking

    def act_clear(self, _: object) -> None:
        """Clears everything on the page: boards too, which would give the next student the answers."""
        self._is_asking = False
        for key in self.group.store.keys(self.group.prefix):
            self.group.store.remove(key)
        views = [view for view in OPEN_VIEWS if view._arrived and hasattr(view, "start_again")]
        for view in views:
            view.start_again()
        for view in views:
            view.refresh()

    def saving(self, *more: Content) -> Markup:
        words = self.words
        if self._is_asking:
            note = h("p", words("again.sure"), role="status")
            return h(
                "div.nd-saving",
                note,
                button(words("again.yes"), "clear"),
                button(words("again.no"), "restart"),
            )
        if not self.visit.can_store or self.group.store.found_damage:
            note = h("p", words("kept.damaged" if self.visit.can_store else "kept.not"), role="status")
        else:
            note = h("p.nd-where-kept", words("kept.here"))
        return h("div.nd-saving", note, more, button(words("again"), "restart"))


class ContentsPart(_Overview):
    """Links to the lessons in the folder, a hand-in that no gate holds back, and a way to start afresh."""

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
        bar = h("nav.nd-contents", h("ol", links), aria_label=self.words("contents"))
        offer, hand_in = self.hand_in.offer(self.words.lang)
        return len(self._lessons) > 1 and bar, self.saving(offer), hand_in


class SummaryPart(_Overview):
    """Every prediction beside its truth, how the exercises went, and the way on."""

    def body(self) -> Content:
        words, asked = self.words, self.group.asked()
        predictions = [part.beside_truth() for part in asked if isinstance(part, PredictionPart)]
        questions = [part for part in asked if isinstance(part, QuestionPart)]
        scores = []
        for key, is_extension in (("score", False), ("score.extension", True)):
            marked = [part for part in questions if part.is_marked and part.item.extension == is_extension]
            if marked:
                solved = sum(part.work.is_right(part.item) for part in marked)
                scores.append(words(key, solved=solved, n=len(marked)))
        later = [] if self._place is None else self._lessons[self._place + 1 :]
        return h(
            "div.nd-panel.nd-recap",
            predictions and (h("p.nd-kicker", words("summary.predictions")), predictions),
            questions and h("p.nd-kicker", words("summary.exercises")),
            h("p.nd-score", " ".join(scores)),
            h("ul", (self._badge(number, part) for number, part in enumerate(questions, 1))),
            self.hand_in.render(words.lang),
            [
                _link("a.nd-button.nd-primary.nd-next", page, words("next", title=self._title(page)))
                for page in later[:1]
            ],
        ), not any(isinstance(part, ContentsPart) for part in self.group.parts) and self.saving()

    def _badge(self, number: int, part: QuestionPart) -> Markup:
        work, task = part.work, part.item
        if not work.is_right(task):
            key = "seen" if part.is_marked and work.saw_solution(task) else "open"
        elif not part.is_marked:
            key = "answered"
        elif work.helps:
            key = "solution" if work.saw_solution(task) else "hint"
        else:
            key = "tries" if work.wrong else "first"
        said = self.words(f"badge.{key}", n=work.wrong + 1)
        return h("li", h("b", number), " ", said, classes={"nd-done": work.is_right(task)})
