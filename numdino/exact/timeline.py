"""The one-child game, turn by turn."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache
from itertools import chain, islice
from math import gcd, lcm
from operator import truediv
from typing import Any, NamedTuple, Self

from numdino.engine import Rules
from numdino.engine.checks import whole_number
from numdino.engine.display import attribute_table, html_table, shortened
from numdino.engine.rules import PRINTED
from numdino.exact.checks import Chance, Memory, board_within, takes_rules
from numdino.exact.distribution import Distribution
from numdino.exact.one_child import checked_player, is_over

NEGLIGIBLE = 1e-9
USUAL_TURNS, MOST_TURNS = 40, 200
# Every turn visits every state, and makes the fractions longer.
MOST_QUICK_PAIRS, MOST_QUICK_DINOSAURS = 15, 8
MOST_LENGTH_PAIRS, MOST_LENGTH_DINOSAURS = 30, 10

Counts = tuple[int, int, int, int]  # unknown, half-known and known pairs, and dinosaurs face down


class Turn(NamedTuple):
    """Chances as the game begins. A turn after the game's end takes nothing and ends nothing."""

    pair: Chance
    first_pair: Chance
    ends: Chance

    def _repr_html_(self) -> str:
        return attribute_table("The chances of one turn", self, "pair first_pair ends")


class Timeline(tuple[Turn, ...]):
    """A tuple with a row for each turn. `left` is the chance that the game lasts longer than that."""

    left: float

    def __new__(cls, rows: Iterable[Turn], left: float = 0.0) -> Self:
        timeline = super().__new__(cls, rows)
        timeline.left = left
        return timeline

    def _repr_html_(self) -> str:
        rest = f" {self.left:.2%} of games last longer." if self.left >= NEGLIGIBLE else ""
        rows = [(f"[{index}]", index + 1, *row) for index, row in enumerate(self)]
        headings = ("row", "turn", ".pair", ".first_pair", ".ends")
        return html_table(f"The chances of each of {len(self)} turns.{rest}", headings, shortened(rows))


@takes_rules
def by_turn(memory: Memory, *, turns: int | None = None, rules: Rules = PRINTED) -> Timeline:
    """A row for each turn of the one-child game, `[0]` being the first.

    A row has the chances, as the game begins, that this turn takes a `.pair`, takes the `.first_pair`, or
    `.ends` the game. The result's `.left` is the chance that the game outlasts the rows.

    `memory`: as for `exact.solo`. An int or a Fraction gives Fractions, and a float gives floats.
    `turns`: how many rows, up to 200. Left out, they run until less than 1e-9 is left, and are at least 40.
        Past 15 pairs or 8 dinosaurs they stop at 40, with a warning if that leaves games out.
    `rules`: the board.

    >>> rows = exact.by_turn(0.0)
    >>> round(rows[0].pair, 4), round(sum(row.ends for row in rows), 6)
    (0.0333, 1.0)
    >>> round(exact.by_turn(0.0, turns=40).left, 2)
    0.08
    """
    memory, rules = checked_player("exact.by_turn", memory, rules)
    is_large = rules.pairs > MOST_QUICK_PAIRS or rules.dinosaurs > MOST_QUICK_DINOSAURS
    count = USUAL_TURNS if turns is None else whole_number("turns", turns, 1, MOST_TURNS)
    if count > USUAL_TURNS and is_large:
        raise ValueError(
            f"exact.by_turn takes at most {USUAL_TURNS} turns, not {turns}, "
            f"past {MOST_QUICK_PAIRS} pairs or {MOST_QUICK_DINOSAURS} dinosaurs"
        )
    ratio = Fraction if isinstance(memory, Fraction) else truediv
    rows: list[Turn] = []
    left, coming = 1.0, _turns(memory, rules)
    while len(rows) < count or (turns is None and not is_large and left >= NEGLIGIBLE):
        *ways, total, left = next(coming)
        rows.append(Turn(*(ratio(part, total) for part in ways)))
    if turns is None and left >= NEGLIGIBLE:
        warnings.warn(
            f"exact.by_turn stops at {count} turns on so large a board, and {left:.2%} of games last longer",
            stacklevel=3,
        )
    return Timeline(rows, left)


