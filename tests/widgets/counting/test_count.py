import json
from datetime import date
from pathlib import Path
from random import Random

import pytest

from numdino.exercises.counting import EXERCISES, LEVELS, SAME
from numdino.pupils.counting_log import progress_of, rounds_finished
from numdino.pupils.old_work import old_record
from numdino.widgets.counting import Counting
from numdino.widgets.counting.rounds import QUESTIONS
from numdino.widgets.pages.count import CountScreen
from numdino.widgets.start import StartScreen
from numdino.words import LANGUAGES
from tests.children import confuses, record_of
from tests.pages import Tab


def count(query, **options):
    return Tab(CountScreen(), query, page="count", **options)


def task_of(tab):
    return tab.view.rounds.question.task


def asking(query, wanted):
    """A page whose first question is one that `wanted` accepts."""
    tabs = (count(f"{query}&seed={seed}") for seed in range(200))
    return next(tab for tab in tabs if wanted(task_of(tab)))


def reply(tab, *, right):
    task = task_of(tab)
    if task.exercise == "match":
        tab.act("pick", "back")
        for place, number in enumerate(task.numerals if right else task.numerals[:1]):
            tab.act("pick", place)
            tab.act("pick", 3 + (task.quantities.index(number) + (not right)) % 3)
        return
    said = task.answer if right else next(choice for choice in task.choices if choice != task.answer)
    if task.exercise == "give":
        for _ in task.choices:
            tab.act("pick", "back")
        for thing in [*range(said), "done"]:
            tab.act("pick", thing)
        return
    tab.act("pick")
    tab.wait()
    tab.act("answer", said)


def answer(tab, *rights):
    for right in rights:
        if not right:
            reply(tab, right=False)
        reply(tab, right=True)
        tab.wait()
        if not tab.view.rounds.question:
            tab.act("again")


@pytest.mark.parametrize("level", [1, 4, 7, 10])
@pytest.mark.parametrize("exercise", EXERCISES)
def test_a_round_ends_whatever_is_missed_on_the_way(exercise, level):
    tab = count(f"exercise={exercise}&level={level}&lang={list(LANGUAGES)[level % 6]}&seed={level}")
    for done in range(QUESTIONS):
        for _ in range(done % 3):
            reply(tab, right=False)
            tab.wait()
            assert tab.view.rounds.round.done == done
        reply(tab, right=True)
        tab.wait()
    assert tab.select(".nd-ending .nd-path") and rounds_finished(tab.record) == 1


def test_her_path_leads_on_and_she_sees_and_hears_it():
    tab = count("")
    assert len(tab.select(".nd-exercises button")) == 6 and not tab.select(".nd-passed")
    tab.act("exercise", "mixed")
    answer(tab, *[True] * 18)
    tab.act("menu")
    level = progress_of(tab.record).level
    assert level > 2 and len(tab.select(".nd-passed")) == level - 1 and tab.select("[data-arg=line]")
    assert ["new place" in said for said in tab.said if "Well done" in said] == [False, True, True]


def test_a_seed_gives_everyone_the_same_round_with_each_of_the_first_six_kinds():
    rounds = []
    for tab in (count("level=5&seed=3"), count("level=5&seed=3")):
        tab.act("exercise", "mixed")
        rounds.append([(task_of(tab), answer(tab, True))[0] for _ in range(QUESTIONS)])
    assert rounds[0] == rounds[1] and sorted(task.exercise for task in rounds[0]) == sorted(EXERCISES[:6])


def test_a_thing_cannot_be_counted_twice():
    tab = count("exercise=how-many&level=5")
    for thing in (2, 2, 0, 2):
        tab.act("count", thing)
    assert (tab.said[-4:], tab.texts(".nd-tag")) == (["one", "one", "two", "one"], ["2", "1"])


def test_no_answer_looks_different_before_it_is_given():
    tab = count("exercise=how-many&level=5")
    assert len({(*button["class"], *button.attrs) for button in tab.select("[data-act=answer]")}) == 1


def test_the_dots_flash_for_longer_after_a_miss_and_are_gone_from_the_page_between():
    tab = count("exercise=quick-look&level=5")
    tab.act("pick")
    first, task = tab.last["wait"]["seconds"], task_of(tab)
    assert len(tab.select(".nd-p-dot")) == task.number
    tab.wait()
    assert not tab.select(".nd-p-dot")
    tab.act("answer", task.number % 10 + 1)
    tab.wait(1)
    assert tab.select(".nd-p-dot") and tab.last["wait"]["seconds"] > first


