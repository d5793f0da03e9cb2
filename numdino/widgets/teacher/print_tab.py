"""The tab with the things to print."""

from numdino.paper import ready_made
from numdino.paper.chance_tasks import FIRST_PAGES
from numdino.paper.printables import LAST_SEED, PRINTABLES, TOPICS, printable
from numdino.widgets.base.markup import Content, Markup, h, pic
from numdino.widgets.teacher.controls import button, choice, hint, row
from numdino.widgets.teacher.page import TeacherPage, TeacherTab


class PrintTab(TeacherTab):
    def render(self) -> Content:
        return print_part(self.page)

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


def sheet_button(page: TeacherPage, label: str, sheet: str, *, primary: bool = False) -> Markup:
    """`sheet` is a printable and its topic, if it has one, as in "key counting"."""
    what, _, topic = sheet.partition(" ")
    name = f"{label}: {topic}" if topic else None
    if not page.is_static:
        return button(label, "print", sheet, primary=primary, aria_label=name)
    choices = page.choices
    path = ready_made.path(what, topic, int(choices["sheet_level"]), choices["sheet_lang"], choices["paper"])
    return h(
        "a.nd-button", label, href=path, target="_blank", aria_label=name, classes={"nd-primary": primary}
    )


def print_button(page: TeacherPage, label: str, act: str) -> Markup:
    """A static site makes no PDF. There site.js has the browser print the page."""
    if page.is_static:
        return h("button.nd-button.nd-primary", label, data_print=True)
    return button(label, act, primary=True)


def print_part(page: TeacherPage) -> Content:
    choices, makes_sheets = page.choices, not page.is_static

    def card(picture: str, title: str, text: str, *content: Content) -> Markup:
        return h("div.nd-t-card", h("h3", pic(picture), title), h("p", text), content)

    def sheets(topic: str) -> Markup:
        return row(
            sheet_button(page, "Worksheet", f"worksheet {topic}", primary=True),
            sheet_button(page, "Key", f"key {topic}"),
        )

    number = h("input.nd-field", type="number", min=0, max=LAST_SEED, value=choices.sheet, act="sheet")
    return (
        h("h2", "Things to print"),
        h(
            "div.nd-t-fields",
            choice("Language", choices, "sheet_lang"),
            choice("Paper", choices, "paper"),
            makes_sheets and h("label.nd-t-field", h("span", "Worksheet number"), number),
        ),
        hint(
            "Another number gives other questions, and the same number always the same. "
            if makes_sheets
            else "This site has one worksheet of each kind and level. "
            "For others, ask whoever set it up: the command “numdino print” makes them. ",
            "Everything prints well in black and white.",
        ),
        h(
            "div.nd-t-columns",
            card(
                "dino",
                "The game",
                "The tiles, the figure and the rules on one sheet. Print it on both sides of thick paper.",
                row(sheet_button(page, "Tiles", "tiles", primary=True)),
            ),
            card(
                "chart",
                "Tally sheet",
                "For a class that plays on cardboard: a line for each game, to be typed in afterwards.",
                row(sheet_button(page, "Tally sheet", "tally", primary=True)),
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
                "board, and a challenge on expected value."
                + f" The first page repeats every {FIRST_PAGES} numbers."
                * makes_sheets,
                sheets("probability"),
            ),
        ),
    )
