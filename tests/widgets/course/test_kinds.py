"""Answers in her record, numbers of her own, the tree, and a lesson as a test."""

import json
from fractions import Fraction as F
from itertools import pairwise
from pathlib import Path

import pytest
from jupyter_client.manager import run_kernel

from numdino.art import diagrams
from numdino.exercises import frac
from numdino.exercises.draws import SteadyRandom
from numdino.exercises.questions import marks
from numdino.pupils.record import Record
from numdino.widgets import Lesson
from tests.pages import Tab
from tests.student import Page

SAMPLE = Path(__file__).parents[2] / "samples" / "record-lesson-v3.json"
BAG = {"Red": (F(3, 5), {"Red": F(2, 4), "Blue": F(2, 4)}), "Blue": F(2, 5)}


def double(rng):
    n = rng.randint(2, 5)
    return {
        "prompt": f"Double {n}.",
        "answer": 2 * n,
        "mistakes": {n * n: f"That is {n} squared."},
        "hints": ["Add."],
    }


def solve(tab):
    (prompt,) = tab.texts(".nd-wording")
    tab.act("check", {"answer": str(2 * int(prompt[-2]))})
    assert tab.select(".nd-solved")
    return prompt


def fill(tab, *chances):
    tab.act("check", {f"branch{place}": chance for place, chance in enumerate(chances)})


def mixed(lesson):
    return [
        lesson.predict("guess", "Which?", choices=["Up", "Down"], truth="Up"),
        lesson.ask("double", double, gate=True),
        lesson.ask("pick", "Pick.", choices=["a", "b"], answer="b", solution="It is b."),
        lesson.ask("tree", "Fill in.", tree=BAG),
        lesson.ask("why", "Why?"),
        lesson.ask("more", "More?", answer=7, extension=True),
        lesson.reveal("guess"),
        lesson.summary(),
    ]


def test_the_same_seed_gives_these_numbers_on_every_python():
    rng, order = SteadyRandom("dice", "practice", "zoe", 0), [1, 2, 3, 4]
    drawn = [
        rng.randint(1, 1000),
        rng.choice("abcdef"),
        rng.sample(range(50), 3),
        rng.choices("xyz", [1, 2, 3], k=3),
    ]
    rng.shuffle(order)
    assert [*drawn, order, rng.randrange(10, 100, 10), rng.getrandbits(8)] == [
        130,
        "a",
        [10, 31, 17],
        ["z", "z", "y"],
        [2, 3, 1, 4],
        10,
        31,
    ]


def test_she_has_her_numbers_on_any_device_and_others_have_theirs():
    def prompt(pupil, device):
        page = Page(
            lambda it: [it.ask("n", lambda rng: {"prompt": f"{rng.randint(1, 10**9)}?"})],
            pupil=pupil,
            device=device,
        )
        return page[0].texts(".nd-wording")

    assert prompt("zoe", "tablet") == prompt("zoe", "phone") != prompt("ben", "tablet")


@pytest.mark.parametrize("pupil", ["zoe", "ben", "ida", "max"])
def test_another_one_has_new_numbers_and_never_those_of_her_test(pupil):
    def make(lesson):
        return [lesson.ask("double", double)]

    page, seen = Page(make, pupil=pupil), []
    for _ in range(30):
        seen.append(solve(page[0]))
        page[0].act("another")
        page[0].act("another")  # A double tap does not skip one.
    assert len(set(seen[:3])) == 3 and all(one != other for one, other in pairwise(seen))
    assert Page(make, "test=1", pupil=pupil, record=page.record)[0].texts(".nd-wording")[0] not in seen
    assert Page(make, pupil=pupil, record=page.record)[0].texts(".nd-wording") == page[0].texts(".nd-wording")
    assert len(page.work("double").answers) <= 21 and page.work("double").points == 1


def test_a_mistake_that_equals_the_answer_is_dropped():
    lesson = Lesson("mine")
    assert lesson.ask("a", "2 + 2?", answer=4, mistakes={2 * 2: "No.", 5: "Five."}).item.mistakes == (
        (5, "Five."),
    )
    assert lesson.ask("b", "B?", choices=["x", "y"], answer="x", mistakes={"x": "No."}).item.mistakes == ()


