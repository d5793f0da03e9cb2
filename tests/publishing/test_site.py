"""The static site, from a plain file server and under a sub-path."""

import json
import re
import shutil
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from numdino.app.cli import main
from tests.app.helpers import write_notebook
from tests.pages import act, places, saved_table, turn
from tests.publishing.helpers import (
    NOTEBOOKS,
    SHORT_GAME,
    FileServer,
    count_once,
    pages_linked_from_start,
    play_a_short_game,
    run,
)
from tests.results.helpers import workbook
from tests.serving import NUMDINO, PLAYABLE, shows_its_page
from tests.student import asked_in, work_through

PAGES = ["count", "dice", "lesson", "play", "practice", "start", "teacher"]
KEPT = "html[data-offline=ready]"
NO_CHART = [
    new_markdown_cell("# Two dice\n\nThere are $6^2$ throws. Take [the sheet](sheet.txt)."),
    new_markdown_cell(r"A throw costs \$2 and the prize is \$10."),
    new_code_cell("import pandas", metadata={"tags": ["skip-execution", "show-code"]}),
    "from fractions import Fraction\nfrom numdino.widgets import Lesson\nlesson = Lesson('dice')",
    "lesson.predict('guess', 'How likely is a *double*?', truth=Fraction(6, 36))",
    "lesson.ask('throws', 'How many of the $6^2$ throws make 4?', answer=3)",
    "lesson.ask('most', 'Which sum comes most often?', choices=[2, 7, 12], answer=7)",
    "lesson.reveal('guess')",
    "lesson.summary()",
]


@pytest.fixture(scope="module")
def site(tmp_path_factory, browser):
    # Asking for the browser puts all that use the site in one worker, so it is built once.
    folder = tmp_path_factory.mktemp("site")
    run(*NUMDINO, "copy", mine := folder / "mine")
    (write_notebook(mine, "dice", *NO_CHART) / "sheet.txt").write_text("Throw two dice")
    report = run(*NUMDINO, "site", folder / "www", "--notebooks", mine)
    with FileServer(folder / "www") as server:
        server.report, server.lessons = report, mine
        yield server
        assert server.not_found == []


@pytest.mark.slow
def test_the_build_says_which_pages_it_holds_and_the_others_explain_themselves(site, visit):
    assert f"with: {', '.join(PAGES)}." in site.report and "build with --all" in site.report
    assert "Trying play.ipynb (" in site.report
    left_out = re.findall(r"Left out: (\S+) needs (?:numpy|matplotlib)", site.report)
    assert set(left_out) == set(NOTEBOOKS) - set(PAGES)
    expect(visit.url(f"{site.url}memory.html").locator("a[href]")).to_be_visible()


@pytest.mark.slow
def test_the_childrens_pages_load_only_what_they_use(site):
    (archive,) = site.folder.glob("files/python-*/python_stdlib.zip")
    names = ZipFile(archive).namelist()
    # Pyodide's loader of packages imports tarfile.
    assert {"ipywidgets/__init__.pyc", "tarfile.pyc"} <= set(names)
    assert not [name for name in names if name.startswith(("prompt_toolkit/", "micropip/", "numpy/"))]


RECORD_PROGRESS = """window.shown = [];
new MutationObserver((changes) => shown.push(...changes.map((change) => change.target.value)))
  .observe(document, { subtree: true, attributeFilter: ["value"] });"""


@pytest.mark.slow
def test_the_bar_moves_with_what_has_come_and_a_lost_file_is_told(site, visit, browser):
    with browser.new_context() as context:
        context.add_init_script(RECORD_PROGRESS)
        held = []
        context.route("**/*.wasm", lambda route: held.append(route), times=1)
        page = visit.url(f"{site.url}play.html?players=1", context=context)
        page.wait_for_function("shown.at(-1) > 0.15")
        assert page.get_by_role("progressbar").evaluate("(bar) => bar.value") < 0.3
        held[0].abort()
        page.get_by_role("button", name="Try again").click()
        page.wait_for_selector(PLAYABLE, timeout=180_000)
        shown = page.evaluate("shown.filter(Number.isFinite)")
        assert max(shown) == pytest.approx(7 / 8)
    visit.problems[:] = [problem for problem in visit.problems if "Failed to fetch" not in problem]


