"""Each exercise is answered from what the page shows."""

import re
from datetime import date, timedelta
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from numdino.language import LANGUAGES, catalogue
from tests.children import confuses, record_of
from tests.class_clients import Child, over_http
from tests.pages import act, hurry, places, ready, turn, wcag_violations, with_voices

TOO_SMALL = """() => [...document.querySelectorAll(".nd-task button:enabled")]
  .filter((one) => Math.min(one.offsetWidth, one.offsetHeight) < 48).map((one) => one.outerHTML)"""


def number_in(text):
    found = re.search(r"\d+", text)
    return int(found.group()) if found else 1


def labels(page, selector):
    return [number_in(element.get_attribute("aria-label")) for element in page.locator(selector).all()]


def how_many(page):
    things = page.locator(".nd-thing").all()
    for thing in [*things, things[0]]:
        thing.click()
    expect(page.locator(".nd-tag")).to_have_text([str(n + 1) for n in range(len(things))])
    act(page, "answer", len(things))


def give(page):
    for thing in range(number_in(page.inner_text(".nd-status")) + 1):
        act(page, "pick", thing)
    act(page, "pick", "back")
    act(page, "pick", "done")


def match(page):
    numbers = labels(page, ".nd-pairs button")
    for place in range(3):
        act(page, "pick", place)
        act(page, "pick", numbers.index(numbers[place], 3))


def quick_look(page):
    page.evaluate(
        """() => {
          const look = () => (window.dots ||= document.querySelectorAll(".nd-task .nd-p-dot").length);
          new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
        }"""
    )
    act(page, "pick")
    expect(page.locator("b.nd-dots-hidden")).to_have_text("?")
    act(page, "answer", page.evaluate("dots"))


def compare(page):
    left, right = (page.locator(f"[data-arg='{side}'] .nd-laid").count() for side in (-1, 1))
    act(page, "answer", (left < right) - (left > right))


def more_less(page):
    asked = page.inner_text(".nd-status")
    number = number_in(asked)
    act(page, "answer", 10 - number if "ten" in asked else number + (1 if "more" in asked else -1))


def line(page):
    stones = [stone.get_attribute("aria-label") for stone in page.locator(".nd-stone").all()]
    first = next(int(label) - place for place, label in enumerate(stones) if label.isdigit())
    act(page, "answer", first + stones.index("The missing number"))


def hiding(page):
    whole = page.locator(".nd-thing").count()
    act(page, "pick")
    expect(page.locator(".nd-status")).to_contain_text("hiding")
    act(page, "answer", whole - page.locator(".nd-thing").count())


def ten_and(page):
    more = page.locator(".nd-thing").count()
    act(page, "answer", 10 + more if more else number_in(page.inner_text(".nd-status")) - 10)


def test_each_kind_of_exercise_on_a_phone(visit):
    page = hurry(visit("count", "level=9&seed=2", size=(360, 640)))
    for solve in (how_many, give, match, quick_look, compare, more_less, line, hiding, ten_and):
        act(page, "exercise", solve.__name__.replace("_", "-"))
        page.wait_for_selector(".nd-task")
        assert page.evaluate(TOO_SMALL) == [], solve.__name__
        solve(page)
        expect(page.locator(".nd-steps .nd-p-star")).to_have_count(1)
        act(page, "menu")


def test_a_round_ends_on_her_path_and_her_level_is_there_in_a_new_tab(visit):
    page = hurry(visit("count", "exercise=how-many"))
    for done in range(6):
        expect(page.locator(".nd-steps .nd-p-star")).to_have_count(done)
        expect(page.locator(".nd-status")).to_contain_text("How many")
        how_many(page)
    expect(page.locator(".nd-ending .nd-path")).to_be_visible()
    later = ready(visit("count", "", context=page.context))
    act(later, "panel")
    expect(later.locator(".nd-summary td [data-standing=secure]")).to_have_count(2)
    act(later, "ask_wipe")
    a, b = map(int, re.findall(r"\d+", later.inner_text(".nd-wipe label")))
    later.locator(".nd-wipe input").fill(str(a * b))
    later.keyboard.press("Enter")
    expect(later.locator(".nd-note")).to_contain_text("wiped")
    assert later.evaluate("Object.keys(localStorage).filter((key) => key.includes('count:'))") == []


