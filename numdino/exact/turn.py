"""One turn by someone who remembers nothing."""

import reprlib
from fractions import Fraction
from typing import NamedTuple

from numdino.engine import Rules, View
from numdino.engine.rules import PRINTED, checked_rules


class Chances(NamedTuple):
    """The three ways in which a turn can end. They add up to 1."""

    pair: Fraction
    dinosaur: Fraction
    miss: Fraction


def first_turn(*, rules: Rules = PRINTED) -> Chances:
    """The chances of a pair, a dinosaur and a miss on a full board."""
    rules = checked_rules(rules)
    return _both_flips(rules.pairs, rules.dinosaurs)


def next_turn(view: View) -> Chances:
    """The same chances now. If this turn's first tile is up, they are those of the second flip."""
    if not isinstance(view, View):
        raise ValueError(f"next_turn needs a game's view, such as game.view, not {reprlib.repr(view)}")
    if view.is_over:
        raise ValueError("there is no next turn: the game is over")
    flips = _both_flips if view.first is None else _second_flip
    return flips(view.pairs_left, view.dinosaurs_left)


def _both_flips(pairs: int, dinosaurs: int) -> Chances:
    if not pairs:
        return Chances(Fraction(0), Fraction(1), Fraction(0))
    goes_on = Fraction(2 * pairs, 2 * pairs + dinosaurs)
    second = _second_flip(pairs, dinosaurs)
    return Chances(goes_on * second.pair, 1 - goes_on + goes_on * second.dinosaur, goes_on * second.miss)


def _second_flip(pairs: int, dinosaurs: int) -> Chances:
    down = 2 * pairs + dinosaurs - 1
    return Chances(Fraction(1, down), Fraction(dinosaurs, down), Fraction(2 * pairs - 2, down))
