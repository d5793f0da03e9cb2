from random import Random

import pytest
from ipywidgets import Button
from ipywidgets.widgets.widget import _instances

from numdino import Game, Rules
from numdino.widgets import Board
from numdino.widgets.pages.play import PlayScreen
from numdino.words import LANGUAGES
from tests.pages import Tab, places

AT = places(7)


def play(query="players=2&seed=7", **options):
    return Tab(PlayScreen(), query, **options)


def finish(tab):
    """Play every child's turn perfectly."""
    while not tab.view.game.is_over:
        game = tab.view.game
        first, down = game.view.first_tile, game.view.face_down
        tab.tap(next(p for p in down if first is None or game._layout[p].matches(first)))
        tab.wait()
        tab.act("answer", "yes")
        tab.wait()


def test_a_link_opens_on_the_board_of_its_seed():
    tab = play("players=3&pairs=5&extra_turn=1&end_at_last_pair=1&seed=7")
    rules = Rules(pairs=5, dinosaurs=2, extra_turn=True, end_at_last_pair=True)
    assert tab.view.game == Game.new(players=3, rules=rules, seed=7)
    assert tab.tiles == ["nd-down"] * 12
    assert not tab.select(".nd-note, .nd-setup")


@pytest.mark.parametrize(
    "bad",
    [
        "players=9",
        "pairs=0",
        "pairs=²",
        "dinosaurs=6",
        "opponent=<b>",
        "seed=x",
        "seed=--1",
        "ask=",
        "lang=xx",
        "sound=2",
    ],
)
def test_a_bad_value_falls_back_and_is_noted(bad):
    tab = play(bad)
    assert bad in tab.texts(".nd-note")[0]
    assert (tab.view.game.rules, tab.view.game.players) == (Rules(), 2)


def test_the_expert_gives_way_when_there_are_more_children():
    tab = play("players=2&opponent=expert")
    assert tab.texts(".nd-seat .nd-name") == ["Fox", "Rabbit", "Elephant"]
    assert "one child only" in tab.texts(".nd-note")[0]


def test_the_page_says_when_a_board_cannot_be_won_alone():
    assert "cannot be won alone" in play("players=1&pairs=2&dinosaurs=5").texts(".nd-note")[0]
    assert not play("players=2&pairs=2&dinosaurs=5").select(".nd-note")


def test_the_pile_is_held_back_until_the_child_has_answered_and_a_wrong_answer_costs_nothing():
    tab = play()
    tab.tap(AT["N7"], AT["Q7"])
    tab.wait()
    tab.act("answer", "no")
    tab.wait()
    assert tab.said[-8:-1] == ["one", "two", "three", "four", "five", "six", "seven"]
    assert tab.texts(".nd-height") == ["0", "0"] and tab.select(".nd-ask")
    tab.act("answer", "yes")
    tab.wait()
    assert tab.texts(".nd-height") == ["2", "0"]
    assert tab.tiles[AT["N7"]] == tab.tiles[AT["Q7"]] == "nd-gone"


def test_an_answer_far_off_brings_the_ten_frame():
    tab = play()
    tab.tap(AT["N2"], AT["Q9"])
    tab.wait()
    tab.act("answer", "yes")
    assert len(tab.select(".nd-counter[data-hint=frame] .nd-tag")) == 9


def test_alone_without_the_question_a_miss_stays_up_until_the_next_tap_and_that_tap_counts():
    tab = play("players=1&seed=7&ask=0")
    tab.tap(AT["N1"], AT["Q2"], AT["Q2"])
    assert sum("nd-up" in tile for tile in tab.tiles) == 2, "the second half of a double tap is no move"
    tab.tap(AT["N3"])
    assert [tile for tile in tab.tiles if tile != "nd-down"] == ["nd-up nd-n3"]
    assert tab.view.game.turns == 1


def test_a_later_tap_on_a_missed_tile_takes_it_for_the_next_turn():
    tab = play("players=1&seed=7&ask=0")
    tab.tap(AT["N1"], AT["Q2"])
    tab.view.play._flipped_at -= 1
    tab.tap(AT["Q2"])
    assert (tab.view.game.turns, tab.view.game.view.first) == (1, AT["Q2"])


@pytest.mark.parametrize("turn", [[AT["D"][0]], [AT["N1"], AT["Q2"]], [AT["N1"], AT["Q1"]]])
def test_when_the_turn_passes_a_tap_from_habit_does_not_spend_the_other_childs_flip(turn):
    tab = play("players=2&seed=7&ask=0")
    tab.tap(*turn)
    tab.view.play._flipped_at -= 1
    tab.tap(AT["N5"])
    assert (tab.view.game.flips, tab.last["tiles"]["open"]) == (tuple(turn), [])
    assert sum("nd-up" in tile for tile in tab.tiles) == len(turn)
    tab.wait()
    tab.tap(AT["N5"])
    assert (tab.view.game.player, tab.view.game.view.first) == (1, AT["N5"])


