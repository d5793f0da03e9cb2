from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from numdino.exercises.counting import EXERCISES, LEFT, LEVELS, RIGHT, SAME, check, check_pair, make_task


@settings(derandomize=True, max_examples=600, deadline=None, database=None)
@given(
    st.sampled_from(EXERCISES), st.sampled_from(list(LEVELS)), st.integers(), st.none() | st.integers(1, 10)
)
def test_a_question_is_repeatable_within_its_level_and_has_one_right_answer(exercise, level, seed, wanted):
    task = make_task(exercise, level=level, seed=seed, wanted=wanted)
    top = LEVELS[level].top
    assert task == make_task(exercise, level=level, seed=seed, wanted=wanted)
    assert 1 <= task.number <= top and task.other <= top
    if exercise == "match":
        assert sorted(task.numerals) == sorted(task.quantities) == sorted(set(task.numerals))
        assert len(task.numerals) == 3 and max(task.numerals) <= top
        return
    if exercise == "compare":
        truth = LEFT if task.number > task.other else RIGHT if task.number < task.other else SAME
    else:
        truth = {"more": task.number + 1, "less": task.number - 1, "ten": 10 - task.number}.get(
            task.form, task.number
        )
    assert [choice for choice in task.choices if check(task, choice) is None] == [truth]


@pytest.mark.parametrize("exercise", ["how-many", "give", "quick-look", "compare"])
def test_the_place_of_the_answer_says_nothing(exercise):
    tasks = [make_task(exercise, level=3, seed=seed) for seed in range(3000)]
    answers = Counter(task.answer for task in tasks)
    assert len({task.choices for task in tasks}) == 1
    assert len(answers) >= 3 and max(answers.values()) < 1.2 * min(answers.values())


def test_a_quantity_lies_below_its_numeral_no_more_often_than_by_chance():
    tasks = [make_task("match", level=5, seed=seed) for seed in range(3000)]
    assert sum(task.numerals[0] == task.quantities[0] for task in tasks) / 3000 == pytest.approx(
        1 / 3, abs=0.03
    )


@pytest.mark.parametrize("exercise", EXERCISES)
def test_a_wanted_number_comes_back(exercise):
    for seed in range(30):
        task = make_task(exercise, level=5, seed=seed, wanted=7)
        assert 7 in (task.number, task.other)


def test_a_slip_means_counting_together_and_far_off_the_ten_frame():
    task = make_task("how-many", level=5, seed=0, wanted=7)
    assert [check(task, said) for said in (5, 6, 7, 8, 9)] == ["frame", "together", None, "together", "frame"]
    assert check_pair(7, 7, said_pair=True) is check_pair(7, 6, said_pair=False) is None
    assert check_pair(7, 7, said_pair=False) == check_pair(7, 6, said_pair=True) == "together"
    assert check_pair(7, 2, said_pair=True) == "frame"


def test_a_bad_exercise_or_level_is_named():
    with pytest.raises(ValueError, match="exercise must be one of how-many"):
        make_task("sums", level=1, seed=0)
    with pytest.raises(ValueError, match="level must be"):
        make_task("give", level=7, seed=0)
