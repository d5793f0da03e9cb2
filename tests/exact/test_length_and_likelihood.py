from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from numdino import Rules, exact, simulate

BOARDS = [
    Rules(pairs=1, dinosaurs=0),
    Rules(pairs=4, dinosaurs=0),
    Rules(pairs=2, dinosaurs=5),
    Rules(pairs=3, dinosaurs=2, end_at_last_pair=True),
]


@pytest.mark.parametrize("memory", [0, Fraction(2, 7), 1])
@pytest.mark.parametrize("rules", BOARDS, ids=str)
def test_the_length_stops_once_under_a_billionth_is_left_and_has_the_mean_of_solo(rules, memory):
    lengths = exact.game_length(memory, rules=rules)
    assert 1 - sum(lengths) < 1e-9 <= 1 - sum(lengths[:-1])
    assert exact.game_length(float(memory), rules=rules) == pytest.approx([*map(float, lengths)], abs=1e-14)
    mean = sum(turns * chance for turns, chance in enumerate(lengths))
    assert float(mean) == pytest.approx(float(exact.solo(memory, rules=rules).mean_turns), abs=1e-6)
    assert lengths[1:] == tuple(row.ends for row in exact.by_turn(memory, rules=rules))[: len(lengths) - 1]


@pytest.mark.parametrize("memory", [0, Fraction(1, 2), Fraction(998, 999)])
def test_the_printed_game_has_the_same_fractions_backwards_as_forwards(memory):
    lengths = exact.game_length(memory)
    assert lengths[1:] == tuple(row.ends for row in exact.by_turn(memory, turns=len(lengths) - 1))


def test_two_pairs_with_no_memory_take_a_geometric_wait_and_one_turn_more():
    lengths = exact.game_length(0, rules=Rules(pairs=2, dinosaurs=0))
    assert lengths[:12] == (0, 0, *(Fraction(2, 3) ** misses / 3 for misses in range(10)))


@pytest.mark.parametrize("memory", [0.0, 0.37])
def test_the_length_agrees_with_simulated_games(memory):
    turns = simulate.solo(memory, games=1e5, seed=1).turns
    for length, chance in enumerate(exact.game_length(memory)):
        assert abs((turns == length).mean() - chance) <= 4 * (chance / len(turns)) ** 0.5 + 2e-5


def test_by_turn_leaves_no_games_out_without_saying_so():
    assert sum(row.ends for row in exact.by_turn(0.0)) == pytest.approx(1, abs=1e-9)
    assert len(exact.by_turn(1)) == 40
    with pytest.warns(UserWarning, match="stops at 40 turns .* of games last longer"):
        rows = exact.by_turn(0.0, rules=Rules(pairs=16))
    assert rows.left == pytest.approx(1 - sum(row.ends for row in rows))


def test_the_likelihoods_of_all_results_add_up_to_one():
    rules, memory = Rules(pairs=2, dinosaurs=2), Fraction(1, 3)
    assert sum(exact.likelihood(games, memory, rules=rules) for games in product(range(3), repeat=3)) == 1
    assert exact.likelihood([], 0.5) == 1
    # A perfect memory finds every pair just when the last of the 25 tiles is a dinosaur.
    assert exact.likelihood(np.array([10, 10]), 1) == Fraction(5, 25) ** 2


@pytest.mark.parametrize(
    ("call", "why"),
    [
        (lambda: exact.game_length(2), "memory must be"),
        (lambda: exact.game_length("expert"), "two players only"),
        (lambda: exact.game_length(0.5, rules=Rules(pairs=31)), "at most 30 pairs"),
        (lambda: exact.game_length(0, rules=Rules(pairs=16)), "the float memory 0.0 has a higher limit"),
        (lambda: exact.likelihood(3, 0.5), r"such as \[3, 5\]"),
        (lambda: exact.likelihood([11], 0.5), "from 0 to 10, not 11"),
        (lambda: exact.likelihood([-1], 0.5), "from 0 to 10, not -1"),
        (lambda: exact.likelihood([1] * 201, 0.5), "at most 200 games"),
    ],
)
def test_a_refusal_says_why(call, why):
    with pytest.raises(ValueError, match=why):
        call()
