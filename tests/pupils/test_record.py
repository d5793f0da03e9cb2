"""Merge: order and repeats do not matter, no clock decides, and work done apart all counts."""

import json
import random

import pytest

from numdino.pupils.record import Record, is_entry


def merged(*records):
    whole = Record()
    for record in records:
        whole.merge(record)
    return whole


def test_work_done_apart_on_two_devices_all_counts():
    school, home = Record(), Record()
    school.write("question:a", "first", "school")
    home.write("question:a", "second", "home")
    assert sorted(merged(school, home).all("question:a", str)) == ["first", "second"]


def test_a_correction_wins_whichever_copy_comes_last():
    record = Record()
    record.write("question:a", "a long wrong answer", "one")
    early = merged(record)
    record.write("question:a", "right", "one")
    assert (
        merged(early, record).all("question:a", str)
        == merged(record, early).all("question:a", str)
        == ["right"]
    )


def test_what_she_does_after_seeing_another_devices_work_is_later():
    record = Record()
    for number in range(5):
        record.write("name", number, "z")
    record.write("name", 5, "a")
    assert record.latest("name", int) == 5


def test_writing_the_same_again_is_no_news():
    record = Record()
    record.write("name", 1, "a")
    before = merged(record)
    record.write("name", 1, "a")
    assert not before.merge(record)


def test_two_texts_of_one_step_merge_alike_in_any_order():
    copies = [Record({"name@a": json.dumps([3, name])}) for name in ("Ada", "Bea", "Adalind")]
    assert len({str(merged(*random.Random(seed).sample(copies, 3))) for seed in range(20)}) == 1


def test_a_key_is_not_taken_for_a_longer_one_and_bad_data_is_passed_over():
    record = Record({"question:a@x": "[1,1]", "question:a@b@x": "[2,2]", "question:a@y": "[3,{broken"})
    assert record.all("question:a", int) == [1]
    assert list(record.under("question:", int)) == [("a", 1), ("a@b", 2)]


def test_only_the_keys_of_the_table_can_be_written():
    with pytest.raises(ValueError, match="'sound' is not among the keys"):
        Record().write("sound", 1, "a")


@pytest.mark.parametrize(("name", "text"), [("a", "[1,1]"), ("a@b", "1"), ("a@b", "[x,1]"), ("a@b", None)])
def test_what_cannot_be_merged_is_no_entry(name, text):
    assert not is_entry(name, text)
