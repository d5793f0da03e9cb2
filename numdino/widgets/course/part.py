"""The views of one lesson: their order, the gates between them, and the work that they share."""

import sys
import traceback
from dataclasses import replace
from typing import Any, TypeVar

from numdino.exercises.item import Item
from numdino.exercises.questions import Asked
from numdino.exercises.work import Answer, Work
from numdino.language import _, checked_language, in_language
from numdino.players.guard import explain
from numdino.widgets.base.markup import Content, Markup, h, join
from numdino.widgets.base.view import HtmlView
from numdino.widgets.base.visit import Store, Visit
from numdino.widgets.course.cells import Cell, before_each_cell, running_cell, show_if_dropped

GROUPS: dict[str, "PartGroup"] = {}
"""The groups in this kernel, by their prefix in the browser's storage."""

P = TypeVar("P", bound="Part")


class PartGroup:
    def __init__(self, prefix: str, lang: str) -> None:
        self.prefix = prefix
        self.lang = checked_language(lang)
        self.parts: list[Part] = []
        self.visit = Visit()
        """That of the first part to arrive. All parts use its copy of the browser's store."""
        self._has_visit = False
        self._cells: dict[str, int] = {}
        self._works: dict[tuple[Asked, bool], Work] = {}
        self._works_from: dict[str, str] = {}
        GROUPS[prefix] = self

    @property
    def store(self) -> Store:
        return self.visit.device

    @property
    def is_test(self) -> bool:
        return self.visit.link.get("test") == "1"

    @property
    def picked(self) -> "list[AskingPart]":
        """The questions that the link asks for, if it leaves out the rest of the page."""
        names = self.visit.link.get("questions", "").split(",")
        return [part for part in self.questions() if self.is_test or part.item.name in filter(None, names)]

    def share(self, visit: Visit) -> Store:
        if not self._has_visit or visit.area != self.visit.area:
            self.visit, self._has_visit = visit, True
        # A part may read more than the lesson's own keys.
        for key, text in visit.device.texts.items():
            if not key.startswith(self.prefix):
                self.store.texts.setdefault(key, text)
        return self.store

    def work(self, asked: Asked) -> Work:
        """Each part asks about all gates above it, so this is kept until her record changes."""
        record = self.visit.work.record
        if self._works_from != record.entries:
            self._works, self._works_from = {}, dict(record.entries)
        if (known := (asked, self.is_test)) not in self._works:
            with in_language(self.lang):
                self._works[known] = asked.work(record, test=self.is_test)
        return self._works[known]

    def add(self, part: "Part") -> None:
        self._cells.setdefault(part.cell, len(self._cells))
        self.parts = sorted([*self.parts, part], key=lambda other: self._cells[other.cell])
        self.catch_up()

    def forget(self, cell: Cell) -> None:
        """Take out what this cell made when it last ran, and what deleted cells made."""
        gone = [part for part in self.parts if part.cell == cell.name or part.cell in cell.deleted]
        for part in gone:
            if cell.has_id:
                part.close()
            else:  # It may be another cell with the same code, which is still on the page.
                part.is_replaced = True
        if gone:
            self.catch_up()

    def of_type(self, kind: type[P]) -> list[P]:
        return [part for part in self.parts if isinstance(part, kind) and not part.is_replaced]

    def asked(self) -> "list[AskingPart]":
        return self.of_type(AskingPart)

    def questions(self) -> "list[AskingPart]":
        return [part for part in self.asked() if not part.item.is_prediction]

    def outline(self, seed: int | None = None) -> list[Asked]:
        """With a `seed`, each question that has numbers of her own is drawn with that."""
        with in_language(self.lang):
            return [part.asked(seed)._replace(heading=part.heading) for part in self.asked()]

    def catch_up(self) -> None:
        for part in self.parts:
            part.catch_up()


def _forget(cell: Cell) -> None:
    for group in GROUPS.values():
        group.forget(cell)


before_each_cell(_forget)


