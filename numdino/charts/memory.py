"""What remembering is worth: in wins, and in turns."""

import reprlib
from functools import lru_cache
from math import log
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from numdino import exact
from numdino.charts import checks, marks
from numdino.charts.canvas import (
    DARK_GREEN,
    DARK_ORANGE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PURPLE,
    frame,
    styled,
    x_axis,
    y_axis,
)
from numdino.charts.wording import amount
from numdino.engine import Rules
from numdino.engine.checks import whole_number, yes_or_no
from numdino.engine.rules import PRINTED
from numdino.exact.checks import Chance, Memory, board_within, checked_chance, checked_memory
from numdino.exact.one_child import MOST_PAIRS as MOST_SOLVED_PAIRS
from numdino.exercises.writing import board, decimal, fixed, percent
from numdino.language import _
from numdino.simulate import Games

MOST_PAIRS, MOST_DINOSAURS = 30, 10
# Closer together near 0, where the curve bends most.
MEMORIES = tuple((step / 40) ** 2 for step in range(41))


@styled
def win_by_memory(
    *,
    rules: Rules = PRINTED,
    memory: Memory | None = None,
    simulated: Games | None = None,
    even: bool = True,
    prediction: tuple[Memory, Chance] | None = None,
) -> Figure:
    """The exact chance to win alone, against memory.

    `rules`: the board, of up to 30 pairs and 10 dinosaurs.
    `memory`: a memory to mark on the curve, from 0 to 1 or a name such as "easy".
    `simulated`: a result of `simulate.solo`, to mark.
    `even`: whether to mark the memory that wins half of the games.
    `prediction`: a guess to mark, as (memory, chance to win).

    >>> figure = charts.win_by_memory(memory="medium")
    >>> "0.35" in charts.alt_text(figure)
    True
    """
    rules = board_within(rules, MOST_PAIRS, MOST_DINOSAURS, "charts.win_by_memory")
    chosen = None if memory is None else float(checked_memory(memory))
    yes_or_no("even", even)
    if simulated is not None and not (isinstance(simulated, Games) and simulated.rules == rules):
        raise ValueError(
            f"simulated must come from simulate.solo with the same rules, not {reprlib.repr(simulated)}"
        )
    if prediction is not None and not (isinstance(prediction, tuple | list) and len(prediction) == 2):
        raise ValueError(f"prediction must be (memory, chance to win), not {reprlib.repr(prediction)}")
    guess = prediction and (
        float(checked_memory(prediction[0], "prediction")),
        float(checked_chance("prediction", prediction[1])),
    )

    chances, balance = _curve(rules)
    told = [
        _(
            "Line chart of the exact chance to win alone against memory, with {board}: {none} "
            "with no memory and {perfect} with perfect memory.",
            board=board(rules),
            none=percent(chances[0]),
            perfect=percent(chances[-1]),
        )
    ]
    keys, points = [], []
    if chosen is not None:
        chance = float(exact.solo(chosen, rules=rules).win_chance)
        points.append((chosen, chance, DARK_GREEN, "o"))
        keys.append(
            (
                "● "
                + _("exact at memory {memory}: {chance}", memory=decimal(chosen), chance=percent(chance)),
                DARK_GREEN,
            )
        )
        told.append(_("At memory {memory} it is {chance}.", memory=decimal(chosen), chance=percent(chance)))
    if simulated is not None:
        if simulated.memory is None:
            raise ValueError("simulated must come from simulate.solo with a memory, not a strategy")
        share, games = float(simulated.won.mean()), amount("games", len(simulated))
        points.append((simulated.memory, share, INK, "X"))
        keys.append(("✖ " + _("{games} simulated: {share}", games=games, share=percent(share)), INK))
        told.append(
            _(
                "Simulating {games} at memory {memory} won {share}.",
                games=games,
                memory=decimal(simulated.memory),
                share=percent(share),
            )
        )
    if guess:
        points.append((guess[0], guess[1], PURPLE, "D"))
        guessed = _("{chance} at memory {memory}", chance=percent(guess[1]), memory=decimal(guess[0]))
        keys.append(("◆ " + _("your prediction: {guess}", guess=guessed), PURPLE))
        told.append(_("You predicted {guess}.", guess=guessed))

    title, subtitle = (
        _("Chance to beat the dinosaur, by memory"),
        _("Exact, with {board}", board=board(rules)),
    )
    figure, axes = frame(title, subtitle, height=3.4, below=marks.room_for(keys))
    axes.set(xlim=(0, 1), ylim=(0, 1.02))
    ticks = (0, 0.25, 0.5, 0.75, 1)
    x_axis(axes, _("Memory: the chance of remembering a tile"), ticks, [decimal(tick) for tick in ticks])
    y_axis(axes, _("Chance to win"), (0, 0.5, 1), marks.percents((0, 0.5, 1)))
    axes.plot(MEMORIES, chances, color=GREEN, linewidth=3, clip_on=False, zorder=3)
    if even and balance is not None:
        axes.plot((0, balance, balance), (0.5, 0.5, 0), color=INK, linewidth=1, dashes=(3, 2))
        at = fixed(balance, 3)
        marks.beside(axes, _("even at {memory}", memory=at), balance, 0.07, 1 if balance < 0.6 else -1)
        told.append(_("The game is even at memory {memory}.", memory=at))
    for point in points:
        marks.dot(axes, *point)
    marks.keys(axes, keys)
    figure.description = " ".join(told)
    return figure


