from collections import Counter
from fractions import Fraction

import pytest

from numdino import Game, Rules, exact
from numdino.engine import DinosaurMet, PairFound


def by_trying_every_flip(game):
    chances = Counter()
    down = game.view.face_down
    for position in down:
        then = game.flip(position)
        kinds = {type(event) for event in then.events}
        if then.turns == game.turns:
            ending = by_trying_every_flip(then)
        else:
            ending = {"pair" if PairFound in kinds else "dinosaur" if DinosaurMet in kinds else "miss": 1}
        chances.update({name: Fraction(chance, len(down)) for name, chance in ending.items()})
    return chances


def test_the_printed_first_turn():
    assert exact.first_turn() == (Fraction(1, 30), Fraction(11, 30), Fraction(3, 5))


@pytest.mark.parametrize("players", [1, 2, 3])
@pytest.mark.parametrize("flips", [[], [0], [0, 1], [0, 2], [4], [4, 1], [0, 1, 2], [0, 1, 2, 3], [0, 4, 0]])
def test_the_next_turn_agrees_with_trying_every_flip(players, flips):
    game = Game.from_layout("N1 Q1 N2 Q2 D D", players=players)
    for position in flips:
        game = game.flip(position)
    assert Counter(exact.next_turn(game.view)._asdict()) == by_trying_every_flip(game)


def test_a_lone_pair_is_certain():
    assert exact.first_turn(rules=Rules(pairs=1, dinosaurs=0)) == (1, 0, 0)


def test_a_lone_dinosaur_is_certain():
    assert exact.next_turn(Game.from_layout("N1 Q1 D").flip(0).flip(1).view) == (0, 1, 0)


def test_a_finished_game_has_no_next_turn():
    with pytest.raises(ValueError, match="game is over"):
        exact.next_turn(Game.from_layout("N1 Q1").flip(0).flip(1).view)


def test_a_game_is_not_a_view():
    with pytest.raises(ValueError, match=r"game\.view"):
        exact.next_turn(Game.new())
