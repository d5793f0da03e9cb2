"""Binder without Docker: repo2docker's own plan, run in a clean environment. mybinder.org is not reached."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from importlib.resources import files
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.pages import hurry
from tests.publishing.helpers import (
    NOTEBOOKS,
    fork,
    go_there_and_back,
    new_environment,
    only,
    pages_linked_from_start,
    run,
)
from tests.serving import REPOSITORY, Service, free_port, play_to_the_end

pytestmark = pytest.mark.slow

PYTHON = (REPOSITORY / "binder" / "runtime.txt").read_text().strip().removeprefix("python-")
IN_THE_IMAGE = (
    "ipykernel ipywidgets jupyter_client jupyter_server jupyterlab jupyterlab_widgets notebook tornado "
    "jupyter-offlinenotebook jupyter-resource-usage"
)
BASE, TOKEN = "/user/a-visitor/", "her-own-token"


def binders_python():
    """The Python of runtime.txt where this computer has it, and otherwise the one that runs the tests."""
    with suppress(OSError, subprocess.CalledProcessError):
        ask = [f"python{PYTHON}", "-c", "import ensurepip, sys; print(sys.executable)"]
        return subprocess.check_output(ask, env=os.environ | {"PYENV_VERSION": PYTHON}, text=True).strip()
    return sys.executable


def base_image():
    lock = (files("repo2docker") / f"buildpacks/conda/environment.py-{PYTHON}-linux-64.lock").read_text()
    return [f"{name}=={re.search(rf'/{name}-([0-9.]+)-', lock)[1]}" for name in IN_THE_IMAGE.split()]


@pytest.fixture(scope="module")
def binder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("binder")
    source = fork(folder / "fork")
    commands = new_environment(folder / "environment", "pip", *base_image(), python=binders_python())
    plan = run(sys.executable, "-m", "repo2docker", "--no-build", source)
    assert f"py-2d{PYTHON.replace('.', '-2e')}-2dlinux" in plan
    steps = re.findall(r"^RUN (.*binder/.*)$", plan, re.MULTILINE)
    assert plan.index("src/ ${REPO_DIR}/") < plan.index(steps[0])

    env = only(commands, folder / "home") | {"KERNEL_PYTHON_PREFIX": str(commands.parent)}
    for step in steps:
        run("bash", "-c", step, cwd=source, env=env | {"PIP_COMPILE": "0"})
    assert "Version: 7.0." not in run(commands / "pip", "show", "ipykernel")

    port = free_port()
    command = [
        commands / "jupyter",
        "notebook",
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        f"--port={port}",
    ]
    command += [f"--ServerApp.base_url={BASE}", f"--IdentityProvider.token={TOKEN}"]
    env |= {"BINDER_LAUNCH_HOST": "https://binder.example/", "BINDER_REQUEST": "v2/gh/OWNER/REPO/main"}
    with Service(command, cwd=source, env=env) as server:
        server.wait_for_output("is running at")
        server.launch = lambda urlpath: (
            f"http://127.0.0.1:{port}{BASE}{urlpath}{'&' if '?' in urlpath else '?'}token={TOKEN}"
        )
        yield server


def urlpath(link):
    return parse_qs(urlsplit(link).query)["urlpath"][0]


def readme_links():
    return re.findall(r"https://mybinder\.org/v2/[^\s)`]+", (REPOSITORY / "README.md").read_text("utf-8"))


def test_the_readmes_launch_link_leads_to_start_which_links_to_every_page(binder, visit):
    (path,) = {urlpath(link) for link in readme_links() if "voila" in link}
    page = visit.url(binder.launch(path))
    assert pages_linked_from_start(page) == set(NOTEBOOKS) - {"start"}
    go_there_and_back(page, "first-turn")


def test_the_readmes_other_link_opens_a_notebook_in_jupyterlab(binder, browser):
    (path,) = {urlpath(link) for link in readme_links() if "voila" not in link}
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(binder.launch(path))
        expect(page.locator(".jp-Notebook")).to_contain_text("from numdino")


def test_the_class_link_is_a_fresh_launch_of_the_board_that_she_picked(binder, visit):
    page = visit.url(binder.launch("voila/render/notebooks/teacher.ipynb"))
    page.get_by_label("Board").select_option("6+3")
    expect(page.locator(".nd-t-url")).to_contain_text("pairs%3D6")
    page.get_by_label("Do not ask the children to count").check()
    expect(page.locator(".nd-t-url")).to_contain_text("ask%3D0")
    link = page.locator(".nd-t-url").inner_text()
    assert link.startswith("https://binder.example/v2/gh/OWNER/REPO/main?") and TOKEN not in link
    pupil = hurry(visit.url(binder.launch(urlpath(link))))
    expect(pupil.locator(".nd-tile.nd-down")).to_have_count(15)
    assert play_to_the_end(pupil) > 0


def test_a_lesson_comes_in_the_links_language(binder, visit):
    page = visit.url(binder.launch("voila/render/notebooks/first-turn.ipynb?lang=de"))
    expect(page.get_by_role("heading", name="Der erste Zug")).to_be_visible()
    expect(page.locator(".nd-prediction")).to_contain_text(re.compile("Vorhersage", re.I))
