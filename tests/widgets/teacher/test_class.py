"""What the teacher's page shows of a class's work, live and handed in."""

import csv
import io
import re
import textwrap
from random import Random

import pytest
from openpyxl import Workbook, load_workbook

from numdino.exercises.work import Answer, Try, Work
from numdino.paper.plans import AGES, plan
from numdino.widgets.course import folder
from tests.app.helpers import write_notebook
from tests.class_clients import answer, guess
from tests.widgets.teacher.helpers import Homeworker, count, game_of, hand_in, handed_in, live
from tests.widgets.teacher.test_results_tab import games


def test_each_question_has_its_states_and_its_commonest_mistakes(busy):
    tab = busy.look("questions")
    assert tab.texts(".nd-c-legend span") == ["1 right", "1 with help", "2 wrong", "1 no answer"]
    assert tab.texts(".nd-c-wrong > li > b") == ["121", "7"]
    assert tab.texts(".nd-c-count") == ["2 pupils", "2 pupils"]
    assert "A tile cannot be turned twice" in tab.texts(".nd-c-wrong li")[0]
    assert tab.texts(".nd-c-texts p")[0] == "=1+1 <script>alert(1)</script> **b**"
    assert not tab.select("script, u")
    tab.press("By pupil")
    marks = [mark["title"] for mark in tab.select("td:nth-of-type(1) .nd-c-mark")]
    assert marks == ["right", "right, with help", "wrong", "wrong", "no answer"]


@handed_in
def test_a_question_has_its_picture_on_her_page_and_on_the_projector(window, tmp_path, monkeypatch):
    code = """
from numdino.art import diagrams
from numdino.widgets import Lesson
Lesson("bags").ask("red", "How many are red?", answer=2, picture=diagrams.bag(red=2, blue=1))
"""
    monkeypatch.chdir(write_notebook(tmp_path, "bags", code))
    assert not folder.outline("bags").problem
    tab = window.reload()
    tab.paste(hand_in("Ada", ("course:bags:exercise:red", answer("red", "2")[1])))
    assert "red: 2" in tab.look("questions").select(".nd-c-asked img")[0]["alt"]
    assert tab.do("class_show").select(".nd-c-slide img")


def test_she_sees_the_verdict_that_the_pupil_saw_though_the_question_has_changed(room):
    seen = Answer(0, "What is 10 times 10?", "100", "100", (Try("100", "right", value="100", point=True),))
    room.join("Ada")[0].store("course:quiz:exercise:ways", Work((seen,)).to_data())
    assert room.look("questions").texts(".nd-c-legend span")[0] == "1 right"
    assert room.look("marks").texts("td b") == ["1"]
    room.window.pick("Ada")
    assert "What is 10 times 10?" in room.window.texts(".nd-c-own")[0]


def test_she_sees_who_may_need_her_whether_the_work_came_live_or_handed_in(busy):
    count(busy.children[4], (3, 3), (6, 9), (6, 9))
    assert busy.look("pupils").texts(".nd-c-stuck .nd-c-where") == [
        "Exercise 1: 3 wrong tries",
        "Keeps missing 6",
    ]


@live
def test_a_pause_keeps_every_flag_and_adds_none(busy):
    busy.children[0].tell(page="play", idle=200)
    flags = busy.look("pupils").texts(".nd-c-stuck .nd-c-where")
    assert flags == ["No tap for 3 min", "Exercise 1: 3 wrong tries"]
    assert busy.window.texts(".nd-c-where")[1] == "quiz: Exercise 1"
    busy.window.press("Pause all")
    busy.children[0].tell(idle=0)
    busy.children[1].tell(idle=300)
    assert busy.look("pupils").texts(".nd-c-stuck .nd-c-where") == flags


@live
def test_a_flag_goes_once_she_works_on_a_later_day(busy):
    busy.server.now += 7 * 86400
    busy.children[2].store(*game_of(Random(8)))
    assert not busy.look("pupils").select(".nd-c-stuck")
    assert busy.window.texts(".nd-c-where")[::4] == ["Last work: 7 days ago", "No work yet"]


