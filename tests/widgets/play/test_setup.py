"""The set-up of `play`, across reloads and links."""

from random import Random

import pytest

from numdino import Rules
from numdino.widgets.pages.play import PlayScreen
from numdino.widgets.start import StartScreen
from tests.pages import Tab, places

AT = places(7)
TEACHERS = "players=1&pairs=4&seed=7"


def play(query=""):
    return Tab(PlayScreen(), query)


def test_a_reload_keeps_the_names_the_choices_and_the_step():
    tab = play()
    for act, arg in [("players", 3), ("name", ["1", "Jo"]), ("opponent", "easy"), ("board", 1)]:
        tab.act(act, arg)
    before = tab.select(".nd-setup")
    tab = tab.reload()
    assert tab.select(".nd-setup") == before and tab.select("input[value=Jo]")
    tab.act("go")
    assert tab.reload().texts(".nd-race .nd-name") == ["Fox", "Jo", "Frog"]


def test_a_reload_on_the_set_up_keeps_the_game_behind_it():
    tab = play("players=2&seed=7")
    tab.tap(AT["N3"])
    tab.act("new")
    tab.act("name", ["0", "Jo"])
    tab = tab.reload()
    assert tab.select("input[value=Jo]")
    tab.act("new")
    assert tab.view.game.flips == (AT["N3"],)


@pytest.mark.parametrize("starts", [True, False])
def test_a_reload_keeps_her_own_set_up_and_the_teachers_link_gives_the_teachers(starts):
    tab = play(TEACHERS)
    tab.tap(0)
    teachers = tab.view.game
    tab.act("new")
    tab.act("board", 3)
    assert tab.last["link"] == {"own": 1}
    if starts:
        tab.act("go")
        tab.tap(20)
    hers = tab.reload(f"{TEACHERS}&own=1")
    assert hers.view.game == tab.view.game and bool(hers.select(".nd-setup")) != starts
    again = hers.reload(TEACHERS)
    assert again.view.game == teachers and not again.select(".nd-setup")


def test_choices_that_the_link_leaves_open_do_not_depart_from_it():
    tab = play("pairs=4")
    tab.act("players", 1)
    tab.act("go")
    tab.tap(0)
    game = tab.reload("pairs=4").view.game
    assert (game.players, game.rules, game.flips) == (1, Rules(pairs=4, dinosaurs=2), (0,))


def test_the_projector_is_for_two_teams_and_gives_no_pupils_result():
    tab = play("projector=1&opponent=easy&pairs=1&ask=0")
    assert tab.texts(".nd-seat .nd-name") == ["Team Fox", "Team Rabbit"]
    tab.tap(0, 1)
    assert tab.view.game.is_over and not tab.work


def test_the_next_child_gets_the_set_up_and_not_the_end_of_the_last_game():
    tab, rng = play("ask=0"), Random(1)
    for act, arg in [("players", 1), ("board", 0), ("go", None)]:
        tab.act(act, arg)
    while not tab.view.game.is_over:
        tab.tap(rng.choice(tab.view.game.view.face_down))
        tab.wait()
    assert tab.reload().select(".nd-result")
    Tab(StartScreen(), page="start", device=tab.device, tab=tab.tab)
    assert tab.reload().select(".nd-setup")


def test_a_pupil_who_has_said_who_she_is_starts_alone_and_under_her_name():
    ada = {"name": "Ada", "picture": 1}
    tab = Tab(PlayScreen(), pupil=ada).reload()
    tab.act("go")
    assert tab.reload().texts(".nd-seat .nd-name") == ["Ada"]
    assert Tab(PlayScreen(), "players=2", pupil=ada).texts(".nd-seat .nd-name") == ["Ada", "Fox"]
    assert Tab(PlayScreen(), "projector=1", pupil=ada).texts(".nd-seat .nd-name")[0] == "Team Rabbit"
    long = Tab(PlayScreen(), "players=1", pupil={"name": "Maximiliane Oberhuber-Smith"})
    assert long.texts(".nd-seat .nd-name") == ["Maximiliane", "Dino"]


def test_a_hand_shows_the_first_tap_of_her_first_game_only():
    tab = play("players=1&pairs=1&ask=0")
    assert tab.select(".nd-tile-hand") and not play("projector=1").select(".nd-tile-hand")
    tab.tap(0)
    assert not tab.select(".nd-tile-hand")
    tab.tap(1)
    tab.wait()
    tab.act("again")
    assert not tab.view.game.flips and not tab.select(".nd-tile-hand")
