"""Through a relay that stalls and cuts: what the page showed as done stays, and nothing is done twice."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from numdino.app.server.handlers import ChannelsHandler
from numdino.pupils.counting_log import progress_of
from numdino.pupils.record import Record
from tests.app.helpers import write_notebook
from tests.pages import act, hurry, places, ready, saved_table, tile
from tests.relay import REPLIES, REQUESTS, Relay
from tests.serving import kill_kernel, wait_for

AT = places(7)
LESSON = """
from numdino.widgets import Lesson

lesson = Lesson("wifi")
for n in range(3):
    display(lesson.ask(f"sum-{n}", f"What is {n} + 1?", answer=n + 1, hints=["One.", "Two.", "Three."]))
display(lesson.predict("trend", "It goes…", choices=["up", "down"], truth="up"))
"""


@pytest.fixture
def relay_to(visit):
    relays = []
    yield lambda server: relays.append(Relay(server)) or relays[-1]
    # While the line is cut, Jupyter's own client reports each failed request as an error.
    visit.problems[:] = [problem for problem in visit.problems if "Failed to fetch" not in problem]
    visit.end()
    for relay in relays:
        relay.__exit__()


def lose(relay, way, action):
    relay.stall(way)
    action()
    wait_for(lambda: relay.held[way], f"{way} to lose")
    relay.cut()
    relay.mend()


@pytest.mark.slow
def test_fell_asleep_clears_when_the_line_is_back(visit, app, relay_to):
    relay = relay_to(app)
    page = ready(visit("play", "players=1&seed=7", server=relay))
    # Jupyter's own next try is then an hour away, as good as its giving up.
    page.evaluate(
        "() => { Math.random = () => 3600; jupyterapp.widgetManager.kernel._reconnectAttempt = 1; }"
    )
    relay.stall(REPLIES)
    tile(page, AT["N4"]).click()
    expect(tile(page, AT["N4"])).to_have_attribute("data-touched", "")
    expect(tile(page, AT["N4"])).to_have_class(re.compile("nd-down"))
    tile(page, AT["N4"]).click()
    wait_for(lambda: relay.held[REPLIES], "the reply")
    relay.cut()
    expect(page.locator(".nd-lost")).to_be_visible()
    relay.mend()
    expect(page.locator(".nd-lost")).to_have_count(0)
    expect(page.locator(".nd-n4:not([data-touched])")).to_be_visible()
    assert saved_table(page)["game"]["flips"] == [AT["N4"]]


SLOW_TO_ANSWER = """
import time, ipywidgets
from numdino.widgets import Board
def work(button):
    end = time.monotonic() + 15
    while time.monotonic() < end:
        time.sleep(0.1)
    button.description = "Done"
