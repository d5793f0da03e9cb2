"""One page of the course: what the student has done on it, and the base of the views that share that."""

import reprlib
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, TypeVar

from numdino.exercises.course import COURSE, PREDICTIONS, TITLES
from numdino.exercises.exercise import Exercise
from numdino.exercises.prediction import Prediction
from numdino.widgets.base.markup import Content, Markup, h, join
from numdino.widgets.base.view import HtmlView
from numdino.widgets.base.visit import Store, versioned

Named = TypeVar("Named", Exercise, Prediction)


class Page:
    """`Page("first-turn")` ties that notebook's parts together."""

    def __init__(self, name: str) -> None:
        if not isinstance(name, str) or name not in TITLES:
            raise ValueError(f"the course's pages are {', '.join(TITLES)}, not {reprlib.repr(name)}")
        self.name = name
        self.prefix = f"course:{name}:"
        self.exercises = COURSE[name]
        self.predictions = PREDICTIONS[name]
        self.parts: list[Part] = []
        self.store = Store()
        self._has_store = False

    def __repr__(self) -> str:
        return f"Page({self.name!r})"

    def exercise(self, name: str) -> Exercise:
        return self._named("exercises", self.exercises, name)

    def prediction(self, name: str) -> Prediction:
        return self._named("predictions", self.predictions, name)

    def _named(self, what: str, items: Sequence[Named], name: str) -> Named:
        for item in items:
            if item.name == name:
                return item
        names = ", ".join(item.name for item in items)
        raise ValueError(f"the {what} of {self.name} are {names}, not {reprlib.repr(name)}")

    def key(self, kind: str, name: str) -> str:
        return f"{self.prefix}{kind}:{name}"

    def guess(self, name: str) -> Fraction | None:
        """What the student predicted, or None if she has not yet."""
        prediction = self.prediction(name)
        return self.store.read(
            self.key("prediction", name), lambda data: prediction.read(versioned(data, 1)["typed"])
        )

    def share(self, store: Store) -> Store:
        """The one copy of the browser's store that all parts use: that of the first to arrive."""
        if not self._has_store:
            self.store, self._has_store = store, True
        return self.store


class Part(HtmlView):
    """A subclass writes `body`. A gate also overrides `is_open`, and holds back the rest of the page."""

    stylesheets: tuple[str, ...] = ("question", "course")

    def __init__(self, page: Page, *, gate: str = "") -> None:
        """`gate` tells the student what opens the rest of the page."""
        if not isinstance(page, Page):
            raise ValueError(f"{type(self).__name__} needs a Page first, not {reprlib.repr(page)}")
        self.page = page
        self.gate = gate
        self.stored = (page.prefix,)
        self._gates_above = [part for part in page.parts if part.gate]
        self._shown = ""
        super().__init__("nd-lesson", "nd-course", *(["nd-gate"] if gate else []))
        page.parts.append(self)

    def body(self) -> Content:
        raise NotImplementedError

    def is_open(self) -> bool:
        return True

    def arrive(self) -> None:
        self.visit.device = self.page.share(self.visit.device)

    def render(self) -> Markup:
        self._shown = html = self._html()
        return html

    def _html(self) -> Markup:
        # The stylesheet hides what follows a shut gate; this also spares the work of drawing it. In
        # JupyterLab cells are run in any order, so there the stylesheet alone knows what follows what.
        if self.visit.in_app and not all(gate.is_open() for gate in self._gates_above):
            return Markup("")
        sign = h("i.nd-open", hidden=True) if self.is_open() else h("p.nd-shut", self.gate)
        return join(self.body(), self.gate and sign)

    def receive(self, message: dict[str, Any], buffers: list[memoryview] | None = None) -> None:
        before = dict(self.page.store.texts)
        super().receive(message, buffers)
        if message["type"] == "act" and self.page.store.texts != before:
            for part in self.page.parts:
                part.catch_up()

    def catch_up(self) -> None:
        """Show what another part has changed."""
        if self._arrived and self._html() != self._shown:
            with self.updating():
                pass

    def close(self) -> None:
        if (page := getattr(self, "page", None)) and self in page.parts:
            page.parts.remove(self)
        super().close()
