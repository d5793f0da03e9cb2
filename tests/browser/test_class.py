"""A live class in real browsers."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from numdino.app import lessons
from numdino.results import hand_ins
from tests.app.helpers import write_notebook
from tests.class_clients import QUIZ
from tests.pages import act, hurry, ready, scrolls_sideways, wcag_violations
from tests.serving import play_to_the_end

GAME = "players=1&ask=0&pairs=3&dinosaurs=1"


def open_class(teacher):
    ready(teacher).get_by_role("button", name="Open a class").click()
    return teacher.inner_text(".nd-c-code")


def test_three_clicks_lead_to_a_class_chart_and_she_steers_the_class(visit):
    teacher = visit("teacher")
    code = open_class(teacher)
    expect(teacher.locator(".nd-t-url")).to_contain_text(f"class={code}")
    pupil = visit("play", f"{GAME}&lang=de&class={code}", size=(390, 844))
    expect(pupil.locator(".nd-k-dialog h2")).to_have_text("Du bist Fuchs & Stern.")
    assert wcag_violations(pupil) == []
    pupil.click(".nd-k-go")
    play_to_the_end(hurry(pupil))
    teacher.get_by_role("button", name="Class results").click()
    expect(teacher.locator(".nd-pupil")).to_contain_text("1 game")
    assert wcag_violations(teacher) == [] and not scrolls_sideways(pupil)
    teacher.get_by_role("button", name="Games").click()
    expect(teacher.locator(".nd-t-games")).to_contain_text("1 game")

    act(teacher, "class_pause")
    expect(pupil.locator(".nd-k-paused")).to_be_visible()
    pupil.keyboard.press("Escape")
    expect(pupil.locator(".nd-k-paused")).to_be_visible()
    teacher.get_by_label("Send all to a page").select_option("count")
    pupil.wait_for_url(f"**/count.ipynb?class={code}&lang=de")
    ready(pupil).click("a[href*='start.ipynb']")
    pupil.wait_for_url(f"**/start.ipynb?*class={code}*")

    act(teacher, "class_view", "pupils")
    act(teacher, "class_ask", "close")
    act(teacher, "class_close")
    expect(pupil.locator(".nd-k-dialog h2")).to_contain_text("beendet")
    assert "class" not in pupil.url and code not in pupil.evaluate("JSON.stringify({...localStorage})")


def test_without_a_code_nothing_is_sent_and_a_wrong_code_is_named(visit):
    page, asked = ready(visit("start")), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(page.url.replace("start.ipynb", f"play.ipynb?{GAME}"))
    play_to_the_end(hurry(page))
    page.click("a[href*='start.ipynb']")
    ready(page).get_by_label("Class code").fill("xxx xxx")
    assert asked and not [url for url in asked if "/class/" in url]
    page.keyboard.press("Enter")
    expect(page.locator(".nd-k-dialog h2")).to_have_text("No class has the code XXXXXX.")
    expect(page.locator(".nd-k-dialog input")).to_have_value("XXXXXX")
    page.fill(".nd-k-dialog input", "XXXXXZ")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".nd-k-dialog h2")).to_have_text("No class has the code XXXXXZ.")


def test_leaving_the_class_takes_a_second_step_whose_big_button_stays(visit):
    code = open_class(visit("teacher"))
    pupil = visit("count", f"class={code}", size=(390, 844))
    pupil.click(".nd-k-go")
    for last in (".nd-k-go", ".nd-k-leave"):
        assert code in pupil.url
        pupil.click(".nd-k-me")
        pupil.click(".nd-k-leave")
        pupil.click(last)
    pupil.wait_for_url(lambda url: code not in url)


def answer(page, text):
    field = ready(page).locator(".nd-question input").first
    field.fill(text)
    field.press("Enter")
    expect(page.locator(".nd-question .nd-verdict").first).to_be_visible()


@pytest.mark.slow
def test_two_children_at_one_tablet_stay_apart_through_a_lost_network_and_a_restart(
    visit, start_app, tmp_path
):
    write_notebook(tmp_path, "quiz", QUIZ)
    for name in ("teacher", "start"):
        shutil.copy(lessons.packaged() / f"{name}.ipynb", tmp_path)
    server = start_app("--notebooks", tmp_path)
    teacher = visit("teacher", server=server)
    code = open_class(teacher)
    teacher.get_by_label("Ask for names").check()
    act(teacher, "part", "results")

    tablet = ready(visit("start", server=server))
    tablet.get_by_label("Class code").fill(code.lower())
    tablet.keyboard.press("Enter")
    tablet.wait_for_url("**/quiz.ipynb?*")
    tablet.locator(".nd-k-dialog input").fill("<b>Zoë")
    tablet.click(".nd-k-go")
    tablet.route("**/class/pupil", lambda route: route.abort())
    answer(tablet, "110")
    expect(tablet.locator(".nd-k-says")).to_contain_text("Waiting for the class")
    tablet.unroute("**/class/pupil")
    expect(teacher.locator(".nd-pupil")).to_contain_text("1 right")

    tablet.click(".nd-k-me")
    tablet.click(".nd-k-another")
    tablet.click(".nd-k-go")
    expect(ready(tablet).locator(".nd-question input").first).to_have_value("")
    answer(tablet, "121")
    server.restart()
    teacher.reload()
    expect(teacher.locator(".nd-pupil b")).to_have_text(["<b>Zoë", "Rabbit & Apple"])
    expect(teacher.locator(".nd-c-head")).to_contain_text("2 of 2")
    expect(teacher.locator(".nd-c-where").first).to_have_text("Shares with Rabbit & Apple")

    tablet.reload()
    tablet.click(".nd-k-me")
    tablet.get_by_role("button", name="<b>Zoë").click()
    expect(tablet.locator(".nd-question input").first).to_have_value("110")
    tablet.locator(".nd-prediction .nd-field").fill("1/2")
    for label in ("Predict", "Lock"):
        tablet.locator(".nd-prediction").first.get_by_role("button", name=label).click()
    tablet.locator(".nd-prediction label", has_text="lower").click()
    tablet.locator(".nd-prediction").last.get_by_role("button", name="Lock").click()
    tablet.get_by_role("button", name="Hand in").last.click()
    text = tablet.input_value(".nd-hand-in textarea")
    act(teacher, "class_view", "bring")
    act(teacher, "way", "paste")
    teacher.fill("textarea", text)
    teacher.locator("form[data-act=paste] button").click()
    expect(teacher.locator(".nd-t-warning").first).to_contain_text("counts once")
    act(teacher, "class_view", "questions")
    expect(teacher.locator(".nd-c-legend b")).to_have_text(["1", "0", "1", "0"])
    assert wcag_violations(teacher) == []
    act(teacher, "class_view", "predictions")
    expect(teacher.locator(".nd-c-asked").first).to_contain_text("1 of 2 have predicted. The median is 50%.")
    expect(teacher.locator(".nd-c-label > b")).to_have_text(["0", "1"])


@pytest.mark.slow
def test_the_next_class_starts_clean_on_a_used_tablet_and_its_last_pupil_can_carry_on(visit):
    def join(code):
        tablet.goto(f"{address}?class={code}")
        expect(tablet.locator(".nd-k-dialog h2")).to_have_text("You are Fox & Star.")

    def next_class():
        act(teacher, "class_view", "pupils")
        act(teacher, "class_ask", "close")
        act(teacher, "class_close")
        expect(tablet.locator(".nd-k-dialog h2")).to_contain_text("over")
        code = open_class(teacher)
        act(teacher, "class_view", "predictions")
        return code

    teacher, tablet = visit("teacher"), ready(visit("first-turn"))
    address, guess = tablet.url, tablet.locator(".nd-prediction").first
    told = teacher.locator(".nd-c-asked").first

    def predict(chance):
        guess.locator(".nd-field").fill(chance)
        for label in ("Predict", "Lock"):
            guess.get_by_role("button", name=label).click()
        expect(guess).to_contain_text("Locked in")

    predict("10%")
    join(open_class(teacher))
    tablet.click(".nd-k-go")
    act(teacher, "part", "results")
    act(teacher, "class_view", "predictions")
    expect(told).to_contain_text("1 of 1 have predicted. The median is 10%.")

    join(next_class())
    tablet.click(".nd-k-go")
    predict("70%")
    expect(told).to_contain_text("1 of 1 have predicted. The median is 70%.")
    code = next_class()
    tablet.reload()
    expect(guess).to_contain_text("70%")

    join(code)
    tablet.get_by_role("button", name="I have used this device before").click()
    expect(tablet.locator(".nd-k-card")).to_have_count(2)
    tablet.locator(".nd-k-card").last.click()
    tablet.click(".nd-k-go")
    expect(guess).to_contain_text("10%")
    expect(told).to_contain_text("1 of 1 have predicted. The median is 10%.")


def test_a_stuck_pupil_hands_in_from_the_top_and_sees_the_text(visit):
    page = ready(visit("first-turn", size=(390, 500)))
    guess = page.locator(".nd-prediction").first
    guess.locator(".nd-field").fill("10%")
    for label in ("Predict", "Lock"):
        guess.get_by_role("button", name=label).click()
    expect(guess).to_contain_text("Locked in")
    page.get_by_role("button", name="Hand in").click()
    page.locator(".nd-hand-in input").fill("Ben")
    page.locator(".nd-hand-in form").evaluate("form => form.scrollIntoView(false)")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Copy")).to_be_in_viewport()
    (ben,) = hand_ins.find(page.input_value(".nd-hand-in textarea"))
    assert ben.name == "Ben" and list(ben.entries) == ["course:first-turn:prediction:tiny"]
    page.locator(".nd-hand-in input").fill("Benno")
    expect(page.locator(".nd-hand-in textarea")).to_have_count(0)
    page.keyboard.press("Enter")
    expect(page.locator(".nd-hand-in textarea")).to_have_value(re.compile("=Benno="))


@pytest.mark.slow
def test_the_teacher_is_told_that_the_app_has_stopped_and_her_page_comes_back_by_itself(visit, start_app):
    server = start_app()
    teacher = visit("teacher", server=server)
    code = open_class(teacher)
    server.stop()
    expect(teacher.locator("dialog[open]")).to_contain_text("Start the app again")
    with teacher.expect_navigation():
        server.restart()
    expect(ready(teacher).locator(".nd-c-code")).to_have_text(code)
