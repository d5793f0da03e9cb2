import pytest

from numdino import Game, IllegalFlip, Rules, exact, simulate


def at_random(view, rng):
    return rng.choice(view.face_down)


def test_the_history_holds_every_flip_in_order():
    game = Game.from_layout("N1 Q1 N2 Q2").flip(0).flip(2).flip(0)
    flips = [(flip.player, flip.position, str(flip.tile)) for flip in game.view.history]
    assert flips == [(0, 0, "N1"), (0, 2, "N2"), (1, 0, "N1")]


def test_a_strategy_cannot_change_the_game_through_its_view():
    game = Game.from_layout("N1 Q1 N2 Q2").flip(0)
    view = game.view
    view.seen.clear()
    view.face_down = ()
    assert (len(game.view.seen), game.view.face_down) == (1, (1, 2, 3))


def test_a_strategy_alone_agrees_with_the_exact_answer():
    rules = Rules(pairs=3, dinosaurs=2)
    played, truth = simulate.solo(at_random, games=2e3, rules=rules, seed=1), exact.solo(0.0, rules=rules)
    means = truth.mean_pairs, truth.mean_turns, truth.win_chance
    for found, mean in zip((played.pairs, played.turns, played.won), means, strict=True):
        assert abs(found.mean() - mean) < 4 * found.std() / len(found) ** 0.5
    assert played.memory is None and "2,000 by a strategy" in repr(played)


def test_games_may_be_written_with_an_exponent():
    assert len(simulate.solo(1, games=1e6, progress=False).table()) == 1_000_000
    assert simulate.match(["easy"], games=1e1).games == 10


def test_the_tables_have_a_row_per_game():
    alone = simulate.solo(at_random, games=30, seed=1)
    assert alone.table().dtype.names == ("pairs", "turns", "won")
    assert alone.table().tolist() == list(zip(alone.pairs, alone.turns, alone.won, strict=True))

    match = simulate.match([at_random, 0.02], games=30, seed=1)
    table = match.table()
    assert list(table["starter"]) == ["at_random", "memory 0.02"] * 15
    assert 0 < sum(table["winner"] == "at_random") == match.by_strategy["at_random"].wins < 30
    higher = table["pile of at_random"] > table["pile of memory 0.02"]
    assert list(higher) == list(table["winner"] == "at_random")


@pytest.mark.parametrize(
    ("strategy", "options", "error", "why"),
    [
        (lambda view, rng: 99, {}, IllegalFlip, "chose 99"),
        (at_random, {"games": 1e7}, ValueError, "to 1,000,000"),
        (at_random, {"games": float("inf")}, ValueError, "whole number"),
        (at_random, {"rules": Rules(pairs=16)}, ValueError, "at most 15 pairs"),
    ],
)
def test_a_refusal_says_why(strategy, options, error, why):
    with pytest.raises(error, match=why):
        simulate.solo(strategy, **options)
