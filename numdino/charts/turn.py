"""The three ways in which a turn can end, as bars."""

import reprlib

from matplotlib.figure import Figure

from numdino.charts import marks
from numdino.charts.canvas import GREEN, GREY, INK, MIST, ORANGE, PURPLE, frame, styled, x_axis
from numdino.charts.wording import fraction_and_percent, percent
from numdino.exact import Chances
from numdino.exact.checks import Chance, checked_chance


@styled
def next_turn(chances: Chances, *, prediction: Chance | None = None) -> Figure:
    """The chances from `exact.next_turn` or `exact.first_turn`. `prediction` is a guess for a pair."""
    if not isinstance(chances, Chances):
        raise ValueError(f"chances must come from exact.next_turn, not {reprlib.repr(chances)}")
    figure, axes = frame(
        "How will this turn end?",
        "The exact chances, if you remembered nothing",
        height=3.0,
        left=0.12,
        right=0.3,
    )
    rows = list(zip(("A pair", "A dinosaur", "A miss"), chances, strict=True))
    axes.barh(range(3), 1, height=0.44, color=MIST)
    axes.barh(range(3), [float(chance) for chance in chances], height=0.44, color=[GREEN, ORANGE, GREY])
    for row, (name, chance) in enumerate(rows):
        axes.text(0, row - 0.32, name, size=13, weight="bold")
        axes.text(1, row - 0.32, fraction_and_percent(chance), size=13, ha="right", color=INK)
    axes.set(xlim=(0, 1), ylim=(2.4, -0.62))
    axes.yaxis.set_visible(False)
    axes.spines["left"].set_visible(False)
    x_axis(axes, "Chance", (0, 0.5, 1), ("0", "50%", "100%"))

    told = "; ".join(f"{name.lower()} {fraction_and_percent(chance)}" for name, chance in rows)
    figure.description = f"Bar chart of how this turn ends, if you remembered nothing: {told}."
    if prediction is not None:
        guess = float(checked_chance("prediction", prediction))
        marks.prediction(axes, guess, 0)
        words = f"your prediction: {percent(guess)}"
        marks.beside(axes, words, guess, 0, 1 if guess < 0.5 else -1, color=PURPLE, bbox=marks.BACKING)
        figure.description += f" You predicted {percent(guess)} for a pair."
    return figure
