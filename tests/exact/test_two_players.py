from collections import defaultdict
from fractions import Fraction
from itertools import permutations, product

import pytest

from numdino import Game, Rules, exact
from numdino.exact.flips import DuelState, Flip
from numdino.exact.study import endings, flip_shares

KINDS = list(product(("greedy", "expert"), repeat=2))
HOUSES = [{"extra_turn": extra, "end_at_last_pair": end} for extra in (False, True) for end in (False, True)]


@pytest.mark.parametrize(
    ("starter", "second", "house", "share"),
    [
        ("greedy", "greedy", {}, 0.4986774978),
        ("greedy", "expert", {}, 0.4247753138),
        ("expert", "greedy", {}, 0.5819845071),
        ("expert", "expert", {}, 0.4980243397),
        ("greedy", "greedy", {"extra_turn": True}, 0.5031708513),
        ("expert", "expert", {"end_at_last_pair": True}, 0.4962429664),
    ],
)
def test_the_reference_values(starter, second, house, share):
    assert exact.duel(starter, second, rules=Rules(**house)) == pytest.approx(share, abs=5e-11)


def test_tiny_boards_give_small_fractions():
    shares = [exact.duel("greedy", "greedy", rules=Rules(pairs=pairs, dinosaurs=1)) for pairs in (1, 2)]
    assert shares == [Fraction(1, 3), Fraction(3, 5)]


def by_every_layout(games, kinds, solved, first_was_new=False):
    """The starter's share over `games`, which look alike so far. An expert tries every tile that it may."""
    game = games[0]
    if game.is_over:
        return Fraction(0 in game.winners, len(game.winners))
    view = game.view
    tiles = frozenset(view.seen.values()), frozenset(view.known.values()), view.first_tile, game.dinosaur_pile
    state = tiles, game.player, game.piles, game.figure, first_was_new
    if state not in solved:
        known = view.known
        # Over all layouts one unseen position is as good as another.
        new = [place for place in view.face_down if place not in known][:1]
        wanted = [view.first_tile] if view.first_tile else known.values()
        sure = [place for place, tile in known.items() if any(tile.matches(other) for other in wanted)]
        if kinds[game.player] == "greedy":
            options = (sure or new)[:1]
        else:
            options = new + (list(known) if view.first is None or first_was_new else sure)
        shares = []
        for place in options:
            by_tile = defaultdict(list)
            for then in (game.flip(place) for game in games):
                by_tile[then.events[0].tile].append(then)
            total = sum(
                len(alike) * by_every_layout(alike, kinds, solved, view.first is None and place in new)
                for alike in by_tile.values()
            )
            shares.append(total / len(games))
        solved[state] = min(shares) if game.player else max(shares)
    return solved[state]


@pytest.mark.parametrize(
    ("pairs", "dinosaurs", "house"),
    [(3, 0, {}), (2, 3, {}), (2, 3, {"extra_turn": True})]
    + [(*board, house) for board in ((1, 2), (2, 0), (2, 2)) for house in HOUSES],
    ids=str,
)
def test_the_recursion_agrees_with_a_search_of_every_layout(pairs, dinosaurs, house):
    rules = Rules(pairs=pairs, dinosaurs=dinosaurs, **house)
    layouts = set(permutations(map(str, rules.tiles)))
    games = [Game.from_layout(" ".join(layout), rules=rules) for layout in layouts]
    found = [exact.duel(*kinds, rules=rules) for kinds in KINDS]
    assert found == [by_every_layout(games, kinds, {}) for kinds in KINDS]
    # Seven tiles are the fewest on which the expert does better than the greedy player.
    assert (len(set(found)) > 1) == (rules.size == 7)


@pytest.mark.parametrize("kinds", KINDS)
@pytest.mark.parametrize("house", HOUSES, ids=str)
@pytest.mark.parametrize("dinosaurs", [0, 2])
def test_following_the_chances_forward_gives_the_same_share(kinds, house, dinosaurs):
    rules = Rules(pairs=4, dinosaurs=dinosaurs, **house)
    ends = endings(*kinds, rules=rules)
    assert ends.starter_wins + ends.draw + ends.second_wins == 1
    assert ends.starter_wins + ends.draw / 2 == exact.duel(*kinds, rules=rules)


def test_the_printed_game_has_no_draw_and_the_figure_often_decides():
    ends = endings("greedy", "greedy")
    assert ends.draw == 0
    assert ends.figure_decides == ends.margins[1] + ends.margins[-1] > Fraction(1, 3)


def test_it_can_pay_to_turn_a_known_tile():
    # Three pairs are left. One tile was known, and this turn has shown a tile of another pair.
    table = DuelState(unknown=1, half=2, known=0, dinosaurs=0, first=Flip.SINGLE, first_was_new=True)
    shares = flip_shares(table)
    assert shares[Flip.IDLE] > shares[Flip.NEW]


@pytest.mark.parametrize("kind", ["easy", "Greedy", None, ["expert"]])
def test_an_unknown_player_is_refused(kind):
    with pytest.raises(ValueError, match='"hard" or "expert"'):
        exact.duel("greedy", kind)


def test_a_refusal_names_the_limit():
    with pytest.raises(ValueError, match="at most 15 pairs and 8 dinosaurs"):
        exact.duel("expert", "expert", rules=Rules(pairs=16))
