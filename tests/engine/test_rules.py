import pytest

from numdino import Game, IllegalFlip, Rules
from numdino.engine import DINOSAUR, DinosaurMet, Ended, Missed, PairFound, Shown, Tile, TurnedBack

N1, Q1, N2, Q2 = Tile("N", 1), Tile("Q", 1), Tile("N", 2), Tile("Q", 2)


def play(layout, *flips, players=2, starter=0, **house):
    game = Game.from_layout(layout, players=players, starter=starter, rules=Rules(**house))
    for position in flips:
        game = game.flip(position)
    return game


def test_the_box_holds_ten_pairs_and_five_dinosaurs():
    names = [f"{kind}{number}" for kind in "NQ" for number in range(1, 11)] + ["D"] * 5
    assert [str(tile) for tile in Rules().tiles] == names


def test_a_first_tile_stays_up_and_the_turn_goes_on():
    game = play("N1 Q1 D", 0)
    assert (game.player, game.view.face_up, game.view.face_down) == (0, {0: N1}, (1, 2))
    assert game.events == (Shown(0, 0, N1),)


def test_a_dinosaur_first_ends_the_turn_stays_up_and_gives_the_figure():
    game = play("N1 Q1 D", 2)
    assert (game.player, game.figure, game.dinosaur_pile, game.view.face_up) == (1, 0, 1, {2: DINOSAUR})


def test_a_dinosaur_second_turns_the_first_tile_back():
    game = play("N1 Q1 D", 0, 2)
    assert (game.player, game.figure, game.view.face_down) == (1, 0, (0, 1))
    assert game.events == (Shown(0, 2, DINOSAUR), DinosaurMet(0, 2), TurnedBack(0, N1))


@pytest.mark.parametrize("flips", [(0, 1), (1, 0)])
def test_a_pair_in_either_order_is_two_high_and_earns_no_extra_turn(flips):
    game = play("N1 Q1 N2 Q2", *flips)
    assert (game.piles, game.player, game.view.face_down, game.view.face_up) == ((2, 0), 1, (2, 3), {})
    assert isinstance(game.events[1], PairFound)


@pytest.mark.parametrize(
    "flips", [(0, 3), (0, 2), (1, 3)], ids=["another quantity", "two numerals", "two quantities"]
)
def test_a_miss_is_turned_back(flips):
    game = play("N1 Q1 N2 Q2", *flips)
    assert (game.piles, game.player, game.view.face_down) == ((0, 0), 1, (0, 1, 2, 3))
    assert [type(event) for event in game.events] == [Shown, Missed, TurnedBack, TurnedBack]


def test_the_figure_moves_to_whoever_turned_the_latest_dinosaur():
    assert play("D D N1 Q1", 0, 1).figure == 1


def test_play_goes_round_from_the_starter():
    assert [play("D D D D N1 Q1", *range(n), players=4, starter=2).player for n in range(5)] == [
        2,
        3,
        0,
        1,
        2,
    ]


def test_dinosaurs_left_after_the_last_pair_are_turned_one_per_turn():
    game = play("N1 Q1 D D", 0, 1, 2)
    assert (game.is_over, game.winners, game.figure, game.piles) == (False, None, 1, (2, 0))
    game = game.flip(3)
    assert (game.is_over, game.figure, game.piles, game.winners) == (True, 0, (3, 0), (0,))
    assert game.events[-1] == Ended((0,))


def test_the_figure_breaks_a_tie():
    game = play("N1 Q1 N2 Q2 D D", 0, 1, 2, 3, 4, 5)
    assert (game.piles, game.winners) == ((2, 3), (1,))


def test_equal_piles_share_the_win():
    game = play("N1 Q1 N2 Q2 D", 0, 1, 2, 3, 4, players=3)
    assert (game.piles, game.winners) == ((2, 2, 1), (0, 1))


def test_alone_a_dinosaur_leaves_the_board_and_nobody_holds_the_figure():
    game = play("N1 Q1 D D", 2, players=1)
    assert (game.figure, game.dinosaur_pile, game.view.face_up, game.view.face_down) == (
        None,
        1,
        {},
        (0, 1, 3),
    )


@pytest.mark.parametrize(("pairs", "winners"), [(2, ()), (3, (0,))])
def test_alone_the_fifth_dinosaur_ends_the_game_and_three_pairs_win(pairs, winners):
    game = play("N1 Q1 N2 Q2 N3 Q3 D D D D D", *range(2 * pairs), *range(6, 11), players=1)
    assert (game.winners, game.dinosaur_won) == (winners, not winners)


