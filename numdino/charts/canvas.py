"""What every chart shares: the stylesheet, the frame, the alt text and the picture."""

import reprlib
from collections.abc import Callable, Sequence
from functools import wraps
from html import escape
from pathlib import Path
from typing import Any, ParamSpec

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text

from numdino.art.pictures import png_source
from numdino.charts.picture import png, text_width

INK, GREEN, ORANGE, PURPLE, YELLOW = "#2b2a4c", "#1f8a70", "#e8772e", "#6b4fbb", "#ffc83d"
MINT, PEACH, MIST, GREY = "#bfe3d8", "#f8cba8", "#e4e3ee", "#8a89a3"
# The palette's green and orange are too light for small letters on white.
DARK_GREEN, DARK_ORANGE = "#146652", "#a8480c"

WIDTH = 4.8  # inches, which are 100 CSS pixels each
MARGIN = 0.12

_STYLE = dict(
    matplotlib.rc_params_from_file(Path(__file__).with_name("numdino.mplstyle"), use_default_template=False)
)
P = ParamSpec("P")


class DescribedFigure(Figure):
    """A Figure that can describe itself, and that shows in a notebook without pyplot."""

    description = ""

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        picture, width, alt = render(self), round(100 * self.get_figwidth()), self.description
        # JupyterLab drops a PNG's alt text, and an export to PDF cannot use HTML.
        html = f'<img src="{png_source(picture)}" width="{width}" alt="{escape(alt)}">'
        data = {"text/html": html, "image/png": picture, "text/plain": alt}
        return data, {"image/png": {"width": width, "alt": alt}}


def styled(chart: Callable[P, Figure]) -> Callable[P, Figure]:
    """Draw with our stylesheet, and leave the caller's own matplotlib settings as they were."""

    @wraps(chart)
    def draw(*args: P.args, **options: P.kwargs) -> Figure:
        with matplotlib.rc_context(_STYLE):
            return chart(*args, **options)

    return draw


def frame(
    title: str,
    subtitle: str,
    *,
    height: float = 3.6,
    left: float = 0.78,
    right: float = 0.22,
    top: float = 0.72,
    bottom: float = 0.56,
    below: float = 0,
) -> tuple[DescribedFigure, Axes]:
    """A titled chart with margins in inches, and `below` more inches added under it.

    The margins are fixed, since a layout pass would draw everything twice.
    """
    height, bottom = height + below, bottom + below
    figure = DescribedFigure(figsize=(WIDTH, height))
    heading = figure.text(MARGIN / WIDTH, 1 - 0.28 / height, title, size=13, weight="bold")
    fit(heading, WIDTH - 2 * MARGIN)
    fit(figure.text(MARGIN / WIDTH, 1 - 0.5 / height, subtitle, size=10.5), WIDTH - 2 * MARGIN)
    box = (left / WIDTH, bottom / height, 1 - (left + right) / WIDTH, 1 - (top + bottom) / height)
    axes = figure.add_axes(box)
    # A set place for the axes' own title spares matplotlib a measuring pass over every label.
    axes.set_title("", y=1)
    return figure, axes


def fit(text: Text, inches: float) -> None:
    """Shrink a line that would not fit."""
    size = float(text.get_fontsize())
    width = text_width(text.get_text(), text.get_fontproperties())
    text.set_fontsize(size * min(1, inches / width))


def x_axis(axes: Axes, label: str, ticks: Sequence[float], words: Sequence[str]) -> None:
    axes.set_xticks(ticks, words)
    axes.set_xlabel(label, va="baseline")
    axes.xaxis.set_label_coords(0.5, -0.44 / inches(axes)[1])


def y_axis(axes: Axes, label: str, ticks: Sequence[float], words: Sequence[str]) -> None:
    axes.set_yticks(ticks, words)
    axes.set_ylabel(label, va="top")
    axes.yaxis.set_label_coords((0.08 - axes.get_position().x0 * WIDTH) / inches(axes)[0], 0.5)
    axes.tick_params(axis="y", length=0, grid_color=MIST, grid_linewidth=0.8, grid_linestyle="-", gridOn=True)
    axes.spines["left"].set_visible(False)
    axes.set_axisbelow(True)


def inches(axes: Axes) -> tuple[float, float]:
    return axes.bbox.width / 100, axes.bbox.height / 100


def render(figure: Figure) -> bytes:
    """The chart as PNG bytes with two pixels for each CSS pixel, so that it is sharp on a tablet.

    `figure`: any matplotlib Figure.

    >>> charts.render(charts.tree())[1:4]
    b'PNG'
    """
    if not isinstance(figure, Figure):
        raise ValueError(f"render needs a matplotlib Figure, not {reprlib.repr(figure)}")
    with matplotlib.rc_context(_STYLE):
        return png(figure)


def alt_text(figure: Figure) -> str:
    """What the chart shows, with its numbers, for someone who cannot see it.

    `figure`: a chart from `numdino.charts`.

    >>> "1/30" in charts.alt_text(charts.tree())
    True
    """
    if not isinstance(figure, DescribedFigure):
        raise ValueError(f"alt_text needs a figure from numdino.charts, not {reprlib.repr(figure)}")
    return figure.description
