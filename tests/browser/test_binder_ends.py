"""Binder ends a session: its address then answers "not found", and a new launch has other storage."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.pages import places, ready, saved_table, turn, wcag_violations
from tests.student import work_through

ON_BINDER = {"BINDER_LAUNCH_HOST": "https://binder.example/", "BINDER_REQUEST": "v2/gh/OWNER/REPO/main"}


class NotFound(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_error(404)

    def log_message(self, *_):
        pass


@contextmanager
def ended(server):
    server.stop()
    with ThreadingHTTPServer(("127.0.0.1", server.port), NotFound) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        try:
            yield
        finally:
            hub.shutdown()


@pytest.mark.slow
def test_carry_on_offers_a_new_launch_and_takes_her_work_there(visit, app, start_app, tmp_path):
    old = start_app(env=ON_BINDER)
    lesson = visit("first-turn", server=old)
    work_through(lesson, "first-turn", until=("Predict", "tiny"))
    lesson.close()
    page = ready(visit("play", "players=2&seed=7&token=secret", server=old, context=lesson.context))
    turn(page, places(7)["N4"])
    game = saved_table(page)
    with ended(old):
        page.get_by_role("button", name="Carry on").click()
        with page.expect_download() as saving:
            page.get_by_role("button", name="Save to a file").click()
        saving.value.save_as(file := tmp_path / "progress.json")
        link = urlsplit(page.get_by_role("link", name="Start a new session").get_attribute("href"))
        assert wcag_violations(page) == []
        page.close()
    visit.problems[:] = [problem for problem in visit.problems if "Failed to fetch" not in problem]
    assert link._replace(query="").geturl() == "https://binder.example/v2/gh/OWNER/REPO/main"
    assert "secret" not in link.query

    page = visit.url(app.url + parse_qs(link.query)["urlpath"][0], context=lesson.context)
    expect(page.locator(".nd-tile.nd-down")).to_have_count(25)
    page.locator(".nd-backup input").set_input_files(file)
    expect(page.locator(".nd-ready .nd-n4")).to_be_visible()
    # The file also brings the board of her closed lesson.
    assert game in page.evaluate(
        "Object.values(sessionStorage).filter((t) => t[0] == '{').map((t) => JSON.parse(t))"
    )
    expect(page.locator(".nd-backup")).to_have_count(0)
    expect(visit("first-turn", context=page.context).locator(".nd-locked")).to_be_visible()
