"""The chance to win from any position, with perfect memory from there on."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache

from numdino.engine import Rules, View
from numdino.exact.checks import board_within, checked_view
from numdino.exact.flips import Flip, table_of
from numdino.exact.one_child import MOST_DINOSAURS, MOST_PAIRS, is_over
from numdino.exact.two_players import solver


def win_chance(view: View) -> Fraction:
    """The chance that `view.player` wins from here, if nobody forgets a tile. After the game, the result.

    Alone she plays as "hard" does. Two players are both expert, and a draw counts half.

    `view`: `game.view`, of a game of one or two players.

    >>> game = Game.from_layout("N1 N2 Q1 Q2 D", players=1).flip(0).flip(1)
    >>> exact.win_chance(game.view)
    Fraction(2, 3)
    """
    view = checked_view("win_chance", view)
    if view.players > 2:
        raise ValueError(
            f"there is no exact chance to win for {view.players} players, only for one or two; "
            f'simulate.match(["hard"] * {view.players}) estimates it for whole games'
        )
    return _alone(view) if view.players == 1 else _of_two(view)


def _of_two(view: View) -> Fraction:
    if view.is_over:
        margin = view.piles[view.player] - view.piles[1 - view.player]
        return Fraction((margin > 0) + (margin >= 0), 2)
    first_was_new = all(shown.position != view.first for shown in view.history[:-1])
    return solver("expert", "expert", view.rules).share(table_of(view, view.known, first_was_new))


def _alone(view: View) -> Fraction:
    if view.is_over:
        return Fraction(view.piles[0] > view.dinosaur_pile)
    ahead = _chance_ahead(board_within(view.rules, MOST_PAIRS, MOST_DINOSAURS, "exact.win_chance"))
    table = table_of(view, view.known)
    chance = ahead(table.unknown, table.half, table.dinosaurs)
    if table.first is Flip.SINGLE and table.dinosaurs == 1:
        # If her second flip is the last dinosaur, the pairs that she knows stay on the board.
        with_them, without = ahead(table.unknown, table.half, 0), view.piles[0] > view.rules.dinosaurs
        chance -= (with_them - without) / table.unseen
    return chance


@lru_cache(maxsize=8)
def _chance_ahead(rules: Rules) -> Callable[[int, int, int], Fraction]:
    """She takes every pair as soon as she has seen it, so only the order of the unseen tiles matters."""

    @cache
    def ahead(unknown: int, half: int, dinosaurs: int) -> Fraction:
        if is_over(rules, unknown + half, dinosaurs):
            return Fraction(2 * (rules.pairs - unknown - half) > rules.dinosaurs - dinosaurs)
        results = (
            (2 * unknown, (unknown - 1, half + 1, dinosaurs)),
            (half, (unknown, half - 1, dinosaurs)),
            (dinosaurs, (unknown, half, dinosaurs - 1)),
        )
        total = sum([tiles * ahead(*then) for tiles, then in results if tiles])
        return Fraction(total, 2 * unknown + half + dinosaurs)

    return ahead
