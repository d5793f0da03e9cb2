"""Setting up a class: its name, its list of pupils, their cards, its tablets, her link, and erasing it."""

import re
from collections import Counter
from itertools import dropwhile, takewhile
from typing import Any

from numdino.language import _, ngettext
from numdino.pupils.cards import Card
from numdino.pupils.classes import card_of, listed_pupil
from numdino.pupils.codes import tablet_secret
from numdino.pupils.pupil import MOST_PUPILS, picture_name, tidy_name
from numdino.results.headings import is_name_heading
from numdino.widgets.base.markup import Content, Markup, h, join, pic
from numdino.widgets.base.view import ViewPart
from numdino.widgets.pupil.role import ROLE
from numdino.widgets.teacher import link_tab
from numdino.widgets.teacher.class_list import earlier_button, open_saved_button
from numdino.widgets.teacher.controls import button, copy_button, cut_notice, hint, row, warning
from numdino.widgets.teacher.page import TeacherPage
from numdino.widgets.teacher.pool_views import PoolViews

_LONGEST_LIST = 40_000  # characters
_MOST_TITLES = 2  # lines above a list's heading, each of one cell
_NOT_IN_PDF = re.compile(r"[^\0-\u052f\u1e00-\u1fff\u2010-\u2027]")
"""Our PDFs have Latin, Greek and Cyrillic letters.

For a name in another script, the browser prints the cards.
"""


def read_list(text: str) -> tuple[list[str], list[str]]:
    """The names, and the lines above them that were taken for a title or heading: one may be a pupil's.

    A name is on each line, perhaps numbered, or in cells with other columns. On a single line, commas part
    the names.
    """
    lines = [line for line in text.splitlines() if line.strip()]
    lines = re.split("[,;]", lines[0]) if len(lines) == 1 else lines
    rows = [re.sub(r"^ *(\d+[.)]|[-*•]\s)", "", line).split("\t") for line in lines]
    above = []
    for line, headings in enumerate(rows[:-1], 1):
        if columns := [place for place, cell in enumerate(headings) if is_name_heading(cell)]:
            above = [tidy_name(one) for one in lines[:line]]
            rows = [[cell for place, cell in enumerate(cells) if place in columns] for cells in rows[line:]]
            break
        if sum(bool(cell.strip()) for cell in headings) > 1 or line == _MOST_TITLES + 1:
            break
    return list(filter(None, map(_name_of_row, rows))), above


def _name_of_row(cells: list[str]) -> str:
    """Numbers, dates and addresses stand before the name, or end it."""

    def is_words(cell: str) -> bool:
        return not re.search(r"[\d@]", cell)

    cells = [cell for cell in cells if cell.strip()]
    name = list(takewhile(is_words, dropwhile(lambda cell: not is_words(cell), cells)))
    return tidy_name(" ".join(name or cells), None)


