"""An educator copies the lessons, works on them in JupyterLab, and publishes her own beside ours."""

import re
import shutil
import sys
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from numdino.pupils import hand_ins
from numdino.pupils.codes import identity
from tests.app.helpers import write_notebook
from tests.browser.test_slow_tablet import SLOW_SCRIPT
from tests.manual import EXAMPLE
from tests.pages import hurry
from tests.publishing.helpers import NOTEBOOKS, only, own_lessons, try_own_lesson
from tests.pupil_pages import go_on, pick
from tests.serving import NUMDINO, Service, free_port, play_to_the_end
from tests.student import work_through


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    env = only(Path(sys.executable).parent, folder / "home")
    settings = Path(env["JUPYTER_CONFIG_DIR"], "jupyter_server_config.py")
    settings.write_text("c.ServerApp.allow_root = True\n")
    # JupyterLab otherwise leaves the cells that are out of sight off the page.
    tracker = settings.parent / "lab/user-settings/@jupyterlab/notebook-extension/tracker.jupyterlab-settings"
    tracker.parent.mkdir(parents=True)
    tracker.write_text('{"windowingMode": "none"}')
    with Service(
        [*NUMDINO, "lab", own_lessons(folder / "mine"), "--no-browser", "--port", free_port()], env=env
    ) as server:
        printed = server.wait_for_output(r"(http://127\.0\.0\.1:\d+)/lab\S*\?(token=\w+)")
        server.url, (origin, token) = printed[0], printed.groups()
        server.folder = folder / "mine"
        server.address = lambda name: f"{origin}/lab/workspaces/{name}/tree/{name}.ipynb?{token}"
        yield server


def run_all(page):
    expect(page.locator(".jp-StatusBar-Widget, #jp-main-statusbar")).to_contain_text("| Idle")
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
    expect(page.locator(".jp-CodeCell .jp-InputPrompt").last).to_have_text(re.compile(r"\[\d+\]"))
    expect(page.locator(".nd-view:not(.nd-ready)")).to_have_count(0)
    expect(page.locator(".nd-ready").first).to_be_visible()
    assert page.locator("[data-mime-type$='jupyter.stderr'], [data-mime-type$='jupyter.error']").count() == 0


def shut_down(page):
    page.get_by_role("menuitem", name="Kernel", exact=True).click()
    page.locator(".lm-Menu").get_by_text("Shut Down Kernel", exact=True).click()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["lesson", "first-turn", "build"])
def test_a_notebook_works_in_jupyterlab(lab, visit, name):
    page = visit.url(lab.address(name))
    run_all(page)
    if name == "lesson":
        page.locator(".nd-tile").first.press("ArrowRight")
        page.keyboard.press("Enter")
        expect(page.locator(".nd-tile").nth(1)).not_to_have_class(re.compile("nd-down"))
    elif name == "first-turn":
        work_through(page, name)
        expect(page.locator(".nd-recap")).to_contain_text("You have solved 6 of 6")
    shut_down(page)


@pytest.mark.slow
def test_lab_opens_on_explore_and_a_game_there_updates_the_chart(lab, visit):
    page = visit.url(lab.url)
    expect(page.locator(".jp-Notebook h1")).to_contain_text("Explore")
    expect(page.locator(".jp-CodeCell .cm-lineNumbers").first).to_be_visible()
    run_all(page)
    chart = page.locator(".jupyter-widget-output img, .widget-output img")
    prior = chart.get_attribute("src")
    play_to_the_end(hurry(page))
    expect(chart).not_to_have_attribute("src", prior)
    assert page.get_by_text("Jupyter news").count() == 0
    shut_down(page)


@pytest.mark.slow
def test_in_jupyterlab_a_slow_script_still_starts(lab, visit):
    # JupyterLab is slow to open, so the one notebook holds the views of all these pages.
    screens = ["count", "start", "play", "teacher"]
    cells = [
        cell.source
        for name in screens
        for cell in nbformat.read(NOTEBOOKS[name], 4).cells
        if cell.cell_type == "code"
    ]
    write_notebook(lab.folder, "slow", *cells, kernelspec={"name": "python3", "display_name": "Python"})
    page = visit.url(lab.address("slow"))
    page.evaluate(f"() => {SLOW_SCRIPT}")
    run_all(page)
    expect(page.locator(".nd-view.nd-ready")).to_have_count(len(screens))
    shut_down(page)


@pytest.mark.slow
def test_in_jupyterlab_a_gate_names_itself_and_keys_stay_in_our_views(lab, visit):
    shutil.copy(EXAMPLE, lab.folder)
    page = visit.url(lab.address(EXAMPLE.stem))
    run_all(page)
    veiled = page.locator(".jp-CodeCell .jp-OutputArea").last
    assert "Prediction 1" in veiled.evaluate("area => getComputedStyle(area, '::before').content")
    cells = page.locator(".jp-CodeCell").count()

    work_through(page, EXAMPLE.stem, lessons=lab.folder, until=("Predict", "pair"))
    page.locator(".nd-tile").first.click()
    page.keyboard.type("m")
    question = page.locator(".nd-question").first
    question.get_by_role("textbox").fill("1")
    question.get_by_role("button", name="Check").click()
    page.keyboard.type("4x5")
    question.get_by_role("button", name="Hint").click()
    expect(question.locator(".nd-hint")).to_be_visible()
    assert page.locator(".jp-CodeCell").count() == cells
    assert "Exercise 1" in veiled.evaluate("area => getComputedStyle(area, '::before').content")
    shut_down(page)


@pytest.mark.slow
def test_her_lesson_is_edited_in_lab_and_then_appears_on_start(lab, start_app, visit):
    page = visit.url(lab.address("doubles"))
    page.locator(".jp-CodeCell .cm-content").last.click()
    page.keyboard.press("ControlOrMeta+Home")
    page.keyboard.insert_text('print("Edited in the lab")\n')
    run_all(page)
    page.keyboard.press("ControlOrMeta+s")
    expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)
    shut_down(page)

    page = visit("start", server=start_app("--notebooks", lab.folder))
    try_own_lesson(page)
    expect(page.locator("main")).to_contain_text("Edited in the lab")


@pytest.mark.slow
def test_in_jupyterlab_a_card_needs_no_server_and_the_views_follow_who_is_here(lab, visit):
    cells = (
        "from numdino.widgets import Board, Lesson\nlesson = Lesson('two')\nlesson.contents()",
        "lesson.ask('sum', 'What is 2 + 2?', answer=4)",
        "Board(seed=7)",
    )
    write_notebook(lab.folder, "two", *cells, kernelspec={"name": "python3", "display_name": "Python"})
    page = visit.url(f"{lab.address('two')}&pupil=bcdfg-hjkmn")
    welcome = page.locator(".nd-who-welcome")
    page.add_locator_handler(welcome, lambda: go_on(page), times=1)
    run_all(page)
    field, turned = page.locator(".nd-question input"), page.locator(".nd-tile:not(.nd-down)")
    field.fill("4")
    field.press("Enter")
    page.locator(".nd-tile").nth(4).click()
    expect(turned).to_have_count(1)
    for labels, typed in ((("Someone else", "Cat"), ""), (("Fox",), "4")):
        page.click("[data-who]")
        for label in labels:
            pick(page, label)
        expect(field).to_have_value(typed)
        expect(turned).to_have_count(len(typed))
    page.click("[data-act=offer_hand_in]")
    page.click(".nd-hand-in form button")
    (pupil,) = hand_ins.find(page.input_value(".nd-hand-in textarea"))
    assert pupil.id == identity("BCDFGHJKMN") and "bcdfg" not in page.url
    shut_down(page)
