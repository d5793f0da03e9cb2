import io
from itertools import product
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
import segno
from PIL import Image
from pypdf import PdfReader

from numdino.app import lessons
from numdino.exercises.counting import LEVELS
from numdino.paper import ready_made
from numdino.paper.plans import AGES, plan
from numdino.widgets.pages.count import CountScreen
from numdino.widgets.pages.play import PlayScreen
from numdino.widgets.teacher import TeacherCorner
from numdino.words import LANGUAGES
from tests.app.helpers import write_notebook
from tests.pages import Tab
from tests.paper.test_printables import words_in


@pytest.fixture
def tab(monkeypatch):
    monkeypatch.chdir(lessons.packaged())
    monkeypatch.setenv("NUMDINO_ROOM_URL", "http://laptop.example:8866/")
    return Tab(TeacherCorner(), page="teacher")


def parameters(tab):
    return dict(parse_qsl(urlsplit(tab.texts(".nd-t-url")[-1]).query))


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
def test_every_link_of_a_plan_is_printed_and_opens_a_page_with_no_complaint(tab, name):
    tab.act("part", "plans")
    tab.act("plan", name)
    tab.act("print_plan")
    printed = "".join(page.extract_text() for page in PdfReader(io.BytesIO(tab.files[0])).pages)
    assert bool(tab.select(".nd-t-steps")) == (name != "unit")
    for lesson in plan(name).lessons:
        tab.act("unfold", lesson.title)
    assert tab.texts(".nd-t-steps h4") == [step.title for step in plan(name).steps]
    for index, step in enumerate(plan(name).steps):
        if step.page:
            tab.act("show_step", index)
            link = urlsplit(tab.texts(".nd-t-big .nd-t-url")[0])
            assert (lessons.packaged() / Path(link.path).name).is_file()
            assert link.geturl() in printed.replace("\n", "")
            if view := {"play": PlayScreen, "count": CountScreen}.get(step.page):
                assert not Tab(view(), link.query, page=step.page).select(".nd-note")


def test_a_class_set_and_its_key_are_made_from_the_chosen_lesson(tab, quiz_folder, monkeypatch):
    monkeypatch.chdir(quiz_folder)
    tab.act("part", "print")
    for act, arg in (("copies", "3"), ("sheet", "7"), ("copies", "0")):
        tab.act(act, arg)
    assert "It stays 3" in tab.texts(".nd-t-status")[0] and "sheets 7 to 9" in tab.texts(".nd-t-card")[0]
    for what in ("worksheet", "key"):
        tab.act("print_set", what)
        assert "Making the sheets" in tab.texts(".nd-t-status")[0]
        tab.wait()
    sheets, key = map(words_in, tab.files)
    assert all(f"Sheet {number}" in sheets and f"Sheet {number}" in key for number in (7, 8, 9))
    assert "Answer:" in key and "Answer:" not in sheets


def test_a_class_set_of_a_broken_lesson_names_the_cell(tab, tmp_path, monkeypatch):
    monkeypatch.chdir(write_notebook(tmp_path, "mine", "Lesson"))
    tab.act("part", "print")
    tab.act("print_set", "worksheet")
    tab.wait()
    assert "mine.ipynb cannot be printed: cell 1" in tab.texts(".nd-t-warning")[0] and not tab.files


def test_a_static_site_offers_only_files_that_it_comes_with(tab, monkeypatch):
    monkeypatch.setenv("NUMDINO_PAGES", "[]")
    monkeypatch.setattr(ready_made, "printable", lambda *_, **__: b"")
    site, linked = tab.reload(), set()
    for lang, paper, level, part in product(LANGUAGES, ("a4", "letter"), LEVELS, ("print", "plans")):
        site.act("choose", ["sheet_level", level])
        site.act("choose", ["sheet_lang", lang])
        site.act("choose", ["paper", paper])
        site.act("part", part)
        linked |= {link["href"] for link in site.select("a[href$='.pdf']")}
        assert not site.select("[data-act^=print], [data-act=sheet]")
    assert linked == set(dict(ready_made.files()))
    assert site.texts("[data-print]") == ["Print this plan"]


def test_a_plan_says_which_steps_lack_their_page(tab):
    tab.act("part", "plans")
    tab.act("plan", "chance")
    assert not tab.select(".nd-t-warning")
    del tab.view.pages["first-turn"]
    tab.act("plan", "chance")
    titles = [step.title for step in plan("chance").steps if step.page == "first-turn"]
    assert titles and all(title in tab.texts(".nd-t-warning")[0] for title in titles)
    assert len(tab.select(".nd-t-steps .nd-t-hint")) == len(titles)


def test_the_projector_link_is_for_two_teams_whatever_the_class_link_says(tab):
    for choice in (["page", "play"], ["players", "1"], ["opponent", "easy"]):
        tab.act("choose", choice)
    assert parameters(tab)["opponent"] == "easy"
    (link,) = [link["href"] for link in tab.select("a") if "Play on the projector" in link.text]
    assert Tab(PlayScreen(), urlsplit(link).query).texts(".nd-seat .nd-name") == ["Team Fox", "Team Rabbit"]
