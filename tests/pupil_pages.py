"""What a pupil does in a real browser to say who she is, and to hand in."""

import json

from playwright.sync_api import expect

from numdino.pupils import hand_ins
from tests.pages import act, ready, turn

# Two taps win it.
SHORTEST_GAME = "players=1&ask=0&pairs=1&dinosaurs=0"
BLOCK = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("blocked", "SecurityError"); } });
}"""


def go_on(page, name=None):
    """Answer the welcome with its big button."""
    if name:
        page.fill(".nd-who-welcome input", name)
    page.click(".nd-who-welcome .nd-go")
    return page


def pick(page, label):
    """Tap a picture on the screen that asks who is here."""
    page.locator(".nd-pupil-card", has_text=label).click()


def switch_to(page, *labels, confirm=False):
    """From a page that has begun: tap her picture, and then these. A class tablet asks to `confirm`."""
    with page.expect_navigation():
        ready(page).locator(".nd-me:visible").click()
        for label in labels:
            pick(page, label)
        if confirm:
            go_on(page)
    return page


def expect_strip(page, state):
    expect(page.locator(".nd-strip")).to_have_attribute("data-state", state)


def win(page):
    """Play the `SHORTEST_GAME` on a new board."""
    if ready(page).locator(".nd-result").count():
        act(page, "again")
    turn(page, 0)
    turn(page, 1)
    page.wait_for_selector(".nd-result")


def hand_in(page, name=None):
    """From the grown-ups' panel, which stays open. Returns the pupil in the text."""
    if not ready(page).locator(".nd-adult").count():
        act(page, "panel")
    if name:
        page.fill(".nd-hand-in input", name)
    page.click(".nd-hand-in form button")
    (pupil,) = hand_ins.find(page.input_value(".nd-hand-in textarea"))
    return pupil


def games_of(pupil):
    return len(list(pupil.record.under("result:", dict)))


def stored_pupils(page):
    """Each pupil that the browser knows, with her `record`."""
    keys = page.evaluate("({ ...localStorage })")
    pupils = [json.loads(text) for key, text in keys.items() if key.startswith("numdino:pupil:")]
    for pupil in pupils:
        prefix = f"numdino:work:{pupil['area']}:"
        pupil["record"] = {
            key.removeprefix(prefix): text for key, text in keys.items() if key.startswith(prefix)
        }
    return sorted(pupils, key=lambda pupil: pupil["made"])
