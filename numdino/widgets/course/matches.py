"""Two-player games by the hundred, played in short steps so that the chart is seen to settle."""

import reprlib
from collections.abc import Sequence
from dataclasses import astuple
from itertools import combinations
from zlib import crc32

from numdino import charts, simulate
from numdino.charts.wording import player_name
from numdino.engine import Rules
from numdino.engine.rules import PRINTED, checked_rules
from numdino.exact import duel
from numdino.exact.checks import Chance
from numdino.exercises.writing import fixed, percent
from numdino.language import N_, Nn_, _, ngettext
from numdino.players.guard import SECONDS_A_FLIP, explain, is_outdated, time_limited
from numdino.simulate import Share
from numdino.simulate.entrants import Strategy, entrants
from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.course import drawing
from numdino.widgets.course.experiment import Experiment, amount
from numdino.widgets.course.forms import button, controls
from numdino.widgets.course.lesson import Lesson

MOST_ENTRANTS = 8
_GAMES_A_STEP = 100


class _Matches(Experiment):
    """A subclass writes `play` and `results`. A round is one game for each pairing."""

    imports_later = ("matplotlib",)
    amounts: tuple[int, ...] = ()
    pairings = 1

    def __init__(self, lesson: Lesson, *settings: object) -> None:
        self._to_play, self._fault = 0, ""
        super().__init__(
            lesson, f"matches:{crc32(ascii(settings).encode()):08x}", rounds=0, wins=[0.0] * self.pairings
        )

    def play(self, rounds: int) -> list[float]:
        """For each pairing, the wins of its first player."""
        raise NotImplementedError

    def results(self, shares: list[Share]) -> tuple[str, Content]:
        """The verdict, and the chart."""
        raise NotImplementedError

    def running(self) -> str:
        return _("Playing…")

    def start_again(self) -> None:
        super().start_again()
        self._to_play, self._fault = 0, ""

    def act_stop(self, _arg: object) -> None:
        self.start_again()

    def act_run(self, arg: object) -> None:
        if not self._to_play:
            self._to_play, self._fault = amount(arg, self.amounts), ""
            # Later, so that the page first says what is running.
            self.later(0, self._step)

    def _step(self) -> None:
        # An even number, so that everybody starts equally often.
        rounds = min(self._to_play, 2 * max(1, _GAMES_A_STEP // self.pairings // 2))
        try:
            wins = self.play(rounds)
        except (Exception, KeyboardInterrupt) as error:  # A student's player can fail in any way.
            self._to_play, self._fault = 0, explain(error)
            return
        state = self.state
        self.change(
            rounds=state["rounds"] + rounds, wins=[a + b for a, b in zip(state["wins"], wins, strict=True)]
        )
        self._to_play -= rounds
        if self._to_play:
            self.later(0, self._step)

    def body(self) -> Content:
        busy, rounds = bool(self._to_play), self.state["rounds"]
        forms = (
            Nn_("+{n} game a match", "+{n} games a match")
            if self.pairings > 1
            else Nn_("+{n} game", "+{n} games")
        )
        runs = (button(ngettext(*forms, more), "run", more, spent=busy) for more in self.amounts)
        shares = [Share(wins, rounds) for wins in self.state["wins"]]
        verdict, chart = self.results(shares) if rounds else (_("No games yet."), None)
        return self.panel(
            controls(runs, button(_("Stop"), "stop") if busy else button(_("Clear"), "clear")),
            drawing.status(
                _("The games had to stop. {fault}", fault=self._fault)
                if self._fault
                else self.running()
                if busy
                else verdict
            ),
            chart,
        )


def _rest(share: Share) -> Share:
    return Share(share.games - share.wins, share.games)


class Seats(_Matches):
    """Two Elephants, by seat. `prediction` names the guess for the starter; `exact` adds the truth.

    `lesson`: the `Lesson` that it is part of.
    `rules`: the board.

    >>> course.Seats(Lesson("coins"), exact=True)
    <Seats>
    """

    title = N_("Let two computers play")
    amounts = (10, 100, 1000, 10_000)

    def __init__(
        self, lesson: Lesson, *, rules: Rules = PRINTED, prediction: str | None = None, exact: bool = False
    ) -> None:
        self.rules, self._shows_exact = checked_rules(rules), exact
        super().__init__(lesson, "seats", astuple(rules))
        self.follow_guess(prediction)

    def play(self, rounds: int) -> list[float]:
        return [
            simulate.match(["hard", "hard"], games=rounds, rules=self.rules, progress=False).by_seat[0].wins
        ]

    def results(self, shares: list[Share]) -> tuple[str, Content]:
        (share,), guess = shares, self.guess
        chart = self.picture(
            (share, guess),
            lambda: charts.who_wins(
                {"starts": share, "goes second": _rest(share)},
                exact={"starts": duel("hard", "hard", rules=self.rules)} if self._shows_exact else None,
                prediction=None if guess is None else {"starts": guess},
            ),
        )
        meaning = (
            _("An even game could easily give that.")
            if share.low <= 0.5 <= share.high
            else _("An even game would rarely stray that far.")
        )
        won = _(
            "In {games} games, the starter won {share}.", games=fixed(share.games), share=percent(share.share)
        )
        return f"{won} {meaning}", chart


class Tournament(_Matches):
    """Everyone against everyone. A player is a function of `(view, rng)`, a memory, or a built-in name.

    `lesson`: the `Lesson` that it is part of.
    `players`: a list of 2 to 8.
    `rules`: the board.

    >>> course.Tournament(Lesson("coins"), ["easy", 0.5, "hard"])
    <Tournament>
    """

    def __init__(
        self, lesson: Lesson, players: Sequence[Strategy | str | Chance], *, rules: Rules = PRINTED
    ) -> None:
        if not isinstance(players, list | tuple) or not 2 <= len(players) <= MOST_ENTRANTS:
            raise ValueError(f"players must be a list of 2 to {MOST_ENTRANTS}, not {reprlib.repr(players)}")
        self._names = names = [
            entrants([player, "hard"])[0].name.removesuffix(" (1)")[:40] for player in players
        ]
        if len(set(names)) < len(names):
            raise ValueError(f"every player needs a name of its own, but these are {', '.join(names)}")
        self.rules = checked_rules(rules)
        # One that was out of date from the start is an earlier version that she means to keep.
        self._current = [pair for pair in zip(names, players, strict=True) if not is_outdated(pair[1])]
        self._pairings = list(combinations([time_limited(p) if callable(p) else p for p in players], 2))
        self.pairings = len(self._pairings)
        self.amounts = (10, 100, 500) if len(players) > 2 else (10, 100, 1000)
        self._has_code = any(map(callable, players))
        code = [getattr(getattr(player, "__code__", None), "co_code", None) for player in players]
        stored = ["greedy" if name == "hard" else name for name in names]  # as in the keys of saved results
        super().__init__(lesson, stored, code, astuple(rules))

    @property
    def heading(self) -> str:
        one, other, *more = map(player_name, self._names)
        return _("The tournament") if more else _("{one} against {other}", one=one, other=other)

    def running(self) -> str:
        said = _("Playing {players}… Press Stop to end it.", players=", ".join(map(player_name, self._names)))
        limit = _("A player that thinks for {seconds} seconds is stopped for you.", seconds=SECONDS_A_FLIP)
        return f"{said} {limit}" if self._has_code else said

    def arrive(self) -> None:
        super().arrive()
        # In JupyterLab she runs the cell again because her player has changed.
        if self._has_code and not self.visit.in_app:
            self.act_clear(None)

    def act_run(self, arg: object) -> None:
        if changed := [name for name, player in self._current if is_outdated(player)]:
            self._fault = _(
                "You have changed {player}. Run this cell again, so that the new one plays.",
                player=changed[0],
            )
        else:
            super().act_run(arg)

    def play(self, rounds: int) -> list[float]:
        matches = (
            simulate.match(pairing, games=rounds, rules=self.rules, progress=False)
            for pairing in self._pairings
        )
        return [next(iter(match.by_strategy.values())).wins for match in matches]

    def results(self, shares: list[Share]) -> tuple[str, Content]:
        against: dict[str, dict[str, Share]] = {name: {} for name in self._names}
        for (name, rival), share in zip(combinations(self._names, 2), shares, strict=True):
            against[name][rival], against[rival][name] = share, _rest(share)
        totals = {name: sum(row.values(), Share(0, 0)) for name, row in against.items()}
        ranked = dict(sorted(totals.items(), key=lambda row: -row[1].share))
        (leader, first), (chaser, second), *_others = ranked.items()
        told = {
            "leader": player_name(leader),
            "chaser": player_name(chaser),
            "games": fixed(sum(share.games for share in shares)),
        }
        if first.share == second.share:
            verdict = _("After {games} games, {leader} and {chaser} are level.", **told)
        elif first.low > second.high:
            verdict = _(
                "After {games} games, {leader} leads. Its line is clear of the next one, "
                "so this is hardly luck.",
                **told,
            )
        else:
            verdict = _(
                "After {games} games, {leader} leads overall, but its line overlaps that of {chaser}. "
                "Play more to be sure.",
                **told,
            )
        chart = self.picture(shares, lambda: charts.who_wins(ranked))
        if self.pairings == 1:
            return verdict, chart
        note = _(
            "The chart adds up each player's games against all rivals, the weak ones too. Here is each match."
        )
        return verdict, (chart, h("p.nd-note-small", note), _each_match(list(ranked), against))


def _each_match(names: list[str], against: dict[str, dict[str, Share]]) -> Markup:
    def cell(share: Share | None) -> Markup:
        return (
            h("td", percent(round(share.share, 2)), classes={"nd-ahead": share.low > 0.5})
            if share
            else h("td")
        )

    head = h("tr", h("td"), (h("th", player_name(name), scope="col") for name in names))
    rows = (
        h("tr", h("th", player_name(name), scope="row"), (cell(against[name].get(rival)) for rival in names))
        for name in names
    )
    caption = h(
        "caption", _("The share that each row won against each column. Bold is more than luck explains.")
    )
    return h(
        "div.nd-each-match",
        h("table", caption, head, rows),
        tabindex=0,
        role="group",
        aria_label=_("Each match"),
    )
