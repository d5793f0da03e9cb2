"""The tab with the answers to the lessons in the folder."""

from itertools import combinations

from numdino.exercises.questions import Asked
from numdino.language import _, in_language
from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.course import folder, forms
from numdino.widgets.teacher.controls import bullets, hint, row, switcher, warning
from numdino.widgets.teacher.page import TeacherPage, TeacherTab
from numdino.widgets.teacher.print_tab import print_button
from numdino.words.markdown import markdown


class AnswersTab(TeacherTab):
    def _chosen(self, lessons: list[folder.PageInfo]) -> folder.PageInfo:
        return next((page for page in lessons if page.name == self.page.choices["course"]), lessons[0])

    def render(self) -> Content:
        if not (lessons := folder.lessons()):
            return h("h2", _("Answers")), h("p", _("No notebook in this folder asks a question."))
        chosen, outlines = self._chosen(lessons), {}
        # One notebook runs at a time, hers first. The others follow, so that a broken one is named.
        for page in (chosen, *lessons):
            if (outline := folder.outline(page.name, wait=False)) is None:
                self.page.later(0.3, lambda: None)
                break
            outlines[page.name] = outline
        broken = [
            h("p", _("{name}.ipynb is broken: {problem}", name=name, problem=outline.problem))
            for name, outline in outlines.items()
            if outline.problem
        ] + _shared_names(outlines)
        return (
            switcher(_("Lesson"), {page.name: page.shown_title() for page in lessons}, chosen.name, "course"),
            broken and warning(broken),
            h("h2", _("Answers: {lesson}", lesson=chosen.shown_title())),
            _answers(self.page, outlines[chosen.name].asked)
            if outlines
            else hint(_("Working out the answers…")),
        )

    def act_course(self, arg: object) -> None:
        self.page.act_choose(["course", arg])

    def act_print_answers(self, _arg: object) -> None:
        chosen = self._chosen(folder.lessons())

        def make() -> bytes:
            from numdino.paper.answer_key import answers_pdf

            outline = folder.outline(chosen.name)
            asked = outline.asked if outline else []
            return answers_pdf(chosen.shown_title(), asked, self.page.choices["paper"])

        self.page.save(f"numdino-answers-{chosen.name}.pdf", make)


def _shared_names(outlines: dict[str, folder.Outline]) -> list[Markup]:
    """A copied notebook that keeps its `Lesson` name would share each student's work with the original."""
    names = {
        page: {asked.key.split(":")[1] for asked in outline.asked if asked.key.startswith("course:")}
        for page, outline in outlines.items()
    }
    return [
        h(
            "p",
            _(
                '{one}.ipynb and {other}.ipynb share their answers: both have Lesson("{name}"). '
                "Give one of them another name.",
                one=one,
                other=other,
                name=name,
            ),
        )
        for one, other in combinations(sorted(names), 2)
        for name in sorted(names[one] & names[other])
    ]


def _answers(page: TeacherPage, questions: list[Asked]) -> Content:
    if not questions:
        return h("p", _("There are no questions to show."))
    return (
        h("p", _("Each question has its answer, and the usual mistakes below it.")),
        row(print_button(page, _("Print these answers"), "print_answers")),
        h("ol.nd-t-answers", (_card(number, asked) for number, asked in enumerate(questions, 1))),
    )


def _card(number: int, asked: Asked) -> Markup:
    with in_language(asked.lang):
        entry = asked.item.printed()
    mistakes = [
        (h("strong", markdown(_("Not {answer}.", answer=wrong))), " ", markdown(why))
        for wrong, why in entry.mistakes
    ]
    return h(
        "li.nd-t-card",
        h("h3", asked.heading or _("Question {number}", number=number)),
        asked.is_drawn and hint(_("Each pupil has numbers of her own. This is one example.")),
        h("div", markdown(entry.prompt), lang=asked.lang),
        (forms.picture(shown) for shown in (entry.picture, entry.filled) if shown),
        bool(entry.choices) and bullets(map(markdown, entry.choices)),
        h("div", entry.lead, " ", h("strong.nd-t-answer", markdown(entry.answer))),
        entry.solution and h("div", markdown(entry.solution), lang=asked.lang),
        mistakes and bullets(mistakes),
    )
