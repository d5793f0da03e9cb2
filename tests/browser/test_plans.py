"""Each lesson plan, done step by step with a teacher and a pupil."""

import re

import pytest
from playwright.sync_api import expect

from numdino import exact
from numdino.paper.plans import AGES, plan
from tests.pages import act, hurry, ready, saved_table, scrolls_sideways, turn, wcag_violations
from tests.pupil_pages import go_on
from tests.serving import play_to_the_end
from tests.student import (
    PUPIL_ID,
    answer,
    as_drawn,
    asked_in,
    find_pairs,
    panel,
    predict,
    solve,
    work_through,
)

pytestmark = pytest.mark.slow


class Teacher:
    def __init__(self, visit, name):
        self.visit, self.plan, self.page = visit, plan(name), ready(visit("teacher"))
        self.press("Lesson plans")
        self.press(AGES[name])
        self.press("Open a class")
        expect(self.page.locator(".nd-c-code")).to_be_visible()
        assert wcag_violations(self.page) == []

    def press(self, label):
        self.page.get_by_role("button", name=label, exact=True).first.click()

    def step(self, title, label):
        self.press("Lesson plans")
        step = self.page.locator(".nd-t-steps > li", has=self.page.get_by_role("heading", name=title))
        return step.locator("button, a", has_text=label)

    def projector(self, title):
        with self.page.expect_popup() as opened:
            self.step(title, "Open on the projector").click()
        return hurry(opened.value)

    def invite(self, title):
        """A pupil who types the code. On loopback there is no link to scan."""
        self.step(title, "Show the class link").click()
        self.press("Close")
        pupil = ready(self.visit("start", size=(768, 1024)))
        pupil.get_by_label("Class code").fill(self.page.inner_text(".nd-c-code"))
        pupil.keyboard.press("Enter")
        (step,) = [step for step in self.plan.steps if step.title == title]
        go_on(pupil).wait_for_url(f"**/{step.page}.ipynb?*")
        return ready(pupil)

    def send(self, title, pupil):
        with pupil.expect_navigation():
            self.step(title, "Send the class here").click()
        ready(pupil)

    def see(self, title):
        """The step's slide has no names, and the tab behind it is left on the same view."""
        self.step(title, "See ").click()
        if next(step.view for step in self.plan.steps if step.title == title) != "pupils":
            expect(self.page.locator(".nd-c-slide")).not_to_contain_text("Fox")
            self.press("Close")
            self.press("Class results")
        return self.page.locator(".nd-t-body")

    def pause(self, pupil):
        self.press("Pause all")
        expect(pupil.locator(".nd-pause")).to_be_visible()


def take_a_pair(page):
    layout = saved_table(ready(page))["game"]["layout"].split()
    turn(page, layout.index("N2"))
    turn(page, layout.index("Q2"))


