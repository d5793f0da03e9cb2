"""By how much a game of two is won."""

from matplotlib.figure import Figure

from numdino.charts import marks
from numdino.charts.canvas import GREY, INK, MIST, YELLOW, frame, styled, x_axis, y_axis
from numdino.engine import Rules
from numdino.engine.rules import PRINTED
from numdino.exact.study import endings
from numdino.exercises.writing import board, percent
from numdino.language import _

# Rarer endings would be bars too low to see, and would squeeze the others.
RAREST = 0.001


@styled
def margins(*, rules: Rules = PRINTED) -> Figure:
    """The exact chance of each difference between the final piles of two Elephants."""
    ends = endings("hard", "hard", rules=rules)
    widest = max(abs(margin) for margin, chance in ends.margins.items() if chance >= RAREST)
    shown = {margin: float(chance) for margin, chance in ends.margins.items() if abs(margin) <= widest}
    figure, axes = frame(_("How far apart the piles end"), _("Exact, with {board}", board=board(rules)))
    top = 1.3 * max(shown.values())
    axes.set(xlim=(-widest - 1.2, widest + 1.2), ylim=(0, top))
    ticks = marks.round_ticks(0, top / 1.2)
    y_axis(axes, _("Share of games"), ticks, marks.percents(ticks))
    across = [margin for margin in shown if widest < 10 or abs(margin) % 4 < 2]
    x_axis(axes, _("Tiles by which the winner is ahead"), across, [str(abs(margin)) for margin in across])
    axes.bar(
        list(shown),
        list(shown.values()),
        width=0.9 if 0 in shown else 1.4,
        color=[YELLOW if abs(margin) == 1 else MIST for margin in shown],
        edgecolor=[INK if abs(margin) == 1 else GREY for margin in shown],
    )
    decides = percent(ends.figure_decides)
    marks.label(axes, _("by 1: the figure decides, {share}", share=decides), 0, 0.84 * top, weight="bold")
    marks.label(axes, "← " + _("second player wins"), -widest - 1, 0.97 * top, ha="left")
    marks.label(axes, _("starter wins") + " →", widest + 1, 0.97 * top, ha="right")
    starter, second, draw = map(percent, (ends.starter_wins, ends.second_wins, ends.draw))
    figure.description = _(
        "Bar chart of the difference between the final piles with {board}. The figure "
        "decides, by one tile, in {share} of games. The starter wins {starter}, the second "
        "player {second}, and {draw} are drawn.",
        board=board(rules),
        share=decides,
        starter=starter,
        second=second,
        draw=draw,
    )
    return figure
