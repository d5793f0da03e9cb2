"""The one-child game at any memory. docs/mathematics.md derives the recursion."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

from numdino.engine import Rules
from numdino.engine.display import attribute_table
from numdino.engine.rules import PRINTED
from numdino.exact.checks import Chance, Memory, board_within, checked_memory, takes_rules
from numdino.exact.distribution import Distribution

MOST_PAIRS, MOST_DINOSAURS = 60, 30
# Between memory 0 and 1 every state brings a new factor into the denominators.
MOST_FRACTION_PAIRS, MOST_FRACTION_DINOSAURS, MOST_DENOMINATOR = 12, 6, 1000


@dataclass(frozen=True, repr=False)
class Solo:
    """How the one-child game ends, from `exact.solo`: in Fractions, or in floats if the memory was a float.

    `memory`, `rules`: what was asked.
    `win_chance`, `draw_chance`: that her pile ends higher than the dinosaur's, and as high.
    `mean_pairs`, `mean_turns`: the pairs that she finds and the turns that she takes, on average.
    `pair_chances`: a tuple whose `[n]` is the chance of ending with n pairs.

    >>> exact.solo(1).pair_chances[10]
    Fraction(1, 5)
    """

    memory: Chance
    rules: Rules
    win_chance: Chance
    draw_chance: Chance
    mean_pairs: Chance
    mean_turns: Chance
    pair_chances: tuple[Chance, ...]

    def __repr__(self) -> str:
        # Rounded, since the fractions can fill a screen.
        return (
            f"<Solo at memory {self.memory}: win_chance {float(self.win_chance):.6g}, "
            f"mean_pairs {float(self.mean_pairs):.6g}, mean_turns {float(self.mean_turns):.6g}>"
        )

    def _repr_html_(self) -> str:
        caption = f"The one-child game at memory {self.memory}. See also .pair_chances."
        return attribute_table(caption, self, "win_chance draw_chance mean_pairs mean_turns")


@takes_rules
def solo(memory: Memory, *, rules: Rules = PRINTED) -> Solo:
    """How the one-child game ends: its `.win_chance`, `.mean_pairs`, `.mean_turns` and `.pair_chances`.

    `memory`: the chance, from 0 to 1, that she remembers a tile for good each time it is turned back. She
        takes a pair whenever she knows one, and otherwise turns tiles that she does not remember. The names
        "easy" (0.05), "medium" (0.35) and "hard" (1.0) stand for their memories. An int or a
        Fraction gives Fractions; a float gives floats, and is faster.
    `rules`: the board, of up to 60 pairs and 30 dinosaurs; 12 and 6 for a Fraction between 0 and 1.

    >>> exact.solo(1).mean_pairs
    Fraction(50, 7)
    >>> round(exact.solo(0.5).win_chance, 3)
    0.85
    """
    return _remembered_solve(*checked_player("exact.solo", memory, rules))


def checked_player(who: str, memory: Memory, rules: Rules) -> tuple[Chance, Rules]:
    memory = checked_memory(memory)
    rules = board_within(rules, MOST_PAIRS, MOST_DINOSAURS, who)
    if isinstance(memory, Fraction) and 0 < memory < 1:
        advice = "; a float memory has a higher limit"
        board_within(rules, MOST_FRACTION_PAIRS, MOST_FRACTION_DINOSAURS, "a Fraction memory", advice)
        if memory.denominator > MOST_DENOMINATOR:
            raise ValueError(
                f"a Fraction memory takes a denominator of at most {MOST_DENOMINATOR:,}; "
                f"use the float {float(memory)}"
            )
    return memory, rules


@takes_rules
def even_memory(*, rules: Rules = PRINTED) -> float:
    """The memory at which a child alone wins half of her games, as a float.

    `rules`: the board. One that no memory makes even raises a ValueError.

    >>> round(exact.even_memory(), 3)
    0.126
    """
    rules = board_within(rules, MOST_PAIRS, MOST_DINOSAURS, "exact.even_memory")

    def edge(memory: float) -> float:
        return float(solve(memory, rules).win_chance) - 0.5

    old, new = 0.0, 1.0
    at_old, at_new = edge(old), edge(new)
    if abs(at_old) < _CLOSE:
        return old
    if at_old > 0 or at_new < -_CLOSE:
        player, chance = ("no", at_old) if at_old > 0 else ("a perfect", at_new)
        raise ValueError(
            f"no memory makes this board even: with {player} memory the child wins {chance + 0.5:.1%}"
        )
    # False position with the Illinois step: a dozen solutions, where halving would need forty.
    while abs(at_new) > _CLOSE:
        guess = new - at_new * (new - old) / (at_new - at_old)
        at_guess = edge(guess)
        old, at_old = (new, at_new) if at_guess * at_new < 0 else (old, at_old / 2)
        new, at_new = guess, at_guess
    return new


_CLOSE = 1e-12


def solve(memory: Chance, rules: Rules) -> Solo:
    """Pour the whole chance, 1, into the full board and follow it down to the endings. Never cached."""
    keep: Any = memory  # Fractions or floats throughout, as the memory is
    zero, lose = keep * 0, 1 - keep
    both, one, neither = keep * keep, keep * lose, lose * lose

    # The chance of ever beginning a turn at (unknown pairs, half-known pairs, dinosaurs face down).
    # A pair that is wholly known is taken in the very next turn, so it needs no state: only that turn.
    reach: defaultdict[tuple[int, int, int], Any] = defaultdict(lambda: zero)
    reach[rules.pairs, 0, rules.dinosaurs] = zero + 1
    pair_chances = [zero] * (rules.pairs + 1)
    win = draw = turns = zero

    # Every turn that changes the state leads further along this order.
    for dinosaurs in range(rules.dinosaurs, -1, -1):
        for unknown in range(rules.pairs, -1, -1):
            for half in range(rules.pairs - unknown, -1, -1):
                chance = reach.pop((unknown, half, dinosaurs), None)
                if not chance:
                    continue
                if is_over(rules, unknown + half, dinosaurs):
                    found, turned = rules.pairs - unknown - half, rules.dinosaurs - dinosaurs
                    pair_chances[found] += chance
                    win += chance if 2 * found > turned else 0
                    draw += chance if 2 * found == turned else 0
                    continue

                # Count in ordered pairs of unremembered tiles. `fresh` first tiles have no known partner.
                tiles, fresh = 2 * unknown + half + dinosaurs, 2 * unknown
                seconds = max(tiles - 1, 1)
                meet_half, meet_fresh = fresh * half, fresh * (fresh - 2)
                # A miss that is wholly forgotten repeats the state: a geometric series of visits.
                way = chance / (tiles * seconds - neither * (meet_half + meet_fresh))
                turns += way * (tiles * seconds + keep * meet_half)

                if dinosaurs:
                    reach[unknown, half, dinosaurs - 1] += way * (dinosaurs * (seconds + fresh * lose))
                if half:
                    reach[unknown, half - 1, dinosaurs] += way * (half * seconds + one * meet_half)
                if unknown:
                    reach[unknown - 1, half, dinosaurs] += way * (fresh + both * meet_half)
                    reach[unknown - 1, half + 1, dinosaurs] += way * (one * (meet_half + 2 * meet_fresh))
                if unknown and dinosaurs:
                    reach[unknown - 1, half + 1, dinosaurs - 1] += way * (fresh * dinosaurs * keep)
                if unknown > 1:
                    reach[unknown - 2, half + 2, dinosaurs] += way * (both * meet_fresh)

    # Dividing by the total, which is 1, keeps rounded floats from straying above certainty.
    total = sum(pair_chances)
    pair_chances = [chance / total for chance in pair_chances]
    mean_pairs = sum(found * chance for found, chance in enumerate(pair_chances))
    win = min(win / total, zero + 1)
    return Solo(memory, rules, win, draw / total, mean_pairs, turns, Distribution(pair_chances, "pairs"))


def is_over(rules: Rules, pairs_left: int, dinosaurs_left: int) -> bool:
    if rules.dinosaurs and not dinosaurs_left:
        return True
    return not pairs_left and (rules.end_at_last_pair or not rules.dinosaurs)


# Typed, because 0.5 and Fraction(1, 2) are equal and must not share an answer.
_remembered_solve = lru_cache(maxsize=512, typed=True)(solve)