def test_alone_finding_every_pair_does_not_end_the_game():
    assert not play("N1 Q1 D", 0, 1, players=1).is_over


def test_alone_equal_piles_are_a_draw():
    game = play("N1 Q1 D D", 0, 1, 2, 3, players=1)
    assert (game.is_over, game.winners, game.dinosaur_won) == (True, (), False)


def test_alone_without_dinosaurs_the_last_pair_ends_the_game():
    assert play("N1 Q1", 0, 1, players=1).winners == (0,)


def test_extra_turn_is_for_a_pair_only():
    assert play("N1 Q1 N2 Q2 D", 0, 1, extra_turn=True).player == 0
    assert play("N1 Q1 N2 Q2 D", 0, 2, extra_turn=True).player == 1
    assert play("N1 Q1 N2 Q2 D", 4, extra_turn=True).player == 1


def test_end_at_last_pair_leaves_dinosaurs_unturned():
    assert play("N1 Q1 D", 0, 1, end_at_last_pair=True).piles == (2, 0)
    game = play("N1 Q1 D D", 2, 0, 1, end_at_last_pair=True)
    assert (game.piles, game.winners) == ((1, 2), (1,))


def test_alone_with_end_at_last_pair_only_turned_dinosaurs_count():
    game = play("N1 Q1 D D D", 2, 0, 1, players=1, end_at_last_pair=True)
    assert (game.dinosaur_pile, game.winners) == (1, (0,))


def test_some_boards_cannot_be_won_alone():
    assert not Rules(pairs=2, dinosaurs=5).can_be_won_alone
    assert not Rules(pairs=2, dinosaurs=4).can_be_won_alone
    assert Rules(pairs=2, dinosaurs=3).can_be_won_alone
    assert Rules(pairs=2, dinosaurs=5, end_at_last_pair=True).can_be_won_alone


def test_a_seed_gives_the_same_board_for_ever():
    layout = "N9 D N7 Q1 N4 Q2 Q5 D N2 Q6 D N1 N6 Q10 Q3 N10 N8 N5 Q9 Q7 N3 Q4 D Q8 D"
    assert Game.new(seed=7) == Game.from_layout(layout)
    assert Game.new() != Game.new()


def test_what_is_shown_of_a_game_holds_no_hidden_face():
    one, other = play("N1 Q1 N2 Q2 D", 0, 2, 4), play("N1 Q2 N2 Q1 D", 0, 2, 4)
    assert one.view == other.view
    assert one.view.seen == {0: N1, 2: N2, 4: DINOSAUR}
    assert (repr(one), one._repr_svg_()) == (repr(other), other._repr_svg_())
    assert one.flip(1)._repr_svg_() != other.flip(1)._repr_svg_()


@pytest.mark.parametrize(
    ("flips", "why"),
    [
        ((0, 0), "already face up"),
        ((4, 4), "already face up"),
        ((0, 1, 0), "left the board"),
        ((0, 1, 2, 3, 4, 0), "game is over"),
        *[((position,), "from 0 to 4") for position in (5, -1, "0", 1.0, True, None)],
    ],
)
def test_an_illegal_flip_says_why(flips, why):
    with pytest.raises(IllegalFlip, match=why):
        play("N1 Q1 N2 Q2 D", *flips)


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: Rules(pairs=0), "pairs must be"),
        (lambda: Rules(pairs=10**9), "1,000"),
        (lambda: Rules(dinosaurs=-1), "dinosaurs must be"),
        (lambda: Rules(extra_turn="no"), "True or False"),
        (lambda: Game.new(players=0), "players must be"),
        (lambda: Game.new(starter=2), "starter must be"),
        (lambda: Game.new(seed="7"), "seed must be"),
        (lambda: Game.new(rules=10), "rules must be"),
        (lambda: Game.from_layout("N1 Q2"), "Q1 is missing"),
        (lambda: Game.from_layout("N1 Q1 N1 Q1"), "2 times"),
        (lambda: Game.from_layout("N1 Q1 X"), "'X' is not a tile"),
        (lambda: Game.from_layout("D"), "at least one pair"),
        (lambda: Game.from_layout(None), "is text"),
    ],
)
def test_a_malformed_argument_says_what_is_wrong(make, why):
    with pytest.raises(ValueError, match=why) as error:
        make()
    assert not isinstance(error.value, IllegalFlip)
