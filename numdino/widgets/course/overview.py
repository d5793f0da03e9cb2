"""The top and the foot of a page: where it stands in the course, and what the student has done."""

from numdino.exercises.course import TITLES
from numdino.exercises.exercise import Exercise
from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.course.asking import compared
from numdino.widgets.course.drawing import button
from numdino.widgets.course.page import Page, Part
from numdino.widgets.course.question import Work


def _link(selector: str, page: str, *content: Content, **attributes: object) -> Markup:
    return h(selector, content, href=f"{page}.ipynb", data_page=True, **attributes)


class Contents(Part):
    """Links to the five pages, and a way for the next student at this device to start afresh."""

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._is_asking = False

    def act_restart(self, _: object) -> None:
        if self._is_asking:
            for key in self.page.store.keys(self.page.prefix):
                self.page.store.remove(key)
        self._is_asking = not self._is_asking

    def act_keep(self, _: object) -> None:
        self._is_asking = False

    def body(self) -> Content:
        page = self.page
        links = (
            h(
                "li",
                _link("a", name, h("b", number), h("span", title), aria_current=name == page.name and "page"),
            )
            for number, (name, title) in enumerate(TITLES.items(), 1)
        )
        return h("nav.nd-contents", h("ol", links), aria_label="The probability course"), self._saving()

    def _saving(self) -> Content:
        has_work = bool(self.page.store.keys(self.page.prefix))
        if not self.visit.can_store:
            note = "This browser cannot keep your answers, so a reload will clear them."
        elif self._is_asking:
            note = "Clear every answer and prediction on this page?"
        elif self.page.store.found_damage:
            note = "A saved answer could not be read, so that question starts afresh."
        else:
            note = "Your answers are kept in this browser, and nowhere else."
        restart = button(
            "Yes, clear them" if self._is_asking else "Start again", "restart", spent=not has_work
        )
        return h(
            "div.nd-saving", h("p", note, role="status"), restart, self._is_asking and button("No", "keep")
        )


class Summary(Part):
    """Every prediction beside its truth, how the exercises went, and the way on."""

    def body(self) -> Content:
        page = self.page
        works = {task: Work.on(page.store, page.key("exercise", task.name)) for task in page.exercises}
        core = [work.is_right(task) for task, work in works.items() if not task.extension]
        extra = [work.is_right(task) for task, work in works.items() if task.extension]
        score = f"You have solved {sum(core)} of {len(core)} exercises"
        score += f", and {sum(extra)} of {len(extra)} in the extension." if extra else "."
        later = list(TITLES)[list(TITLES).index(page.name) + 1 :]
        return h(
            "div.nd-panel.nd-recap",
            h("p.nd-kicker", "Your predictions"),
            (compared(prediction, page.guess(prediction.name)) for prediction in page.predictions),
            h("p.nd-kicker", "Your exercises"),
            h("p.nd-score", score),
            h("ul", (_badge(number, task, work) for number, (task, work) in enumerate(works.items(), 1))),
            [_link("a.nd-button.nd-primary.nd-next", name, f"Next: {TITLES[name]} →") for name in later[:1]],
        )


def _badge(number: int, task: Exercise, work: Work) -> Markup:
    if not work.is_right(task):
        words = "solution seen" if work.saw_solution(task) else "still to do"
    elif work.helps:
        words = "✓ with the solution" if work.saw_solution(task) else "✓ with a hint"
    else:
        words = f"✓ in {work.wrong + 1} tries" if work.wrong else "✓ first try"
    return h("li", h("b", number), " ", words, classes={"nd-done": work.is_right(task)})
