"""A class on the teacher's page, live and handed in. The server is the real one, without its sockets."""

import io
import json
import re
import textwrap
from pathlib import Path
from random import Random

import pytest
from openpyxl import Workbook, load_workbook

from numdino import Rules
from numdino.app.classes.registry import Registry
from numdino.exercises.progress import Progress
from numdino.paper.plans import AGES, plan
from numdino.results import hand_ins
from numdino.results.pupil import Pupil
from numdino.widgets.course import folder
from numdino.widgets.pages.count import CountScreen
from numdino.widgets.pages.play import PlayScreen
from numdino.widgets.teacher import TeacherCorner
from tests.app.helpers import write_notebook
from tests.class_clients import QUIZ, Child, answer, directly, finished_game, guess
from tests.pages import Tab
from tests.widgets.teacher.test_results_tab import games, upload
from tests.widgets.test_stored import stores

SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    found = write_notebook(tmp_path_factory.mktemp("served"), "quiz", QUIZ)
    write_notebook(found, "play", "1")
    assert not folder.outline("quiz", found).problem
    return found


@pytest.fixture
def tab(served, monkeypatch):
    monkeypatch.chdir(served)
    monkeypatch.setenv("NUMDINO_ROOM_URL", "http://laptop.example:8866/")
    return Tab(TeacherCorner(), page="teacher")


class Room:
    """Does for her tab what `teacher.js` does."""

    def __init__(self, tab):
        self.tab, self.registry = tab, Registry()
        tab.act("class_open")
        self.look("pupils")

    def send(self, to, message):
        return directly(self.registry)(to, message)

    def look(self, view):
        message = json.loads(self.tab.select(".nd-c-relay")[0]["data-message"])
        news = json.dumps(self.send("teacher", message))
        self.tab.act("class_news", {"secret": message["secret"], "answer": news})
        return look(self.tab, view)

    def join(self, count, page="quiz"):
        return [Child(self.send, self.tab.view.live.code, page) for _ in range(count)]


def look(tab, view):
    tab.act("part", "results")
    tab.act("class_view", view)
    return tab


def paste(tab, text):
    tab.act("part", "results")
    tab.act("paste", {"text": text})
    return tab.texts(".nd-t-status")[0]


@pytest.fixture
def room(tab):
    return Room(tab)


@pytest.fixture
def busy(room):
    """Five pupils, of whom the last has done nothing."""
    a, b, c, d, _ = room.children = room.join(5)
    rng = Random(3)
    room.pairs = [0] * 11
    for child, chance, trend in ((a, "1/2", "lower"), (b, "1/2", "lower"), (c, "1/10", "higher")):
        key, game = finished_game(rng)
        room.pairs[game["pairs"]] += 1
        child.store(key, game)
        child.store(*guess("pair", chance))
        child.store(*guess("trend", trend))
    a.store(*answer("explain", "=1+1 <script>alert(1)</script> **b**"))
    b.store(*answer("explain", "Because\x00 \ud800"))
    a.store(*answer("ways", "110", tries=["121"]))
    b.store(*answer("ways", "110", helps=1))
    c.store(*answer("ways", "<u>", tries=["242/2", "121", "7"]))
    d.store(*answer("ways", "7", tries=["7"]))
    return room


def test_the_link_holds_the_code_only_while_the_class_is_open(tab):
    assert "class=" not in tab.texts(".nd-t-url")[0]
    room = Room(tab)
    tab.act("part", "link")
    (code,) = tab.texts(".nd-c-code")
    assert tab.texts(".nd-t-url")[0].endswith(f"&class={code}")
    (fox,) = room.join(1)
    fox.store(*answer("explain", "A secret"))
    room.look("pupils").act("class_close")
    room.look("pupils").act("part", "link")
    assert "class=" not in tab.texts(".nd-t-url")[0] and tab.select("[data-act=class_open]")
    assert fox.tell() == {"refused": "closed"} and not room.registry.classes
    assert "secret" not in json.dumps([tab.device, tab.tab])


@pytest.mark.parametrize(
    "env",
    [
        {},
        {"BINDER_REQUEST": "v2/gh/a/b/c"},
        {"NUMDINO_CLASSES": "1", "JUPYTERHUB_HOST": "https://hub.example"},
    ],
)
def test_without_a_shared_server_the_page_says_to_hand_in(tab, monkeypatch, env):
    monkeypatch.delenv("NUMDINO_ROOM_URL")
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    there = tab.reload()
    assert "Hand in" in there.texts(".nd-c-invitation")[0] and not there.select("[data-act=class_open]")


