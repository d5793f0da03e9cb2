"""The teacher's page: which tab is open, and which class it shows."""

from typing import Any

from numdino.language import N_, _, best_language, in_language
from numdino.widgets.base.markup import Markup, h, join, pic
from numdino.widgets.base.visit import versioned
from numdino.widgets.pupil.role import ROLE
from numdino.widgets.teacher.answers_tab import AnswersTab
from numdino.widgets.teacher.class_list import ClassList
from numdino.widgets.teacher.class_tab import ClassTab
from numdino.widgets.teacher.link_tab import LinkTab
from numdino.widgets.teacher.page import TeacherPage
from numdino.widgets.teacher.plans_tab import PlansTab
from numdino.widgets.teacher.print_tab import PrintTab

_PARTS = {
    "link": ("grid", N_("Class link")),
    "plans": ("easel", N_("Lesson plans")),
    "print": ("pencil", N_("Print")),
    "answers": ("book", N_("Answers")),
    "results": ("chart", N_("Class results")),
}
_PLACE = "teacher:place"


class TeacherCorner(TeacherPage):
    stylesheets = ("art", "teacher", "results", "class")
    stored = (*TeacherPage.stored, ROLE)
    is_for_pupil = False
    part = "link"

    def hold_parts(self) -> None:
        self.class_list, self.results = self.hold(ClassList(self)), ClassTab(self)
        self.tabs = {
            "link": LinkTab(self),
            "plans": PlansTab(self),
            "print": PrintTab(self),
            "answers": AnswersTab(self),
            "results": self.results,
        }
        for tab in self.tabs.values():
            self.hold(tab)

    def arrive(self) -> None:
        self.lang = best_language([self.visit.link.get("lang", "")]) or self.lang
        self.tell_browser(lang=self.lang)
        with in_language(self.lang):
            super().arrive()
            self.class_list.arrive()
            self.visit.tab.read(_PLACE, self._return_to)

    def _return_to(self, place: Any) -> None:
        self.act_part(versioned(place, 1)["part"])
        self.results.return_to(place)

    def render(self) -> Markup:
        self.class_list.catch_up()
        self.results.tables.catch_up()
        content = self.class_list.pupils_notice() or self._tabs()
        self.class_list.ask_server()
        if self.visit.take_damage():
            self.status = _("Something that this browser had saved could not be read, and was left out.")
        status = self.take_status()
        return join(content, h("div.nd-t-status", status and h("p", status), role="status"), self.when_lost())

    def _tabs(self) -> Markup:
        self.visit.tab.write(_PLACE, {"version": 1, "part": self.part, **self.results.place})
        tabs = (
            h(
                "button",
                pic(picture),
                h("span", _(label)),
                act="part",
                arg=name,
                aria_current=name == self.part,
            )
            for name, (picture, label) in _PARTS.items()
        )
        return join(
            h("nav.nd-t-tabs", tabs, aria_label=_("Parts of this page")),
            h("div.nd-t-part.nd-t-body", self.tabs[self.part].render(), key=self.part, data_part=self.part),
            self.cover(),
        )

    def act_part(self, arg: object) -> None:
        self.part = next((name for name in _PARTS if name == arg), self.part)

    def act_class_go(self, view: object) -> None:
        self.part = "results"
        self.results.act_class_view(view)