@pytest.mark.parametrize(
    "lang",
    [lang if lang in ("en", "de") else pytest.param(lang, marks=pytest.mark.slow) for lang in LANGUAGES],
)
def test_the_browsers_language_is_shown_spoken_and_carried_on(visit, browser, lang):
    words, voices = catalogue(lang).gettext, [[f"{lang}-XX", False], ["pl-PL", True], [f"{lang}-YY", True]]
    with with_voices(browser, voices, locale=lang) as context:
        page = ready(visit("start", context=context))
        expect(page.locator("html")).to_have_attribute("lang", lang)
        expect(page.locator(".nd-to-play")).to_have_attribute("href", f"play.ipynb?lang={lang}")
        page.get_by_role("link", name=words("Count"), exact=True).click()
        act(page, "exercise", "how-many")
        act(page, "count", 0)
        page.wait_for_function("word => spoken.at(-1)[0] === word", arg=words("one"))
        assert {(voice, local) for _, voice, local in page.evaluate("spoken")} == {(f"{lang}-YY", True)}


def test_the_picker_mute_and_say_it_again(visit, browser):
    with with_voices(browser, [["en-GB", True], ["it-IT", True], ["fr-FR", False]], locale="de") as context:
        page = ready(visit("play", "players=2&seed=7&lang=en", context=context))
        act(page, "repeat")
        page.wait_for_function("spoken.length === 2")
        act(page, "panel")
        page.get_by_label("Language").select_option("fr")
        expect(page.locator(".nd-status")).to_have_text("Renard, à toi de jouer.")
        page.get_by_label("Langue").select_option("it")
        page.keyboard.press("Escape")
        act(page, "mute")
        turn(page, places(7)["N3"])
        assert [text for text, *_ in page.evaluate("spoken")] == ["Fox, your turn."] * 2 + [
            "Volpe, tocca a te."
        ]
        page.reload()
        expect(page.locator(".nd-status")).to_have_text("3! Trova altrettanti oggetti.")
        assert page.evaluate("spoken") == []


@pytest.mark.slow
def test_a_lessons_counting_question_has_a_large_numeral_on_an_upright_phone(visit):
    page = ready(visit("lesson", "seed=7", size=(360, 640), reduced_motion="reduce"))
    for tile in ("N10", "Q10"):
        turn(page, places(7)[tile])
    for width, height in ((360, 640), (390, 664), (390, 844), (412, 770)):
        page.set_viewport_size({"width": width, "height": height})
        numeral, thing, dialog, board = (
            page.locator(part).first.bounding_box()
            for part in (".nd-big-numeral", ".nd-ask .nd-thing", ".nd-ask", ".nd-game")
        )
        assert numeral["height"] >= 64 and thing["height"] >= 48, (width, height)
        assert dialog["x"] >= board["x"] and dialog["width"] <= board["width"]
        assert page.locator(".nd-ask").evaluate("ask => ask.scrollHeight <= ask.clientHeight + 1")


@pytest.mark.slow
def test_each_parent_gets_one_sheet_and_nothing_else_of_the_teachers_page(visit, app):
    page = ready(visit("teacher"))
    page.get_by_role("button", name="Open a class").click()
    code = page.inner_text(".nd-c-code")
    term = [(confuses(6, 9), date.today() - timedelta(weeks=ago), 12) for ago in range(16, -1, -1)]
    for name in ("Ada", "Maximiliane-Theodora von Oberhausen"):
        child = Child(over_http(app.url), code, page="count")
        child.store("name", {"name": name})
        child.tell(record_of(term).entries)
    act(page, "part", "results")
    act(page, "class_view", "counting")
    expect(page.locator(".nd-small-groups li", has_text="Mixes up 6 and 9")).to_have_count(2)
    page.locator("[data-act=counting_child]").first.click()
    expect(page.get_by_role("button", name="Print the page for a parent")).to_be_in_viewport()
    assert wcag_violations(page) == []
    page.evaluate("() => { window.print = () => (window.printed = true); }")
    page.get_by_role("button", name="Print a page for every parent").click()
    page.wait_for_function("window.printed")
    for paper in ("A4", "Letter"):
        first, second = (sheet.extract_text() for sheet in PdfReader(BytesIO(page.pdf(format=paper))).pages)
        assert "Ada" in first and "Ada" not in second and "Class link" not in first + second
