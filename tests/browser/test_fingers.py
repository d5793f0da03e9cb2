"""Real touches, as Chromium takes them from a screen."""

import time

from playwright.sync_api import expect

from tests.app.helpers import write_notebook
from tests.pages import act, places, ready, saved_table, tile

AT = places(7)
TABLET = {"size": (768, 1024), "has_touch": True, "is_mobile": True}


class Hand:
    def __init__(self, page):
        self._session, self._down = page.context.new_cdp_session(page), {}
        self._clock = {}

    def _send(self, kind, fingers):
        points = [
            {"id": finger, "x": self._down[finger][0], "y": self._down[finger][1]} for finger in fingers
        ]
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, **self._clock})

    def press(self, element, finger=0):
        box = element.bounding_box()
        self._down[finger] = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self._send("touchStart", self._down)

    def lift(self, finger=0):
        self._send("touchEnd", [finger])
        del self._down[finger]

    def tap(self, element, slide=(0, 0)):
        self.press(element)
        for _ in range(4 * any(slide)):
            self._down[0] = tuple(at + by / 4 for at, by in zip(self._down[0], slide, strict=True))
            self._send("touchMove", self._down)
        self.lift()

    def tap_at(self, element, when, **options):
        # The touches carry their times, so a busy machine cannot make them slow.
        self._clock = {"timestamp": when}
        self.tap(element, **options)

    def quickly(self, element, taps):
        start = time.time()
        for tap in range(taps):
            self.tap_at(element, start + tap * 0.15)


def test_a_resting_finger_and_a_slide_spoil_no_tap(visit):
    page = ready(visit("play", "seed=7", **TABLET))
    hand = Hand(page)
    hand.press(page.locator("[data-act=players][data-arg='4']"), finger=1)
    hand.tap(page.locator("[data-act=players][data-arg='1']"), slide=(20, 0))
    hand.lift(finger=1)
    expect(page.locator("[data-act=name]")).to_have_count(1)
    page.locator("[data-act=name]").fill("Ada")
    hand.tap(page.locator("[data-act=go]"), slide=(0, 20))
    expect(page.locator(".nd-seat").first).to_contain_text("Ada")

    hand.press(tile(page, AT["N9"]), finger=1)
    expect(tile(page, AT["N9"])).to_have_attribute("data-touched", "")
    hand.tap(tile(page, AT["N4"]))
    hand.lift(finger=1)
    expect(page.locator(".nd-tile.nd-n4")).to_be_visible()
    hand.tap(tile(page, AT["Q4"]), slide=(-14, 14))
    expect(page.locator(".nd-ask")).to_be_visible()
    assert saved_table(page)["game"]["flips"] == [AT["N4"], AT["Q4"]]


def test_a_resting_finger_spoils_no_tap_on_the_dialogs_of_a_class(visit):
    page = visit("play", "class=GONE", **TABLET)
    hand = Hand(page)
    hand.press(page.locator(".nd-who h2"), finger=1)
    page.fill(".nd-who input", "OTHER")
    hand.tap(page.locator(".nd-who .nd-go"))
    expect(page.locator(".nd-who h2")).to_contain_text("OTHER")


def test_a_resting_finger_spoils_no_tap_where_no_view_is_loaded(visit):
    page = visit("missing", **TABLET)
    page.route("**/voila.js", lambda route: route.abort(), times=1)
    hand = Hand(page)
    for label in ("Start", "Try again"):
        button = page.locator(".page-button", has_text=label)
        hand.press(page.locator(".page-cover svg").first, finger=1)
        hand.tap(button, slide=(20, 0))
        expect(button).to_have_count(0)
        hand.lift(finger=1)
        page.wait_for_selector(".page-trouble, .nd-ready")
    expect(page.locator(".nd-to-play")).to_be_visible()


def test_quick_taps_count_once_except_where_they_are_meant(visit):
    page = ready(visit("count", "exercise=give&level=5&seed=2", **TABLET))
    for thing in range(4):
        act(page, "pick", thing)
    hand = Hand(page)
    page.evaluate(
        "() => { window.clicks = []; addEventListener('click', (e) => clicks.push(e.target.dataset.act)); }"
    )
    hand.quickly(page.locator("[data-arg=back]"), 3)
    hand.quickly(page.locator("[data-act=mute]"), 2)
    assert page.evaluate("clicks") == ["pick"] * 3 + ["mute"]
    expect(page.locator("[data-act=mute]")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".nd-thing")).to_have_count(1)


def test_hammering_does_not_reach_the_next_screen_and_a_drag_gives(visit):
    page = ready(visit("count", "level=5&seed=2", **TABLET))
    page.evaluate("() => { window.clicks = []; addEventListener('click', (e) => clicks.push(e.target)); }")
    hand, start = Hand(page), time.time()
    card = page.locator("[data-act=exercise][data-arg=give]")
    spot = card.bounding_box()
    hand.tap_at(card, start)
    thing = page.locator(".nd-spare").first
    # Whatever the layout, a button of the new screen now lies under her finger.
    style = "position:fixed;z-index:9;left:{x}px;top:{y}px;width:{width}px;height:{height}px"
    thing.evaluate("(el, style) => (el.style = style)", style.format(**spot))
    for tap in range(1, 6):
        hand.tap_at(thing, start + tap * 0.45)
    assert page.evaluate("clicks.length") == 1
    hand.tap_at(thing, start + 4)
    expect(page.locator(".nd-thing")).to_have_count(1)
    hand.tap_at(page.locator(".nd-spare").last, start + 6, slide=(0, -200))
    expect(page.locator(".nd-thing")).to_have_count(2)


def test_a_lesson_scrolls_by_a_swipe_over_its_board_and_turns_no_tile(visit, start_app, tmp_path):
    write_notebook(tmp_path, "long", "from numdino.widgets import Board; Board(seed=7)", "print('\\n' * 200)")
    page = ready(visit("long", server=start_app("--notebooks", tmp_path), **TABLET))
    expect(page.locator(".page-loading")).to_have_count(0)
    hand = Hand(page)
    hand.tap(tile(page, AT["N4"]), slide=(0, -20))
    expect(page.locator(".nd-tile.nd-n4")).to_be_visible()
    page.evaluate("() => { scrollTo(0, 0); return new Promise(requestAnimationFrame); }")
    hand.tap(tile(page, 22), slide=(0, -200))
    page.wait_for_function("scrollY > 100")
    expect(page.locator("[data-touched]")).to_have_count(0)
    assert saved_table(page)["game"]["flips"] == [AT["N4"]]


def test_arrow_keys_start_on_a_fresh_set_up(visit):
    page = ready(visit("play"))
    page.keyboard.press("ArrowRight")
    expect(page.locator("[data-act=players][data-arg='1']")).to_be_focused()
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("[data-act=name]")).to_have_count(3)