def test_the_truth_is_nowhere_on_the_page_until_she_reveals_it(busy):
    tab = busy.look("predictions")
    assert len(tab.select(".nd-c-plot .nd-c-dot")) == 3 and tab.texts(".nd-c-label > b") == ["1", "2"]
    assert "7/8" not in tab.last["html"] and tab.texts(".nd-c-axis span")[-1] == "50%"
    assert not tab.select(".nd-c-flag, .nd-c-true")
    tab.do("class_reveal", "+revealed:course:quiz:prediction:pair")
    assert "7/8" in tab.texts(".nd-c-flag")[0] and tab.texts(".nd-c-axis span")[-1] == "100%"


@handed_in
@pytest.mark.parametrize(("chance", "place"), [("1/20", 1 / 12), ("3/20", 3 / 12), ("11/20", 11 / 12)])
def test_a_round_guess_stands_where_it_belongs(room, chance, place):
    for child, guessed in zip(room.join("Ada", "Ben"), (chance, "3/5"), strict=True):
        child.store(*guess("pair", guessed))
    assert room.look("predictions").select(".nd-c-plot .nd-c-dot")[0]["style"].startswith(f"--x:{place:.4f};")


def slides(window):
    window.look("pupils").do("class_show")
    shown = []
    while (slide := str(window.select(".nd-c-slide")[0])) not in shown:
        shown.append(slide)
        window.do("class_show", window.select("[aria-label=Next]")[0]["data-arg"])
    return "".join(shown)


def test_a_projector_window_shows_no_name_no_answer_and_no_text_that_she_hid_in_another(busy):
    laptop = busy.look("questions")
    projector = laptop.another_tab()
    assert "Because" in slides(projector)
    laptop.do("class_reveal", laptop.select(".nd-c-texts button")[1]["data-arg"])
    shown = slides(projector)
    assert "alert(1)" in shown
    for hidden in ("Ada", "Ben", "Answer:", "turned twice", "Because", "7/8", "on average"):
        assert hidden not in shown
    laptop.look("games").do("mean")
    assert "on average" in slides(projector)
    assert laptop.reload().look("questions").select(".nd-c-texts .nd-c-away")


@live
@pytest.mark.parametrize(
    ("view", "first"),
    [("pupils", "joined"), ("games", "3 games"), ("questions", "Exercise 1"), ("predictions", "the chance")],
)
def test_the_projector_opens_on_what_she_is_looking_at(busy, view, first):
    assert first in busy.look(view).do("class_show").texts(".nd-c-slide")[0]


@live
@pytest.mark.parametrize("name", AGES)
def test_a_plan_and_its_buttons_show_no_answer_and_no_name_until_she_asks(busy, name):
    tab = busy.look("pupils").do("part", "plans").do("plan", name)
    for index, step in enumerate(plan(name).steps):
        if step.view not in ("", "pupils"):
            tab.act("see_step", index)
            assert tab.select(".nd-c-slide") and not re.search("Ada|Answer:|7/8", tab.last["html"])
            tab.act("close")
    answers = {"counting": ["Four and one"], "chance": ["2/35", "1/30"], "model": ["About 0."]}.get(name, [])
    assert not any(one in tab.last["html"] for one in answers)
    for fold in tab.select("[data-act=unfold]"):
        tab.act("unfold", fold["data-arg"])
    assert all(one in tab.last["html"] for one in answers)


@live
def test_nonsense_from_one_pupil_leaves_every_view_working(busy):
    keys = [name.rpartition("@")[0] for name in busy.children[0].record.entries]
    shapes = (
        {"version": v, "typed": "9" * 400, "guess": "9" * 150, "tries": 5, "name": 1} for v in (1, 2, 3, [])
    )
    for nonsense in (None, 1, "a", [], {}, *shapes):
        for key in (*keys, "progress", "count:0", "course:gone:exercise:a", "question:b"):
            busy.children[4].store(key, nonsense)
        for view in ("pupils", "counting", "predictions", "marks", "games"):
            busy.look(view)
        assert games(busy.window) == busy.pairs
        busy.window.saved()
    assert "2 answers cannot be shown" in busy.look("questions").texts(".nd-t-warning")[0]


