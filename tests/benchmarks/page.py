"""One visitor on `play`, beside one Button on plain Voilà. Run: python -m tests.benchmarks.page

The two take turns, each visit in a browser context with an empty cache, and medians are compared.
"""

import argparse
import sys
import time
from statistics import median

from playwright.sync_api import sync_playwright

from tests.benchmarks.baseline import BUTTON, compare, heading, machine, plain_voila
from tests.serving import PLAYABLE, PUPIL, App, kernel_process, launch_chromium

# A quick child. With less, a machine without graphics hardware is still painting the last flip.
REST_MS = 500
# Long enough for the last visitor's kernel to end and a spare one to be warmed.
SECONDS_BETWEEN_VISITS = 4
COUNT_WIDGETS = """async () => {
  const manager = jupyterapp.widgetManager;
  const reply = await manager.kernel.requestCommInfo({ target_name: "jupyter.widget" });
  return { kernel: Object.keys(reply.content.comms).length, browser: Object.keys(manager._models).length };
}"""
# The pauses between turns are the browser's timers, and a hundred games need not sit through them.
HURRY = """{
  const wait = setTimeout;
  window.setTimeout = (then, ms, ...rest) => wait(then, ms >= 300 && ms <= 3000 ? 10 : ms, ...rest);
}"""


def visit(browser, server, url, ready, taps):
    time.sleep(SECONDS_BETWEEN_VISITS)
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        page = context.new_page()
        page.add_init_script(f"{PUPIL}; window.readyAt = pupil.appears({ready!r});")
        page.goto(url, wait_until="commit")
        load = page.evaluate("readyAt")
        tap = median(page.evaluate(taps))
        memory = kernel_process(page, server).memory_info().rss / 2**20
        files = "performance.getEntriesByType('resource').concat(performance.getEntriesByType('navigation'))"
        sizes = page.evaluate(f"{files}.map((file) => file.transferSize)")
        page.goto("about:blank")
    return {"load": load, "tap": tap, "memory": memory, "files": len(sizes), "sent": sum(sizes) / 2**20}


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
    ours, theirs = [], []
    with App() as app, plain_voila() as voila, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        print(machine(browser))
        play = app.address("play", "players=1&ask=0")
        for _ in range(args.visits):
            ours.append(visit(browser, app, play, PLAYABLE, f"pupil.playGame({args.rest})"))
            theirs.append(visit(browser, voila, voila.url, BUTTON, f"pupil.clickButton(30, {args.rest})"))
        first, last = live_widgets(browser, app, args.games)

    def row(what, key, unit, target=None):
        return compare(what, median(v[key] for v in ours), median(v[key] for v in theirs), unit, target)

    heading()
    met = [
        row("Time until playable", "load", "ms", 0.75),
        row("Tap to flip", "tap", "ms", 1.5),
        row("Kernel memory, resident", "memory", "MB", 1.3),
        row("Files fetched", "files", ""),
        row("Sent to the browser", "sent", "MB"),
        first == last,
    ]
    print(f"Live widgets after 1 game: {first}; after {args.games}: {last}")
    print(
        "Each time until playable, numdino/voila:",
        *(f"{a['load']:.0f}/{b['load']:.0f}" for a, b in zip(ours, theirs, strict=True)),
    )
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
