"""How many pairs a one-child game ends with."""

import reprlib
from collections.abc import Sequence
from itertools import permutations, product
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from numpy.typing import NDArray

from numdino.charts import checks, marks
from numdino.charts.canvas import (
    DARK_GREEN,
    GREEN,
    INK,
    MINT,
    PURPLE,
    YELLOW,
    frame,
    inches,
    styled,
    x_axis,
    y_axis,
)
from numdino.charts.wording import amount, memory
from numdino.engine.checks import whole_number
from numdino.exact import Solo
from numdino.exercises.writing import board, decimal, fixed, percent
from numdino.language import _, semicolon


@styled
def pairs_found(
    solo: Solo,
    *,
    simulated: Sequence[int] | NDArray[Any] | None = None,
    label: str | None = None,
    yours: int | None = None,
    prediction: float | None = None,
) -> Figure:
    """The exact chance of each number of pairs, as bars.

    `solo`: from `exact.solo`.
    `simulated`: the pairs of each game played, to draw as dots.
    `label`: what to call those games.
    `yours`: one game's pairs, to mark.
    `prediction`: a guess at the number of pairs, to mark.

    >>> figure = charts.pairs_found(exact.solo(1), yours=6)
    >>> "7.14" in charts.alt_text(figure)
    True
    """
    if not isinstance(solo, Solo):
        raise ValueError(f"solo must come from exact.solo, not {reprlib.repr(solo)}")
    most = solo.rules.pairs
    label = _("simulated") if label is None else checks.words("label", label)
    played = None if simulated is None else checks.counts("simulated", simulated, most)
    yours = None if yours is None else whole_number("yours", yours, 0, most)
    guess = None if prediction is None else checks.number("prediction", prediction, most)

    chances = np.array(solo.pair_chances, float)
    shares = chances if played is None else np.bincount(played, minlength=most + 1) / len(played)
    heights = np.maximum(chances, shares)
    player = memory(solo.memory)
    figure, axes = frame(
        _("Pairs found in a game alone"),
        f"{player[0].upper()}{player[1:]}{semicolon()}{board(solo.rules)}",
        top=0.66,
    )
    # Above the bars lie the rows of words: one for the keys, and one for each marked number.
    rows = 1 + (yours is not None) + (guess is not None)
    row = 0.24 / inches(axes)[1]
    top = heights.max() / (1 - rows * row - 0.05)
    axes.set(xlim=(-0.6, most + 0.6), ylim=(0, top))
    ticks = marks.round_ticks(0, min(1, heights.max() * 1.05))
    y_axis(axes, _("Share of games"), ticks, marks.percents(ticks))
    numbers = range(0, most + 1, 1 if most <= 12 else 5 if most <= 40 else 10)
    x_axis(axes, _("Pairs found"), numbers, [str(number) for number in numbers])

    bars = [[(n - 0.4, 0), (n - 0.4, up), (n + 0.4, up), (n + 0.4, 0)] for n, up in enumerate(chances)]
    fills = [YELLOW if n == yours else MINT for n in range(most + 1)]
    edges = [INK if n == yours else GREEN for n in range(most + 1)]
    axes.add_collection(PolyCollection(bars, facecolors=fills, edgecolors=edges, linewidths=1), autolim=False)
    keys = top * (1 - row / 2)
    marks.label(axes, _("bars: exact chance"), -0.6, keys, ha="left", color=DARK_GREEN, weight="bold")
    likeliest, chance = amount("pairs", int(chances.argmax())), percent(chances.max())
    facts = {
        "pairs": likeliest,
        "chance": chance,
        "mean": fixed(solo.mean_pairs, 2),
        "win": percent(solo.win_chance),
    }
    told = [
        _(
            "Bar chart of the exact chance of each number of pairs, with {player}, {board}. The "
            "likeliest is {pairs}, at {chance}; the mean is {mean}, and the chance to win is "
            "{win}.",
            player=player,
            board=board(solo.rules),
            **facts,
        )
    ]

    if played is not None:
        axes.plot(shares, "o", color=INK, markersize=6 if most <= 20 else 3, clip_on=False, zorder=4)
        games = amount("games", len(played))
        key = f"● {label}, {games}"
        size = min(10.5, 10.5 * 2.3 / marks.width_of(key))
        marks.label(axes, key, most + 0.6, keys, ha="right", size=size)
        told.append(
            _(
                "Dots show {games} ({label}), with a mean of {mean} pairs.",
                games=games,
                label=label,
                mean=fixed(played.mean(), 2),
            )
        )

    flags = []
    if guess is not None:
        flags.append(_Flag(guess, _("your prediction: {guess}", guess=decimal(guess)), PURPLE, "D"))
        told.append(_("You predicted {guess}.", guess=decimal(guess)))
    if yours is not None:
        flags.append(_Flag(yours, _("your game: {pairs}", pairs=yours), INK, "v"))
        fewer = chances[:yours].sum()
        told.append(
            _(
                "Your game found {pairs}; {share} of games find fewer.",
                pairs=amount("pairs", yours),
                share=percent(fewer),
            )
        )
    for index, ((x, text, colour, marker), side) in enumerate(_arranged(axes, flags)):
        level = top * (1 - (1.5 + index) * row)
        pole = (x, x), (chances[round(x)], level)
        axes.plot(*pole, color=colour, linewidth=1.2, marker=marker, markevery=[1], markersize=7)
        marks.beside(axes, text, x, level, side, color=colour, weight="bold")
    figure.description = " ".join(told)
    return figure


class _Flag(NamedTuple):
    x: float
    words: str
    colour: str
    marker: str


def _arranged(axes: Axes, flags: list[_Flag]) -> list[tuple[_Flag, int]]:
    """The flags from the top down, each with the side for its words, so that no pole crosses any words."""

    def faults(plan: list[tuple[_Flag, int]]) -> int:
        found = 0
        poles: list[float] = []
        for flag, side in plan:
            start = marks.along(axes, flag.x)
            end = start + side * (marks.width_of(flag.words, bold=True) + 0.12) / inches(axes)[0]
            found += 2 * (not -0.05 < end < 1.045) + sum((pole - start) * (end - pole) > 0 for pole in poles)
            poles.append(start)
        return found

    plans = product(permutations(flags), product((1, -1), repeat=len(flags)))
    return min((list(zip(order, sides, strict=True)) for order, sides in plans), key=faults)
