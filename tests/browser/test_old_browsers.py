"""The oldest browsers that docs/devices.md promises, older ones, and pages that cannot be drawn."""

import re

import pytest
from playwright.sync_api import expect

from numdino.language import catalogue
from tests.app.helpers import write_notebook
from tests.pages import act, hurry, ready
from tests.serving import NO_SPARES, numdino_with, play_to_the_end
from tests.student import work_through

# What Safari 16.0, Chrome 109 or Firefox 115 lacks, and what a page on plain HTTP does.
NEWER = """
AbortSignal.any Array.fromAsync Array.prototype.toReversed Array.prototype.toSorted
Array.prototype.toSpliced Array.prototype.with ArrayBuffer.prototype.transfer CSS.registerProperty
CompressionStream Crypto.prototype.randomUUID Crypto.prototype.subtle DecompressionStream
Document.prototype.adoptedStyleSheets Document.prototype.startViewTransition
Element.prototype.checkVisibility Element.prototype.computedStyleMap Element.prototype.setHTMLUnsafe
HTMLElement.prototype.attachInternals HTMLElement.prototype.showPopover Intl.Segmenter Iterator Map.groupBy
Navigator.prototype.clipboard Navigator.prototype.locks Navigator.prototype.serviceWorker
Navigator.prototype.userActivation Navigator.prototype.wakeLock Object.groupBy OffscreenCanvas Promise.try
Promise.withResolvers RegExp.escape Response.json Set.prototype.difference Set.prototype.intersection
Set.prototype.isSubsetOf Set.prototype.union String.prototype.isWellFormed String.prototype.toWellFormed
URL.canParse URL.parse URLSearchParams.prototype.size Uint8Array.fromBase64 cancelIdleCallback navigation
requestIdleCallback scheduler
"""
# Safari 16.0 refuses a whole script that has a lookbehind or a static block.
NEWER_SYNTAX = re.compile(r"\(\?<[=!]|\bstatic\s*\{")
REMOVE = """for (const name of %r) {
  const path = name.split(".");
  const last = path.pop();
  delete path.reduce((owner, key) => owner[key], window)[last];
}"""
FAULTY = """
from numdino.widgets.base.view import HtmlView

class Faulty(HtmlView):
    def render(self):
        raise KeyError("mistake_of_hers")

class Unloadable(HtmlView):
    def render(self):
        return "never shown"

unloadable = Unloadable()
unloadable._bridge.scripts = [type(unloadable._bridge.scripts[0])(text="this is no script")]
"""


@pytest.fixture
def without(browser):
    with browser.new_context() as context:
        context.set_default_timeout(60_000)

        def remove(names):
            context.add_init_script(REMOVE % names.split())
            return context

        yield remove


@pytest.mark.slow
def test_a_game_a_round_and_a_lesson_need_no_newer_api_or_syntax(visit, without):
    context, replies = without(NEWER), []
    context.on("response", lambda reply: replies.append(reply))
    page = hurry(visit("play", "players=1&ask=0&pairs=3&dinosaurs=1", context=context))
    assert page.evaluate("[Promise.withResolvers, [].toSorted, crypto.randomUUID]") == [None] * 3
    play_to_the_end(page)
    page = ready(visit("count", "exercise=how-many", context=context))
    page.wait_for_selector(".nd-thing")
    act(page, "answer", page.locator(".nd-thing").count())
    expect(page.locator(".nd-steps .nd-p-star")).to_have_count(1)
    page = visit("first-turn", context=context)
    work_through(page, "first-turn", until=("Ask", "tiny-dinosaur"))
    expect(page.locator("mjx-container").first).to_be_visible()
    scripts = {reply.url for reply in replies if re.fullmatch(r"http[^?]*\.js(\?.*)?", reply.url)}
    assert scripts and not [url for url in scripts if NEWER_SYNTAX.search(context.request.get(url).text())]


def test_an_older_browser_gets_a_picture_and_a_sentence(app, without):
    page = without("HTMLElement.prototype.inert AbortSignal.timeout").new_page()
    page.goto(app.address("play", "lang=de"), wait_until="commit")
    expect(page.get_by_role("alert")).to_contain_text("Browser ist zu alt")
    expect(page.get_by_role("alert").locator("svg")).to_be_visible()


def test_a_view_that_cannot_be_drawn_gets_a_picture_and_a_sentence(browser, start_app, tmp_path):
    write_notebook(tmp_path, "faulty", FAULTY, "Faulty()", numdino={"layout": "screen"})
    write_notebook(tmp_path, "unloadable", FAULTY, "unloadable", numdino={"layout": "screen"})
    server = start_app("--notebooks", tmp_path)
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(server.address("faulty", "lang=fr"))
        expect(page.get_by_role("alert")).to_contain_text(
            catalogue("fr").gettext("This part could not be shown. Please reload the page.")
        )
        expect(page.get_by_role("alert").locator(".nd-p-asleep")).to_be_visible()
        assert "mistake_of_hers" not in page.content() and "KeyError: 'mistake_of_hers'" in server.output
        with page.expect_navigation():
            page.get_by_role("button", name=catalogue("fr").gettext("Carry on")).click()

        page.goto(server.address("unloadable"))
        page.wait_for_function("window.jupyterapp")
        page.evaluate(
            "() => { const now = performance.now.bind(performance); performance.now = () => now() * 20; }"
        )
        page.get_by_role("button", name="Try again").click(trial=True)
        expect(page.get_by_role("alert")).to_contain_text("The dinosaur tripped")


def test_the_tab_and_the_error_pages_speak_her_language(visit, start_app):
    page = ready(visit("play", locale="de-AT"))
    expect(page).to_have_title("Zahlen-Dino spielen")
    act(page, "panel")
    page.locator("[data-act=language]").select_option("nl")
    expect(page).to_have_title("Speel Getallendino")
    expect(visit("missing", context=page.context).locator("html")).to_have_attribute("lang", "nl")
    full = start_app(numdino=numdino_with(NO_SPARES | {"kernel_pool.CAP": 0}))
    for server, name in ((full, "play"), (None, "missing")):
        english, french = (visit(name, server=server, locale=lang) for lang in ("en", "fr"))
        for part in ("h1", "p", ".page-button"):
            assert french.inner_text(part).strip() not in english.inner_text("main")
        assert french.title() == french.inner_text("h1")
        french.set_viewport_size({"width": 667, "height": 320})
        expect(french.locator(".page-button")).to_be_in_viewport(ratio=1)
