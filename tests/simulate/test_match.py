import re
from math import comb

import pytest

from numdino import IllegalFlip, Rules, simulate
from numdino.simulate import Share

SMALL = Rules(pairs=3, dinosaurs=1)


def at_random(view, rng):
    return rng.choice(view.face_down)


def stubborn(view, rng):
    return view.face_down[0]


def test_a_student_s_function_meets_a_built_in_player():
    played = simulate.match([at_random, "greedy"], games=60, seed=1)
    assert list(played.by_strategy) == ["at_random", "greedy"]
    assert played.by_strategy["at_random"].high < played.by_strategy["greedy"].low
    assert "at_random" in repr(played)


def test_the_same_seed_gives_the_same_match_and_another_does_not():
    one, same, other = (simulate.match([at_random, 0.2], games=200, rules=SMALL, seed=s) for s in (7, 7, 8))
    assert one == same != other


def test_everyone_takes_each_seat_in_turn():
    played = simulate.match(["hard", "easy", 0.5], games=30, rules=Rules(pairs=1, dinosaurs=0), seed=1)
    assert [seat.wins for seat in played.by_seat] == [30, 0, 0]
    wins = {name: share.wins for name, share in played.by_strategy.items()}
    assert wins == {"hard": 10, "easy": 10, "memory 0.5": 10}


def test_a_draw_is_shared():
    played = simulate.match(["greedy", "greedy"], games=100, rules=Rules(pairs=2, dinosaurs=0), seed=1)
    assert list(played.by_strategy) == ["greedy (1)", "greedy (2)"]
    assert played.draws > 0
    assert sum(seat.wins for seat in played.by_seat) == 100


def test_one_strategy_plays_against_the_dinosaur():
    played = simulate.match([at_random], games=50, rules=Rules(pairs=1, dinosaurs=2), seed=1)
    assert played.by_strategy["at_random"].wins == 0
    assert 0 < played.draws < 50


@pytest.mark.parametrize(
    ("move", "why"),
    [
        (99, "from 0 to 24"),
        ("A1", "whole number"),
        (None, "Is a return missing"),
        (SMALL.tiles[0], "that is a tile, and a player must return its position"),
        ((0, 1), "one position"),
    ],
)
def test_an_illegal_move_names_the_strategy_and_the_move(move, why):
    def clumsy(view, rng):
        return move

    with pytest.raises(IllegalFlip, match=f"clumsy chose {re.escape(repr(move))} in turn 1, but .*{why}"):
        simulate.match([clumsy, "greedy"], seed=1)


def test_a_strategy_s_own_error_comes_through_with_its_name():
    def buggy(view, rng):
        return view.seen[100]

    with pytest.raises(KeyError) as caught:
        simulate.match(["greedy", buggy], seed=1)
    assert "buggy" in caught.value.__notes__[0]


def test_a_game_that_never_ends_is_stopped():
    with pytest.raises(ValueError, match=r"stubborn.* limit of 298 turns"):
        simulate.match([stubborn, stubborn], rules=SMALL, seed=1)


def test_progress_is_reported_game_by_game():
    reports = []
    simulate.match(["easy", "hard"], games=3, rules=SMALL, progress=lambda *report: reports.append(report))
    assert reports == [(1, 3), (2, 3), (3, 3)]


@pytest.mark.parametrize("chance", [0.1, 0.3, 0.5])
def test_the_interval_holds_the_truth_about_95_times_in_100(chance):
    held = sum(
        comb(200, wins) * chance**wins * (1 - chance) ** (200 - wins)
        for wins in range(201)
        if Share(wins, 200).low <= chance <= Share(wins, 200).high
    )
    assert held == pytest.approx(0.95, abs=0.012)


def test_a_clean_sweep_still_has_an_interval():
    sweep = Share(4, 4) + Share(6, 6)
    assert (sweep.low, sweep.share, sweep.high) == (pytest.approx(0.7225, abs=1e-4), 1, 1)


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"strategies": []}, "list of 1 to 5"),
        ({"strategies": "greedy"}, "list of 1 to 5"),
        ({"strategies": ["easy"] * 6}, "list of 1 to 5"),
        ({"strategies": ["wizard", "easy"]}, "one of easy.*not 'wizard'"),
        ({"strategies": [1.5, "easy"]}, "memory must be"),
        ({"strategies": ["expert", "easy", "easy"]}, "two players only"),
        ({"games": 0}, "games must be"),
        ({"games": 10**9}, "to 100,000"),
        ({"rules": Rules(pairs=16)}, "at most 15 pairs"),
    ],
)
def test_bad_input_is_refused(options, why):
    with pytest.raises(ValueError, match=why):
        simulate.match(**{"strategies": ["easy", "hard"], **options})
