"""One visitor on `play`, `first-turn` in English and German, and `practice`, beside one Button on Voilà.

Run: python -m tests.benchmarks.page

The pages take turns, each visit in a browser context with an empty cache, and medians are compared. Pages
load over loopback. Taps go through a relay with Binder's round trip, and are timed to the frame that shows
them.
"""

import argparse
import sys
import time
from contextlib import suppress
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

from tests.benchmarks.baseline import BUTTON, compare, heading, machine, plain_voila
from tests.relay import Relay
from tests.serving import PLAYABLE, PUPIL, App, kernel_process, launch_chromium

ROUND_TRIP_MS = 300
FELT_AT_ONCE_MS = 50
PREDICTION = "body:not(:has(.page-loading)) .nd-ready .nd-prediction input"
QUESTION = "body:not(:has(.page-loading)) .nd-ready .nd-question input"
# A quick child. With less, a machine without graphics hardware is still painting the last flip.
REST_MS = 500
# Longer than the server waits before it warms a spare kernel.
IDLE_SECONDS = 3
COUNT_WIDGETS = """async () => {
  const manager = jupyterapp.widgetManager;
  const reply = await manager.kernel.requestCommInfo({ target_name: "jupyter.widget" });
  return { kernel: Object.keys(reply.content.comms).length, browser: Object.keys(manager._models).length };
}"""
TIME_TAPS = """() => {
  window.taps = { touched: [], answered: [] };
  const look = (button) => `${button.textContent} ${button.matches(".nd-down")}`;
  addEventListener("click", ({ target, timeStamp }) => {
    const before = look(target);
    const note = (times) => () => requestAnimationFrame(() => times.push(performance.now() - timeStamp));
    const isTouched = () => target.matches("[data-touched]");
    if (target.matches(".nd-tile")) pupil.when(isTouched).then(note(taps.touched));
    pupil.when(() => look(target) !== before).then(note(taps.answered));
  }, true);
}"""
# The pauses between turns are the browser's timers, and a hundred games need not sit through them.
HURRY = """{
  const wait = setTimeout;
  window.setTimeout = (then, ms, ...rest) => wait(then, ms >= 300 && ms <= 3000 ? 10 : ms, ...rest);
}"""


def wait_until_idle():
    """Until the last visitor's kernel has ended and a spare one is warm, so that neither slows the next."""

    def used():
        return sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children(recursive=True))

    while True:
        with suppress(psutil.NoSuchProcess):
            before = used()
            time.sleep(IDLE_SECONDS)
            if 0 <= used() - before < 0.05 * IDLE_SECONDS:
                return


def visit(browser, server, url, ready):
    wait_until_idle()
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        page = context.new_page()
        page.add_init_script(f"{PUPIL}; window.readyAt = pupil.appears({ready!r});")
        page.goto(url, wait_until="commit")
        load = page.evaluate("readyAt")
        if ready == PLAYABLE:
            page.evaluate(f"{HURRY}; pupil.playGame()")
        memory = kernel_process(page, server).memory_info().rss / 2**20
        files = "performance.getEntriesByType('resource').concat(performance.getEntriesByType('navigation'))"
        sizes = page.evaluate(f"{files}.map((file) => file.transferSize)")
        page.goto("about:blank")
    return {"load": load, "memory": memory, "files": len(sizes), "sent": sum(sizes) / 2**20}


def slow_taps(browser, server, url, ready, play):
    with Relay(server) as relay, browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        page = context.new_page()
        page.add_init_script(PUPIL)
        page.goto(url.replace(f":{server.port}/", f":{relay.port}/"))
        page.wait_for_selector(ready, timeout=120_000)
        wait_until_idle()
        relay.round_trip = ROUND_TRIP_MS / 1000
        page.evaluate(TIME_TAPS)
        page.evaluate(play)
        return page.evaluate("taps")


def within(what, times, limit):
    met = median(times) <= limit
    print(
        f"{what:34}{median(times):9.1f} ms, slowest of {len(times)}: {max(times):.1f}; "
        f"{median(times) / limit:.2f} of the {limit} ms allowed: {'met' if met else 'MISSED'}"
    )
    return met


def live_widgets(browser, app, games):
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(f"{PUPIL}; {HURRY}")
        page.goto(app.address("play", "players=1&ask=0&sound=0&pairs=3&dinosaurs=1"))
        counts = []
        for _ in range(games):
            page.wait_for_selector(PLAYABLE)
            page.evaluate("pupil.playGame()")
            counts.append(page.evaluate(COUNT_WIDGETS))
            page.locator(".nd-result .nd-go").dispatch_event("click")
            page.wait_for_selector(".nd-result", state="detached")
    return counts[0], counts[-1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visits", type=int, default=9)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--rest", type=int, default=REST_MS, help="milliseconds between taps")
    args = parser.parse_args()
    ours, lesson, german, theirs, practice, beside_practice = [], [], [], [], [], []
    with App() as app, plain_voila() as voila, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        print(machine(browser))
        play = app.address("play", "players=1&ask=0")
        for _ in range(args.visits):
            ours.append(visit(browser, app, play, PLAYABLE))
            lesson.append(visit(browser, app, app.address("first-turn"), PREDICTION))
            german.append(visit(browser, app, app.address("first-turn", "lang=de"), PREDICTION))
            theirs.append(visit(browser, voila, voila.url, BUTTON))
        # Apart from the others, as the server keeps a kernel ready for only the two lessons last asked for.
        for _ in range(args.visits):
            practice.append(visit(browser, app, app.address("practice"), QUESTION))
            beside_practice.append(visit(browser, voila, voila.url, BUTTON))
        taps = slow_taps(browser, app, f"{play}&seed=7", PLAYABLE, f"pupil.playGame({args.rest})")
        clicks = slow_taps(browser, voila, voila.url, BUTTON, f"pupil.clickButton(30, {args.rest})")
        first, last = live_widgets(browser, app, args.games)

    def row(what, visits, key, unit, target=None):
        return compare(what, median(v[key] for v in visits), median(v[key] for v in theirs), unit, target)

    heading()
    met = [
        row("Time until playable", ours, "load", "ms", 0.75),
        row("Kernel memory, resident", ours, "memory", "MB", 1.3),
        row("Files fetched", ours, "files", ""),
        row("Sent to the browser", ours, "sent", "MB"),
        row("first-turn: first prediction", lesson, "load", "ms", 1),
        row("first-turn: sent by then", lesson, "sent", "MB"),
        compare(
            "In German, beside English",
            *(median(v["load"] for v in one) for one in (german, lesson)),
            "ms",
            1.2,
        ),
        compare(
            "practice: first question",
            *(median(v["load"] for v in one) for one in (practice, beside_practice)),
            "ms",
            0.6,
        ),
        compare(
            f"Answer, {ROUND_TRIP_MS} ms round trip",
            median(taps["answered"]),
            median(clicks["answered"]),
            "ms",
        ),
        within("A tile shows the touch", taps["touched"], FELT_AT_ONCE_MS),
        within("A tile shows its face", taps["answered"], ROUND_TRIP_MS + FELT_AT_ONCE_MS),
        first == last,
    ]
    print(f"Live widgets after 1 game: {first}; after {args.games}: {last}")
    print(
        "Each time until ready, play/first-turn/voila:",
        *("/".join(f"{one['load']:.0f}" for one in turn) for turn in zip(ours, lesson, theirs, strict=True)),
    )
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
