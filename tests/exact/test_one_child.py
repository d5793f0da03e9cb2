from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, log, prod

import numpy as np
import pytest

from numdino import Game, Rules, exact
from numdino.engine import TurnedBack


@pytest.mark.parametrize(
    ("memory", "win", "pairs", "turns"),
    [
        (0, 0.121708, 1.108737, 24.483892),
        (Fraction(1, 4), 0.687804, 4.153094, 20.100254),
        (Fraction(1, 2), 0.850053, 5.712101, 18.318122),
        (1, 0.944479, 7.142857, 16.724762),
    ],
)
@pytest.mark.parametrize("kind", [Fraction, float])
def test_the_reference_values(kind, memory, win, pairs, turns):
    solo = exact.solo(kind(memory))
    found = solo.win_chance, solo.mean_pairs, solo.mean_turns
    assert found == pytest.approx((win, pairs, turns), abs=5e-7)
    assert {type(value) for value in (*found, solo.draw_chance, *solo.pair_chances)} == {kind}


def test_a_whole_number_memory_gives_fractions():
    solo = exact.solo(1)
    assert (solo.win_chance, solo.mean_pairs) == (Fraction(5016823, 5311735), Fraction(50, 7))
    assert solo.win_chance == sum(solo.pair_chances[3:])


def test_numpy_numbers_count_as_their_plain_kind():
    assert exact.solo(np.int8(1)).mean_pairs == Fraction(50, 7)
    assert type(exact.solo(np.float32(0.5)).win_chance) is float


def turns_to_clear(pairs, memory):
    return exact.solo(memory, rules=Rules(pairs=pairs, dinosaurs=0)).mean_turns


def test_without_memory_n_pairs_take_n_squared_turns():
    assert [turns_to_clear(pairs, 0) for pairs in range(1, 31)] == [pairs**2 for pairs in range(1, 31)]


def test_perfect_memory_agrees_with_velleman_and_warrington():
    small = [1, Fraction(8, 3), Fraction(13, 3), Fraction(622, 105), Fraction(793, 105)]
    assert [turns_to_clear(pairs, 1) for pairs in range(1, 6)] == small
    assert turns_to_clear(60, 1.0) == pytest.approx((3 - 2 * log(2)) * 60 + 7 / 8 - 2 * log(2), abs=0.002)


def test_the_chance_of_no_pair_with_perfect_memory_can_be_counted_directly():
    # It finds no pair just when no two of the tiles turned before the last dinosaur match.
    no_pair = sum(
        Fraction(comb(before + 4, 4), comb(25, 5)) * Fraction(comb(10, before) * 2**before, comb(20, before))
        for before in range(11)
    )
    assert exact.solo(1).pair_chances[0] == no_pair


def every_turn(game, remembered):
    """(chance, the game after it, the tiles turned back) for each turn that the model's player can make."""
    view = game.view
    known = {place: tile for place, tile in view.known.items() if place in remembered}
    wanted = [view.first_tile] if view.first_tile else known.values()
    sure = [place for place, tile in known.items() if any(tile.matches(other) for other in wanted)]
    options = sure or [place for place in view.face_down if place not in known]
    for place in options:
        then = game.flip(place)
        back = [event.position for event in then.events if isinstance(event, TurnedBack)]
        for chance, *rest in [(1, then, back)] if then.turns > game.turns else every_turn(then, remembered):
            yield Fraction(chance, len(options)), *rest


