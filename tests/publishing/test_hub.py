"""Our settings on a real JupyterHub, with its real proxy and two pupils."""

import pytest
from playwright.sync_api import expect
from traitlets.config import Config

from numdino.app.hub import configure
from tests.app.helpers import write_notebook
from tests.publishing.helpers import NOTEBOOKS, SHORT_GAME, play_a_short_game
from tests.publishing.hub import log_in, running_hub
from tests.serving import shows_its_page


@pytest.fixture
def hub(tmp_path):
    with running_hub(tmp_path) as server:
        yield server.url


@pytest.mark.slow
def test_two_users_land_on_start_or_follow_the_class_link_each_on_a_server_of_their_own(hub, visit):
    teacher = log_in(visit.url(hub), "owl")
    shows_its_page(teacher, NOTEBOOKS["start"])
    teacher.locator("a[href*='teacher.ipynb']").click()
    teacher.get_by_label("Board").select_option("6+3")
    expect(teacher.locator(".nd-t-url")).to_contain_text("pairs=6")

    pupil = log_in(visit.url(teacher.locator(".nd-t-url").inner_text()), "fox")
    expect(pupil.locator(".nd-tile.nd-down")).to_have_count(15)
    pupil.goto(hub)
    shows_its_page(pupil, NOTEBOOKS["start"])
    pupil.goto(f"{hub}user/fox/voila/render/play.ipynb?{SHORT_GAME}")
    play_a_short_game(pupil)
    assert pupil.request.get(f"{hub}user/owl/api/kernels").status == 403


def test_a_folder_with_no_start_page_is_refused(tmp_path):
    with pytest.raises(ValueError, match=r"no start\.ipynb.*numdino copy"):
        configure(Config(), notebooks=write_notebook(tmp_path, "mine", "1"))
