"""Chances from any position, against every layout that could lie hidden there, on the real engine."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import permutations
from random import Random

import pytest

from numdino import Game, Rules, exact, simulate
from numdino.engine import DinosaurMet, PairFound
from numdino.engine.replay import positions, with_unseen_shuffled
from numdino.exact.review import account_of
from numdino.players import Computer
from tests.exact.test_one_child import every_turn
from tests.exact.test_two_players import HOUSES, by_every_layout

BOARDS = [(1, 0), (1, 3), (2, 0), (2, 1), (2, 2), (3, 1)]


def careless_game(rules, players, seed):
    """Random flips, which reach the positions that a good player never does."""
    rng, game = Random(seed), Game.new(players=players, rules=rules, seed=seed, starter=seed % players)
    while not game.is_over:
        game = game.flip(rng.choice(game.view.face_down))
    return game


def some_positions(rules, players, games=6):
    found = {}
    for seed in range(games):
        for game in positions(careless_game(rules, players, seed))[:-1]:
            view = game.view
            first_was_new = game.flips.count(view.first) == 1
            faces = frozenset(view.known.values()), view.first_tile, first_was_new
            found.setdefault((faces, game.piles, game.player, game.figure, game.dinosaur_pile), game)
    return [game for game in found.values() if len(game.view.seen) >= rules.size - 5]


def look_alikes(game):
    seen = game.view.seen
    hidden = Counter(game.rules.tiles) - Counter(seen.values())
    for order in sorted(set(permutations(hidden.elements()))):
        tiles = iter(order)
        layout = " ".join(str(seen.get(at) or next(tiles)) for at in range(game.rules.size))
        twin = Game.from_layout(layout, players=game.players, rules=game.rules, starter=game.starter)
        for position in game.flips:
            twin = twin.flip(position)
        yield twin


def greedy_flip(game):
    return game.flip(Computer("hard", game.flips).choose(game.view, Random(1)))


def shares(outcomes):
    outcomes = list(outcomes)
    return Counter({name: Fraction(count, len(outcomes)) for name, count in Counter(outcomes).items()})


def turn_ending(game):
    then = greedy_flip(game)
    if then.turns == game.turns:
        return turn_ending(then)
    return {PairFound: "pair", DinosaurMet: "dinosaur"}.get(type(then.events[1]), "miss")


def wins_alone(game):
    return bool(game.winners) if game.is_over else wins_alone(greedy_flip(game))


@pytest.mark.parametrize("players", [1, 3])
@pytest.mark.parametrize(("pairs", "dinosaurs"), BOARDS)
def test_the_next_turn_with_memory(pairs, dinosaurs, players):
    for game in some_positions(Rules(pairs=pairs, dinosaurs=dinosaurs), players, games=3):
        truth = shares(map(turn_ending, look_alikes(game)))
        assert Counter(exact.next_turn(game.view, remembering=True)._asdict()) == truth


@pytest.mark.parametrize("house", HOUSES, ids=str)
@pytest.mark.parametrize(("pairs", "dinosaurs"), BOARDS)
def test_the_chance_to_win_alone(pairs, dinosaurs, house):
    for game in some_positions(Rules(pairs=pairs, dinosaurs=dinosaurs, **house), 1):
        assert exact.win_chance(game.view) == shares(map(wins_alone, look_alikes(game)))[True]


@pytest.mark.parametrize("house", HOUSES, ids=str)
@pytest.mark.parametrize(("pairs", "dinosaurs"), [(2, 0), (2, 2), (3, 1)])
def test_the_chance_to_win_of_two(pairs, dinosaurs, house):
    solved = {}
    for game in some_positions(Rules(pairs=pairs, dinosaurs=dinosaurs, **house), 2, games=3):
        first_was_new = game.flips.count(game.view.first) == 1
        share = by_every_layout(list(look_alikes(game)), ("expert", "expert"), solved, first_was_new)
        assert exact.win_chance(game.view) == (1 - share if game.player else share)


def test_a_known_pair_is_lost_if_the_second_flip_is_the_last_dinosaur():
    game = Game.from_layout("N1 N2 Q1 N3 Q2 Q3 D", players=1)
    for position in (0, 1, 2, 1, 3):
        game = game.flip(position)
    assert exact.win_chance(game.view) == Fraction(2, 3)


def test_a_full_board_gives_the_chances_of_the_whole_game():
    assert exact.win_chance(Game.new(players=1).view) == Fraction(5016823, 5311735)
    assert exact.win_chance(Game.new().view) == exact.duel("expert", "expert")
    assert exact.next_turn(Game.new().view, remembering=True) == exact.first_turn()


@pytest.mark.parametrize(
    ("call", "why"),
    [
        (lambda: exact.win_chance(Game.new(players=3).view), r"3 players.*simulate\.match"),
        (lambda: exact.win_chance(Game.new()), r"game\.view"),
        (lambda: exact.win_chance(Game.new(rules=Rules(pairs=16)).view), "at most 15 pairs"),
        (lambda: exact.win_chance(Game.new(players=1, rules=Rules(pairs=61)).view), "at most 60 pairs"),
        (lambda: exact.next_turn(Game.new().view, remembering=0.5), "True or False"),
        (lambda: exact.by_turn(2), "memory must be"),
        (lambda: exact.by_turn(0.5, turns=201), "from 1 to 200"),
        (lambda: exact.by_turn(0.5, turns=41, rules=Rules(pairs=60)), "at most 40 turns"),
        (lambda: account_of("game"), "needs a Game"),
    ],
)
def test_a_refusal_says_why(call, why):
    with pytest.raises(ValueError, match=why):
        call()


def rows_by_the_engine(rules, memory, turns):
    start = Game.new(players=1, rules=rules, seed=1)
    playing, games = {(start.view.face_down, frozenset()): 1}, {}
    games[start.view.face_down, frozenset()] = start
    for _ in range(turns):
        after, row = defaultdict(int), Counter()
        for state, reach in playing.items():
            game, remembered = games[state], state[1]
            for chance, then, back in every_turn(game, remembered):
                row["pair"] += reach * chance * (then.piles > game.piles)
                row["first_pair"] += reach * chance * (then.piles > game.piles == (0,))
                row["ends"] += reach * chance * then.is_over
                minds = [(reach * chance, remembered & set(then.view.face_down))]
                for place in back:
                    minds = [(w * memory, m | {place}) for w, m in minds] + [
                        (w * (1 - memory), m) for w, m in minds
                    ]
                for weight, mind in minds:
                    if weight and not then.is_over:
                        after[then.view.face_down, mind] += weight
                        games.setdefault((then.view.face_down, mind), then)
        yield row["pair"], row["first_pair"], row["ends"]
        playing = after


@pytest.mark.parametrize("memory", [0, Fraction(2, 7), 1])
@pytest.mark.parametrize("house", [{}, {"extra_turn": True, "end_at_last_pair": True}], ids=str)
@pytest.mark.parametrize(("pairs", "dinosaurs"), [(1, 0), (1, 2), (2, 2), (3, 0)])
def test_the_rows_agree_with_every_flip_and_lapse(pairs, dinosaurs, house, memory):
    rules = Rules(pairs=pairs, dinosaurs=dinosaurs, **house)
    assert exact.by_turn(memory, turns=5, rules=rules) == tuple(rows_by_the_engine(rules, memory, 5))


def test_the_rows_add_up_to_the_whole_game():
    rows, solo = exact.by_turn(1), exact.solo(1)
    assert rows[0] == (Fraction(1, 30), Fraction(1, 30), 0)
    assert sum(row.pair for row in rows) == Fraction(50, 7)
    assert sum(row.first_pair for row in rows) == 1 - solo.pair_chances[0]
    assert sum(turn * row.ends for turn, row in enumerate(rows, 1)) == solo.mean_turns
    assert {type(chance) for row in exact.by_turn(0.5, turns=3) for chance in row} == {float}


def test_the_rows_agree_with_simulated_games():
    turns = simulate.solo(0.3, games=1e5, seed=1).turns
    for turn, row in enumerate(exact.by_turn(0.3, turns=40), 1):
        assert abs((turns == turn).mean() - row.ends) <= 4 * (row.ends / len(turns)) ** 0.5


# The review


@cache
def reviewed(players, house, seed):
    game = careless_game(Rules(pairs=4, dinosaurs=2, **HOUSES[house]), players, seed)
    return game, account_of(game)


@pytest.mark.parametrize("house", range(4))
@pytest.mark.parametrize("players", [1, 2])
def test_luck_and_play_add_up_exactly(players, house):
    for seed in range(5):
        game, account = reviewed(players, house, seed)
        result = Fraction(0 in game.winners, len(game.winners) or 1)
        assert account.chances[0] + account.luck + account.play(0) + account.play(1) == result
        seen_again = [s for n, s in enumerate(account.steps) if s.shown.position in game.flips[:n]]
        assert {step.luck for step in seen_again} <= {0}


@pytest.mark.parametrize(("players", "level"), [(1, "hard"), (2, "expert")])
def test_perfect_play_costs_nothing_and_its_luck_averages_out(players, level):
    luck = 0
    for game in look_alikes(Game.new(players=players, rules=Rules(pairs=2, dinosaurs=2))):
        while not game.is_over:
            known_before = game.flips[: len(game.flips) - (game.view.first is not None)]
            game = game.flip(Computer(level, known_before).choose(game.view, Random(1)))
        account = account_of(game)
        assert {step.play for step in account.steps} == {0}
        luck += account.luck
    assert luck == 0


@pytest.mark.parametrize("players", [1, 3])
def test_a_missed_partner_is_marked_and_alone_has_its_cost(players):
    game = Game.from_layout("N1 N2 Q1 Q2 D", players=players).flip(0).flip(1).flip(2).flip(4)
    account = account_of(game)
    assert [step.partner for step in account.steps] == [None, None, None, 0]
    # She had a sure win, and turned one of two unseen tiles, of which one ends the game.
    last = account.steps[-1]
    assert (last.play, last.luck) == ((Fraction(-1, 2),) * 2 if players == 1 else (0, 0))


def test_a_second_try_keeps_what_was_seen_and_shuffles_the_rest():
    game = Game.new(seed=3).flip(0).flip(1).flip(2)
    again = with_unseen_shuffled(game, Random(1))
    assert again.view == game.view and again != game
    assert Game.from_json(again.to_json()) == again
