"""The tree diagram of the first turn."""

from fractions import Fraction

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from numdino.charts import marks, wording
from numdino.charts.canvas import (
    GREEN,
    GREY,
    INK,
    MARGIN,
    MINT,
    MIST,
    ORANGE,
    PEACH,
    PURPLE,
    WIDTH,
    frame,
    styled,
)
from numdino.engine import Rules
from numdino.engine.rules import PRINTED
from numdino.exact.checks import Chance, board_within, checked_chance

MOST_PAIRS, MOST_DINOSAURS = 30, 10
# Columns and rows, in inches.
ROOT, FIRST, SECOND, PRODUCT = 0.06, 1.3, 3.0, WIDTH - 2 * MARGIN
ROW = 0.72
LOOKS = {"pair": (MINT, GREEN), "dinosaur": (PEACH, ORANGE), "miss": (MIST, GREY)}


@styled
def tree(*, rules: Rules = PRINTED, prediction: Chance | None = None) -> Figure:
    """Both flips as branches, with the product along each path. `prediction` is a guess for a pair."""
    rules = board_within(rules, MOST_PAIRS, MOST_DINOSAURS, "charts.tree")
    guess = None if prediction is None else checked_chance("prediction", prediction)
    size, numbers = rules.size, 2 * rules.pairs
    seconds = {"pair": 1, "miss": numbers - 2, "dinosaur": rules.dinosaurs}
    seconds = {name: tiles for name, tiles in seconds.items() if tiles}
    rows = len(seconds) + bool(rules.dinosaurs)
    depth = 0.3 + rows * ROW + 0.26 * (guess is not None)
    figure, axes = frame(
        "The first turn, flip by flip",
        f"{wording.board(rules)}: multiply along a path",
        height=depth + 0.76,
        left=MARGIN,
        right=MARGIN,
        top=0.7,
        bottom=0.06,
    )
    axes.set(xlim=(0, PRODUCT), ylim=(depth, 0))
    axes.set_axis_off()
    for x, heading, align in (
        (FIRST, "First tile", "center"),
        (SECOND, "Second tile", "center"),
        (PRODUCT, "Chance", "right"),
    ):
        marks.label(axes, heading, x, 0.12, ha=align, weight="bold")

    levels = [0.3 + (row + 0.5) * ROW for row in range(rows)]
    fork = (levels[0] + levels[len(seconds) - 1]) / 2
    root = (fork + levels[-1]) / 2 if rules.dinosaurs else fork
    goes_on = f"{numbers}/{size}"
    marks.dot(axes, ROOT, root)
    _branch(axes, (ROOT, root), (FIRST - 0.42, fork), goes_on, bold=True)
    _node(axes, FIRST, fork, "numeral or\nquantity", "white", INK)

    told = []
    for (name, tiles), level in zip(seconds.items(), levels, strict=False):
        step = f"{tiles}/{size - 1}"
        chance = Fraction(numbers * tiles, size * (size - 1))
        _branch(axes, (FIRST + 0.4, fork), (SECOND - 0.3, level), step, bold=name == "pair")
        _node(axes, SECOND, level, name, *LOOKS[name])
        _product(axes, level, f"{goes_on} × {step}", chance)
        told.append(f"a {name} with chance {step}, making {chance} in all")
    figure.description = (
        f"Tree diagram of the first turn with {wording.board(rules)}. The first tile is a numeral or a "
        f"quantity with chance {goes_on}. The second then gives {'; '.join(told)}."
    )

    if rules.dinosaurs:
        step = f"{rules.dinosaurs}/{size}"
        _branch(axes, (ROOT, root), (FIRST - 0.34, levels[-1]), step, bold=False)
        _node(axes, FIRST, levels[-1], "dinosaur", *LOOKS["dinosaur"])
        marks.label(axes, "the turn ends at once", FIRST + 0.52, levels[-1], ha="left", style="italic")
        _product(axes, levels[-1], step, Fraction(rules.dinosaurs, size))
        figure.description += f" Or the first tile is a dinosaur, with chance {step}, and the turn ends."
    if guess is not None:
        words = f"◆ your prediction for a pair: {wording.percent(guess)}"
        marks.label(axes, words, PRODUCT, depth - 0.14, ha="right", color=PURPLE)
        figure.description += f" You predicted {wording.percent(guess)} for a pair."
    return figure


def _branch(
    axes: Axes, start: tuple[float, float], end: tuple[float, float], words: str, *, bold: bool
) -> None:
    (x0, y0), (x1, y1) = start, end
    axes.plot((x0, x1), (y0, y1), color=GREEN if bold else GREY, linewidth=3 if bold else 1.4)
    x, y = (x0 + x1) / 2, (y0 + y1) / 2
    marks.label(axes, words, x, y, weight="bold" if bold else "normal", bbox=marks.BACKING)


def _node(axes: Axes, x: float, y: float, words: str, fill: str, edge: str) -> None:
    box = {"boxstyle": "round,pad=0.35", "facecolor": fill, "edgecolor": edge}
    # Short words are padded, so that every box is wide enough to hide the end of its branch.
    marks.label(axes, words.center(10 if len(words) < 8 else 0), x, y, va="center", bbox=box)


def _product(axes: Axes, y: float, working: str, chance: Fraction) -> None:
    marks.label(axes, working, PRODUCT, y, dy=8, ha="right")
    marks.label(axes, f"= {chance}", PRODUCT, y, dy=-7, ha="right", size=12, weight="bold")
