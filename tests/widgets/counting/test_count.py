import json
from random import Random

import pytest

from numdino.exercises.counting import EXERCISES, LEVELS, SAME
from numdino.exercises.progress import Progress
from numdino.widgets.counting.rounds import QUESTIONS
from numdino.widgets.pages.count import CountScreen
from numdino.widgets.start import StartScreen
from numdino.words import LANGUAGES
from tests.pages import Tab


def count(query, badge="fox", **options):
    tab = Tab(CountScreen(), query, page="count", **options)
    tab.act("badge", badge)
    return tab


def reply(tab, *, right):
    task = tab.view.rounds.question.task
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


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("exercise", EXERCISES)
def test_a_round_ends_whatever_is_missed_on_the_way(exercise, level):
    tab = count(f"exercise={exercise}&level={level}&seed={level}&lang={list(LANGUAGES)[level - 1]}")
    for done in range(QUESTIONS):
        for _ in range(done % 3):
            reply(tab, right=False)
            tab.wait()
            assert tab.view.rounds.round.done == done
        reply(tab, right=True)
        assert len(tab.select(".nd-steps .nd-p-star")) == done + 1
        tab.wait()
    assert tab.select(".nd-ending .nd-summary")


def test_a_mixed_round_holds_each_kind_once():
    tab = count("")
    tab.act("exercise", "mixed")
    kinds = []
    while tab.view.rounds.question:
        kinds.append(tab.view.rounds.question.task.exercise)
        reply(tab, right=True)
        tab.wait()
    assert sorted(kinds) == sorted(EXERCISES)


def test_a_thing_cannot_be_counted_twice():
    tab = count("exercise=how-many&level=5&seed=1")
    assert tab.view.rounds.counter.number > 2
    for thing in (2, 2, 0, 2):
        tab.act("count", thing)
    assert (tab.said[-4:], tab.texts(".nd-tag")) == (["one", "one", "two", "one"], ["2", "1"])


def test_no_answer_looks_different_before_it_is_given():
    tab = count("exercise=how-many&level=5")
    assert len({(*button["class"], *button.attrs) for button in tab.select("[data-act=answer]")}) == 1


def test_the_dots_flash_for_longer_after_a_miss_and_are_gone_from_the_page_between():
    tab = count("exercise=quick-look&level=5")
    tab.act("pick")
    first, task = tab.last["wait"]["seconds"], tab.view.rounds.question.task
    assert len(tab.select(".nd-p-dot")) == task.number
    tab.wait()
    assert not tab.select(".nd-p-dot")
    tab.act("answer", task.number % 10 + 1)
    tab.wait(1)
    assert tab.select(".nd-p-dot") and tab.last["wait"]["seconds"] > first


def test_a_missed_number_comes_back():
    tab = count("exercise=how-many&level=6&seed=5")
    missed, asked = tab.view.rounds.question.task.number, []
    reply(tab, right=False)
    for _ in range(2):
        reply(tab, right=True)
        tab.wait()
        asked.append(tab.view.rounds.question.task.number)
    assert missed in asked


def test_progress_is_kept_per_badge_and_the_adult_sees_every_badge():
    device = {}
    fox = count("exercise=how-many&seed=1", device=device)
    for _ in range(3):
        reply(fox, right=True)
        fox.wait()
    panda = count("exercise=how-many&seed=1", "panda", device=device)
    number = panda.view.rounds.question.task.number
    reply(panda, right=False)
    assert (count("exercise=give", device=device).view.rounds.round.level, panda.view.rounds.round.level) == (
        2,
        1,
    )
    panda.act("panel")
    of_fox, of_panda = panda.texts(".nd-record")
    assert "Level 2" in of_fox and "Confused" not in of_fox
    assert f"Confused: {number} taken for" in of_panda


def test_a_reload_brings_back_the_question_and_does_not_wash_out_a_miss():
    tab = count("exercise=how-many&level=6")
    picture = str(tab.select(".nd-task"))
    reply(tab, right=False)
    tab = tab.reload()
    assert str(tab.select(".nd-task")) == picture
    reply(tab, right=True)
    with tab.view.progress() as progress:
        assert (progress.run, progress.answers.total()) == (-1, 1)


