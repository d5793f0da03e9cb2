"""A stylesheet reaches only its own views, and on no page does anything overlap or overflow."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.children import with_dinosaurs
from tests.pages import SIZES, give_work, misplaced, ready, saved_table, turn, wcag_violations
from tests.publishing.helpers import NOTEBOOKS
from tests.serving import shows_its_page

pytestmark = pytest.mark.slow

# What is opened on a page that shows one thing at a time.
FURTHER = {
    "play": ["[data-act=go]", "[data-act=start]", "[data-act=panel]"],
    "count": [".nd-onward"],
    "teacher": [f".nd-t-tabs button:nth-child({tab})" for tab in range(2, 6)],
}


def press(button):
    """Returns once the kernel has answered."""
    button.click()
    expect(button.page.locator("[data-touched], .nd-view:not(.nd-ready)")).to_have_count(0)


def open_gates(page):
    """As a student who knows no answer: she guesses, asks for help, and tries every square."""
    shut = page.locator(".nd-gate:not(:has(.nd-open))")
    for _ in range(200):
        expect(page.locator(".nd-view:not(.nd-ready)")).to_have_count(0)
        if not shut.count():
            return
        gate = page.locator(".nd-gate").nth(page.locator(".nd-gate .nd-open").count())
        if (squares := gate.locator("button.nd-is-hidden")).count():
            press(squares.first)
        elif (helps := gate.locator("[data-act=help]:not([aria-disabled=true])")).count():
            press(helps.first)
        else:
            if (choices := gate.get_by_role("radio")).count():
                choices.first.check()
            else:
                gate.get_by_role("textbox").fill("0.4")
            press(gate.locator("[type=submit]"))
    raise AssertionError(f"This gate does not open: {shut.first.inner_text()}")


def screens(page, name):
    """Takes the page through what it can show, and yields a name for each screen."""
    shows_its_page(page, NOTEBOOKS[name])
    open_gates(page)
    for experiment in page.locator(".nd-experiment").all():
        if (buttons := experiment.locator("button.nd-button:not([aria-disabled=true])")).count():
            press(buttons.first)
    yield "at first"
    for selector in FURTHER.get(name, []):
        press(page.locator(selector).first)
        yield f"after {selector}"


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_nothing_overlaps_or_overflows(visit, name):
    page, faults = visit(name, reduced_motion="reduce"), []
    for screen in screens(page, name):
        faults += [f"{screen}, {fault}" for fault in misplaced(page)]
    assert not faults, "\n".join(faults)


def test_nothing_overlaps_from_the_end_of_a_game_to_the_meadow(visit):
    page, faults = ready(visit("play", "players=1&ask=0&lang=de", reduced_motion="reduce")), []
    give_work(page, with_dinosaurs(47, steps=9))
    for selector in ("[data-act=new]", "[data-act=board]", "[data-act=go]"):
        press(page.locator(selector).first)
    page.wait_for_function("document.querySelectorAll('.nd-tile').length === 6")
    layout = saved_table(page)["game"]["layout"].split()
    for name in ("N1", "Q1", "N2", "Q2", "N3", "Q3"):
        turn(page, layout.index(name))
    page.wait_for_selector("[data-act=bigger]")
    for step in ("", "egg", "knock", "knock", "knock", "meadow", "dinosaur"):
        if step:
            press(page.locator(f"[data-act={step}]").first)
        found = misplaced(page, SIZES | {"phone on its side": (667, 320)})
        faults += [f"after {step or 'the game'}, {fault}" for fault in found]
        assert page.evaluate("document.getAnimations().length") == 0 and wcag_violations(page) == []
    assert not faults, "\n".join(faults)
    page.set_viewport_size({"width": 667, "height": 320})
    page.wait_for_function("document.querySelector('.nd-resident').getBoundingClientRect().width >= 48")


NESTED = """
from numdino.widgets.base.markup import h
from numdino.widgets.base.view import HtmlView

class Probe(HtmlView):
    def __init__(self, name, stylesheet, *inner):
        self.name, self.stylesheets = name, (stylesheet,)
        super().__init__()
        self.children += inner

    def render(self):
        return h("i.nd-cover", id=self.name)

Probe("outer", "child", Probe("inner", "setup", Probe("innermost", "child")))
"""


def test_a_stylesheet_reaches_neither_a_neighbour_nor_a_view_within(visit, start_app, tmp_path):
    cells = [nbformat.v4.new_code_cell(code) for code in (NESTED, 'Probe("neighbour", "setup")')]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "nested.ipynb")
    page = visit("nested", server=start_app("--notebooks", tmp_path))
    expect(page.locator(".nd-ready")).to_have_count(4)
    styled = "all => all.filter((one) => getComputedStyle(one).display === 'grid').map((one) => one.id)"
    assert page.locator(".nd-cover").evaluate_all(styled) == ["outer", "innermost"]
    # A browser keeps the old selector, and says nothing, if it cannot read the new one.
    unlimited = """style => {
      const selectors = (rule) => rule.selectorText ?? [...(rule.cssRules ?? [])].flatMap(selectors);
      return selectors(style.sheet).filter((selector) => !/^body|nd-uses-child/.test(selector));
    }"""
    assert page.locator("#nd-sheet-child").evaluate(unlimited) == []