def by_the_engine(game, memory, remembered, solved):
    """The chance of each ending and the mean turns, from every flip and every lapse, tile by tile."""
    if game.is_over:
        result = "win" if game.winners else "loss" if game.dinosaur_won else "draw"
        return Counter({game.piles[0] // 2: 1, result: 1})
    state = game.view.face_down, remembered
    if state not in solved:
        total, again = Counter(turns=1), 0
        for chance, then, back in every_turn(game, remembered):
            for kept in product((True, False), repeat=len(back)):
                weight = chance * prod(memory if keep else 1 - memory for keep in kept)
                now = remembered | {place for place, keep in zip(back, kept, strict=True) if keep}
                now &= set(then.view.face_down)
                if (then.view.face_down, now) == state:
                    again += weight
                elif weight:
                    total.update({k: weight * v for k, v in by_the_engine(then, memory, now, solved).items()})
        solved[state] = Counter({name: Fraction(value) / (1 - again) for name, value in total.items()})
    return solved[state]


@pytest.mark.parametrize("memory", [0, Fraction(2, 7), 1])
@pytest.mark.parametrize("house", [{}, {"extra_turn": True}, {"end_at_last_pair": True}], ids=str)
@pytest.mark.parametrize(("pairs", "dinosaurs"), [(1, 0), (1, 3), (2, 2), (3, 0), (3, 1)])
def test_the_recursion_agrees_with_every_flip_of_the_real_engine(pairs, dinosaurs, house, memory):
    rules = Rules(pairs=pairs, dinosaurs=dinosaurs, **house)
    truth = by_the_engine(Game.new(players=1, rules=rules, seed=1), memory, frozenset(), {})
    solo = exact.solo(memory, rules=rules)
    assert solo.pair_chances == tuple(truth[found] for found in range(pairs + 1))
    assert (solo.win_chance, solo.draw_chance, solo.mean_turns) == (
        truth["win"],
        truth["draw"],
        truth["turns"],
    )


def test_the_largest_board_adds_up_to_one():
    solo = exact.solo(0.37, rules=Rules(pairs=60, dinosaurs=30))
    assert solo.win_chance == pytest.approx(sum(solo.pair_chances[16:]))
    assert sum(solo.pair_chances) == pytest.approx(1)


def test_a_certain_win_is_not_rounded_past_one():
    rules = Rules(pairs=7, dinosaurs=0)
    assert {exact.solo(step / 50, rules=rules).win_chance for step in range(51)} == {1}


def test_the_largest_fractions_can_still_be_printed():
    solo = exact.solo(Fraction(1, 997), rules=Rules(pairs=12, dinosaurs=6))
    assert Fraction(str(solo.mean_turns)) == solo.mean_turns
    assert len(repr(solo)) < 100


def test_the_printed_game_is_even_at_a_poor_memory():
    assert exact.even_memory() == pytest.approx(0.12593, abs=5e-6)


@pytest.mark.parametrize(("pairs", "dinosaurs"), [(4, 1), (6, 3), (6, 4), (30, 10)])
def test_the_even_memory_wins_half_of_the_games(pairs, dinosaurs):
    rules = Rules(pairs=pairs, dinosaurs=dinosaurs)
    assert exact.solo(exact.even_memory(rules=rules), rules=rules).win_chance == pytest.approx(0.5, abs=1e-11)


@pytest.mark.parametrize(("dinosaurs", "why"), [(0, "no memory the child wins 100"), (5, "perfect memory")])
def test_some_boards_are_never_even(dinosaurs, why):
    with pytest.raises(ValueError, match=why):
        exact.even_memory(rules=Rules(pairs=2, dinosaurs=dinosaurs))


@pytest.mark.parametrize("memory", [1.5, -0.1, float("nan"), float("inf"), "0.5", None, True, 1j, [0.5]])
def test_a_bad_memory_is_refused(memory):
    with pytest.raises(ValueError, match="memory must be a number from 0 to 1"):
        exact.solo(memory)


@pytest.mark.parametrize(
    ("memory", "rules", "limit"),
    [
        (0.5, Rules(pairs=61), "60 pairs"),
        (1, Rules(dinosaurs=1000), "30 dinosaurs"),
        (Fraction(1, 2), Rules(pairs=13), "12 pairs.*float"),
        (Fraction(0.37), Rules(), "denominator of at most 1,000"),
        (0.5, "printed", "must be a Rules"),
    ],
)
def test_a_refusal_names_the_limit(memory, rules, limit):
    with pytest.raises(ValueError, match=limit):
        exact.solo(memory, rules=rules)