@lru_cache(maxsize=32)
def _curve(rules: Rules) -> tuple[list[float], float | None]:
    chances = [float(exact.solo(memory, rules=rules).win_chance) for memory in MEMORIES]
    return chances, exact.even_memory(rules=rules) if chances[0] <= 0.5 <= chances[-1] else None


@styled
def turns_by_size(*, pairs: int = 20, prediction: float | None = None) -> Figure:
    """The mean turns to clear a board without dinosaurs, beside the published asymptote.

    `pairs`: the largest board, up to 60.
    `prediction`: a guess at the turns for that board with perfect memory, to mark.

    >>> figure = charts.turns_by_size(pairs=5)
    >>> "7.55" in charts.alt_text(figure)
    True
    """
    pairs = whole_number("pairs", pairs, 2, MOST_SOLVED_PAIRS)
    guess = None if prediction is None else checks.number("prediction", prediction, 10_000)
    sizes = range(1, pairs + 1)
    perfect, forgetful = (
        [float(exact.solo(memory, rules=Rules(pairs=size, dinosaurs=0)).mean_turns) for size in sizes]
        for memory in (1.0, 0.0)
    )
    # Velleman and Warrington, "What to expect in a game of memory", arXiv:1208.4854.
    slope, offset = 3 - 2 * log(2), 7 / 8 - 2 * log(2)

    top = 1.45 * perfect[-1]
    keys = [
        (
            _("Straight line: {slope} × pairs − {offset},", slope=fixed(slope, 3), offset=fixed(-offset, 3)),
            INK,
        ),
        (_("published by Velleman and Warrington"), INK),
    ]
    if guess is not None:
        guessed = _("{guess}, off the chart", guess=decimal(guess)) if guess > top else decimal(guess)
        keys.append(("◆ " + _("your prediction: {guess}", guess=guessed), PURPLE))
    figure, axes = frame(
        _("Turns needed to find every pair"),
        _("Exact means for one player, without dinosaurs"),
        height=3.4,
        below=marks.room_for(keys),
    )
    axes.set(xlim=(0, pairs * 1.02), ylim=(0, top))
    across = [tick for tick in marks.round_ticks(0, pairs, 7) if tick == int(tick)]
    x_axis(axes, _("Pairs on the board"), across, [decimal(tick) for tick in across])
    up = marks.round_ticks(0, top, 6)
    y_axis(axes, _("Mean number of turns"), up, [decimal(tick) for tick in up])

    dot = 5 if pairs <= 30 else 2.5
    axes.plot(sizes, forgetful, "s-", color=ORANGE, linewidth=1.2, markersize=dot)
    axes.plot((0.5, pairs), (slope * 0.5 + offset, slope * pairs + offset), color=GREY, linewidth=1.4)
    axes.plot(sizes, perfect, "o", color=GREEN, markersize=dot + 1)
    bold: dict[str, Any] = {"weight": "bold", "bbox": marks.BACKING}
    steep = float(np.interp(0.88 * top, forgetful, sizes))
    side = 1 if steep < 0.6 * pairs else -1
    level, x = min(0.88 * top, forgetful[-1]), 0.58 * pairs
    marks.beside(axes, _("no memory"), steep, level, side, color=DARK_ORANGE, **bold)
    marks.label(axes, _("perfect memory"), x, slope * x + offset, 4, -12, ha="left", color=DARK_GREEN, **bold)
    none, line = fixed(forgetful[-1]), fixed(slope * pairs + offset, 2)
    figure.description = _(
        "Chart of the mean turns to clear 1 to {pairs} pairs without dinosaurs. {pairs} "
        "pairs take {none} turns with no memory and {perfect} with perfect memory, for "
        "which the line published by Velleman and Warrington gives {line}.",
        pairs=pairs,
        none=none,
        perfect=fixed(perfect[-1], 2),
        line=line,
    )
    if guess is not None:
        if guess <= top:
            marks.prediction(axes, pairs, guess)
        figure.description += " " + _("You predicted {guess}.", guess=decimal(guess))
    marks.keys(axes, keys)
    return figure
