"""The tab with the lesson plans."""

from collections.abc import Collection, Iterable

from numdino.paper.plans import AGES, Step, plan
from numdino.widgets.base.link import index_of
from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.teacher.address import Address
from numdino.widgets.teacher.choices import TRANSLATED_PAGES, Choices
from numdino.widgets.teacher.controls import bullets, button, new_tab, row, switcher
from numdino.widgets.teacher.link_tab import show_link
from numdino.widgets.teacher.page import TeacherTab


class PlansTab(TeacherTab):
    def render(self) -> Content:
        page = self.page
        return plans_part(page.choices, page.address, page.pages, in_app=page.visit.in_app)

    def act_plan(self, arg: object) -> None:
        self.page.act_choose(["plan", arg])

    def act_show_step(self, arg: object) -> None:
        steps = plan(self.page.choices["plan"]).steps
        if (index := index_of(arg, len(steps))) is not None and steps[index].page:
            show_link(self.page, steps[index].page, step_parameters(steps[index], self.page.choices))

    def act_print_plan(self, _: object) -> None:
        def make() -> bytes:
            from numdino.paper.handouts import plan_pdf

            return plan_pdf(plan(self.page.choices["plan"]), self.page.choices["paper"])

        self.page.save(f"numdino-plan-{self.page.choices['plan']}.pdf", make)


def step_parameters(step: Step, choices: Choices) -> dict[str, str]:
    speaks = step.page in TRANSLATED_PAGES and choices["lang"]
    return {**step.link, **({"lang": choices["lang"]} if speaks else {})}


def plans_part(choices: Choices, address: Address, pages: Collection[str], *, in_app: bool) -> Content:
    chosen = plan(choices["plan"])

    def action(index: int, step: Step) -> Content:
        if step.page not in pages:
            return None
        if not step.on_projector:
            return button(
                ("Show the class link", h("span.nd-unseen", f" for {step.title}")), "show_step", index
            )
        href = address.own_link(step.page, step_parameters(step, choices))
        return in_app and new_tab("Open on the projector", href)

    steps = (
        h(
            "li",
            h("span.nd-t-time", time),
            h("div", h("h4", step.title), h("p", step.text), action(index, step)),
        )
        for index, (step, time) in enumerate(zip(chosen.steps, chosen.times, strict=True))
    )
    return (
        switcher("Age group", AGES, choices["plan"], "plan"),
        h("h2", chosen.title),
        h("p", f"{chosen.ages}, {chosen.minutes} minutes. {chosen.idea}"),
        row(
            button("Print this plan", "print_plan", primary=True),
            button("Worksheet", "print", f"worksheet {chosen.topic}"),
            button("Its key", "print", f"key {chosen.topic}"),
            button("Tiles", "print", "tiles"),
            chosen.topic == "probability" and button("Tally sheet", "print", "tally"),
        ),
        _section("Goals", bullets(chosen.goals)),
        _section("Before the lesson", h("p", chosen.prepare)),
        _section("The lesson", h("ol.nd-t-steps", steps)),
        h(
            "div.nd-t-columns",
            _section("Questions to ask", _pairs(chosen.questions)),
            _section("Mistakes to expect", _pairs(chosen.mistakes)),
            _section("Easier", h("p", chosen.easier)),
            _section("Harder", h("p", chosen.harder)),
        ),
        _section("If the network fails", h("p", chosen.offline)),
        _section(
            "Curriculum", bullets((h("strong", where), f": {what}") for where, what in chosen.curriculum)
        ),
    )


def _section(title: str, *content: Content) -> Markup:
    return h("div.nd-t-section", h("h3", title), content)


def _pairs(pairs: Iterable[tuple[str, str]]) -> Markup:
    return h("dl", ((h("dt", lead), h("dd", text)) for lead, text in pairs))