def test_the_dots_do_not_go_on_behind_the_grown_ups_panel():
    tab = count("exercise=quick-look")
    tab.act("pick")
    tab.act("panel")
    assert not tab.last["wait"]
    tab.act("panel")
    tab.wait()
    assert not tab.select(".nd-p-dot")


@pytest.mark.parametrize("query", ["", "&seed=5"])
def test_a_missed_number_comes_back(query):
    tab = count(f"exercise=how-many&level=6{query}")
    missed = task_of(tab).number
    answer(tab, False)
    assert missed in [(task_of(tab).number, answer(tab, True))[0] for _ in range(5)]


def test_zero_is_named_in_the_hint_and_the_praise():
    tab = asking("exercise=how-many&level=7", lambda task: task.number == 0)
    tab.act("answer", 1)
    tab.act("answer", 0)
    assert ["That is zero" in said for said in tab.said] == [False, True, True]


def test_the_hint_for_equal_piles_allows_that_they_are_equal():
    tab = asking("exercise=compare", lambda task: task.answer == SAME)
    reply(tab, right=False)
    assert "the same" in tab.said[-1] and "Which" not in tab.said[-1]


def test_the_line_is_said_in_order_after_a_near_miss_and_gets_towers_after_a_far_one():
    tab = asking("exercise=line&level=9", lambda task: task.number == 17 and task.numerals[0] == 15)
    assert [stone["aria-label"] for stone in tab.select(".nd-stone")] == [
        "15",
        "16",
        "The missing number",
        "18",
        "19",
    ]
    tab.act("answer", 14)
    assert [len(tower.select("i")) for tower in tab.select(".nd-cubes")] == [15, 16, 17, 18, 19]
    tab.act("answer", 16)
    tab.wait()
    assert tab.said[-7].startswith("16 is here already")
    assert tab.said[-6:-1] == ["fifteen", "sixteen", "seventeen", "eighteen", "nineteen"]


@pytest.mark.parametrize(
    ("said", "opening"), [(7, "7 is all"), (4, "You could see 4"), (2, "Let's count"), (9, "Look at")]
)
def test_the_hint_for_hidden_things_fits_the_mistake(said, opening):
    tab = asking("exercise=hiding&level=7", lambda task: (task.number, task.answer) == (7, 3))
    tab.act("answer", 3)
    assert len(tab.select(".nd-thing")) == 7 and not tab.work, "nothing has hidden yet"
    tab.act("pick")
    assert len(tab.select(".nd-thing")) == 4
    tab.act("answer", said)
    assert tab.said[-1].startswith(opening)
    tab.wait()
    assert tab.texts(".nd-tag") == ["1", "2", "3"]


def test_ten_and_some_more_are_counted_on_from_ten():
    tab = asking("exercise=ten-and&level=8", lambda task: task.answer == 13)
    tab.act("answer", 14)
    tab.wait()
    assert tab.said[-4:-1] == ["eleven", "twelve", "thirteen"] and "13" in tab.said[-1]


def test_the_adult_sees_what_she_confuses_and_what_to_do():
    tab = count("", work=record_of([(confuses(6, 9), date.today(), 120)]).entries)
    tab.act("panel")
    assert "Count to 10, in rows" in (step := tab.texts(".nd-next-step")[0]) and "Mixes up 6 and 9." in step


def test_a_reload_brings_back_the_question_and_does_not_wash_out_a_miss():
    tab = count("exercise=how-many&level=6")
    picture = str(tab.select(".nd-task"))
    reply(tab, right=False)
    tab = tab.reload()
    assert str(tab.select(".nd-task")) == picture
    reply(tab, right=True)
    assert (progress_of(tab.record).run, progress_of(tab.record).answered) == (-1, 1)


@pytest.mark.parametrize("level", [None, 7, 9])
def test_mashing_never_breaks_the_page_or_its_save(level):
    rng = Random(level or 0)
    tab = count(f"level={level}" if level else "")
    acts = ["answer", "pick"] * 12 + ["count", "again", "exercise", "exercise", "menu", "language"]
    for _ in range(300):
        act = rng.choice(acts)
        args = {"exercise": ["mixed", *EXERCISES], "language": list(LANGUAGES)}
        tab.act(
            act, rng.choice(args.get(act, [*range(-1, LEVELS[level or 1].top + 2), "done", "back", None]))
        )
        tab.wait(rng.randrange(2))
    assert tab.reload().view.rounds.round == tab.view.rounds.round or tab.view.rounds.round.done == QUESTIONS
    assert not [key for key in (*tab.tab, *tab.device) if key.startswith("damaged")]


