import base64
import io
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
import segno
from PIL import Image

from numdino.app import lessons
from numdino.exercises.course import COURSE
from numdino.paper.plans import AGES, plan
from numdino.results.grids import MOST_ROWS
from numdino.widgets.counting.screen import CountScreen
from numdino.widgets.play.screen import PlayScreen
from numdino.widgets.teacher import TeacherCorner
from tests.pages import Tab

SAMPLES = Path(__file__).parents[2] / "samples"
RESULTS, COUNTING = ((SAMPLES / f"{name}-v1.csv").read_bytes() for name in ("results", "counting"))


@pytest.fixture
def tab(monkeypatch):
    monkeypatch.chdir(lessons.packaged())
    monkeypatch.setenv("NUMDINO_ROOM_URL", "http://laptop.example:8866/")
    return Tab(TeacherCorner(), page="teacher")


@pytest.fixture
def results(tab):
    tab.act("part", "results")
    return tab


def parameters(tab):
    return dict(parse_qsl(urlsplit(tab.texts(".nd-t-url")[-1]).query))


def upload(tab, files):
    listed = [{"name": name, "sent": content is not None} for name, content in files.items()]
    sent = [content for content in files.values() if content is not None]
    tab.view.receive({"type": "act", "act": "upload", "files": listed}, sent)
    return tab.texts(".nd-t-status")[0]


def games(tab):
    return [int(count) for count in tab.texts(".nd-t-games td")]


def test_the_qr_code_holds_the_link_that_pupils_can_reach(tab):
    (link,) = tab.texts(".nd-t-url")
    assert link.startswith("http://laptop.example:8866/voila/render/play.ipynb?")
    tab.act("save_code")
    picture = Image.open(io.BytesIO(tab.files[0])).convert("1")
    squares = picture.resize((picture.width // 20,) * 2).convert("L").tobytes()
    assert squares == bytes(255 * (not dark) for row in segno.make_qr(link).matrix_iter() for dark in row)


def test_a_laptop_that_is_closed_to_the_room_says_how_to_open_it_and_shows_no_code(tab, monkeypatch):
    monkeypatch.setenv("NUMDINO_ROOM_URL", "")
    closed = tab.reload()
    assert "numdino serve --host 0.0.0.0" in closed.texts(".nd-t-warning")[0]
    assert not closed.select(".nd-t-code")


def test_one_shuffle_for_all_is_off_until_she_asks_and_is_then_warned_of(tab):
    assert "seed" not in parameters(tab) and not tab.select(".nd-t-warning")
    tab.act("choose", ["same_shuffle", True])
    assert "bad for the class's chart" in tab.texts(".nd-t-warning")[0]
    assert parameters(tab.reload())["seed"] == parameters(tab)["seed"]


@pytest.mark.parametrize("name", AGES)
def test_every_link_of_a_plan_opens_a_page_with_no_complaint(tab, name):
    tab.act("part", "plans")
    tab.act("plan", name)
    assert tab.texts(".nd-t-steps h4") == [step.title for step in plan(name).steps]
    for index, step in enumerate(plan(name).steps):
        if step.page:
            tab.act("show_step", index)
            link = urlsplit(tab.texts(".nd-t-big .nd-t-url")[0])
            assert (lessons.packaged() / Path(link.path).name).is_file()
            if view := {"play": PlayScreen, "count": CountScreen}.get(step.page):
                assert not Tab(view(), link.query, page=step.page).select(".nd-note")


@pytest.mark.parametrize("page", COURSE)
def test_the_key_shows_the_answers_that_the_page_checks(tab, page):
    tab.act("part", "answers")
    tab.act("course", page)
    assert tab.texts(".nd-t-answer") == [exercise.answer_text for exercise in COURSE[page]]


def test_files_a_paste_and_hands_go_into_one_chart_and_survive_a_reload(results):
    assert upload(results, {"zoe.csv": RESULTS, "frog.csv": COUNTING}) == "Added 2 files."
    results.act("paste", {"text": "pupil\tpairs\nFox\t3\nOwl\tlots"})
    results.act("hands", ["10", "2"])
    results.act("hand_up", 3)
    for shown in (results, results.reload()):
        assert games(shown) == [2, 0, 0, 2, 0, 0, 0, 0, 0, 0, 2]
        assert "Paste 1, line 3" in shown.texts(".nd-t-warning")[0]
        assert "6 was taken for 9" in shown.texts(".nd-t-counting")[0]
        assert len(shown.select("img.nd-t-chart[alt]")) == 2
    results.act("save_chart", "games")
    assert base64.b64encode(results.files[0]).decode() in results.select("img.nd-t-chart")[0]["src"]
    assert not any("Zo" in text or "content" in text for text in results.device.values())


def test_a_file_can_be_taken_out_and_everything_cleared(results):
    upload(results, {"a.csv": b"pairs\n1", "b.csv": b"pairs\n2"})
    assert "handed in before" in upload(results, {"a.csv": b"pairs\n1"})
    results.act("remove", results.select("[data-act=remove]")[0]["data-arg"])
    assert games(results.reload())[:3] == [0, 0, 1]
    results.act("clear")
    assert games(results.reload()) == []


def test_another_board_rereads_typed_results_and_leaves_downloads_alone(results):
    upload(results, {"zoe.csv": RESULTS, "typed.csv": b"pairs\n3\n3\n7"})
    results.act("choose", ["typed_board", "3+1"])
    assert games(results) == [0, 1, 0, 2]
    assert "typed.csv, line 4" in results.texts(".nd-t-warning")[0]
    results.act("board", "10 pairs and 5 dinosaurs")
    assert games(results) == [2] + [0] * 10


def test_a_refusal_keeps_what_was_there(results):
    upload(results, {"a.csv": b"pairs\n1"})
    assert "too much to pool" in upload(results, {"film.mp4": None})
    assert "too much to pool" in upload(results, {"b.csv": b"pairs\n" + b"1\n" * MOST_ROWS})
    results.act("hands", ["2", "-1"])
    assert "was not taken" in results.texts(".nd-t-status")[0]
    assert sum(games(results)) == 1


def test_names_stay_text_on_the_page(results):
    upload(results, {"<i>7b</i>.csv": b"pupil,pairs\n=1+1,2\n<script>x</script>,3\nFox,<u>"})
    results.act("table")
    assert results.texts("[aria-label='Every game'] td:first-child") == ["=1+1", "<script>x</script>"]
    assert not results.select("script, u") and "<i>7b</i>.csv" in results.texts(".nd-t-files b")
