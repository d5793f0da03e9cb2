"""Takes the README's three pictures from the running app. Run: python -m tests.pictures"""

from io import BytesIO
from random import Random

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.class_clients import Child, finished_game, over_http
from tests.pages import act, places, ready, turn
from tests.serving import NO_SPARES, REPOSITORY, App, launch_chromium, numdino_with

AT = places(7)
PUPILS = 28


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


def main():
    with (
        App(numdino=numdino_with(NO_SPARES)) as app,
        sync_playwright() as playwright,
        launch_chromium(playwright) as browser,
    ):
        for name, scene in {"play": game, "odds": odds, "class": teachers_class}.items():
            with browser.new_context(viewport={"width": 1118, "height": 836}) as context:
                context.set_default_timeout(120_000)
                page = context.new_page()
                shown = scene(page, app)
                page.mouse.move(0, 0)
                picture = Image.open(BytesIO(shown.screenshot(animations="disabled")))
            picture.convert("RGB").save(REPOSITORY / "docs" / f"{name}.webp", quality=88, method=6)


if __name__ == "__main__":
    main()
