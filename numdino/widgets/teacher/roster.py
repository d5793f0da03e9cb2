"""Who is in the class, where they are, and the buttons that steer them."""

import re
from typing import Any

from numdino.language import _, colon, ngettext
from numdino.pupils.classwork import LessonPage, Member
from numdino.pupils.pupil import tidy_name
from numdino.results.headings import without_accents
from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.base.view import ViewPart
from numdino.widgets.teacher import link_tab, pupil_views
from numdino.widgets.teacher.class_list import class_picker, day_words
from numdino.widgets.teacher.classes import Classes
from numdino.widgets.teacher.controls import button, cut_notice, empty, row, select, warning
from numdino.widgets.teacher.page import TeacherPage

STUCK_AFTER_MINUTES = 3
_IDLE = "idle:"
"""Settings: for how long each had been idle when the pause began. Time spent listening does not count."""
_APART = "apart:"
"""Settings: the pupil on her list whom each is not, though their names fit."""


def _words(name: str) -> set[str]:
    return set(re.findall(r"\w+", without_accents(name).casefold()))


def pause_button(classes: Classes) -> Content:
    is_paused = bool(classes.setting("paused"))
    label = _("Paused: carry on") if is_paused else _("Pause all")
    return classes.is_live and button(label, "class_pause", "0" if is_paused else "1", data_paused=is_paused)


