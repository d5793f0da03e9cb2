"""Classes that last: their lists, cards and files, on the server and in her browser."""

import io
import json
import re
from datetime import date, timedelta
from pathlib import Path
from random import Random
from urllib.parse import parse_qsl, urlsplit

import pytest
from openpyxl import load_workbook

from numdino.pupils import saved_class
from numdino.pupils.classes import LARGEST_CLASS, Class, card_of
from numdino.pupils.classwork import Member
from numdino.pupils.codes import identity
from numdino.pupils.pupil import MOST_PUPILS, Pupil
from numdino.pupils.record import Record, entry_text
from numdino.widgets.teacher.class_setup import read_list
from tests.class_clients import Child, answer, finished_game
from tests.widgets.teacher.helpers import Homeworker, Window, game_of, handed_in, live
from tests.widgets.teacher.test_results_tab import games
from tests.widgets.test_stored import stores

SAMPLES = Path(__file__).parents[2] / "samples"


def card(window, name):
    classes = window.view.classes
    return card_of(classes.shown.pupils[window.pick(name)], classes.secret)


def work_with_card(window, code, *entry):
    child = Child(window.server, "", card=code) if window.server else Homeworker("Me", card=code)
    child.store(*entry)
    if not window.server:
        window.paste(child.text)
    return child


def choose(window, name):
    (option,) = (one for one in window.look("pupils").select(".nd-c-picker option") if one.get_text() == name)
    return window.do("class_choose", option["value"])


def test_several_named_classes_are_there_next_week_each_with_its_own_pupils_and_tables(room):
    tab = room.window.do("class_list", {"names": "Ada\nBen"})
    tab.look("games").do("hands", ["3", "7"]).do("mean")
    choose(tab, "Open another class…").do("class_name", {"name": "5a"}).do("class_list", {"names": "Cem"})
    assert not any(games(tab.look("games"))) and not tab.view.results.pool.showing.with_mean
    assert games(choose(tab, "4b").look("games"))[3] == 7
    if room.server:
        room.server.restart()
    later = tab.another_tab()
    assert later.names == ["Ada", "Ben"] and choose(later, "5a").names == ["Cem"]
    assert later.texts(".nd-c-picker option") == ["4b", "5a", "Open another class…"]


def test_hands_from_before_the_class_join_it_show_in_every_window_and_are_named_a_week_later(window):
    window.look("bring").do("hands", ["3", "7"]).do("class_open")
    projector = window.another_tab()
    assert games(projector.look("games"))[3] == 7 and not projector.select(".nd-t-warning")
    window.do("hands", ["4", "2"])
    assert games(projector.look("games"))[3:5] == [7, 2]
    (since,) = (key for key in window.device if key.endswith(":since"))
    window.device[since] = json.dumps({"version": 1, "day": str(date.today() - timedelta(7))})
    assert "7 days ago still count" in window.look("games").texts(".nd-t-warning")[0]
    assert not any(games(window.press("Clear them"))) and not any(games(projector.sync()))


@pytest.mark.parametrize(
    "text",
    [
        "Ada Kay\r\n\r\nBen\n",
        "1. Ada Kay\n2) Ben",
        "1\tAda\tKay\n2\tBen\t",
        "Ada Kay, Ben",
        "- Ada Kay\n- Ben",
    ],
)
def test_a_list_of_names_is_read_as_people_paste_it(text):
    assert read_list(text) == (["Ada Kay", "Ben"], [])


def test_a_list_pasted_again_adds_only_its_new_names_and_one_too_long_adds_none(room):
    tab = room.window.do("class_list", {"names": "Emma\nEmma\n<b>Ben"})
    assert (
        tab.do("class_list", {"names": "emma\nEmma\nEmma"}).status
        == "Added 1 pupil. 2 were in the class already."
    )
    assert "at most 200" in tab.do("class_list", {"names": "\n".join(f"P{n}" for n in range(197))}).status
    assert [name.partition(" (")[0] for name in tab.names] == ["<b>Ben", "Emma", "Emma", "Emma"]


def test_a_pupil_whose_name_reads_as_a_heading_is_not_left_out_silently(room):
    tab = room.window.do("class_list", {"names": "Ada\nChild\nBen"})
    assert tab.status == "Added 1 pupil. Read as a heading, and not added: Ada, Child."
    assert tab.do("class_list", {"names": "Ada, Child"}).names == ["Ada", "Ben", "Child"]


