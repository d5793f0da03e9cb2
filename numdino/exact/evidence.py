"""What the results of one-child games say about a memory."""

import reprlib
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from math import prod

from numdino.engine import Rules
from numdino.engine.checks import whole_number
from numdino.engine.rules import PRINTED
from numdino.exact.checks import Chance, Memory, takes_rules
from numdino.exact.one_child import checked_player, solo

# With many more, even the likeliest memory has a chance that is too small for a float.
MOST_GAMES = 200


@takes_rules
def likelihood(pairs: Iterable[int], memory: Memory, *, rules: Rules = PRINTED) -> Chance:
    """The chance that one-child games end with just these results, in this order.

    `pairs`: a list with the pairs found in each game, for up to 200 games. No games have chance 1.
    `memory`: as for `exact.solo`. An int or a Fraction gives a Fraction, and a float gives a float.
    `rules`: the board on which all the games were played.

    >>> exact.likelihood([10], 1)
    Fraction(1, 5)
    >>> exact.likelihood([6, 4, 7], "medium") > exact.likelihood([6, 4, 7], "easy")
    True
    """
    memory, rules = checked_player("exact.likelihood", memory, rules)
    if not isinstance(pairs, Iterable) or isinstance(pairs, str | bytes | dict | set):
        raise ValueError(
            f"pairs must be a list of the pairs found in each game, such as [3, 5], not {reprlib.repr(pairs)}"
        )
    games = list(islice(pairs, MOST_GAMES + 1))
    if len(games) > MOST_GAMES:
        raise ValueError(
            f"exact.likelihood takes at most {MOST_GAMES} games; "
            "for more, add up the logarithm of each game's likelihood"
        )
    found = Counter(whole_number("the pairs found in a game", game, 0, rules.pairs) for game in games)
    chances = solo(memory, rules=rules).pair_chances
    chance: Chance = prod((chances[n] ** times for n, times in found.items()), start=memory**0)
    return chance
