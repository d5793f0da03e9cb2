"""The three ways in which a turn can end, as bars."""

import reprlib
from fractions import Fraction

from matplotlib.figure import Figure

from numdino.charts import marks
from numdino.charts.canvas import GREEN, GREY, INK, MIST, ORANGE, PURPLE, frame, styled, x_axis
from numdino.engine.checks import yes_or_no
from numdino.exact import Chances
from numdino.exact.checks import Chance, checked_chance
from numdino.exercises.writing import percent, written
from numdino.language import _, semicolon
from numdino.words.names import OUTCOMES


@styled
def next_turn(chances: Chances, *, remembering: bool = False, prediction: Chance | None = None) -> Figure:
    """A bar each for a pair, a dinosaur and a miss.

    `chances`: from `exact.next_turn` or `exact.first_turn`.
    `remembering`: as it was for `exact.next_turn`.
    `prediction`: a guess at the chance of a pair, to mark.

    >>> figure = charts.next_turn(exact.first_turn())
    >>> "1/30" in charts.alt_text(figure)
    True
    """
    if not isinstance(chances, Chances):
        raise ValueError(f"chances must come from exact.next_turn, not {reprlib.repr(chances)}")
    yes_or_no("remembering", remembering)
    condition = _("if you remember every tile") if remembering else _("if you remembered nothing")
    subtitle = _("The exact chances, {condition}", condition=condition)
    figure, axes = frame(_("How will this turn end?"), subtitle, height=3.0, left=0.12, right=0.3)
    rows = [(_(OUTCOMES[kind]), _shown(chance)) for kind, chance in chances._asdict().items()]
    axes.barh(range(3), 1, height=0.44, color=MIST)
    axes.barh(range(3), [float(chance) for chance in chances], height=0.44, color=[GREEN, ORANGE, GREY])
    for row, (name, chance) in enumerate(rows):
        axes.text(0, row - 0.32, name[0].upper() + name[1:], size=13, weight="bold")
        axes.text(1, row - 0.32, chance, size=13, ha="right", color=INK)
    axes.set(xlim=(0, 1), ylim=(2.4, -0.62))
    axes.yaxis.set_visible(False)
    axes.spines["left"].set_visible(False)
    x_axis(axes, _("Chance"), (0, 0.5, 1), marks.percents((0, 0.5, 1)))

    told = semicolon().join(map(" ".join, rows))
    figure.description = _(
        "Bar chart of how this turn ends, {condition}: {chances}.", condition=condition, chances=told
    )
    if prediction is not None:
        guess = float(checked_chance("prediction", prediction))
        marks.prediction(axes, guess, 0)
        label = _("your prediction: {guess}", guess=percent(guess))
        marks.beside(axes, label, guess, 0, 1 if guess < 0.5 else -1, color=PURPLE, bbox=marks.BACKING)
        figure.description += " " + _("You predicted {guess} for a pair.", guess=percent(guess))
    return figure


def _shown(chance: Chance) -> str:
    is_fraction = isinstance(chance, Fraction) and chance.denominator > 1
    return written(Fraction(chance), as_chance=True) if is_fraction else percent(chance)
