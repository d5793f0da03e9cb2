"""Numbers of her own, a tree by keyboard, and a lesson as a test."""

import re

import pytest
from playwright.sync_api import expect

from tests.pages import ready, scrolls_sideways, wcag_violations
from tests.student import answer

PHONE = (360, 640)


def question(page, name):
    return page.locator(f'[data-step$=":{name}"]')


def test_she_fills_in_a_tree_by_keyboard_and_takes_another_one(visit):
    page = ready(visit("practice", "questions=spinner,two-dice,not-blue,tree-bag", size=PHONE, pupil="zoe"))
    tree = question(page, "tree-bag")
    bag = tree.locator("img").get_attribute("alt")
    expect(page.locator(".nd-question:visible")).to_have_count(4)
    red, blue = map(int, re.findall(r"\d+", bag))
    tree.get_by_role("textbox").first.focus()
    for top, gone in ((red, 0), (blue, 0), (red - 1, 1), (blue, 1), (red, 1), (blue - 1, 1)):
        page.keyboard.type(f"{top}/{red + blue - gone}")
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(tree.locator(".nd-is-right")).to_have_count(6)
    expect(page.locator(".nd-progress:visible")).to_contain_text("1 of 4 done")
    assert not scrolls_sideways(page) and wcag_violations(page) == []
    tree.get_by_role("button", name="Another one").click()
    expect(tree.locator("img")).not_to_have_attribute("alt", bag)
    expect(tree.get_by_role("textbox").first).to_be_focused()
    expect(tree.get_by_role("textbox").first).to_be_empty()
    page.get_by_role("button", name="Next to do").click()
    expect(question(page, "spinner").get_by_role("textbox")).to_be_in_viewport()


@pytest.mark.slow
def test_a_test_shows_its_questions_alone_and_a_reload_gives_no_second_try(visit):
    page = ready(visit("first-turn"))
    page.mouse.wheel(0, 600)
    page.wait_for_function("Object.keys(sessionStorage).some((key) => key.includes('place:'))")
    page.goto(f"{page.url.split('?')[0]}?test=1")
    expect(ready(page).locator("h1")).to_be_in_viewport()
    expect(answer(question(page, "ways"), "25").locator(".nd-locked")).to_be_visible()
    page.reload()
    expect(question(page, "ways").get_by_role("textbox")).not_to_be_editable()
    expect(page.locator("h1")).to_be_visible()
    others = (
        "main :is(h2, .page-prose p, .jp-RenderedMarkdown, .nd-experiment, .nd-plate, .nd-tile, .nd-verdict)"
    )
    expect(page.locator(f"{others}:visible")).to_have_count(0)
    not_locked_in = question(page, "tiny-dinosaur")
    not_locked_in.get_by_role("textbox").fill("2/5")
    page.get_by_role("button", name="Finish the test").click()
    page.get_by_role("button", name="Yes, finish").click()
    expect(question(page, "ways").locator(".nd-wrong")).to_contain_text("the same tile twice")
    expect(page.locator(".nd-test-end")).to_contain_text("Your points: 1 of")
    expect(not_locked_in.locator(".nd-right")).to_be_visible()
