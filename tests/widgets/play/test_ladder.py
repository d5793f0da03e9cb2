"""The boards that the set-up offers, and who starts on which."""

from itertools import pairwise

import pytest

from numdino import Rules, exact
from numdino.engine import BOARDS
from numdino.engine.rules import PRINTED
from numdino.words.names import NAMES
from tests.serving import REPOSITORY
from tests.widgets.play.test_play import finish, play


def start_alone(tab):
    tab.act("players", 1)
    tab.act("go")
    return tab.view.game.rules


def test_every_board_is_kind_to_a_child_alone_as_the_manual_says():
    manual = (REPOSITORY / "docs" / "game.md").read_text("utf-8")
    for board in BOARDS:
        some, perfect = exact.solo("medium", rules=board), exact.solo(1.0, rules=board)
        assert exact.game_length(1.0, rules=board)[1] == 0
        assert some.win_chance > 0.6 and perfect.pair_chances[0] < 0.1
        row = f"| {some.win_chance:.0%} | {some.mean_turns:.0f} | {perfect.pair_chances[0]:.0%} |"
        assert f"| {board.pairs} | {board.dinosaurs} {row}" in manual
    assert all(0 < after.size - before.size <= 5 for before, after in pairwise(BOARDS))
    one_dinosaur = Rules(pairs=4, dinosaurs=1)
    assert f"{exact.game_length(1.0, rules=one_dinosaur)[1]:.0%} of games on the first turn" in manual


def test_a_new_child_starts_low_and_each_win_offers_the_next_board():
    tab = play("lang=en")
    start_alone(tab)
    for board, following in zip(BOARDS, [*BOARDS[1:], PRINTED], strict=True):
        assert tab.reload().view.game.rules == board
        finish(tab)
        assert bool(tab.select("[data-act=bigger]")) == (board != PRINTED)
        assert start_alone(play("", work=dict(tab.work))) == following
        tab.act("bigger")


def test_the_printed_game_is_one_tap_away():
    tab = play("")
    tab.act("board", tab.select("[data-act=board]")[-1]["data-arg"])
    assert start_alone(tab.reload()) == PRINTED


@pytest.mark.parametrize(
    ("query", "board"),
    [
        *((query, PRINTED) for query in ("players=1", "seed=7", "ask=0", "opponent=easy", "projector=1")),
        ("extra_turn=1", Rules(extra_turn=True)),
        ("dinosaurs=2", Rules(dinosaurs=2)),
        ("pairs=4&dinosaurs=1", Rules(pairs=4, dinosaurs=1)),
    ],
)
def test_a_link_that_speaks_of_the_game_keeps_its_board(query, board):
    assert start_alone(play(query)) == board


def test_no_bigger_board_is_offered_under_a_link_that_names_the_board():
    tab = play("players=1&pairs=3&dinosaurs=0")
    finish(tab)
    tab.act("bigger")
    assert tab.select(".nd-result .nd-confetti") and not tab.select("[data-act=bigger]")


def test_a_loss_brings_neither_confetti_nor_a_bigger_board():
    tab = play("")
    tab.act("board", 2)
    start_alone(tab)
    for position, tile in enumerate(tab.view.game._layout):
        if tile.is_dinosaur:
            tab.tap(position)
            tab.wait()
    assert tab.select(".nd-result .nd-nest") and not tab.select(".nd-confetti, [data-act=bigger]")
    assert start_alone(play("", work=tab.work)) == BOARDS[0]


def test_the_set_up_shows_the_animals_that_would_play():
    tab = play("", pupil={"picture": 3})
    faces = [
        face["class"][1].removeprefix("nd-p-") for face in tab.select("[data-act=players][data-arg='3'] i")
    ]
    tab.act("players", 3)
    assert [NAMES[face] for face in faces] == [
        field["placeholder"] for field in tab.select("[data-act=name]")
    ]