def test_a_dinosaur_that_passes_the_turn_stays_as_long_as_a_miss():
    dinosaur, miss = (play("players=2&seed=7&ask=0") for _ in range(2))
    dinosaur.tap(AT["N1"], AT["D"][0])
    miss.tap(AT["N1"], AT["Q2"])
    assert dinosaur.last["wait"]["seconds"] >= miss.last["wait"]["seconds"] >= 2


@pytest.mark.parametrize("in_panel", [("repeat",), ("language", "de")])
def test_the_computer_waits_while_the_grown_ups_panel_is_open(in_panel):
    tab = play("players=1&opponent=hard&seed=7")
    tab.tap(AT["D"][0])
    tab.wait(1)
    tab.act("panel")
    tab.act(*in_panel)
    tab.wait()
    assert len(tab.view.game.flips) == 1
    tab.act("panel")
    tab.wait()
    assert len(tab.view.game.flips) > 1


def test_taps_do_nothing_while_the_computer_plays():
    tab = play("players=1&opponent=hard&seed=7")
    tab.tap(AT["D"][0])
    for pauses in range(3):
        if tab.view.game.player == 1 or not pauses:
            flips = tab.view.play.session.game.flips
            tab.tap(*range(25))
            assert tab.view.play.session.game.flips == flips
        tab.wait(1)


def test_on_request_the_board_shows_what_the_computer_remembers():
    tab = play("players=1&opponent=expert&seed=7&ask=0")
    tab.tap(AT["N4"], AT["N9"])
    tab.wait(1)
    assert not tab.select(".nd-cell .nd-card") and "remembers" not in "".join(tab.last["tiles"]["names"])
    tab.act("memory")
    assert [card["class"][1] for card in tab.select(".nd-cell .nd-card")] == ["nd-p-9", "nd-p-4"]
    assert tab.last["tiles"]["names"][AT["N4"]].endswith("Robot remembers: the number 4")


def test_a_face_down_board_looks_the_same_whatever_lies_there():
    one, other = play("players=2&seed=1"), play("players=2&seed=2")
    assert (one.last["html"], one.last["tiles"], one.tiles) == (
        other.last["html"],
        other.last["tiles"],
        other.tiles,
    )


def test_the_set_up_and_the_race_choose_the_game():
    tab = play("")
    for act, arg in [
        ("players", 3),
        ("badge", 0),
        ("name", ["1", "<b>Jo</b>"]),
        ("opponent", "easy"),
        ("board", 1),
    ]:
        tab.act(act, arg)
    tab.act("go")
    tab.act("start", 1)
    assert tab.texts(".nd-seat .nd-name") == ["Cat", "<b>Jo</b>", "Frog", "Chick"]
    assert (tab.view.game.player, tab.view.game.rules) == (1, Rules(pairs=5, dinosaurs=0))


def test_a_stray_tap_on_new_game_loses_nothing():
    tab = play()
    tab.tap(AT["N7"], AT["Q7"])
    tab.act("new")
    tab.act("new")
    tab.wait()
    assert tab.select(".nd-ask")


def test_the_end_names_every_winner_and_again_deals_another_board():
    tab = play("players=2&pairs=4&dinosaurs=0&seed=7")
    first = tab.view.game
    finish(tab)
    assert tab.texts(".nd-result h2") == ["Fox and Rabbit win!"]
    tab.act("again")
    assert (tab.view.game.flips, tab.view.game.player, tab.view.game.rules) == ((), 1, first.rules)


@pytest.mark.parametrize(
    ("board", "verdict"),
    [("pairs=3&dinosaurs=0", "Fox wins!"), ("pairs=1&dinosaurs=3", "Dino wins this time!")],
)
def test_the_end_of_a_one_child_game(board, verdict):
    tab = play(f"players=1&seed=7&{board}")
    finish(tab)
    assert tab.texts(".nd-result h2") == [verdict]


def test_the_end_shows_the_pile_once_and_the_panel_has_the_pairs():
    tab = play("players=1&seed=7&pairs=3&dinosaurs=0")
    finish(tab)
    assert tab.texts(".nd-podium li > :not(.nd-tower), .nd-podium .nd-height") == ["6", "", "Fox"]
    tab.act("panel")
    assert tab.texts(".nd-pairs-found") == ["Pairs found in this game: 3"]


