import json

from numdino.exercises.progress import LONGEST_LOOK, SHORTEST_LOOK, Progress


def level_after(answers, level=3):
    progress = Progress(level=level)
    for answer in answers:
        progress.note_question(2, right=answer == "+")
    return progress.level


def test_the_level_rises_after_three_right_and_falls_after_two_missed():
    assert [level_after(answers) for answers in ("++", "+++", "++-++", "-", "--", "-+-")] == [
        3,
        4,
        3,
        3,
        2,
        3,
    ]
    assert (level_after("+" * 30), level_after("-" * 30)) == (6, 1)


def test_a_missed_number_comes_back_but_not_at_once_and_only_until_it_is_right():
    progress = Progress(level=5)
    progress.note_question(7, right=False)
    assert (progress.wanted(just_asked=7), progress.wanted(just_asked=2)) == (None, 7)
    progress.note_question(7, right=True)
    assert progress.wanted(just_asked=2) is None


def test_a_missed_number_waits_while_it_is_above_the_level():
    assert Progress(level=1, due=[7, 2]).wanted(just_asked=None) == 2


def test_the_look_is_longer_after_a_miss_within_bounds():
    progress = Progress()
    before = progress.look
    progress.note_look(right=False)
    assert progress.look > before
    for right, bound in ((False, LONGEST_LOOK), (True, SHORTEST_LOOK)):
        for _ in range(50):
            progress.note_look(right=right)
        assert progress.look == bound


def test_the_summary_tells_secure_numbers_from_confused_ones():
    progress = Progress()
    for number, said in [(3, 2), (3, 3), (3, 3), (3, 3), (6, 9), (6, 9), (6, 6), (7, 8), (1, 1)]:
        progress.note_answer(number, said)
    assert (progress.secure, progress.practising) == ([3], [1, 6, 7])
    assert progress.confusions == [(6, 9, 2), (7, 8, 1)]
    assert Progress.from_data(json.loads(json.dumps(progress.to_data()))) == progress
