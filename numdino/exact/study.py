"""Questions about the two-player game beyond who wins, for the probability course."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

from numdino.engine import Rules
from numdino.engine.rules import PRINTED
from numdino.exact.flips import DuelState, Flip, results
from numdino.exact.two_players import full_board, solver


@dataclass(frozen=True)
class Endings:
    """How a two-player game ends."""

    margins: dict[int, Fraction]
    """The chance of each final difference in tiles: the starter's pile less the other's."""
    starter_wins: Fraction
    draw: Fraction
    second_wins: Fraction
    figure_decides: Fraction
    """The players have equally many pairs, so the figure's tile picks the winner."""


def endings(starter: str, second: str, *, rules: Rules = PRINTED) -> Endings:
    """Follow the chance of every table forward, with both players choosing as in `duel`."""
    players = solver(starter, second, rules)
    margins: defaultdict[int, Fraction] = defaultdict(Fraction)
    # Tables wait by how much is left to do, so each has all of its chance before it is passed on.
    waiting: defaultdict[int, defaultdict[tuple[DuelState, int], Fraction]]
    waiting = defaultdict(lambda: defaultdict(Fraction))
    start = full_board(rules)
    waiting[_left_to_do(start)][start, 0] = Fraction(1)
    while waiting:
        for (table, seat), chance in waiting.pop(max(waiting)).items():
            if table.is_over(rules):
                margins[(2 * table.lead + table.figure) * (-1 if seat else 1)] += chance
                continue
            found = results(table, players.flip(table, seat), rules)
            each = chance / sum(tiles for tiles, _, _ in found)
            for tiles, then, same_player in found:
                waiting[_left_to_do(then)][then, seat if same_player else 1 - seat] += each * tiles

    def total(low: int, high: int) -> Fraction:
        return sum((chance for margin, chance in margins.items() if low <= margin <= high), Fraction(0))

    return Endings(
        margins=dict(sorted(margins.items())),
        starter_wins=total(1, rules.size),
        draw=total(0, 0),
        second_wins=total(-rules.size, -1),
        figure_decides=total(-1, 1) - total(0, 0),
    )


def _left_to_do(table: DuelState) -> int:
    """A number that every flip lowers."""
    flip = 1 if table.first is None else 2 if table.first_was_new else 0
    return 3 * (table.unseen + table.pairs_left) + flip


def flip_shares(table: DuelState, *, rival: str = "expert", rules: Rules = PRINTED) -> dict[Flip, Fraction]:
    """An expert's share of the win after each flip open to it, if it plays on at its best."""
    return solver("expert", rival, rules).shares(table)
