"""Many games by a player with no memory: the frequency, the streaks and the spread."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from numdino import charts, exact, simulate
from numdino.exercises.course.many_games import GAMES_EACH, PUPILS, STREAK
from numdino.exercises.writing import counted, percent
from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.course import drawing
from numdino.widgets.course.drawing import button
from numdino.widgets.course.page import Page, Part

Wins = NDArray[np.bool_]


def _play(games: int) -> Wins:
    return simulate.solo(0, games=games, progress=False).won


def _chance() -> float:
    return float(exact.solo(0.0).win_chance)


class Games(Part):
    """Adds games, from one to a million at a time, and draws the share of wins so far."""

    AMOUNTS = (1, 100, 10_000, 1_000_000)
    MOST = 5_000_000
    ON_SHOW = 100
    # A million is played in steps, so that the kernel keeps answering on a slow machine.
    STEP = 125_000

    def __init__(self, page: Page, *, prediction: str | None = None) -> None:
        super().__init__(page)
        self._prediction = prediction and page.prediction(prediction).name
        self.act_clear(None)

    def act_clear(self, _: object) -> None:
        self.cancel_later()
        self.won: Wins = np.zeros(0, bool)
        self._to_play = 0
        self._picture = drawing.Picture()

    def act_run(self, arg: object) -> None:
        games = drawing.amount(arg, self.AMOUNTS)
        if games and self._has_room(games):
            self._to_play += games
            self._step()

    def _has_room(self, games: int) -> bool:
        return len(self.won) + self._to_play + games <= self.MOST

    def _step(self) -> None:
        games = min(self._to_play, self.STEP)
        self.won = np.concatenate((self.won, _play(games)))
        self._to_play -= games
        if self._to_play:
            self.later(0, self._step)
        else:
            self.cancel_later()

    def body(self) -> Content:
        games, wins = len(self.won), int(self.won.sum())
        runs = (
            button(f"+{counted(more, 'game')}", "run", more, spent=not self._has_room(more), data_repeat=True)
            for more in self.AMOUNTS
        )
        said = f"{counted(wins, 'win')} in {counted(games, 'game')}: {percent(wins / max(games, 1))}."
        if self._to_play or not games:
            said = "Playing…" if games else "No games yet. Start with one."
        elif not self._has_room(self.AMOUNTS[-1]):
            said += " There is no room for another million."
        return drawing.experiment(
            "Let the goldfish play",
            h("div.nd-controls", runs, button("Clear", "clear")),
            drawing.status(said),
            h("div.nd-halves.nd-chart-first", self._chart(), self._latest()) if games else None,
        )

    def _chart(self) -> Markup:
        guess = self.page.guess(self._prediction) if self._prediction else None
        return self._picture.of(
            (len(self.won), guess), lambda: charts.running_frequency(self.won, _chance(), prediction=guess)
        )

    def _latest(self) -> Markup:
        latest = self.won[-self.ON_SHOW :]
        words = f"The last {counted(len(latest), 'game')}" if len(latest) > 1 else "The first game"
        marks = (h("i.nd-won", "★") if won else h("i") for won in latest)
        label = f"{words}: {counted(int(latest.sum()), 'win')}"
        return h(
            "div",
            h("p.nd-note-small", f"{words}. ★ is a win."),
            h("div.nd-dots", marks, role="img", aria_label=label),
        )


def after_losses(won: Wins, losses: int) -> Wins:
    """The games that come straight after at least that many losses in a row."""
    wins_before = np.concatenate(([0], np.cumsum(won)))[:-1]
    follows_streak: Wins = wins_before[losses:] == wins_before[:-losses]
    return won[losses:][follows_streak]


class Streaks(Part):
    """Looks in a long run of games at what came after each losing streak."""

    GAMES = 200_000
    LONGEST = 20
    SCALE = 0.25

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.losses = STREAK

    @cached_property
    def won(self) -> Wins:
        return _play(self.GAMES)

    def act_losses(self, value: object) -> None:
        self.losses = drawing.amount(value, range(1, self.LONGEST + 1)) or self.losses

    def act_again(self, _: object) -> None:
        self.won = _play(self.GAMES)

    def body(self) -> Content:
        streak = "1 loss" if self.losses == 1 else f"{self.losses} losses in a row"
        slider = h(
            "input", type="range", min=1, max=self.LONGEST, value=self.losses, act="losses", data_live=True
        )
        return drawing.experiment(
            "Is a win ever due?",
            h("label.nd-slider", h("span", "Length of the losing streak: ", h("b", self.losses)), slider),
            h(
                "div",
                self._bar("miss", "All games", self.won),
                self._bar("pair", f"After {streak}", after_losses(self.won, self.losses)),
                role="status",
            ),
            drawing.legend(exact=f"the exact chance, {percent(_chance())}"),
            h("div.nd-controls", button(f"Play {self.GAMES:,} new games", "again")),
        )

    def _bar(self, kind: str, label: str, won: Wins) -> Markup:
        share = float(won.mean())
        words = f"{percent(share)} of {len(won):,} won"
        return drawing.bar(kind, label, words, share / self.SCALE, drawing.exact_mark(_chance() / self.SCALE))


class Spread(Part):
    """A dot for each of many equal players, after few games and after many."""

    SIZES = (10, GAMES_EACH, 1000, 10_000)

    @cached_property
    def wins(self) -> dict[int, NDArray[np.int64]]:
        return {games: _play(games * PUPILS).reshape(PUPILS, games).sum(axis=1) for games in self.SIZES}

    def act_again(self, _: object) -> None:
        self.__dict__.pop("wins", None)

    def body(self) -> Content:
        end = 0.5 if all(2 * wins.max() <= games for games, wins in self.wins.items()) else 1.0
        ticks = (h("span", percent(end * step / 5)) for step in range(6))
        gap = int(np.ptp(self.wins[GAMES_EACH]))
        return drawing.experiment(
            f"{PUPILS} goldfish, a dot for each",
            (self._row(games, wins, end) for games, wins in self.wins.items()),
            h("div.nd-ticks", ticks, aria_hidden=True),
            h("p.nd-axis", "Share of its games that each goldfish won"),
            drawing.legend(exact=f"the exact chance, {percent(_chance())}"),
            drawing.status(f"In {GAMES_EACH} games, the luckiest won {gap} more than the unluckiest."),
            h("div.nd-controls", button("Play them all again", "again")),
        )

    def _row(self, games: int, wins: NDArray[np.int64], end: float) -> Markup:
        dots = (
            h("i.nd-fish", style=f"{drawing.at(won / games / end)};--down:{pupil / (PUPILS - 1):.2f}")
            for pupil, won in enumerate(wins)
        )
        span = f"from {percent(wins.min() / games)} to {percent(wins.max() / games)}"
        return h(
            "div.nd-measure",
            h("p", h("b", f"{games:,} games each"), " ", h("span", span)),
            h("div.nd-rail.nd-pond", dots, drawing.exact_mark(_chance() / end), aria_hidden=True),
        )
