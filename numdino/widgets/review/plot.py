"""A line chart of chances. The lines stretch with the page, while letters and marks keep their size."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from numdino.exercises.writing import percent
from numdino.widgets.base.markup import Content, Markup, h

Point = tuple[float, Fraction | float]
"""How far across, and a chance: both from 0 to 1."""


def _path(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{100 * x:.2f} {100 - 100 * float(y):.2f}" for x, y in points)


def lines(kind: str, *runs: Sequence[Point]) -> Markup:
    return h(f"path.nd-plot-line.nd-plot-{kind}", d="".join(_path(run) for run in runs if run), key=kind)


def area(kind: str, outline: Sequence[Point]) -> Markup:
    return h(f"path.nd-plot-area.nd-plot-{kind}", d=f"{_path(outline)}Z", key=kind)


def mark(kind: str, point: Point, *content: Content, picture: str = "") -> Markup:
    place = f"left:{100 * point[0]:.2f}%;bottom:{100 * float(point[1]):.2f}%"
    return h(f"i.nd-plot-mark.nd-plot-{kind}", content, style=place, classes={f"nd-p-{picture}": picture})


def plot(description: str, shapes: Content, marks: Content) -> Markup:
    levels = (0, 0.5, 1)
    grid = lines("grid", *([(0, level), (1, level)] for level in levels))
    return h(
        "div.nd-plot",
        h("svg", grid, shapes, viewBox="0 0 100 100", preserveAspectRatio="none", aria_hidden=True),
        h("span", (mark("level", (0, level), percent(level)) for level in levels)),
        marks,
        role="img",
        aria_label=description,
    )


def swatch(kind: str, label: str) -> Markup:
    """A line or a mark with what it stands for."""
    return h("span.nd-plot-key", h(f"i.nd-plot-{kind}", aria_hidden=True), label)
