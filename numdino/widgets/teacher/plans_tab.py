"""The tab with the lesson plans."""

from typing import TYPE_CHECKING

from numdino.language import N_, _, colon
from numdino.paper.plans import Plan, Section, Step, plan
from numdino.widgets.base.link import index_of
from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.teacher.choices import options
from numdino.widgets.teacher.class_list import invitation
from numdino.widgets.teacher.controls import button, choice, hint, new_tab, row, switcher, warning
from numdino.widgets.teacher.link_tab import show_link
from numdino.widgets.teacher.page import TeacherTab
from numdino.widgets.teacher.print_tab import print_button, sheet_button
from numdino.words.markdown import markdown

if TYPE_CHECKING:
    from numdino.widgets.teacher.corner import TeacherCorner

_ABOUT_LINKS = {
    "editor": N_("The links are the ends of addresses. Print this plan from the app to get whole ones."),
    "closed": N_(
        "These links work only on the computer that printed them. For links that pupils can open, "
        "start the app with “numdino serve --host 0.0.0.0”, or put the site on a web host, and print again."
    ),
    "room": N_("These links hold your computer's address, which may change overnight."),
}
_NO_CLASS = N_("A printed link joins no class: for that, use the buttons under “Lesson plans”.")
_SEE = {
    "pupils": N_("See Pupils"),
    "games": N_("See Games"),
    "counting": N_("See Counting"),
    "questions": N_("See Questions"),
    "predictions": N_("See Predictions"),
}


class PlansTab(TeacherTab):
    page: "TeacherCorner"
    _unfolded: frozenset[str] = frozenset()

    @property
    def _plan(self) -> Plan:
        return plan(self.page.choices["plan"])

    def _parameters(self, step: Step) -> dict[str, str]:
        lang = self.page.choices["lang"]
        return step.link | ({"lang": lang} if lang else {})

    def _step_at(self, arg: object) -> Step | None:
        index = index_of(arg, len(self._plan.steps))
        return None if index is None else self._plan.steps[index]

    def render(self) -> Content:
        page, chosen = self.page, self._plan
        return (
            switcher(_("Age group"), options()["plan"], page.choices["plan"], "plan"),
            h("h2", chosen.title),
            h("p", chosen.lead, " ", markdown(chosen.idea)),
            row(
                print_button(page, _("Print this plan"), "print_plan"),
                sheet_button(page, _("Worksheet"), f"worksheet {chosen.topic}"),
                sheet_button(page, _("Answer key"), f"key {chosen.topic}"),
                sheet_button(page, _("Tiles"), "tiles"),
                chosen.topic == "probability" and sheet_button(page, _("Tally sheet"), "tally"),
            ),
            row(choice(_("Language of the pupils' pages"), page.choices, "lang")),
            page.is_static
            and hint(_("The plan prints as it stands here, so unfold what you want on paper.")),
            self._lacking(),
            map(self._section, chosen.sections),
        )

    def _lacks(self, step: Step) -> bool:
        return bool(step.page) and step.page not in self.page.pages

    def _lacking(self) -> Content:
        titles = ", ".join(f"“{step.title}”" for step in self._plan.steps if self._lacks(step))
        lack = _("This address lacks the page that pupils open in {steps}.", steps=titles)
        advice = _("Use the worksheet in its place, or ask whoever set this up for the whole course.")
        return titles and warning(h("p", h("strong", lack), " ", advice))

    def _fold(self, label: Content, key: str, content: Content) -> Content:
        """Her screen may be on the projector, so what holds an answer waits until she asks."""
        is_open = key in self._unfolded
        return h("div.nd-t-fold", button(label, "unfold", key, aria_expanded=is_open)), is_open and content

    def _text(self, step: Step) -> Content:
        label = (_("The answer"), h("span.nd-unseen", f"{colon()}{step.title}"))
        task = h("p", markdown(step.text.removesuffix(step.answer).strip()))
        return task, step.answer and self._fold(label, step.title, h("p", markdown(step.answer)))

    def _section(self, section: Section) -> Markup:
        steps = (
            h(
                "li",
                h("span.nd-t-time", step.time),
                h("div", h("h4", step.title), self._text(step), row(self._buttons(step))),
            )
            for step in section.steps
        )
        prose = section.text and h("div.nd-t-prose", markdown(section.text))
        content = prose, bool(section.steps) and (invitation(self.page), h("ol.nd-t-steps", steps))
        sections, lessons = self._plan.sections, self._plan.lessons
        is_one_of_many = bool(section.steps) and len(lessons) > 1
        if is_one_of_many or sections.index(section) > sections.index(lessons[-1]):
            return h("div.nd-t-section", self._fold(section.title, section.title, content))
        return h("div.nd-t-section", h("h3", section.title), content)

    def _buttons(self, step: Step) -> Content:
        page, index = self.page, self._plan.steps.index(step)

        def of_step(label: str, act: str) -> Markup:
            return button((label, h("span.nd-unseen", f"{colon()}{step.title}")), act, index)

        for_pupils = step.page in page.pages and not step.on_projector
        return (
            self._lacks(step) and hint(h("strong", _("This step's page is not at this address."))),
            step.on_projector
            and step.page in page.pages
            and page.visit.in_app
            and new_tab(_("Open on the projector"), page.address.own_link(step.page, self._parameters(step))),
            for_pupils and of_step(_("Show the class link"), "show_step"),
            for_pupils and page.classes.is_live and of_step(_("Send the class here"), "send_step"),
            step.view and of_step(_(_SEE[step.view]), "see_step"),
        )

    def act_plan(self, arg: object) -> None:
        self.page.act_choose(["plan", arg])
        self._unfolded = frozenset()

    def act_unfold(self, arg: object) -> None:
        self._unfolded ^= {str(arg)}

    def act_show_step(self, arg: object) -> None:
        if (step := self._step_at(arg)) and step.page:
            show_link(self.page, step.page, self._parameters(step))

    def act_send_step(self, arg: object) -> None:
        if (step := self._step_at(arg)) and step.page and self.page.classes.is_live:
            self.page.send_class(step.page, self._parameters(step))

    def act_see_step(self, arg: object) -> None:
        if (step := self._step_at(arg)) is None:
            return
        page, steps = self.page, self._plan.steps
        if (page.classes.is_live or page.classes.members) and step.view != "pupils":
            so_far = (one.page for one in steps[steps.index(step) :: -1] if one.page)
            page.results.project(step.view, next(so_far, ""))
        else:
            page.act_class_go(step.view)

    def act_print_plan(self, _arg: object) -> None:
        page, address = self.page, self.page.address
        remarks = (_ABOUT_LINKS.get(address.place), page.classes.has_server and _NO_CLASS)
        remark = " ".join(_(one) for one in remarks if one)

        def make() -> bytes:
            from numdino.paper.handouts import plan_pdf

            return plan_pdf(
                self._plan,
                page.choices["paper"],
                link=lambda step: address.link(step.page, self._parameters(step)),
                with_codes=address.reaches_pupils,
                remark=remark,
            )

        page.save(f"numdino-plan-{page.choices['plan']}.pdf", make)