class Part(HtmlView):
    """A subclass writes `body`. A gate also writes `is_open`, and holds back the rest of the page."""

    stylesheets: tuple[str, ...] = ("question", "course")
    key = ""
    title = ""
    """What the parts below call this one while they wait for it."""

    def __init__(self, group: PartGroup, *classes: str, gate: str = "") -> None:
        """`gate` tells the student what opens the rest of the page."""
        self.group, self.lang, self.gate = group, group.lang, gate
        self.stored = (group.prefix, *self.stored)
        self.work_keys = (group.prefix, *self.work_keys)
        self.cell = running_cell().name
        self.is_replaced = False
        self._shown = ""
        # MathJax must not take what a student types for a formula.
        super().__init__("nd-lesson", "nd-course", "mathjax_ignore", *classes, *(["nd-gate"] if gate else []))
        group.add(self)
        show_if_dropped(self)

    @property
    def heading(self) -> str:
        return self.title

    def body(self) -> Content:
        raise NotImplementedError

    def is_open(self) -> bool:
        return True

    def stays(self) -> bool:
        """Whether it is on a page that shows questions alone. The template hides all else there."""
        return False

    def arrive(self) -> None:
        self.visit.device = self.group.share(self.visit)

    def render(self) -> Markup:
        self.tell_browser(lang=self.lang)
        self._shown = html = self._html()
        return html

    def _html(self) -> Markup:
        parts, has_gates = self.group.parts, not self.group.picked
        above = parts[: parts.index(self)] if self in parts else []
        is_waiting = has_gates and not all(part.is_open() for part in above if part.gate)
        # The stylesheet hides what follows a shut gate; this also spares the work of drawing it. In
        # JupyterLab cells are run in any order, so there the stylesheet alone knows what follows what.
        if is_waiting and self.visit.in_app:
            return Markup()
        with in_language(self.lang):
            try:
                body = join(self.body())
            except Exception as error:  # An author's function can fail in any way.
                body = self.failure(error)
        if not has_gates:
            return join(body, h("i.nd-open", classes={"nd-stays": self.stays()}, hidden=True))
        if not self.gate or self.is_open():
            return join(body, h("i.nd-whole-page", classes={"nd-open": bool(self.gate)}, hidden=True))
        awaited = not (is_waiting or self.visit.in_app) and self._awaited()
        return join(body, h("p.nd-shut.nd-whole-page", self.gate), awaited)

    def failure(self, error: Exception) -> Markup:
        """The author, in JupyterLab, is told the cause. For the app it goes to the terminal."""
        if self.visit.in_app:
            traceback.print_exception(error, file=sys.__stderr__)
        cause = not self.visit.in_app and h("p", h("code", explain(error)))
        return h(
            "div.nd-panel.nd-failed",
            h("p", _("This part could not be drawn. The rest of the page still works.")),
            cause,
            role="alert",
        )

    def _awaited(self) -> Markup:
        """Gives JupyterLab's veiled cells the sentence that names this gate."""
        said = "".join(
            f"\\{ord(letter):x} "
            for letter in _("This waits for “{what}”, further up the page.", what=self.heading)
        )
        return h(
            "style",
            Markup(f'.jp-Notebook:has(#nd-{self.model_id}) {{ --nd-awaited: "{said}" }}'),
            id=f"nd-{self.model_id}",
        )

    def receive(self, message: dict[str, Any], buffers: list[memoryview] | None = None) -> None:
        before = dict(self.group.store.texts)
        with in_language(self.lang):
            super().receive(message, buffers)
        if message["type"] != "hello" and self.group.store.texts != before:
            self.group.catch_up()

    def work_changed(self) -> None:
        self.catch_up()

    def catch_up(self) -> None:
        """Show what another part has changed."""
        if self._arrived and self._html() != self._shown:
            self.refresh()

    def close(self) -> None:
        if group := getattr(self, "group", None):
            group.parts = [part for part in group.parts if part is not self]
        super().close()


class AskingPart(Part):
    """Holds a question or a prediction, and keeps her answers to it in her record."""

    def __init__(self, group: PartGroup, item: Item, key: str, *, gate: str) -> None:
        self.item, self.key = item, key
        super().__init__(group, gate=gate)

    def asked(self, seed: int | None = None) -> Asked:
        return Asked(self.item, self.key, "", self.lang)

    @property
    def number(self) -> int:
        """Predictions are numbered apart from questions."""
        keys = [part.key for part in self.group.asked() if part.item.is_prediction == self.item.is_prediction]
        return keys.index(self.key) + 1 if self.key in keys else len(keys) + 1

    @property
    def work(self) -> Work:
        """On all her devices."""
        return self.group.work(self.asked())

    @property
    def work_key(self) -> str:
        return self.asked().test_key if self.group.is_test else self.key

    @property
    def work_here(self) -> Work:
        """On this device, which is all that it may write."""
        return self.group.visit.work.own(self.work_key, self.item.work_in) or Work()

    def keep(self, work: Work) -> None:
        self.group.visit.work.write(self.work_key, work.to_data())

    def keep_answer(self, answer: Answer) -> None:
        self.keep(self.work_here.with_answer(answer))

    def finish(self) -> None:
        """Ends her test at this question."""
        self.keep(replace(self.work_here, is_finished=True))

    def is_open(self) -> bool:
        return self.work.is_done

    def unsaved(self) -> Content:
        """A warning beside an answer that the browser has not kept."""
        is_unsaved = not self.visit.can_store and bool(self.work.answers)
        return is_unsaved and h(
            "p.nd-note-small.nd-unsaved",
            _("This browser cannot keep your answers, so a reload will clear them."),
        )
