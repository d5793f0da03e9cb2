"""A game, a round and a course page in Debian's Firefox and WebKit, with the driver's real clicks and keys.

Playwright drives only its own builds of these two. Firefox speaks WebDriver through Marionette, and WebKit
through WebKitWebDriver and Selenium; the two clients name their methods alike.
"""

import os
import shutil
from contextlib import contextmanager, suppress
from functools import partial

import pytest
from marionette_driver.errors import MarionetteException
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.common import WebDriverException

from tests.ordering import in_ci
from tests.pages import HURRY, places
from tests.serving import Service, free_port, wait_for
from tests.student import PUPIL_ID, as_drawn, asked_in

pytestmark = pytest.mark.slow
WIDTH, HEIGHT = 1024, 900
NOTE_ERRORS = """
window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
"""


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or (pytest.fail if in_ci() else pytest.skip)(f"{names[0]} is not on PATH")


class Window:
    def __init__(self, driver, open_url, run, picture):
        self.driver, self._open_url, self.run, self.picture = driver, open_url, run, picture
        driver.set_window_rect(width=WIDTH, height=HEIGHT)

    def open(self, url):
        self._open_url(url)
        self.settle()

    def settle(self):
        self.expect(".nd-ready")
        self.expect(".page-loading", 0)
        self.run(f"{NOTE_ERRORS} ({HURRY})();")

    def reload(self):
        assert self.run("return errors") == []
        self.driver.refresh()
        self.settle()

    def find(self, selector):
        return self.driver.find_elements("xpath" if selector[0] == "/" else "css selector", selector)

    def expect(self, selector, count=None):
        def holds():
            return self.find(selector) if count is None else len(self.find(selector)) == count

        return wait_for(holds, f"{'some' if count is None else count} of {selector}")

    def expect_drawn(self, selector):
        """Waits, because a tile has no width as it begins to turn over."""
        width = f"return document.querySelector('{selector}')?.getBoundingClientRect().width ?? 0"
        wait_for(lambda: self.run(width) > 10, f"{selector} to be drawn")

    def use(self, selector, action):
        """Tries again, as Playwright does, until the element can be used."""

        def done():
            with suppress(MarionetteException, WebDriverException, IndexError):
                action(self.find(selector)[0])
                return True

        wait_for(done, f"{selector} to be usable")

    def click(self, selector):
        self.use(selector, lambda element: element.click())

    def enter(self, selector, text):
        self.use(selector, lambda element: element.send_keys(text + webdriver.Keys.ENTER))


@contextmanager
def firefox(folder):
    # With no names resolved, the browser itself stays on this machine.
    prefs = {"network.dns.disabled": True, "network.proxy.type": 0}
    binary = program("firefox-esr", "firefox")
    driver = Marionette(
        bin=binary, headless=True, port=free_port(), prefs=prefs, gecko_log=str(folder / "log")
    )
    try:
        driver.start_session()
        yield Window(
            driver,
            driver.navigate,
            partial(driver.execute_script, sandbox=None),
            partial(driver.screenshot, format="binary", full=False),
        )
    finally:
        driver.cleanup()


@contextmanager
def webkit(folder):
    path = program("WebKitWebDriver")
    with Service([program("Xvfb"), "-displayfd", 1, "-screen", 0, f"{WIDTH}x{HEIGHT}x24"]) as screen:
        display = screen.wait_for_output(r"(?m)^\d+$").group()
        env = os.environ | {"DISPLAY": f":{display}", "HOME": str(folder), "no_proxy": "*"}
        with webdriver.WebKitGTK(service=webdriver.WebKitGTKService(path, env=env)) as driver:
            yield Window(driver, driver.get, driver.execute_script, driver.get_screenshot_as_png)


@pytest.fixture(scope="module", params=[firefox, webkit], ids=lambda launch: launch.__name__)
def other_browser(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as window:
        yield window


@pytest.fixture
def window(other_browser, app, tmp_path):
    yield other_browser
    print("The last picture:", picture := tmp_path / "window.png")
    picture.write_bytes(other_browser.picture())
    assert other_browser.run("return errors") == []
    assert not other_browser.find(".page-trouble, .nd-failed")
    assert other_browser.run("return document.documentElement.scrollWidth <= innerWidth")
    assert "Traceback" not in app.output


def test_a_whole_game(window, app):
    at = places(7)

    def turn(position):
        tile = f".nd-tile:nth-child({position + 1})"
        window.click(f"{tile}.nd-down[aria-disabled=false]")
        saved = "sessionStorage[Object.keys(sessionStorage).find((key) => key.includes(':game:'))]"
        wait_for(lambda: position in window.run(f"return JSON.parse({saved}).game.flips"), f"tile {position}")

    window.open(app.address("play", "seed=7"))
    window.click("[data-act=players][data-arg='1']")
    window.expect("[data-act=name]", 1)
    window.enter("[data-act=name]", "Zoë")
    window.click("[data-act=go]")
    window.expect(".nd-tile.nd-down", 25)
    turn(at["D"][0])
    for number in range(1, 11):
        turn(at[f"N{number}"])
        if number == 5:
            window.reload()
            window.expect(".nd-tile.nd-n5")
        turn(at[f"Q{number}"])
        window.click("[data-act=answer][data-arg=yes]")
    for position in at["D"][1:]:
        turn(position)
    window.expect(".nd-result", 1)
    result = window.run("return document.querySelector('.nd-result').textContent")
    assert "Zoë wins!" in result and "Pile: 20 tiles" in result


def test_a_counting_round(window, app):
    window.open(app.address("count", "exercise=how-many&seed=3"))
    for done in range(6):
        window.expect(".nd-steps .nd-p-star", done)
        window.expect("//*[contains(@class, 'nd-status')][contains(., 'How many')]")
        window.click(".nd-thing")
        window.expect(".nd-tag", 1)
        window.click(f"[data-act=answer][data-arg='{len(window.find('.nd-thing'))}']")
    window.expect(".nd-ending .nd-path")


def test_a_course_page(window, app):
    window.open(app.address("first-turn"))
    questions = 0
    for asked in asked_in("first-turn"):
        item, panel = asked.item, f"//div[p[@class='nd-kicker'][.='{asked.heading}']][form]"
        if item.name == "tiny-dinosaur":
            for pair in (("numeral 1", "1 thing"), ("numeral 2", "2 things")):
                for first, second in (pair, pair[::-1]):
                    window.click(f"//button[@aria-label='{first}, then {second}']")
        if item.is_prediction:
            window.enter(f"{panel}//input", "0.4")
            window.expect(".nd-read-as")
            window.enter(f"{panel}//input", "")
            window.expect(f"{panel}//*[@class='nd-locked']")
        else:
            item = as_drawn("first-turn", asked, window.run(f"return {PUPIL_ID}"))
            window.enter(f"{panel}//input", item.answer_text)
            window.expect(".nd-solved", questions := questions + 1)
    window.reload()
    window.expect(".nd-recap .nd-done", questions)
    for drawn in ("img.nd-chart", "mjx-container", ".nd-tile"):
        window.expect_drawn(drawn)