@pytest.mark.parametrize("seed", range(6))
def test_mashing_never_breaks_the_page_or_its_save(seed):
    rng = Random(seed)
    tab = count(f"level={seed + 1}&seed={seed}")
    acts = ["answer", "pick"] * 12 + ["count", "again", "exercise", "exercise", "badge", "menu", "language"]
    for _ in range(700):
        act = rng.choice(acts)
        args = {"exercise": ["mixed", *EXERCISES], "badge": ["fox"], "language": list(LANGUAGES)}
        tab.act(act, rng.choice(args.get(act, [*range(-1, 7), "done", "back", None])))
        tab.wait(rng.randrange(2))
    assert tab.reload().view.rounds.round == tab.view.rounds.round
    assert not [key for key in (*tab.tab, *tab.device) if key.startswith("damaged")]


def answer(tab, *rights):
    for right in rights:
        if not right:
            reply(tab, right=False)
        reply(tab, right=True)
        tab.wait()


def own_level(device):
    return count("exercise=how-many", device=device).view.rounds.round.level


def test_picking_her_animal_again_keeps_the_level_that_she_reached_under_a_link():
    tab = count("exercise=how-many&level=2")
    answer(tab, True, True, True)
    tab.act("leave")
    tab.act("badge", "fox")
    assert tab.view.rounds.round.level == own_level(tab.device) == 3


@pytest.mark.parametrize(
    ("linked", "rights", "reached", "own"),
    [(2, [False] * 2, 1, 4), (2, [True] * 3, 3, 4), (6, [False] * 2, 5, 4), (5, [True] * 3, 6, 6)],
)
def test_a_link_sets_the_questions_and_cannot_cost_her_the_level_that_she_earned(
    linked, rights, reached, own
):
    device = {"progress:fox": json.dumps(Progress(level=4).to_data())}
    tab = count(f"exercise=how-many&level={linked}", device=device)
    assert (tab.view.rounds.round.level, own_level(device)) == (linked, 4)
    answer(tab, *rights)
    assert (tab.view.rounds.round.level, own_level(device)) == (reached, own)


@pytest.mark.parametrize(("badge", "stars"), [("fox", 1), ("pig", 0)])
def test_after_home_it_asks_who_is_here_and_only_the_same_child_goes_on(badge, stars):
    tab = count("exercise=how-many")
    answer(tab, True)
    Tab(StartScreen(), page="start", tab=tab.tab)
    tab = tab.reload().reload()
    assert tab.select("[data-act=badge]")
    tab.act("badge", badge)
    assert tab.select(".nd-task") and len(tab.select(".nd-steps .nd-p-star")) == stars


def test_the_hint_for_equal_piles_allows_that_they_are_equal():
    tabs = (count(f"exercise=compare&seed={seed}") for seed in range(30))
    tab = next(tab for tab in tabs if tab.view.rounds.question.task.answer == SAME)
    reply(tab, right=False)
    assert "the same" in tab.said[-1] and "Which" not in tab.said[-1]


def test_the_dots_do_not_go_on_behind_the_grown_ups_panel():
    tab = count("exercise=quick-look")
    tab.act("pick")
    tab.act("panel")
    assert not tab.last["wait"]
    tab.act("panel")
    tab.wait()
    assert not tab.select(".nd-p-dot")


def test_children_who_swap_keep_their_stars():
    tab = count("exercise=how-many")
    for badge, stars in (("frog", 2), ("fox", 1)):
        for _ in range(stars):
            reply(tab, right=True)
            tab.wait()
        tab.act("leave")
        tab.act("badge", badge)
    assert len(tab.select(".nd-steps .nd-p-star")) == 2
    tab.act("leave")
    tab = tab.reload()
    tab.act("badge", "fox")
    assert len(tab.select(".nd-steps .nd-p-star")) == 2
