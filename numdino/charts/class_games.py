"""A class's games, and if she wishes their mean and the exact distribution."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from numdino.charts import marks, wording
from numdino.charts.canvas import DARK_GREEN, GREEN, INK, MINT, frame, styled, x_axis, y_axis
from numdino.engine import Rules
from numdino.exact import Solo
from numdino.exercises.writing import counted


@styled
def class_games(
    counts: Sequence[int], rules: Rules, *, solo: Solo | None = None, with_mean: bool = False
) -> Figure:
    """Entry n of `counts` is how many games ended with n pairs; `solo` is what they are held against."""
    most, total = rules.pairs, sum(counts)
    if len(counts) != most + 1 or min(counts) < 0 or not total:
        raise ValueError(f"counts must hold the games with 0 to {most} pairs, and at least one game")
    expected = total * np.array(solo.pair_chances if solo else [0] * len(counts), float)
    mean = sum(pairs * count for pairs, count in enumerate(counts)) / total
    games, player = counted(total, "game"), wording.memory(solo.memory) if solo else ""
    keys = [("bars: the class" + f", dashed: its mean of {mean:.1f}" * with_mean, DARK_GREEN)]
    if solo:
        keys.append((f"● exact expectation{f' with {player}' if rules.dinosaurs else ''}", INK))
    board = wording.board(rules) + ", to the last pair" * rules.end_at_last_pair
    figure, axes = frame("Pairs that the class found", f"{games} alone, {board}", below=marks.room_for(keys))
    top = max(*counts, *expected)
    axes.set(xlim=(-0.6, most + 0.6), ylim=(0, top * 1.14))
    ticks = [tick for tick in marks.round_ticks(0, top * 1.1) if tick == round(tick)]
    y_axis(axes, "Games", ticks, [f"{tick:.0f}" for tick in ticks])
    numbers = range(most + 1)
    x_axis(axes, "Pairs found", numbers, [str(number) for number in numbers])
    axes.bar(numbers, counts, 0.8, color=MINT, edgecolor=GREEN, linewidth=1)
    if solo:
        axes.plot(expected, "o-", color=INK, linewidth=1, markersize=6, clip_on=False, zorder=4)
    if with_mean:
        axes.axvline(mean, color=DARK_GREEN, linestyle="--", linewidth=1.2)
    if top < 1000:
        for pairs, count in enumerate(counts):
            # The count sits on its bar, unless the dot is in the way.
            level = expected[pairs] if -0.03 < (expected[pairs] - count) / top < 0.11 else count
            if count:
                marks.label(axes, str(count), pairs, max(level, count), 0, 9, color=DARK_GREEN, weight="bold")
    marks.keys(axes, keys)
    each = "; ".join(
        f"{counted(pairs, 'pair')}: {count}" + f" against {expected[pairs]:.1f}" * bool(solo)
        for pairs, count in enumerate(counts)
    )
    against = f", against the games expected with {player}" * bool(solo)
    figure.description = (
        f"Bar chart of the pairs found in the class's {games} with {board}{against}. {each}."
        + f" The mean is {mean:.1f}." * with_mean
    )
    return figure
