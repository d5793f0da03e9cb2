"""The teacher's page: which part is open, and what each of its buttons does."""

import os
from collections.abc import Callable
from functools import cached_property
from random import Random
from typing import Any

from numdino.exercises.course import COURSE, TITLES
from numdino.exercises.writing import counted
from numdino.paper.plans import plan
from numdino.paper.printables import LAST_SEED, PRINTABLES, TOPICS, printable
from numdino.results.grids import TooBig
from numdino.widgets.base.link import Link, index_of
from numdino.widgets.base.markup import Content, Markup, h, join, pic
from numdino.widgets.base.view import HtmlView
from numdino.widgets.base.visit import versioned
from numdino.widgets.start import pages_here
from numdino.widgets.teacher import link_part, paper_parts, results_part
from numdino.widgets.teacher.address import find_address
from numdino.widgets.teacher.choices import OPTIONS, Choices
from numdino.widgets.teacher.controls import button
from numdino.widgets.teacher.inbox import MOST_HANDS, Inbox

_PARTS = {
    "link": ("grid", "Class link"),
    "plans": ("easel", "Lesson plans"),
    "print": ("pencil", "Print"),
    "answers": ("book", "Answers"),
    "results": ("chart", "Class results"),
}
_CHOICES, _PLACE = "teacher:choices", "teacher:place"
_LETTER_COUNTRIES = ("US", "CA", "MX", "PH", "CL", "CO")


