"""Two-player games by the hundred, played in short steps so that the chart is seen to settle."""

import reprlib
from collections.abc import Sequence
from itertools import combinations

from matplotlib.figure import Figure

from numdino import charts, simulate
from numdino.engine import Rules
from numdino.engine.rules import PRINTED, checked_rules
from numdino.exact.checks import Chance
from numdino.exercises.course.fair import starter_share
from numdino.exercises.writing import counted, percent
from numdino.simulate import Share
from numdino.simulate.entrants import Strategy, entrants
from numdino.widgets.base.markup import Content, h
from numdino.widgets.course import drawing
from numdino.widgets.course.drawing import button
from numdino.widgets.course.page import Page, Part

MOST_ENTRANTS = 8
_GAMES_A_STEP = 200


class _Matches(Part):
    """A subclass writes `play`, `chart` and `verdict`. A round is one game for each pairing."""

    title = ""
    amounts: tuple[int, ...] = ()
    pairings = 1

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.act_clear(None)

    def play(self, rounds: int) -> list[tuple[str, Share]]:
        raise NotImplementedError

    def chart(self) -> Figure:
        raise NotImplementedError

    def verdict(self) -> str:
        raise NotImplementedError

    def act_clear(self, _: object) -> None:
        self.act_stop(None)
        self.shares: dict[str, Share] = {}
        self.rounds = 0
        self._fault = ""
        self._picture = drawing.Picture()

    def act_stop(self, _: object) -> None:
        self.cancel_later()
        self._to_play = 0

    def act_run(self, arg: object) -> None:
        if (rounds := drawing.amount(arg, self.amounts)) and not self._to_play:
            self._to_play, self._fault = rounds, ""
            self._step()

    def _step(self) -> None:
        # An even number, so that everybody starts equally often.
        rounds = min(self._to_play, 2 * max(1, _GAMES_A_STEP // self.pairings // 2))
        try:
            results = self.play(rounds)
        except Exception as error:  # A student's player can fail in any way, and she needs to see how.
            self._fault = " ".join([f"{type(error).__name__}: {error}.", *getattr(error, "__notes__", ())])
            self._to_play = 0
            return
        for name, share in results:
            self.shares[name] = self.shares.get(name, Share(0, 0)) + share
        self.rounds += rounds
        self._to_play -= rounds
        if self._to_play:
            self.later(0, self._step)

    def body(self) -> Content:
        busy = bool(self._to_play)
        each = " a match" * (self.pairings > 1)
        runs = (button(f"+{counted(more, 'game')}{each}", "run", more, spent=busy) for more in self.amounts)
        said = "Playing…" if busy else self.verdict() if self.rounds else "No games yet."
        return drawing.experiment(
            self.title,
            h("div.nd-controls", runs, button("Stop", "stop") if busy else button("Clear", "clear")),
            drawing.status(f"The games had to stop. {self._fault}" if self._fault else said),
            self._picture.of((self.rounds, self.page.store.texts.copy()), self.chart)
            if self.rounds
            else None,
        )


class Seats(_Matches):
    """Two greedy players, by seat. `prediction` names the guess for the starter; `exact` adds the truth."""

    title = "Let two computers play"
    amounts = (10, 100, 1000, 10_000)

    def __init__(
        self, page: Page, *, rules: Rules = PRINTED, prediction: str | None = None, exact: bool = False
    ) -> None:
        self.rules = checked_rules(rules)
        super().__init__(page)
        self._prediction = prediction and page.prediction(prediction).name
        self._shows_exact = exact

    def play(self, rounds: int) -> list[tuple[str, Share]]:
        match = simulate.match(["greedy", "greedy"], games=rounds, rules=self.rules, progress=False)
        return list(zip(("starts", "goes second"), match.by_seat, strict=True))

    def chart(self) -> Figure:
        guess = self.page.guess(self._prediction) if self._prediction else None
        return charts.who_wins(
            self.shares,
            exact={"starts": starter_share(self.rules)} if self._shows_exact else None,
            prediction=None if guess is None else {"starts": guess},
        )

    def verdict(self) -> str:
        share = self.shares["starts"]
        if share.low <= 0.5 <= share.high:
            meaning = "An even game could easily give that."
        else:
            meaning = "An even game would rarely stray that far."
        return f"In {counted(self.rounds, 'game')}, the starter won {percent(share.share)}. {meaning}"


class Tournament(_Matches):
    """Everyone against everyone. A player is a function of `(view, rng)`, a memory, or a built-in name."""

    def __init__(
        self, page: Page, players: Sequence[Strategy | str | Chance], *, rules: Rules = PRINTED
    ) -> None:
        if not isinstance(players, list | tuple) or not 2 <= len(players) <= MOST_ENTRANTS:
            raise ValueError(f"players must be a list of 2 to {MOST_ENTRANTS}, not {reprlib.repr(players)}")
        names = [entrants([player, "greedy"])[0].name.removesuffix(" (1)")[:40] for player in players]
        if len(set(names)) < len(names):
            raise ValueError(f"every player needs a name of its own, but these are {', '.join(names)}")
        self.rules = checked_rules(rules)
        super().__init__(page)
        self._pairings = list(combinations(zip(names, players, strict=True), 2))
        self.pairings = len(self._pairings)
        self.title = "The tournament" if len(players) > 2 else " against ".join(names)
        self.amounts = (10, 100, 500) if len(players) > 2 else (10, 100, 1000)

    def play(self, rounds: int) -> list[tuple[str, Share]]:
        results: list[tuple[str, Share]] = []
        for (name, player), (rival_name, rival) in self._pairings:
            match = simulate.match([player, rival], games=rounds, rules=self.rules, progress=False)
            results += zip((name, rival_name), match.by_strategy.values(), strict=True)
        return results

    def _table(self) -> list[tuple[str, Share]]:
        return sorted(self.shares.items(), key=lambda row: -row[1].share)

    def chart(self) -> Figure:
        return charts.who_wins(dict(self._table()))

    def verdict(self) -> str:
        (leader, first), (chaser, second), *_ = self._table()
        played = f"After {counted(self.rounds * self.pairings, 'game')}"
        if first.share == second.share:
            return f"{played}, {leader} and {chaser} are level."
        if first.low > second.high:
            return f"{played}, {leader} leads. Its line is clear of the next one, so this is hardly luck."
        return f"{played}, {leader} leads, but its line overlaps that of {chaser}. Play more to be sure."
