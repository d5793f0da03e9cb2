"""A student who works through a page of the course in a real browser."""

import json
import re

from playwright.sync_api import expect

from numdino.app import lessons
from numdino.exercises.course import COURSE, PREDICTIONS


def steps(name):
    """What the notebook asks of her, in order: (part, name)."""
    cells = json.loads((lessons.packaged() / f"{name}.ipynb").read_text(encoding="utf-8"))["cells"]
    source = "\n".join("".join(cell["source"]) for cell in cells)
    return re.findall(r'course\.(Predict|Ask|Grid)\(page, (?:"([\w-]+)")?', source)


def panel(page, prompt):
    return page.locator(".nd-panel", has=page.get_by_text(prompt, exact=True))


def predict(page, prediction):
    box = panel(page, prediction.prompt)
    if prediction.kind == "choice":
        box.get_by_role("radio").first.check()
    else:
        box.get_by_role("textbox").fill("0,4")
    box.get_by_role("button", name="Lock it in").click()
    expect(box.locator(".nd-locked")).to_be_visible()


def answer(page, task, text):
    box = panel(page, task.prompt)
    box.get_by_role("textbox").fill(text)
    box.get_by_role("textbox").press("Enter")
    return box


def solve(page, task):
    expect(answer(page, task, task.answer_text.split("=")[0].split("≈")[0])).to_have_class(
        re.compile("nd-solved")
    )


def find_pairs(page):
    for first, second in (("numeral 1", "1 thing"), ("numeral 2", "2 things")):
        for square in (f"{first}, then {second}", f"{second}, then {first}"):
            page.get_by_role("button", name=square, exact=True).click()


def work_through(page, name, *, before=lambda item: None, until=None):
    """`before` is called with each prediction and exercise, as she comes to it."""
    for part, key in steps(name):
        if part == "Grid":
            find_pairs(page)
            continue
        items, do = (PREDICTIONS, predict) if part == "Predict" else (COURSE, solve)
        (item,) = [item for item in items[name] if item.name == key]
        expect(panel(page, item.prompt)).to_be_visible()
        before(item)
        do(page, item)
        if (part, key) == until:
            return
