"""Takes the manual's pictures from the running app. Run: python -m tests.pictures [SCENE ...]"""

import sys
from datetime import date, timedelta
from io import BytesIO
from random import Random

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.children import confuses, record_of, slips, sure_to, with_dinosaurs
from tests.class_clients import Child, finished_game, over_http
from tests.pages import act, give_work, hurry, places, ready, turn
from tests.serving import NO_SPARES, REPOSITORY, App, launch_chromium, numdino_with

AT = places(7)
PUPILS = 28
# The server stays on loopback, and shows the QR code of an address that is reserved for documentation.
AS_IN_A_ROOM = """
from numdino.app.server import network
network.Listener.room_urls = property(lambda _: ["http://192.0.2.1:8866/"], lambda *_: None)
"""


def game(page, app):
    page.goto(app.address("play", "players=2&seed=7&ask=0"))
    for tile in (AT["N3"], AT["Q3"], AT["D"][0], AT["N5"], AT["Q5"], AT["D"][1], AT["N7"]):
        turn(page, tile)
    # With no timer the pair stays up.
    page.evaluate("window.setTimeout = () => 0")
    turn(page, AT["Q7"])
    return page


def odds(page, app):
    page.goto(app.address("lesson", "seed=7&ask=0"))
    for tile in (AT["N3"], AT["Q5"], AT["D"][0], AT["N8"], AT["Q2"], AT["Q3"], AT["N3"], AT["N6"], AT["Q9"]):
        turn(page, tile)
    turn(page, AT["N5"])
    return page.locator(".nd-beside")


def teachers_class(page, app):
    """The pupils are programs that turn tiles at random."""
    page.goto(app.address("teacher"))
    ready(page).get_by_role("button", name="Open a class").click()
    code, rng = page.inner_text(".nd-c-code"), Random(1)
    for _ in range(PUPILS):
        pupil = Child(over_http(app.url), code)
        for _ in range(rng.randint(1, 4)):
            pupil.store(*finished_game(rng))
    act(page, "part", "results")
    expect(page.locator(".nd-pupil")).to_have_count(PUPILS, timeout=60_000)
    return page


def counted_class(server, code):
    """Eight simulated children who have counted for seven weeks."""

    def learns(*tops):
        return [sure_to(top) for top in tops]

    children = {
        "Amir": learns(3, 3, 5, 5, 10, 10, 10),
        "Bea": [confuses(6, 9)] * 7,
        "Chen": learns(2, 3, 3, 5, 5, 5, 5),
        "Dara": learns(5, 5, 10, 10, 10, 15, 15),
        "Emil": learns(1, 2, 2, 3, 3, 3, 3),
        "Fay": learns(3, 5, 5, 5, 7, 7, 7),
        "Gus": [*learns(5, 10, 10, 10, 15, 15), slips],
        "Hana": learns(2, 2, 3, 3, 5, 5, 10),
    }
    for name, weeks in children.items():
        days = [date.today() - timedelta(weeks=ago) for ago in range(len(weeks))][::-1]
        pupil = Child(server, code, page="count")
        pupil.store("name", {"name": name})
        pupil.tell(record_of([(child, day, 54) for child, day in zip(weeks, days, strict=True)]).entries)


def counting_teacher(page, app):
    page.goto(app.address("teacher"))
    ready(page).locator("select[data-arg=page]").select_option("count")
    page.get_by_role("button", name="Open a class").click()
    code = page.inner_text(".nd-c-code")
    page.set_viewport_size({"width": 1118, "height": 700})
    save("counting-link", page)
    counted_class(over_http(app.url), code)
    act(page, "part", "results")
    act(page, "class_view", "counting")
    expect(page.locator("[data-act=counting_child]")).to_have_count(8, timeout=60_000)
    page.set_viewport_size({"width": 1118, "height": 3000})
    report, weeks = (
        page.locator(".nd-counting-report"),
        page.get_by_role("heading", name="The class, week by week"),
    )
    whole, split = report.bounding_box(), weeks.bounding_box()["y"] - 8
    save("counting-report", page, clip=whole | {"height": split - whole["y"]})
    save("counting-weeks", page, clip=whole | {"y": split, "height": 500})
    page.evaluate("() => { window.print = () => {}; }")
    page.locator("[data-act=counting_child]", has_text="Bea").click()
    page.get_by_role("button", name="Print the page for a parent").click()
    page.wait_for_selector("[data-printed]", state="attached")
    page.emulate_media(media="print")
    save("counting-parent", page.locator(".nd-parent-page"))


