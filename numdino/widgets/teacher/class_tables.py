"""Ties the pooled views to the shown class, so that her windows agree and each class has its own chart.

What she has revealed is in the class's settings. Her hands and tables are in her browser, under
`teacher:tables:ID:`. Until she has a class they are in her tab, and then they move to that class.
"""

from dataclasses import replace
from datetime import date

from numdino.language import _
from numdino.widgets.base.markup import Content, h
from numdino.widgets.teacher.class_list import day_words
from numdino.widgets.teacher.controls import button, row, warning
from numdino.widgets.teacher.page import TeacherPage
from numdino.widgets.teacher.pool_views import PoolViews

_TAB = "teacher:"
_KEYS = ("hands", "file:", "selection:", "days")
_REVEALED = "chart-board", "chart-mean", "chart-against"


class ClassTables:
    def __init__(self, page: TeacherPage, pool: PoolViews) -> None:
        self._page, self._pool = page, pool
        self._prefix, self._revealed = "", ("", False, "")
        self._texts: dict[str, str] = {}

    def catch_up(self) -> None:
        classes, device, tab = self._page.classes, self._page.visit.device, self._page.visit.tab
        if classes.shown is None:
            if not classes.heads:
                self._pool.open(tab, _TAB)
                self._prefix = ""
            return
        prefix = f"{_TAB}tables:{classes.shown_id}:"
        if moving := [key for name in _KEYS for key in tab.keys(_TAB + name)]:
            for key in moving:
                moved = prefix + key.removeprefix(_TAB)
                device.texts[moved] = device.unsent[moved] = tab.texts[key]
                tab.remove(key)
        texts = {key: device.texts[key] for key in device.keys(prefix)}
        changed = {key for key, _text in texts.items() ^ self._texts.items()}
        self._pool.open(device, prefix, afresh=bool(moving or changed - device.unsent.keys()))
        self._share_revealed(is_same_class=prefix == self._prefix)
        self._prefix = prefix
        if not any(key.startswith((f"{prefix}hands", f"{prefix}file:")) for key in texts):
            device.remove(f"{prefix}since")
        elif f"{prefix}since" not in texts:
            device.write(f"{prefix}since", {"version": 1, "day": classes.today})
        self._texts = {key: device.texts[key] for key in device.keys(prefix)}

    def _share_revealed(self, *, is_same_class: bool) -> None:
        classes, showing = self._page.classes, self._pool.showing
        here = showing.board, showing.with_mean, showing.against
        if is_same_class and here != self._revealed:
            classes.set(dict(zip(_REVEALED, here, strict=True)))
        board, with_mean, against = map(classes.setting, _REVEALED)
        self._revealed = str(board), bool(with_mean), str(against)
        self._pool.showing = replace(
            showing, board=str(board), with_mean=bool(with_mean), against=str(against)
        )

    def notice(self) -> Content:
        """Hands and typed tables have no date, so last week's would count in this lesson unnoticed."""
        today = self._page.classes.today
        day = self._page.visit.device.read(
            f"{self._prefix}since", lambda data: str(date.fromisoformat(data["day"]))
        )
        if day is None or day >= today:
            return None
        told = _("The results that you imported {when} still count.", when=day_words(day, today))
        return warning(h("p", told), row(button(_("Clear them"), "clear")))
