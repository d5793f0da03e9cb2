import re
from itertools import chain

import pytest
from playwright.sync_api import expect

from numdino import Rules
from numdino.language import LANGUAGES, catalogue
from tests.pages import act, hurry, places, ready, saved_table, tile, turn

AT = places(7)


def take_pair(page, at, number):
    turn(page, at[f"N{number}"])
    turn(page, at[f"Q{number}"])
    act(page, "answer", "yes")
    expect(tile(page, at[f"N{number}"])).to_have_class(re.compile("nd-gone"))


def test_one_child_goes_from_the_start_page_to_the_end_of_a_game(visit, app):
    page = ready(visit.url(app.url))
    page.get_by_role("link", name="Play", exact=True).click()
    page.wait_for_url("**/play.ipynb?lang=en")
    act(hurry(page), "players", 1)
    act(page, "board", 4)
    act(page, "go")
    expect(page.locator(".nd-tile.nd-down:visible")).to_have_count(25)
    layout = saved_table(page)["game"]["layout"].split()
    at = {name: position for position, name in enumerate(layout)}
    for number in (1, 6, 10):
        take_pair(page, at, number)
    for position in [position for position, name in enumerate(layout) if name == "D"]:
        turn(page, position)
    expect(page.locator(".nd-result h2")).to_have_text("Fox wins!")
    expect(page.locator(".nd-result .nd-height")).to_have_text(["6", "5"])
    act(page, "again")
    expect(page.locator(".nd-tile.nd-down")).to_have_count(25)
    assert saved_table(page)["game"]["layout"].split() != layout


@pytest.mark.slow
def test_two_children_race_and_play_the_printed_board_to_its_end(visit):
    page = hurry(visit("play", "seed=7&ask=0"))
    page.get_by_label("Name of child 2").fill("<b>Jo</b>")
    act(page, "go")
    page.get_by_role("button", name="<b>Jo</b>").click()
    expect(page.locator(".nd-status")).to_have_text("<b>Jo</b>, your turn.")
    for number in range(1, 11):
        turn(page, AT[f"Q{number}"])
        turn(page, AT[f"N{number}"])
    for seat, position in zip((1, 0, 1, 0, 1), AT["D"], strict=True):
        turn(page, position)
        expect(page.locator(".nd-seat").nth(seat).locator(".nd-figure")).to_be_visible()
    expect(page.locator(".nd-result h2")).to_have_text("<b>Jo</b> wins!")
    expect(page.locator(".nd-result .nd-height")).to_have_text(["10", "11"])


@pytest.mark.slow
def test_a_child_who_taps_all_the_time_finishes_a_game_against_the_computer(visit):
    page = hurry(visit("play", "players=1&opponent=expert&pairs=4&dinosaurs=1&seed=7&ask=0"))
    page.evaluate(
        """() => {
          let next = 0;
          setInterval(() => document.querySelectorAll(".nd-tile")[next++ % 9].click(), 60);
        }"""
    )
    page.wait_for_selector(".nd-result")
    assert sum(map(int, page.locator(".nd-result .nd-height").all_text_contents())) == 9


def test_a_double_tap_counts_once_by_finger_and_by_mouse(visit):
    page = ready(visit("play", "players=2&seed=7", has_touch=True, size=(768, 1024)))
    tile(page, AT["N3"]).dblclick()
    tile(page, AT["Q3"]).dblclick()
    expect(page.locator(".nd-ask")).to_be_visible()
    assert saved_table(page)["game"]["flips"] == [AT["N3"], AT["Q3"]]
    # Both taps carry their own time, so that a slow machine cannot pull them apart.
    box, devtools = page.locator("[data-act=mute]").bounding_box(), page.context.new_cdp_session(page)
    now = page.evaluate("Date.now() / 1000")
    for step, kind in enumerate(["touchStart", "touchEnd"] * 2):
        points = [{"x": box["x"] + 20, "y": box["y"] + 20}] if kind == "touchStart" else []
        devtools.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": now + step * 0.07}
        )
    act(page, "count", 0)
    expect(page.locator(".nd-tag")).to_have_count(1)
    expect(page.locator("[data-act=mute]")).to_have_attribute("aria-pressed", "true")


def test_two_tabs_are_two_games_even_after_a_reload(visit):
    one = ready(visit("play", "players=2&seed=7"))
    other = ready(visit("play", "players=2&seed=7", context=one.context))
    turn(one, AT["N3"])
    turn(other, AT["N8"])
    for page, face in ((one, "nd-n3"), (other, "nd-n8")):
        page.reload()
        expect(page.locator(".nd-tile.nd-up")).to_have_class([re.compile(face)])


