"""The tab with the things to print."""

from numdino.paper.chance_tasks import FIRST_PAGES
from numdino.paper.printables import LAST_SEED, PRINTABLES, TOPICS, printable
from numdino.widgets.base.markup import Content, Markup, h, pic
from numdino.widgets.teacher.choices import Choices
from numdino.widgets.teacher.controls import button, choice, hint, row
from numdino.widgets.teacher.page import TeacherTab


class PrintTab(TeacherTab):
    def render(self) -> Content:
        return print_part(self.page.choices)

    def act_sheet(self, arg: object) -> None:
        if not self.page.choices.choose_sheet(str(arg)):
            self.page.status = (
                f"A worksheet's number is whole, from 0 to {LAST_SEED}. It stays {self.page.choices.sheet}."
            )
        self.page.keep_choices()

    def act_print(self, arg: object) -> None:
        what, _, topic = str(arg).partition(" ")
        if what not in PRINTABLES or topic not in ("", *TOPICS):
            return
        choices = self.page.choices
        level, lang, paper = int(choices["sheet_level"]), choices["sheet_lang"], choices["paper"]
        name = [topic, what, f"level{level}" * (topic == "counting"), str(choices.sheet) * bool(topic), lang]
        self.page.save(
            f"numdino-{'-'.join(filter(None, name))}.pdf",
            lambda: printable(
                what, topic=topic or TOPICS[0], level=level, seed=choices.sheet, lang=lang, paper=paper
            ),
        )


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
                "board, and a challenge on expected value. "
                f"The first page repeats every {FIRST_PAGES} numbers.",
                sheets("probability"),
            ),
        ),
    )
