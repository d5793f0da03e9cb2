"""A student who works through a lesson, in a real browser or without one."""

import re

from playwright.sync_api import expect

from numdino.exercises.course import packaged
from numdino.exercises.questions import marks
from numdino.language import _, ngettext
from numdino.widgets import Lesson
from numdino.widgets.course import folder
from tests.pages import Tab

COURSE = ["first-turn", "many-games", "memory", "fair", "strategy"]


def asked_in(name, lessons=None):
    outline = folder.outline(name, lessons or packaged())
    assert not outline.problem, outline.problem
    return outline.asked


def panel(page, asked):
    kicker = page.locator(".nd-kicker").get_by_text(asked.heading, exact=True)
    return page.locator(".nd-prediction, .nd-question", has=kicker)


def predict(box, prediction):
    if hasattr(prediction, "choices"):
        box.get_by_role("radio").first.check()
    else:
        box.get_by_role("textbox").fill("0,4")
        box.get_by_role("textbox").press("Enter")
        expect(box.locator(".nd-read-as")).to_be_visible()
    box.locator("[type=submit]").click()
    expect(box.locator(".nd-locked")).to_be_visible()


def answer(box, text):
    box.get_by_role("textbox").fill(text)
    box.get_by_role("textbox").press("Enter")
    return box


def solve(box, task):
    if choices := getattr(task, "choices", None):
        box.get_by_role("radio").nth(choices.index(task.answer_text or choices[0])).check()
    else:
        box.get_by_role("textbox").fill(task.answer_text or "In my own words")
    box.locator("[type=submit]").click()
    expect(box).to_have_class(re.compile("nd-solved"))


def find_pairs(page):
    for number in (1, 2):
        pair = _("numeral {number}", number=number), ngettext("{n} thing", "{n} things", number)
        for first, second in (pair, pair[::-1]):
            square = _("{first}, then {second}", first=first, second=second)
            page.get_by_role("button", name=square, exact=True).click()


def work_through(page, name, *, before=lambda item, box: None, until=None, lessons=None):
    """`before` is called with each prediction and question. `until` is ("Predict" or "Ask", its name)."""
    for asked in asked_in(name, lessons):
        item, box = asked.item, panel(page, asked)
        if (name, item.name) == ("first-turn", "tiny-dinosaur"):
            find_pairs(page)
        expect(box).to_be_visible()
        before(item, box)
        is_prediction = item.is_prediction
        (predict if is_prediction else solve)(box, item)
        if ("Predict" if is_prediction else "Ask", item.name) == until:
            return


class Page(list):
    """A whole lesson without a browser: a `Tab` for each part that `make(lesson)` returns."""

    def __init__(self, make, query="", *, pupil="zoe", device="here", record=None):
        self.lesson, work = Lesson("mine"), dict(record.entries) if record else {}
        who = {"ids": [pupil], "device": device}
        for part in make(self.lesson):
            self.append(Tab(part, query, page="mine", work=work, pupil=who, beside=self[0] if self else None))

    @property
    def record(self):
        return self[0].record

    def work(self, name):
        """As her teacher reads it."""
        return next(asked for asked in self.lesson.outline() if asked.item.name == name).work(self.record)

    def marks(self, test=False):
        return marks(self.lesson.outline(), self.record, test=test)
