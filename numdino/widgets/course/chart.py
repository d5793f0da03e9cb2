"""A chart that follows its controls, a board and the student's predictions."""

import inspect
import reprlib
import sys
from collections.abc import Callable, Mapping
from itertools import islice
from numbers import Real
from typing import TYPE_CHECKING, Any, Literal, NamedTuple
from zlib import crc32

from numdino.exercises.writing import decimal
from numdino.language import colon
from numdino.widgets.base.link import index_of
from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.course.experiment import Experiment
from numdino.widgets.course.part import PartGroup
from numdino.widgets.course.prediction import PredictionPart
from numdino.widgets.play.board import Board

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_OPTIONS = 10_001


class Control(NamedTuple):
    kind: Literal["slider", "menu", "tick"]
    labels: list[Any]
    values: list[Any]
    start: int


def control(name: str, given: Any, default: Any) -> Control:
    """What `interact` makes of a keyword: a slider for numbers, a menu for a list or dict, or a tick."""
    values: list[Any]
    if isinstance(given, bool):
        return Control("tick", [False, True], [False, True], int(given))
    if isinstance(given, int | float):
        default, given = given, (min(-given, 3 * given), max(-given, 3 * given) or type(given)(1))
    if isinstance(given, tuple) and len(given) in (2, 3) and all(isinstance(end, Real) for end in given):
        low, high, step = (*given, 1 if all(isinstance(end, int) for end in given) else 0.1)[:3]
        count = min(int((high - low) / step + 1e-9) + 1, MOST_OPTIONS + 1) if step > 0 else 0
        values = [round(low + index * step, 10) for index in range(count)]
        kind, start = "slider", (count - 1) // 2
    elif isinstance(given, str) or not hasattr(given, "__iter__"):
        raise ValueError(
            f"{name} must be a range, (low, high, step), a number, a list, a dict, True, False or a Board, "
            f"not {reprlib.repr(given)}"
        )
    else:
        values = list(islice(given, MOST_OPTIONS + 1))
        kind, start = "slider" if isinstance(given, range) else "menu", 0
        if values and all(
            isinstance(pair, tuple) and len(pair) == 2 and isinstance(pair[0], str) for pair in values
        ):
            given = dict(values)
    if not 1 <= len(values) <= MOST_OPTIONS:
        raise ValueError(
            f"{name} must offer 1 to {MOST_OPTIONS:,} values, and {reprlib.repr(given)} does not"
        )
    labels, values = (list(given), list(given.values())) if isinstance(given, Mapping) else (values, values)
    start = next(
        (
            index
            for index, value in enumerate(values)
            if type(value) in (int, float, str, type(default)) and value == default
        ),
        start,
    )
    return Control("slider" if kind == "slider" else "menu", labels, values, start)


class ChartPart(Experiment):
    imports_later = ("matplotlib",)

    def __init__(
        self, group: PartGroup, draw: Callable[..., Any], alt: str, keywords: dict[str, Any]
    ) -> None:
        if not callable(draw):
            raise ValueError(f"it needs a function, such as lambda: charts.tree(), not {reprlib.repr(draw)}")
        try:
            arguments = inspect.signature(draw).bind(**keywords)
        except TypeError as error:
            raise ValueError(f"its keywords do not fit the function: {error}") from None
        defaults = {name: found.default for name, found in arguments.signature.parameters.items()}
        self._draw, self._alt = draw, alt
        self._boards = {name: given for name, given in keywords.items() if isinstance(given, Board)}
        self._controls = {
            name: control(name, given, defaults.get(name))
            for name, given in keywords.items()
            if name not in self._boards
        }
        offered = ascii([getattr(draw, "__name__", ""), [(n, c.labels) for n, c in self._controls.items()]])
        starts = {name: found.start for name, found in self._controls.items()}
        super().__init__(group, f"chart:{crc32(offered.encode()):08x}", chosen=starts)
        for board in self._boards.values():
            board.observe(lambda _: self.catch_up(), "game")

    def act_set(self, arg: Any) -> None:
        name, value = arg
        index = index_of(
            str(int(value)) if isinstance(value, bool) else value, len(self._controls[name].values)
        )
        if index is not None:
            self.change(chosen=self.state["chosen"] | {name: index})

    def figure(self) -> "Figure":
        """For the controls and the boards as they stand."""
        chosen = self.state["chosen"]
        values = {name: found.values[chosen[name]] for name, found in self._controls.items()}
        return _figure(self._draw(**values, **{name: board.game for name, board in self._boards.items()}))

    def body(self) -> Content:
        chosen = self.state["chosen"]
        games = [board.game for board in self._boards.values()]
        guesses = [part.guess for part in self.group.of_type(PredictionPart)]
        picture = self.picture((chosen, games, guesses), self.figure, self._alt)
        return h("div.nd-plate", picture, (self._field(name, chosen[name]) for name in self._controls))

    def _field(self, name: str, index: int) -> Markup:
        kind, labels, _, _ = self._controls[name]
        caption = name.replace("_", " ")
        if kind == "tick":
            return h(
                "label.nd-checkbox",
                h("input", type="checkbox", act="set", arg=name, checked=bool(index)),
                caption,
            )
        if kind == "menu":
            options = (
                h("option", _label(label), value=n, selected=n == index) for n, label in enumerate(labels)
            )
            return h("label.nd-menu", caption, h("select.nd-field", options, act="set", arg=name))
        shown = {"aria_label": caption, "aria_valuetext": _label(labels[index])}
        slider = h(
            "input",
            type="range",
            max=len(labels) - 1,
            value=index,
            act="set",
            arg=name,
            data_live=True,
            **shown,
        )
        return h("label.nd-slider", h("span", f"{caption}{colon()}", h("b", _label(labels[index]))), slider)


def _label(value: object) -> str:
    return decimal(value, 6) if isinstance(value, float) else str(value)


def _figure(drawn: Any) -> "Figure":
    """The Figure that a function returned, or that it drew with pyplot."""
    from matplotlib.figure import Figure

    figure = getattr(drawn, "figure", None)
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        if not isinstance(figure, Figure) and pyplot.get_fignums():
            figure = pyplot.gcf()
        if isinstance(figure, Figure):
            pyplot.close(figure)
    if not isinstance(figure, Figure):
        raise ValueError(f"the function must return a matplotlib Figure, and gave {reprlib.repr(drawn)}")
    return figure