def test_numbers_on_which_the_function_fails_are_passed_over():
    def halve(rng):
        return {"prompt": "Well?", "answer": F(1, rng.choice([0, 0, 1]))}

    name = next(name for name in map(str, range(99)) if SteadyRandom(name, 0).choice([0, 0, 1]))
    for pupil in "vwxyz":
        assert Page(lambda it: [it.ask(name, halve)], pupil=pupil)[0].texts(".nd-wording") == ["Well?"]


def test_the_teacher_sees_the_verdict_that_she_saw_after_any_edit():
    before = Page(lambda it: [it.ask("ways", "Ways with 5?", answer=20, gate=True)])
    before[0].act("check", {"answer": "20"})
    after = Page(lambda it: [it.ask("ways", "Ways with 8?", answer=56, gate=True)], record=before.record)
    best = after.work("ways").best
    assert (best.prompt, best.expected, best.state, best.points) == ("Ways with 5?", "20", "right", 1)
    assert "has changed" in after[0].texts(".nd-told")[0] and not after[0].select(".nd-solved, .nd-shut")


@pytest.mark.parametrize("choices", [["Mehr", "Weniger"], ["Less", "More"], ["More", "Same", "Less"]])
def test_a_choice_outlasts_new_words_or_a_new_order(choices):
    before = Page(lambda it: [it.ask("q", "Q?", choices=["More", "Less"], answer="Less")])
    before[0].act("check", {"answer": "Less"})
    answer = "Less" if "Less" in choices else "Weniger"
    after = Page(lambda it: [it.ask("q", "Q?", choices=choices, answer=answer)], record=before.record)
    assert after[0].select(".nd-solved [checked]")[0]["value"] == answer and after.work("q").points == 1


def test_work_done_apart_on_two_devices_all_counts():
    def make(lesson):
        return [lesson.ask("q", "Q?", answer=3, hints=["Count."])]

    tablet, phone = Page(make, device="tablet"), Page(make, device="phone")
    tablet[0].act("check", {"answer": "3"})
    phone[0].act("help")
    for typed in "12":
        phone[0].act("check", {"answer": typed})
    both = Page(make, record=Record(tablet.record.entries | phone.record.entries))
    best = both.work("q").best
    assert (best.wrong, best.helps, best.points, best.standing.typed) == (2, 1, 1, "3") and both[0].select(
        ".nd-solved"
    )


def test_a_listed_mistake_has_one_row_whatever_her_numbers_and_language():
    def work(n, typed, squared, halved):
        mistakes = {n * n: f"{n} {squared}", F(n, 2): f"{n} {halved}"}
        page = Page(lambda lesson: [lesson.ask("q", f"Double {n}.", answer=2 * n, mistakes=mistakes)])
        page[0].act("check", {"answer": typed})
        return page.work("q")

    english, german = ("squared", "halved"), ("quadriert", "halbiert")
    works = [work(3, "9", *english), work(4, "16", *german), work(6, "3", *english), work(8, "4", *german)]
    # With 2, squaring is right, so halving comes first in her list.
    works += [work(2, "1", *german), work(3, "7", *english)]
    item = Lesson("mine").ask("q", "Double 5.", answer=10, mistakes={25: "a", F(5, 2): "b"}).item
    rows = [(why, pupils) for _given, why, pupils in item.summary(works).wrong]
    assert rows == [("6 halved", 3), ("3 squared", 2), ("That is too high.", 1)]


def test_a_point_needs_her_own_answer_and_a_choice_the_first_try():
    page = Page(mixed)
    guess, number, pick, tree, why, more, _, summary = page
    assert page.marks() == (0, 3, False, False)
    guess.act("commit", {"guess": "Down"})
    for _ in range(2):
        number.act("help")
    solve(number)
    for choice in "ab":
        pick.act("check", {"answer": choice})
    fill(tree, "3/5", "2/5", "3/5", "2/5")
    fill(tree, "3/5", "2/5", "1/2", "50%")
    why.act("check", {"answer": "Because."})
    more.act("check", {"answer": "7"})
    assert page.marks() == (1, 3, True, True)
    number.act("another")
    solve(number)
    assert summary.texts("summary") == ["Your points: 2 of 3."]


def test_stored_answers_of_version_3_open_whole():
    page = Page(mixed, record=Record(json.loads(SAMPLE.read_text())))
    assert page.lesson.guess("guess") == "Down" and page.marks() == (2, 3, True, True)
    assert [field["value"] for field in page[3].select(".nd-is-right input")] == ["3/5", "2/5", "1/2", "50%"]
    assert marks(page.lesson.outline(), page.record, test=True) == (1, 3, True, True)