@takes_rules
def game_length(memory: Memory, *, rules: Rules = PRINTED) -> Distribution:
    """A tuple whose `[n]` is the chance that the one-child game lasts n turns.

    It runs until less than 1e-9 is left.

    `memory`: as for `exact.solo`. An int or a Fraction gives Fractions; a float gives floats, and is faster.
    `rules`: the board, of up to 30 pairs and 10 dinosaurs. With an int memory the limit is 15 and 8.

    >>> exact.game_length(1, rules=Rules(pairs=2, dinosaurs=0))
    (Fraction(0, 1), Fraction(0, 1), Fraction(1, 3), Fraction(2, 3))
    >>> lengths = exact.game_length(0.0)
    >>> round(sum(n * chance for n, chance in enumerate(lengths)), 4)
    24.4839
    """
    rules = board_within(rules, MOST_LENGTH_PAIRS, MOST_LENGTH_DINOSAURS, "exact.game_length")
    memory, rules = checked_player("exact.game_length", memory, rules)
    if isinstance(memory, Fraction):
        advice = f"; the float memory {float(memory)} has a higher limit"
        board_within(rules, MOST_QUICK_PAIRS, MOST_QUICK_DINOSAURS, "exact.game_length in Fractions", advice)
    return Distribution(_lengths(memory, rules), "turns")


