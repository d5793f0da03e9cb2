"""The tree diagram of the first turn."""

from fractions import Fraction

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from numdino.charts import marks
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
from numdino.exercises.writing import board, percent
from numdino.language import N_, _, semicolon
from numdino.words.names import OUTCOMES

MOST_PAIRS, MOST_DINOSAURS = 30, 10
# Columns and rows, in inches.
ROOT, FIRST, SECOND, PRODUCT = 0.06, 1.3, 3.0, WIDTH - 2 * MARGIN
ROW = 0.72
LOOKS = {"pair": (MINT, GREEN), "dinosaur": (PEACH, ORANGE), "miss": (MIST, GREY)}
_ENDS = {"pair": N_("pair"), "dinosaur": N_("dinosaur"), "miss": N_("miss")}


@styled
def tree(*, rules: Rules = PRINTED, prediction: Chance | None = None) -> Figure:
    """The first turn as a tree diagram, with the product along each path.

    `rules`: the board, of up to 30 pairs and 10 dinosaurs.
    `prediction`: a guess at the chance of a pair, to mark.

    >>> figure = charts.tree(rules=Rules(pairs=2, dinosaurs=1))
    >>> "1/5" in charts.alt_text(figure)
    True
    """
    rules = board_within(rules, MOST_PAIRS, MOST_DINOSAURS, "charts.tree")
    guess = None if prediction is None else checked_chance("prediction", prediction)
    size, numbers = rules.size, 2 * rules.pairs
    seconds = {"pair": 1, "miss": numbers - 2, "dinosaur": rules.dinosaurs}
    seconds = {name: tiles for name, tiles in seconds.items() if tiles}
    rows = len(seconds) + bool(rules.dinosaurs)
    depth = 0.3 + rows * ROW + 0.26 * (guess is not None)
    figure, axes = frame(
        _("The first turn, flip by flip"),
        _("{board}: multiply along a path", board=board(rules)),
        height=depth + 0.76,
        left=MARGIN,
        right=MARGIN,
        top=0.7,
        bottom=0.06,
    )
    axes.set(xlim=(0, PRODUCT), ylim=(depth, 0))
    axes.set_axis_off()
    for x, heading, align in (
        (FIRST, _("First tile"), "center"),
        (SECOND, _("Second tile"), "center"),
        (PRODUCT, _("Chance"), "right"),
    ):
        marks.label(axes, heading, x, 0.12, ha=align, weight="bold")

    levels = [0.3 + (row + 0.5) * ROW for row in range(rows)]
    fork = (levels[0] + levels[len(seconds) - 1]) / 2
    root = (fork + levels[-1]) / 2 if rules.dinosaurs else fork
    goes_on = f"{numbers}/{size}"
    marks.dot(axes, ROOT, root)
    _branch(axes, (ROOT, root), (FIRST - 0.42, fork), goes_on, bold=True)
    _node(axes, FIRST, fork, _("numeral or\nquantity"), "white", INK)

    told = []
    for (name, tiles), level in zip(seconds.items(), levels, strict=False):
        step = f"{tiles}/{size - 1}"
        chance = Fraction(numbers * tiles, size * (size - 1))
        _branch(axes, (FIRST + 0.4, fork), (SECOND - 0.3, level), step, bold=name == "pair")
        _node(axes, SECOND, level, _(_ENDS[name]), *LOOKS[name])
        _product(axes, level, f"{goes_on} × {step}", chance)
        told.append(
            _(
                "{outcome} with chance {step}, making {chance} in all",
                outcome=_(OUTCOMES[name]),
                step=step,
                chance=chance,
            )
        )
    figure.description = _(
        "Tree diagram of the first turn with {board}. The first tile is a numeral or a "
        "quantity with chance {chance}. The second then gives {branches}.",
        board=board(rules),
        chance=goes_on,
        branches=semicolon().join(told),
    )

    if rules.dinosaurs:
        step = f"{rules.dinosaurs}/{size}"
        _branch(axes, (ROOT, root), (FIRST - 0.34, levels[-1]), step, bold=False)
        _node(axes, FIRST, levels[-1], _("dinosaur"), *LOOKS["dinosaur"])
        marks.label(axes, _("the turn ends at once"), FIRST + 0.52, levels[-1], ha="left", style="italic")
        _product(axes, levels[-1], step, Fraction(rules.dinosaurs, size))
        figure.description += " " + _(
            "Or the first tile is a dinosaur, with chance {chance}, and the turn ends.", chance=step
        )
    if guess is not None:
        label = "◆ " + _("{name}: {value}", name=_("your prediction for a pair"), value=percent(guess))
        marks.label(axes, label, PRODUCT, depth - 0.14, ha="right", color=PURPLE)
        figure.description += " " + _("You predicted {guess} for a pair.", guess=percent(guess))
    return figure


def _branch(
    axes: Axes, start: tuple[float, float], end: tuple[float, float], text: str, *, bold: bool
) -> None:
    (x0, y0), (x1, y1) = start, end
    axes.plot((x0, x1), (y0, y1), color=GREEN if bold else GREY, linewidth=3 if bold else 1.4)
    x, y = (x0 + x1) / 2, (y0 + y1) / 2
    marks.label(axes, text, x, y, weight="bold" if bold else "normal", bbox=marks.BACKING)


def _node(axes: Axes, x: float, y: float, text: str, fill: str, edge: str) -> None:
    box = {"boxstyle": "round,pad=0.35", "facecolor": fill, "edgecolor": edge}
    # Short words are padded, so that every box is wide enough to hide the end of its branch.
    marks.label(axes, text.center(10 if len(text) < 8 else 0), x, y, va="center", bbox=box)


def _product(axes: Axes, y: float, working: str, chance: Fraction) -> None:
    marks.label(axes, working, PRODUCT, y, dy=8, ha="right")
    marks.label(axes, f"= {chance}", PRODUCT, y, dy=-7, ha="right", size=12, weight="bold")