def test_face_down_tiles_differ_in_nothing_but_their_place(visit):
    page = hurry(visit("play", "players=2&seed=7&ask=0"))
    turn(page, AT["N3"])
    turn(page, AT["Q8"])
    expect(page.locator(".nd-tile.nd-down[aria-disabled=false]")).to_have_count(25)
    markups = page.locator(".nd-tile").evaluate_all(
        "all => all.map((t) => [...t.attributes].map((a) => `${a.name}=${a.value}`).sort() + t.innerHTML)"
    )
    assert len({re.sub(r"Row \d, column \d|tabindex=-?\d", "", markup) for markup in markups}) == 1


def test_the_projector_labels_rows_and_columns_for_two_teams(visit):
    page = ready(visit("play", "projector=1", reduced_motion="reduce"))
    expect(page.locator(".nd-seat .nd-name")).to_have_text(["Team Fox", "Team Rabbit"])
    expect(page.locator(".nd-row-labels b")).to_have_text(list("ABCDE"))
    label, below = page.locator(".nd-column-labels b").nth(2).bounding_box(), tile(page, 2).bounding_box()
    assert abs(label["x"] + label["width"] / 2 - below["x"] - below["width"] / 2) < 2
    assert 0 <= label["y"] < below["y"]


def test_the_projectors_scores_grow_with_the_screen(visit):
    page, heights = ready(visit("play", "projector=1&opponent=easy")), []
    for width, height in ((1366, 768), (1920, 1080), (3840, 2160)):
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function("height => innerHeight === height", arg=height)
        score = page.locator(".nd-seat .nd-height").first
        heights.append(score.evaluate("score => parseFloat(getComputedStyle(score).fontSize) / innerHeight"))
    assert min(heights) > 0.07


STATUSES = [
    "{name}, your turn.",
    "{name}, call out a tile.",
    "{name} is playing.",
    "{number}! Find that many things.",
    "Count them, and find their number.",
    "Look at both tiles.",
    "No pair. Remember where they are.",
    "A dinosaur! {name} has the figure.",
    "A dinosaur! It goes on Dino's pile.",
]
SCREENS = (
    (360, 640), (390, 844), (667, 320), (844, 390), (768, 1024), (1024, 600), (1024, 768), (1180, 820),
    (1280, 1024), (1366, 650), (1366, 768), (1920, 1080),
)  # fmt: skip
DO_NOT_FIT = """([selector, texts]) => {
  const element = document.querySelector(selector);
  return texts.filter((text) => {
    element.textContent = text;
    const isTooHigh = element.offsetHeight > element.parentNode.offsetHeight;
    return isTooHigh || element.scrollWidth > element.clientWidth;
  });
}"""


def test_each_sentence_and_team_name_has_room_in_every_language(visit):
    page, misfits = ready(visit("play", "projector=1")), {}
    teams = {
        words: [words("Team {name}").format(name=words(animal)) for animal in ("Fox", "Rabbit")]
        for words in (catalogue(lang).gettext for lang in LANGUAGES)
    }
    sentences = [
        words(key).format(name=max(names, key=len), number=10)
        for words, names in teams.items()
        for key in STATUSES
    ]
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function("size => `${innerWidth},${innerHeight}` == size", arg=[width, height])
        found = page.evaluate(DO_NOT_FIT, [".nd-status p", sentences])
        # A phone is no projector, and may shorten a team's name.
        if width >= 1024:
            found += page.evaluate(DO_NOT_FIT, [".nd-seat .nd-name", [*chain(*teams.values())]])
        misfits |= {(width, height): found} if found else {}
    assert misfits == {}


def test_the_lesson_redraws_its_odds_checks_a_count_and_places_the_result(visit):
    page = hurry(visit("lesson", "pairs=2&dinosaurs=1&seed=7&ask=0"))
    at, odds = places(7, Rules(pairs=2, dinosaurs=1)), page.locator(".nd-mind b")
    expect(odds).to_have_text(["20%", "20%"])
    turn(page, at["N1"])
    turn(page, at["Q1"])
    expect(odds).to_have_text(["33%", "33%"])
    turn(page, at["D"][0])
    expect(page.locator(".nd-odds")).to_contain_text("You found 1 pair.")
    counting = page.locator(".nd-counting")
    things = counting.locator(".nd-thing").count()
    counting.locator(f"[data-act=answer][data-arg='{things}']").click()
    expect(counting.locator(".nd-steps .nd-p-star")).to_have_count(1)