class Roster(ViewPart):
    def __init__(self, page: TeacherPage) -> None:
        self.page = page
        self.picked = ""
        self.asking = ""
        """What she has still to confirm: `remove`, or the id of the pupil to join to the picked one."""

    def head(self, members: list[Member], stuck: int) -> Markup:
        classes = self.page.classes
        here = sum(self._is_here(member) for member in members)
        facts = (
            (
                h("p.nd-c-fact", h("span", _("Class code")), h("b.nd-c-code", classes.code)),
                h(
                    "p.nd-c-fact",
                    h("span", _("Here now")),
                    h("b", _("{some} of {all}", some=here, all=len(members))),
                ),
            )
            if classes.has_server
            else h(
                "p.nd-c-fact",
                h("span", _("Handed in")),
                h(
                    "b",
                    _("{some} of {all}", some=sum(bool(one.last_day) for one in members), all=len(members)),
                ),
            )
        )
        alert = bool(stuck) and h("p.nd-c-fact.nd-c-alert", h("span", _("May need you")), h("b", stuck))
        pages = {"": _("Send all to…")} | self.page.pages
        options = (h("option", title, value=name, selected=not name) for name, title in pages.items())
        steering = classes.is_live and (
            pause_button(classes),
            h("select.nd-field", options, act="class_send", aria_label=_("Send all to a page")),
        )
        buttons = row(button(_("Projector"), "class_show", primary=True), steering)
        return h("div.nd-c-head", class_picker(self.page), facts, alert, buttons)

    def _is_here(self, member: Member) -> bool:
        presence = self.page.classes.presence.get(member.id)
        return presence is not None and presence.is_here

    def _idle(self, member: Member) -> int:
        classes = self.page.classes
        if classes.setting("paused"):
            return int(classes.setting(_IDLE + member.id) or 0)
        minutes = classes.presence[member.id].idle if self._is_here(member) else 0
        return minutes if minutes >= STUCK_AFTER_MINUTES else 0

    def stuck(self, members: list[Member], lessons: list[LessonPage]) -> dict[str, str]:
        """By pupil, why she seems so."""
        reasons = {}
        for member in members:
            minutes = self._idle(member)
            idle = ngettext("No tap for {n} min", "No tap for {n} min", minutes) if minutes else ""
            if why := member.why_stuck(lessons) or idle:
                reasons[member.id] = why
        return reasons

    def _where(self, member: Member, lessons: list[LessonPage]) -> str:
        classes = self.page.classes
        if not self._is_here(member):
            return (
                _("Last work: {when}", when=day_words(member.last_day, classes.today))
                if member.last_day
                else _("No work yet")
            )
        name = classes.presence[member.id].page
        headings = {
            one.key(asked): asked.heading for one in lessons if one.name == name for asked in one.asked
        }
        title, key = self.page.pages.get(name, _("Another page")), member.latest(headings)
        return f"{title}{colon()}{headings[key]}" if key else title

    def doubles(self, members: list[Member]) -> Content:
        """Those who came without a card, and typed a name that fits just one whom the teacher has named."""
        classes, labels = self.page.classes, {member.id: member.label for member in members}
        named = {member.id: _words(member.name) for member in members if member.name}
        offers = []
        for member in members:
            typed = _words(member.typed_name)
            fits = [
                key for key, words in named.items() if typed and words and (typed <= words or words <= typed)
            ]
            if len(fits) == 1 and classes.setting(_APART + member.id) != fits[0]:
                pair = f"{fits[0]} {member.id}"
                question = _(
                    "Is {other} the same pupil as {name} on your list?",
                    other=labels[member.id],
                    name=labels[fits[0]],
                )
                answers = button(_("Yes"), "class_double", pair), button(_("No"), "class_apart", pair)
                offers.append(h("div.nd-c-unsaved.nd-c-double", h("p", question), row(answers), key=pair))
        return offers

    def act_class_double(self, pair: object) -> None:
        self.picked, _space, self.asking = str(pair).partition(" ")

    def act_class_apart(self, pair: object) -> None:
        listed, _space, other = str(pair).partition(" ")
        self.page.classes.set({_APART + other: listed})

    def cards(self, members: list[Member], lessons: list[LessonPage], stuck: dict[str, str]) -> Content:
        classes, cards = self.page.classes, []
        if not members:
            names = row(
                button(_("Add names"), "class_view", "setup"),
                not classes.has_server and button(_("Import hand-ins"), "class_view", "bring"),
            )
            if classes.is_live:
                return h("div.nd-t-card.nd-c-lobby", link_tab.joining(self.page)), names
            return empty(
                "pencil", _("Pupils appear here when you add their names or import their hand-ins.")
            ), names
        for member in members:
            is_picked, is_away = member.id == self.picked, classes.has_server and not self._is_here(member)
            where, why = self._where(member, lessons), stuck.get(member.id, "")
            cards.append(
                pupil_views.pupil_card(member, where, why, lessons, is_away=is_away, is_picked=is_picked)
            )
            if is_picked:
                cards.append(pupil_views.pupil_panel(member, lessons, self._changes(member, members)))
        return h("div.nd-c-pupils", cards)

    def _changes(self, member: Member, members: list[Member]) -> Content:
        label, others = member.label, {other.id: other.label for other in members if other is not member}
        keep = button(_("No, leave it"), "class_ask", "", data_focus=True)
        if self.asking == "remove":
            question = _("Remove {name}, and erase this work from the class?", name=label)
            return warning(h("p", question), row(button(_("Yes, remove"), "class_remove", member.id), keep))
        if self.asking in others:
            question = _(
                "Are {name} and {other} one pupil? Then {name} gets the work of both, and both cards. This "
                "cannot be undone.",
                name=label,
                other=others[self.asking],
            )
            return warning(
                h("p", question), row(button(_("Yes, merge them"), "class_join", self.asking), keep)
            )
        name = h(
            "input.nd-field",
            name="name",
            value=member.name,
            placeholder=member.plain_label,
            autocomplete="off",
        )
        return h(
            "div.nd-c-changes",
            h(
                "form.nd-c-inline",
                h("label.nd-t-field", h("span", _("Name")), name),
                h("button.nd-button", _("Rename")),
                act="class_rename",
            ),
            bool(others)
            and select(_("The same pupil as"), {"": _("Nobody else")} | others, "", act="class_ask"),
            row(
                button(_("Print this card"), "class_cards", member.id),
                button(_("Remove from the class"), "class_ask", "remove"),
                button(_("Done"), "class_pupil", member.id, data_escape=True),
            ),
        )

    def act_class_pupil(self, arg: object) -> None:
        self.picked, self.asking = "" if arg == self.picked else str(arg), ""

    def act_class_ask(self, arg: object) -> None:
        self.asking = str(arg or "")

    def act_class_pause(self, arg: object) -> None:
        classes = self.page.classes
        if arg == "1":
            idle = {_IDLE + member.id: self._idle(member) or None for member in classes.members}
            classes.set(classes.without(_IDLE) | idle | {"paused": True, "paused-on": classes.today})
        else:
            classes.set(classes.without(_IDLE) | {"paused": None})

    def act_class_send(self, arg: object) -> None:
        if arg in self.page.pages:
            self.page.act_choose(["page", arg])
            self.page.send_class(str(arg), self.page.choices.parameters())

    def _change(self, **change: str) -> None:
        if self.page.classes.shown:
            self.page.classes.change_all([change])
        self.asking = ""

    def act_class_rename(self, form: dict[str, Any]) -> None:
        self._change(do="rename", id=self.picked, name=tidy_name(name := str(form.get("name", ""))))
        self.picked, self.page.status = "", cut_notice(name)

    def act_class_join(self, other: object) -> None:
        self._change(do="join", id=self.picked, other=str(other))

    def act_class_remove(self, arg: object) -> None:
        self._change(do="remove", id=str(arg))
        self.picked = ""
