"""The tab with the things to print."""

from functools import partial
from pathlib import Path

from numdino.language import N_, _, colon
from numdino.paper import ready_made
from numdino.paper.chance_tasks import FIRST_PAGES
from numdino.paper.printables import LAST_SEED, PRINTABLES, TOPICS, printable
from numdino.widgets.base.link import Link
from numdino.widgets.base.markup import Content, Markup, h, pic
from numdino.widgets.course import folder
from numdino.widgets.course.printing import MOST_COPIES, class_set
from numdino.widgets.teacher.controls import button, choice, hint, row, select, warning
from numdino.widgets.teacher.page import TeacherPage, TeacherTab

_TOPIC_NAMES = {"counting": N_("Counting"), "probability": N_("Probability")}


class PrintTab(TeacherTab):
    _copies = 30
    _problem = ""

    def render(self) -> Content:
        page = self.page
        choices, makes_sheets = page.choices, not page.is_static
        number = h("input.nd-field", type="number", min=0, max=LAST_SEED, value=choices.sheet, act="sheet")
        return (
            h("h2", _("Things to print")),
            h(
                "div.nd-t-fields",
                choice(_("Language"), choices, "sheet_lang"),
                choice(_("Paper"), choices, "paper"),
                makes_sheets and h("label.nd-t-field", h("span", _("Worksheet number")), number),
            ),
            hint(
                _("Change the worksheet number to get other questions.")
                if makes_sheets
                else _(
                    "This site has one worksheet of each kind and level. For others, or for a class set of a "
                    "lesson, ask whoever set it up: the command “numdino print” makes them."
                ),
                " ",
                _("Everything prints well in black and white."),
            ),
            makes_sheets and self._class_set(),
            h("div.nd-t-columns", _ready_made_cards(page)),
        )

    def _lesson(self) -> folder.PageInfo | None:
        """The one that she chose, or else the one that is made for printing."""
        lessons = {page.name: page for page in folder.lessons()}
        names = (self.page.choices["course"], "practice", *lessons)
        return next((lessons[name] for name in names if name in lessons), None)

    def _class_set(self) -> Content:
        if (chosen := self._lesson()) is None:
            return None
        lessons = {page.name: page.shown_title() for page in folder.lessons()}
        copies = h("input.nd-field", type="number", min=1, max=MOST_COPIES, value=self._copies, act="copies")
        first = self.page.choices.sheet
        return _card(
            "dice",
            _("A class set"),
            _("A lesson's questions on paper. Each sheet has its own numbers, and one key has all answers."),
            h(
                "div.nd-t-fields",
                select(_("Lesson"), lessons, chosen.name, act="choose", arg="course"),
                h("label.nd-t-field", h("span", _("Copies")), copies),
            ),
            row(
                button(_("Worksheets"), "print_set", "worksheet", primary=True),
                button(_("One key for all"), "print_set", "key"),
            ),
            hint(
                _("These are sheets {first} to {last}.", first=first, last=first + self._copies - 1)
                if self._copies > 1
                else _("This is sheet {number}.", number=first),
                " ",
                _("Print on both sides. Predictions, and questions that need the screen, are left out."),
            ),
            self._problem and warning(h("p", self._problem, role="alert")),
        )

    def act_copies(self, arg: object) -> None:
        if (copies := Link({"copies": str(arg)}).number("copies", 1, MOST_COPIES)) is None:
            self.page.status = _(
                "A class set has 1 to {most} copies. It stays {copies}.",
                most=MOST_COPIES,
                copies=self._copies,
            )
        self._copies = copies or self._copies

    def act_print_set(self, arg: object) -> None:
        if (lesson := self._lesson()) is None:
            return
        choices, what = self.page.choices, "key" if arg == "key" else "worksheet"
        first, lang = choices.sheet, choices["sheet_lang"]
        name = f"numdino-{lesson.name}-{what}-{first}-{first + self._copies - 1}-{lang}.pdf"
        path, paper = Path(f"{lesson.name}.ipynb"), choices["paper"]
        make = partial(
            class_set, path, key=what == "key", copies=self._copies, seed=first, lang=lang, paper=paper
        )

        def save() -> None:
            try:
                self.page.save(name, make)
            except ValueError as error:
                self._problem = str(error)

        # The work takes some seconds, so it begins once her screen says so.
        self._problem, self.page.status = "", _("Making the sheets. This can take a minute…")
        self.page.later(0, save)

    def act_sheet(self, arg: object) -> None:
        if not self.page.choices.choose_sheet(str(arg)):
            self.page.status = _(
                "A worksheet's number is whole, from 0 to {last}. It stays {number}.",
                last=LAST_SEED,
                number=self.page.choices.sheet,
            )
        self.page.keep_choices()

    def act_print(self, arg: object) -> None:
        what, _space, topic = str(arg).partition(" ")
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
    what, _space, topic = sheet.partition(" ")
    name = f"{label}{colon()}{_(_TOPIC_NAMES[topic])}" if topic else None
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


def _card(picture: str, title: str, text: Content, *content: Content) -> Markup:
    return h("div.nd-t-card", h("h3", pic(picture), title), h("p", text), content)


def _ready_made_cards(page: TeacherPage) -> Content:
    def sheets(topic: str) -> Markup:
        return row(
            sheet_button(page, _("Worksheet"), f"worksheet {topic}", primary=True),
            sheet_button(page, _("Answer key"), f"key {topic}"),
        )

    repeats = _("The first page repeats every {count} numbers.", count=FIRST_PAGES)
    return (
        _card(
            "dino",
            _("The game"),
            _("The tiles, the figure and the rules on one sheet. Print it on both sides of thick paper."),
            row(sheet_button(page, _("Tiles"), "tiles", primary=True)),
        ),
        _card(
            "chart",
            _("Tally sheet"),
            _("For a class that plays on cardboard: a line for each game, to be typed in afterwards."),
            row(sheet_button(page, _("Tally sheet"), "tally", primary=True)),
        ),
        _card(
            "apple",
            _(_TOPIC_NAMES["counting"]),
            _("Two pages for ages 4 to 7. The first question of each kind is done as an example."),
            choice(_("Level"), page.choices, "sheet_level"),
            sheets("counting"),
        ),
        _card(
            "tree",
            _(_TOPIC_NAMES["probability"]),
            (
                _(
                    "Two pages for ages 11 and up: a grid and a tree diagram on a tiny board, then a bigger "
                    "board, and a challenge on expected value."
                ),
                not page.is_static and f" {repeats}",
            ),
            sheets("probability"),
        ),
    )
