import json
from datetime import date, timedelta
from pathlib import Path

import pytest

from numdino.exercises.progress import Answer, Progress
from numdino.exercises.skills import SKILLS, skills_at
from numdino.pupils.counting_log import days_counted, progress_of, rounds_finished, weeks_of, with_answer
from numdino.pupils.old_work import old_record
from numdino.pupils.record import Record
from tests.children import SITTING, answers, confuses, guesses, knows_all, record_of, slips

MONDAY = date(2026, 9, 7)
SAMPLES = Path(__file__).parents[1] / "samples"


def day(number):
    return MONDAY + timedelta(days=number)


@pytest.mark.slow
def test_a_term_fits_in_40_kb_and_an_answer_rewrites_a_small_entry():
    days = [day(number) for number in range(84) if number % 7 < 5]
    record = record_of([(slips, one, SITTING) for one in days], device="0123abcd")
    assert len(json.dumps(record.entries)) < 40_000 and max(map(len, record.entries.values())) < 500
    assert (progress_of(record).answered, rounds_finished(record)) == (60 * SITTING, 60 * SITTING // 6)
    assert days_counted(record) == days


def test_the_log_gives_back_what_was_noted_whichever_tablet_she_takes():
    record, noted = Record(), Progress()
    for number, answer in enumerate(answers(slips, noted, 250)):
        device = "ab"[number // 17 % 2]
        record.write(*with_answer(record, device, answer, MONDAY), device)
    assert progress_of(record) == noted


def test_work_done_apart_all_counts_and_no_level_is_lost():
    shared = record_of([(knows_all, MONDAY, 12)])
    school = record_of([(knows_all, day(1), 30)], record=Record(dict(shared.entries)))
    home = record_of([(guesses, day(1), 30)], record=Record(dict(shared.entries)), device="phone")
    level = progress_of(school).level
    one, other = Record(school.entries | {}), Record(home.entries | {})
    one.merge(home)
    other.merge(school)
    assert progress_of(one) == progress_of(other)
    assert (progress_of(one).answered, rounds_finished(one), progress_of(one).level) == (72, 12, level)


def test_no_clock_decides_what_she_knows():
    given = list(answers(slips, Progress(), 150))
    found = []
    for days in ([MONDAY] * 3, [date(2099, 1, 1), MONDAY, date(1970, 1, 1)]):
        record = Record()
        for number, answer in enumerate(given):
            device = "abc"[number // 50]
            record.write(*with_answer(record, device, answer, days[number // 50]), device)
        found.append((progress_of(record), weeks_of(record, day(3))))
    assert found[0] == found[1]


def test_the_weeks_show_when_a_skill_became_secure():
    record = record_of([(confuses(2, 3), day(0), 30), (confuses(2, 3), day(4), 30), (knows_all, day(15), 40)])
    weeks = weeks_of(record, day(30))
    assert [(week.monday, week.answers, week.standings[SKILLS[0]]) for week in weeks] == [
        (day(0), 60, "needs help"),
        (day(14), 40, "secure"),
    ]


@pytest.mark.parametrize("version", [{"version": 1}, {"version": 2, "from_link": [[1, 2]]}])
def test_a_stored_level_and_its_numbers_keep_their_meaning(version):
    old = {"id": "abc", "level": 5, "run": -1, "look": 900, "due": [6]} | version
    old["recent"] = [[n, [n != 6] * 3] for n in (1, 2, 3, 6)]
    old["answers"] = [[1, 1, 3], [2, 2, 3], [3, 3, 3], [6, 9, 4]]
    record = old_record({"progress:fox": json.dumps(old)})
    record.write(*with_answer(record, "tablet", Answer("give", 5, 7, 7, 7), MONDAY), "tablet")
    progress = progress_of(record, "new")
    assert (progress.id, progress.level, progress.look, progress.secure) == ("abc", 5, 900, [1, 2, 3])
    assert (progress.confusions, progress.answers.total()) == ([(6, 9, 4)], 14)
    assert [progress.standing(skills_at(level)[0]) for level in (1, 5)] == ["secure", "needs help"]


def test_a_page_that_cannot_be_read_is_passed_over_and_kept():
    record = record_of([(knows_all, MONDAY, 6)])
    record.write(
        "count:1", {"version": 1, "level": 1, "rounds": 0, "days": [["2026-09-08", "zzzzz"]]}, "tablet"
    )
    damaged = record.entries["count:1@tablet"]
    record_of([(knows_all, day(2), 6)], record=record)
    assert (progress_of(record).answered, record.entries["count:1@tablet"]) == (12, damaged)


def test_the_sample_of_version_1_opens():
    record = Record.from_data(json.loads((SAMPLES / "counting-log-v1.json").read_text("utf-8")))
    progress = progress_of(record)
    assert (progress.level, progress.answered, rounds_finished(record)) == (5, 120, 20)
    assert [confusion[:2] for confusion in progress.confusions] == [(6, 9), (9, 6)]
