from fractions import Fraction

import pytest

from numdino.widgets import Question
from tests.pages import Tab


def ask(work=None, prompt="A pair at once?"):
    question = Question(
        prompt,
        answer=Fraction(1, 30),
        mistakes={Fraction(1, 24): "That is only the second tile."},
        hints=["Draw the tree.", "Multiply."],
        solution="20/25 × 1/24",
    )
    return Tab(question, work=work)


def test_only_a_new_readable_wrong_answer_counts_as_a_try():
    tab = ask()
    for typed in ("no idea", "1/0", "1/24", "1/24"):
        tab.act("check", {"answer": typed})
    assert tab.view.work.best.wrong == 1
    assert tab.texts(".nd-wrong") == ["✗Not 1/24. That is only the second tile."]


def test_hints_come_in_steps_and_then_the_solution():
    tab, shown = ask(), []
    for _ in range(4):
        tab.act("help")
        shown.append((len(tab.select(".nd-hint")), len(tab.select(".nd-solution"))))
    assert shown == [(1, 0), (2, 0), (2, 1), (2, 1)]


def test_a_right_answer_stays_and_survives_a_reload():
    tab = ask()
    tab.act("check", {"answer": "3,3 %"})
    tab.act("check", {"answer": "1/24"})
    assert ask(tab.work).select(".nd-solved input")[0]["value"] == "3,3 %"
    assert not ask(tab.work, "Another question?").select(".nd-solved")


def test_markup_in_a_prompt_or_an_answer_stays_text():
    tab = ask(prompt="Is 1 <b>2</b>?")
    tab.act("check", {"answer": '"><img src=x>'})
    assert tab.texts(".nd-wording") == ["Is 1 <b>2</b>?"]
    assert not tab.select("img")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"answer": "1/30"}, "answer must be a number"),
        ({"answer": float("nan")}, "answer must be a number"),
        ({"answer": 1, "mistakes": [2]}, "mistakes must be a dict"),
        ({"answer": 1, "hints": "Count."}, "hints must be a list"),
    ],
)
def test_a_malformed_question_says_what_is_wrong(options, cause):
    with pytest.raises(ValueError, match=cause):
        Question("How many?", **options)