def counting_child(page, app):
    page.goto(app.address("count"))
    hurry(page)
    act(page, "exercise", "how-many")
    for done in range(1, 13):
        expect(page.locator(".nd-status")).to_contain_text("How many")
        act(page, "answer", page.locator(".nd-thing").count())
        expect(page.locator(".nd-steps .nd-p-star")).to_have_count((done - 1) % 6 + 1)
        if done % 6 == 0:
            act(page, "again")
    act(page, "menu")
    page.wait_for_selector(".nd-menu")
    page.set_viewport_size({"width": 1024, "height": 700})
    save("counting-path", page)

    page.set_viewport_size({"width": 360, "height": 640})
    strip = Image.new("RGB", (4 * 372 - 12, 640), "white")
    kinds = {
        "how-many": "level=9&seed=10",
        "line": "level=5&seed=1",
        "hiding": "level=4&seed=3",
        "ten-and": "level=8&seed=1",
    }
    for place, (exercise, query) in enumerate(kinds.items()):
        page.goto(app.address("count", f"exercise={exercise}&{query}"))
        ready(page)
        if exercise == "hiding":
            act(page, "pick")
            expect(page.locator(".nd-status")).to_contain_text("hiding")
        strip.paste(taken(page), (372 * place, 0))
    keep("counting-kinds", strip)


def counting_eggs(page, app):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(app.address("count"))
    give_work(ready(page), with_dinosaurs(16, steps=13))
    act(page, "egg")
    strip = Image.new("RGB", (3 * 372 - 12, 640), "white")
    for taps in (1, 2):
        act(page, "knock")
        page.wait_for_selector(f"[data-taps='{taps}']")
    strip.paste(taken(page), (0, 0))
    act(page, "knock")
    page.wait_for_selector("[data-act=meadow]")
    strip.paste(taken(page), (372, 0))
    act(page, "meadow")
    for place in range(6):
        act(page, "dinosaur", place)
    expect(page.locator(".nd-tag")).to_have_count(6)
    strip.paste(taken(page), (744, 0))
    keep("counting-eggs", strip)


def taken(shown, **options):
    getattr(shown, "page", shown).mouse.move(0, 0)
    return Image.open(BytesIO(shown.screenshot(animations="disabled", **options))).convert("RGB")


def keep(name, picture):
    picture.save(REPOSITORY / "docs" / f"{name}.webp", quality=88, method=6)


def save(name, shown, **options):
    keep(name, taken(shown, **options))


# A scene returns what to take under its name, or saves several pictures itself.
SCENES = {
    "play": game,
    "odds": odds,
    "class": teachers_class,
    "counting-teacher": counting_teacher,
    "counting-child": counting_child,
    "counting-eggs": counting_eggs,
}


def main(names):
    with (
        App(numdino=numdino_with(NO_SPARES, AS_IN_A_ROOM)) as app,
        sync_playwright() as playwright,
        launch_chromium(playwright) as browser,
    ):
        for name in names or SCENES:
            with browser.new_context(viewport={"width": 1118, "height": 836}) as context:
                context.set_default_timeout(120_000)
                if shown := SCENES[name](context.new_page(), app):
                    save(name, shown)


if __name__ == "__main__":
    main(sys.argv[1:])
