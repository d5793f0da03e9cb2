"""Marks and labels that look the same on every chart."""

from math import ceil, floor, log10
from typing import Any

from matplotlib.axes import Axes
from matplotlib.text import Text

from numdino.charts.canvas import INK, PURPLE, WIDTH, inches

# A patch of white behind a label keeps grid lines out of its letters.
BACKING = {"facecolor": "white", "edgecolor": "none", "pad": 1, "alpha": 0.9}


def label(axes: Axes, words: str, x: float, y: float, dx: float = 0, dy: float = 0, **style: Any) -> Text:
    """Words `dx` and `dy` points from a place in the data, moved sideways if they would leave the chart.

    Set the axes' limits first.
    """
    style = {"size": 10.5, "color": INK, "ha": "center", "va": "center_baseline", **style}
    across, up = axes.transData.transform((x, y)) / 100 + (dx / 72, dy / 72)
    width = guess_width(words, style["size"], bold=style.get("weight") == "bold")
    start = across - width * {"left": 0, "center": 0.5, "right": 1}[style["ha"]]
    leftmost = min(across, axes.bbox.x0 / 100)
    across += max(0, leftmost - start) - max(0, start + width - (WIDTH - 0.04))
    return axes.text(across, up, words, transform=axes.figure.dpi_scale_trans, zorder=5, **style)


def guess_width(words: str, size: float, *, bold: bool = False) -> float:
    """In inches. Measuring would lay the text out a second time."""
    return max(map(len, words.split("\n"))) * size / 72 * (0.63 if bold else 0.55)


def prediction_mark(axes: Axes, x: float, y: float) -> None:
    axes.plot(x, y, "D", color=PURPLE, markeredgecolor="white", markersize=9, clip_on=False, zorder=6)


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


def percents(ticks: list[float]) -> list[str]:
    return [f"{round(100 * tick, 6):g}%" if tick else "0" for tick in ticks]
