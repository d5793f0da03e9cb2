"""What a browser stored with version 1 opens whole; what is damaged starts afresh and is kept."""

import json
from pathlib import Path

import pytest

from numdino.widgets.pages.count import CountScreen
from numdino.widgets.pages.play import PlayScreen
from tests.pages import Tab, upgraded

SAMPLES = Path(__file__).parents[1] / "samples"
SAMPLE = json.loads((SAMPLES / "browser-v1.json").read_text())
PAGES = {
    "play": (PlayScreen, "players=1&opponent=hard&seed=7"),
    "count": (CountScreen, "exercise=how-many&level=5&seed=1"),
}


def stores(sample=SAMPLE):
    return {name: {key: json.dumps(data) for key, data in store.items()} for name, store in sample.items()}


def open_page(page, stored):
    view, query = PAGES[page]
    tab = Tab(view(), query, page=page, **upgraded(stored))
    tab.act("panel")
    return tab


def test_version_2_opens_with_its_language_its_set_up_and_the_game_behind_it():
    stored = stores(json.loads((SAMPLES / "browser-v2.json").read_text()))
    tab = Tab(PlayScreen(), "seed=7", **upgraded(stored))
    assert tab.last["lang"] == "de" and not tab.select(".nd-note")
    assert [field.get("value", "") for field in tab.select(".nd-names input")] == ["Zoë", "", "Ali"]
    tab.act("new")
    assert tab.texts(".nd-seat .nd-name") == ["Zoë", "Hase"] and "nd-n3" in " ".join(tab.tiles)

    count = Tab(CountScreen(), PAGES["count"][1], page="count", **upgraded(stored))
    assert count.view.visit.work.animal == "pig"
    assert count.view.rounds.round.done == 1


def test_a_game_opens_with_its_question_its_count_and_the_computers_memory():
    tab = open_page("play", stores())
    assert (tab.texts(".nd-prompt"), tab.texts(".nd-tag")) == (["Count. Are there 4?"], ["2", "1"])
    assert set(tab.view.play.session.computer.remembered) == {4, 9}
    assert tab.texts(".nd-report p") == ["1 finished game is saved on this device."]
    assert not tab.view.sound and not tab.select(".nd-note")


def test_a_round_opens_with_her_animal_and_progress():
    tab = open_page("count", stores())
    assert len(tab.select(".nd-steps .nd-p-star")) == 1
    assert tab.select(".nd-me .nd-p-frog") and "Level 5 of 10" in tab.texts(".nd-summary")[0]
    assert not tab.select(".nd-note")


def test_a_link_to_another_board_starts_that_board_and_keeps_the_first():
    other = open_page("play", stores()).reload("players=1&pairs=3")
    assert (other.view.game.rules.pairs, other.view.game.flips) == (3, ())
    assert other.reload(PAGES["play"][1]).select(".nd-ask")


KEYS = [(name, key) for name, store in SAMPLE.items() for key in store]


def page_of(key):
    return "count" if key.startswith(("round", "progress")) else "play"


@pytest.mark.parametrize(("store", "key"), KEYS)
@pytest.mark.parametrize("text", ["", '{"version": 1, "ga', "null", '{"version": 1}', '{"version": 99}'])
def test_damage_is_announced_and_set_aside(store, key, text):
    stored = stores()
    stored[store][key] = text
    tab = open_page(page_of(key), stored)
    if key.startswith(("result:", "progress:")):
        # A record keeps any JSON, and its readers pass over what they cannot read.
        kept = [json.dumps(json.loads(entry)[1]) for entry in tab.work.values()]
        assert text in (tab.device.get(f"damaged:{key}"), *kept)
    else:
        assert "could not be read" in tab.texts(".nd-note")[0]
        assert getattr(tab, store)[f"damaged:{key}"] == text


@pytest.mark.parametrize(("store", "key"), KEYS)
def test_no_damaged_field_stops_a_page(store, key):
    for field in SAMPLE[store][key]:
        for junk in (None, -1, 99, "x", [99], [[]], {}):
            stored = stores()
            stored[store][key] = json.dumps(SAMPLE[store][key] | {field: junk})
            tab = open_page(page_of(key), stored)
            tab.act("hand_in", {})
            tab.act("answer", "no")
            tab.wait()
            assert tab.select(".nd-status") and tab.select(".nd-hand-in textarea")
            tab.view.close()
