"""What the browser keeps: closed tabs, and stores that are full or blocked."""

import json

import pytest
from playwright.sync_api import expect

from tests.app.helpers import write_notebook
from tests.pages import act, hurry, ready, saved_table, turn
from tests.pupil_pages import BLOCK
from tests.serving import REPOSITORY, play_to_the_end

SAMPLES = REPOSITORY / "tests" / "samples"
LESSON = """
from numdino.widgets import Lesson

lesson = Lesson("storage")
display(lesson.predict("trend", "It goes…", choices=["up", "down"], truth="up"), lesson.ask("why", "Why?"))
"""
FILL = """() => {
  for (let size = 2 ** 22, n = 0; size >= 1; ) {
    try { localStorage[`other-${n++}`] = "x".repeat(size); } catch { size /= 2; }
  }
}"""
NOTE_CLAIMS = """() => {
  window.claims = [];
  const look = () => claims.push(...(document.body.textContent.match(/Locked in|Kept\\./g) ?? []));
  new MutationObserver(look).observe(document.body, { subtree: true, childList: true, characterData: true });
}"""


def test_closed_tabs_games_come_back_and_open_tabs_stay_apart(visit):
    first = ready(visit("play", "players=1"))

    def another():
        return ready(visit("play", "players=1", context=first.context))

    first.evaluate("sessionStorage['numdino:teacher:results'] = 'Ada'")
    turn(first, 0)
    second = another()
    turn(second, 1)
    games = [saved_table(page)["id"] for page in (first, second)]
    assert games[0] != games[1]
    assert "Ada" not in second.evaluate("JSON.stringify(localStorage)")
    first.close()
    second.close()
    ready(visit("start", context=first.context))
    assert {saved_table(another())["id"] for _ in games} == set(games)


@pytest.mark.parametrize("fault", ["full", "blocked"])
def test_a_lesson_never_claims_what_the_browser_refused(visit, start_app, tmp_path, fault):
    page = ready(visit("own", server=start_app("--notebooks", write_notebook(tmp_path, "own", LESSON))))
    if fault == "full":
        page.evaluate(FILL)
    else:
        page.add_init_script(BLOCK)
        page.reload()
    ready(page).evaluate(NOTE_CLAIMS)
    page.get_by_role("radio").first.check()
    page.click(".nd-prediction button")
    page.get_by_role("textbox").fill("Because")
    page.click(".nd-question button")
    expect(page.locator(".nd-unsaved")).to_have_count(2)
    expect(page.locator(".nd-prediction button")).to_have_text("Not saved")
    assert page.evaluate("claims") == []
    if fault == "full":
        # With room again, the next write also brings in what was refused.
        page.evaluate("localStorage.clear()")
        page.get_by_role("textbox").fill("Just because")
        page.click(".nd-question button")
        expect(page.locator(".nd-unsaved")).to_have_count(0)
        page.reload()
        expect(page.locator(".nd-prediction button")).to_have_text("Locked in")


@pytest.mark.slow
def test_a_game_in_a_full_browser_is_not_called_saved(visit):
    page = hurry(visit("play", "players=1&ask=0&pairs=3&dinosaurs=1"))
    page.evaluate(FILL)
    play_to_the_end(page)
    expect(page.locator(".nd-note")).to_contain_text("saves nothing")
    act(page, "panel")
    expect(page.locator(".nd-adult")).to_contain_text("saves nothing")
    expect(page.locator(".nd-adult")).not_to_contain_text("saved on this device")


def test_a_closed_tabs_copy_and_a_place_of_version_1_open(visit, app):
    sample = json.loads((SAMPLES / "browser-tabs-v1.json").read_text())
    page = visit.url(f"{app.url}nothing")
    page.evaluate(
        """({ device, tab }) => {
          const today = (text) => JSON.stringify({ ...JSON.parse(text), time: Date.now() });
          for (const [key, text] of Object.entries(device)) localStorage.setItem(key, today(text));
          Object.assign(sessionStorage, tab);
        }""",
        sample,
    )
    page.goto(app.address("play", "players=1&seed=7"))
    expect(page.locator(".nd-tile.nd-n3")).to_be_visible()
    page.goto(page.url.partition("play.ipynb")[0] + "build.ipynb")
    top = "document.querySelector('.page-article')?.children[18]?.getBoundingClientRect().top"
    page.wait_for_function(f"Math.abs({top} + 114.5) < 2")
