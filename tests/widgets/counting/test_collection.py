"""Her egg and her dinosaurs, on `play` and on `count`."""

import json
from random import Random

import pytest

from numdino.art.eggs import hatchlings
from numdino.pupils import counting_log, eggs
from numdino.pupils.record import Record
from numdino.widgets.base.static_files import stylesheet
from numdino.widgets.counting.collection import PLACES, TAPS
from numdino.widgets.counting.rounds import QUESTIONS
from tests.children import with_dinosaurs
from tests.pages import Tab
from tests.serving import REPOSITORY
from tests.widgets.counting.test_count import count, reply
from tests.widgets.play.test_play import finish, play

LOST = "players=1&seed=7&pairs=1&dinosaurs=3"


def finish_round(tab):
    for _ in range(QUESTIONS):
        reply(tab, right=False)
        reply(tab, right=True)
        tab.wait()


def hatch(tab):
    tab.act("egg")
    for _ in range(TAPS):
        tab.act("knock")


def steps(tab):
    return len(tab.select(".nd-egg-steps .nd-taken")), len(tab.select(".nd-egg-steps i"))


def test_a_lost_game_and_a_round_of_misses_hatch_her_first_dinosaur():
    game = play(LOST)
    finish(game)
    assert steps(game) == steps(game.reload()) == (1, 2)
    assert game.said[-1] == "Dino wins this time! Play or count once more, and your egg will hatch."
    tab = count("exercise=how-many", work=game.work)
    finish_round(tab)
    assert tab.said[-1] == "Well done, Fox! Your egg is ready to hatch. Tap it!"
    tab.act("egg")
    tab.act("knock")
    tab.act("knock")
    assert tab.said[-2:] == ["one", "two"] and not tab.select(".nd-hatchling")
    tab.act("knock")
    tab.act("meadow")
    assert tab.select(".nd-big-egg .nd-hatchling"), "a tap from habit does not end the hatching"
    tab.wait()
    tab.act("meadow")
    assert len(tab.select(".nd-resident")) == 1 and steps(tab) == (0, 3)
    tab.act("leave_meadow")
    assert tab.select(".nd-ending") and eggs.eggs_of(tab.record) == (1, 0, 3)


def test_an_egg_waits_through_a_reload_and_none_opens_early_or_twice():
    tab = count("", work=with_dinosaurs(0, steps=4).entries)
    tab.act("egg")
    tab.act("knock")
    tab = tab.reload()
    assert tab.select(".nd-bar .nd-ready-egg")
    other = Tab(type(tab.view)(), page="count", beside=tab)
    other.act("egg")
    hatch(tab)
    for _ in range(10):
        other.act("knock")
    tab = tab.reload()
    hatch(tab)
    assert eggs.eggs_of(tab.record) == (1, 2, 3)


@pytest.mark.parametrize("page", [count, play])
def test_she_counts_each_dinosaur_once_and_hears_the_total(page):
    tab = page("", work=with_dinosaurs(PLACES).entries)
    tab.act("egg")
    for place in [5, 5, 0, PLACES, "x"]:
        tab.act("dinosaur", place)
    assert tab.said[-3:] == ["one", "one", "two"]
    for place in range(PLACES):
        tab.act("dinosaur", place)
    assert tab.said[-1] == "twenty-four. That makes 24 dinosaurs!"
    assert len({str(drawing) for drawing in tab.select(".nd-resident svg")}) == PLACES == len(hatchlings())
    tab.act("dinosaur", 3)
    assert tab.texts(".nd-tag") == ["1"]


def test_after_the_last_dinosaur_a_second_meadow_fills_in_other_colours():
    tab = count("", work=with_dinosaurs(PLACES, steps=10).entries)
    hatch(tab)
    tab.wait()
    tab.act("meadow")
    (newcomer,) = tab.select(".nd-resident .nd-hatchling")
    assert "hue-rotate" in newcomer["style"]
    tab.act("other_meadow")
    assert len(tab.select(".nd-resident")) == PLACES


def test_the_projector_has_no_egg():
    tab = play("projector=1&pairs=1")
    finish(tab)
    assert tab.select(".nd-result") and not tab.select(".nd-nest") and "egg" not in tab.said[-1]


def test_the_dinosaurs_reach_a_page_only_when_it_shows_them():
    outline = max(hatchlings()[1].split('"'), key=len)
    tab = count("", work=with_dinosaurs(2).entries)
    assert outline not in tab.last["html"] + "".join(map(stylesheet, tab.view.stylesheets))
    tab.act("egg")
    assert outline in tab.last["html"]


@pytest.mark.parametrize("seed", range(10))
def test_work_apart_all_counts_and_no_merge_takes_anything_away(seed):
    rng, copies, done = Random(seed), {device: Record() for device in "abc"}, 0

    def earned(record):
        hatched, steps, _needed = eggs.eggs_of(record)
        return hatched, sum(map(eggs.steps_for, range(hatched))) + steps

    for turn in range(120):
        device, record = rng.choice(list(copies.items()))
        before, what = earned(record), rng.choice(["round", "game", "open", "merge"])
        if what == "round":
            record.write(*counting_log.with_round(record, device), device)
        elif what == "game":
            record.write(f"result:2026-01-01:{turn}", {}, device)
        elif what == "merge":
            record.merge(rng.choice(list(copies.values())))
        elif eggs.eggs_of(record).is_ready:
            record.write(*eggs.with_hatched(record), device)
        done += what in ("round", "game")
        assert all(now >= then for now, then in zip(earned(record), before, strict=True))
    whole = Record()
    for record in rng.sample([*copies.values()] * 2, 6):
        whole.merge(record)
    while eggs.eggs_of(whole).is_ready:
        whole.write(*eggs.with_hatched(whole), "a")
    assert earned(whole)[1] == done


def test_stored_eggs_of_version_1_are_read_and_damaged_ones_are_passed_over():
    entries = json.loads((REPOSITORY / "tests" / "samples" / "eggs-v1.json").read_text("utf-8"))
    entries["hatched@other"] = '[9,{"version":1,"eggs":"many"}]'
    assert eggs.eggs_of(Record(entries)) == (3, 0, 5)


def test_the_manuals_number_of_steps_for_a_full_meadow():
    assert sum(map(eggs.steps_for, range(PLACES))) == 204