def test_each_question_has_its_states_and_its_commonest_mistakes(busy):
    tab = busy.look("questions")
    assert tab.texts(".nd-c-asked:first-of-type .nd-c-legend span") == [
        "1 right",
        "1 helped",
        "2 tried",
        "1 not reached",
    ]
    assert tab.texts(".nd-c-wrong > li > b") == ["121", "7"]
    assert tab.texts(".nd-c-count") == ["2 pupils", "2 pupils"]
    assert "A tile cannot be turned twice" in tab.texts(".nd-c-wrong li")[0]
    assert tab.texts(".nd-c-texts p")[0] == "=1+1 <script>alert(1)</script> **b**"
    assert not tab.select("script, u")
    tab.act("class_arrange", "1")
    marks = [mark["title"] for mark in tab.select("td:nth-of-type(1) .nd-c-mark")]
    assert marks == ["right", "helped, then right", "tried", "tried", "not reached"]


def test_she_sees_who_is_where_and_who_is_stuck(busy):
    progress = Progress()
    for number, said in [(3, 3)] * 3 + [(6, 9)] * 2:
        progress.note_answer(number, said)
    busy.children[0].tell(page="play", idle=200)
    busy.children[4].tell(page="count")
    busy.children[4].store("progress:frog", progress.to_data())
    tab = busy.look("pupils")
    assert tab.texts(".nd-c-stuck .nd-c-where") == [
        "No tap for 3 min",
        "Exercise 1: 3 wrong tries",
        "Keeps missing 6",
    ]
    assert tab.texts(".nd-c-where")[1] == "quiz: Exercise 1"
    marks = [mark["title"] for mark in look(tab, "counting").select(".nd-c-grid td .nd-c-mark")]
    assert (marks.index("secure"), marks.index("missed last time")) == (2, 5)


def test_the_truth_is_nowhere_on_the_page_until_she_reveals_it(busy):
    tab = busy.look("predictions")
    assert len(tab.select(".nd-c-plot .nd-c-dot")) == 3 and tab.texts(".nd-c-label > b") == ["1", "2"]
    assert "7/8" not in tab.last["html"] and tab.texts(".nd-c-axis span")[-1] == "50%"
    assert not tab.select(".nd-c-flag, .nd-c-true")
    tab.act("class_reveal", "course:quiz:prediction:pair")
    assert "7/8" in tab.texts(".nd-c-flag")[0] and tab.texts(".nd-c-axis span")[-1] == "100%"


@pytest.mark.parametrize(("chance", "place"), [("1/20", 1 / 12), ("3/20", 3 / 12), ("11/20", 11 / 12)])
def test_a_round_guess_stands_where_it_belongs(room, chance, place):
    for child, guessed in zip(room.join(2), (chance, "3/5"), strict=True):
        child.store(*guess("pair", guessed))
    assert room.look("predictions").select(".nd-c-plot .nd-c-dot")[0]["style"].startswith(f"--x:{place:.4f};")


@pytest.mark.parametrize(("link", "names"), [("&class=BCDFGH", ["Pig", "Fox"]), ("", ["Fox", "Rabbit"])])
def test_in_a_class_a_child_plays_as_the_animal_of_her_picture_name(link, names):
    stored = {"pupil": json.dumps({"version": 1, "id": "a", "name": "", "animal": "pig"})}
    assert Tab(PlayScreen(), f"players=2{link}", device=stored).texts(".nd-name") == names


@pytest.mark.parametrize(
    ("link", "earlier", "is_asked"),
    [("class=BCDFGH", "pig", False), ("class=BCDFGH", "cat", True), ("", "pig", True)],
)
def test_count_uses_her_animal_unless_another_has_counted_there(link, earlier, is_asked):
    stored = {
        "pupil": {"version": 1, "id": "a", "name": "", "animal": "pig"},
        f"progress:{earlier}": Progress().to_data(),
    }
    child = Tab(CountScreen(), link, device={key: json.dumps(data) for key, data in stored.items()})
    assert bool(child.select("[data-act=badge]")) == is_asked


def test_the_projector_shows_no_name_no_answer_and_no_text_that_she_hid(busy):
    tab = busy.look("questions")
    tab.act("class_reveal", f"course:quiz:exercise:explain {busy.children[1].id}")
    tab = tab.reload()
    assert tab.select(".nd-c-texts .nd-c-away")
    look(tab, "pupils").act("class_show")
    shown = []
    for _ in range(6):
        shown += map(str, tab.select(".nd-c-slide"))
        tab.act("class_show", tab.select("[aria-label=Next]")[0]["data-arg"])
    assert len(set(shown)) == 6 and "alert(1)" in shown[-1]
    for hidden in ("Fox", "Rabbit", "Answer:", "turned twice", "Because", "7/8"):
        assert hidden not in "".join(shown)


