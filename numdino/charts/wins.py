"""Who wins, by strategy and by seat."""

import reprlib
from collections.abc import Mapping

from matplotlib.figure import Figure

from numdino.charts import checks, marks
from numdino.charts.canvas import DARK_GREEN, GREEN, GREY, INK, MIST, PURPLE, frame, styled, x_axis
from numdino.charts.wording import amount, player_name
from numdino.exact.checks import Chance, checked_chance
from numdino.exercises.writing import board, percent
from numdino.language import N_, _, semicolon
from numdino.simulate import Match, Share
from numdino.simulate.matches import SEATS

MOST_ROWS = 16
ROW = 0.5  # inches

Rows = dict[str, Share | float]
_SEAT_NAMES = {
    0: N_("starts"),
    1: N_("goes second"),
    2: N_("goes third"),
    3: N_("goes fourth"),
    4: N_("goes fifth"),
}


@styled
def who_wins(
    shares: Match | Mapping[str, Share | Chance],
    *,
    exact: Mapping[str, Chance] | None = None,
    prediction: Mapping[str, Chance] | None = None,
) -> Figure:
    """Shares of the win, with their confidence intervals.

    `shares`: a result of `simulate.match`, or a dict of up to 16 Shares or chances by name.
    `exact`, `prediction`: dicts of chances to mark, by the name of a row. A match's first seat is "starts".

    >>> figure = charts.who_wins(simulate.match(["easy", "hard"], games=20, seed=1))
    >>> "20 games" in charts.alt_text(figure)
    True
    """
    groups, subtitle, even = _groups(shares)
    names = [name for rows in groups.values() for name in rows]
    truths, guesses = _by_row("exact", exact, names), _by_row("prediction", prediction, names)
    values = [value for rows in groups.values() for value in rows.values()]
    ends = [end for value in values for end in _interval(value)]
    low, high = _span([*ends, *truths.values(), *guesses.values(), even])

    keys = [("● " + _("simulated, with its 95% interval"), INK)] * any(
        isinstance(value, Share) for value in values
    )
    for name, truth in truths.items():
        keys.append(
            ("▲ " + _("exact, {name}: {share}", name=_shown(name), share=percent(truth, 4)), DARK_GREEN)
        )
    for name, guess in guesses.items():
        keys.append(
            ("◆ " + _("your prediction, {name}: {share}", name=_shown(name), share=percent(guess)), PURPLE)
        )
    depth = len(names) + 0.5 * sum(map(bool, groups))
    top, bottom = 0.82, 0.56 + marks.room_for(keys)
    figure, axes = frame(
        (_("Who wins, by strategy and by seat") if len(groups) > 1 else _("Who wins how often")),
        subtitle,
        height=top + depth * ROW + bottom,
        left=0.22,
        right=0.3,
        top=top,
        bottom=bottom,
    )
    axes.set(xlim=(low, high), ylim=(depth, 0))
    axes.yaxis.set_visible(False)
    axes.spines["left"].set_visible(False)
    ticks = marks.round_ticks(low, high, 6)
    x_axis(axes, _("Share of the wins"), ticks, marks.percents(ticks))
    axes.plot((even, even), (0, depth), color=GREY, linewidth=1, dashes=(3, 2), zorder=1)
    marks.label(axes, _("even"), even, 0, dy=7)
    marks.keys(axes, keys)

    told = []
    y = 0.0
    for heading, rows in groups.items():
        if heading:
            marks.label(axes, heading, low, y + 0.25, ha="left", weight="bold", size=11.5)
            y += 0.5
        for name, value in rows.items():
            track, shown, said = y + 0.62, _shown(name), [_told(value)]
            short = shown if len(shown) <= 36 else f"{shown[:35]}…"
            share = percent(float(value), 3 if isinstance(value, Share) else 4)
            marks.label(axes, short, low, y + 0.24, ha="left", size=11, bbox=marks.BACKING)
            marks.label(axes, share, high, y + 0.24, ha="right", size=11, weight="bold", bbox=marks.BACKING)
            axes.plot((low, high), (track, track), color=MIST, linewidth=1, zorder=0)
            if isinstance(value, Share):
                axes.plot(
                    _interval(value), (track, track), "|-", color=INK, linewidth=2, mew=1.5, clip_on=False
                )
                marks.dot(axes, value.share, track)
            else:
                marks.dot(axes, value, track, GREEN, "^")
            if name in truths:
                marks.dot(axes, truths[name], track + 0.2, GREEN, "^")
                said.append(_("exactly {share}", share=percent(truths[name], 4)))
            if name in guesses:
                marks.prediction(axes, guesses[name], track)
                said.append(_("predicted {share}", share=percent(guesses[name])))
            told.append(_("{name}: {value}", name=shown, value=", ".join(said)))
            y += 1
    figure.description = _(
        "Chart of shares of the wins. {subtitle}. {rows}.", subtitle=subtitle, rows=semicolon().join(told)
    )
    return figure


def _groups(shares: Match | Mapping[str, Share | Chance]) -> tuple[dict[str, Rows], str, float]:
    """The rows under each heading, the subtitle, and the share that would be even."""
    if isinstance(shares, Match):
        seats: Rows = dict(zip(SEATS, shares.by_seat, strict=False))
        groups: dict[str, Rows] = {_("By strategy"): dict(shares.by_strategy)}
        if len(seats) > 1:
            groups[_("By seat")] = seats
        subtitle = _("{games} with {board}", games=amount("games", shares.games), board=board(shares.rules))
        return groups, subtitle, 1 / max(2, len(seats))
    if not isinstance(shares, Mapping) or not 1 <= len(shares) <= MOST_ROWS:
        raise ValueError(
            f"shares must come from simulate.match, or be a dict of 1 to {MOST_ROWS} shares by name, "
            f"not {reprlib.repr(shares)}"
        )
    rows: Rows = {
        checks.words("a name", name): share
        if isinstance(share, Share)
        else float(checked_chance(name, share))
        for name, share in shares.items()
    }
    simulated = any(isinstance(share, Share) for share in rows.values())
    return (
        {"": rows},
        (_("Simulated shares; a draw counts half") if simulated else _("Exact shares; a draw counts half")),
        0.5,
    )


def _by_row(what: str, values: Mapping[str, Chance] | None, names: list[str]) -> dict[str, float]:
    if values is None:
        return {}
    if not isinstance(values, Mapping) or not set(values) <= set(names):
        raise ValueError(f"{what} must be a dict with keys among {names}, not {reprlib.repr(values)}")
    return {name: float(checked_chance(what, value)) for name, value in values.items()}


def _interval(value: Share | float) -> tuple[float, float]:
    return (value.low, value.high) if isinstance(value, Share) else (value, value)


def _span(values: list[float]) -> tuple[float, float]:
    # Dots, unlike bars, may be shown close up, and the interesting differences are small.
    room = max(0.12 * (max(values) - min(values)), 0.005)
    return max(0, min(values) - room), min(1, max(values) + room)


def _shown(name: str) -> str:
    return _(_SEAT_NAMES[SEATS.index(name)]) if name in SEATS else player_name(name)


def _told(value: Share | float) -> str:
    if not isinstance(value, Share):
        return percent(value, 4)
    return _(
        "{share} (95% interval {low} to {high})",
        share=percent(value.share),
        low=percent(value.low),
        high=percent(value.high),
    )