@pytest.mark.parametrize("seed", range(6))
def test_the_face_beside_the_verdict_is_the_winners(seed):
    tab = play(f"players=2&seed={seed}&pairs=2&dinosaurs=1&projector=1")
    finish(tab)
    (winner,) = tab.view.game.winners
    faces = [face["class"][1] for face in tab.select(".nd-cue, .nd-result h2 .nd-pic")]
    assert faces == [("nd-p-fox", "nd-p-rabbit")[winner]] * 2


def test_a_finished_game_is_one_entry_of_her_record_and_she_plays_as_her_animal():
    tab = Tab(PlayScreen(), "players=1&pairs=3&dinosaurs=0&seed=7", pupil={"picture": 11})
    assert tab.texts(".nd-seat .nd-name") == ["Cat"]
    finish(tab)
    ((_key, row),) = tab.reload().record.under("result:", dict)
    assert [row[column] for column in ("pairs", "board_pairs", "turns", "outcome")] == [3, 3, 3, "win"]


def test_only_an_adult_can_wipe():
    tab = play("players=1&pairs=3&dinosaurs=0")
    finish(tab)
    tab.act("ask_wipe")
    tab.act("wipe", {"product": "1"})
    assert tab.work
    a, b = tab.view.panel._wipe_sum
    tab.act("wipe", {"product": f" {a * b} "})
    assert (tab.work, tab.reload().view.game.flips) == ({}, ())


@pytest.mark.parametrize("seed", range(12))
def test_mashing_and_reloading_never_corrupt_a_game(seed, monkeypatch):
    rng = Random(seed)
    # The page's own unseeded shuffles descend from this seed too, so that a failure can be repeated.
    sow = Random.seed
    monkeypatch.setattr(Random, "seed", lambda self, a=None: sow(self, rng.random() if a is None else a))
    opponent = rng.choice(["", "&opponent=easy", "&opponent=expert"])
    lang = list(LANGUAGES)[seed % len(LANGUAGES)]
    tab = play(f"players={rng.randint(1, 4)}&pairs={rng.randint(1, 4)}&ask={seed % 2}&lang={lang}{opponent}")
    acts = ["answer"] * 6 + [
        "count",
        "again",
        "new",
        "go",
        "start",
        "players",
        "board",
        "memory",
        "panel",
        "repeat",
    ]
    for _ in range(300):
        before, roll = tab.view.play.session, rng.random()
        flips = before.game.flips
        if roll < 0.45:
            tab.tap(rng.randrange(25))
        elif roll < 0.7:
            tab.wait(1)
        elif roll < 0.98:
            tab.act(rng.choice(acts), rng.choice(["yes", "no", "0", "1", "9", None]))
        else:
            tab = tab.reload()
            assert (tab.view.play.session.game, tab.view.play.session.phase) == (before.game, before.phase)
        table = tab.view.play.session
        if table.id == before.id:
            assert table.game.flips[: len(flips)] == flips and len(table.game.flips) <= len(flips) + 1
        assert len(table.game.flips) - len(table.shown.flips) == (table.phase != "turn")
        assert sum("nd-up" in tile and "nd-dino" not in tile for tile in tab.tiles) <= 2
        assert "damaged" not in "".join(tab.tab)


def test_the_widgets_are_the_same_after_100_games_as_after_one():
    tab = play("players=1&pairs=2&ask=0")
    finish(tab)
    live = set(_instances)
    for _ in range(99):
        tab.act("again")
        finish(tab)
    assert set(_instances) == live
    assert len(tab.work) == 100


def test_tiles_are_stock_buttons_that_share_a_layout_and_a_style():
    board = Board(seed=7)
    tiles = board.play._tiles._grid.children
    assert {type(tile) for tile in tiles} == {Button} and len(tiles) == 25
    assert len({(tile.layout, tile.style) for tile in tiles}) == 1
    seen = []
    board.observe(lambda change: seen.append(change.new.view.first), "game")
    tiles[AT["N3"]].click()
    assert seen == [AT["N3"]]
    board.close()
    assert not any(tile.comm for tile in tiles)


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"players": 5}, "players must be"),
        ({"rules": Rules(pairs=11)}, "pairs on a screen"),
        ({"opponent": "greedy"}, "easy, medium"),
        ({"players": 2, "opponent": "expert"}, "one child only"),
        ({"ask": "no"}, "ask must be"),
    ],
)
def test_a_bad_board_says_what_is_wrong(options, why):
    with pytest.raises(ValueError, match=why):
        Board(**options)