button = ipywidgets.Button(description="Work")
button.on_click(work)
display(button, Board())
"""


def is_never_called_asleep(page):
    page.wait_for_selector(".nd-ready .nd-tile", timeout=180_000)
    page.evaluate("() => void setInterval(() => (window.slept ||= !!document.querySelector('.nd-lost')), 50)")
    page.get_by_role("button", name="Work").click()
    page.get_by_role("button", name="Done").wait_for(timeout=60_000)
    assert not page.evaluate("slept")


@pytest.mark.slow
def test_a_busy_page_is_not_called_asleep_unless_its_kernel_dies(visit, start_app, tmp_path):
    server = start_app("--notebooks", write_notebook(tmp_path, "slow", SLOW_TO_ANSWER))
    is_never_called_asleep(page := visit("slow", server=server))
    page.get_by_role("button", name="Done").click()
    page.wait_for_function("jupyterapp.widgetManager.kernel.status === 'busy'")
    kill_kernel(page, server)
    expect(page.locator(".nd-lost")).to_be_visible()


def test_a_reply_to_a_page_that_has_gone_is_dropped_without_a_traceback():
    closed = ChannelsHandler.__new__(ChannelsHandler)
    closed.ws_connection = None
    assert closed.write_message("a late reply") is None


class BadLine:
    """Meets each move with a seeded fault, and now and then reloads as soon as the page shows it done."""

    def __init__(self, page, relay, seed):
        self.page, self.relay, self.rng, self.faults = hurry(page), relay, Random(seed), []

    def move(self, action, shows_it):
        self.faults = self.faults or self.rng.sample([REQUESTS, REPLIES, "reload", "stall", None], 5)
        fault, relay = self.faults.pop(), self.relay
        if fault in (REQUESTS, REPLIES):
            lose(relay, fault, action)
        elif fault == "reload":
            # The reply is lost with the page. Unless she finds it done, she does it again.
            relay.stall(REPLIES)
            action()
            relay.cut()
            relay.mend()
            self.reload()
            if not shows_it.count():
                action()
        elif fault == "stall":
            relay.stall()
            action()
            first = wait_for(lambda: relay.held[REQUESTS], "the request")
            wait_for(lambda: relay.held[REQUESTS] > first, "the page to ask again")
            relay.mend()
        else:
            action()
        expect(shows_it).to_have_count(1)
        if self.rng.random() < 0.25:
            self.reload()
            expect(shows_it).to_have_count(1)

    def reload(self):
        self.page.reload()
        expect(hurry(self.page).locator(".nd-view:not(.nd-ready)")).to_have_count(0)


@pytest.mark.slow
def test_a_game_through_random_cuts_and_reloads(visit, app, relay_to):
    relay = relay_to(app)
    page = visit("play", "players=1&ask=0&sound=0&seed=7", server=relay)
    line, flips = BadLine(page, relay, seed=1), []
    for number in line.rng.sample(range(1, 11), 4):
        for position in line.rng.sample([AT[f"N{number}"], AT[f"Q{number}"]], 2):
            this = f".nd-tile:nth-child({position + 1})"
            # A tile's name comes with the save. Its face is a second message, and after a cut may come first.
            is_turned = page.locator(f"{this}[aria-label^=Row]:not([aria-label$='face down'])")
            line.move(page.locator(f"{this}[aria-disabled=false]").click, is_turned)
            expect(page.locator(f"{this}:not(.nd-down)")).to_be_visible()
            flips.append(position)
            assert saved_table(page)["game"]["flips"] == flips


@pytest.mark.slow
def test_a_round_through_random_cuts_and_reloads(visit, app, relay_to):
    relay = relay_to(app)
    page = visit("count", "exercise=how-many&sound=0&seed=3", server=relay)
    line = BadLine(page, relay, seed=2)
    for done in range(1, 6):
        expect(page.locator(".nd-status")).to_contain_text("How many")
        things = page.locator(".nd-thing").count()
        star = page.locator(".nd-steps .nd-p-star").nth(done - 1)
        line.move(lambda things=things: act(page, "answer", things), star)
        assert page.locator(".nd-steps .nd-p-star").count() == done
        stored = page.evaluate("Object.entries(localStorage).filter(([key]) => key.includes(':count:'))")
        assert (
            progress_of(Record({key[key.index("count:") :]: text for key, text in stored})).answered == done
        )


@pytest.mark.slow
def test_a_lesson_through_random_cuts_and_reloads(visit, start_app, relay_to, tmp_path):
    write_notebook(tmp_path, "sums", LESSON)
    relay = relay_to(start_app("--notebooks", tmp_path))
    page = visit("sums", server=relay)
    line, helps = BadLine(page, relay, seed=3), [0, 0, 0]
    for n in line.rng.sample([0, 0, 1, 1, 2, 2], 4):
        question = page.locator(".nd-question").nth(n)
        line.move(question.locator("[data-act=help]").click, question.locator(".nd-hint").nth(helps[n]))
        helps[n] += 1
        assert [one.locator(".nd-hint").count() for one in page.locator(".nd-question").all()] == helps

    def solve():
        page.locator(".nd-question input").first.fill("1")
        page.keyboard.press("Enter")

    def predict():
        page.get_by_role("radio").first.check()
        page.locator(".nd-prediction button").click()

    line.move(solve, page.locator(".nd-solved"))
    lose(relay, REPLIES, predict)
    expect(page.locator(".nd-locked")).to_be_visible()
    line.reload()
    expect(page.locator(".nd-locked, .nd-solved")).to_have_count(2)
    assert page.locator(".nd-hint").count() == sum(helps)
