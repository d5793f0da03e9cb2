"""Marks and labels that look the same on every chart."""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import Any

from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text

from numdino.charts.canvas import INK, PURPLE, WIDTH, fit, inches
from numdino.charts.picture import text_width
from numdino.exercises.writing import percent

# A patch of white behind a label keeps grid lines out of its letters.
BACKING = {"facecolor": "white", "edgecolor": "none", "pad": 1, "alpha": 1}
KEY = 0.21  # inches from one line of keys to the next


def label(axes: Axes, words: str, x: float, y: float, dx: float = 0, dy: float = 0, **style: Any) -> Text:
    """Words `dx` and `dy` points from a place in the data, moved sideways if they would leave the chart.

    Set the axes' limits first.
    """
    style = {"size": 10.5, "color": INK, "ha": "center", "va": "center_baseline", **style}
    across, up = axes.transData.transform((x, y)) / 100 + (dx / 72, dy / 72)
    if not style.get("rotation"):
        width = width_of(words, style["size"], bold=style.get("weight") == "bold")
        start = across - width * {"left": 0, "center": 0.5, "right": 1}[style["ha"]]
        across += max(0, 0.04 - start) - max(0, start + width - (WIDTH - 0.04))
    return axes.text(across, up, words, transform=axes.figure.dpi_scale_trans, zorder=5, **style)


def beside(axes: Axes, words: str, x: float, y: float, side: int, dy: float = 0, **style: Any) -> Text:
    """Words to the right of a mark if `side` is 1, and to its left if it is -1."""
    return label(axes, words, x, y, 8 * side, dy, ha="left" if side == 1 else "right", **style)


def width_of(words: str, size: float = 10.5, *, bold: bool = False) -> float:
    """In inches."""
    return text_width(words, FontProperties(size=size, weight="bold" if bold else "normal"))


def dot(axes: Axes, x: float, y: float, colour: str = INK, marker: str = "o") -> None:
    axes.plot(x, y, marker, color=colour, markeredgecolor="white", markersize=9, clip_on=False, zorder=6)


def prediction(axes: Axes, x: float, y: float) -> None:
    dot(axes, x, y, PURPLE, "D")


def keys(axes: Axes, entries: list[tuple[str, str]]) -> None:
    """Lines of (words, colour) under the chart, for marks that can land anywhere, on each other too."""
    for row, (words, colour) in enumerate(reversed(entries)):
        place = axes.bbox.x0 / 100, 0.1 + row * KEY
        key = axes.text(*place, words, transform=axes.figure.dpi_scale_trans, size=10.5, color=colour)
        fit(key, WIDTH - 0.04 - place[0])


def room_for(entries: list[tuple[str, str]]) -> float:
    """The inches that `keys` needs."""
    return KEY * len(entries) + 0.06 * bool(entries)


def along(axes: Axes, x: float) -> float:
    """How far across the axes `x` lies, from 0 to 1."""
    return float(axes.transData.transform((x, 0))[0] - axes.bbox.x0) / 100 / inches(axes)[0]


def round_ticks(low: float, high: float, most: int = 5) -> list[float]:
    """At most `most` round numbers from `low` to `high`."""
    power = 10.0 ** floor(log10((high - low) / most))
    for step in (power, 2 * power, 5 * power, 10 * power, 20 * power):
        first, last = ceil(low / step - 1e-9), floor(high / step + 1e-9)
        if last - first < most:
            break
    return [round(index * step, 12) for index in range(first, last + 1)]


def percents(ticks: Sequence[float]) -> list[str]:
    return [percent(tick, 6) if tick else "0" for tick in ticks]