def _turns(memory: Chance, rules: Rules) -> Iterator[tuple[Any, Any, Any, Any, float]]:
    """For each turn, without end: the ways to a pair, a first pair and the end; all ways; the chance left.

    For a Fraction the ways are whole numbers over one denominator, which spares reducing every sum.
    """
    is_exact = isinstance(memory, Fraction)
    keep, lose = _odds(memory)
    moves_from = cache(lambda counts: _moves(counts, keep, lose, rules))
    playing: dict[Counts, Any] = {(rules.pairs, 0, 0, rules.dinosaurs): 1}
    total = 1
    while True:
        states = [(moves_from(counts), weight) for counts, weight in playing.items()]
        scale = lcm(*{moves.ways for moves, _weight in states}) if is_exact else 1
        total *= scale
        playing = defaultdict(int)
        pair = first_pair = ends = 0
        for (all_ways, to_pair, to_first_pair, to_end, onward), weight in states:
            each = weight * (scale // all_ways) if is_exact else weight / all_ways
            pair += each * to_pair
            if to_first_pair:
                first_pair += each * to_first_pair
            if to_end:
                ends += each * to_end
            for ways, then in onward:
                playing[then] += each * ways
        yield pair, first_pair, ends, total, sum(playing.values()) / total


class _Moves(NamedTuple):
    """The ways in which one turn can go: all, those of three events, and those that leave the game going."""

    ways: Any
    pair: Any
    first_pair: Any
    ends: Any
    onward: list[tuple[Any, Counts]]


def _moves(counts: Counts, keep: Any, lose: Any, rules: Rules) -> _Moves:
    results, left = _results(counts, keep, lose), sum(counts[:3])
    onward = [(ways, then) for ways, then in results if not is_over(rules, sum(then[:3]), then[3])]
    pair = sum(ways for ways, then in results if sum(then[:3]) < left)
    ends = sum(ways for ways, then in results if (ways, then) not in onward)
    return _Moves(sum(ways for ways, _then in results), pair, pair * (left == rules.pairs), ends, onward)


def _lengths(memory: Chance, rules: Rules) -> list[Chance]:
    """The chain as a sparse matrix, stepped back from the ending, which is much faster than `_turns`.

    For a Fraction the matrix holds Python's whole numbers over one denominator, so no sum is reduced.
    """
    # Imported here, since the children's pages use this package and have no NumPy.
    import numpy as np

    rows, targets = _chain(*_odds(memory), rules)
    starts = np.cumsum([0, *map(len, rows[:-1])])
    is_exact = isinstance(memory, Fraction)
    if is_exact:
        scale = lcm(*{sum(row) // gcd(*row) for row in rows})
        sums = zip(rows, map(sum, rows), strict=True)
        steps = np.array([ways * scale // all_ways for row, all_ways in sums for ways in row], object)
    else:
        scale, steps = 1, np.fromiter(chain.from_iterable(rows), float)
        steps /= np.repeat(np.add.reduceat(steps, starts), [len(row) for row in rows])
    ratio = Fraction if is_exact else lambda part, _total: float(part)

    # For each place: the chance, times `total`, that from there the game lasts just the turns so far.
    ending, leads_to = np.zeros(len(rows) + 1, steps.dtype), np.array(targets)
    ending[0] = total = left = 1
    lengths: list[Chance] = [ratio(0, 1)]
    while left / total >= NEGLIGIBLE:
        ending[1:], ending[0] = np.add.reduceat(ending[leads_to] * steps, starts), 0
        total, left = total * scale, left * scale - ending[1]
        lengths.append(ratio(ending[1], total))
    return lengths


def _chain(keep: Any, lose: Any, rules: Rules) -> tuple[list[list[Any]], list[int]]:
    """The ways out of each place from 1 on, and in one list the places that they lead to.

    Place 0 is every ending, and place 1 the full board.
    """
    states = [(0, 0, 0, 0), (rules.pairs, 0, 0, rules.dinosaurs)]
    places = {states[1]: 1}
    rows, targets = [], []
    # The list of states grows as the loop reaches new ones.
    for counts in islice(states, 1, None):
        results = _results(counts, keep, lose)
        rows.append([ways for ways, _then in results])
        for _ways, then in results:
            target = places.get(then)
            if target is None:
                target = places[then] = 0 if is_over(rules, sum(then[:3]), then[3]) else len(states)
                states += [then] if target else []
            targets.append(target)
    return rows, targets


def _odds(memory: Chance) -> tuple[Any, Any]:
    """The odds that a tile is remembered. For a Fraction they are whole numbers."""
    if isinstance(memory, Fraction):
        return memory.numerator, memory.denominator - memory.numerator
    return memory, 1 - memory


def _results(counts: Counts, keep: Any, lose: Any) -> list[tuple[Any, Counts]]:
    """(ways, the counts then) for one turn. A tile is remembered and forgotten at odds of `keep` to `lose`.

    The ways count ordered pairs of unremembered tiles.
    """
    u, h, k, d = counts
    if k:
        return [(1, (u, h, k - 1, d))]
    fresh, seconds, either = 2 * u, max(2 * u + h + d - 1, 1), keep + lose
    both, one, neither, anyhow = keep * keep, keep * lose, lose * lose, either * either
    meet_half, meet_fresh = fresh * h, fresh * (fresh - 2)
    results = [
        (d * (seconds * anyhow + fresh * lose * either), (u, h, 0, d - 1)),
        (d * fresh * keep * either, (u - 1, h + 1, 0, d - 1)),
        (h * seconds * anyhow, (u, h - 1, 0, d)),
        (fresh * anyhow, (u - 1, h, 0, d)),
        # The misses, by which of the two tiles she remembers.
        (neither * (meet_half + meet_fresh), counts),
        (one * (meet_half + 2 * meet_fresh), (u - 1, h + 1, 0, d)),
        (one * meet_half, (u, h - 1, 1, d)),
        (both * meet_half, (u - 1, h, 1, d)),
        (both * meet_fresh, (u - 2, h + 2, 0, d)),
    ]
    return [result for result in results if result[0]]
