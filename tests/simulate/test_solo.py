import numpy as np
import pytest

from numdino import Rules, simulate
from numdino.simulate import progress


def test_the_same_seed_gives_the_same_games_and_another_does_not():
    one, same, other = (simulate.solo(0.5, games=500, seed=seed) for seed in (7, 7, 8))
    assert np.array_equal(one.turns, same.turns)
    assert np.array_equal(one.pairs, same.pairs)
    assert not np.array_equal(one.turns, other.turns)


def test_without_a_seed_every_run_is_new():
    assert not np.array_equal(simulate.solo(0.5).turns, simulate.solo(0.5).turns)


@pytest.mark.parametrize("games", [1, 2, 131_073])
def test_there_is_an_entry_per_game(games):
    played = simulate.solo(0.5, games=games, seed=1)
    assert len(played.pairs) == len(played.turns) == len(played) == games
    assert np.array_equal(played.won, played.pairs >= 3)
    assert (played.turns >= played.pairs + 5).all()


def test_short_games_do_not_come_first():
    turns = simulate.solo(0.2, games=100_000, seed=1).turns
    assert abs(np.corrcoef(turns, np.arange(len(turns)))[0, 1]) < 4 / len(turns) ** 0.5


def test_long_games_do_not_overflow():
    turns = simulate.solo(0, games=200, rules=Rules(pairs=60, dinosaurs=0), seed=1).turns
    assert turns.mean() == pytest.approx(60**2, rel=0.05)
    assert (turns**2 > 0).all()


def test_progress_goes_to_a_function_and_ends_on_the_total():
    reports = []
    simulate.solo(1, games=300_000, progress=lambda done, games: reports.append((done, games)))
    assert len(reports) > 1
    assert reports == sorted(reports)
    assert reports[-1] == (300_000, 300_000)


@pytest.mark.parametrize(
    ("quiet_seconds", "wanted", "ending"),
    [(0, True, "Played 300,000 of 300,000 games\n"), (0, False, ""), (3600, True, "")],
)
def test_only_a_long_run_prints_its_progress(monkeypatch, capsys, quiet_seconds, wanted, ending):
    monkeypatch.setattr(progress, "QUIET_SECONDS", quiet_seconds)
    simulate.solo(1, games=300_000, progress=wanted)
    assert capsys.readouterr().err.split("\r")[-1] == ending


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"memory": 1.5}, "memory must be a number from 0 to 1"),
        ({"memory": float("nan")}, "not nan"),
        ({"memory": "half"}, "not 'half'"),
        ({"games": 0}, "games must be a whole number from 1"),
        ({"games": 10**9}, "to 10,000,000"),
        ({"games": 2.5}, "games must be a whole number"),
        ({"rules": Rules(pairs=61)}, "at most 60 pairs"),
        ({"seed": "seven"}, "seed must be"),
        ({"progress": "yes"}, "progress must be"),
    ],
)
def test_bad_input_is_refused(options, why):
    with pytest.raises(ValueError, match=why):
        simulate.solo(**{"memory": 0.5, **options})
