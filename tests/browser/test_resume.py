import pytest
from playwright.sync_api import expect

from tests.pages import act, hurry, places, ready, saved_table, turn
from tests.serving import kill_kernel

AT = places(7)


def test_one_button_resumes_after_the_kernel_is_killed(visit, app):
    page = ready(visit("play", "players=1&opponent=hard&seed=7&lang=nl"))
    turn(page, AT["N4"])
    turn(page, AT["Q6"])
    act(page, "count", 2)
    expect(page.locator(".nd-tag")).to_have_count(1)
    before = saved_table(page)
    assert before["remembered"] == [AT["N4"], AT["Q6"]]
    kill_kernel(page, app)
    expect(page.locator(".nd-lost button")).to_have_text(["Verder"])
    with page.expect_navigation():
        page.click(".nd-lost button")
    expect(page.locator(".nd-ask .nd-tag")).to_have_count(1)
    assert saved_table(page) == before
    act(hurry(page), "answer", "no")
    expect(page.locator(".nd-ask")).to_have_count(0)


@pytest.mark.slow
def test_the_button_waits_for_a_restarted_server(visit, start_app):
    server = start_app()
    page = ready(visit("play", "players=2&seed=7", server=server))
    turn(page, AT["N4"])
    server.stop()
    page.click(".nd-lost button")
    with page.expect_navigation():
        server.restart()
    expect(page.locator(".nd-ready .nd-n4")).to_be_visible()
    # While its server is away, Jupyter's own client reports each failed request as an error.
    visit.problems[:] = [problem for problem in visit.problems if "Failed to fetch" not in problem]


def test_damaged_storage_starts_a_fresh_game_and_says_so(visit):
    page = ready(visit("play", "players=2&seed=7"))
    turn(page, AT["N4"])
    page.evaluate("for (const [k, v] of Object.entries(sessionStorage)) sessionStorage[k] = v.slice(0, 90)")
    page.reload()
    expect(page.locator(".nd-note")).to_contain_text("could not be read")
    expect(page.locator(".nd-tile.nd-down")).to_have_count(25)


def test_a_browser_that_stores_nothing_still_plays(visit, browser):
    with browser.new_context() as context:
        context.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('full'); }")
        page = ready(visit("play", "players=2&seed=7", context=context))
        page.locator(".nd-tile").nth(AT["N4"]).click()
        expect(page.locator(".nd-n4")).to_be_visible()
        act(page, "panel")
        expect(page.locator(".nd-adult")).to_contain_text("saves nothing")
