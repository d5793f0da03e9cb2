"""What the tabs of the teacher's page share: her choices, her address, messages, files and the projector."""

import os
from collections.abc import Callable
from random import Random
from typing import Any

from numdino.widgets.base.markup import Content, h
from numdino.widgets.base.view import HtmlView
from numdino.widgets.course import folder
from numdino.widgets.teacher.address import find_address
from numdino.widgets.teacher.choices import OPTIONS, Choices
from numdino.widgets.teacher.controls import button

_CHOICES = "teacher:choices"
_LETTER_COUNTRIES = ("US", "CA", "MX", "PH", "CL", "CO")


class TeacherTab:
    """A tab's markup, and a method `act_NAME` for each of its acts. No two tabs use one name."""

    def __init__(self, page: "TeacherPage") -> None:
        self.page = page

    def render(self) -> Content:
        raise NotImplementedError

    def chosen(self, name: str) -> None:
        """She has changed that choice."""


class TeacherPage(HtmlView):
    stored = ("teacher:",)

    def __init__(self) -> None:
        super().__init__("nd-teacher")
        self.tabs: dict[str, TeacherTab] = {}
        self.status = ""
        self._big: tuple[str, Callable[[], Content]] | None = None

    def arrive(self) -> None:
        visit = self.visit
        self.address = find_address(visit.url, in_app=visit.in_app, env=os.environ)
        # In an editor the folder beside her may hold anything, and the link is for the app.
        self.pages = set((page.name for page in folder.pages()) if visit.in_app else OPTIONS["page"])
        country = next(iter(visit.languages), "").rpartition("-")[2]
        self.choices = visit.device.read(_CHOICES, Choices.from_data) or Choices(
            shuffle=_new_shuffle(), paper="letter" if country in _LETTER_COUNTRIES else "a4"
        )

    def show_big(self, label: str, content: Callable[[], Content]) -> None:
        """Fill the screen with `content`, which is rendered anew at each update, until she closes it."""
        self._big = label, content

    def cover(self) -> Content:
        if self._big is None:
            return None
        label, content = self._big
        close = button("Close", "close", data_escape=True, data_focus=True)
        dialog = h("div.nd-t-big", close, content(), role="dialog", aria_label=label, aria_modal=True)
        return h("div.nd-cover", dialog)

    def save(self, name: str, make: Callable[[], bytes]) -> None:
        try:
            content = make()
        except ModuleNotFoundError as missing:
            self.status = f"This site cannot make that file: it comes without {missing.name}. The app can."
            return
        kinds = {"pdf": "application/pdf", "png": "image/png", "csv": "text/csv"}
        self.download(name, content, kinds[name.rpartition(".")[2]])
        self.status = f"Saved {name} with your downloads."

    def keep_choices(self) -> None:
        self.visit.device.write(_CHOICES, self.choices.to_data())

    def act_close(self, _: object) -> None:
        self._big = None

    def act_choose(self, arg: list[Any]) -> None:
        name, value = arg
        self.choices.choose(name, value)
        if name == "same_shuffle" and value:
            self.choices.shuffle = _new_shuffle()
        for tab in self.tabs.values():
            tab.chosen(name)
        self.keep_choices()


def _new_shuffle() -> int:
    return Random().randrange(1, 10_000)
