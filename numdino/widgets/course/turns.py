"""The first turn, again and again: by hand, then by the thousand."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from numdino import exact
from numdino.engine import Game, Rules
from numdino.engine.rules import PRINTED
from numdino.exact.checks import board_within
from numdino.exercises.course.trials import first_turns, outcome
from numdino.exercises.writing import counted, percent
from numdino.widgets.base.link import MOST_DINOSAURS, MOST_PAIRS, index_of
from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.course import drawing
from numdino.widgets.course.drawing import OUTCOMES, button
from numdino.widgets.course.page import Page, Part

AMOUNTS = (1, 100, 10_000)
_SECONDS_ON_SHOW = 1.6


class Turns(Part):
    """Counts how first turns end. `prediction` names the student's guess for a pair."""

    stylesheets = drawing.WITH_TILES

    def __init__(self, page: Page, *, rules: Rules = PRINTED, prediction: str | None = None) -> None:
        self.rules = board_within(rules, MOST_PAIRS, MOST_DINOSAURS, "Turns")
        super().__init__(page)
        self._prediction = prediction and page.prediction(prediction).name
        self._rng = Random()
        self.counts: Counter[str] = Counter()
        self._shows_exact = False
        self._said = "Turn a tile."
        self._shuffle()

    def _shuffle(self) -> None:
        self.cancel_later()
        self.game = Game.new(players=1, rules=self.rules)

    def act_flip(self, arg: object) -> None:
        if (position := index_of(arg, self.rules.size)) is None:
            return
        if self.game.turns:
            self._shuffle()
        if position == self.game.view.first:
            return
        self.game = self.game.flip(position)
        tiles = [self.game.view.seen[place] for place in self.game.flips]
        names = " and ".join(map(drawing.tile_name, tiles)).capitalize()
        if not self.game.turns:
            self._said = f"{names}. Now turn a second tile."
            return
        ending = outcome(tiles[0], tiles[-1])
        self.counts[ending] += 1
        self._said = "A dinosaur ends the turn." if ending == "dinosaur" else f"{names}: a {ending}."
        self._said += " The tiles are shuffled for another go."
        self.later(_SECONDS_ON_SHOW, self._shuffle)

    def act_run(self, arg: object) -> None:
        turns = drawing.amount(arg, AMOUNTS)
        self._shuffle()
        if turns == 1:
            for position in self._rng.sample(range(self.rules.size), 2):
                if not self.game.turns:
                    self.act_flip(str(position))
        elif turns:
            found = first_turns(self.rules, turns, self._rng)
            self.counts += found
            self._said = f"{turns:,} more turns found {counted(found['pair'], 'pair')}."

    def act_clear(self, _: object) -> None:
        self.counts.clear()
        self._said = "Turn a tile."
        self._shuffle()

    def act_exact(self, is_on: object) -> None:
        self._shows_exact = is_on is True

    def body(self) -> Content:
        runs = (button(f"+{counted(turns, 'turn')}", "run", turns, data_repeat=True) for turns in AMOUNTS)
        return drawing.experiment(
            f"Try it with {self.rules.size} tiles",
            h(
                "div.nd-halves",
                h(
                    "div",
                    h("div.nd-deal", map(self._tile, range(self.rules.size))),
                    drawing.status(self._said),
                ),
                h("div", self._tally()),
            ),
            h("div.nd-controls", runs, button("Clear", "clear")),
        )

    def _tile(self, position: int) -> Markup:
        tile = self.game.view.seen.get(position)
        name = drawing.tile_name(tile) if tile else "face down"
        return h(
            f"button.{drawing.face(tile)}",
            type="button",
            act="flip",
            arg=position,
            aria_label=f"Tile {position + 1}, {name}",
        )

    def _tally(self) -> Iterator[Content]:
        total, chances = self.counts.total(), exact.first_turn(rules=self.rules)._asdict()
        guess = self.page.guess(self._prediction) if self._prediction else None
        yield h("p.nd-topic", f"{counted(total, 'turn')} so far")
        for kind, label in OUTCOMES.items():
            share = self.counts[kind] / total if total else 0
            yield drawing.bar(
                kind,
                label,
                f"{self.counts[kind]:,}" + (f" ({percent(share)})" if total else ""),
                share,
                drawing.exact_mark(chances[kind]) if self._shows_exact else None,
                drawing.guess_mark(guess) if kind == "pair" and guess is not None else None,
            )
        yield drawing.legend(
            exact=f"exact (a pair: {percent(chances['pair'])})" if self._shows_exact else "",
            guess="" if guess is None else f"you predicted {percent(guess)}",
        )
        box = h("input", type="checkbox", act="exact", checked=self._shows_exact)
        yield h("label.nd-checkbox", box, "Show the exact chances")
