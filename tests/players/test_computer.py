import json
import subprocess
import sys
from fractions import Fraction
from itertools import permutations
from random import Random

import pytest

from numdino import Game, Rules, exact
from numdino.engine import Missed
from numdino.players import MEMORIES, OPPONENTS, Computer


def watched(layout, flips, level="hard"):
    game, computer = Game.from_layout(layout), Computer(level)
    for position in flips:
        game = game.flip(position)
        computer.watch(game.events, Random(0))
    return game, computer


def choices(game, computer):
    return {computer.choose(game.view, Random(seed)) for seed in range(60)}


def moves(game, computers, rng):
    """The game after each flip, to its end."""
    while not game.is_over:
        game = game.flip(computers[game.player].choose(game.view, rng))
        for computer in computers:
            computer.watch(game.events, rng)
        yield game


def test_it_takes_a_pair_that_it_remembers():
    assert choices(*watched("N1 N2 Q1 N3 Q2 Q3", [0, 1, 3, 2])) == {0, 2}


def test_otherwise_it_turns_any_tile_that_it_does_not_remember():
    assert choices(*watched("N1 N2 Q1 N3 Q2 Q3", [0, 1])) == {2, 3, 4, 5}


def test_it_turns_the_partner_that_it_remembers():
    assert choices(*watched("N1 N2 Q1 N3 Q2 Q3", [0, 1, 4])) == {1}


def test_it_makes_no_use_of_what_it_has_forgotten():
    game, _ = watched("N1 N2 Q1 N3 Q2 Q3", [0, 1, 4])
    assert choices(game, Computer("easy", [0])) == {1, 2, 3, 5}


def test_it_remembers_a_tile_from_being_turned_back_until_it_leaves():
    flips = [0, 4, 0, 2]
    remembered = [watched("N1 N2 Q1 Q2 D", flips[:count])[1].remembered for count in range(1, 5)]
    assert remembered == [set(), {0}, {0}, set()]


@pytest.mark.parametrize("level", OPPONENTS)
def test_it_remembers_as_often_as_its_memory_says(level):
    events, rng = Game.from_layout("N1 N2 Q1 Q2").flip(0).flip(1).events, Random(1)
    kept = 0
    for _ in range(4000):
        computer = Computer(level)
        computer.watch(events, rng)
        kept += len(computer.remembered)
    assert kept / 8000 == pytest.approx(MEMORIES[level], abs=0.02)


@pytest.mark.parametrize("level", OPPONENTS)
@pytest.mark.parametrize("house", [{}, {"extra_turn": True}, {"end_at_last_pair": True}], ids=str)
def test_every_level_finishes_its_games_and_survives_being_saved(level, house):
    for players in [2] if level == "expert" else [1, 2, 3, 5]:
        rng = Random(players)
        game = Game.new(players=players, rules=Rules(pairs=6, dinosaurs=3, **house), seed=players)
        computer = Computer(level)
        while not game.is_over:
            restored = Computer(level, json.loads(json.dumps(list(computer.remembered))))
            luck = rng.random()
            position = computer.choose(game.view, Random(luck))
            assert restored.choose(game.view, Random(luck)) == position
            # The others are children, who turn anything.
            game = game.flip(position if game.player == 0 else rng.choice(game.view.face_down))
            computer.watch(game.events, rng)
            assert computer.remembered <= {*game.view.known, game.view.first}


@pytest.mark.parametrize(
    "rules",
    [
        Rules(pairs=2, dinosaurs=3),
        Rules(pairs=2, dinosaurs=2, end_at_last_pair=True),
        Rules(pairs=3, dinosaurs=0),
        Rules(pairs=2, dinosaurs=3, extra_turn=True),
    ],
    ids=str,
)
@pytest.mark.parametrize(
    "kinds", [("greedy", "greedy"), ("expert", "greedy"), ("greedy", "expert"), ("expert", "expert")]
)
def test_real_players_on_every_layout_win_exactly_as_the_recursion_says(rules, kinds):
    class Lowest(Random):
        def random(self):
            return 0.0

    layouts = set(permutations(map(str, rules.tiles)))
    wins = 0
    for layout in layouts:
        computers = [
            Computer("hard" if kind == "greedy" else kind, rival=rival)
            for kind, rival in (kinds, kinds[::-1])
        ]
        *_, end = moves(Game.from_layout(" ".join(layout), rules=rules), computers, Lowest())
        wins += Fraction(0 in end.winners, len(end.winners))
    assert wins / len(layouts) == exact.duel(*kinds, rules=rules)


def test_the_expert_spends_flips_on_known_tiles_but_never_passes():
    known_tiles_in_misses = set()
    for seed in range(30):
        for game in moves(Game.new(seed=seed), [Computer("expert"), Computer("expert")], Random(seed)):
            if any(isinstance(event, Missed) for event in game.events):
                known_tiles_in_misses.add(len(set(game.flips[-2:]) & set(game.flips[:-2])))
    assert known_tiles_in_misses == {0, 1}


def test_the_expert_refuses_three_players():
    with pytest.raises(ValueError, match="two players only"):
        Computer("expert").choose(Game.new(players=3).view, Random(1))


def test_nobody_chooses_after_the_end():
    game, computer = watched("N1 Q1", [0, 1])
    with pytest.raises(ValueError, match="game is over"):
        computer.choose(game.view, Random(1))


@pytest.mark.parametrize(
    ("level", "remembered", "why"),
    [("wizard", [], "easy, medium"), ([], [], "level"), ("easy", [-1], "position"), ("easy", None, "list")],
)
def test_a_broken_saved_computer_is_refused(level, remembered, why):
    with pytest.raises(ValueError, match=why):
        Computer(level, remembered)


def test_the_players_load_neither_numpy_nor_matplotlib():
    code = "import sys, numdino.players, numdino.exact; print({'numpy', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
