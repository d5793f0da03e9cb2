"""A frequency settling on its chance."""

from collections.abc import Sequence
from math import log10
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from numdino.charts import checks, marks
from numdino.charts.canvas import DARK_GREEN, GREEN, INK, MINT, PURPLE, frame, styled, x_axis, y_axis
from numdino.charts.wording import amount
from numdino.exact.checks import Chance, checked_chance
from numdino.exercises.writing import fixed, percent
from numdino.language import _, language
from numdino.simulate.shares import Z

POINTS = 500  # about one for each pixel across, however many trials there are


@styled
def running_frequency(
    outcomes: Sequence[bool] | NDArray[Any],
    chance: Chance,
    *,
    event: str | None = None,
    trial: str | None = None,
    prediction: Chance | None = None,
) -> Figure:
    """The share of an event so far, settling on its chance.

    `outcomes`: True or False for each trial.
    `chance`: the exact chance of True.
    `event`, `trial`: their names, "wins" and "game" unless given. In any language but English, a plural.
    `prediction`: a guess at the chance, to mark.

    >>> figure = charts.running_frequency(simulate.solo(0.5, games=1000).won, exact.solo(0.5).win_chance)
    >>> "1,000 games" in charts.alt_text(figure)
    True
    """
    happened = checks.counts("outcomes", outcomes, 1)
    truth = float(checked_chance("chance", chance))
    event = _("wins") if event is None else checks.words("event", event, 20)
    noun = "" if trial is None else checks.words("trial", trial, 20)
    guess = None if prediction is None else float(checked_chance("prediction", prediction))

    total = len(happened)
    # An author names the trial in the singular in English, and in the plural in any other language.
    kind = _("games") if trial is None else noun + "s" * (language.get() == "en")
    trials = amount("games", total) if trial is None else f"{fixed(total)} {noun if total == 1 else kind}"
    so_far = np.unique(np.geomspace(1, total, POINTS).round().astype(np.intp))
    starts = np.concatenate(([0], so_far[:-1]))
    shares = np.cumsum(np.add.reduceat(happened, starts, dtype=np.intp)) / so_far
    # Across runs the logarithm of the count, so that the first ten trials get as much room as the last.
    end = log10(max(total, 10))
    across = np.linspace(0, end, 100)
    spread = Z * np.sqrt(truth * (1 - truth) / 10**across)
    share, exactly = percent(shares[-1]), percent(truth)

    # A rare event needs a closer look than 0 to 100%.
    top = min(1.0, max(truth + spread[0], shares.max(), guess or 0, 0.1) * 1.1)
    keys = [(_("Shaded: where about 95% of runs are"), DARK_GREEN)]
    if guess is not None:
        keys.append(("◆ " + _("your prediction: {guess}", guess=percent(guess)), PURPLE))
    figure, axes = frame(
        _("The share of {event} settles on its chance", event=event),
        _("After {trials}: {share}", trials=trials, share=share),
        right=0.85,
        below=marks.room_for(keys),
    )
    axes.set(xlim=(0, end), ylim=(-0.02 * top, 1.02 * top))
    powers = range(int(end + 1e-9) + 1)[:: 1 if end < 4.5 else 2]
    x_axis(
        axes,
        _("Number of {trials} (stretched scale)", trials=kind),
        powers,
        [fixed(10**power) for power in powers],
    )
    ticks = marks.round_ticks(0, top, 6)
    y_axis(axes, _("Share of {event} so far", event=event), ticks, marks.percents(ticks))

    band = np.clip(truth - spread, 0, 1), np.clip(truth + spread, 0, 1)
    axes.fill_between(across, *band, color=MINT, linewidth=0)
    axes.plot((0, end), (truth, truth), color=GREEN, linewidth=1.6, dashes=(4, 2), zorder=2)
    axes.plot(np.log10(so_far), shares, color=INK, linewidth=1.6, zorder=3)
    marks.dot(axes, log10(total), shares[-1])
    label = "\n".join((_("exact"), exactly))
    marks.beside(axes, label, end, truth, 1, color=DARK_GREEN, weight="bold", va="center")

    figure.description = _(
        "Line chart of the share of {event} as {kind} are added. After {trials} it is "
        "{share}; the exact chance is {chance}. A band that narrows around the exact chance "
        "shows where about 95% of runs are.",
        event=event,
        kind=kind,
        trials=trials,
        share=share,
        chance=exactly,
    )
    if guess is not None:
        axes.plot((0, end), (guess, guess), color=PURPLE, linewidth=1.2, dashes=(1, 2), zorder=2)
        marks.prediction(axes, end * 0.85, guess)
        figure.description += " " + _("You predicted {guess}.", guess=percent(guess))
    marks.keys(axes, keys)
    return figure
