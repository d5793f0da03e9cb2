"""Two players, each "hard" or "expert". docs/mathematics.md derives the recursion."""

import reprlib
from fractions import Fraction
from functools import lru_cache
from math import factorial

from numdino.engine import Rules
from numdino.engine.rules import PRINTED
from numdino.exact.checks import board_within, current_name, takes_rules
from numdino.exact.flips import DuelState, Flip, choices, results

KINDS = ("hard", "expert")
MOST_PAIRS, MOST_DINOSAURS = 15, 8


@takes_rules
def duel(starter: str, second: str, *, rules: Rules = PRINTED) -> Fraction:
    """The starter's share of the win in a game of two, a draw counting half.

    `starter`, `second`: each "hard" (Elephant), who forgets nothing and takes every pair that it knows, or
        "expert" (Robot), who forgets nothing and makes the flip with the best chance to win.
    `rules`: the board, of up to 15 pairs and 8 dinosaurs.

    >>> exact.duel("hard", "hard", rules=Rules(pairs=2, dinosaurs=1))
    Fraction(3, 5)
    """
    return solver(starter, second, rules).share(full_board(rules))


def full_board(rules: Rules) -> DuelState:
    return DuelState(rules.pairs, 0, 0, rules.dinosaurs)


class Solver:
    """The worth of every table to two given players, in seats 0 and 1.

    It counts points, 2 for a win and 1 for a draw, over all orders of the unseen tiles. Those are whole
    numbers: exact, so that equal flips are truly equal, and much faster than fractions.
    """

    def __init__(self, kinds: tuple[str, str], rules: Rules) -> None:
        self._kinds = kinds
        self._rules = rules
        # Players of one kind see the same game from either seat.
        mine: dict[DuelState, int] = {}
        self._solved = (mine, mine if kinds[0] == kinds[1] else {})

    def share(self, table: DuelState, seat: int = 0) -> Fraction:
        """The share of the win for the player to move."""
        return Fraction(self._points(table, seat), _all_points(table))

    def shares(self, table: DuelState, seat: int = 0) -> dict[Flip, Fraction]:
        """That share after each flip that the player could make."""
        return {
            flip: Fraction(self._points_after(table, flip, seat), _all_points(table))
            for flip in choices(table)
        }

    def flip(self, table: DuelState, seat: int = 0) -> Flip:
        """What the player turns. Among equally good flips an expert takes that of "hard"."""
        flips = choices(table)
        if self._kinds[seat] == "hard" or len(flips) == 1:
            return flips[0]
        return max(flips, key=lambda flip: self._points_after(table, flip, seat))

    def _points(self, table: DuelState, seat: int) -> int:
        if table.first is not None:
            # Only one table leads here, so storing this one would gain nothing.
            return self._best(table, seat)
        if table.figure and table.dinosaurs and not self._rules.end_at_last_pair:
            # The figure will move again, so its holder does not matter yet.
            table = DuelState(*table[:5])
        points = self._solved[seat].get(table)
        if points is None:
            if abs(table.lead) > table.pairs_left or table.is_over(self._rules):
                margin = 2 * table.lead + table.figure
                return ((margin > 0) + (margin >= 0)) * factorial(table.unseen)
            points = self._solved[seat][table] = self._best(table, seat)
        return points

    def _best(self, table: DuelState, seat: int) -> int:
        flips = choices(table) if self._kinds[seat] == "expert" else choices(table)[:1]
        return max([self._points_after(table, flip, seat) for flip in flips])

    def _points_after(self, table: DuelState, flip: Flip, seat: int) -> int:
        points = 0
        for tiles, then, same_player in results(table, flip, self._rules):
            if same_player:
                points += tiles * self._points(then, seat)
            else:
                points += tiles * (_all_points(then) - self._points(then, 1 - seat))
        return points


def _all_points(table: DuelState) -> int:
    return 2 * factorial(table.unseen)


def solver(player: str, rival: str, rules: Rules) -> Solver:
    """The solver with `player` in seat 0. It keeps what it has worked out for the next caller."""
    for kind in (player, rival):
        if not isinstance(kind, str) or current_name(kind) not in KINDS:
            raise ValueError(f'a player in a duel is "hard" or "expert", not {reprlib.repr(kind)}')
    rules = board_within(rules, MOST_PAIRS, MOST_DINOSAURS, "the exact two-player game")
    return _solver(current_name(player), current_name(rival), rules.extra_turn, rules.end_at_last_pair)


@lru_cache(maxsize=8)
def _solver(player: str, rival: str, extra_turn: bool, end_at_last_pair: bool) -> Solver:
    # A table holds all that matters of the board, so boards of every size share one solver.
    return Solver((player, rival), Rules(extra_turn=extra_turn, end_at_last_pair=end_at_last_pair))
