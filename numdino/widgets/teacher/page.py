"""What the tabs of the teacher's page share: her classes and choices, messages, files and the projector."""

import secrets
import time
from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from numdino.language import _
from numdino.notebook_file import packaged
from numdino.widgets.base.markup import Content, h
from numdino.widgets.base.view import HtmlView, ViewPart
from numdino.widgets.course import folder
from numdino.widgets.teacher.address import find_address
from numdino.widgets.teacher.browser_classes import BrowserClasses
from numdino.widgets.teacher.choices import Choices
from numdino.widgets.teacher.classes import Classes
from numdino.widgets.teacher.controls import button
from numdino.widgets.teacher.server_classes import ServerClasses

_CHOICES = "teacher:choices"
_READING_TIME = 8  # seconds
_LETTER_COUNTRIES = ("US", "CA", "MX", "PH", "CL", "CO")


class TeacherTab(ViewPart):
    """A tab's markup, and a method `act_NAME` for each of its acts. No two tabs use one name."""

    def __init__(self, page: "TeacherPage") -> None:
        self.page = page

    def render(self) -> Content:
        raise NotImplementedError

    def chosen(self, name: str) -> None:
        """She has changed that choice."""


class TeacherPage(HtmlView):
    stored: tuple[str, ...] = ("teacher:",)

    def __init__(self) -> None:
        self.tabs: dict[str, TeacherTab] = {}
        self.status = ""
        self._shown = ("", 0.0)
        self._big: tuple[str, Callable[[], Content]] | None = None
        self.hold_parts()
        super().__init__("nd-teacher")

    def hold_parts(self) -> None:
        """Called before the view is made, so that the parts can bring stylesheets and scripts."""

    def arrive(self) -> None:
        visit = self.visit
        self.address = find_address(visit.url, in_app=visit.in_app, hosting=self.hosting)
        self.is_static = self.hosting.is_static
        has_server = visit.in_app and self.hosting.has_class_server
        self.classes: Classes = (ServerClasses if has_server else BrowserClasses)(visit)
        # In an editor the folder beside her may hold anything, and the link is for the app.
        self.notebooks = folder.pages(None if visit.in_app else packaged())
        self.pages = _titles(self.notebooks)
        country = next(iter(visit.languages), "").rpartition("-")[2]
        self.choices = visit.device.read(_CHOICES, Choices.from_data) or Choices(
            shuffle=_new_shuffle(), paper="letter" if country in _LETTER_COUNTRIES else "a4"
        )
        self.choices.offer_pages(self.pages)

    def take_status(self) -> str:
        """A message is shown once, and goes with the next thing that she does."""
        status, self.status = self.status, ""
        if status != self._shown[0]:
            self._shown = status, time.monotonic()
        return status

    def keep_status(self) -> None:
        """This update is not her doing, and she may still be reading."""
        if time.monotonic() - self._shown[1] < _READING_TIME:
            self.status = self._shown[0]

    def open_class(self, name: str = "") -> None:
        """A new class, whose code leads to the page that she has chosen."""
        taken = {head.name for head in self.classes.heads}
        names = (_("Class {number}", number=number) for number in range(1, len(taken) + 2))
        self.classes.create(name or next(name for name in names if name not in taken))
        self.classes.set({"link": self.address.own_link(self.choices["page"], self.choices.parameters())})

    def send_class(self, page: str, parameters: Mapping[str, str]) -> None:
        link = self.address.own_link(page, parameters)
        self.classes.set({"link": link, "sent": secrets.token_hex(4), "paused": None})
        self.status = _("The class is on its way to: {page}", page=self.pages.get(page, page))

    def show_big(self, label: str, content: Callable[[], Content]) -> None:
        """Fill the screen with `content`, which is rendered anew at each update, until she closes it."""
        self._big = label, content

    def cover(self) -> Content:
        if self._big is None:
            return None
        label, content = self._big
        close = button(_("Close"), "close", data_escape=True, data_focus=True)
        dialog = h("div.nd-t-big", close, content(), role="dialog", aria_label=label, aria_modal=True)
        return h("div.nd-cover", dialog)

    def when_lost(self) -> Content:
        """What `watch.js` says if the kernel is lost."""
        return h(
            "i",
            hidden=True,
            data_lost=_("This page has lost the app. Your classes and their work are safe."),
            data_away=_("Start the app again, or check the network: the page then comes back by itself."),
        )

    def save(self, name: str, make: Callable[[], bytes]) -> None:
        kinds = {
            "pdf": "application/pdf",
            "png": "image/png",
            "csv": "text/csv",
            "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        }
        self.download(name, make(), kinds[name.rpartition(".")[2]])
        self.status = _("Saved {name} with your downloads.", name=name)

    def keep_choices(self) -> None:
        self.visit.device.write(_CHOICES, self.choices.to_data())

    def act_class_go(self, view: object) -> None:
        """To that view of the class, from any tab."""
        raise NotImplementedError

    def act_close(self, _arg: object) -> None:
        self._big = None

    def act_copied(self, _arg: object) -> None:
        self.status = _("The link is copied.")

    def act_choose(self, arg: list[Any]) -> None:
        name, value = arg
        self.choices.choose(name, value)
        if name == "same_shuffle" and value:
            self.choices.shuffle = _new_shuffle()
        for tab in self.tabs.values():
            tab.chosen(name)
        self.keep_choices()


def _titles(notebooks: list[folder.PageInfo]) -> dict[str, str]:
    """The pages that a class can be sent to: the children's first, and the start page last."""
    ranks = {"play": -3, "count": -2, "lesson": -1, "start": 1}
    return {
        page.name: _("The start page") if page.name == "start" else page.shown_title()
        for page in sorted(notebooks, key=lambda page: ranks.get(page.name, 0))
        if page.name != "teacher" and not page.problem
    }


def _new_shuffle() -> int:
    return Random().randrange(1, 10_000)
