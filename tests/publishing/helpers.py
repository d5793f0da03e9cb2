"""Clean environments, and a walk through whatever serves the pages."""

import os
import re
import shutil
import subprocess
import sys
import threading
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urljoin

from playwright.sync_api import expect

from numdino.app import lessons
from tests.app.helpers import write_notebook
from tests.pages import act, hurry
from tests.serving import NUMDINO, REPOSITORY, play_to_the_end, shows_its_page

NOTEBOOKS = {path.stem: path for path in lessons.pages(lessons.packaged())}
SHORT_GAME = "players=1&ask=0&sound=0&pairs=3&seed=7"


def run(*command, cwd=None, env=None):
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=cwd, env=os.environ | (env or {}), capture_output=True, text=True)
    assert done.returncode == 0, f"{words}\n{done.stdout[-3000:]}\n{done.stderr[-3000:]}"
    return done.stdout


class FileServer:
    """Python's plain file server on loopback, with `folder` at the sub-path /any/path/."""

    def __init__(self, folder):
        self.folder, self.port = folder, 0
        self.sent, self.not_found = [], []

    def start(self):
        server = self

        class Handler(SimpleHTTPRequestHandler):
            def translate_path(self, path):
                self.directory = str(server.folder)
                inside = path.startswith("/any/path/")
                return (
                    super().translate_path(path.removeprefix("/any/path")) if inside else os.devnull + "/no"
                )

            def copyfile(self, source, output):
                content = source.read()
                server.sent.append((self.path, len(content)))
                with suppress(ConnectionError):
                    output.write(content)

            def log_request(self, code, size=None):
                # A browser asks for this by itself when it shows a handout.
                server.not_found += [self.path] * (code == 404 and self.path != "/favicon.ico")

            def log_error(self, *_):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 64

        self._server = Server(("127.0.0.1", self.port), Handler)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}/any/path/"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def stop(self, *_):
        self._server.shutdown()
        self._server.server_close()

    __enter__, __exit__ = start, stop


def fork(folder):
    """A repository of the working tree as it stands, committed or not."""
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=REPOSITORY).splitlines():
        if (REPOSITORY / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(REPOSITORY / name, folder / name)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run(
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=",
        "commit",
        "--no-gpg-sign",
        "-m",
        "A fork",
        cwd=folder,
    )
    return folder


def uv(*words):
    """It installs in seconds what takes pip a minute, as it links files from its cache and compiles none."""
    return run(sys.executable, "-m", "uv", *words)


def new_environment(folder, *requirements, python=sys.executable):
    """Returns the folder of its commands."""
    uv("venv", "--python", python, folder)
    uv("pip", "install", "--python", folder, *requirements)
    return folder / "bin"


def only(commands, home):
    """Variables under which Jupyter sees that environment, and nothing of the developer's own."""
    # JupyterLab would run yarn for each page, to see whether it needs building.
    (home / "CONFIG" / "labconfig").mkdir(parents=True)
    (home / "CONFIG" / "labconfig" / "page_config.json").write_text('{"buildCheck": false}')
    folders = {f"JUPYTER_{kind}_DIR": str(home / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    return folders | {"JUPYTER_PATH": "", "PATH": f"{commands}{os.pathsep}{os.environ['PATH']}"}


def pages_linked_from_start(page, ending=".ipynb"):
    """The names of the pages beside it that the start page links to."""
    shows_its_page(page, NOTEBOOKS["start"])
    beside = re.escape(urljoin(page.url, ".")) + rf"([\w-]+){re.escape(ending)}"
    links = page.locator("main a").evaluate_all("links => links.map((link) => link.href)")
    return {found[1] for link in links if (found := re.match(beside, link))}


def go_there_and_back(page, name, ending=".ipynb"):
    """Follow the start page's link to a page, and that page's own link back."""
    for target in (name, "start"):
        with page.expect_navigation():
            page.locator(f"a[href*='{target}{ending}'], .page-home a").first.click()
        shows_its_page(page, NOTEBOOKS[target])


def play_a_short_game(page):
    """On a page that was opened with SHORT_GAME."""
    expect(hurry(page).locator(".nd-tile")).to_have_count(7)
    assert play_to_the_end(page) > 0


def count_once(page):
    """On `count?exercise=how-many`."""
    things = hurry(page).locator(".nd-thing")
    expect(things.first).to_be_visible()
    for thing in things.all():
        thing.click()
    expect(page.locator(".nd-tag")).to_have_count(things.count())
    act(page, "answer", things.count())
    expect(page.locator(".nd-steps .nd-p-star")).to_have_count(1)


def own_lessons(folder):
    """A copy of our notebooks, and beside them a board and a question, as the first manual had them."""
    run(*NUMDINO, "copy", folder)
    code = """
from numdino import Rules, exact
from numdino.widgets import Board, Question

rules = Rules(pairs=3, dinosaurs=1)
display(Board(rules=rules))
Question("A pair?", answer=exact.first_turn(rules=rules).pair, mistakes={1 / 3: "Count every tile."})"""
    return write_notebook(folder, "doubles", code, kernelspec={"name": "python3", "display_name": "Python"})


def try_own_lesson(page):
    """From the start page."""
    page.get_by_role("link", name="doubles").click()
    expect(page.locator(".nd-tile.nd-down")).to_have_count(7)
    page.locator(".nd-tile").first.click()
    expect(page.locator(".nd-tile.nd-down")).to_have_count(6)
    for typed, verdict in (("1/3", "every tile"), ("14 %", "Right")):
        page.get_by_role("textbox").fill(typed)
        page.get_by_role("button", name="Check").click()
        expect(page.locator(".nd-verdict")).to_contain_text(verdict)
