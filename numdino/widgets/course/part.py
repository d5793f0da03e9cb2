"""The views of one lesson: their order, the gates between them, and the work that they share."""

import sys
import traceback
from typing import Any

from numdino.exercises.questions import AnyQuestion, Asked, Prediction
from numdino.players.guard import explain
from numdino.widgets.base.markup import Content, Markup, h, join
from numdino.widgets.base.view import HtmlView
from numdino.widgets.base.visit import Store
from numdino.widgets.course.cells import Cell, before_each_cell, running_cell
from numdino.words import Words, in_language

GROUPS: dict[str, "PartGroup"] = {}
"""The groups in this kernel, by their prefix in the browser's storage."""


class PartGroup:
    def __init__(self, prefix: str, lang: str) -> None:
        self.prefix = prefix
        self.words = Words(lang, "lesson")
        self.parts: list[Part] = []
        self.store = Store()
        self._has_store = False
        self._cells: dict[str, int] = {}
        GROUPS[prefix] = self

    def share(self, store: Store) -> Store:
        """The one copy of the browser's store that all parts use: that of the first to arrive."""
        if not self._has_store:
            self.store, self._has_store = store, True
        # A part may read more than the lesson's own keys.
        self.store.texts |= {
            key: text for key, text in store.texts.items() if not key.startswith(self.prefix)
        }
        return self.store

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

    def asked(self, kind: Any = object) -> "list[Part]":
        """The parts that hold a question or a prediction of that type, in order."""
        return [
            part for part in self.parts if isinstance(part.item, kind) and part.item and not part.is_replaced
        ]

    def outline(self) -> list[Asked]:
        return [Asked(p.item, p.key, p.heading, self.words.lang) for p in self.asked() if p.item]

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
    item: AnyQuestion | Prediction | None = None
    key = ""
    title = ""
    """What the parts below call this one while they wait for it."""

    def __init__(self, group: PartGroup, *, gate: str = "") -> None:
        """`gate` tells the student what opens the rest of the page."""
        self.group, self.words, self.gate = group, group.words, gate
        self.stored = (group.prefix, *self.stored)
        self.cell = running_cell().name
        self.is_replaced = False
        self.restarts = 0
        """A form's key, so that "Start again" also clears what she has typed and not sent."""
        self._shown = ""
        # MathJax must not take what a student types for a formula.
        super().__init__("nd-lesson", "nd-course", "mathjax_ignore", *(["nd-gate"] if gate else []))
        group.add(self)

    @property
    def heading(self) -> str:
        return self.title

    def body(self) -> Content:
        raise NotImplementedError

    def is_open(self) -> bool:
        return True

    def start_again(self) -> None:
        self.restarts += 1
        self.cancel_later()

    def number_among(self, kind: Any) -> int:
        keys = [part.key for part in self.group.asked(kind)]
        return keys.index(self.key) + 1 if self.key in keys else len(keys) + 1

    def arrive(self) -> None:
        self.visit.device = self.group.share(self.visit.device)

    def render(self) -> Markup:
        self.tell_browser(lang=self.words.lang)
        self._shown = html = self._html()
        return html

    def _html(self) -> Markup:
        parts = self.group.parts
        above = parts[: parts.index(self)] if self in parts else []
        is_waiting = not all(part.is_open() for part in above if part.gate)
        # The stylesheet hides what follows a shut gate; this also spares the work of drawing it. In
        # JupyterLab cells are run in any order, so there the stylesheet alone knows what follows what.
        if is_waiting and self.visit.in_app:
            return Markup()
        with in_language(self.words.lang):
            try:
                body = join(self.body())
            except Exception as error:  # An author's function can fail in any way.
                body = self.failure(error)
        if not self.gate or self.is_open():
            return join(body, self.gate and h("i.nd-open", hidden=True))
        return join(
            body, h("p.nd-shut", self.gate), not (is_waiting or self.visit.in_app) and self._awaited()
        )

    def unsaved(self) -> Content:
        """A warning beside an answer that the browser has not kept."""
        is_unsaved = not self.visit.can_store and self.key in self.group.store.texts
        return is_unsaved and h("p.nd-note-small.nd-unsaved", self.words("kept.not"))

    def failure(self, error: Exception) -> Markup:
        """The author, in JupyterLab, is told the cause. For the app it goes to the terminal."""
        if self.visit.in_app:
            traceback.print_exception(error, file=sys.__stderr__)
        cause = not self.visit.in_app and h("p", h("code", explain(error)))
        return h("div.nd-panel.nd-failed", h("p", self.words("failed")), cause, role="alert")

    def _awaited(self) -> Markup:
        """Gives JupyterLab's veiled cells the sentence that names this gate."""
        said = "".join(f"\\{ord(letter):x} " for letter in self.words("gate.awaited", what=self.heading))
        return h(
            "style",
            Markup(f'.jp-Notebook:has(#nd-{self.model_id}) {{ --nd-awaited: "{said}" }}'),
            id=f"nd-{self.model_id}",
        )

    def receive(self, message: dict[str, Any], buffers: list[memoryview] | None = None) -> None:
        before = dict(self.group.store.texts)
        with in_language(self.words.lang):
            super().receive(message, buffers)
        if message["type"] != "hello" and self.group.store.texts != before:
            self.group.catch_up()

    def catch_up(self) -> None:
        """Show what another part has changed."""
        if self._arrived and self._html() != self._shown:
            self.refresh()

    def close(self) -> None:
        if group := getattr(self, "group", None):
            group.parts = [part for part in group.parts if part is not self]
        super().close()
