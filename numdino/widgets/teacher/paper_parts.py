"""The lesson plans, the things to print, and the answers to the course."""

from collections.abc import Collection, Iterable

from numdino.exercises.course import COURSE, TITLES
from numdino.exercises.writing import written
from numdino.paper.plans import AGES, Step, plan
from numdino.paper.printables import LAST_SEED
from numdino.widgets.base.markup import Content, Markup, h, pic
from numdino.widgets.teacher.address import Address
from numdino.widgets.teacher.choices import TRANSLATED_PAGES, Choices
from numdino.widgets.teacher.controls import bullets, button, choice, hint, new_tab, row, switcher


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


def print_part(choices: Choices) -> Content:
    def card(picture: str, title: str, text: str, *content: Content) -> Markup:
        return h("div.nd-t-card", h("h3", pic(picture), title), h("p", text), content)

    def sheets(topic: str) -> Markup:
        return row(
            button(
                "Worksheet", "print", f"worksheet {topic}", primary=True, aria_label=f"Worksheet: {topic}"
            ),
            button("Key", "print", f"key {topic}", aria_label=f"Key: {topic}"),
        )

    number = h("input.nd-field", type="number", min=0, max=LAST_SEED, value=choices.sheet, act="sheet")
    return (
        h("h2", "Things to print"),
        h(
            "div.nd-t-fields",
            choice("Language", choices, "sheet_lang"),
            choice("Paper", choices, "paper"),
            h("label.nd-t-field", h("span", "Worksheet number"), number),
        ),
        hint(
            "Another number gives other questions, and the same number always the same. "
            "Everything prints well in black and white."
        ),
        h(
            "div.nd-t-columns",
            card(
                "dino",
                "The game",
                "The tiles, the figure and the rules on one sheet. Print it on both sides of thick paper.",
                row(button("Tiles", "print", "tiles", primary=True)),
            ),
            card(
                "chart",
                "Tally sheet",
                "For a class that plays on cardboard: a line for each game, to be typed in afterwards.",
                row(button("Tally sheet", "print", "tally", primary=True)),
            ),
            card(
                "apple",
                "Counting",
                "Two pages for ages 4 to 7. The first question of each kind is done as an example.",
                choice("Level", choices, "sheet_level"),
                sheets("counting"),
            ),
            card(
                "tree",
                "Probability",
                "Two pages for ages 11 and up: a grid and a tree diagram on a tiny board, then a bigger "
                "board, and a challenge on expected value.",
                sheets("probability"),
            ),
        ),
    )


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