def play_games(pupil, games):
    found = []
    for game in range(games):
        if game:
            act(pupil, "again")
            expect(pupil.locator(".nd-result")).to_have_count(0)
        play_to_the_end(pupil if game else hurry(pupil))
        found.append(int(pupil.locator(".nd-result .nd-height").first.text_content()) // 2)
    return found


def test_ages_4_to_7(visit):
    teacher = Teacher(visit, "counting")
    tablet = teacher.invite("Play in twos")
    teacher.press("Class results")
    teacher.pause(tablet)

    screen = teacher.projector("Quick look")
    act(screen, "pick")
    expect(screen.locator("b.nd-dots-hidden")).to_be_visible()
    expect(screen.locator(".nd-waiting")).to_have_count(0)
    screen.close()

    # The tablet is on that page already, so it only goes on.
    teacher.step("Play in twos", "Send the class here").click()
    expect(tablet.locator(".nd-pause")).to_be_hidden()
    for page in (screen := teacher.projector("Play together"), tablet):
        take_a_pair(page)
        act(page, "count", 0)
        act(page, "answer", "yes")
        expect(page.locator(".nd-seat .nd-height")).to_have_text(["2", "0"])
    screen.close()

    teacher.send("Count alone", tablet)
    act(tablet, "exercise", "how-many")
    expect(tablet.locator(".nd-thing").first).to_be_visible()
    act(tablet, "answer", tablet.locator(".nd-thing").count() % 3 + 1)
    expect(teacher.see("Count alone").locator(".nd-pupil")).to_have_count(1)
    teacher.pause(tablet)
    expect(teacher.see("Whose pile is higher?")).to_contain_text("What to do next")
    teacher.press("Lesson plans")
    teacher.page.set_viewport_size({"width": 360, "height": 640})
    assert not scrolls_sideways(teacher.page)


def test_ages_11_to_14(visit):
    teacher = Teacher(visit, "chance")
    screen = teacher.projector("Learn the rules")
    take_a_pair(screen)
    expect(screen.locator(".nd-seat .nd-height")).to_have_text(["2", "0"])
    screen.close()

    pupil = teacher.invite("Guess")
    work_through(pupil, "first-turn", until=("Predict", "tiny"))
    view = teacher.see("Guess")
    expect(view.locator(".nd-c-dot")).to_have_count(1)
    expect(view.locator(".nd-c-flag")).to_have_count(0)

    asked = asked_in("first-turn")
    expect(answer(panel(pupil, asked[1]), "25").locator(".nd-wrong")).to_be_visible()
    expect(teacher.see("Work it out").locator(".nd-c-wrong")).to_contain_text("the same tile twice")
    solve(panel(pupil, asked[1]), asked[1].item)
    find_pairs(pupil)
    for one, do in zip(asked[2:5], (solve, predict, solve), strict=True):
        do(panel(pupil, one), as_drawn("first-turn", one, pupil.evaluate(PUPIL_ID)))
    expect(pupil.get_by_text("To find the chance of a path")).to_be_visible()
    teacher.pause(pupil)
    teacher.press("Predictions")
    for revealed in (1, 2):
        teacher.press("Reveal the truth")
        expect(view.locator(".nd-c-flag")).to_have_count(revealed)
    expect(view.locator(".nd-c-flag").last).to_contain_text(str(exact.first_turn().pair))

    teacher.send("Play alone", pupil)
    play_games(pupil, 2)
    expect(teacher.see("Luck or memory?").locator(".nd-t-is-block")).to_have_count(2)
    teacher.press("Exact: no memory")
    expect(view.locator(".nd-t-is-expected").first).to_have_text("●")  # its box has no height
    teacher.press("The memory that fits")
    expect(view).to_contain_text("fits best")


def test_ages_15_and_up(visit):
    teacher = Teacher(visit, "model")
    student = teacher.invite("State the model")
    work_through(student, "memory", until=("Predict", "even"))
    view = teacher.see("State the model")
    expect(view.locator(".nd-c-dot")).to_have_count(3)

    teacher.send("Collect data", student)
    mean = sum(play_games(student, 3)) / 3
    expect(teacher.see("Find the mean").locator(".nd-t-is-block")).to_have_count(3)
    teacher.pause(student)
    teacher.press("The mean")
    expect(view.locator(".nd-t-is-mean")).to_have_text(f"mean {mean:.1f}")

    teacher.send("Fit the model", student)
    expect(teacher.page.get_by_text("on its way to")).to_have_text(re.compile(r"worth\?$"))
    memory = min((step / 100 for step in range(101)), key=lambda m: abs(exact.solo(m).mean_pairs - mean))
    student.get_by_role("slider", name="Memory").fill(f"{memory:g}")
    expect(student.locator(".nd-slider")).to_contain_text(
        f"mean of {exact.solo(memory).mean_pairs:.2f} pairs"
    )
    even = asked_in("memory")[3]
    solve(panel(student, even), even.item)
    teacher.see("Fit the model")
    teacher.press("Reveal the truth")
    expect(view.locator(".nd-c-flag")).to_have_count(1)

    teacher.see("Judge the model")
    teacher.press("The memory that fits")
    expect(view).to_contain_text(re.compile(r"fits best is \d\.\d\d"))
    teacher.press("Lesson plans")
    teacher.page.set_viewport_size({"width": 360, "height": 640})
    assert not scrolls_sideways(teacher.page)
