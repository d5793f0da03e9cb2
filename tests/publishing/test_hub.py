"""Our settings on a real JupyterHub, with its real proxy, a teacher and two pupils."""

import pytest
from playwright.sync_api import expect
from traitlets.config import Config

from numdino.app.hub import configure
from tests.app.helpers import write_notebook
from tests.pages import act, hurry
from tests.publishing.helpers import NOTEBOOKS
from tests.publishing.hub import log_in, running_hub
from tests.pupil_pages import go_on
from tests.serving import play_to_the_end, shows_its_page


@pytest.fixture
def hub(tmp_path):
    with running_hub(tmp_path) as server:
        yield server.url


@pytest.mark.slow
def test_a_teacher_sees_the_games_of_two_pupils_who_each_have_a_server(hub, visit):
    teacher = log_in(visit.url(hub), "owl")
    shows_its_page(teacher, NOTEBOOKS["start"])
    teacher.locator("a[href*='teacher.ipynb']").click()
    teacher.get_by_label("Board").select_option("4+1")
    expect(teacher.locator(".nd-t-url")).to_contain_text("pairs=4")
    teacher.get_by_label("Do not ask the children to count").check()
    expect(teacher.locator(".nd-t-url")).to_contain_text("ask=0")
    plain_link = teacher.inner_text(".nd-t-url")
    teacher.get_by_role("button", name="Open a class").click()
    expect(teacher.locator(".nd-t-url")).to_contain_text("class=")
    class_link = teacher.inner_text(".nd-t-url")
    act(teacher, "part", "results")

    # One pupil logs in on her way to the board alone, and the other on her way into the class.
    fox = log_in(visit.url(plain_link), "fox")
    expect(fox.locator(".nd-tile.nd-down")).to_have_count(9)
    assert fox.request.get(f"{hub}user/owl/api/kernels").status == 403
    fox.goto(class_link)
    for pupil in (fox, log_in(visit.url(class_link), "cat")):
        play_to_the_end(hurry(go_on(pupil)))
    expect(teacher.locator(".nd-pupil .nd-c-done")).to_have_text(["1 game", "1 game"])
    act(teacher, "class_pause")
    expect(pupil.locator(".nd-pause")).to_be_visible()

    # Both a lesson's text and its code are translated, by a hook in her own server.
    teacher.goto(f"{hub}user/owl/voila/render/practice.ipynb?lang=fr")
    expect(teacher.get_by_role("heading", level=1)).to_contain_text("Entraînement")
    expect(teacher.locator(".nd-question").first).to_contain_text("Quelle est la probabilité")


def test_a_folder_with_no_start_page_is_refused(tmp_path):
    with pytest.raises(ValueError, match=r"no start\.ipynb.*numdino copy"):
        configure(Config(), notebooks=write_notebook(tmp_path, "mine", "1"))