# Levels under links


def at_level_4():
    old = {
        "version": 2,
        "id": "a",
        "level": 4,
        "run": 0,
        "look": 1200,
        "due": [],
        "recent": [],
        "answers": [],
    }
    return old_record({"progress:fox": json.dumps(old | {"from_link": [[1, 2]]})}).entries


def level_asked(query, work):
    return count(f"exercise=how-many&{query}", work=work).view.rounds.round.level


@pytest.mark.parametrize("misses", [["level=1", ""], ["level=4"] * 2, ["level=1"] * 9, ["level=6"] * 9])
def test_misses_under_a_link_do_not_lower_her_level(misses):
    work, tabs = at_level_4(), {}
    for query in misses:
        tabs[query] = tabs.get(query) or count(f"exercise=how-many&{query}", work=work)
        answer(tabs[query], False)
    assert level_asked("", work) == 4


@pytest.mark.parametrize("questions", [4, QUESTIONS])
def test_a_link_starts_at_its_own_level_every_time(questions):
    tab = count("exercise=how-many&level=1", work=at_level_4())
    for _ in range(questions):
        reply(tab, right=True)
        tab.wait()
    assert tab.view.rounds.round.level > 1 and level_asked("level=1", tab.work) == 1
    if questions < QUESTIONS:
        Tab(StartScreen(), page="start", tab=tab.tab)
    again = tab.reload().view.rounds.round
    assert (again.level, again.done) == (1, questions % QUESTIONS)


def test_a_stored_round_of_version_2_goes_on():
    stored = json.loads((Path(__file__).parents[2] / "samples" / "browser-round-v2.json").read_text())
    tab = count("", tab={key: json.dumps(data) for key, data in stored["tab"].items()})
    assert (task_of(tab).exercise, task_of(tab).number, len(tab.select(".nd-steps .nd-p-star"))) == (
        "line",
        0,
        2,
    )


def test_a_new_child_who_misses_everything_under_a_link_earns_nothing_and_gets_easier_questions():
    tab = count("exercise=how-many&level=6")
    answer(tab, *[False] * 6)
    assert (tab.view.rounds.round.level, progress_of(tab.record).level, level_asked("", tab.work)) == (
        3,
        1,
        1,
    )


def test_a_single_exercise_rises_with_her_and_is_there_next_time():
    tab = count("exercise=give")
    answer(tab, *[True] * 12)
    assert count("exercise=give", work=tab.work).view.rounds.round.level == 3


def test_a_lessons_counting_rises_and_stores_nothing():
    tab = Tab(Counting(level=2), page="lesson")
    answer(tab, True, True, True)
    assert (tab.view.rounds.round.level, tab.work) == (3, {})


@pytest.mark.parametrize("level", [1, 9])
@pytest.mark.parametrize("off", [-1, 1, 2])
def test_after_two_misses_the_hand_leads_her_to_the_right_number_for_dino(level, off):
    tab = asking(f"exercise=give&level={level}", lambda task: 1 < task.number <= len(task.choices) - 2)
    for thing in range(task_of(tab).number + off):
        tab.act("pick", thing)
    for hands in (0, 1):
        tab.act("pick", "done")
        tab.wait()
        assert len(tab.select(".nd-tap-here")) == hands
    for _ in range(abs(off) + 1):
        (hand,) = tab.select(".nd-tap-here")
        tab.act("pick", hand.parent["data-arg"])
    assert tab.view.rounds.round.done == 1 and progress_of(tab.record).run == -1


def test_a_chosen_numeral_marks_every_quantity_as_her_next_tap():
    tab = count("exercise=match")
    assert not tab.select(".nd-comes-next")
    tab.act("pick", 0)
    assert [tile["data-arg"] for tile in tab.select(".nd-comes-next")] == ["3", "4", "5"]


def test_she_is_praised_by_the_name_that_welcomed_her():
    tab = count("exercise=how-many", pupil={"name": "Ada", "picture": 1})
    answer(tab, *[True] * QUESTIONS)
    assert any(said.startswith("Well done, Ada!") for said in tab.said)
