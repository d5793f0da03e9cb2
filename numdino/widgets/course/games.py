"""Many games by a player with no memory: the frequency, the streaks and the spread."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from numdino import charts, exact, simulate
from numdino.engine.checks import whole_number
from numdino.exercises.writing import fixed, percent
from numdino.language import N_, _, colon, ngettext
from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.course import drawing
from numdino.widgets.course.experiment import Experiment, amount, new_seed
from numdino.widgets.course.forms import button, controls
from numdino.widgets.course.lesson import Lesson

Wins = NDArray[np.bool_]


@lru_cache(maxsize=64)
def _play(games: int, seed: int) -> Wins:
    return simulate.solo(0, games=games, seed=seed, progress=False).won


def _chance() -> float:
    return float(exact.solo(0.0).win_chance)


def _wins(won: Wins) -> str:
    return ngettext("{n} win", "{n} wins", int(won.sum()))


class ManyGames(Experiment):
    """Adds games, from one to a million at a time, and draws the share of wins so far.

    `lesson`: the `Lesson` that it is part of.
    `prediction`: the name of her guess for the chance to win, to mark.

    >>> course.ManyGames(Lesson("coins"))
    <ManyGames>
    """

    imports_later = ("matplotlib",)
    title = N_("Let the goldfish play")
    AMOUNTS = (1, 100, 10_000, 1_000_000)
    MOST = 5_000_000
    ON_SHOW = 100
    # Games are played in batches of one size, so that a longer run begins with those of a shorter one.
    BATCH = 125_000

    def __init__(self, lesson: Lesson, *, prediction: str | None = None) -> None:
        super().__init__(lesson, "games", seed=0, games=0)
        self.follow_guess(prediction)

    def act_run(self, arg: object) -> None:
        if (games := self.state["games"] + amount(arg, self.AMOUNTS)) <= self.MOST:
            self.change(games=games)

    def body(self) -> Content:
        seed, games, guess = self.state["seed"], self.state["games"], self.guess
        runs = (
            button(
                ngettext("+{n} game", "+{n} games", more),
                "run",
                more,
                spent=games + more > self.MOST,
                data_repeat=True,
            )
            for more in self.AMOUNTS
        )
        buttons = controls(runs, button(_("Clear"), "clear"))
        if not games:
            return self.panel(buttons, drawing.status(_("No games yet. Start with one.")))
        won = np.concatenate([_play(self.BATCH, seed + start) for start in range(0, games, self.BATCH)])[
            :games
        ]
        said = ngettext(
            "{wins} in {n} game: {share}.",
            "{wins} in {n} games: {share}.",
            games,
            wins=_wins(won),
            share=percent(won.mean(), 4),
        )
        if games + self.AMOUNTS[-1] > self.MOST:
            said += " " + _("There is no room for another million.")
        chart = self.picture(
            (seed, games, guess), lambda: charts.running_frequency(won, _chance(), prediction=guess)
        )
        return self.panel(
            buttons, drawing.status(said), h("div.nd-halves.nd-chart-first", chart, self._latest(won))
        )

    def _latest(self, won: Wins) -> Markup:
        latest = won[-self.ON_SHOW :]
        words = ngettext("The first game", "The last {n} games", len(latest))
        marks = (h("i.nd-won", "★") if is_won else h("i") for is_won in latest)
        label = f"{words}{colon()}{_wins(latest)}"
        return h(
            "div",
            h("p.nd-note-small", f"{words}. ", _("★ is a win.")),
            h("div.nd-dots", marks, role="img", aria_label=label),
        )


def after_losses(won: Wins, losses: int) -> Wins:
    """The games that come straight after at least that many losses in a row."""
    wins_before = np.concatenate(([0], np.cumsum(won)))[:-1]
    follows_streak: Wins = wins_before[losses:] == wins_before[:-losses]
    return won[losses:][follows_streak]


class Streaks(Experiment):
    """Looks in a long run of games at what came after each streak of so many `losses`.

    `lesson`: the `Lesson` that it is part of.

    >>> course.Streaks(Lesson("coins"), losses=5)
    <Streaks>
    """

    title = N_("Is a win ever due?")
    GAMES = 200_000
    LONGEST = 20
    SCALE = 0.25

    def __init__(self, lesson: Lesson, *, losses: int = 10) -> None:
        super().__init__(lesson, "streaks", seed=0, losses=whole_number("losses", losses, 1, self.LONGEST))

    def act_losses(self, value: object) -> None:
        self.change(losses=amount(value, range(1, self.LONGEST + 1)) or self.state["losses"])

    def act_again(self, _arg: object) -> None:
        self.change(seed=new_seed())

    def body(self) -> Content:
        won, losses = _play(self.GAMES, self.state["seed"]), self.state["losses"]
        streak = ngettext("After {n} loss", "After {n} losses in a row", losses)
        slider = h("input", type="range", min=1, max=self.LONGEST, value=losses, act="losses", data_live=True)
        bars = (
            self._bar("miss", _("All games"), won),
            self._bar("pair", streak, after_losses(won, losses)),
        )
        return self.panel(
            h("label.nd-slider", h("span", _("Length of the losing streak:"), " ", h("b", losses)), slider),
            h("div", bars, role="status"),
            drawing.legend(exact=_("the exact chance, {chance}", chance=percent(_chance()))),
            controls(button(_("Play {games} new games", games=fixed(self.GAMES)), "again")),
        )

    def _bar(self, kind: str, label: str, won: Wins) -> Markup:
        share = float(won.mean())
        words = _("{share} of {games} won", share=percent(share), games=fixed(len(won)))
        return drawing.bar(kind, label, words, share / self.SCALE, drawing.exact_mark(_chance() / self.SCALE))


class Spread(Experiment):
    """A dot for each of so many equal `players`, after few games, after `games`, and after many.

    `lesson`: the `Lesson` that it is part of.

    >>> course.Spread(Lesson("coins"), players=20, games=50)
    <Spread>
    """

    def __init__(self, lesson: Lesson, *, players: int = 30, games: int = 100) -> None:
        self._players, self._games = (
            whole_number("players", players, 2, 100),
            whole_number("games", games, 1, 10_000),
        )
        super().__init__(lesson, "spread", seed=0)

    @property
    def heading(self) -> str:
        return _("{players} goldfish, a dot for each", players=self._players)

    def act_again(self, _arg: object) -> None:
        self.change(seed=new_seed())

    def body(self) -> Content:
        wins = {
            games: _play(games * self._players, self.state["seed"] + games).reshape(-1, games).sum(axis=1)
            for games in sorted({10, self._games, 1000, 10_000})
        }
        end = 0.5 if all(2 * won.max() <= games for games, won in wins.items()) else 1.0
        gap = int(np.ptp(wins[self._games]))
        return self.panel(
            (self._row(games, won, end) for games, won in wins.items()),
            h("div.nd-ticks", (h("span", percent(end * step / 5)) for step in range(6)), aria_hidden=True),
            h("p.nd-axis", _("Share of its games that each goldfish won")),
            drawing.legend(exact=_("the exact chance, {chance}", chance=percent(_chance()))),
            drawing.status(
                _(
                    "In {games} games, the luckiest won {gap} more than the unluckiest.",
                    games=self._games,
                    gap=gap,
                )
            ),
            controls(button(_("Play them all again"), "again")),
        )

    def _row(self, games: int, wins: NDArray[np.int64], end: float) -> Markup:
        dots = (
            h("i.nd-fish", style=f"{drawing.at(won / games / end)};--down:{pupil / (len(wins) - 1):.2f}")
            for pupil, won in enumerate(wins)
        )
        span = _("from {low} to {high}", low=percent(wins.min() / games), high=percent(wins.max() / games))
        return h(
            "div.nd-measure",
            h("p", h("b", _("{games} games each", games=fixed(games))), " ", h("span", span)),
            h("div.nd-rail.nd-pond", dots, drawing.exact_mark(_chance() / end), aria_hidden=True),
        )


Games = ManyGames
"""Its name in the notebooks of earlier releases."""