@pytest.mark.parametrize(
    ("view", "first"),
    [("pupils", "joined"), ("games", "3 games"), ("questions", "Exercise 1"), ("predictions", "the chance")],
)
def test_the_projector_opens_on_what_she_is_looking_at(busy, view, first):
    busy.look(view).act("class_show")
    assert first in busy.tab.texts(".nd-c-slide")[0]


def test_the_next_class_does_not_see_what_she_revealed_to_the_last(busy):
    busy.look("games").act("mean")
    assert "on average" in busy.tab.texts(".nd-t-findings")[0]
    busy.tab.act("class_close")
    busy.look("pupils").act("class_open")
    busy.look("pupils")
    busy.join(1)[0].store(*finished_game(Random(1)))
    assert busy.look("games").texts(".nd-t-findings") == [""]


def test_closing_warns_of_hands_and_tables_and_erases_them(busy):
    tab = busy.look("bring")
    tab.act("hands", [3, "7"])
    paste(tab, "pupil,pairs\nAli,4")
    look(tab, "pupils").act("class_ask", "close")
    assert "hands and tables are erased too" in tab.texts(".nd-t-warning")[0]
    assert tab.select(".nd-t-warning [data-act=save_table]")
    tab.act("class_close")
    busy.look("pupils").act("class_open")
    busy.look("pupils")
    assert not any(games(look(tab.reload(), "games")))


@pytest.mark.parametrize("name", AGES)
def test_a_plan_and_its_buttons_show_no_answer_and_no_name_until_she_asks(busy, name):
    tab = busy.look("pupils")
    tab.act("part", "plans")
    tab.act("plan", name)
    for index, step in enumerate(plan(name).steps):
        if step.view not in ("", "pupils"):
            tab.act("see_step", index)
            assert tab.select(".nd-c-slide") and not re.search("Fox|Answer:|7/8", tab.last["html"])
            tab.act("close")
    answers = {"counting": ["Four and one"], "chance": ["2/35", "1/30"], "model": ["About 0."]}[name]
    assert not any(one in tab.last["html"] for one in answers)
    for fold in tab.select("[data-act=unfold]"):
        tab.act("unfold", fold["data-arg"])
    assert all(one in tab.last["html"] for one in answers)


def test_a_damaged_hand_in_needs_no_chasing_if_a_whole_one_came_too(tab):
    whole = hand_in("Amy O'Neil", guess("pair", "1/2"))
    paste(tab, f"{whole[:40]}\n{whole}")
    assert tab.texts(".nd-t-warning li")[0].endswith("A whole one with that name came too, and was read.")


def test_a_restart_and_a_reload_lose_nothing_and_double_nothing_though_a_pupil_has_gone(busy):
    before = busy.look("questions").texts(".nd-c-asked")
    busy.registry, busy.tab = Registry(), busy.tab.reload()
    busy.look("pupils")
    for child in busy.children[1:]:
        child.tell(entries=None)
        assert busy.look("questions").texts(".nd-c-asked") == before
        child.tell(entries=child.entries)
    assert busy.look("questions").texts(".nd-c-asked") == before
    assert games(busy.look("games")) == busy.pairs
    assert busy.look("pupils").texts(".nd-c-away .nd-c-where") == ["Away"]


def test_a_removed_pupil_goes_with_her_work_and_stays_out_after_a_restart(busy):
    busy.look("pupils").act("class_remove", busy.children[0].id)
    busy.registry = Registry()
    assert sum(games(busy.look("games"))) == 2
    assert busy.children[0].tell() == {"refused": "removed"}


def test_nonsense_from_one_pupil_leaves_every_view_working(busy):
    keys = [*busy.children[0].entries, "progress:frog", "pupil", "course:gone:exercise:a", "question:"]
    shapes = (
        {"version": v, "typed": "9" * 400, "guess": "9" * 150, "tries": 5, "name": 1} for v in (1, 2, [])
    )
    for nonsense in (None, 1, "a", [], {}, *shapes):
        for key in keys:
            busy.children[4].store(key, nonsense)
        for view in ("pupils", "counting", "predictions", "games"):
            busy.look(view)
        assert games(busy.tab) == busy.pairs
        busy.tab.act("class_save")
    assert "2 answers cannot be shown" in busy.look("questions").texts(".nd-t-warning")[0]