def test_work_done_with_a_card_is_hers_also_after_she_was_joined_with_another_pupil(room):
    tab = room.window.do("class_list", {"names": "Ada\nAda K\nBen"})
    first, second = card(tab, "Ada"), card(tab, "Ada K")
    work_with_card(tab, second, *answer("ways", "110"))
    other, open_already = tab.pick("Ada K"), tab.another_tab()
    tab.pick("Ada")
    tab.do("class_ask", other).press("Yes, merge them")
    for seed, code in enumerate((first, second)):
        work_with_card(tab, code, *game_of(Random(seed)))
    for window in (tab, open_already, tab.another_tab()):
        assert window.names == ["Ada", "Ben"] and window.texts(".nd-c-done") == ["2 games · 1 right", ""]


def test_cards_print_as_a_pdf_or_on_a_static_site_by_the_browser(room, monkeypatch):
    tab = room.window.do("class_list", {"names": "\n".join(f"Zoë {n}" for n in range(9))}).look("setup")
    pdf = tab.press("Print 9 cards").files[-1]
    assert pdf.startswith(b"%PDF") and len(re.findall(rb"/Type /Page\b", pdf)) == 2
    code = card(tab, "Zoë 3")
    monkeypatch.setattr(tab.view, "is_static", True)
    tab.act("class_cards", tab.pick("Zoë 3"))
    assert tab.last["print"].count("nd-c-printed") == 1 and f"{code[:5]}-{code[5:]}" in tab.last["print"]


@live
def test_the_link_for_a_class_tablet_opens_the_whole_class_and_waits_until_she_asks(room):
    tab = room.window.do("class_list", {"names": "Ada\nBen"}).look("setup")
    assert not re.search("tablet=|teacher=", tab.last["html"])
    link = dict(parse_qsl(urlsplit(tab.press("Set up a class tablet").texts(".nd-t-url")[0]).query))
    answered = room.server("pupil", {"code": link["class"], "tablet": link["tablet"]})
    assert [pupil["name"] for pupil in answered["pupils"]] == ["Ada", "Ben"]


@live
def test_her_link_opens_her_classes_in_another_browser_and_loses_none_that_it_had(busy):
    link = busy.look("pupils").press("Get my link").texts(".nd-t-url")[0]
    assert not busy.look("pupils").select("[data-act=class_get_link]")
    assert Window(busy.server, f"#{urlsplit(link).fragment}").names == busy.window.names
    other = Window(busy.server).do("class_open", {"name": "Mine"}).do("class_list", {"names": "Max"})
    assert "not a whole" in other.do("teacher_link", {"link": link[:-3]}).status
    assert other.do("teacher_link", {"link": link}).names == busy.window.names
    assert other.look("setup").press("Back to this browser's earlier classes").names == ["Max"]


def test_a_pupils_browser_is_shown_no_part_of_the_page_without_a_teachers_link(window):
    window.device["role"] = json.dumps({"version": 1, "role": "pupil"})
    tab = window.reload().do("part", "answers")
    assert (
        tab.select(".nd-c-not-here") and not tab.select("button[data-act]") and "110" not in tab.last["html"]
    )
    for link in (f"#teacher={'a' * 32}", "#teacher"):
        assert Window(window.server, link, device=dict(window.device)).select(".nd-t-tabs")


@live
def test_a_forgotten_tab_follows_the_pause_and_never_undoes_it(room):
    (ada,), forgotten = room.join("Ada"), room.window.another_tab().look("pupils")
    room.look("pupils").press("Pause all")
    for _ in range(2):
        assert forgotten.sync().select("[data-paused]") and ada.tell()["orders"]["paused"]
    forgotten.press("Paused: carry on")
    assert not room.look("pupils").select("[data-paused]") and "paused" not in ada.tell()["orders"]


@live
def test_a_pause_that_she_forgot_does_not_greet_the_class_next_week(room):
    (ada,) = room.join("Ada")
    room.look("pupils").press("Pause all")
    room.server.now += 7 * 86400
    assert not room.window.reload().select("[data-paused]") and "paused" not in ada.tell()["orders"]


def test_a_removed_pupil_and_an_erased_class_leave_nothing_behind(busy):
    tab = busy.look("pupils")
    gone = tab.pick("Ada")
    tab.press("Remove from the class").press("Yes, remove")
    assert sum(games(tab.look("games"))) == 2 and not [key for key in tab.device if gone in key]
    tab.do("hands", ["3", "7"]).look("setup").press("Erase the class")
    assert "imported results are erased too" in tab.texts(".nd-t-warning")[-1]
    assert tab.press("Yes, erase the class").select("[data-act=class_open]")
    assert not [key for key in (*tab.device, *tab.tab) if re.search("classes|records|tables|unsent", key)]
    if busy.server:
        assert busy.children[1].tell() == {"refused": "closed"}


