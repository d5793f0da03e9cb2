"""A class with a term's work. Run: python -m tests.benchmarks.live_class

A term is 60 games, 600 answers in Count and an answer to every question of the course, for each pupil.
The teacher's page opens on that class and on an empty one in turn. Then each pupil, in a real browser page,
comes with her card and answers three questions. All pages share this machine, so they take turns a few at a
time while the others stay in the class. Last, plain clients fill and open one such class, and ten.
"""

import argparse
import json
import shutil
import sys
import tempfile
import time
from contextlib import ExitStack
from datetime import date, timedelta
from pathlib import Path
from random import Random
from statistics import median, quantiles

import psutil
from playwright.sync_api import sync_playwright

from numdino.app import lessons
from numdino.exercises.work import Work
from numdino.pupils.record import Record
from numdino.widgets.course import folder
from tests.app.helpers import write_notebook
from tests.benchmarks.baseline import compare, machine
from tests.children import record_of, slips
from tests.class_clients import Child, Teacher, finished_game, over_http
from tests.pupil_pages import go_on
from tests.serving import NO_SPARES, App, numdino_with, quick_chromium, watch

AT_ONCE, OPENINGS, WEEKS = 5, 5, 12
COURSE = ("first-turn", "many-games", "memory", "fair", "strategy")
QUIZ = """
from IPython.display import display
from numdino.widgets import Lesson

lesson = Lesson("quiz")
for n in (2, 3, 4):
    display(lesson.ask(f"square-{n}", f"What is {n} times {n}?", answer=n * n))
"""
# When the pupil last pressed Enter.
PRESSED = 'addEventListener("keydown", () => (window.pressedAt = Date.now()), true);'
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


def terms_work(size):
    """A record for each pupil. Every answer in it is wrong, so her card counts only the new right ones."""
    asked = [
        one for name in COURSE for one in folder.outline(name, lessons.packaged()).asked if one.item.is_marked
    ]
    days = [date.today() - timedelta(weeks=week) for week in range(WEEKS, 0, -1)]
    counting, rng = record_of([(slips, day, 50) for day in days]), Random(1)
    games, records = [finished_game(rng)[1] for _ in range(60)], []
    for _ in range(size):
        record = Record(dict(counting.entries))
        for game, day in zip(games, days * 5, strict=True):
            game_id = f"{rng.getrandbits(48):012x}"
            record.write(
                f"result:{day}:{game_id}", game | {"game_id": f"g{game_id}", "date": str(day)}, "tablet"
            )
        for one in asked:
            given = one.item.judge(f"{rng.randrange(1, 90)}/97")._replace(verdict="wrong")
            record.write(one.key, Work((one.item.unanswered().with_try(given),)).to_data(), "tablet")
        records.append(record)
    return records


def fill(send, records):
    """A class in which each pupil has sent her work week by week. Returns its teacher, and the cards."""
    teacher = Teacher(send)
    cards = [teacher.enter(f"Pupil {number}") for number in range(len(records))]
    for card, record in zip(cards, records, strict=True):
        child, entries = Child(send, teacher.code, card=card), list(record.entries.items())
        for week in range(WEEKS):
            assert "refused" not in child.tell(dict(entries[week::WEEKS]))
    teacher.look()
    assert [one.record for one in teacher.found.pupils.values()] == records
    return teacher, cards