def test_a_saved_class_opens_again_as_it_was_and_holds_no_formula(busy):
    tab = busy.look("pupils")
    tab.act("class_pupil", busy.children[0].id)
    tab.act("class_rename", {"name": "=Zoë"})
    tab.act("class_save")
    book = load_workbook(io.BytesIO(tab.files[0]))
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert {"=Zoë", "=1+1 <script>alert(1)</script> **b**"} <= {cell.value for cell in cells}
    assert "f" not in {cell.data_type for cell in cells}
    other = Tab(TeacherCorner(), page="teacher")
    for shown in (other, tab):
        upload(look(shown, "bring"), {"class.xlsx": tab.files[0]})
        assert games(look(shown, "games")) == busy.pairs
        assert len(look(shown, "pupils").select(".nd-pupil")) == 5
    for view in ("questions", "predictions"):
        assert look(other, view).texts(".nd-c-asked") == look(tab, view).texts(".nd-c-asked")


def hand_in(name, *entries, count=1):
    return hand_ins.write(
        Pupil(f"id-{name}", name, None, count, {k: json.dumps(data) for k, data in entries})
    )


def test_a_chat_log_gives_the_same_views_and_names_the_damaged_and_the_repeated(tab):
    zoe, ali, max_ = (hand_in(name, answer("ways", "121", tries=["121"])) for name in ("Zoë", "Ali", "Max"))
    changed = ali[:30] + "ab"[ali[30] == "a"] + ali[31:]
    wrapped = zoe[:20] + "\n> ".join(textwrap.wrap(zoe[20:-4], 40)) + zoe[-4:]
    later = hand_in("Zoë", answer("ways", "110"), count=2)
    log = f"9:01 Ali: {changed}\n9:02 Max: {max_[:50]}\n{wrapped}\nhi {later}{zoe}\nnumdino2=Eve=aa=end"
    assert paste(tab, log) == "Added 2 hand-ins. 4 left out."
    line = log.count("\n") + 1
    assert tab.texts(".nd-t-warning li") == [
        "Paste 1, line 1: the hand-in of Ali was damaged on the way. Ask for it again, perhaps as a file.",
        "Paste 1, line 2: the hand-in of Max is cut short. Ask for it again, perhaps as a file.",
        "Paste 1: Zoë has handed this in before, and it counts once.",
        f"Paste 1, line {line}: the hand-in of Eve needs a newer numdino.",
    ]
    assert paste(look(tab, "bring"), max_[:50]) == "Nothing was added."
    tab.act("way", "paste")
    assert "Max is cut short" in tab.texts("form[data-act=paste]")[0]
    assert look(tab.reload(), "questions").texts(".nd-c-legend b")[:4] == ["1", "0", "0", "0"]


def test_last_months_game_in_a_hand_in_stays_out_of_todays_chart_but_a_slow_clock_in_class_does_not(room):
    rng = Random(1)
    (old_key, old), (key, game), (slow_key, slow) = (finished_game(rng) for _ in range(3))
    room.join(1)[0].store(slow_key, slow | {"date": "2001-01-01"})
    room.look("bring")
    paste(room.tab, hand_in("Zoë", (key, game)) + hand_in("Ali", (old_key, old | {"date": "2026-02-02"})))
    assert sum(games(look(room.tab, "games"))) == 2
    assert "2 February 2026: 1 game" in room.tab.texts(".nd-t-days")[0]


def test_a_pupils_card_opens_her_own_answers(busy):
    tab = busy.look("pupils")
    tab.act("class_pupil", busy.children[2].id)
    assert tab.texts(".nd-c-missed") == tab.texts(".nd-c-tries > div")[:4] == ["242/2", "121", "7", "<u>"]
    assert [text.strip() for text in tab.texts(".nd-c-tries")[1:]] == ["10%", "higher", ""]


def test_a_prediction_can_be_projected_before_anyone_has_guessed(room):
    room.join(2)
    assert room.look("predictions").texts(".nd-c-asked .nd-t-hint") == ["0 of 2 have predicted."] * 2


