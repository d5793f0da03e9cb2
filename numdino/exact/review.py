"""A game looked back on: what each flip did to the chance to win, and why."""

import reprlib
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from numdino.engine import Game, Shown
from numdino.engine.replay import positions
from numdino.exact.position import win_chance

MOST_FLIPS = 2000


class Step(NamedTuple):
    """One flip. `play` and `luck` add up to the change in the chance, and are 0 for three or more."""

    shown: Shown
    after: Game
    partner: int | None
    """Where the first tile's partner lay, if it had been seen and this second flip went elsewhere."""
    play: Fraction
    """What the choice of this tile did, before its face was known."""
    luck: Fraction
    """What its face then did. A tile that has been seen before brings none."""


class Account(NamedTuple):
    start: Game
    steps: list[Step]
    chances: list[Fraction]
    """The chance of `seat` before each flip and after the last. Empty for three or more players."""
    seat: int = 0

    def game_after(self, flips: int) -> Game:
        return self.steps[flips - 1].after if flips else self.start

    def for_other_seat(self) -> "Account":
        """The same game of two, with the other player's chances."""
        steps = [step._replace(play=-step.play, luck=-step.luck) for step in self.steps]
        return Account(self.start, steps, [1 - chance for chance in self.chances], 1 - self.seat)

    @property
    def luck(self) -> Fraction:
        return sum((step.luck for step in self.steps), Fraction(0))

    def play(self, seat: int) -> Fraction:
        return sum((step.play for step in self.steps if step.shown.player == seat), Fraction(0))


def checked_game(game: object) -> Game:
    if not isinstance(game, Game):
        raise ValueError(f"a review needs a Game, not {reprlib.repr(game)}")
    if len(game.history) > MOST_FLIPS:
        raise ValueError(f"a review takes at most {MOST_FLIPS:,} flips, not {len(game.history):,}")
    return game


def account_of(game: Game) -> Account:
    games = positions(checked_game(game))
    chances = [_chance(position) for position in games] if game.players <= 2 else []
    steps = []
    for number, (before, after) in enumerate(pairwise(games)):
        shown, play, luck = after.history[-1], Fraction(0), Fraction(0)
        if chances:
            expected = chance_of_choice(before, shown.position)
            play, luck = expected - chances[number], chances[number + 1] - expected
        steps.append(Step(shown, after, _missed_partner(before, shown), play, luck))
    return Account(games[0], steps, chances)


def chance_of_choice(game: Game, position: int, seat: int = 0) -> Fraction:
    """The chance of `seat` once the tile at `position` is chosen, before its face is known."""
    view = game.view
    unseen = [place for place in view.face_down if place not in view.seen]
    # The unseen places hold the unseen tiles, so turning each in turn tries every face once.
    alike = unseen if position in unseen else [position]
    return Fraction(sum(_chance(game.flip(place), seat) for place in alike), len(alike))


def _chance(game: Game, seat: int = 0) -> Fraction:
    chance = win_chance(game.view)
    return chance if game.player == seat else 1 - chance


def _missed_partner(before: Game, shown: Shown) -> int | None:
    view = before.view
    if view.first_tile is None or shown.tile.matches(view.first_tile):
        return None
    return next((position for position, tile in view.known.items() if tile.matches(view.first_tile)), None)
