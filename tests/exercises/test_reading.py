from fractions import Fraction as F

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from numdino.exercises import read_number
from numdino.exercises.exercise import exercise


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1/30", F(1, 30)),
        ("2/60", F(1, 30)),
        (" 1 / 30 ", F(1, 30)),
        ("1 in 30", F(1, 30)),
        ("1 Out Of 30", F(1, 30)),
        ("1⁄30", F(1, 30)),
        ("0.033", F(33, 1000)),
        ("0,033", F(33, 1000)),
        (".033", F(33, 1000)),
        ("0 . 033", F(33, 1000)),
        ("3.3%", F(33, 1000)),
        ("3,3 %", F(33, 1000)),
        ("3,3\xa0%", F(33, 1000)),
        ("3.3 per cent", F(33, 1000)),
        ("≈ 0.5", F(1, 2)),
        ("½", F(1, 2)),
        ("1½", F(3, 2)),
        ("33 1/3 %", F(1, 3)),
        ("−2", F(-2)),
        ("1 800", F(1800)),
        ("1,000,000", F(10**6)),
        ("1/1,000", F(1, 1000)),
        ("1.234,5", F(2469, 2)),
        ("1.000", F(1)),
        ("1'800", F(1800)),
        ("one quarter", F(1, 4)),
        ("p = 1/4", F(1, 4)),
    ],
)
def test_a_number_reads_as_students_type_it(text, value):
    assert read_number(text) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Type a number"),
        ("1,000", "could mean 1000 or 1.000"),
        ("1/0", "divided by 0"),
        ("1e999999999", "without an e"),
        ("9" * 5000, "too long"),
        ("1:30", "odds"),
        ("1/2/3", "one number above the line"),
        ("4/5 * 1/24", "calculation"),
        ("1 30", "gap between two digits"),
        ("2²", "calculation"),
        ("9^9^9^9 = 1", "calculation"),
        ("two fiths", "just one number"),
        ("nan", "does not read as a number"),
        ("__import__('os')", "does not read as a number"),
        (None, "needs text"),
    ],
)
def test_what_is_unreadable_or_ambiguous_says_why(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_number(text)


@settings(derandomize=True, max_examples=500)
@given(st.text("0123456789 .,/%-+einof½'٣²") | st.text())
def test_any_text_gives_a_fraction_or_a_sentence(text):
    try:
        assert isinstance(read_number(text), F)
    except ValueError as error:
        # Ours are sentences for a student, which Python's own are not.
        assert str(error).endswith((".", "?"))


@settings(derandomize=True)
@given(st.fractions(-1000, 1000, max_denominator=10_000))
def test_a_fraction_reads_back(value):
    assert read_number(str(value)) == value


PARTNER = exercise("", "The partner?", answer=F(1, 24), mistakes={F(1, 25): "The first tile is up."})


@pytest.mark.parametrize(
    ("text", "kind", "message"),
    [
        ("2/48", "right", "Right!"),
        ("0.042", "right", "1/24"),
        ("4,17 %", "right", "1/24"),
        ("0.04", "unclear", "Give a fraction, or more digits"),
        ("4%", "unclear", "Give a fraction, or more digits"),
        ("0.040", "wrong", "The first tile is up."),
        ("1/25", "wrong", "The first tile is up."),
        ("0.0416", "unclear", "rounded the last digit"),
        ("4.2", "unclear", "add the % sign"),
        ("1/0", "unclear", "divided by 0"),
        ("0", "wrong", "too low"),
        ("1/23", "wrong", "too high"),
        ("3/2", "wrong", "between 0"),
    ],
)
def test_a_rounded_answer_is_right_unless_it_fits_a_mistake_too(text, kind, message):
    verdict = PARTNER.check(text)
    assert verdict.kind == kind
    assert message in verdict.message


def test_a_near_certainty_is_not_fairly_rounded_to_one():
    assert exercise("", "No pair?", answer=F(29, 30)).check("1").kind == "wrong"
