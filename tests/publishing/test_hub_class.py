"""A live class on a real JupyterHub."""

import pytest
from playwright.sync_api import expect

from tests.pages import act, hurry, ready
from tests.publishing.hub import log_in, running_hub
from tests.serving import play_to_the_end


@pytest.fixture
def hub(tmp_path):
    with running_hub(tmp_path) as server:
        yield server.url


@pytest.mark.slow
def test_a_teacher_sees_the_games_of_two_pupils_who_each_have_a_server(hub, visit):
    teacher = ready(log_in(visit.url(hub), "owl"))
    teacher.locator("a[href*='teacher.ipynb']").click()
    teacher.get_by_label("Board").select_option("4+1")
    teacher.get_by_label("No counting question").check()
    act(teacher, "class_open")
    expect(teacher.locator(".nd-t-url")).to_contain_text("class=")
    link = teacher.inner_text(".nd-t-url")
    act(teacher, "part", "results")
    for name in ("fox", "cat"):
        pupil = log_in(visit.url(link), name)
        pupil.click(".nd-k-go")
        play_to_the_end(hurry(pupil))
    expect(teacher.locator(".nd-pupil .nd-c-done")).to_have_text(["1 game", "1 game"])
    act(teacher, "class_pause")
    expect(pupil.locator(".nd-k-paused")).to_be_visible()
