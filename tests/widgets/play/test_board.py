"""A Board in a notebook: its opponents, given positions, and those who observe it."""

from functools import partial
from random import Random

import pytest

from numdino import Game, Rules
from numdino.players import guard
from numdino.widgets import Board
from numdino.widgets.counting import Counting
from numdino.widgets.play import board as board_module
from tests.pages import Tab, places

AT = places(7)
MISS = (AT["N1"], AT["Q2"])


@pytest.fixture(autouse=True)
def new_kernel():
    board_module._made.clear()


def show(tab=None, **options):
    """A board in a fresh tab, or in `tab` once more."""
    stores = {"tab": tab.tab, "device": tab.device} if tab else {}
    return Tab(Board(**{"seed": 7, "ask": False} | options), page="own", **stores)


def reload(tab, **options):
    board_module._made.clear()
    return show(tab, **options)


def lowest(view, rng):
    return view.face_down[0]


def careless(view, rng):
    unseen = [position for position in view.face_down if position > 99]
    return rng.choice(unseen)


@pytest.mark.parametrize(
    ("opponent", "name", "picture"),
    [
        (lowest, "lowest", "laptop"),
        (partial(lowest), "lowest", "laptop"),
        (lambda view, rng: view.face_down[0], "Your player", "laptop"),
        (0.5, "Owl 0.5", "owl"),
        (0, "Owl 0", "owl"),
    ],
)
def test_an_own_opponent_has_a_name_and_a_picture_and_plays_on_after_a_reload(opponent, name, picture):
    tab = show(opponent=opponent)
    tab.tap(*MISS)
    tab.wait(1)
    tab = reload(tab, opponent=opponent)
    assert tab.texts(".nd-seat .nd-name") == ["Fox", name] and tab.select(f".nd-seat .nd-p-{picture}")
    assert tab.view.game.flips == MISS
    tab.wait()
    assert (tab.view.game.turns, tab.view.game.player) == (2, 0)


@pytest.mark.parametrize(("memory", "remembered"), [(0, set()), (1, set(MISS))])
def test_a_memory_remembers_as_much_as_it_is_given(memory, remembered):
    tab = show(opponent=memory)
    tab.tap(*MISS)
    assert reload(tab, opponent=memory).view.play.session.computer.remembered == remembered


@pytest.mark.parametrize(
    ("strategy", "parts"),
    [
        (careless, ["IndexError", f"line {careless.__code__.co_firstlineno + 2}", "rng.choice(unseen)"]),
        (lambda view, rng: None, ["It returned None", "from line"]),
        (lambda view, rng: "<b>", ["It returned '<b>'"]),
        (lambda view, rng: 25, ["It returned 25", "24"]),
        (lambda view: 0, ["TypeError", "positional argument"]),
    ],
)
def test_a_faulty_strategy_stops_with_its_cause_and_line(strategy, parts):
    tab = show(opponent=strategy)
    tab.tap(*MISS)
    tab.wait()
    (message,) = tab.texts(".nd-stopped pre")
    assert [part for part in parts if part not in message] == []
    assert reload(tab, opponent=strategy).view.game.flips == MISS


def test_a_strategy_that_never_answers_is_stopped(monkeypatch):
    def endless(view, rng):
        while view:
            rng.random()

    monkeypatch.setattr(guard, "SECONDS_A_FLIP", 0.01)
    tab = show(opponent=endless)
    tab.tap(*MISS)
    tab.wait()
    assert "never end" in tab.texts(".nd-stopped pre")[0]


def test_a_lesson_sets_the_language_unless_the_link_does():
    assert show(lang="de").texts(".nd-seat .nd-name")[0] == "Fuchs"
    assert Tab(Counting(lang="de"), "lang=fr").view.lang == "fr"


def test_the_corrected_strategy_takes_over_the_stopped_game():
    tab = show(opponent=lambda view, rng: 0)
    tab.tap(*MISS)
    tab.wait()
    assert "already face up" in tab.texts(".nd-stopped pre")[0]
    tab = show(tab, opponent=lambda view, rng: view.face_down[0])
    tab.wait()
    assert tab.view.game.flips == (*MISS, 0, 1) and not tab.select(".nd-stopped")


