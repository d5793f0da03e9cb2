"""One turn, by someone who remembers nothing or everything."""

from fractions import Fraction
from typing import NamedTuple

from numdino.engine import Rules, View
from numdino.engine.checks import yes_or_no
from numdino.engine.rules import PRINTED, checked_rules
from numdino.exact.checks import checked_view
from numdino.exact.flips import Flip, table_of


class Chances(NamedTuple):
    """The three ways in which a turn can end. They add up to 1."""

    pair: Fraction
    dinosaur: Fraction
    miss: Fraction


def first_turn(*, rules: Rules = PRINTED) -> Chances:
    """The chances of a pair, a dinosaur and a miss on a full board."""
    rules = checked_rules(rules)
    return _both_flips(rules.pairs, 0, rules.dinosaurs)


def next_turn(view: View, *, remembering: bool = False) -> Chances:
    """The same chances now. If this turn's first tile is up, they are those of the second flip.

    With `remembering`, they are the chances of the greedy player who saw every flip.
    """
    view = checked_view("next_turn", view)
    if view.is_over:
        raise ValueError("there is no next turn: the game is over")
    table = table_of(view, view.known if yes_or_no("remembering", remembering) else {})
    if table.first is Flip.SINGLE:
        return _second_flip(table.unseen, table.dinosaurs)
    if table.known:
        return Chances(Fraction(1), Fraction(0), Fraction(0))
    return _both_flips(table.unknown, table.half, table.dinosaurs)


def _both_flips(unknown: int, half: int, dinosaurs: int) -> Chances:
    tiles = 2 * unknown + half + dinosaurs
    pair, dinosaur = Fraction(half, tiles), Fraction(dinosaurs, tiles)
    if unknown:
        goes_on, second = Fraction(2 * unknown, tiles), _second_flip(tiles - 1, dinosaurs)
        pair, dinosaur = pair + goes_on * second.pair, dinosaur + goes_on * second.dinosaur
    return Chances(pair, dinosaur, 1 - pair - dinosaur)


def _second_flip(tiles: int, dinosaurs: int) -> Chances:
    return Chances(Fraction(1, tiles), Fraction(dinosaurs, tiles), Fraction(tiles - 1 - dinosaurs, tiles))
