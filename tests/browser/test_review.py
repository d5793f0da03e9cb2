from playwright.sync_api import expect

from numdino import Rules
from tests.pages import act, hurry, misplaced, places, ready, turn, wcag_violations

SMALL = "pairs=3&dinosaurs=1&seed=7&ask=0"
AT = places(7, Rules(pairs=3, dinosaurs=1))


def test_on_a_phone_the_odds_are_in_view_and_lead_to_the_review(visit):
    page = ready(visit("lesson", SMALL, size=(375, 667)))
    odds = page.locator(".nd-mind b")
    expect(odds).to_have_text(["14%", "14%"])
    page.eval_on_selector(".nd-beside", "box => box.scrollIntoView()")
    for part in (".nd-board", ".nd-minds", ".nd-odds .nd-plot"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)

    # The third tap falls in the pause after the miss.
    for tile in ("N1", "N2", "Q1"):
        turn(page, AT[tile])
    expect(odds).to_have_text(["17%", "100%"])
    page.reload()
    expect(odds).to_have_text(["17%", "100%"])
    assert wcag_violations(page) == []

    turn(hurry(page), AT["D"][0])
    act(page, "review")
    expect(page.locator(".nd-board")).to_be_hidden()
    expect(page.locator(".nd-review-verdict")).to_contain_text("slipped away at flip 4")
    act(page, "costliest")
    act(page, "retry_tile", AT["N1"])
    expect(page.locator(".nd-review-right")).to_be_visible()
    assert wcag_violations(page) == [] and misplaced(page) == []
    page.dblclick("[data-arg=back]")
    expect(page.locator(".nd-review-told")).to_contain_text("Flip 1 of 4")
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator(".nd-review-told")).to_contain_text("Flip 2 of 4")
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator(".nd-review-told")).to_contain_text("Flip 3 of 4")
    act(page, "play_on")
    expect(page.locator(".nd-tile.nd-q1")).to_be_visible()
    expect(page.locator(".nd-board")).to_be_in_viewport(ratio=1)
    expect(odds).to_have_text(["17%", "100%"])


def test_the_grown_ups_panel_opens_the_review(visit):
    page = ready(visit("play", f"players=2&{SMALL}"))
    turn(page, AT["N1"])
    act(page, "panel")
    act(page, "review")
    act(page, "luck_and_play")
    expect(page.locator(".nd-terms b")).to_have_count(5)
    assert wcag_violations(page) == [] and misplaced(page) == []
    page.keyboard.press("Escape")
    expect(page.locator(".nd-review")).to_have_count(0)
    turn(page, AT["Q1"])
