"""A teacher's list of pupils: what she pastes, children who are there twice, and whose browser shows it."""

import pytest

from numdino.widgets.course import folder
from numdino.widgets.teacher.class_setup import read_list
from tests.class_clients import answer
from tests.widgets.teacher.helpers import Window, hand_in, live


@pytest.mark.parametrize(
    "text",
    [
        "Name\nAda Kay\nBen",
        "Class 7B\nPupils\nAda Kay\nBen",
        "Maths\t\nFirst name\tSurname\tUsername\tParent's name\nAda\tKay\takay\tEve\nBen\t\tben\tMax",
        "Nombre\tApellidos\nAda\tKay\nBen\t",
        "Ada\tKay\t5\tF\nBen\t\t6\tM",
        "17\tAda Kay\tada@school.example\n18\tBen\t",
        "\tVorname\tKlasse\tNachname\n1\tAda\tEulen\tKay\n2\tBen\tEulen\t",
    ],
)
def test_a_spreadsheets_heading_and_other_columns_are_no_names(text):
    assert read_list(text)[0] == ["Ada Kay", "Ben"]


@pytest.mark.parametrize(
    "text", ["Julia Child\nBen", "Inaam\nBen", "Pupil 1\nPupil 2", "A\tB\nJ\tChild\nC\tD"]
)
def test_a_name_that_is_like_a_heading_is_a_name(text):
    assert read_list(text)[0] == text.replace("\t", " ").splitlines()


def test_she_is_told_of_each_name_that_is_shortened(room):
    long, tab = "Maria de los Angeles Guadalupe Fernandez de la Cruz", room.window
    told = f"A name has at most 40 characters. Shortened: {long[:40]}"
    assert tab.do("class_list", {"names": f"{long}\nBen"}).status == f"Added 2 pupils. {told}"
    assert tab.do("class_list", {"names": long}).status == "Added 0 pupils. 1 was in the class already."
    tab.pick("Ben")
    for act in ("class_rename", "class_name", "class_open"):
        assert tab.do(act, {"name": long}).status == told


def test_a_name_may_hold_a_digit():
    assert read_list("Ben 1\nBen 2\n7")[0] == ["Ben 1", "Ben 2", "7"]


def test_a_typed_name_that_fits_one_on_her_list_is_offered_and_never_merged_unasked(room):
    tab = room.window.do("class_list", {"names": "Zoë Kay\nBen A\nBen B\nCem"})
    tab.paste("\n".join(hand_in(name, answer("ways", "110")) for name in ("zoe", "Ben", "Cem Ay")))
    assert len(tab.names) == 7 and tab.texts(".nd-c-double p") == [
        "Is Cem Ay the same pupil as Cem on your list?",
        "Is zoe the same pupil as Zoë Kay on your list?",
    ]
    tab.do("class_apart", tab.select("[data-act=class_apart]")[0]["data-arg"]).press("Yes")
    tab.do("class_join", tab.select("[data-act=class_join]")[0]["data-arg"])
    later = tab.another_tab()
    assert later.names[-3:] == ["Cem", "Cem Ay", "Zoë Kay"] and later.texts(".nd-c-done")[-1] == "1 right"
    assert not later.select(".nd-c-double")


def test_two_pupils_of_one_name_are_told_apart_in_her_lists_and_marks(room):
    tab = room.window.do("class_list", {"names": "Ben\nBen\nCem"})
    tab.pick("Cem")
    assert tab.texts(".nd-c-changes option")[1:] == ["Ben (Fox & Star)", "Ben (Rabbit & Apple)"]
    tab.do("part", "link").do("choose", ["page", "quiz"]).press("Set as homework")
    assert tab.look("pupils").texts(".nd-c-homework [data-state]") == [
        "Not begun: Ben (Fox & Star), Ben (Rabbit & Apple), Cem"
    ]
    assert b'"Ben (Fox & Star)"' in tab.look("marks").press("Download as CSV").files[-1]
    tab.pick("Ben (Fox & Star)")
    assert tab.do("class_rename", {"name": "Ben A"}).names == ["Ben", "Ben A", "Cem"]


def test_the_browser_prints_the_cards_if_a_name_has_letters_that_the_pdf_lacks(room):
    tab = room.window.do("class_list", {"names": "Ada\nمحمد"})
    tab.act("class_cards")
    assert tab.last["print"].count("nd-c-printed") == 2 and "محمد" in tab.last["print"] and not tab.files


def test_no_view_says_that_there_is_no_work_while_the_notebook_is_being_read(busy, monkeypatch):
    tab = busy.look("pupils").do("part", "link").do("choose", ["page", "quiz"]).press("Set as homework")
    monkeypatch.setattr(folder, "outline", lambda *_names, wait: None)
    for view in ("pupils", "questions", "predictions", "marks"):
        shown = tab.look(view).last["html"]
        assert "Reading the questions" in shown and "appear" not in shown


@live
def test_she_takes_her_classes_off_a_browser_and_her_link_still_opens_them(busy):
    link = busy.look("pupils").press("Get my link").texts(".nd-t-url")[0]
    other_tab = busy.window.another_tab()
    busy.window.press("Take my classes off this browser").press("Yes, take them off")
    assert link[-32:] not in str(busy.window.device) and "role" not in busy.window.device
    for tab in (busy.window, other_tab.sync(), busy.window.reload()):
        assert tab.names == [] and tab.select("[data-act=class_open]")
    assert len(Window(busy.server, link[link.index("#") :]).names) == 5
