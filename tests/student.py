"""A student who works through a lesson, in a real browser or without one."""

import json
import re
from functools import cache

from playwright.sync_api import expect

from numdino import notebook_file
from numdino.exercises.questions import marks
from numdino.language import _, ngettext
from numdino.notebook_file import packaged
from numdino.widgets import Lesson
from numdino.widgets.course import folder
from tests.pages import Tab

COURSE = ["first-turn", "many-games", "memory", "fair", "strategy"]


def asked_in(name, lessons=None):
    outline = folder.outline(name, lessons or packaged())
    assert not outline.problem, outline.problem
    return outline.asked


PUPIL_ID = """JSON.parse(localStorage[`numdino:pupil:${sessionStorage["numdino:here"]}`]).ids[0]"""


def being(pupil):
    """A script that gives a new browser this pupil's id, so that her numbers are known in advance."""
    stored = {
        "version": 1,
        "area": "0" * 8,
        "device": "1" * 8,
        "ids": [pupil],
        "picture": None,
        "classes": [],
    }
    key, text = f"numdino:pupil:{stored['area']}", json.dumps(stored | {"made": 0, "used": 0})
    return f"""if (location.host) {{
        localStorage[{key!r}] ??= JSON.stringify({{ ...{text}, used: Date.now() }});
        sessionStorage["numdino:here"] = {stored["area"]!r};
    }}"""


@cache
def _draws(path, question):
    """Only the cells that make the lesson and that question are run."""
    scope = {}
    for _number, code in notebook_file.cells_to_run(notebook_file.read(path)):
        if "Lesson(" in code or f'.ask("{question}"' in code:
            exec(code, scope)
    return next(part._draws for part in scope["lesson"].asked() if part.item.name == question)


def as_drawn(name, asked, pupil, lessons=None):
    """The question with the numbers that this pupil gets first."""
    if not asked.is_drawn:
        return asked.item
    draws = _draws((lessons or packaged()) / f"{name}.ipynb", asked.item.name)
    return draws.in_practice(pupil, draws.next_draw(pupil, []))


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
        if asked.is_drawn:
            item = as_drawn(name, asked, page.evaluate(PUPIL_ID), lessons)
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
