import json

from hypothesis import given, settings
from hypothesis import strategies as st

from numdino import Game, Rules

quick = settings(derandomize=True, max_examples=150, deadline=None, database=None)
any_rules = st.builds(
    Rules,
    pairs=st.integers(1, 10),
    dinosaurs=st.integers(0, 5),
    extra_turn=st.booleans(),
    end_at_last_pair=st.booleans(),
)
any_players = st.integers(1, 5)


@st.composite
def histories(draw, rules=any_rules, players=any_players):
    games = [Game.new(players=draw(players), rules=draw(rules), seed=draw(st.integers()))]
    for pick in draw(st.lists(st.integers(0, 24), min_size=5, max_size=120)):
        if not games[-1].is_over:
            down = games[-1].view.face_down
            games.append(games[-1].flip(down[pick % len(down)]))
    return games


def finish(game):
    """Play on with the layout in hand, for no more flips than there are tiles and one wasted turn."""
    numbers = [word[1:] for word in json.loads(game.to_json())["layout"].split()]
    for _ in range(game.rules.size):
        if game.is_over:
            break
        view = game.view
        fits = [p for p in view.face_down if view.first is None or numbers[p] == numbers[view.first]]
        game = game.flip(fits[0])
    return game


@quick
@given(histories())
def test_no_tile_is_lost_or_made(games):
    for game in games:
        view = game.view
        extra = game.is_over and game.figure is not None
        with_dinosaur = game.dinosaur_pile if game.players == 1 else 0
        assert (
            len(view.face_down) + len(view.face_up) + sum(game.piles) - extra + with_dinosaur
            == game.rules.size
        )
        assert not set(view.face_down) & set(view.face_up)


@quick
@given(histories())
def test_every_game_can_end(games):
    assert finish(games[-1]).winners is not None


@quick
@given(histories())
def test_a_saved_game_replays_to_the_same_state(games):
    for game in (games[0], games[len(games) // 2], games[-1], finish(games[-1])):
        again = Game.from_json(game.to_json())
        assert (again, hash(again), again.events, again.view) == (game, hash(game), game.events, game.view)


@quick
@given(histories(st.just(Rules()), st.just(2)))
def test_two_players_never_draw_under_the_printed_rules(games):
    end = finish(games[-1])
    assert (sum(end.piles), len(end.winners)) == (21, 1)