def real_class(browser, app, records):
    """The seconds that the full and the empty class take to open, and each answer's delay."""
    send, problems, delays = over_http(app.url), [], []
    (full, cards), empty = fill(send, records), Teacher(send)
    with ExitStack() as contexts:

        def new_page(script):
            page = contexts.enter_context(browser.new_context()).new_page()
            page.set_default_timeout(180_000)
            page.add_init_script(script)
            watch(page, app.url, problems)
            return page

        def her_page(teacher):
            page = new_page(SHOWN)
            page.goto(f"{app.address('teacher')}#teacher={teacher.secret}")
            page.click("[data-act=part][data-arg=results]")
            page.wait_for_selector(".nd-c-head")
            return page

        def opening(page, pupils):
            start = time.perf_counter()
            page.reload(wait_until="commit")
            page.wait_for_function(
                """pupils => document.querySelector(".nd-c-head") && !document.querySelector(".nd-c-loading")
                  && Object.keys(shownAt).filter((fact) => fact.endsWith(": 60 games")).length === pupils""",
                arg=pupils,
            )
            return time.perf_counter() - start

        teacher, other = her_page(full), her_page(empty)
        openings = [(opening(teacher, len(records)), opening(other, 0)) for _ in range(OPENINGS)]
        other.close()
        for start in range(0, len(cards), AT_ONCE):
            group = {number: new_page(PRESSED) for number in range(len(cards))[start : start + AT_ONCE]}
            for number, pupil in group.items():
                pupil.goto(
                    app.address("quiz", f"class={full.code}&pupil={cards[number]}"), wait_until="commit"
                )
            for pupil in group.values():
                go_on(pupil).wait_for_selector(".nd-question input")
            for index, n in enumerate((2, 3, 4)):
                for pupil in group.values():
                    field = pupil.locator(".nd-question").nth(index).locator("input")
                    field.fill(str(n * n))
                    field.press("Enter")
                for number, pupil in group.items():
                    fact = f"Pupil {number}: {index + 1} right"
                    shown = teacher.wait_for_function("fact => shownAt[fact]", arg=fact).json_value()
                    delays.append((shown - pupil.evaluate("pressedAt")) / 1000)
    return openings, delays, problems + ["Traceback in the server's output"] * ("Traceback" in app.output)


def cost(classes, records):
    """Of filling and opening so many classes on a new server: its processor seconds, memory and file."""
    with App(numdino=numdino_with(NO_SPARES)) as app:
        send, server = over_http(app.url), psutil.Process(app.process.pid)
        fill(send, [Record()])  # so that no run pays for the start
        before = sum(server.cpu_times()[:2])
        for _ in range(classes):
            fill(send, records)
        stored = sum(path.stat().st_size for path in Path(app.data).rglob("*.sqlite*"))
        return sum(server.cpu_times()[:2]) - before, server.memory_info().rss / 1e6, stored / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, default=30)
    records = terms_work(parser.parse_args().pupils)
    with tempfile.TemporaryDirectory() as served, sync_playwright() as playwright:
        shutil.copytree(lessons.packaged(), served, dirs_exist_ok=True)
        write_notebook(Path(served), "quiz", QUIZ)
        browser = quick_chromium(playwright)
        print(machine(browser))
        print(f"The class holds {len(json.dumps([one.entries for one in records])) / 1e6:.1f} MB of work.")
        with App("--notebooks", served) as app:
            openings, delays, problems = real_class(browser, app, records)
    print(f"{'':34}{'a term':>9}{'empty':>9}{'ratio':>11}")
    met = compare(
        f"Opening the class, median of {OPENINGS}", *map(median, zip(*openings, strict=True)), "s", 2
    )
    slow = quantiles(delays, n=20, method="inclusive")[-1]
    print(
        f"From Enter to her screen, over {len(delays)} answers: median {median(delays):.2f} s, "
        f"95% within {slow:.2f} s, at most 1: {'met' if slow <= 1 else 'MISSED'}"
    )
    print(f"{'':34}{'ten':>9}{'one':>9}{'ratio':>11}")
    measures = ("Server's processor time", "s"), ("Server's whole memory", "MB"), ("Its file", "MB")
    for (what, unit), ten, one in zip(measures, cost(10, records), cost(1, records), strict=True):
        met &= compare(what, ten, one, unit, 12)
    print("Errors:", *(problems or ["none"]), sep="\n  ")
    return 0 if met and slow <= 1 and not problems else 1


if __name__ == "__main__":
    sys.exit(main())
