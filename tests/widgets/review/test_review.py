import re
import subprocess
import sys
from fractions import Fraction
from random import Random

import pytest

from numdino import Game, Rules, exact
from numdino.widgets import Board
from numdino.widgets.course.live import Odds, YourGame
from numdino.widgets.lesson import board_with_odds, board_with_review
from numdino.widgets.pages.play import PlayScreen
from numdino.widgets.play import board as board_module
from numdino.widgets.review.follower import Follower
from numdino.widgets.review.view import Review
from numdino.words import LANGUAGES
from tests.exact.test_position import careless_game
from tests.pages import Tab, places
from tests.serving import REPOSITORY

SMALL = "pairs=3&dinosaurs=1&seed=7&ask=0"
AT = places(7, Rules(pairs=3, dinosaurs=1))
# She sees N1, later turns its partner, and then the dinosaur.
LOST = (AT["N1"], AT["N2"], AT["Q1"], AT["D"][0])


def open_lesson(query=SMALL, *, tab=None, odds_first=False):
    board_module._made.clear()  # A page that is opened again has a new kernel.
    board, odds = board_with_odds().children
    early = odds_first and Tab(odds, query, page="lesson")
    return Tab(board, query, page="lesson", tab=tab), early or Tab(odds, query, page="lesson")


def play(board, positions):
    for position in positions:
        board.tap(position)
        board.wait()


def assert_up_to_date(board, odds):
    game = board.view.game
    if not game.is_over:
        truth = [*exact.next_turn(game.view), *exact.next_turn(game.view, remembering=True)]
        assert [*map(Fraction, odds.texts("tbody td"))] == truth
    assert odds.last["html"] == Tab(Follower(board.view, odds=True)).last["html"]


@pytest.mark.parametrize("seed", range(4))
def test_the_odds_are_right_after_taps_in_a_pause_new_games_and_reloads(seed):
    rng, query = Random(seed), f"pairs=4&dinosaurs=2&ask=0&players={seed % 2 + 1}"
    board, odds = open_lesson(query)
    for _ in range(60):
        luck = rng.random()
        if luck < 0.1:
            board, odds = open_lesson(query, tab=board.tab, odds_first=luck < 0.05)
        elif luck < 0.3:
            board.wait(1)
            board.act("again")
        else:
            board.tap(rng.randrange(10))
        assert_up_to_date(board, odds)


def test_the_two_chances_start_together_and_part():
    board, odds = open_lesson()
    assert odds.texts(".nd-mind b") == ["14%", "14%"]
    play(board, LOST[:2])
    assert odds.texts(".nd-mind b") == ["14%", "50%"]
    assert "2 in 5 match one that you have" in odds.texts(".nd-reasons p")[1]
    play(board, LOST[2:3])
    assert odds.texts(".nd-mind b") == ["17%", "100%"]
    forget, remember = (odds.select(f"path.nd-plot-{mind}")[0]["d"] for mind in ("forget", "remember"))
    assert (forget, remember) == ("M0.00 85.71L11.11 85.71L16.67 83.33", "M0.00 85.71L11.11 50.00L16.67 0.00")


def test_the_review_opens_on_the_slip_and_lets_her_try_that_flip_again():
    board, odds = open_lesson()
    play(board, LOST[:3])
    odds.act("review")
    assert not odds.select(".nd-review")
    play(board, LOST[3:])
    assert odds.texts(".nd-found-told") == ["You found 0 pairs. "]
    odds.act("review")
    assert odds.texts(".nd-review-verdict p") == [
        "You could have been sure to win, but it slipped away at flip 4. "
        "You had seen the other 1, and could have taken the pair."
    ]
    assert "nd-slot-better" in odds.select(".nd-slot")[AT["N1"]]["class"]
    assert "from 100% to 75%" in odds.texts(".nd-review-told")[0] and "−" not in odds.texts(".nd-review")[0]
    odds.act("luck_and_play")
    assert odds.texts(".nd-review-told .nd-plot-key") == ["Play −25.0", "Luck −75.0"]

    odds.act("costliest")
    assert len(odds.select("button.nd-slot")) == 6 and not odds.select(".nd-slot-better")
    for arg in (AT["Q1"], "99", None, ["1"]):
        odds.act("retry_tile", arg)
    assert len(odds.select(".nd-review-told p")) == 1
    for tile, told in (("N3", "gives you 75%. Another gives you 100%"), ("N1", "you are sure to win")):
        odds.act("retry_tile", AT[tile])
        assert told in odds.texts(".nd-review-told")[0] and "no pair" not in odds.texts(".nd-review-told")[0]
    odds.act("retry_tile", AT["N2"])
    assert re.search("It makes no pair.*sure to win", odds.texts(".nd-review-told")[0])
    assert "can pass 100" not in odds.texts(".nd-review-sum")[0]
    assert board.view.game.flips == LOST


