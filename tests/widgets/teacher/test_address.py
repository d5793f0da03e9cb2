"""The class link is right for where the app runs."""

from urllib.parse import parse_qs, urlsplit

import pytest

from numdino.widgets.base.hosting import find_hosting
from numdino.widgets.teacher.address import find_address

ROOM = {"NUMDINO_ROOM_URL": "http://laptop.example:8866/"}
HUB = {"JUPYTERHUB_SERVICE_PREFIX": "/jupyter/user/ada/", "JUPYTERHUB_BASE_URL": "/jupyter/"}
BINDER = HUB | {"BINDER_LAUNCH_HOST": "https://binder.example/", "BINDER_REQUEST": "v2/gh/OWNER/REPO/main"}
PAGE = "voila/render/teacher.ipynb?token=SECRET"


@pytest.mark.parametrize(
    ("url", "env", "place", "link"),
    [
        (f"http://127.0.0.1:8866/{PAGE}", ROOM, "room", "http://laptop.example:8866/voila/render/play.ipynb"),
        (f"http://[::1]:8866/{PAGE}", {}, "closed", "http://[::1]:8866/voila/render/play.ipynb"),
        (
            f"http://localhost:8866/{PAGE}",
            {"NUMDINO_ROOM_URL": ""},
            "closed",
            "http://localhost:8866/voila/render/play.ipynb",
        ),
        (
            f"https://a:SECRET@school.example/{PAGE}",
            ROOM,
            "open",
            "https://school.example/voila/render/play.ipynb",
        ),
        (
            f"https://hub.example/jupyter/user/ada/{PAGE}",
            HUB,
            "hub",
            "https://hub.example/jupyter/hub/user-redirect/voila/render/play.ipynb",
        ),
        ("https://pages.example/a/b/teacher.html#SECRET", {}, "open", "https://pages.example/a/b/play.html"),
    ],
)
def test_the_link_in_each_place(url, env, place, link):
    address = find_address(url, in_app=True, hosting=find_hosting(env))
    assert (address.place, address.link("play", {"pairs": "3"})) == (place, f"{link}?pairs=3")
    assert address.reaches_pupils == (place != "closed")


@pytest.mark.parametrize(("own_host", "path"), [("hub", "/jupyter/services/numdino/"), ("ada.hub", "")])
def test_a_hub_with_a_public_url_has_a_live_class_unless_each_user_has_a_domain(own_host, path):
    hosts = {
        "JUPYTERHUB_HOST": "https://hub.example",
        "JUPYTERHUB_PUBLIC_URL": f"https://{own_host}.example/u/",
    }
    assert find_hosting(HUB | hosts | {"NUMDINO_CLASSES": "1"}).class_server == path


@pytest.mark.parametrize(
    "path", ["voila/render/notebooks/teacher.ipynb", "lab/tree/notebooks/teacher.ipynb", "lab"]
)
def test_on_binder_it_is_a_fresh_launch_with_nothing_of_her_own_server(path):
    url = f"https://hub.binder.example/user/her-server/{path}?token=SECRET"
    link = find_address(url, in_app="voila" in path, hosting=find_hosting(BINDER)).link(
        "play", {"pairs": "3", "lang": "fr"}
    )
    assert link.startswith("https://binder.example/v2/gh/OWNER/REPO/main?")
    assert parse_qs(urlsplit(link).query) == {
        "urlpath": ["voila/render/notebooks/play.ipynb?pairs=3&lang=fr"]
    }


def test_her_own_editor_gives_no_link():
    assert not find_address(
        "http://localhost:8888/lab?token=SECRET", in_app=False, hosting=find_hosting({})
    ).reaches_pupils