@pytest.mark.slow
def test_once_opened_it_works_offline_and_a_new_build_keeps_her_game(site, visit, tmp_path):
    with FileServer(site.folder) as server:
        page = visit.url(server.url)
        expect(page.get_by_text("Ready to play with no network")).to_be_visible(timeout=180_000)
        assert pages_linked_from_start(page, ".html") == set(PAGES) - {"start"}
        devtools = page.context.new_cdp_session(page)
        manifest = devtools.send("Page.getAppManifest")
        assert manifest["errors"] == []
        assert (site.folder / json.loads(manifest["data"])["icons"][0]["src"]).is_file()
    devtools.send("Network.clearBrowserCache")
    page.goto(f"{server.url}memory.html?lang=de")
    expect(page.get_by_role("heading")).to_have_text("Diese Seite gibt es hier nicht")
    page.goto(f"{server.url}sheet.txt?lang=de")
    expect(page.get_by_role("heading")).to_have_text("Diese Seite braucht das Internet")
    assert page.get_by_role("link").evaluate("(link) => link.href") == f"{server.url}?lang=de"
    page.goto(f"{server.url}count.html?exercise=how-many&level=3&seed=1")
    count_once(page)
    page.goto(f"{server.url}lesson.html?seed=7")
    shows_its_page(page, NOTEBOOKS["lesson"])
    expect(page.locator("main h1")).to_be_visible()
    expect(page.get_by_role("main")).to_contain_text("25 tiles")
    turn(page, places(7)["N4"])
    expect(page.get_by_role("main")).to_contain_text("24 tiles")
    page.goto(f"{server.url}play.html?players=2&seed=7")
    turn(page, 0)
    (old,) = page.evaluate("caches.keys()")

    # A later build: other names for its folders, and another title.
    server.folder = shutil.copytree(site.folder, tmp_path / "new")
    (python,) = server.folder.glob("files/python-*")
    python.rename(python.with_name("python-new"))
    for file in server.folder.glob("*.html"):
        html = file.read_text("utf-8").replace(python.name, "python-new").replace(old.split()[-1], "new")
        file.write_text(html.replace("<title>", "<title>New "), "utf-8")
    server.sent.clear()
    with server:
        page.reload()
        page.wait_for_selector(KEPT, state="attached", timeout=180_000)
    assert not [path for path, _ in server.sent if "/files/" in path and "python-new" not in path]
    assert page.evaluate("caches.keys()") == [old.rsplit(" ", 1)[0] + " new"]
    devtools.send("Network.clearBrowserCache")
    # A tablet that is short of memory may end Python. "Carry on" must not wait for a network.
    page.workers[0].evaluate("setTimeout(close)")
    with page.expect_navigation():
        page.get_by_role("button", name="Carry on").click()
    expect(page.locator(".nd-tile").first).to_have_class(re.compile("nd-n9"), timeout=120_000)
    assert "<title>New " in page.evaluate("fetch('play.html').then((response) => response.text())")


@pytest.mark.slow
def test_a_lesson_with_no_chart_is_worked_through_and_its_handout_is_served(site, visit):
    page = visit.url(site.url)
    page.get_by_role("link", name="Two dice").click(timeout=180_000)
    page.wait_for_selector(".nd-prediction", timeout=180_000)
    expect(page.locator(".jp-RenderedMarkdown mjx-container, .MathJax").first).to_be_visible()
    work_through(page, "dice", lessons=site.lessons)
    expect(page.locator(".nd-question math")).to_be_visible()
    assert page.title() == "Two dice" and page.locator(".page-trouble").count() == 0
    for text in ("costs $2 and the prize is $10.", "import pandas"):
        expect(page.get_by_role("main")).to_contain_text(text)
    page.reload()
    expect(page.locator(".nd-recap")).to_contain_text("You have solved 2 of 2", timeout=180_000)
    assert page.locator(".page-home a").evaluate("(link) => link.href") == site.url
    page.get_by_role("link", name="the sheet").click()
    expect(page.locator("body")).to_have_text("Throw two dice")


@pytest.mark.slow
def test_a_lesson_comes_in_the_devices_language_under_its_usual_address(site, visit):
    page = visit.url(f"{site.url}lesson.html", locale="de-DE")
    expect(page.locator(".nd-child").first).to_have_attribute("lang", "de", timeout=180_000)
    expect(page.locator("html")).to_have_attribute("lang", "de")
    assert page.url == f"{site.url}lesson.html?lang=de"


@pytest.mark.slow
def test_a_game_is_played_and_survives_a_reload(site, visit):
    page = visit.url(f"{site.url}play.html?{SHORT_GAME}&lang=it")
    play_a_short_game(page)
    game = saved_table(page)["game"]
    page.reload()
    expect(page.locator(".nd-result")).to_be_visible(timeout=180_000)
    assert saved_table(page)["game"] == game