def test_the_pages_on_offer_follow_the_folder_and_a_broken_one_is_named(tab, tmp_path, monkeypatch):
    tab.act("choose", ["page", "quiz"])
    assert tab.texts(".nd-t-url")[0].endswith("/quiz.ipynb")
    write_notebook(tmp_path, "my dice", "1")
    (tmp_path / "torn.ipynb").write_text("{")
    monkeypatch.chdir(tmp_path)
    tab = tab.reload()
    tab.act("choose", ["page", "torn"])
    assert tab.texts("[data-arg=page] option") == ["my dice"]
    assert tab.texts(".nd-t-url")[0].endswith("/my%20dice.ipynb")
    assert "torn.ipynb is not on offer" in tab.texts(".nd-t-warning")[0]


def test_a_forms_export_and_a_file_are_read_too(tab):
    book, file = Workbook(), io.BytesIO()
    book.active.append(["9:01", f"here: {hand_in('Ali', guess('pair', '1/2'))}"])
    book.save(file)
    csv = f'time,text\n9:02,"{hand_in("Zoë", guess("pair", "1/4"))}"'.encode("utf-16")
    upload(look(tab, "bring"), {"form.xlsx": file.getvalue(), "form.csv": csv})
    assert look(tab, "pupils").texts(".nd-pupil b") == ["Ali", "Zoë"]


def test_a_child_hands_in_the_last_days_games_and_another_name_is_another_child(tab):
    rng = Random(5)
    (old_key, old), (key, game) = finished_game(rng), finished_game(rng, Rules(pairs=3, dinosaurs=1))
    stored = {old_key.replace("2026", "2025"): json.dumps(old), key: json.dumps(game)}
    child = Tab(PlayScreen(), device=stored)
    child.act("panel")
    for name in ("Zoë", "zoë", "Ali"):
        child.act("hand_in", {"who": name})
        (text,) = child.texts(".nd-hand-in textarea")
        assert len(text) < 300
        paste(tab, text)
    assert len(tab.select(".nd-pupil")) == 2
    assert games(look(tab, "games")) == [int(n == game["pairs"]) for n in range(4)]


def counted_to_two(times):
    progress = Progress()
    for _ in range(times):
        progress.note_answer(2, 2)
    return progress


def test_on_a_shared_tablet_each_child_hands_in_her_own_animal_under_the_name_that_shows(tab):
    records = {"progress:fox": counted_to_two(3), "progress:rabbit": counted_to_two(1)}
    child = Tab(CountScreen(), device={key: json.dumps(one.to_data()) for key, one in records.items()})
    for name, animal in (("Zoë", "fox"), ("Ben", "rabbit")):
        child.act("badge", animal)
        child.act("panel")
        child.act("hand_in", {"who": ""})
        child.act("hand_in_renamed", name)
        assert not child.select(".nd-hand-in textarea")
        child.act("hand_in", {"who": name})
        (found,) = hand_ins.find(child.texts(".nd-hand-in textarea")[0])
        assert (found.name, list(found.entries)) == (name, [f"progress:{animal}"])
        child.act("panel")
        child.act("leave")


def test_a_record_that_came_under_two_names_counts_once_in_its_latest_state(tab):
    fox, rabbit = counted_to_two(2), counted_to_two(1)
    zoe = hand_in("Zoë", ("progress:fox", fox.to_data()))
    fox.note_answer(2, 2)
    paste(tab, hand_in("Ben", ("progress:fox", fox.to_data()), ("progress:rabbit", rabbit.to_data())) + zoe)
    assert [mark["title"] for mark in look(tab, "counting").select("td:nth-of-type(2) .nd-c-mark")] == [
        "practising",
        "secure",
    ]
    assert tab.texts(".nd-c-total td")[1] == "1" and not tab.select(".nd-c-grid small")


@pytest.mark.parametrize("name", ["hand-in-v1.txt", "class-v1.xlsx"])
def test_the_first_formats_open(tab, name):
    upload(look(tab, "bring"), {name: (SAMPLES / name).read_bytes()})
    assert look(tab, "pupils").texts(".nd-pupil b") == ["Zoë"]
    assert tab.texts(".nd-c-done") == ["1 game · 1 right · 1 secure"]
    assert look(tab, "questions").texts(".nd-c-texts p") == ["It is rare."]


def test_a_class_that_her_browser_stored_with_version_1_is_still_hers(tab):
    sample = json.loads((SAMPLES / "browser-class-v1.json").read_text("utf-8"))
    tab = Tab(TeacherCorner(), page="teacher", **stores(sample))
    room = Room(tab)
    assert room.tab.texts(".nd-c-code") == [sample["device"]["teacher:class"]["code"]]
    assert tab.texts(".nd-pupil b") == ["Fox & Star", "Zoë"]
