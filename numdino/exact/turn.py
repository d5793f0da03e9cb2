"""One turn, by someone who remembers nothing or everything."""

from fractions import Fraction
from typing import NamedTuple

from numdino.engine import Rules, View
from numdino.engine.checks import yes_or_no
from numdino.engine.display import attribute_table
from numdino.engine.rules import PRINTED, checked_rules
from numdino.exact.checks import checked_view, takes_rules
from numdino.exact.flips import Flip, table_of


class Chances(NamedTuple):
    """The three ways in which a turn can end: with a `pair`, a `dinosaur` or a `miss`. They add up to 1.

    >>> sum(exact.first_turn())
    Fraction(1, 1)
    """

    pair: Fraction
    dinosaur: Fraction
    miss: Fraction

    def _repr_html_(self) -> str:
        return attribute_table("How the turn ends", self, "pair dinosaur miss")


@takes_rules
def first_turn(*, rules: Rules = PRINTED) -> Chances:
    """The chances of a `.pair`, a `.dinosaur` and a `.miss` in the first turn.

    `rules`: the board.

    >>> exact.first_turn().pair
    Fraction(1, 30)
    """
    rules = checked_rules(rules)
    return _both_flips(rules.pairs, 0, rules.dinosaurs)


def next_turn(view: View, *, remembering: bool = False) -> Chances:
    """The chances of a `.pair`, a `.dinosaur` and a `.miss` in a game under way.

    `view`: `game.view`. If this turn's first tile is up, the chances are those of the second flip.
    `remembering`: False for someone who remembers nothing, True for the player "hard", who saw every flip.

    >>> view = Game.from_layout("N1 N2 Q1 Q2 D").flip(0).flip(1).view
    >>> exact.next_turn(view).pair, exact.next_turn(view, remembering=True).pair
    (Fraction(1, 5), Fraction(2, 3))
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
