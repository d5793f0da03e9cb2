import re
from random import Random

from numdino.pupils import hand_ins
from numdino.pupils.classes import Class, card_of, listed_pupil
from numdino.pupils.pupil import ANIMALS, THINGS
from numdino.pupils.record import Record
from numdino.widgets import Lesson, Question
from numdino.widgets.base.static_files import script
from numdino.widgets.pages.play import PlayScreen
from tests.class_clients import finished_game
from tests.pages import Tab


def handed(tab, name=""):
    tab.act("hand_in", {"who": name})
    return in_text(tab)


def in_text(tab):
    (pupil,) = hand_ins.find(tab.texts(".nd-hand-in textarea")[0])
    return pupil


def panel(*days, **options):
    record = Record()
    for number, day in enumerate(days):
        record.write(f"result:{day}:{number}", finished_game(Random(number))[1], "here")
    tab = Tab(PlayScreen(), "players=1", work=record.entries, **options)
    tab.act("panel")
    return tab


def test_the_panel_has_one_name_field_and_hands_in_every_game_whatever_its_date():
    tab = panel("2025-01-06", "2099-01-01", "2026-03-02")
    assert len(tab.select(".nd-adult input")) == len(tab.select(".nd-adult form")) == 1
    assert handed(tab).record == tab.record and len(tab.work) == 3


def test_a_name_is_only_a_label():
    tab, found = panel("2026-03-02"), Class("c")
    for name in ("", "Zoë", "Zoë Adé", "علی\u200cرضا"):
        found.apply({"do": "hand-in", "pupil": handed(tab, name).to_data()})
        assert [pupil.shown_name for pupil in found.pupils.values()] == [name]
    tab.act("hand_in_renamed", "Zo")
    assert not tab.select("textarea")


def test_her_card_puts_her_hand_in_on_the_pupil_of_the_teachers_list_and_is_not_in_it():
    listed, found = listed_pupil("Ada", "secret"), Class("c")
    found.add(listed)
    card = card_of(listed, "secret")
    tab = panel("2026-03-02", pupil={"cards": [card]})
    pupil = handed(tab)
    found.apply({"do": "hand-in", "pupil": pupil.to_data()})
    assert [(one.label, one.record) for one in found.pupils.values()] == [("Ada", tab.record)]
    assert tab.view.visit.work.pupil_id == listed.id and card not in str(pupil)


def test_a_hand_in_that_is_on_the_page_takes_in_a_question_beside_it():
    lesson = Lesson("mine")
    summary = Tab(lesson.summary(), page="mine")
    first, second = (Tab(Question(prompt, answer=4), beside=summary) for prompt in ("2 + 2?", "2 × 2?"))
    summary.act("hand_in", {"who": "Ben"})
    assert not summary.select("textarea")
    for answered, question in enumerate((first, second), 1):
        question.act("check", {"answer": "4"})
        assert len(list(in_text(summary).record.under("question:", dict))) == answered


def test_the_browser_numbers_the_pictures_as_the_class_does():
    for name, pictures in (("ANIMALS", ANIMALS), ("THINGS", THINGS)):
        table = re.search(rf"const {name} = {{(.*?)}};", script("bridge"), re.DOTALL)[1]
        assert tuple(re.findall(r"(\w+):", table)) == pictures
