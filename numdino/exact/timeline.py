"""The one-child game, turn by turn."""

from collections import defaultdict
from fractions import Fraction
from typing import Any, NamedTuple

from numdino.engine import Rules
from numdino.engine.checks import whole_number
from numdino.engine.rules import PRINTED
from numdino.exact.checks import Chance
from numdino.exact.one_child import checked_player, is_over

MOST_TURNS = 200
# Every turn visits every state, and makes the fractions longer.
MOST_SLOW_TURNS, MOST_QUICK_PAIRS, MOST_QUICK_DINOSAURS = 40, 15, 8

Counts = tuple[int, int, int, int]  # unknown, half-known and known pairs, and dinosaurs face down


class Turn(NamedTuple):
    """Chances as the game begins. A turn after the game's end takes nothing and ends nothing."""

    pair: Chance
    first_pair: Chance
    ends: Chance


def by_turn(memory: Chance, *, turns: int = 40, rules: Rules = PRINTED) -> tuple[Turn, ...]:
    """A row for each turn of the one-child game: that it takes a pair, takes the first, or ends the game."""
    memory, rules = checked_player("exact.by_turn", memory, rules)
    turns = whole_number("turns", turns, 1, MOST_TURNS)
    is_large = rules.pairs > MOST_QUICK_PAIRS or rules.dinosaurs > MOST_QUICK_DINOSAURS
    if turns > MOST_SLOW_TURNS and (is_large or (isinstance(memory, Fraction) and 0 < memory < 1)):
        raise ValueError(
            f"exact.by_turn takes at most {MOST_SLOW_TURNS} turns, not {turns}, with a Fraction memory "
            f"between 0 and 1, or past {MOST_QUICK_PAIRS} pairs or {MOST_QUICK_DINOSAURS} dinosaurs"
        )
    zero: Any = memory * 0
    playing: dict[Counts, Any] = {(rules.pairs, 0, 0, rules.dinosaurs): zero + 1}
    rows = []
    for _ in range(turns):
        after: defaultdict[Counts, Any] = defaultdict(int)
        pair = first_pair = ends = zero
        for counts, chance in playing.items():
            results, left = _results(counts, memory), sum(counts[:3])
            each = chance / sum([ways for ways, _ in results])
            for ways, then in results:
                share, then_left = each * ways, then[0] + then[1] + then[2]
                if then_left < left:
                    pair += share
                    first_pair += share if left == rules.pairs else 0
                if is_over(rules, then_left, then[3]):
                    ends += share
                else:
                    after[then] += share
        rows.append(Turn(pair, first_pair, ends))
        playing = after
    return tuple(rows)


def _results(counts: Counts, keep: Any) -> list[tuple[Any, Counts]]:
    """(ways, the counts then) for one turn. The ways count ordered pairs of unremembered tiles."""
    u, h, k, d = counts
    if k:
        return [(1, (u, h, k - 1, d))]
    lose, fresh, seconds = 1 - keep, 2 * u, max(2 * u + h + d - 1, 1)
    both, one, neither = keep * keep, keep * lose, lose * lose
    meet_half, meet_fresh = fresh * h, fresh * (fresh - 2)
    results = [
        (d * (seconds + fresh * lose), (u, h, 0, d - 1)),
        (d * fresh * keep, (u - 1, h + 1, 0, d - 1)),
        (h * seconds, (u, h - 1, 0, d)),
        (fresh, (u - 1, h, 0, d)),
        # The misses, by which of the two tiles she remembers.
        (neither * (meet_half + meet_fresh), counts),
        (one * (meet_half + 2 * meet_fresh), (u - 1, h + 1, 0, d)),
        (one * meet_half, (u, h - 1, 1, d)),
        (both * meet_half, (u - 1, h, 1, d)),
        (both * meet_fresh, (u - 2, h + 2, 0, d)),
    ]
    return [result for result in results if result[0]]