def test_each_branch_of_a_tree_is_checked():
    mistakes = {("Red", "Red"): {F(3, 5): "One has gone."}}
    page = Page(lambda it: [it.ask("tree", "Fill in.", tree=BAG, mistakes=mistakes)])
    (tree,) = page
    assert [field["aria-label"] for field in tree.select("input")] == [
        "Red",
        "Blue",
        "Red → Red",
        "Red → Blue",
    ]
    for unfinished in (("3/5", "", "1/3", ""), ("3/5", "what", "1/3", "1/2")):
        fill(tree, *unfinished)
        assert tree.select(".nd-unclear") and not tree.select(".nd-is-right, .nd-is-wrong")
    assert not page.work("tree").answers
    fill(tree, "0.6", "2 in 5", "3/5", "2/4")
    assert [field["value"] for field in tree.select(".nd-is-wrong input")] == ["3/5"]
    assert len(tree.select(".nd-is-right")) == 3 and "Red → Red: One has gone." in tree.texts(".nd-wrong")[0]
    ((given, _, pupils),) = tree.view.item.summary([page.work("tree")] * 2).wrong
    assert (given, pupils) == ("Red → Red: 3/5", 2)


def test_a_test_has_one_try_no_help_and_verdicts_at_the_end():
    page = Page(mixed, "test=1")
    guess, number, pick, tree, _, more, reveal, _ = page
    assert not guess.select(".nd-panel") and not number.select("[data-act=help], .nd-shut")
    number.act("help")
    number.act("check", {"answer": "no idea"})  # What cannot be read is no try.
    number.act("check", {"answer": "99"})
    pick.act("check", {"answer": "b"})
    fill(tree, "3/5", "2/5", "3/5", "2/5")
    page = Page(mixed, "test=1", record=page.record)
    guess, number, pick, tree, _, more, reveal, _ = page
    fill(tree, "3/5", "2/5", "1/2", "1/2")
    told = ".nd-verdict, .nd-solved, .nd-is-right, .nd-is-wrong, .nd-hint, .nd-solution, [aria-invalid=true]"
    assert not any(tab.select(told) for tab in page) and page.marks(test=True) == (1, 3, True, False)
    more.act("finish")
    assert "Exercises 4 and 5 have no answer" in more.texts(".nd-test-end")[0] and not pick.select(told)
    more.act("finish_all_the_same")
    more.act("check", {"answer": "7"})
    assert number.select(".nd-wrong") and pick.select(".nd-right") and len(tree.select(".nd-is-wrong")) == 2
    assert (
        "Your points: 1 of 3." in more.texts(".nd-test-end")[0]
        and "did not answer" in more.texts(".nd-told")[0]
    )
    assert page.marks(test=True) == (1, 3, True, True) and page.marks() == (0, 3, False, False)
    assert not reveal.select(".nd-panel")


def test_an_answer_that_she_has_not_locked_in_outlasts_a_reload_and_counts_at_the_finish():
    page = Page(mixed, "test=1")
    _, number, pick, tree, why, more, *_ = page
    assert all(tab.select("[data-act=draft_field]") for tab in (number, pick, tree))
    number.act("draft_field", ["answer", "no idea"])
    pick.act("draft_field", ["answer", "b"])
    for place, chance in enumerate(("3/5", "2/5", "1/2", "1/2")):
        tree.act("draft_field", [f"branch{place}", chance])
    why.act("draft", "Because")
    more.act("check", {"answer": "6"})
    more.act("draft_field", ["answer", "7"])  # It is locked in already.
    assert page.marks(test=True).points == 0
    reloaded = Tab(Lesson("mine").ask("tree", "Fill in.", tree=BAG), "test=1", tab=dict(tree.tab))
    assert [field["value"] for field in reloaded.select("input")] == ["3/5", "2/5", "1/2", "1/2"]
    more.act("finish_all_the_same")
    assert page.marks(test=True) == (2, 3, True, True) and more.select(".nd-wrong")
    assert "did not answer" in number.texts(".nd-told")[0] and "Because" in why.texts("textarea")[0]