@live
@pytest.mark.parametrize(("reason", "words"), [("disk-full", "disk is full"), ("damaged", "is damaged")])
def test_she_is_told_of_trouble_with_the_file_and_her_change_waits_even_through_a_reload(room, reason, words):
    tab = room.window
    assert "classes" in re.search(r"on the server, in (\S+)", tab.look("setup").last["html"])[1]
    tab.server = lambda _to, _message: {"refused": reason, "file": "~/data/classes.sqlite"}
    tab.do("class_list", {"names": "Ada"})
    (told,) = tab.reload().texts("[role=alert]")
    assert words in told and "~/data/classes.sqlite" in told
    tab.server = room.server
    tab = tab.reload()
    assert tab.names == ["Ada"] and not tab.select("[role=alert]")


@live
def test_a_change_that_the_server_refuses_is_taken_back_and_named(room):
    room.join("Ada")
    tab, refusals = room.look("pupils"), [{"refused": "server-full"}]
    tab.server = lambda to, message: refusals.pop() if refusals else room.server(to, message)
    assert tab.do("class_list", {"names": "Ben"}).names == ["Ada"]
    assert "as much work as it can take" in tab.texts(".nd-t-warning")[0]


@handed_in
def test_on_binder_she_is_asked_to_save_until_she_has_and_to_reopen_at_a_new_address(busy, monkeypatch):
    monkeypatch.setenv("BINDER_REQUEST", "v2/gh/a/b/c")
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://binder.example/")
    busy.window = busy.window.reload()
    assert busy.look("marks").select(".nd-c-urgent [data-act=class_save]")
    saved = busy.window.saved()
    assert not busy.window.select(".nd-c-unsaved")
    busy.children[4].store(*answer("ways", "110"))
    assert busy.look("games").select(".nd-c-urgent")
    moved = Window(None)
    assert "Open your saved class" in moved.texts(".nd-t-warning")[0]
    assert moved.upload(saved, "class_reopen") == "Opened 4b, with 5 pupils."
    assert not moved.select(".nd-c-unsaved")


# Saved classes


def test_a_saved_class_opens_again_as_it_was_and_holds_no_formula(busy):
    tab = busy.look("pupils")
    code = card(tab, "Ada")
    tab.do("class_rename", {"name": "=Zoë"})
    saved = tab.saved()
    cells = [cell for sheet in load_workbook(io.BytesIO(saved)) for row in sheet.iter_rows() for cell in row]
    assert {"=Zoë", "=1+1 <script>alert(1)</script> **b**"} <= {cell.value for cell in cells}
    assert "f" not in {cell.data_type for cell in cells}
    assert tab.view.classes.secret not in json.dumps(saved_class.read("", saved).to_data())
    colleague = Window(busy.server)
    for shown in (colleague, tab):
        shown.upload(saved)
        assert games(shown.look("games")) == busy.pairs and len(shown.names) == 5
        assert shown.texts(".nd-c-picker option")[:-1] == ["4b"]
    for view in ("questions", "predictions"):
        assert colleague.look(view).texts(".nd-c-asked") == tab.look(view).texts(".nd-c-asked")
    old_code = busy.code
    tab.erase().upload(saved)
    colleague.erase()
    assert busy.code == old_code
    work_with_card(tab, code, *game_of(Random(7)))
    assert tab.look("pupils").texts(".nd-c-done")[0] == "2 games · 1 right"


@handed_in
def test_an_early_hand_in_does_not_beat_a_later_saved_class(room):
    (ada,) = room.join("Ada")
    ada.store(*answer("ways", "121", tries=["121"]))
    early = ada.text
    ada.store(*answer("ways", "110", tries=["121"]))
    other = Window(None)
    other.upload(room.look("pupils").saved())
    other.paste(early)
    assert other.look("questions").texts(".nd-c-legend b") == ["1", "0", "0", "0"]


@handed_in
@pytest.mark.parametrize(
    ("cell", "value", "words"), [("B1", 3, "newer numdino"), ("A2", "AAAA", "has been changed")]
)
def test_a_saved_class_that_cannot_be_opened_says_why(room, cell, value, words):
    book, file = load_workbook(io.BytesIO(room.window.saved())), io.BytesIO()
    book["Hand-ins"][cell] = value
    book.save(file)
    assert words in room.window.upload(file.getvalue(), "class_reopen")