def test_a_given_game_is_played_on_by_a_computer_that_saw_its_flips_and_gives_no_result():
    game = Game.from_layout("N1 Q1 N2 Q2").flip(0).flip(2).flip(1)
    tab = show(game=game, opponent="hard")
    assert (tab.view.game, tab.view.play.session.computer.remembered) == (game, {0, 2})
    tab.wait()
    tab = reload(tab, game=game, opponent="hard")
    tab.tap(2, 3)
    assert tab.view.game.piles == (2, 2) and not tab.work
    other = Game.from_layout("N1 Q1 N2 Q2")
    assert reload(tab, game=other, opponent="hard").view.game == other


def test_a_board_plays_on_from_an_earlier_position():
    tab = show(players=2)
    tab.tap(MISS[0])
    earlier = tab.view.game
    tab.tap(MISS[1])
    tab.view.play_on(earlier)
    assert tab.view.game == reload(tab, players=2).view.game == earlier
    assert [tile for tile in tab.tiles if tile != "nd-down"] == ["nd-up nd-n1"]


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"opponent": 1.5}, "memory must be"),
        ({"opponent": [1]}, "a function of"),
        ({"game": "N1 Q1"}, "game must be a Game"),
        ({"game": Game.new(players=1), "opponent": 0.5}, "no seat"),
        ({"game": Game.new(), "players": 3}, "its own players"),
        ({"game": Game.new(rules=Rules(pairs=11))}, "pairs on a screen"),
        ({"game": Game.from_layout("N11 Q11")}, "number on a screen"),
    ],
)
def test_a_bad_opponent_or_game_says_what_is_wrong(options, why):
    with pytest.raises(ValueError, match=why):
        Board(**options)


@pytest.mark.parametrize("seed", range(4))
def test_an_observer_sees_every_flip_at_once_even_in_a_pause_and_after_a_reload(seed):
    rng, tab, seen = Random(seed), show(), []
    tab.view.observe(lambda change: seen.append(change.new), "game")
    while len(seen) < 12 and not tab.view.game.is_over:
        tab.tap(rng.choice(tab.last["tiles"]["open"]))
        assert seen[-1] == tab.view.play.session.game and len(seen) == len(seen[-1].flips)
    board_module._made.clear()
    board, later = Board(seed=7, ask=False), []
    board.observe(lambda change: later.append(change.new), "game")
    Tab(board, page="own", tab=tab.tab)
    assert later == seen[-1:]


def test_an_observer_does_not_learn_the_answer_to_an_open_question():
    tab = show(ask=True)
    tab.tap(AT["N7"], AT["Q7"])
    tab.wait()
    assert tab.view.game.piles == (0,)
    tab.act("answer", "yes")
    assert tab.view.game.piles == (2,)


def test_the_grid_button_asks_before_it_gives_a_game_up():
    tab = show()
    tab.tap(*MISS)
    for way_back in ("no", None):
        tab.act("new")
        assert tab.select(".nd-confirm") and tab.view.game.flips == MISS
        tab.act("new", way_back)
        tab.act("new", "yes")
        assert not tab.select(".nd-confirm") and tab.view.game.flips == MISS
    tab.act("new")
    tab.act("new", "yes")
    assert tab.view.game.flips == () and not tab.select(".nd-confirm")


def test_start_again_forgets_the_saved_game_even_before_the_board_is_shown():
    tab = show()
    tab.tap(*MISS)
    stored = dict(tab.tab)
    tab.view.start_again()
    assert tab.view.game == reload(tab).view.game == Game.new(players=1, seed=7)
    board_module._made.clear()
    board = Board(seed=7, ask=False)
    board.start_again()
    assert Tab(board, page="own", tab=stored).view.game.flips == ()


def test_start_again_begins_a_new_round_at_the_first_level():
    tab = Tab(Counting(), page="own")
    for _ in range(3):
        tab.act("answer", tab.view.rounds.question.task.answer)
        tab.wait()
    assert (tab.view.rounds.round.done, tab.view.rounds.round.level) == (3, 4)
    tab.view.start_again()
    assert tab.view.rounds.round.level == 3 and not tab.select(".nd-steps .nd-p-star")
