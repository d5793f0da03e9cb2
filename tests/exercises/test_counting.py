import zlib
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from numdino.exercises.counting import EXERCISES, LEFT, LEVELS, RIGHT, SAME, check, check_pair, make_task
from numdino.exercises.skills import SKILLS, skill_shown


@settings(derandomize=True, max_examples=600, deadline=None, database=None)
@given(
    st.sampled_from(EXERCISES), st.sampled_from(list(LEVELS)), st.integers(), st.none() | st.integers(0, 20)
)
def test_a_question_is_repeatable_within_its_level_and_has_one_right_answer(exercise, level, seed, wanted):
    task = make_task(exercise, level=level, seed=seed, wanted=wanted)
    top = max(LEVELS[level].top, 15 * (exercise == "ten-and"))
    assert task == make_task(exercise, level=level, seed=seed, wanted=wanted)
    assert all(0 <= number <= top for number in (task.number, *task.sides, *task.numerals))
    assert task.number or level == 7 or exercise == "line"
    if exercise == "match":
        assert sorted(task.numerals) == sorted(task.quantities) == sorted(set(task.numerals))
        assert len(task.numerals) == 3 and max(task.numerals) <= top
        return
    if exercise == "compare":
        left, right = task.sides
        truth = LEFT if left > right else RIGHT if left < right else SAME
    elif exercise == "hiding":
        assert 0 <= (truth := task.answer) <= task.number
    else:
        number = task.number
        truth = {"more": number + 1, "less": number - 1, "ten": 10 - number, "part": number - 10}.get(
            task.form, number
        )
    if exercise == "line":
        assert (
            task.numerals == tuple(range(task.numerals[0], task.numerals[-1] + 1)) and truth in task.numerals
        )
        assert set(task.choices) - set(task.numerals), "the one numeral that is not on the line is the answer"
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


@pytest.mark.parametrize("skill", SKILLS, ids=str)
def test_every_number_of_a_skill_can_be_asked_and_counts_for_that_skill(skill):
    for number in skill.numbers:
        for seed in range(10):
            task = make_task(skill.exercise, level=skill.level, seed=seed, wanted=number)
            assert (task.number, skill_shown(task.exercise, skill.level, number)) == (number, skill)


def test_a_seed_gives_the_questions_that_it_gave_when_there_were_six_levels():
    tasks = (
        make_task(name, level=level, seed=seed)
        for name in EXERCISES[:6]
        for level in range(1, 7)
        for seed in range(50)
    )
    shown = [(t.sides or t.number, t.answer, t.choices, t.form, t.numerals, t.quantities) for t in tasks]
    assert zlib.crc32(repr(shown).encode()) == 2940489914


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
        make_task("give", level=11, seed=0)
