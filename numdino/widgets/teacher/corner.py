"""The teacher's page: which tab is open, and which one an act is for."""

from typing import Any

from numdino.widgets.base.markup import Markup, h, join, pic
from numdino.widgets.base.visit import versioned
from numdino.widgets.teacher.answers_tab import AnswersTab
from numdino.widgets.teacher.class_tab import ClassTab
from numdino.widgets.teacher.link_tab import LinkTab
from numdino.widgets.teacher.page import TeacherPage
from numdino.widgets.teacher.plans_tab import PlansTab
from numdino.widgets.teacher.print_tab import PrintTab

_PARTS = {
    "link": ("grid", "Class link"),
    "plans": ("easel", "Lesson plans"),
    "print": ("pencil", "Print"),
    "answers": ("book", "Answers"),
    "results": ("chart", "Class results"),
}
_PLACE = "teacher:place"


class TeacherCorner(TeacherPage):
    stylesheets = ("art", "teacher", "results", "class")

    def __init__(self) -> None:
        super().__init__()
        self.part = "link"
        self.results = ClassTab(self)
        self.tabs = {
            "link": LinkTab(self),
            "plans": PlansTab(self),
            "print": PrintTab(self),
            "answers": AnswersTab(self),
            "results": self.results,
        }
        for part in (*self.tabs.values(), self.results.roster, self.results.pool, self.results.bring_in):
            self.hold(part)

    def arrive(self) -> None:
        super().arrive()
        self.visit.tab.read(_PLACE, self._return_to)

    def _return_to(self, place: Any) -> None:
        self.act_part(versioned(place, 1)["part"])
        self.results.return_to(place)

    def render(self) -> Markup:
        self.visit.tab.write(_PLACE, {"version": 1, "part": self.part, **self.results.place})
        body = h("div.nd-t-part.nd-t-body", self.tabs[self.part].render(), key=self.part, data_part=self.part)
        if self.visit.take_damage():
            self.status = "Something that this browser had saved could not be read, and was left out."
        tabs = (
            h("button", pic(picture), h("span", label), act="part", arg=name, aria_current=name == self.part)
            for name, (picture, label) in _PARTS.items()
        )
        status = self.take_status()
        return join(
            h("nav.nd-t-tabs", tabs, aria_label="Parts of this page"),
            body,
            h("div.nd-t-status", status and h("p", status), role="status"),
            self.cover(),
            self.when_lost(),
            self.can_open_class and self.live.relay(),
        )

    def act_part(self, arg: object) -> None:
        self.part = next((name for name in _PARTS if name == arg), self.part)
