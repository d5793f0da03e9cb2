import re

import pytest
from playwright.sync_api import expect

from numdino import exact
from numdino.exercises.writing import percent
from tests.pages import ready, scrolls_sideways, wcag_violations
from tests.student import COURSE, answer, asked_in, work_through

TABLET, PHONE = (768, 1024), (360, 640)


def experiment(page, title):
    return page.get_by_role("group", name=title, exact=True)


@pytest.mark.parametrize("name", [COURSE[0], *(pytest.param(n, marks=pytest.mark.slow) for n in COURSE[1:])])
def test_a_page_from_prediction_to_summary_and_a_reload(visit, name):
    page = ready(visit(name, size=TABLET, reduced_motion="reduce", pupil="zoe"))

    items = [asked.item for asked in asked_in(name)]
    predictions = [item for item in items if item.is_prediction]
    tasks = [item for item in items if item not in predictions]

    def before(item, box):
        expect(page.locator(".nd-view:not(.nd-ready)")).to_have_count(0)
        text = page.locator("main").inner_text()
        if item.is_prediction:
            # The page ends at the guess, and nothing above has given the answer away.
            assert text.rstrip().endswith("Nobody marks it.")
            assert hasattr(item, "choices") or (
                item.answer_text not in text and item.words(item.truth) not in text
            )
            return
        # Nothing below an exercise shows its answer, unless its own words hold that number.
        below = text.partition(box.inner_text())[2].partition("Sum up")[0]
        if item.answer.denominator > 5 and str(item.answer) not in item.prompt:
            assert not re.search(rf"(?<![\d/]){item.answer}(?!\d)", below), item.name
        if item.name == tasks[0].name:
            value, explanation = item.mistakes[0]
            expect(answer(box, str(value)).locator(".nd-wrong")).to_contain_text(explanation)

    work_through(page, name, before=before)
    for _ in ("as worked", "reloaded"):
        summary = page.locator(".nd-recap")
        expect(summary.locator(".nd-done")).to_have_count(len(tasks))
        expect(summary.locator("li").first).to_have_text("1 ✓ in 2 tries")
        expect(summary.locator(".nd-truth")).to_have_text(
            [f"Truth: {prediction.answer_text}" for prediction in predictions]
        )
        if _ == "as worked":
            page.reload()
    expect(page.locator(".nd-view:not(.nd-ready)")).to_have_count(0)
    expect(page.locator("main")).not_to_contain_text(re.compile(r"\$|\\frac"))
    if name == "strategy":  # It has no chart until games are played.
        page.get_by_role("button", name="+10 games a match").click()
        expect(page.locator("img.nd-chart")).to_be_visible()
    assert wcag_violations(page) == []
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    assert not scrolls_sideways(page)
    widths = page.locator("img.nd-chart").evaluate_all("charts => charts.map((chart) => chart.width)")
    assert widths and min(widths) > 0.75 * PHONE[0]


@pytest.mark.slow
def test_a_million_games_settle_in_one_chart_beside_the_prediction(visit):
    page = ready(visit("many-games"))
    work_through(page, "many-games", until=("Predict", "goldfish"))
    games = experiment(page, "Let the goldfish play")
    for label in ("+1 game", "+100 games", "+10,000 games", "+1,000,000 games"):
        games.get_by_role("button", name=label, exact=True).click()
    expect(games.get_by_role("status")).to_contain_text(re.compile(r"in 1,010,101 games: 1[12]\."))
    expect(games.locator("img.nd-chart")).to_have_attribute("alt", re.compile("40%"))


@pytest.mark.slow
def test_a_dragged_slider_skips_what_it_has_passed_and_ends_on_its_last_value(visit):
    page = ready(visit("memory"))
    work_through(page, "memory", until=("Predict", "even"))
    panel = experiment(page, "Slide the memory")
    panel.get_by_role("slider").evaluate(
        """(slider) => {
          const chart = slider.closest(".nd-panel").querySelector("img");
          window.redraws = 0;
          new MutationObserver(() => redraws++).observe(chart, { attributeFilter: ["src"] });
          slider.focus();
          for (let step = 1; step <= 73; step++) {
            slider.value = step / 100;
            slider.dispatchEvent(new Event("input", { bubbles: true }));
          }
        }"""
    )
    solo = exact.solo(0.73)
    expect(panel.get_by_role("status")).to_have_text(
        f"Memory 0.73 wins {percent(solo.win_chance)} of games, with a mean of {solo.mean_pairs:.2f} pairs"
    )
    expect(panel.get_by_role("slider")).to_have_value("0.73")
    assert page.evaluate("redraws") == 2


@pytest.mark.slow
def test_the_tournament_runs_and_the_page_takes_no_code(visit):
    page = ready(visit("strategy"))
    work_through(page, "strategy", until=("Predict", "expert"))
    tournament = experiment(page, "The tournament")
    tournament.get_by_role("button", name="+10 games a match").click()
    expect(tournament.get_by_role("status")).to_contain_text("After 150 games")
    expect(tournament.locator("img")).to_have_attribute("alt", re.compile("my_player"))
    expect(page.locator("main")).to_contain_text("def my_player(view, rng):")
    assert page.locator("textarea, [contenteditable]").count() == 0
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    code = page.locator(".page-code pre").last
    lines = code.evaluate("pre => pre.scrollHeight / parseFloat(getComputedStyle(pre).lineHeight)")
    assert lines < len(code.inner_text().splitlines()) + 2, "a wrapped line loses its indentation"


@pytest.mark.slow
def test_a_fair_board_is_designed_and_played_and_still_there(visit):
    page = ready(visit("fair"))
    work_through(page, "fair", until=("Ask", "waiting"))
    designer = experiment(page, "Design a board")
    expect(designer.get_by_role("checkbox")).to_have_count(2)
    for rule in designer.get_by_role("checkbox").all():
        rule.click()
    designer.locator("[data-arg='2+5']").click()
    expect(designer.get_by_role("status")).to_contain_text("Exactly fair!")
    designer.get_by_role("link").click()
    expect(page.locator(".nd-screen .nd-tile.nd-down")).to_have_count(9)
    page.go_back()
    expect(designer.get_by_role("status")).to_contain_text("Exactly fair!")
    expect(designer.get_by_role("link")).to_be_in_viewport()
