"""The teacher's page and her pupils' pages together, in real browsers."""

import re
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from numdino.app import lessons
from tests.app.helpers import write_notebook
from tests.class_clients import QUIZ
from tests.pages import act, misplaced, ready, wcag_violations
from tests.pupil_pages import SHORTEST_GAME, expect_strip, go_on, hand_in, pick, switch_to, win
from tests.serving import NO_SPARES, numdino_with

LATER = """import pathlib, time
from numdino.app.classes.registry import Registry
Registry.__init__.__defaults__ = (lambda: time.time() + 86400 * int(pathlib.Path({days!r}).read_text()),)
"""


def press(page, label):
    page.get_by_role("button", name=label, exact=True).first.click()


def test_three_clicks_lead_to_a_class_chart_and_she_steers_the_class(visit):
    teacher = ready(visit("teacher"))
    press(teacher, "Open a class")
    code = teacher.inner_text(".nd-c-code")
    expect(teacher.locator(".nd-t-url")).to_contain_text(f"class={code}")
    pupil = go_on(visit("play", f"{SHORTEST_GAME}&class={code}", size=(390, 844)))
    win(pupil)
    press(teacher, "Class results")
    expect(teacher.locator(".nd-pupil")).to_contain_text("1 game")
    assert wcag_violations(teacher) == [] and misplaced(teacher) == []
    press(teacher, "Games")
    expect(teacher.locator(".nd-t-games")).to_contain_text("1 game")
    assert misplaced(teacher) == []

    press(teacher, "Pause all")
    expect(pupil.locator(".nd-pause")).to_be_visible()
    teacher.get_by_label("Send all to a page").select_option("count")
    pupil.wait_for_url(f"**/count.ipynb?*class={code}*")
    press(teacher, "Set up")
    press(teacher, "Erase the class")
    assert wcag_violations(teacher) == []
    press(teacher, "Yes, erase the class")
    pupil.wait_for_url(lambda url: code not in url)

    pupil.goto(teacher.url)
    expect(pupil.get_by_role("heading", name="This page is for teachers")).to_be_visible()


@pytest.mark.slow
def test_on_the_projector_game_a_file_holds_no_secret_and_a_wipe_leaves_her_class(visit):
    teacher = ready(visit("teacher"))
    press(teacher, "Open a class")
    code = teacher.inner_text(".nd-c-code")
    (secret,) = teacher.evaluate("JSON.parse(localStorage['numdino:teacher:secrets']).secrets")
    game = visit("play", SHORTEST_GAME, context=teacher.context)
    win(game)
    game.goto(game.url.replace(SHORTEST_GAME, "projector=1"))
    hand_in(game)
    with game.expect_download() as saving:
        game.click("[data-save=here]")
    assert secret not in saving.value.path().read_text("utf-8")
    act(game, "ask_wipe")
    a, b = map(int, re.findall(r"\d+", game.inner_text(".nd-wipe label")))
    game.fill(".nd-wipe input", str(a * b))
    game.keyboard.press("Enter")
    expect(game.locator(".nd-note")).to_contain_text("wiped")
    teacher.reload()
    expect(ready(teacher).locator(".nd-c-code")).to_have_text(code)


