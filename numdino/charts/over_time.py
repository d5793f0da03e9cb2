"""Chances along a game: turn by turn for the model's player, and flip by flip for a game that was played."""

import reprlib
from collections.abc import Sequence
from itertools import accumulate

from matplotlib.figure import Figure

from numdino.charts import marks
from numdino.charts.canvas import DARK_GREEN, DARK_ORANGE, INK, PURPLE, frame, styled, x_axis, y_axis
from numdino.engine import Game
from numdino.exact.review import account_of
from numdino.exact.timeline import NEGLIGIBLE, USUAL_TURNS, Turn
from numdino.exercises.writing import fixed, percent
from numdino.language import N_, _, ngettext

_RARE = 0.002
_SERIES = {"pair": ("●", "o", DARK_GREEN), "first_pair": ("◆", "D", PURPLE), "ends": ("■", "s", DARK_ORANGE)}
_SERIES_NAMES = {"pair": N_("A pair"), "first_pair": N_("The first pair"), "ends": N_("The end of the game")}


@styled
def by_turn(rows: Sequence[Turn]) -> Figure:
    """The chances of a pair, the first pair and the end in each turn, as three lines.

    `rows`: from `exact.by_turn`.

    >>> figure = charts.by_turn(exact.by_turn(1))
    >>> "turn" in charts.alt_text(figure)
    True
    """
    if not (isinstance(rows, list | tuple) and rows and all(isinstance(row, Turn) for row in rows)):
        raise ValueError(f"rows must come from exact.by_turn, not {reprlib.repr(rows)}")
    whole = rows
    names = {name: _(_SERIES_NAMES[name]) for name in _SERIES}
    keys = [(f"{sign} {names[name]}", colour) for name, (sign, _marker, colour) in _SERIES.items()]
    if 1 - sum(float(row.ends) for row in rows) < 2 * NEGLIGIBLE:
        # The rows of a whole game end in a long, flat tail, which would squeeze the rest.
        ended = accumulate(float(row.ends) for row in rows)
        rows = rows[: max(USUAL_TURNS, 1 + sum(share < 1 - _RARE for share in ended))]
    longer = []
    if (left := getattr(whole, "left", 0) + sum(float(row.ends) for row in whole[len(rows) :])) >= _RARE / 10:
        longer = [_("{share} of games last longer.", share=percent(left, 2))]
    keys += [(line, INK) for line in longer]
    figure, axes = frame(
        _("What happens in each turn?"),
        _("Exact chances for one child, as the game begins"),
        below=marks.room_for(keys),
    )
    top = 1.08 * float(max(map(max, rows))) or 1
    axes.set(xlim=(0.5, len(rows) + 0.5), ylim=(0, top))
    across = [tick for tick in marks.round_ticks(0, len(rows), 9) if tick >= 1 and tick == int(tick)]
    x_axis(axes, _("Turn"), across, [fixed(tick) for tick in across])
    up = marks.round_ticks(0, top, 6)
    y_axis(axes, _("Chance"), up, [percent(tick) for tick in up])
    told = [_("What happens in each turn?")]
    for name, (_sign, marker, colour) in _SERIES.items():
        chances = [float(getattr(row, name)) for row in rows]
        size = 4 if len(rows) <= 60 else 1.5
        axes.plot(
            range(1, len(rows) + 1), chances, f"{marker}-", color=colour, lw=1.5, ms=size, clip_on=False
        )
        peak = max(chances)
        told.append(
            _(
                "{event} is likeliest in turn {turn}, at {chance}.",
                event=names[name],
                turn=chances.index(peak) + 1,
                chance=percent(peak),
            )
        )
    marks.keys(axes, keys)
    figure.description = " ".join(told + longer)
    return figure


@styled
def win_chance(game: Game) -> Figure:
    """The first seat's `exact.win_chance` after each flip, and the missed partners.

    `game`: a `Game` of one or two players, finished or not.

    >>> figure = charts.win_chance(Game.from_layout("N1 Q1 D", players=1).flip(0).flip(1))
    >>> "100%" in charts.alt_text(figure)
    True
    """
    account = account_of(game)
    if not account.chances:
        raise ValueError(f"there is an exact chance to win for one or two players, not {game.players}")
    chances = [float(chance) for chance in account.chances]
    missed = [flips for flips, step in enumerate(account.steps, 1) if step.partner is not None]
    missed_partners = ngettext("{n} missed partner", "{n} missed partners", len(missed))
    keys = [(f"▼ {missed_partners}", DARK_ORANGE)]
    title = _("Chance to win, flip by flip")
    subtitle = (
        _("Exact, with perfect memory from there on")
        if game.players == 1
        else _("Exact for the first seat, with two experts from there on")
    )
    figure, axes = frame(title, subtitle, below=marks.room_for(keys))
    flips = max(len(account.steps), 1)
    axes.set(xlim=(0, flips), ylim=(0, 1.02))
    across = [tick for tick in marks.round_ticks(0, flips, 7) if tick == int(tick)]
    x_axis(axes, _("Tiles turned"), across, [fixed(tick) for tick in across])
    y_axis(axes, _("Chance"), (0, 0.5, 1), [percent(tick) for tick in (0, 0.5, 1)])
    axes.plot(chances, color=PURPLE, linewidth=2.5, clip_on=False)
    for flip in missed:
        marks.dot(axes, flip, chances[flip], DARK_ORANGE, "v")
    marks.dot(axes, 0, chances[0], INK)
    marks.keys(axes, keys)
    line = _(
        "{title}: a line from {first} to {last}.",
        title=title,
        first=percent(chances[0]),
        last=percent(chances[-1]),
    )
    figure.description = f"{line} {missed_partners}."
    return figure
