"""The tab with the answers to the course."""

from numdino.exercises.course import COURSE, TITLES
from numdino.exercises.writing import written
from numdino.widgets.base.markup import Content, h
from numdino.widgets.teacher.choices import Choices
from numdino.widgets.teacher.controls import bullets, button, row, switcher
from numdino.widgets.teacher.page import TeacherTab


class AnswersTab(TeacherTab):
    def render(self) -> Content:
        return answers_part(self.page.choices)

    def act_course(self, arg: object) -> None:
        self.page.act_choose(["course", arg])

    def act_print_answers(self, _: object) -> None:
        def make() -> bytes:
            from numdino.paper.handouts import answers_pdf

            return answers_pdf(TITLES[page], COURSE[page], self.page.choices["paper"])

        page = self.page.choices["course"]
        self.page.save(f"numdino-answers-{page}.pdf", make)


def answers_part(choices: Choices) -> Content:
    page = choices["course"]
    answers = (
        h(
            "li.nd-t-card",
            h("h3", f"Question {number}{' (extension)' * exercise.extension}"),
            h("p", exercise.prompt),
            h("p", h("strong.nd-t-answer", exercise.answer_text), " ", exercise.solution),
            bullets(
                (h("strong", f"Not {written(value, as_chance=exercise.is_chance)}."), f" {why}")
                for value, why in exercise.mistakes
            ),
        )
        for number, exercise in enumerate(COURSE[page], 1)
    )
    return (
        switcher("Page of the course", TITLES, page, "course"),
        h("h2", f"Answers: {TITLES[page]}"),
        h("p", "These are the answers that the page itself checks against, with the usual mistakes."),
        row(button("Print these answers", "print_answers", primary=True)),
        h("ol.nd-t-answers", answers),
    )