@pytest.mark.slow
def test_two_classes_last_two_weeks_and_a_restart_while_children_change_tablets(visit, start_app, tmp_path):
    served, days = write_notebook(tmp_path, "quiz", QUIZ), tmp_path / "days"
    for name in ("teacher", "start", "play"):
        shutil.copy(lessons.packaged() / f"{name}.ipynb", served)
    days.write_text("0")
    server = start_app("--notebooks", served, numdino=numdino_with(NO_SPARES, LATER.format(days=str(days))))
    teacher, tablets = ready(visit("teacher", server=server)), {}

    def set_up(name, pupils):
        teacher.get_by_label("Name of the class").fill(name)
        press(teacher, "Rename")
        teacher.get_by_label("Type or paste names").fill("\n".join(pupils))
        press(teacher, "Add these pupils")
        press(teacher, "Set up a class tablet")
        expect(teacher.get_by_role("button", name=f"Print {len(pupils)} cards")).to_be_visible()
        tablets[name] = urlsplit(teacher.inner_text(".nd-t-url")).query

    def begin(tablet, name, child):
        tablet.goto(server.address("play", f"{SHORTEST_GAME}&{tablets[name]}"))
        pick(tablet, child)
        return go_on(tablet)

    def play(tablet):
        win(tablet)
        expect_strip(tablet, "sent")

    def expect_class(name, done):
        teacher.get_by_label("Class", exact=True).select_option(label=name)
        press(teacher, "Pupils")
        expect(teacher.locator(".nd-pupil b")).to_have_text(list(done))
        expect(teacher.locator(".nd-c-done")).to_have_text(list(done.values()))

    # The first week
    press(teacher, "Open a class")
    press(teacher, "Names and cards")
    set_up("Owls", ["Ada", "Ben"])
    teacher.get_by_label("Class", exact=True).select_option(label="Open another class…")
    expect(teacher.get_by_label("Name of the class")).to_have_value("Class 1")
    set_up("Year 8", ["Cem", "Dee"])
    red, blue = (visit.url(f"{server.url}nothing", size=(768, 1024)) for _ in range(2))
    play(begin(red, "Owls", "Ada"))
    play(begin(blue, "Owls", "Ben"))
    play(begin(red, "Year 8", "Cem"))
    expect_class("Owls", {"Ada": "1 game", "Ben": "1 game"})
    expect_class("Year 8", {"Cem": "1 game", "Dee": ""})

    # Homework arrives while her page is closed.
    press(teacher, "Class link")
    teacher.locator("[data-arg=page]").select_option("quiz")
    press(teacher, "Set as homework")
    press(teacher, "Names and cards")
    press(teacher, "Show my teacher's link")
    her_link = teacher.inner_text("a.nd-t-url")
    assert misplaced(teacher) == []
    with teacher.expect_download() as saving:
        press(teacher, "Print 2 cards")
    dees_card = re.findall(
        r"\b[B-X3-9]{5}-[B-X3-9]{5}\b", PdfReader(saving.value.path()).pages[0].extract_text()
    )[1]
    teacher.context.close()
    home = ready(visit("start", server=server))
    home.get_by_label("Class code").fill(dees_card)
    home.keyboard.press("Enter")
    go_on(home).wait_for_url("**/quiz.ipynb?*")
    field = ready(home).locator(".nd-question input").first
    field.fill("110")
    field.press("Enter")
    expect(home.locator(".nd-question .nd-verdict").first).to_be_visible()
    expect_strip(home, "sent")

    # The second week: the server has been off, her browser has forgotten all, and the tablets are swapped.
    for page in (home, red, blue):
        page.close()
    days.write_text("7")
    server.restart()
    teacher = ready(visit.url(server.address("teacher") + her_link[her_link.index("#") :]))
    press(teacher, "Class results")
    assert "#" not in teacher.url
    expect_class("Year 8", {"Cem": "1 game", "Dee": "1 right"})
    expect(teacher.locator(".nd-c-homework [data-state='not begun']")).to_have_text("Not begun: Cem")
    expect(teacher.locator(".nd-c-where").last).to_have_text("Last work: 7 days ago")
    press(teacher, "Marks")
    expect(teacher.locator(".nd-c-marks td")).to_have_text(["not begun", "1not finished"])
    assert wcag_violations(teacher) == [] and misplaced(teacher) == []
    red, blue = (visit.url(f"{server.url}nothing", context=page.context) for page in (red, blue))
    play(begin(blue, "Owls", "Ada"))
    act(blue, "panel")
    expect(blue.locator(".nd-report")).to_contain_text("2 finished games")
    play(switch_to(begin(red, "Owls", "Ada"), "Ben", confirm=True))
    expect_class("Owls", {"Ada": "2 games", "Ben": "2 games"})
    expect_class("Year 8", {"Cem": "1 game", "Dee": "1 right"})

    server.stop()
    expect(teacher.locator("dialog[open]")).to_contain_text("Start the app again")
    with teacher.expect_navigation():
        server.restart()
    expect(teacher.locator(".nd-pupil b")).to_have_text(["Cem", "Dee"])
