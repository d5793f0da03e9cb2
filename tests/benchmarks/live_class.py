"""A live class, with the server restarted halfway. Run: python -m tests.benchmarks.live_class

Thirty real browser pages each finish a game, the server restarts, and each answers three questions. The
teacher's page is real too. Then plain clients fill one class of thirty, and ten.

All the pages share this machine, so they take turns a few at a time, while the others stay in the class.
Flips are timed in pairs of games with one shuffle, one in the class and one outside it, played side by side.
"""

import argparse
import asyncio
import gc
import json
import sys
import tempfile
import time
import tracemalloc
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from random import Random
from statistics import median, quantiles

import nbformat
from playwright.sync_api import sync_playwright
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application

from numdino.app import lessons
from numdino.app.classes.handlers import routes
from tests.benchmarks.baseline import compare, machine
from tests.class_clients import Child, Teacher, answer, finished_game, over_http
from tests.serving import PLAYABLE, PUPIL, App, launch_chromium, watch

AT_ONCE = 5
GAME = "players=1&ask=0&sound=0&pairs=4&dinosaurs=2"
QUIZ = """
from IPython.display import display
from numdino.widgets import Lesson

lesson = Lesson("quiz")
for n in (2, 3, 4):
    display(lesson.ask(f"square-{n}", f"What is {n} times {n}?", answer=n * n))
"""
# When each piece of work was stored in a pupil's browser.
STORED = """window.storedAt = [];
addEventListener("numdino:stored", ({ detail }) =>
  /^(result|course):/.test(detail.key) && storedAt.push(Date.now()));
"""
# When each pupil's card first said each thing.
SHOWN = """window.shownAt = {};
new MutationObserver(() => {
  for (const card of document.querySelectorAll(".nd-pupil")) {
    for (const fact of card.querySelector(".nd-c-done").textContent.split(" · ")) {
      shownAt[`${card.querySelector("b").textContent}: ${fact}`] ??= Date.now();
    }
  }
}).observe(document, { subtree: true, childList: true, characterData: true });
"""


def in_turns(pages):
    return [pages[start : start + AT_ONCE] for start in range(0, len(pages), AT_ONCE)]


def own_work(page):
    stored = page.evaluate("({...localStorage})")
    return {
        key: json.loads(text)
        for key, text in stored.items()
        if key.startswith(("numdino:result:", "numdino:course:"))
    }


def real_class(browser, app, size):
    problems, delays, flips = [], [], {"in": [], "out": []}
    with ExitStack() as contexts:

        def new_page(script):
            page = contexts.enter_context(
                browser.new_context(viewport={"width": 768, "height": 1024})
            ).new_page()
            page.set_default_timeout(180_000)
            page.add_init_script(script)
            watch(page, app.url, problems)
            return page

        def note_delay(pupil, fact):
            key = f"{pupil.inner_text('.nd-k-me')}: {fact}"
            shown = teacher.wait_for_function("key => shownAt[key]", arg=key).json_value()
            delays.append((shown - pupil.evaluate("storedAt.at(-1)")) / 1000)

        teacher = new_page(SHOWN)
        teacher.goto(app.address("teacher"))
        teacher.click("[data-act=class_open]")
        code = teacher.inner_text(".nd-c-code")
        teacher.click("[data-act=part][data-arg=results]")
        pupils = [new_page(PUPIL + STORED) for _ in range(size)]
        outsider = new_page(PUPIL)
        for turn, group in enumerate(in_turns(pupils)):
            outsider.goto(app.address("play", f"{GAME}&seed={turn * AT_ONCE}"), wait_until="commit")
            for seed, pupil in enumerate(group, turn * AT_ONCE):
                pupil.goto(app.address("play", f"{GAME}&seed={seed}&class={code}"), wait_until="commit")
            for pupil in group:
                pupil.click(".nd-k-go")
            for page in (outsider, *group):
                page.wait_for_selector(PLAYABLE)
            for page in (outsider, *group):
                page.evaluate("void (window.taps = pupil.playGame(300))")
            flips["out"] += outsider.evaluate("taps")
            flips["in"] += group[0].evaluate("taps")
            for pupil in group:
                pupil.evaluate("taps")
                note_delay(pupil, "1 game")

        app.restart()
        teacher.reload()
        rng = Random(1)
        for group in in_turns(pupils):
            for pupil in group:
                pupil.goto(app.address("quiz", f"class={code}"), wait_until="commit")
            for pupil in group:
                pupil.wait_for_selector(".nd-question")
            right = Counter()
            for index, n in enumerate((2, 3, 4)):
                knowing = [pupil for pupil in group if rng.random() < 0.8]
                for pupil in group:
                    question = pupil.locator(".nd-question").nth(index)
                    question.locator("input").fill(str(n * n if pupil in knowing else n * n + 1))
                    question.locator("input").press("Enter")
                    question.locator(".nd-verdict").wait_for()
                for pupil in knowing:
                    right[pupil] += 1
                    note_delay(pupil, f"{right[pupil]} right")

        work = [own_work(pupil) for pupil in pupils]
        pairs = Counter(data["pairs"] for one in work for data in one.values() if "pairs" in data)
        states = []
        for n in (2, 3, 4):
            good = sum(one[f"numdino:course:quiz:exercise:square-{n}"]["typed"] == str(n * n) for one in work)
            states += [good, 0, size - good, 0]
        theirs = size, [pairs[n] for n in range(5)], states
        time.sleep(2)
        cards = teacher.locator(".nd-pupil").count()
        teacher.click("[data-act=class_view][data-arg=games]")
        teacher.wait_for_selector(".nd-t-games")
        games = [
            int(n) for n in teacher.locator("[aria-label='Games by pairs found'] td").all_text_contents()
        ]
        teacher.click("[data-act=class_view][data-arg=questions]")
        teacher.wait_for_selector(".nd-c-asked")
        hers = cards, games, [int(n) for n in teacher.locator(".nd-c-legend b").all_text_contents()]
    return (
        theirs,
        hers,
        delays,
        flips,
        problems + ["Traceback in the server's output"] * ("Traceback" in app.output),
    )


