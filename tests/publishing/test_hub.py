"""Our settings on a real JupyterHub, with its real proxy and two pupils."""

import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect
from traitlets.config import Config

from numdino.app.hub import configure
from tests.app.helpers import write_notebook
from tests.publishing.helpers import NOTEBOOKS, SHORT_GAME, only, play_a_short_game, run
from tests.serving import Service, free_port, shows_its_page

# The first two lines are the manual's. The rest stands in for a school's own logins and accounts.
CONFIG = """
from numdino.app.hub import configure
configure(c)

c.JupyterHub.authenticator_class = "dummy"
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{folder}/{{username}}"
c.Spawner.args.append("--allow-root")
c.Spawner.http_timeout = 120
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}/"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}/"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.ConfigurableHTTPProxy.command = ["{folder}/node_modules/.bin/configurable-http-proxy"]
"""


@pytest.fixture
def hub(tmp_path):
    run("npm", "install", "--prefix", tmp_path, "configurable-http-proxy@5")
    ports = [free_port() for _ in range(3)]
    (tmp_path / "jupyterhub_config.py").write_text(CONFIG.format(folder=tmp_path, ports=ports))
    env = only(Path(sys.executable).parent, tmp_path / "home")
    with Service([sys.executable, "-m", "jupyterhub"], cwd=tmp_path, env=env) as server:
        server.wait_for_output("JupyterHub is now running")
        yield f"http://127.0.0.1:{ports[0]}/"


def log_in(visit, url, name):
    page = visit.url(url)
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill("any")
    page.get_by_label("Password").press("Enter")
    page.wait_for_url(f"**/user/{name}/voila/render/*", timeout=180_000)
    return page


@pytest.mark.slow
def test_two_users_land_on_start_or_follow_the_class_link_each_on_a_server_of_their_own(hub, visit):
    teacher = log_in(visit, hub, "owl")
    shows_its_page(teacher, NOTEBOOKS["start"])
    teacher.locator("a[href*='teacher.ipynb']").click()
    teacher.get_by_label("Board").select_option("6+3")
    expect(teacher.locator(".nd-t-url")).to_contain_text("pairs=6")

    pupil = log_in(visit, teacher.locator(".nd-t-url").inner_text(), "fox")
    expect(pupil.locator(".nd-tile.nd-down")).to_have_count(15)
    pupil.goto(hub)
    shows_its_page(pupil, NOTEBOOKS["start"])
    pupil.goto(f"{hub}user/fox/voila/render/play.ipynb?{SHORT_GAME}")
    play_a_short_game(pupil)
    assert pupil.request.get(f"{hub}user/owl/api/kernels").status == 403


def test_a_folder_with_no_start_page_is_refused(tmp_path):
    with pytest.raises(ValueError, match=r"no start\.ipynb.*numdino copy"):
        configure(Config(), notebooks=write_notebook(tmp_path, "mine", "1"))
