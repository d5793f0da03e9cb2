"""Thirty pupils arrive within ten seconds and each finishes a game. Run: python -m tests.benchmarks.classroom

With --course each works through `first-turn` instead, to its last exercise.
Then thirty do the same to one Button on plain Voilà. Every pupil is a real browser page with an empty cache.
All of them run on this machine, so the times include work that thirty tablets would share between them; the
server's own share is in the rows for processor time and memory.
"""

import argparse
import json
import sys
import time
from contextlib import ExitStack, suppress
from statistics import median, quantiles

import psutil
from playwright.sync_api import Error, sync_playwright

from tests.benchmarks.baseline import BUTTON, compare, heading, machine, plain_voila
from tests.serving import PLAYABLE, PUPIL, App, launch_chromium, numdino_with, watch
from tests.student import as_drawn, asked_in, being

ARRIVAL_SECONDS = 10
REST_MS = 1000
PUPIL_ID = "a" * 32  # Every page has her numbers. They join no class, so each still has its own record.


def usage(server):
    """Megabytes, with shared pages counted once, and processor seconds, of a server and its kernels."""
    megabytes = seconds = 0
    for process in [psutil.Process(server.process.pid), *server.descendants()]:
        with suppress(psutil.NoSuchProcess):
            memory = process.memory_full_info()
            megabytes += getattr(memory, "pss", memory.rss) / 2**20
            seconds += sum(process.cpu_times()[:4])
    return megabytes, seconds


def wait_until_quiet(server):
    """A teacher starts the server before the class comes, so its spare kernels are warm."""
    before, now = -1, usage(server)[1]
    while now - before > 0.2:
        time.sleep(3)
        before, now = now, usage(server)[1]


def first_turn():
    """The steps of `pupil.workThrough`."""
    for asked in asked_in("first-turn"):
        item = as_drawn("first-turn", asked, PUPIL_ID)
        if item.name == "tiny-dinosaur":
            for pair in (("numeral 1", "1 thing"), ("numeral 2", "2 things")):
                yield from ({"label": ", then ".join(tiles)} for tiles in (pair, pair[::-1]))
        is_guess, choices = item.is_prediction, getattr(item, "choices", None)
        if choices:
            answer = 0 if is_guess else choices.index(item.answer or choices[0])
        else:
            answer = "0.4" if is_guess else item.answer_text or "In my own words"
        yield {"heading": asked.heading, "answer": answer}


def lesson(browser, server, url, ready, taps, pupils):
    problems, loads, flips = [], [], []
    with ExitStack() as contexts:
        pages = []
        for _ in range(pupils):
            context = contexts.enter_context(browser.new_context(viewport={"width": 768, "height": 1024}))
            page = context.new_page()
            watch(page, url, problems)
            page.add_init_script(f"""{being(PUPIL_ID)}; {PUPIL};
                window.readyAt = pupil.appears({ready!r});
                window.taps = readyAt.then(() => {taps});""")
            pages.append(page)
        wait_until_quiet(server)
        idle_memory, idle_seconds = usage(server)
        start = time.time() + 3
        for index, page in enumerate(pages):
            at = 1000 * (start + ARRIVAL_SECONDS * index / pupils)
            page.evaluate(
                "([url, at]) => void setTimeout(() => location.assign(url), at - Date.now())", [url, at]
            )
        arrivals = []
        for page in pages:
            try:
                page.wait_for_url(url, wait_until="commit", timeout=180_000)
                arrivals.append(page.evaluate("performance.timeOrigin") / 1000)
                loads.append(page.evaluate("readyAt") / 1000)
                flips.append(page.evaluate("taps"))
            except Error as error:
                problems.append(error.message)
        memory, seconds = usage(server)
    return {
        "finished": len(flips),
        "spread": max(arrivals) - min(arrivals),
        "loads": loads,
        "flips": [flip for game in flips for flip in game],
        "problems": problems + ["Traceback in the server's output"] * ("Traceback" in server.output),
        "idle": idle_memory,
        "memory": memory,
        "each": (memory - idle_memory) / pupils,
        "seconds": (seconds - idle_seconds) / pupils,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, default=30)
    parser.add_argument("--no-fork", action="store_true", help="start kernels as on Windows and macOS")
    parser.add_argument("--course", action="store_true", help="a course page in place of the game")
    args = parser.parse_args()
    numdino = numdino_with({"kernel_launch.FORK": False} if args.no_fork else {})
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        print(machine(browser))
        with App("--host", "0.0.0.0", numdino=numdino) as app:
            url, ready, taps = app.address("play", "players=1&ask=0"), PLAYABLE, f"pupil.playGame({REST_MS})"
            if args.course:
                url, ready = app.address("first-turn"), ".nd-ready .nd-prediction"
                taps = f"pupil.workThrough({json.dumps(list(first_turn()))}, {REST_MS})"
            ours = lesson(browser, app, url, ready, taps, args.pupils)
        with plain_voila() as voila:
            clicks = f"pupil.clickButton({len(ours['flips']) // args.pupils}, {REST_MS})"
            theirs = lesson(browser, voila, voila.url, BUTTON, clicks, args.pupils)

    def row(what, measure, unit, target=None):
        return compare(what, measure(ours), measure(theirs), unit, target)

    targets = {"seconds": 1.5, "each": 1.2} if args.course else {"start": 1}
    heading()
    row("Arrivals spread over", lambda run: run["spread"], "s")
    row("Time to start, median", lambda run: median(run["loads"]), "s")
    met = row("Time to start, slowest", lambda run: max(run["loads"]), "s", targets.get("start"))
    row("Tap to answer, median", lambda run: median(run["flips"]), "ms")
    row("Tap to answer, 95th percentile", lambda run: quantiles(run["flips"], n=20)[-1], "ms")
    met &= row("Server's processor time per pupil", lambda run: run["seconds"], "s", targets.get("seconds"))
    row("Memory before the class", lambda run: run["idle"], "MB")
    row("Memory with the class", lambda run: run["memory"], "MB")
    met &= row("Memory per pupil", lambda run: run["each"], "MB", targets.get("each"))
    print(f"Finished: {ours['finished']} of {args.pupils}, with {len(ours['flips'])} taps answered.")
    print(f"Plain Voilà finished: {theirs['finished']} of {args.pupils}.")
    print("Errors and lost taps:", *(ours["problems"] or ["none"]), sep="\n  ")
    return 0 if met and ours["finished"] == args.pupils and not ours["problems"] else 1


if __name__ == "__main__":
    sys.exit(main())