def test_a_pupils_card_opens_her_own_answers(busy):
    tab = busy.look("pupils")
    tab.pick("Cem")
    assert tab.texts(".nd-c-missed") == tab.texts(".nd-c-tries > div")[:4] == ["242/2", "121", "7", "<u>"]
    assert [text.strip() for text in tab.texts(".nd-c-tries")[1:]] == ["10%", "higher", ""]


@live
def test_a_prediction_can_be_projected_before_anyone_has_guessed(room):
    room.join("Ada", "Ben")
    assert room.look("predictions").texts(".nd-c-asked .nd-t-hint") == ["0 of 2 have predicted."] * 2


def test_the_chart_is_of_this_lesson_whatever_date_some_tablets_have(room):
    rng = Random(1)
    for child, days_ago in zip(room.join(*"ABCDE"), (0, 0, -1, -365, 9000), strict=True):
        child.store(*game_of(rng, days_ago))
    room.children[0].store(*game_of(rng, 30))
    assert sum(games(room.look("games"))) == 5
    assert len(room.window.select(".nd-t-days input")) == 2


# Marks and homework


def test_marks_have_a_row_for_each_pupil_and_a_column_for_the_lesson_and_for_its_test(busy):
    tab = busy.look("pupils").do("choose", ["page", "quiz"]).do("choose", ["test", True]).do("part", "link")
    assert "quiz.ipynb?test=1&class=" in tab.texts(".nd-t-url")[0]
    asked = folder.outline("quiz").asked[0]
    right = asked.item.unanswered().with_try(Try("110", "right", point=True))
    busy.children[3].store(asked.test_key, Work((right,), is_finished=True).to_data())
    tab.do("class_rename", {"name": "=Ada"} if tab.pick("Ada") else None)
    assert busy.look("marks").texts("th[scope=col]")[1:] == ["quizout of 1", "quiz (test)out of 1"]
    assert tab.texts(".nd-c-not-begun p") == [
        "Not begun quiz: Eve",
        "Not begun quiz (test): =Ada, Ben, Cem, Eve",
    ]
    assert "earns one point" in tab.last["html"]
    expected = [
        ["Pupil", "quiz (out of 1)", "quiz (test) (out of 1)"],
        *(["=Ada", 1, None], ["Ben", 0, None], ["Cem", 0, None]),  # Ben's help was the solution.
        *(["Dee", 0, 1], ["Eve", None, None]),
    ]
    sheet = load_workbook(io.BytesIO(tab.press("Download for Excel").files[-1])).active
    assert [list(row) for row in sheet.values] == expected and sheet["A2"].data_type == "s"
    rows = list(csv.reader(io.StringIO(tab.press("Download as CSV").files[-1].decode("utf-8-sig"))))
    assert rows[1] == ["'=Ada", "1", ""] and rows[4:] == [["Dee", "0", "1"], ["Eve", "", ""]]


def test_she_sees_who_has_not_done_the_homework(busy):
    tab = busy.look("pupils").do("part", "link").do("choose", ["page", "quiz"]).press("Set as homework")
    assert tab.look("pupils").texts(".nd-c-homework [data-state]") == [
        "Not begun: Eve",
        "Begun, but not finished: Cem, Dee",
    ]
    tab.do("part", "link").do("choose", ["page", "play"]).press("Set as homework")
    busy.children[1].store(*game_of(Random(9)))
    busy.window = tab.reload()
    assert busy.look("pupils").texts(".nd-c-homework [data-state]") == ["Not begun: Ada, Cem, Dee, Eve"]
    assert not busy.window.press("End the homework").select(".nd-c-homework")


@live
def test_the_code_leads_to_the_homework_while_she_prepares_the_next_lesson(room):
    room.window.do("choose", ["page", "quiz"]).press("Set as homework").do("choose", ["page", "count"])
    assert room.join("Ada")[0].tell()["orders"]["link"] == "quiz.ipynb"


# Hand-ins