def test_playing_on_from_the_losing_flip_keeps_the_reviewed_game_even_over_a_reload():
    board, odds = open_lesson()
    play(board, LOST)
    results = dict(board.work)
    odds.act("review")
    for arg in ("99", None, ["1"]):
        odds.act("step", arg)
    assert odds.texts("[data-act=play_on]") == ["Play on from before this flip"]
    odds.act("play_on")
    assert board.view.game.flips == LOST[:3] and "nd-under-review" not in board.view._dom_classes
    assert_up_to_date(board, odds)
    play(board, [AT["N1"]])
    assert board.view.game.piles == (2,)
    while not board.view.game.is_over:
        play(board, [Random(len(board.view.game.flips)).choice(board.view.game.view.face_down)])
    assert board.work == results

    odds.act("review")
    odds.act("play_on")
    board, odds = open_lesson(tab=board.tab)
    assert odds.select("[data-act=first_game]")
    odds.act("first_game")
    assert board.view.game.flips == LOST and "flip 4" in odds.texts(".nd-review-verdict")[0]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_part_speaks_the_links_language(lang):
    board, odds = open_lesson(f"{SMALL}&lang={lang}")
    said = odds.last["html"]
    play(board, LOST)
    said += odds.last["html"]
    odds.act("review")
    said += odds.last["html"]
    assert [word in said for word in ("forget<", "You found", "Flip 4 of")] == [lang == "en"] * 3


@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize("seed", range(5))
def test_the_figures_add_up_as_shown(players, seed):
    game = careless_game(Rules(pairs=5, dinosaurs=2), players, seed)
    review = Tab(Review(game.to_json()).children[0])
    review.act("luck_and_play")
    review.act("review_seat", seed % players)
    shown = review.texts(".nd-terms b")
    *terms, result = (Fraction(text.strip("= %").replace("−", "-")) for text in shown)
    assert len(terms) == 2 + players
    assert sum(terms) == result == 100 * (seed % players in game.winners)


def test_three_players_get_the_replay_and_the_missed_partners():
    review = Tab(Review(careless_game(Rules(pairs=4, dinosaurs=1), 3, 1)).children[0])
    review.act("step", "missed")
    assert review.select(".nd-slot-better") and not review.select("svg, [data-act=luck_and_play]")


def test_the_sample_saved_game_opens_and_can_be_played_on():
    text = (REPOSITORY / "tests" / "samples" / "game-v1.json").read_text()
    review = Review(text)
    tab = Tab(review.children[0])
    for flips in (2, 1):
        tab.act("step", flips)
        tab.act("play_on")
        _, board = review.children
        Tab(board, tab=tab.tab)
        assert board.game.view.history == Game.from_json(text).view.history[:flips]


def test_the_review_in_play_rests_the_computer_and_goes_back_to_the_game():
    tab = Tab(PlayScreen(), f"players=1&opponent=easy&{SMALL}")
    tab.act("panel")
    assert not tab.select("[data-act=review]")
    tab.act("panel")
    tab.tap(*LOST[:2])
    tab.wait(1)
    tab.act("panel")
    assert tab.select(".nd-adult [data-act=review]")
    tab.act("review")
    assert tab.select(".nd-review") and not tab.select(".nd-adult") and not tab.last["wait"]
    tab.act("review")
    tab.wait()
    assert len(tab.view.game.flips) > 2 and not tab.select(".nd-review")
    tab.act("review")
    tab.act("panel")
    assert not tab.select(".nd-review")
    tab.act("review")
    reviewed = tab.view.game
    tab.act("step", 1)
    tab.act("play_on")
    tab = tab.reload()
    assert tab.view.game.flips == LOST[:1]
    tab.act("panel")
    assert tab.select(".nd-adult [data-act=first_game]")
    tab.act("first_game")
    assert tab.view.game == reviewed and tab.select(".nd-review")


def test_old_notebooks_follow_a_board_in_another_cell():
    from numdino.widgets.course import Page

    board, page = Board(rules=Rules(pairs=3, dinosaurs=1), seed=7, ask=False), Page("memory")
    odds, yours = Tab(Odds(page, board)), Tab(YourGame(page, board))
    assert odds.texts("tbody td")[0] == "1/7" and "Finish a game" in yours.last["html"]
    play(Tab(board), LOST)
    assert "You found 0 pairs. That is closest to the average for a memory of 0." in yours.last["html"]


def test_a_board_with_a_review_shows_no_odds():
    board, review = map(
        Tab, board_with_review(Board(rules=Rules(pairs=3, dinosaurs=1), seed=7, ask=False)).children
    )
    assert review.texts("div") == [""]
    play(board, LOST)
    assert review.texts("button") == ["Review the game"] and not review.select("svg")


def passing(flips):
    game = Game.from_layout("N1 N2 Q1 Q2")
    for flip in range(flips):
        game = game.flip(flip % 2)
    return game


@pytest.mark.parametrize(
    ("call", "why"),
    [
        (lambda: Review("{}"), "cannot open this saved game"),
        (lambda: Review(3), "needs a Game"),
        (lambda: Review(Game.new(rules=Rules(pairs=11))), "at most 10 pairs"),
        (lambda: Review(Game.from_layout("N11 Q11")), "up to 10, not 11"),
        (lambda: Review(passing(2001)), "at most 2,000 flips"),
        (lambda: board_with_odds(Game.new()), "need a Board"),
        (lambda: Odds(Board(), Board()), "a lesson comes first"),
    ],
)
def test_bad_input_is_refused(call, why):
    with pytest.raises(ValueError, match=why):
        call()


def test_the_odds_need_neither_numpy_nor_matplotlib():
    code = "import sys, numdino.widgets.lesson; exit('numpy' in sys.modules or 'matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_reason_adds_up_to_the_chance():
    board, odds = open_lesson()
    play(board, LOST[:2])
    # Two of the five unseen tiles match a seen one. Two more are a pair, and then one tile in four will do.
    assert odds.texts(".nd-mind b")[1] == "50%"
    assert "2 in 5 match one that you have. A lucky second flip adds 10%." in odds.texts(".nd-reasons p")[1]