class ClassSetup(ViewPart):
    scripts = ("print_part",)

    def __init__(self, page: TeacherPage, pool: PoolViews) -> None:
        self.page, self._pool = page, pool
        self._unfolded = ""
        """`tablet`, `link`, `leave` or `erase`.

        Her screen may be on the projector, so a secret waits until she asks.
        """
        self._lists = 0

    def fold(self) -> None:
        self._unfolded = ""

    def act_class_unfold(self, arg: object) -> None:
        self._unfolded = "" if arg == self._unfolded else str(arg)
        if self._unfolded == "link":
            self.page.classes.note_link()

    def act_class_get_link(self, _arg: object) -> None:
        self.page.act_class_go("setup")
        self.act_class_unfold("link")

    def reminder(self) -> Content:
        classes = self.page.classes
        if not classes.has_server or classes.has_link or not classes.members:
            return None
        told = _("Only this browser can open your classes, until you keep your teacher's link.")
        return h("div.nd-c-unsaved", h("p", told), button(_("Get my link"), "class_get_link"))

    def _unfolder(self, label: str, name: str) -> Markup:
        return button(label, "class_unfold", name, aria_expanded=self._unfolded == name)

    def render(self) -> Content:
        has_server = self.page.classes.has_server
        left = self._list_part(), self._cards_part(), has_server and self._tablet_part()
        right = self._name_part(), has_server and self._link_part(), self._keeping_part()
        return h("div.nd-t-columns", h("div.nd-t-stack", left), h("div.nd-t-stack", right))

    # The class and its pupils

    def _name_part(self) -> Markup:
        assert self.page.classes.shown
        field = h("input.nd-field", name="name", value=self.page.classes.shown.name, required=True)
        form = h(
            "form.nd-c-inline",
            h("label.nd-t-field", h("span", _("Name of the class")), field),
            h("button.nd-button", _("Rename")),
            act="class_name",
        )
        return h("div.nd-t-card", form)

    def act_class_name(self, form: dict[str, Any]) -> None:
        if self.page.classes.shown and tidy_name(name := str(form.get("name", ""))):
            self.page.classes.change({"do": "name", "name": tidy_name(name)})
            self.page.status = cut_notice(name)

    def _list_part(self) -> Markup:
        field = h(
            "textarea.nd-field",
            name="names",
            rows=4,
            maxlength=_LONGEST_LIST,
            autocomplete="off",
            spellcheck="false",
        )
        form = h(
            "form.nd-t-stack",
            h("label.nd-t-field", h("span", _("Type or paste names, one on each line")), field),
            row(h("button.nd-button.nd-primary", _("Add these pupils"))),
            act="class_list",
            key=self._lists,
        )
        return _card(
            "pencil",
            _("Pupils"),
            form,
            hint(_("To rename, remove or merge pupils, press one under “Pupils”.")),
        )

    def act_class_list(self, form: dict[str, Any]) -> None:
        """A name counts as often as the list has it, so pasting a list again adds only its new names."""
        classes = self.page.classes
        members, (names, above) = classes.members, read_list(str(form.get("names", ""))[:_LONGEST_LIST])
        there, new = Counter(member.plain_label.casefold() for member in members), []
        for name in names:
            there[key := tidy_name(name).casefold()] -= 1
            new += [name] * (there[key] < 0)
        if not names or classes.shown is None:
            self.page.status = _("Type or paste the names first.")
        elif len(members) + len(new) > MOST_PUPILS:
            self.page.status = _("A class has at most {most} pupils, so none were added.", most=MOST_PUPILS)
        else:
            classes.change_all(
                {"do": "add", "pupil": listed_pupil(name, classes.secret).to_data()} for name in new
            )
            told = [ngettext("Added {n} pupil.", "Added {n} pupils.", len(new))]
            if known := len(names) - len(new):
                told.append(
                    ngettext("{n} was in the class already.", "{n} were in the class already.", known)
                )
            if above:
                told.append(_("Read as a heading, and not added: {lines}.", lines=", ".join(above)))
            self.page.status, self._lists = " ".join([*told, cut_notice(*new)]).strip(), self._lists + 1

    # Cards

    def _cards_part(self) -> Markup:
        count, address = len(self.page.classes.members), self.page.address
        about = (
            _(
                "With her card, a pupil can carry on from any device, also at home. Whoever has it can open"
                " her work."
            )
            if self.page.classes.has_server
            else _("When a pupil has opened her card, her hand-ins arrive under her name, from any device.")
        )
        label = ngettext("Print {n} card", "Print {n} cards", count) if count else _("Print the cards")
        return _card(
            "grid",
            _("Cards"),
            h("p", about),
            not address.reaches_pupils
            and warning(h("p", _("Just now, their links work only on this computer."))),
            address.place == "room"
            and hint(_("The links hold this computer's address. If that changes, the codes still work.")),
            row(button(label, "class_cards", disabled=not count)),
        )

    def act_class_cards(self, pupil_id: object) -> None:
        """One pupil's card, or with no id everyone's."""
        page, classes, cards = self.page, self.page.classes, []
        for member in classes.members:
            if classes.shown and pupil_id in (None, member.id):
                code = card_of(classes.shown.pupils[member.id], classes.secret)
                link = page.address.link("start", classes.with_code({}) | {"pupil": code})
                cards.append(
                    Card(
                        member.plain_label,
                        picture_name(member.picture),
                        classes.shown.name,
                        link,
                        page.address.home,
                        code,
                    )
                )
        if cards and (
            page.is_static or any(_NOT_IN_PDF.search(card.name + card.class_name) for card in cards)
        ):
            page.tell_browser(print=str(h("div.nd-c-sheet", map(_printed, cards))))
        elif cards:
            from numdino.paper.cards import cards_pdf

            page.save("numdino-cards.pdf", lambda: cards_pdf(cards, page.choices["paper"]))

    # Secrets

    def _tablet_part(self) -> Markup:
        page, classes = self.page, self.page.classes
        link = page.address.link(
            "start", classes.with_code({}) | {"tablet": tablet_secret(classes.secret, classes.shown_id)}
        )
        shown = self._unfolded == "tablet" and h(
            "div.nd-t-link",
            link_tab.qr_code(link) if page.address.reaches_pupils else link_tab.unreachable(page.address),
            h("p.nd-t-url", link),
            hint(
                _(
                    "Open this once on each tablet. It opens every pupil's work, so keep it from the "
                    "pupils' own devices."
                )
            ),
            row(copy_button()),
        )
        return _card(
            "easel",
            _("Class tablets"),
            h("p", _("On a class tablet, each child picks her own picture from the whole class.")),
            row(self._unfolder(_("Set up a class tablet"), "tablet")),
            shown,
        )

    def _link_part(self) -> Markup:
        page, classes = self.page, self.page.classes
        link = f"{page.address.link('teacher', {})}#teacher={classes.secret}"
        leaving = self._unfolded == "leave" and warning(
            h(
                "p",
                _("Your classes stay on the server. Only this link opens them again. Have you kept it?"),
            ),
            row(
                button(_("Yes, take them off"), "class_leave"),
                button(_("No, not yet"), "class_unfold", "link"),
            ),
        )
        shown = self._unfolded in ("link", "leave") and h(
            "div.nd-t-link",
            h("a.nd-t-url", link, href=link, data_focus=True, data_scroll=True),
            hint(
                _(
                    "Drag it to your bookmarks, or keep it with your passwords. Whoever has it can see and "
                    "erase all your classes."
                )
            ),
            row(copy_button(), self._unfolder(_("Take my classes off this browser"), "leave")),
            leaving,
        )
        return _card(
            "book",
            _("Your teacher's link"),
            h(
                "p",
                _(
                    "Keep this link. It opens your classes in another browser, or if this one erases what "
                    "it stores, as Safari does after a week without a visit."
                ),
            ),
            row(
                self._unfolder(_("Show my teacher's link"), "link"),
                earlier_button(page),
            ),
            shown,
        )

    def act_class_leave(self, _arg: object) -> None:
        classes = self.page.classes
        if not classes.is_kept:
            self.page.status = _("Some of the work is still on its way. Try again in a moment.")
        elif self._unfolded == "leave":
            classes.forget_secret()
            self.page.visit.device.remove(ROLE)
            self.page.act_class_go("pupils")
            self.page.status = _("This browser no longer opens your classes.")

    # Keeping and erasing

    def _keeping_part(self) -> Markup:
        classes, save = self.page.classes, button(_("Save the class"), "class_save")
        where = (
            _(
                "They are on the server, in {file}, until you erase the class or it has not been used for a"
                " year.",
                file=classes.file,
            )
            if classes.has_server
            else _("They are in this browser alone, at this address, until you erase the class.")
        )
        erasing = self._unfolded == "erase" and warning(
            h(
                "p",
                _(
                    "This erases the class with all its pupils and their work, for good. Pupils' devices "
                    "keep their own work."
                ),
            ),
            self._pool.erase_warning(),
            row(
                button(_("Yes, erase the class"), "class_erase"),
                button(_("No, keep it"), "class_unfold", "erase", data_focus=True),
            ),
        )
        return _card(
            "chart",
            _("What is stored, and where"),
            h(
                "p",
                _(
                    "Stored are the class's name, each pupil's picture, name, games and answers, and the "
                    "day on which each arrived."
                ),
                " ",
                where,
            ),
            hint(
                _(
                    "A saved class is a workbook with all of that. It opens again here, or at any other "
                    "address."
                )
            ),
            row(save, open_saved_button(), self._unfolder(_("Erase the class"), "erase")),
            erasing,
        )

    def act_class_erase(self, _arg: object) -> None:
        if self._unfolded == "erase" and (found := self.page.classes.shown):
            device = self.page.visit.device
            for key in device.keys(f"teacher:tables:{found.id}:"):
                device.remove(key)
            self.page.classes.erase()
            self.page.act_class_go("pupils")
            self.page.status = _("{name} is erased.", name=found.name)


def _card(picture: str, title: str, *content: Content) -> Markup:
    return h("div.nd-t-card", h("h3", pic(picture), title), content, key=picture)


def _printed(card: Card) -> Markup:
    """For the browser to print, as `paper/cards.py` draws it."""
    return h(
        "div.nd-c-printed",
        h(
            "header",
            pic(card.picture.animal),
            pic(card.picture.thing),
            h("p", h("b", card.name), card.class_name),
        ),
        h("div", (join(h("small", label), h("b", text)) for label, text in card.lines)),
        link_tab.qr_code(card.link),
    )
