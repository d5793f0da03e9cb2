"""What a visitor on the classroom's network can and cannot get from `numdino serve`."""

import json
import os
import re
import uuid
from urllib.parse import quote

import pytest
from nbformat.v4 import new_markdown_cell
from websockets.exceptions import InvalidStatus

from numdino.app import handouts
from tests.app.helpers import ask, channels, kernel_of, message, render, request, write_notebook
from tests.serving import PLAYABLE, App

SECRET = "private-marks"
LESSON = f"""
import ipywidgets
answer = "{SECRET}"
question = f"Read [part {{1 + 1}}](<sheets/Blatt ü.pdf>), then answer."
# Not yet: [the key](key.pdf)
button = ipywidgets.Button()
button.on_click(lambda _: {{}}[answer])
button
"""
PROSE = """
[A sheet](./sheet.pdf#page=2), [the next page](start.ipynb) and <a href="data.csv">data</a>.
[Outside](../outside.txt), [hidden](.drafts/a.png), `[quoted](key.pdf)` <!-- [later](key.pdf) -->
"""
HANDOUTS = ["data.csv", "sheet.pdf", "sheets/Blatt ü.pdf"]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    notes = new_markdown_cell("[The key](key.pdf)", metadata={"tags": ["lab-only"]})
    folder = write_notebook(home / "lessons", "start", new_markdown_cell(PROSE), notes, LESSON)
    (folder / "damaged.ipynb").write_text("[1]")
    (folder / "sheets").mkdir()
    for name in HANDOUTS:
        (folder / name).write_text(f"handout {name}", encoding="utf-8")
    for name in ("key.pdf", "sheets/key.pdf", "../outside.txt"):
        (folder / name).write_text(SECRET)
    write_notebook(home, "outside", f"print('{SECRET}')")
    write_notebook(folder / ".drafts", "draft", f"print('{SECRET}')")
    for name in ("outside.png", "lessons/marks.csv", "lessons/helper.py", "lessons/.drafts/a.png"):
        (home / name).write_text(SECRET)
    (home / "lessons-old").mkdir()
    (home / "lessons-old" / "a.png").write_text(SECRET)
    (folder / "picture.png").write_text("a picture")
    return home


@pytest.fixture(scope="module")
def server(home):
    with App("--notebooks", home / "lessons") as server:
        yield server


def widgets(heard):
    return next(reply for reply in heard if reply["msg_type"] == "comm_info_reply")["content"]["comms"]


def test_a_visitor_cannot_run_or_inspect_code(server, tmp_path):
    proof = tmp_path / "ran"
    code = {"code": f"open({str(proof)!r}, 'w').close()", "silent": False}
    with channels(server, kernel_of(render(server, "start"))) as socket:
        heard = ask(
            socket,
            message("execute_request", code),
            message("execute_request", code, "control"),
            message("inspect_request", {"code": "answer", "cursor_pos": 6, "detail_level": 1}),
            message("complete_request", {"code": "ans", "cursor_pos": 3}),
        )
    answered = {reply["parent_header"].get("msg_type") for reply in heard}
    assert answered <= {"comm_info_request", "kernel_info_request", None}
    assert not proof.exists()


def test_a_visitor_cannot_make_widgets_in_the_kernel(server):
    state = {"_model_module": "@jupyter-widgets/base", "_model_name": "LayoutModel"}
    state |= {"_view_module": "@jupyter-widgets/base", "_view_name": "LayoutView"}
    state |= {"_model_module_version": "2.0.0", "_view_module_version": "2.0.0"}
    content = {"comm_id": "mine", "target_name": "jupyter.widget", "data": {"state": state}}
    opening = json.dumps(json.loads(message("comm_open", content)) | {"metadata": {"version": "2.1.0"}})
    with channels(server, kernel_of(render(server, "start"))) as socket:
        assert widgets(ask(socket)) == widgets(ask(socket, opening))


def test_a_fault_in_a_handler_reaches_the_terminal_and_not_the_visitor(server):
    html = render(server, "start")
    click = {"method": "custom", "content": {"event": "click"}}
    with channels(server, kernel_of(html)) as socket:
        (button,) = [comm for comm in widgets(ask(socket)) if comm in html]
        heard = ask(socket, message("comm_msg", {"comm_id": button, "data": click}))
    server.wait_for_output(f"KeyError: '{SECRET}'")
    assert SECRET not in html + json.dumps(heard)