def test_the_bar_of_a_test_is_green_only_for_an_answer_that_she_has_been_told_is_right():
    bar, *questions = Page(
        lambda it: [it.contents(), *(it.ask(name, "Q?", answer=1) for name in "abcd")], "test=1"
    )

    def steps():
        return [set(step.get("class", ())) - {"nd-done"} for step in bar.select(".nd-steps .nd-done")]

    for tab, typed in zip(questions, "12", strict=False):
        tab.act("check", {"answer": typed})
    assert steps() == [{"nd-is-kept"}] * 2
    questions[-1].act("finish_all_the_same")
    assert steps() == [set(), {"nd-is-missed"}]


def test_a_second_device_gives_no_second_try_in_a_test():
    def make(lesson):
        return [lesson.ask("q", "Q?", answer=3)]

    pages = [Page(make, "test=1", device=device) for device in ("a", "b")]
    for page, typed in zip(pages, "32", strict=True):
        page[0].act("check", {"answer": typed})
    both = Page(make, record=Record(pages[0].record.entries | pages[1].record.entries))
    assert both.marks(test=True).points == 0


def test_a_summary_links_to_the_practice_that_fits_and_that_link_shows_those_alone(tmp_path, monkeypatch):
    (tmp_path / "practice.ipynb").write_text(json.dumps({"cells": []}))
    monkeypatch.chdir(tmp_path)
    (summary,) = Page(lambda it: [it.summary(practice=["tree", "pick"])])
    assert summary.select(".nd-practise")[0]["href"] == "practice.ipynb?questions=tree,pick"
    page = Page(mixed, "questions=tree,pick,gone")
    assert [text for tab in page for text in tab.texts(".nd-wording")] == ["Pick.", "Fill in."]
    assert Page(mixed, "questions=gone")[0].select(".nd-prediction")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"prompt": "Q?", "answer": 1, "within": -0.5}, "within must be 0 or more"),
        ({"prompt": lambda rng: 1 / 0}, "its function stops with ZeroDivisionError"),
        ({"prompt": lambda rng: None}, "its function must return dict"),
        ({"prompt": lambda rng: {"prompt": "Q?", "anser": 1}}, "its function returns 'anser'"),
        ({"prompt": "Q?", "tree": {"A": 0.5, "B": 0.4}}, "the branches after the start add up to 9/10"),
        ({"prompt": "Q?", "tree": {"A": "half"}}, "the chance of A must be a number"),
        ({"prompt": "Q?", "tree": BAG, "mistakes": {"Green": {1: "No."}}}, "the mistakes name"),
        ({"prompt": "Q?", "picture": "dice.png"}, "picture must come from"),
        ({"prompt": lambda rng: diagrams.bag(pink=1)}, "its function .* not pink"),
    ],
)
def test_an_authors_mistake_names_the_question(arguments, cause):
    with pytest.raises(ValueError, match=f"^question 'q': {cause}"):
        Lesson("mine").ask("q", **arguments)


def test_a_fraction_in_a_formula():
    assert [frac(2, 6), frac(F(-2, 6)), frac(3)] == [r"\frac{2}{6}", r"-\frac{1}{3}", "3"]
    assert [frac(1, 6, cancel=True), frac(6, 3, cancel=True)] == [r"\frac{1}{6}", r"\frac{6}{3} = 2"]


def test_every_call_in_a_cell_is_shown_once():
    cells = {
        "from numdino.widgets import Lesson, course\n"
        "it = Lesson('a')\nit.predict('a', 'A?', truth=1)\nit.ask('b', 'B?')": 2,
        "for name in 'cd':\n    it.ask(name, 'Q?')": 2,
        "course.Turns(it); course.Tiles(it, {}); it.summary()": 3,
        "def mine(name):\n    return it.ask(name, 'Q?')\nmine('e')\nmine('f')": 2,
        "display(it.ask('g', 'G?'))\ndisplay(it.ask('h', 'H?'), it.reveal('a'))": 3,
        "kept = it.ask('i', 'I?')": 0,
        "kept": 1,
    }
    with run_kernel() as client:
        for code, count in cells.items():
            outputs = []
            reply = client.execute_interactive(code, output_hook=outputs.append, timeout=120)
            shown = [
                one["content"]["data"]
                for one in outputs
                if one["msg_type"] in ("display_data", "execute_result")
            ]
            views = [data["application/vnd.jupyter.widget-view+json"]["model_id"] for data in shown]
            assert (reply["content"]["status"], len(views), len(set(views))) == ("ok", count, count), code
