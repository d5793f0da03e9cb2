"""How many pairs a one-child game ends with."""

import reprlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from numpy.typing import NDArray

from numdino.charts import checks, marks, wording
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
from numdino.charts.wording import counted, percent
from numdino.engine.checks import whole_number
from numdino.exact import Solo


@styled
def pairs_found(
    solo: Solo,
    *,
    simulated: Sequence[int] | NDArray[Any] | None = None,
    label: str = "simulated",
    yours: int | None = None,
    prediction: float | None = None,
) -> Figure:
    """The exact chance of each number of pairs, from `exact.solo`, as bars.

    `simulated` holds the pairs of each game played, drawn as dots and called `label`. `yours` marks one
    game's pairs, and `prediction` a guess at the number of pairs.
    """
    if not isinstance(solo, Solo):
        raise ValueError(f"solo must come from exact.solo, not {reprlib.repr(solo)}")
    most = solo.rules.pairs
    label = checks.words("label", label)
    played = None if simulated is None else checks.counts("simulated", simulated, most)
    yours = None if yours is None else whole_number("yours", yours, 0, most)
    guess = None if prediction is None else checks.number("prediction", prediction, most)

    chances = np.array(solo.pair_chances, float)
    shares = chances if played is None else np.bincount(played, minlength=most + 1) / len(played)
    heights = np.maximum(chances, shares)
    player = wording.memory(solo.memory)
    figure, axes = frame(
        "How many pairs does one game find?", f"{player.capitalize()}, {wording.board(solo.rules)}", top=0.66
    )
    # Above the bars lie the rows of words: one for the keys, and one for each marked number.
    rows = 1 + (yours is not None) + (guess is not None)
    row = 0.24 / inches(axes)[1]
    top = heights.max() / (1 - rows * row - 0.05)
    axes.set(xlim=(-0.6, most + 0.6), ylim=(0, top))
    ticks = marks.round_ticks(0, min(1, heights.max() * 1.05))
    y_axis(axes, "Share of games", ticks, marks.percents(ticks))
    numbers = range(0, most + 1, 1 if most <= 12 else 5 if most <= 40 else 10)
    x_axis(axes, "Pairs found", numbers, [str(number) for number in numbers])

    bars = [[(n - 0.4, 0), (n - 0.4, up), (n + 0.4, up), (n + 0.4, 0)] for n, up in enumerate(chances)]
    fills = [YELLOW if n == yours else MINT for n in range(most + 1)]
    edges = [INK if n == yours else GREEN for n in range(most + 1)]
    axes.add_collection(PolyCollection(bars, facecolors=fills, edgecolors=edges, linewidths=1), autolim=False)
    keys = top * (1 - row / 2)
    marks.label(axes, "bars: exact", -0.6, keys, ha="left", color=DARK_GREEN, weight="bold")
    likeliest = int(chances.argmax())
    told = [
        f"Bar chart of the exact chance of each number of pairs, with {player}, {wording.board(solo.rules)}.",
        f"The likeliest is {counted(likeliest, 'pair')}, at {percent(chances[likeliest])};",
        f"the mean is {float(solo.mean_pairs):.2f}, and the chance to win is {percent(solo.win_chance)}.",
    ]

    if played is not None:
        axes.plot(shares, "o", color=INK, markersize=6 if most <= 20 else 3, clip_on=False, zorder=4)
        games = counted(len(played), "game")
        key = f"● {label}, {games}"
        size = min(10.5, 10.5 * 2.9 / marks.guess_width(key, 10.5))
        marks.label(axes, key, most + 0.6, keys, ha="right", size=size)
        told.append(f"Dots show {games} ({label}), with a mean of {played.mean():.2f} pairs.")

    level = top * (1 - 1.5 * row)
    if guess is not None:
        _point_at(axes, guess, heights[round(guess)], level, f"your prediction: {guess:.3g}", PURPLE, "D")
        told.append(f"You predicted {guess:.3g}.")
        level -= top * row
    if yours is not None:
        _point_at(axes, yours, heights[yours], level, f"your game: {counted(yours, 'pair')}", INK, "v")
        fewer = chances[:yours].sum()
        told.append(f"Your game found {counted(yours, 'pair')}; {percent(fewer)} of games find fewer.")
    figure.description = " ".join(told)
    return figure


def _point_at(axes: Axes, x: float, bar: float, level: float, words: str, colour: str, marker: str) -> None:
    """A flag at `level`, on a pole that stands on the bar."""
    axes.plot((x, x), (bar, level), color=colour, linewidth=1.2, marker=marker, markevery=[1], markersize=8)
    side = 1 if marks.along(axes, x) < 0.52 else -1
    align = "left" if side == 1 else "right"
    marks.label(axes, words, x, level, 8 * side, ha=align, color=colour, weight="bold", bbox=marks.BACKING)