@pytest.mark.slow
@pytest.mark.parametrize("touch_points", [5, 0], ids=["iPad", "Mac"])
def test_pyodide_knows_an_ipad(site, visit, browser, touch_points):
    """It then does without the WebAssembly that crashes iPadOS 18."""
    mac = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/18.4 Safari/605.1.15"
    with browser.new_context(user_agent=mac) as context:
        told = {"platform": {"value": "MacIntel"}, "maxTouchPoints": {"value": touch_points}}
        context.add_init_script(f"Object.defineProperties(navigator, {json.dumps(told)})")
        page = visit.url(f"{site.url}play.html?players=1&seed=7", context=context)
        page.wait_for_selector(PLAYABLE, timeout=180_000)
        turn(page, 0)
        risky = "async () => Boolean((await loadPyodide())._module._PyEM_CountArgsPtr)"
        assert page.workers[0].evaluate(risky) == (not touch_points)


@pytest.mark.slow
def test_over_plain_http_on_a_schools_host_the_teacher_gets_a_code_for_the_site(site, visit, browser):
    with browser.new_context() as context:
        # The browser is handed the files, and asks no host.
        def file(route):
            route.fulfill(path=site.folder / urlsplit(route.request.url).path.removeprefix("/any/path/"))

        context.route("**", file)
        page = visit.url("http://school.example/any/path/teacher.html", context=context)
        expect(page.get_by_alt_text("QR code")).to_be_visible(timeout=120_000)
        expect(page.locator(".nd-t-url")).to_contain_text("http://school.example/any/path/play.html?")
        assert not page.evaluate("isSecureContext")
        page.goto("http://school.example/any/path/start.html")
        expect(page.locator(".nd-to-play")).to_be_visible(timeout=120_000)
        expect(page.get_by_text("Ready to play with no network")).to_be_hidden()


@pytest.mark.slow
def test_the_teacher_pools_prints_and_has_the_answers_even_to_lessons_left_out(site, visit, tmp_path):
    (tmp_path / "class.xlsx").write_bytes(workbook([["pupil", "pairs"], ["Fox", "2"]]))
    page = visit.url(f"{site.url}teacher.html")
    act(page, "part", "results")
    act(page, "hand_up", 4)
    page.get_by_role("button", name="Upload files").click()
    page.locator("input[data-act=upload]").set_input_files(tmp_path / "class.xlsx")
    act(page, "check_confirm")
    expect(page.locator(".nd-t-games")).to_contain_text("2 games")
    expect(page.locator(".nd-t-games td")).to_have_text(list("00101000000"))
    expect(page.get_by_role("button", name="Save table")).to_be_visible()
    expect(page.get_by_role("button", name="Save chart")).to_have_count(0)
    act(page, "part", "print")
    tiles = page.get_by_role("link", name="Tiles").evaluate("(link) => link.href")
    assert page.request.get(tiles).body().startswith(b"%PDF")
    page.evaluate("() => { window.prints = 0; window.print = () => prints++; }")
    for part, label in (("plans", "Print this plan"), ("answers", "Print these answers")):
        act(page, "part", part)
        page.get_by_role("button", name=label).click()
    page.wait_for_function("prints === 2")
    for name in ("fair", "first-turn", "dice"):
        act(page, "course", name)
        headings = [asked.heading for asked in asked_in(name, site.lessons)]
        expect(page.locator(".nd-t-answers h3")).to_have_text(headings)
    expect(page.locator(".nd-t-answer").nth(1)).to_have_text("3")

    act(page, "part", "link")
    for label in ("Open a class", "Names and cards"):
        page.get_by_role("button", name=label).click()
    page.get_by_label("Type or paste names").fill("Ada\nBen")
    for label in ("Add these pupils", "Print 2 cards"):
        page.get_by_role("button", name=label).click()
    page.wait_for_function("prints === 3")
    expect(page.locator(".nd-c-printed header b")).to_have_text(["Ada", "Ben"])
    with page.expect_download() as saving:
        page.locator(".nd-c-unsaved button").click()
    for label in ("Erase the class", "Yes, erase the class"):
        page.get_by_role("button", name=label).click()
    page.wait_for_selector("[data-act=class_open]")
    page.locator("[data-act=class_reopen]").set_input_files(saving.value.path())
    expect(page.locator(".nd-pupil b")).to_have_text(["Ada", "Ben"])


@pytest.mark.slow
@pytest.mark.parametrize(("name", "said"), [("index", "needs a web server"), ("404", "There is no page")])
def test_a_page_opened_as_a_file_and_an_unknown_address_are_explained(site, browser, name, said):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((site.folder / f"{name}.html").as_uri())
        expect(page.get_by_text(said)).to_be_visible()


def test_a_folder_that_holds_something_is_not_built_over(tmp_path, capsys):
    (tmp_path / "index.html").write_text("hers")
    assert main(["site", str(tmp_path)]) == 1
    assert "already holds something" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["hers"]
