import re

import pytest
from playwright.sync_api import expect

from numdino import Rules
from numdino.exercises.counting import EXERCISES
from numdino.widgets.counting.rounds import QUESTIONS
from tests.pages import act, hurry, places, ready, tile, turn, wcag_violations

SIZES = [(360, 640), (667, 320), (844, 390), (768, 1024), (1366, 768)]
MISFITS = """(mayScroll) => {
  const faults = [];
  const page = document.scrollingElement;
  if (page.scrollHeight > innerHeight || page.scrollWidth > innerWidth) faults.push("the page scrolls");
  for (const target of document.querySelectorAll(".nd-view :is(button, a, select, input)")) {
    if (target.disabled || !target.offsetWidth || target.closest("[inert]")) continue;
    const box = target.getBoundingClientRect();
    const name = target.ariaLabel ?? target.textContent;
    if (Math.min(box.width, box.height) < 47.9) faults.push(`small: ${name}`);
    if (box.left < 0 || box.top < 0 || box.right > innerWidth) faults.push(`cut off: ${name}`);
    else if (box.bottom > innerHeight) mayScroll || faults.push(`cut off: ${name}`);
    else if (!target.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2))) {
      mayScroll || faults.push(`covered: ${name}`);
    }
  }
  return faults;
}"""


def check(page, selector, *, may_scroll=False):
    """Once `selector` shows: every target is big enough and on screen at each size, and axe finds nothing."""
    page.wait_for_selector(selector)
    faults = []
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function("([w, h]) => innerWidth === w && innerHeight === h", arg=[width, height])
        faults += [f"{fault} at {width} x {height}" for fault in page.evaluate(MISFITS, may_scroll)]
    assert faults == [], selector
    assert wcag_violations(page) == []


@pytest.mark.slow
def test_every_screen_of_play(visit):
    at = places(7)
    page = ready(visit("play", "seed=7&lang=de", reduced_motion="reduce"))
    act(page, "players", 4)
    act(page, "opponent", "hard")
    check(page, "[data-arg=hard][aria-pressed=true]")
    act(page, "go")
    check(page, ".nd-race")
    act(page, "start", 1)
    turn(page, at["N2"])
    check(page, ".nd-n2")
    assert page.evaluate("document.getAnimations().length") == 0
    turn(page, at["Q10"])
    check(page, ".nd-ask")
    act(page, "answer", "yes")
    check(page, ".nd-ask .nd-frame")
    act(page, "panel")
    check(page, ".nd-adult", may_scroll=True)
    act(page, "panel")
    act(page, "answer", "no")
    act(page, "panel")
    act(page, "review")
    page.set_viewport_size({"width": 667, "height": 320})
    for part in (".nd-slots", ".nd-review-steps"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_the_end_screen_and_a_note(visit):
    page = hurry(visit("play", "players=4&pairs=1&ask=0&seed=x&lang=fr", reduced_motion="reduce"))
    check(page, ".nd-note")
    turn(page, 0)
    turn(page, 1)
    check(page, ".nd-result")
    act(page, "close_notes")
    expect(page.locator(".nd-note")).to_have_count(0)


def test_a_note_leaves_play_on_the_screen_of_a_sideways_phone(visit):
    page = ready(visit("play", "seed=x", size=SIZES[1]))
    expect(page.locator(".nd-note")).to_be_visible()
    assert page.evaluate(MISFITS, False) == []


@pytest.mark.slow
def test_every_screen_of_count_and_start(visit):
    page = ready(visit("count", "level=9&seed=3&lang=es", reduced_motion="reduce"))
    check(page, ".nd-exercises")
    for exercise in EXERCISES:
        act(page, "exercise", exercise)
        if exercise == "give":
            act(page, "pick", 0)
        check(page, ".nd-thing" if exercise == "give" else f".nd-task[data-exercise={exercise}]")
        act(page, "menu")
    page.click("a.nd-round")
    check(page, ".nd-ready.nd-start", may_scroll=True)


def test_the_last_screen_of_a_round(visit):
    page = hurry(visit("count", "exercise=how-many&level=1&seed=1", reduced_motion="reduce"))
    for done in range(QUESTIONS):
        expect(page.locator(".nd-steps .nd-p-star")).to_have_count(done)
        expect(page.locator(".nd-right")).to_have_count(0)
        act(page, "answer", page.locator(".nd-thing").count())
    check(page, ".nd-ending")


def test_a_lessons_board_with_its_odds_and_its_counting_are_whole_on_a_sideways_phone(visit):
    page = ready(visit("lesson", "seed=7", reduced_motion="reduce"))
    turn(page, places(7)["N2"])
    for width, height in SIZES[1:3]:
        page.set_viewport_size({"width": width, "height": height})
        for view in (page.locator(".nd-counting"), page.locator(".nd-game")):
            view.evaluate("view => view.scrollIntoView({block: 'center'})")
            expect(view).to_be_in_viewport(ratio=1)
        expect(page.locator(".nd-minds")).to_be_in_viewport(ratio=1)
        seats, odds, board = (
            page.locator(f".nd-{part}").bounding_box() for part in ("seats", "odds-now", "board")
        )
        assert seats["y"] + seats["height"] <= odds["y"] and odds["x"] + odds["width"] <= board["x"]
        assert tile(page, 0).bounding_box()["width"] >= 48


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_a_whole_game_by_keyboard_alone(visit):
    query = "players=2&pairs=4&dinosaurs=1&seed=7"
    page, at, here = hurry(visit("play", query)), places(7, Rules(pairs=4, dinosaurs=1)), 0
    for _ in range(page.locator(".nd-bar .nd-round").count() + 1):
        press(page, "Tab")
    expect(tile(page, 0)).to_be_focused()

    def walk_and_turn(position):
        nonlocal here
        down, right = position // 3 - here // 3, position % 3 - here % 3
        press(
            page,
            *["ArrowDown"] * down,
            *["ArrowUp"] * -down,
            *["ArrowRight"] * right,
            *["ArrowLeft"] * -right,
        )
        here = position
        expect(tile(page, here)).to_be_focused()
        name = f"Row {here // 3 + 1}, column {here % 3 + 1}: face down"
        expect(tile(page, here)).to_have_accessible_name(name)
        press(page, "Enter")

    for number in range(1, 5):
        walk_and_turn(at[f"N{number}"])
        expect(tile(page, here)).to_have_accessible_name(re.compile(f"the number {number}$"))
        expect(tile(page, here)).to_be_focused()
        expect(tile(page, here)).to_have_css("outline-style", "solid")
        walk_and_turn(at[f"Q{number}"])
        expect(page.locator(".nd-yes")).to_be_focused()
        press(page, "Enter")
        expect(page.get_by_role("status")).to_have_text(f"{'Rabbit' if number % 2 else 'Fox'}, your turn.")
        expect(page.locator(".nd-tile[tabindex='0']")).to_have_count(1)
    walk_and_turn(at["D"][0])
    expect(page.locator("[data-act=again]")).to_be_focused()
    press(page, "Enter")
    expect(page.locator(".nd-down")).to_have_count(9)
    expect(tile(page, here)).to_be_focused()


def test_counting_by_keyboard_alone(visit):
    page = hurry(visit("count", "exercise=how-many&level=1&seed=1"))
    page.locator(".nd-thing").first.focus()
    for done in range(2):
        expect(page.locator(".nd-thing").first).to_be_focused()
        things = page.locator(".nd-thing").count()
        press(page, *["Enter", "Tab"] * things, *["ArrowRight"] * (things - 1), "Enter")
        expect(page.locator(".nd-steps .nd-p-star")).to_have_count(done + 1)