def fill_classes(url, classes, size):
    rng, send = Random(2), over_http(url)
    teachers = [Teacher(send) for _ in range(classes)]
    children = [Child(send, teacher.code) for teacher in teachers for _ in range(size)]
    for step in range(10):
        for child in children:
            assert (
                child.store(*(answer(str(step), "1/2") if step % 3 else finished_game(rng)))["count"]
                == step + 1
            )
        for teacher in teachers:
            teacher.look()
    assert all(len(pupil["entries"]) == 10 for teacher in teachers for pupil in teacher.pupils.values())


async def plain_classes(classes, size, *, trace):
    """Kilobytes that the server keeps, or else the processor milliseconds of its thread."""
    sockets = bind_sockets(0, "127.0.0.1")
    server = HTTPServer(Application(routes("/class/"), compress_response=True, log_function=lambda _: None))
    server.add_sockets(sockets)
    if trace:
        tracemalloc.start()
    start = time.thread_time()
    await asyncio.to_thread(fill_classes, f"http://127.0.0.1:{sockets[0].getsockname()[1]}/", classes, size)
    used = 1000 * (time.thread_time() - start)
    if trace:
        gc.collect()
        used = tracemalloc.get_traced_memory()[0] / 1000
        tracemalloc.stop()
    server.stop()
    return used


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, default=30)
    size = parser.parse_args().pupils
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        for name in ("teacher.ipynb", "play.ipynb"):
            Path(folder, name).write_bytes((lessons.packaged() / name).read_bytes())
        nbformat.write(
            nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(QUIZ)]), Path(folder, "quiz.ipynb")
        )
        browser = launch_chromium(playwright)
        print(machine(browser))
        with App("--notebooks", folder) as app:
            theirs, hers, delays, flips, problems = real_class(browser, app, size)
    print("Pupils, games by pairs found, and right, helped, tried and not reached for each question:")
    print(
        f"  the pupils' own {theirs}\n  the teacher's   {hers}: {'equal' if hers == theirs else 'DIFFERENT'}"
    )
    slow = quantiles(delays, n=20, method="inclusive")[-1]
    print(
        f"Delay to her screen, over {len(delays)} pieces of work: median {median(delays):.2f} s, "
        f"95% within {slow:.2f} s, at most 2: {'met' if slow <= 2 else 'MISSED'}"
    )
    print(f"{'':34}{'in class':>9}{'no class':>9}{'ratio':>11}")
    met = compare(
        f"Tap to flip, median of {len(flips['in'])}", median(flips["in"]), median(flips["out"]), "ms", 1.2
    )
    print(f"{'':34}{'ten':>9}{'one':>9}{'ratio':>11}")
    asyncio.run(plain_classes(1, 2, trace=False))  # so that neither run pays for the imports
    for what, unit, trace in (("Server's memory", "kB", True), ("Server's processor time", "ms", False)):
        ten, one = (asyncio.run(plain_classes(classes, size, trace=trace)) for classes in (10, 1))
        met &= compare(what, ten, one, unit, 12)
    print("Errors:", *(problems or ["none"]), sep="\n  ")
    return 0 if met and slow <= 2 and hers == theirs and not problems else 1


if __name__ == "__main__":
    sys.exit(main())