class TeacherCorner(HtmlView):
    stylesheets = ("art", "teacher")
    stored = ("teacher:",)

    def __init__(self) -> None:
        super().__init__("nd-teacher")
        self.part = "link"
        self.status = ""
        self.showing = results_part.Showing()
        self._big: tuple[str, Callable[[], Content]] | None = None

    def arrive(self) -> None:
        visit = self.visit
        self.address = find_address(visit.url, in_app=visit.in_app, env=os.environ)
        # In an editor the folder beside her may hold anything, and the link is for the app.
        self._pages = set(pages_here() if visit.in_app else OPTIONS["page"])
        country = next(iter(visit.languages), "").rpartition("-")[2]
        self.choices = visit.device.read(_CHOICES, Choices.from_data) or Choices(
            shuffle=_new_shuffle(), paper="letter" if country in _LETTER_COUNTRIES else "a4"
        )
        part, way = visit.tab.read(_PLACE, _read_place) or ("", "")
        self.act_part(part)
        self.act_way(way)

    @cached_property
    def inbox(self) -> Inbox:
        """Read only once she looks at the results."""
        return Inbox(self.visit.tab, self.choices.rules("typed_board"))

    def render(self) -> Markup:
        self.visit.tab.write(_PLACE, {"version": 1, "part": self.part, "way": self.showing.way})
        body = h("div.nd-t-part", self._part(), key=self.part)
        if self.visit.take_damage():
            self.status = "Something that this browser had saved could not be read, and was left out."
        tabs = (
            h("button", pic(picture), h("span", label), act="part", arg=name, aria_current=name == self.part)
            for name, (picture, label) in _PARTS.items()
        )
        # A message is shown once, and goes with the next thing that she does.
        status, self.status = self.status, ""
        return join(
            h("nav.nd-t-tabs", tabs, aria_label="Parts of this page"),
            body,
            h("div.nd-t-status", status and h("p", status), role="status"),
            self._cover(),
        )

    def _part(self) -> Content:
        where = (self.choices, self.address, self._pages)
        if self.part == "link":
            return link_part.link_part(*where, in_app=self.visit.in_app)
        if self.part == "plans":
            return paper_parts.plans_part(*where, in_app=self.visit.in_app)
        if self.part == "print":
            return paper_parts.print_part(self.choices)
        if self.part == "answers":
            return paper_parts.answers_part(self.choices)
        return results_part.results_part(self.inbox, self.choices, self.showing)

    def _cover(self) -> Content:
        if self._big is None:
            return None
        label, content = self._big
        close = button("Close", "close", data_escape=True, data_focus=True)
        dialog = h("div.nd-t-big", close, content(), role="dialog", aria_label=label, aria_modal=True)
        return h("div.nd-cover", dialog)

    def _save(self, name: str, make: Callable[[], bytes]) -> None:
        try:
            content = make()
        except ModuleNotFoundError as missing:
            self.status = f"This site cannot make that file: it comes without {missing.name}. The app can."
            return
        kinds = {"pdf": "application/pdf", "png": "image/png", "csv": "text/csv"}
        self.download(name, content, kinds[name.rpartition(".")[2]])
        self.status = f"Saved {name} with your downloads."

    # Choosing

    def act_part(self, arg: object) -> None:
        self.part = next((name for name in _PARTS if name == arg), self.part)

    def act_close(self, _: object) -> None:
        self._big = None

    def act_choose(self, arg: list[Any]) -> None:
        name, value = arg
        self.choices.choose(name, value)
        if name == "same_shuffle" and value:
            self.choices.shuffle = _new_shuffle()
        elif name == "typed_board":
            self.inbox.set_board(self.choices.rules(name))
        self.visit.device.write(_CHOICES, self.choices.to_data())

    def act_plan(self, arg: object) -> None:
        self.act_choose(["plan", arg])

    def act_course(self, arg: object) -> None:
        self.act_choose(["course", arg])

    def act_sheet(self, arg: object) -> None:
        if not self.choices.choose_sheet(str(arg)):
            self.status = (
                f"A worksheet's number is whole, from 0 to {LAST_SEED}. It stays {self.choices.sheet}."
            )
        self.visit.device.write(_CHOICES, self.choices.to_data())

    # The class link

    def _show_link(self, page: str, parameters: dict[str, str]) -> None:
        self._big = "The class link", lambda: link_part.big_link(self.address, page, parameters)

    def act_show_link(self, _: object) -> None:
        self._show_link(self.choices["page"], self.choices.parameters())

    def act_show_step(self, arg: object) -> None:
        steps = plan(self.choices["plan"]).steps
        if (index := index_of(arg, len(steps))) is not None and steps[index].page:
            self._show_link(steps[index].page, paper_parts.step_parameters(steps[index], self.choices))

    def act_copied(self, _: object) -> None:
        self.status = "The link is copied."

    def act_save_code(self, _: object) -> None:
        link = self.address.link(self.choices["page"], self.choices.parameters())
        self._save("numdino-class-link.png", lambda: link_part.qr_png(link))

    # Printing

    def act_print(self, arg: object) -> None:
        what, _, topic = str(arg).partition(" ")
        if what not in PRINTABLES or topic not in ("", *TOPICS):
            return
        choices = self.choices
        level, lang, paper = int(choices["sheet_level"]), choices["sheet_lang"], choices["paper"]
        name = [topic, what, f"level{level}" * (topic == "counting"), str(choices.sheet) * bool(topic), lang]
        self._save(
            f"numdino-{'-'.join(filter(None, name))}.pdf",
            lambda: printable(
                what, topic=topic or TOPICS[0], level=level, seed=choices.sheet, lang=lang, paper=paper
            ),
        )

    def act_print_plan(self, _: object) -> None:
        def make() -> bytes:
            from numdino.paper.handouts import plan_pdf

            return plan_pdf(plan(self.choices["plan"]), self.choices["paper"])

        self._save(f"numdino-plan-{self.choices['plan']}.pdf", make)

    def act_print_answers(self, _: object) -> None:
        def make() -> bytes:
            from numdino.paper.handouts import answers_pdf

            return answers_pdf(TITLES[page], COURSE[page], self.choices["paper"])

        page = self.choices["course"]
        self._save(f"numdino-answers-{page}.pdf", make)

    # Bringing results in

    def act_way(self, arg: object) -> None:
        self.showing.way = next((way for way in results_part.WAYS if way == arg), self.showing.way)

    def act_upload(self, files: list[tuple[str, bytes | None]]) -> None:
        added, again, refusal = 0, 0, ""
        for name, content in files:
            try:
                if content is None:
                    raise TooBig(f"{name}, with the rest," if self.inbox.items else name)
                is_new = self.inbox.add(name, content)
            except TooBig as error:
                refusal = f"{error} Not added: {name}"
                if rest := len(files) - added - again - 1:
                    refusal += f" and {rest:,} more"
                refusal += "."
                break
            added, again = added + is_new, again + (not is_new)
        told = [
            f"Added {counted(added, 'file')}." * bool(added),
            f"{counted(again, 'file')} had been handed in before, and counted only once." * bool(again),
            refusal,
        ]
        self.status = " ".join(filter(None, told))

    def act_paste(self, form: dict[str, Any]) -> None:
        text = str(form.get("text", ""))
        if not text.strip():
            self.status = "The box is empty. Paste the results into it first."
            return
        # The browser cuts a longer text short without a word.
        if len(text.encode("utf-16-le", "replace")) >= 2 * results_part.LONGEST_PASTE:
            self.status = "That is too long to paste. Save it as a file, and upload that."
            return
        names = {item.name for item in self.inbox.items.values()}
        name = next(name for n in range(1, len(names) + 2) if (name := f"Paste {n}") not in names)
        try:
            self.inbox.add(name, text.encode(errors="replace"))
        except TooBig as error:
            self.status = str(error)
            return
        self.showing.pastes += 1
        self.status = f"Added as {name}."

    def act_hands(self, arg: list[Any]) -> None:
        pairs = index_of(arg[0], len(self.inbox.hands))
        count = Link({"hands": str(arg[1]) or "0"}).number("hands", 0, MOST_HANDS)
        if count is None:
            self.status = (
                f"Hands are counted in whole numbers from 0 to {MOST_HANDS}, so {arg[1]} was not taken."
            )
        elif pairs is not None:
            self.inbox.set_hands(pairs, count)

    def _raise_hands(self, arg: object, more: int) -> None:
        if (pairs := index_of(arg, len(self.inbox.hands))) is not None:
            self.inbox.set_hands(pairs, self.inbox.hands[pairs] + more)

    def act_hand_up(self, arg: object) -> None:
        self._raise_hands(arg, 1)

    def act_hand_down(self, arg: object) -> None:
        self._raise_hands(arg, -1)

    def act_remove(self, arg: object) -> None:
        self.inbox.remove(str(arg))

    def act_ask_clear(self, _: object) -> None:
        self.showing.is_clearing = not self.showing.is_clearing

    def act_clear(self, _: object) -> None:
        self.inbox.clear()
        self.showing = results_part.Showing(self.showing.way, pastes=self.showing.pastes)
        self.status = "All results are cleared."

    # Looking at them

    def act_board(self, arg: object) -> None:
        self.showing.board = str(arg)

    def act_against(self, arg: object) -> None:
        self.showing.against = next((name for name in results_part.AGAINST if name == arg), "best")

    def act_table(self, _: object) -> None:
        self.showing.table_open = not self.showing.table_open

    def act_show_chart(self, arg: object) -> None:
        def content() -> Content:
            picture = results_part.chart(str(arg), self.inbox.pool, self.showing)
            return picture and picture.image(), arg == "games" and results_part.against_switcher(self.showing)

        self._big = "The class's chart", content

    def act_save_chart(self, arg: object) -> None:
        name = "counting" if arg == "counting" else "games"
        if picture := results_part.chart(name, self.inbox.pool, self.showing):
            self._save(f"numdino-class-{name}.png", lambda: picture.png)

    def act_save_table(self, arg: object) -> None:
        if arg == "counting":
            self._save("numdino-class-counting.csv", self.inbox.pool.counting_table)
        else:
            self._save("numdino-class-games.csv", self.inbox.pool.games_table)


def _new_shuffle() -> int:
    return Random().randrange(1, 10_000)


def _read_place(data: Any) -> tuple[str, str]:
    return versioned(data, 1)["part"], data["way"]