@pytest.fixture(scope="module")
def largest_class():
    """200 pupils, each with as many games as the limit on a class leaves her."""
    rng, found = Random(1), Class(identity("seed"), "Year 4", settings={"seed": "seed"})
    _, game = finished_game(rng)
    for number in range(MOST_PUPILS):
        record, room_left = Record(), LARGEST_CLASS // MOST_PUPILS
        while room_left > 400:
            game_id, pairs = f"{rng.getrandbits(48):012x}", rng.randrange(11)
            data = game | {"game_id": f"g{game_id}", "pairs": pairs, "shuffle": f"s{rng.getrandbits(32):08x}"}
            name, text = f"result:2026-03-02:{game_id}@tablet", entry_text(len(record.entries), data)
            record.entries[name], room_left = text, room_left - len(name) - len(text)
        found.pupils[f"p{number}"] = Pupil(f"p{number}", number, f"Pupil {number}", record)
    days = {one.id: dict.fromkeys(one.record.entries, "2026-03-02") for one in found.pupils.values()}
    # The sheets for people are slow to write, and are never read back.
    members = [Member(one, days[one.id]) for one in list(found.pupils.values())[:20]]
    return found, saved_class.write(saved_class.SavedClass(found, days), members, [])


@pytest.mark.slow
def test_a_saved_class_at_the_limits_opens_again(window, largest_class):
    found, saved = largest_class
    window.upload(saved, "class_reopen")
    shown = window.another_tab().view.classes.shown
    assert [one.record for one in shown.pupils.values()] == [one.record for one in found.pupils.values()]
    assert sum(map(len, window.device.values())) < 5_000_000  # what a browser stores


# Earlier releases


@pytest.mark.parametrize("name", ["hand-in-v1.txt", "class-v1.xlsx", "class-v2.xlsx"])
def test_every_format_opens(window, name):
    window.upload((SAMPLES / name).read_bytes(), name=name)
    assert window.names == ["Zoë"] and window.texts(".nd-c-done") == ["1 game · 1 right · level 1"]
    assert window.look("questions").texts(".nd-c-texts p") == ["It is rare."]


@handed_in
def test_the_first_classes_that_a_browser_kept_open(window):
    tab = Window(None, **stores(json.loads((SAMPLES / "browser-classes-v1.json").read_text("utf-8"))))
    assert facts(tab) == {"Zoë": "1 game · 1 right · level 1"} and tab.texts(".nd-c-picker option")[0] == "4b"


def stored_by_7b93546(name):
    sample = json.loads((SAMPLES / "stored-7b93546" / f"browser-{name}.json").read_text("utf-8"))
    return {
        store: {key.removeprefix("numdino:"): text for key, text in sample[browsers].items()}
        for store, browsers in (("device", "localStorage"), ("tab", "sessionStorage"))
    }


def facts(window):
    return dict(zip(window.names, window.texts(".nd-c-done"), strict=True))


def test_the_class_that_was_open_under_7b93546_is_hers_and_so_is_its_workbook(window):
    tab = Window(window.server, **stored_by_7b93546("teacher"))
    tab.wait()
    assert not [key for key in (*tab.device, *tab.tab) if re.match("teacher:(class$|pupil|handed)", key)]
    before = facts(tab.reload())
    assert {"Ada", "Ben", "Zoë"} <= before.keys() and before["Ben"] == "1 game · level 1"
    window.upload((SAMPLES / "stored-7b93546" / "class.xlsx").read_bytes())
    assert facts(window) == before
    tab.upload((SAMPLES / "stored-7b93546" / "class.xlsx").read_bytes())
    assert facts(tab) == before


@live
def test_that_class_keeps_its_code_and_its_pupils_their_secrets(window):
    old = stored_by_7b93546("teacher")
    code = json.loads(old["device"]["teacher:class"])["code"]
    assert Window(window.server, **old).look("pupils").texts(".nd-c-head .nd-c-code") == [code]
    for child in json.loads(stored_by_7b93546("tablet")["device"][f"class:{code}"])["children"]:
        again = Child(window.server, code, secret=child["secret"])
        assert (again.id, again.answer["pupil"]["picture"]) == (child["id"], child["number"])
        assert again.record.entries


@live
def test_the_old_class_stays_in_her_browser_until_the_server_has_it(window):
    old = stores(json.loads((SAMPLES / "browser-class-v1.json").read_text("utf-8")))
    tab = Window(lambda _to, _message: {"refused": "unreachable"}, **old)
    assert "teacher:class" in tab.device
    assert Window(window.server, device=tab.device, tab=tab.tab).names == ["Zoë", "Fox & Star"]
