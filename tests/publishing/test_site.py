"""The static site, from a plain file server and under a sub-path."""

import re
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from numdino.app.cli import main
from tests.pages import act, saved_table, turn
from tests.publishing.helpers import (
    NOTEBOOKS,
    SHORT_GAME,
    count_once,
    own_lessons,
    play_a_short_game,
    run,
    try_own_lesson,
    walk_from_start,
)
from tests.results.helpers import workbook
from tests.serving import NUMDINO, Service, free_port

PAGES = ["count", "doubles", "play", "start", "teacher"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("site"), free_port()
    report = run(*NUMDINO, "site", folder / "www/any/path", "--notebooks", own_lessons(folder / "mine"))
    command = [sys.executable, "-m", "http.server", port, "--bind", "127.0.0.1"]
    with Service(command, cwd=folder / "www") as server:
        server.wait_for_output("Serving HTTP")
        server.url, server.root, server.report = f"http://127.0.0.1:{port}/any/path/", folder / "www", report
        yield server
        assert '" 404 ' not in server.output


@pytest.mark.slow
def test_the_build_says_which_pages_it_holds_and_the_others_explain_themselves(site, visit):
    assert f"with: {', '.join(PAGES)}." in site.report
    left_out = re.findall(r"Left out: (\S+) needs (?:numpy|matplotlib)", site.report)
    assert set(left_out) == set(NOTEBOOKS) - set(PAGES)
    expect(visit.url(f"{site.url}memory.html").locator("a[href]")).to_be_visible()


@pytest.mark.slow
def test_start_leads_to_every_page_that_runs_and_to_no_other(site, visit):
    page = visit.url(site.url)
    walk_from_start(page, set(PAGES) & set(NOTEBOOKS), ".html")
    assert page.locator("a[href*=memory]").count() == 0
    try_own_lesson(page)


@pytest.mark.slow
def test_a_game_is_played_and_survives_a_reload(site, visit):
    play_a_short_game(visit.url(f"{site.url}play.html?{SHORT_GAME}&lang=it"))
    page = visit.url(f"{site.url}play.html?players=2&seed=7")
    turn(page, 0)
    page.reload()
    expect(page.locator(".nd-tile").first).to_have_class(re.compile("nd-n9"))
    assert saved_table(page)["game"]["flips"] == [0]


@pytest.mark.slow
def test_a_child_counts(site, visit):
    count_once(visit.url(f"{site.url}count.html?exercise=how-many&level=3&seed=1"))


@pytest.mark.slow
def test_on_a_schools_host_the_teacher_gets_a_code_for_the_site(site, visit, browser):
    with browser.new_context() as context:
        # The browser is handed the files, and asks no host.
        context.route(
            "**", lambda route: route.fulfill(path=site.root / urlsplit(route.request.url).path[1:])
        )
        page = visit.url("https://school.example/any/path/teacher.html", context=context)
        expect(page.get_by_alt_text("QR code")).to_be_visible(timeout=120_000)
        expect(page.locator(".nd-t-url")).to_contain_text("https://school.example/any/path/play.html?")


@pytest.mark.slow
def test_the_teacher_pools_results_and_is_told_what_the_site_cannot_make(site, visit, tmp_path):
    (tmp_path / "class.xlsx").write_bytes(workbook([["pupil", "pairs"], ["Fox", "2"]]))
    page = visit.url(f"{site.url}teacher.html")
    act(page, "part", "results")
    act(page, "hand_up", 4)
    page.get_by_role("button", name="Upload files").click()
    page.locator("input[type=file]").set_input_files(tmp_path / "class.xlsx")
    expect(page.locator(".nd-t-games")).to_contain_text("3.0 pairs on average")
    act(page, "part", "print")
    act(page, "print", "tiles")
    expect(page.locator(".nd-t-status")).to_contain_text("This site cannot make that file")


def test_a_folder_that_holds_something_is_not_built_over(tmp_path, capsys):
    (tmp_path / "index.html").write_text("hers")
    assert main(["site", str(tmp_path)]) == 1
    assert "already holds something" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["hers"]
