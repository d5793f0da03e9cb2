"""The real engine, the arrays and the recursion must agree to within 4 standard errors."""

from math import sqrt
from random import Random

import numpy as np
import pytest

from numdino import Game, Rules, exact, simulate
from numdino.exact.study import endings
from numdino.simulate.entrants import entrants
from numdino.simulate.matches import play

ERRORS = 4
CASES = [
    (Rules(), 0),
    (Rules(), 0.37),
    (Rules(), 1),
    (Rules(extra_turn=True), 0.1),
    (Rules(end_at_last_pair=True), 0.8),
    (Rules(pairs=3, dinosaurs=0), 0.25),
    (Rules(pairs=4, dinosaurs=1), 0.5),
    (Rules(pairs=3, dinosaurs=4), 0.6),
    (Rules(pairs=2, dinosaurs=5, end_at_last_pair=True, extra_turn=True), 0.6),
    (Rules(pairs=1, dinosaurs=1), 0.5),
]


def near(chance, games):
    # One game's leeway, for events too rare for the normal curve.
    return pytest.approx(float(chance), abs=ERRORS * sqrt(chance * (1 - chance) / games) + 1 / games)


def check(pairs, turns, won, truth):
    games = len(pairs)
    assert np.mean(won) == near(truth.win_chance, games)
    for values, mean in ((pairs, truth.mean_pairs), (turns, truth.mean_turns)):
        assert np.mean(values) == pytest.approx(float(mean), abs=ERRORS * np.std(values) / sqrt(games) + 1e-9)
    shares = np.bincount(pairs, minlength=truth.rules.pairs + 1) / games
    assert list(shares) == [near(chance, games) for chance in truth.pair_chances]


@pytest.mark.parametrize(
    ("rules", "memory"), [*CASES, (Rules(), 0.003), (Rules(pairs=60, dinosaurs=30), 0.3)], ids=str
)
def test_the_arrays_agree_with_the_recursion(rules, memory):
    games = simulate.solo(memory, games=200_000, rules=rules, seed=1)
    check(games.pairs, games.turns, games.won, exact.solo(memory, rules=rules))


@pytest.mark.parametrize(("rules", "memory"), CASES, ids=str)
def test_the_engine_agrees_with_the_recursion_and_the_arrays(rules, memory):
    rng, player = Random(1), entrants([memory])
    games = [play(Game.new(players=1, rules=rules, seed=seed), player, rng) for seed in range(600)]
    turns = [game.turns for game in games]
    pairs, won = [game.piles[0] // 2 for game in games], [game.winners == (0,) for game in games]
    check(pairs, turns, won, exact.solo(memory, rules=rules))
    # The recursion gives only the mean of the turns; the arrays have their spread too.
    many = simulate.solo(memory, games=100_000, rules=rules, seed=2).turns
    for cut in np.quantile(many, (0.1, 0.5, 0.9)):
        assert np.mean(turns <= cut) == near(np.mean(many <= cut), len(games))


@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules(pairs=4, dinosaurs=0),
        Rules(pairs=4, dinosaurs=1, extra_turn=True),
        Rules(pairs=4, dinosaurs=1, end_at_last_pair=True),
    ],
    ids=str,
)
def test_a_match_agrees_with_the_duel(rules):
    games = 1200
    played = simulate.match(["expert", "greedy"], games=games, rules=rules, seed=1)
    orders = ("expert", "greedy"), ("greedy", "expert")
    expert_starts, greedy_starts = (exact.duel(*order, rules=rules) for order in orders)
    assert played.by_strategy["expert"].share == near((expert_starts + 1 - greedy_starts) / 2, games)
    assert played.by_seat[0].share == near((expert_starts + greedy_starts) / 2, games)
    assert played.draws / games == near(sum(endings(*order, rules=rules).draw for order in orders) / 2, games)