def test_a_chat_log_gives_the_same_views_and_names_the_damaged_and_the_repeated(window):
    zoe = Homeworker("Zoë")
    zoe.store(*answer("ways", "121", tries=["121"]))
    early, ali, max_ = zoe.text, hand_in("Ali", answer("ways", "1")), hand_in("Max", answer("ways", "1"))
    zoe.store(*answer("ways", "110"))
    changed = ali[:30] + "ab"[ali[30] == "a"] + ali[31:]
    wrapped = early[:20] + "\n> ".join(textwrap.wrap(early[20:-4], 40)) + early[-4:]
    log = f"9:01 Ali: {changed}\n9:02 Max: {max_[:50]}\n{wrapped}\nhi {zoe.text}{early}\nnumdino9=Eve=aa=end"
    assert window.paste(log) == "Added 2 hand-ins. 4 were left out."
    line = log.count("\n") + 1
    assert window.texts(".nd-t-warning li") == [
        "Paste 1, line 1: the hand-in of Ali was damaged on the way. Ask for it again, perhaps as a file.",
        "Paste 1, line 2: the hand-in of Max is cut short. Ask for it again, perhaps as a file.",
        "Paste 1: Zoë has handed this in before, and it counts once.",
        f"Paste 1, line {line}: the hand-in of Eve needs a newer numdino.",
    ]
    assert window.paste(max_[:50]) == "Nothing was added."
    assert window.another_tab().look("questions").texts(".nd-c-legend b") == ["1", "0", "0", "0"]


def test_a_paste_with_a_hand_in_and_a_table_gives_both(window):
    told = window.paste(f"{hand_in('Zoë', game_of(Random(1)))}\npupil,pairs\nAli,4\nMax,2")
    assert "1 hand-in" in told
    window.do("check_confirm", window.select("[data-act=check_confirm]")[0].get("data-arg"))
    assert window.names == ["Zoë"] and sum(games(window.look("games"))) == 3


def test_a_surname_makes_no_second_pupil_and_no_hand_in_undoes_her_renaming(window):
    zoe = Homeworker("Zoë")
    window.paste(zoe.text)
    zoe.store("name", {"name": "Zoë Kay"})
    window.paste(zoe.text)
    window.pick("Zoë Kay")
    window.do("class_rename", {"name": "نیم\u200cفاصله"})
    zoe.store(*answer("ways", "110"))
    window.paste(zoe.text)
    assert window.names == ["نیم\u200cفاصله"] and window.texts(".nd-c-done") == ["1 right"]


@live
def test_a_hand_in_that_corrects_a_live_answer_counts(room):
    (ada,), at_home = room.join("Ada"), Homeworker()
    ada.store(*answer("ways", "121", tries=["121"]))
    at_home.pupil.id, at_home.pupil.record = ada.id, ada.record
    ada.record.write(*answer("ways", "110", tries=["121"]), ada.device)
    room.window.paste(at_home.text)
    assert room.look("questions").texts(".nd-c-legend b") == ["1", "0", "0", "0"]


@handed_in
def test_a_forms_export_and_a_file_are_read_too(window):
    book, file = Workbook(), io.BytesIO()
    book.active.append(["9:01", f"here: {hand_in('Ali', guess('pair', '1/2'))}"])
    book.save(file)
    window.upload(file.getvalue())
    window.upload(
        f'time,text\n9:02,"{hand_in("Zoë", guess("pair", "1/4"))}"'.encode("utf-16"), name="form.csv"
    )
    assert window.names == ["Ali", "Zoë"]
    assert not window.look("bring").select(".nd-t-warning, [data-act=check_confirm]")


@handed_in
def test_the_pages_on_offer_follow_the_folder_and_a_broken_one_is_named(window, tmp_path, monkeypatch):
    assert window.do("choose", ["page", "quiz"]).texts(".nd-t-url")[0].endswith("/quiz.ipynb")
    write_notebook(tmp_path, "my dice", "1")
    (tmp_path / "torn.ipynb").write_text("{")
    monkeypatch.chdir(tmp_path)
    tab = window.reload().do("choose", ["page", "torn"])
    assert tab.texts("[data-arg=page] option") == ["my dice"]
    assert tab.texts(".nd-t-url")[0].endswith("/my%20dice.ipynb")
    assert "torn.ipynb is not on offer" in tab.texts(".nd-t-warning")[0]
