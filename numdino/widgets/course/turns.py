"""The first turn, again and again: by hand, then by the thousand."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from numdino import exact
from numdino.engine import Game, Rules
from numdino.engine.rules import PRINTED
from numdino.exact.checks import board_within
from numdino.exercises.writing import fixed, percent
from numdino.language import _, listed, ngettext
from numdino.widgets.base.link import index_of
from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.course import drawing
from numdino.widgets.course.drawing import OUTCOMES, outcome
from numdino.widgets.course.experiment import Experiment, amount
from numdino.widgets.course.forms import button, controls
from numdino.widgets.course.lesson import Lesson

AMOUNTS = (1, 100, 10_000)
_SECONDS_ON_SHOW = 1.6


class Turns(Experiment):
    """Counts how first turns end. `prediction` names the student's guess for a pair.

    `lesson`: the `Lesson` that it is part of.
    `rules`: the board.

    >>> course.Turns(Lesson("coins"), rules=Rules(pairs=2, dinosaurs=1))
    <Turns>
    """

    stylesheets = drawing.WITH_TILES

    def __init__(self, lesson: Lesson, *, rules: Rules = PRINTED, prediction: str | None = None) -> None:
        self.rules = board_within(rules, PRINTED.pairs, PRINTED.dinosaurs, "Turns")
        super().__init__(lesson, f"turns:{rules.pairs}+{rules.dinosaurs}", counts={}, shows_exact=False)
        self.follow_guess(prediction)
        self._rng = Random()
        self.start_again()

    @property
    def heading(self) -> str:
        return _("Try it with {size} tiles", size=self.rules.size)

    def start_again(self) -> None:
        self._said = ""
        self._shuffle()

    def _shuffle(self) -> None:
        self.cancel_later()
        self.game = Game.new(players=1, rules=self.rules)

    def _count(self, found: Counter[str]) -> None:
        self.change(counts=Counter(self.state["counts"]) + found)

    def act_flip(self, arg: object) -> None:
        if (position := index_of(arg, self.rules.size)) is None:
            return
        if self.game.turns:
            self._shuffle()
        if position == self.game.view.first:
            return
        self.game = self.game.flip(position)
        tiles = [self.game.view.seen[place] for place in self.game.flips]
        names = listed([drawing.tile_name(tile) for tile in tiles])
        names = names[0].upper() + names[1:]
        if not self.game.turns:
            self._said = _("{tile}. Now turn a second tile.", tile=names)
            return
        ending = outcome(tiles[0], tiles[-1])
        self._count(Counter([ending]))
        self._said = {
            "dinosaur": _("A dinosaur ends the turn. The tiles are shuffled for another go."),
            "pair": _("{tiles}: a pair. The tiles are shuffled for another go.", tiles=names),
            "miss": _("{tiles}: a miss. The tiles are shuffled for another go.", tiles=names),
        }[ending]
        self.later(_SECONDS_ON_SHOW, self._shuffle)

    def act_run(self, arg: object) -> None:
        turns, tiles = amount(arg, AMOUNTS), self.rules.tiles
        self._shuffle()
        if turns == 1:
            for position in self._rng.sample(range(self.rules.size), 2):
                if not self.game.turns:
                    self.act_flip(str(position))
        elif turns:
            found = Counter(outcome(*self._rng.sample(tiles, 2)) for _turn in range(turns))
            self._count(found)
            self._said = ngettext(
                "{turns} more turns found {n} pair.",
                "{turns} more turns found {n} pairs.",
                found["pair"],
                turns=fixed(turns),
            )

    def act_exact(self, is_on: object) -> None:
        self.change(shows_exact=is_on is True)

    def body(self) -> Content:
        runs = (
            button(ngettext("+{n} turn", "+{n} turns", turns), "run", turns, data_repeat=True)
            for turns in AMOUNTS
        )
        deal = h(
            "div",
            h("div.nd-deal", map(self._tile, range(self.rules.size))),
            drawing.status(self._said or _("Turn a tile.")),
        )
        return self.panel(
            h("div.nd-halves", deal, h("div", self._tally())), controls(runs, button(_("Clear"), "clear"))
        )

    def _tile(self, position: int) -> Markup:
        tile = self.game.view.seen.get(position)
        label = _(
            "Tile {number}, {face}",
            number=position + 1,
            face=drawing.tile_name(tile) if tile else _("face down"),
        )
        return h(f"button.{drawing.face(tile)}", type="button", act="flip", arg=position, aria_label=label)

    def _tally(self) -> Iterator[Content]:
        counts, shows_exact, guess = Counter(self.state["counts"]), self.state["shows_exact"], self.guess
        total, chances = counts.total(), exact.first_turn(rules=self.rules)._asdict()
        yield h("p.nd-topic", ngettext("{n} turn so far", "{n} turns so far", total))
        for kind, label in OUTCOMES.items():
            share = counts[kind] / total if total else 0
            yield drawing.bar(
                kind,
                _(label),
                fixed(counts[kind]) + (f" ({percent(share)})" if total else ""),
                share,
                drawing.exact_mark(chances[kind]) if shows_exact else None,
                drawing.guess_mark(guess) if kind == "pair" and guess is not None else None,
            )
        # Only as a mark: its number is what the lesson goes on to work out.
        yield drawing.legend(
            exact=_("the exact chance") * shows_exact,
            guess="" if guess is None else _("you predicted {guess}", guess=percent(guess)),
        )
        yield h(
            "label.nd-checkbox",
            h("input", type="checkbox", act="exact", checked=shows_exact),
            _("Mark the exact chances"),
        )
