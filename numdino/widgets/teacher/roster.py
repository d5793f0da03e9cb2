"""Who is in the class, where they are, and the buttons that steer them."""

from typing import Any

from numdino.exercises.questions import Asked
from numdino.exercises.writing import counted
from numdino.results import classwork
from numdino.results.classwork import LessonPage
from numdino.results.pupil import Pupil, tidy_name
from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.base.view import ViewPart
from numdino.widgets.teacher import link_tab, pupil_views
from numdino.widgets.teacher.controls import button, hint, row, warning
from numdino.widgets.teacher.live import LiveClass
from numdino.widgets.teacher.page import TeacherPage


def pause_button(live: LiveClass) -> Content:
    is_paused = bool(live.opened and live.opened.paused)
    return live.is_open and button(
        "Paused: carry on" if is_paused else "Pause all", "class_pause", data_paused=is_paused
    )


class Roster(ViewPart):
    def __init__(self, page: TeacherPage) -> None:
        self.page = page
        self.asking = ""
        """What she has still to confirm: `remove` or `close`."""
        self._picked = ""

    def head(self, pupils: list[Pupil], stuck: int) -> Markup:
        live = self.page.live
        here = sum(presence.is_here for presence in live.presence.values()) + len(self._partners(pupils))
        facts = (
            (
                h("p.nd-c-fact", h("span", "Class code"), h("b.nd-c-code", live.code)),
                h("p.nd-c-fact", h("span", "Here now"), h("b", f"{here} of {len(pupils)}")),
                bool(stuck) and h("p.nd-c-fact.nd-c-alert", h("span", "May need you"), h("b", stuck)),
            )
            if live.is_open
            else h("p.nd-c-fact", h("span", "Handed in"), h("b", counted(len(pupils), "pupil")))
        )
        pages = {"": "Send all to…"} | self.page.pages
        options = (h("option", title, value=name, selected=not name) for name, title in pages.items())
        steering = live.is_open and (
            pause_button(live),
            h("select.nd-field", options, act="class_send", aria_label="Send all to a page"),
        )
        return h("div.nd-c-head", facts, row(button("Projector", "class_show", primary=True), steering))

    def _partners(self, pupils: list[Pupil]) -> dict[str, Pupil]:
        """For each who waits for her turn at a shared device, the pupil who has it now."""
        here = {key for key, presence in self.page.live.presence.items() if presence.is_here}
        users = {pupil.device: pupil for pupil in pupils if pupil.id in here}
        return {one.id: users[one.device] for one in pupils if one.id not in here and one.device in users}

    def _her_page(self, pupil: Pupil, lessons: list[LessonPage]) -> dict[str, Asked]:
        presence = self.page.live.presence.get(pupil.id)
        here = (lesson for lesson in lessons if presence and lesson.name == presence.page)
        return {asked.key: asked for lesson in here for asked in lesson.asked}

    def stuck(self, pupils: list[Pupil], lessons: list[LessonPage]) -> dict[str, str]:
        """By pupil, why she seems so. Nobody is while the class is paused."""
        live = self.page.live
        if (opened := live.opened) is None or opened.paused:
            return {}
        reasons = {
            pupil.id: classwork.why_stuck(pupil, live.presence.get(pupil.id), self._her_page(pupil, lessons))
            for pupil in pupils
        }
        return {pupil_id: why for pupil_id, why in reasons.items() if why}

    def cards(
        self, pupils: list[Pupil], lessons: list[LessonPage], stuck: dict[str, str], also_erased: Content
    ) -> Content:
        live, cards, partners = self.page.live, [], self._partners(pupils)
        for pupil in pupils:
            presence, is_live = live.presence.get(pupil.id), live.is_live(pupil.id)
            latest = classwork.latest(pupil, self._her_page(pupil, lessons))
            where = pupil_views.whereabouts(presence, self.page.pages, latest.heading if latest else "")
            if partner := partners.get(pupil.id):
                where = f"Shares with {partner.label}"
            is_picked = pupil.id == self._picked
            cards.append(
                pupil_views.pupil_card(
                    pupil,
                    where if is_live else "Handed in",
                    stuck.get(pupil.id, ""),
                    lessons,
                    is_away=is_live and not partner and not (presence and presence.is_here),
                    is_picked=is_picked,
                )
            )
            if is_picked:
                cards.append(pupil_views.pupil_panel(pupil, lessons, is_removing=self.asking == "remove"))
        if not pupils:
            return h("div.nd-t-card.nd-c-lobby", link_tab.joining(self.page)), self._ending(also_erased)
        return h("div.nd-c-pupils", cards), self._ending(also_erased)

    def _ending(self, also_erased: Content) -> Markup:
        is_open, save = self.page.live.is_open, button("Save the class", "class_save")
        if self.asking == "close":
            return warning(
                h(
                    "p",
                    "Closing erases the class from the server and this browser. Save it to keep it.",
                ),
                also_erased,
                row(
                    save,
                    button("Yes, close and erase", "class_close"),
                    button("No, keep it", "class_ask", "", data_focus=True),
                ),
            )
        kept = (
            "The class stays in this browser until you close it."
            if is_open
            else "Hand-ins survive a reload, and are gone when you close this tab."
        )
        return h(
            "div.nd-t-stack",
            row(save, button("Close the class", "class_ask", "close", data_focus=True)),
            hint(kept, " A saved class is a workbook, which opens again under Bring in."),
        )

    def act_class_pupil(self, arg: object) -> None:
        self._picked, self.asking = "" if arg == self._picked else str(arg), ""

    def act_class_ask(self, arg: object) -> None:
        self.asking = str(arg or "")

    def act_class_pause(self, _: object) -> None:
        if opened := self.page.live.opened:
            self.page.live.change(paused=not opened.paused)

    def act_class_send(self, arg: object) -> None:
        if arg in self.page.pages:
            self.page.act_choose(["page", arg])
            self.page.send_class(str(arg), self.page.choices.parameters())

    def act_class_rename(self, form: dict[str, Any]) -> None:
        self.page.live.rename(self._picked, tidy_name(str(form.get("name", ""))))
        self._picked = ""

    def act_class_remove(self, arg: object) -> None:
        self.page.live.remove(str(arg))
        self._picked = self.asking = ""
