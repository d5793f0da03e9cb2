"""Simulated children go along the path."""

from collections import Counter

import pytest

from numdino.exercises.counting import LEVELS
from numdino.exercises.progress import LONGEST_LOOK, SHORTEST_LOOK, Answer, Progress
from numdino.exercises.skills import SKILLS, skill_shown, skills_at
from tests.children import SITTING, TERM, after, answers, confuses, guesses, knows_all, slips, sure_to


def standings(progress):
    return {skill: progress.standing(skill) for skill in SKILLS}


@pytest.mark.parametrize("seed", range(4))
def test_a_child_who_guesses_for_a_term_stays_at_the_start(seed):
    progress = after(guesses, TERM, seed)
    assert (progress.level, progress.confusions) == (1, [])
    assert progress.next_skill.level == 1 and progress.standing(progress.next_skill) == "needs help"


def test_weeks_of_guessing_do_not_hold_her_back_once_she_can_count():
    assert after(knows_all, 30, progress=after(guesses, 500)).level >= 3


@pytest.mark.parametrize("seed", range(4))
def test_a_child_who_is_sure_only_to_five_is_found_to_be_so(seed):
    progress = Progress()
    given = list(answers(sure_to(5), progress, 10 * SITTING, seed))
    expected = {
        s: "secure" if s.level < 5 else "needs help" if s.level == 5 else "not asked enough" for s in SKILLS
    }
    assert (progress.level, standings(progress)) == (5, expected)
    assert sum(answer.said == answer.truth for answer in given[-200:]) > 100, (
        "she fails more than she succeeds"
    )


@pytest.mark.parametrize(("one", "other"), [(2, 3), (4, 5), (6, 9), (7, 8), (13, 15), (16, 19)])
def test_a_child_who_confuses_two_numbers_is_reported_for_those_two(one, other):
    progress = after(confuses(one, other), 6 * SITTING)
    assert [confusion[:2] for confusion in progress.confusions] == [(one, other), (other, one)]
    assert progress.skills[progress.next_skill].missed_numbers == [one, other]
    assert set() < set(progress.keeps_missing) <= {one, other}


def test_a_child_who_knows_it_all_gets_ahead_quickly_and_no_number_is_left_out():
    progress, counted, reached = Progress(), set(), {}
    for answer in answers(knows_all, progress, 160):
        counted |= {answer.number} if answer.exercise == "how-many" else set()
        assert progress.level == 1 or counted >= set(LEVELS[progress.level - 1].numbers)
        reached.setdefault(progress.level, progress.answered)
    assert reached[5] <= 24 and reached[10] <= 66
    assert counted == set(range(21)) and progress.next_skill is None


@pytest.mark.parametrize("seed", range(3))
def test_slips_neither_stop_her_nor_pass_for_confusions(seed):
    progress = after(slips, 10 * SITTING, seed)
    assert (progress.level, progress.confusions) == (len(LEVELS), [])
    assert list(standings(progress).values()).count("secure") >= len(SKILLS) - 2


def test_old_skills_come_back_and_one_that_she_has_lost_is_noticed():
    progress = after(knows_all, 160)
    later = list(answers(knows_all, progress, 3 * SITTING))
    assert {skill_shown(*answer[:3]) for answer in later} >= set(SKILLS)

    def forgot_the_line(task, _rng):
        return task.answer + (task.exercise == "line")

    after(forgot_the_line, 4 * SITTING, progress=progress)
    lost = {skill.exercise for skill, standing in standings(progress).items() if standing == "needs help"}
    assert (lost, progress.level) == ({"line"}, len(LEVELS))


def test_one_hard_skill_does_not_keep_her_from_counting_further():
    progress = after(lambda task, _rng: task.answer + (task.exercise == "hiding"), 10 * SITTING)
    assert progress.level == len(LEVELS) and progress.next_skill.exercise == "hiding"


def test_a_stored_level_is_where_she_goes_on_and_easier_questions_follow_if_it_was_luck():
    assert next(answers(knows_all, Progress(level=6), 1))[:2] == ("how-many", 6)
    progress = Progress(level=6)
    levels = Counter(answer.level for answer in list(answers(sure_to(3), progress, 4 * SITTING))[-SITTING:])
    assert levels[5] + levels[6] < SITTING / 4 and progress.next_skill.level == 3


def test_right_answers_about_some_numbers_do_not_make_a_skill_secure():
    progress, counting = Progress(level=5), skills_at(5)[0]
    for number in [6, 7, 8, 9] * 5:
        progress.note(Answer("how-many", 5, number, number, number))
    assert (progress.level, progress.standing(counting)) == (5, "not asked enough")
    progress.note(Answer("how-many", 5, 10, 10, 10))
    assert progress.standing(counting) == "secure"


def test_the_look_is_longer_after_a_miss_within_bounds():
    progress = Progress()
    for said, bound in ((1, LONGEST_LOOK), (2, SHORTEST_LOOK)):
        for _ in range(50):
            progress.note(Answer("quick-look", 1, 2, 2, said))
        assert progress.look == bound


def test_two_numbers_swapped_both_ways_are_named_after_five_swaps_and_guesses_hardly_ever():
    progress = Progress()
    for number in (2, 3, 2, 3, 2):
        assert not progress.confusions
        progress.note(Answer("how-many", 1, number, number, 5 - number))
    assert progress.confusions == [(2, 3, 3), (3, 2, 2)]
    assert sum(bool(after(guesses, 12, seed).confusions) for seed in range(200)) <= 4