def test_a_visitor_cannot_list_start_or_restart_kernels(server):
    other = kernel_of(render(server, "start"))
    assert request(server, f"/api/kernels/{other}")[0] == 200
    for method, path in [
        ("GET", "/api/kernels"),
        ("GET", "/api/kernels/"),
        ("POST", "/api/kernels"),
        ("GET", "/api/sessions"),
        ("GET", "/api/kernelspecs"),
        ("GET", "/api/terminals"),
        ("GET", "/metrics"),
        ("POST", f"/api/kernels/{other}/restart"),
        ("GET", f"/api/kernels/{uuid.uuid4()}"),
    ]:
        status, text, _ = request(server, path, method, "{}" if method == "POST" else None)
        assert (status, other in text) == (404, False), path
    assert other not in render(server, "start")


def test_a_page_of_another_site_cannot_talk_to_a_kernel(server):
    with pytest.raises(InvalidStatus, match="403"):
        channels(server, kernel_of(render(server, "start")), origin="http://elsewhere.invalid")


def test_a_lessons_pictures_are_served(server):
    assert request(server, "/voila/render/picture.png")[:2] == (200, "a picture")


def test_the_handouts_that_a_lesson_links_to_are_served(server):
    for name in HANDOUTS:
        assert request(server, f"/voila/render/{quote(name)}")[:2] == (200, f"handout {name}")


def test_a_replaced_handout_is_not_stale(server, home):
    tag = request(server, "/voila/render/data.csv")[2]["Etag"]
    assert request(server, "/voila/render/data.csv", headers={"If-None-Match": tag})[0] == 304
    os.utime(home / "lessons" / "data.csv", (1, 1))
    assert request(server, "/voila/render/data.csv", headers={"If-None-Match": tag})[0] == 200


def test_voilas_allowlist_names_the_handouts_and_no_other_file(home):
    patterns = handouts.allowlist(home / "lessons", "lessons/")
    names = [path.relative_to(home).as_posix() for path in home.rglob("*.*") if path.suffix != ".png"]
    allowed = [name for name in names if any(re.fullmatch(pattern, name, re.I) for pattern in patterns)]
    assert sorted(allowed) == [f"lessons/{name}" for name in HANDOUTS]


@pytest.mark.parametrize(
    "path",
    [
        "/voila/render/key.pdf",
        "/voila/render/sheets/key.pdf",
        "/voila/render/sheets/",
        "/voila/render/../outside.txt",
        "/voila/files/../outside.png",
        "/voila/files/a/../../outside.png",
        "/voila/files/a%2F..%2F..%2Foutside.png",
        "/voila/files/a/../../lessons-old/a.png",
        "/voila/files/{home}/outside.png",
        "/voila/files/marks.csv",
        "/voila/files/helper.py",
        "/voila/files/start.ipynb",
        "/voila/files/.drafts/a.png",
        "/voila/render/../outside.ipynb",
        "/voila/render/..%2Foutside.ipynb",
        "/voila/render/.drafts%2Fdraft.ipynb",
        "/voila/render/marks.csv",
        "/voila/api/contents/",
        "/voila/api/contents/start.ipynb",
        "/voila/tree/.drafts",
        "/api/contents/marks.csv",
        "/files/marks.csv",
        "{assets}/static/{up}{home}/outside.png",
        "{assets}/extensions/{home}/outside.png",
        "{assets}/static/%00",
    ],
)
def test_no_other_file_can_be_fetched(server, home, assets, path):
    status, text, _ = request(server, path.format(home=home, assets=assets, up="/".join([".."] * 20)))
    assert status in (403, 404)
    assert SECRET not in text and "There is no page here" in text


@pytest.fixture(scope="module")
def assets(server):
    bundle = render(server, "start").split('<script defer src="')[1].split('"')[0]
    return bundle.removesuffix("/bundle.js")


def test_scripts_come_compressed_and_are_kept(server, assets):
    _, plain, _ = request(server, f"{assets}/bundle.js")
    _, _, headers = request(server, f"{assets}/bundle.js", headers={"Accept-Encoding": "gzip"})
    assert headers["Content-Encoding"] == "gzip" and int(headers["Content-Length"]) < len(plain) / 2
    assert "immutable" in headers["Cache-Control"]


def test_the_game_fetches_no_chunk_beside_the_bundle(visit):
    page = visit("play", "players=1")
    page.wait_for_selector(PLAYABLE)
    fetched = page.evaluate("performance.getEntriesByType('resource').map((file) => file.name)")
    assert any(name.endswith("/bundle.js") for name in fetched)
    assert [name for name in fetched if re.search(r"/\d+\.[^/]*js", name)] == []


def test_a_link_cannot_choose_a_template_that_shows_code_or_calls_out(server):
    _, html, _ = request(server, "/voila/render/start.ipynb?template=lab&theme=dark")
    assert "page-article" in html
    assert SECRET not in html and "https://" not in html
