"""What the review says, read back from the page and held against `exact.win_chance`."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from random import Random

import pytest

from numdino import Game, Rules, exact
from numdino.engine.replay import positions
from numdino.players.memory import MemoryPlayer
from numdino.widgets import Review
from tests.pages import Tab

BOARDS = [
    Rules(pairs=4, dinosaurs=2),
    Rules(pairs=5, dinosaurs=3),
    Rules(pairs=4, dinosaurs=1, extra_turn=True, end_at_last_pair=True),
    Rules(pairs=4, dinosaurs=0),
]


def seeded_game(players, seed):
    rng, game = Random(seed), Game.new(players=players, rules=BOARDS[seed % 4], seed=seed)
    player = MemoryPlayer(rng.choice([0.1, 0.5, 1]))
    while not game.is_over:
        game = game.flip(player.choose(game.view, rng))
        player.watch(game.events, rng)
    return game


@cache
def chance(game, seat):
    share = exact.win_chance(game.view)
    return share if game.player == seat else 1 - share


def worth(game, position, seat):
    unseen = [at for at in game.view.face_down if at not in game.view.seen]
    alike = unseen if position in unseen else [position]
    return sum(chance(game.flip(at), seat) for at in alike) / len(alike)


def advised(view, text):
    """The positions that the sentence tells her to turn."""
    known = view.known
    numbers = Counter(tile.number for tile in known.values())
    if found := re.search(r"the other (\d+)", text):
        assert view.first_tile.number == int(found[1])
        return [at for at, tile in known.items() if tile.matches(view.first_tile)]
    if found := re.search(r"both tiles with (\d+)", text):
        assert view.first is None and numbers[int(found[1])] == 2
        return [at for at, tile in known.items() if tile.number == int(found[1])]
    if "nobody had seen" in text:
        return [at for at in view.face_down if at not in known]
    if "begin with" in text:
        assert view.first is None
        return [at for at, tile in known.items() if numbers[tile.number] == 1]
    assert "miss on purpose" in text
    return [at for at, tile in known.items() if not tile.matches(view.first_tile)]


def check(game, seat, review):
    """Returns the first words of the verdict."""
    games, (text,) = positions(game), review.texts(".nd-review-verdict p")
    chances = [chance(then, seat) for then in games]
    costs = {
        flip: chances[flip - 1] - worth(games[flip - 1], shown.position, seat)
        for flip, shown in enumerate(game.history, 1)
        if shown.player == seat
    }
    won, has_mistake = game.winners == (seat,), max(costs.values()) > 0
    assert text.count(".") - len(re.findall(r"\d\.\d", text)) <= 2
    assert text.startswith("You won") == won
    assert ("could have been sure to win" in text) == (not won and 1 in chances)
    assert ("never sure" in text) == (1 not in chances)
    assert (
        ("None of your choices" in text) == (not has_mistake) == (not review.select("[data-act=costliest]"))
    )
    flip = int(found[1]) if (found := re.search(r"flip (\d+)", text)) else 0
    if "sure of it after" in text:
        assert chances[flip - 1] < 1 == min(chances[flip:])
    if "until the last flip" in text:
        assert chances[-2] < 1
    if "from the start" in text:
        assert min(chances) == 1
    if has_mistake:
        before = games[flip - 1]
        assert {worth(before, at, seat) for at in advised(before.view, text)} == {chances[flip - 1]}
        if "slipped" in text:
            assert chances[flip - 1] == 1 > max(chances[flip:]) and costs[flip] > 0
            costs = {later: cost for later, cost in costs.items() if later >= flip}
        else:
            assert costs[flip] == max(costs.values())
        if "sure win at risk" in text:
            assert chances[flip - 1] == 1
        if shown := re.search(r"from ([\d.]+)% to ([\d.]+)%", text):
            truth = 100 * chances[flip - 1], 100 * (chances[flip - 1] - costs[flip])
            assert [*map(Fraction, shown.groups())] == pytest.approx(truth, abs=0.51) and shown[1] != shown[2]
        check_the_retry(games, seat, costs, review)
    return re.match(r"\D+?[,.] \w+", text)[0]


def check_the_retry(games, seat, costs, review):
    review.act("costliest")
    flip = int(re.search(r"Flip (\d+)", review.texts(".nd-review-told")[0])[1])
    before = games[flip - 1]
    assert costs[flip] == max(costs.values())
    best = max(before.view.face_down, key=lambda at: worth(before, at, seat))
    for position in (games[flip].flips[-1], best):
        review.act("retry_tile", position)
        assert ("Yes!" in review.texts(".nd-review-told")[0]) == (position == best)


@pytest.mark.parametrize(("players", "games"), [(1, 60), (2, 30)])
def test_every_sentence_agrees_with_the_exact_chances(players, games):
    met = set()
    for seed in range(games):
        game = seeded_game(players, seed)
        review = Tab(Review(game).children[0])
        for seat in range(players):
            review.act("review_seat", seat)
            met.add(check(game, seat, review))
    # Alone, only a pair that would make the win sure is ever at stake.
    assert ("The win was never sure, but" in met) == (players == 2)
    assert met >= {
        "You could have been sure to win, but",
        "The win was never sure. None",
        "You won, and",
        "You won, but",
    }


def verdict(layout, flips, players=1):
    game = Game.from_layout(layout, players=players)
    for position in flips:
        game = game.flip(position)
    return Tab(Review(game).children[0]).texts(".nd-review-verdict p")[0]


def test_a_game_under_way_and_a_board_that_cannot_be_won():
    assert verdict("N1 N2 Q1 Q2 D", [0, 1]) == "If you forget nothing, your chance from here is 67%."
    assert verdict("N1 N2 Q1 Q2 D", [0, 1, 2]) == "If you forget nothing, you are sure to win from here."
    assert "cannot be won" in verdict("N1 Q1 D D", [2, 3])
