"""A number as a student types it."""

import re
import reprlib
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from numdino.exercises.writing import decimal, message

LONGEST = 40
_SIGNS = str.maketrans("−–⁄∕÷％，．’", "--///%,.'")


class Reading(NamedTuple):
    value: Fraction
    step: Fraction
    """What its last digit is worth. It is 0 for a fraction, which nobody has rounded."""


def read_number(text: str) -> Fraction:
    """A fraction, decimal, percentage or "1 in 30". A ValueError says why text is unreadable or ambiguous."""
    return read(text).value


def read_guess(text: str, *, is_chance: bool, most: Fraction | float | None) -> Fraction:
    """A prediction from 0 to `most`. A ValueError tells the student what to change."""
    guess = read_number(text)
    if is_chance and not 0 <= guess <= 1:
        raise ValueError(message("A chance lies between 0 and 1. If you mean a percentage, add the % sign."))
    if most is not None and not 0 <= guess <= most:
        raise ValueError(message("Guess a number from 0 to {most}.", most=decimal(most, 6)))
    return guess


def read(text: str) -> Reading:
    if not isinstance(text, str):
        raise ValueError(f"read_number needs text, not {reprlib.repr(text)}")
    text = _tidied(text)
    if not text:
        raise ValueError(
            message("Type a number first: a fraction (3/4), a decimal (0.75) or a percentage (75%).")
        )
    if len(text) > LONGEST:
        raise ValueError(
            message("That is too long: a number here has at most {most} characters.", most=LONGEST)
        )
    text = re.sub(r"^(?:[=≈~]|about|roughly) ?", "", text)
    sign = -1 if text.startswith("-") else 1
    text, percent = re.subn(r" ?(?:%|per ?cent)$", "", re.sub(r"^[-+] ?", "", text))
    value, step = _unsigned(text, in_percent=bool(percent))
    scale = 100 if percent else 1
    return Reading(sign * value / scale, step / scale)


def _tidied(text: str) -> str:
    # Full Unicode normalising would turn 1½ into 11/2, and 2² into 22.
    text = " ".join(text.split())[: 2 * LONGEST]
    text = re.sub("[¼-¾⅐-⅞]", lambda found: " " + unicodedata.normalize("NFKC", found[0]), text)
    return " ".join(text.lower().translate(_SIGNS).split())


def _unsigned(text: str, *, in_percent: bool) -> Reading:
    if re.search(r"\d ?e ?[-+]?\d", text):
        raise ValueError(message("Write the number out in digits, without an e."))
    if re.fullmatch(r"\d+ ?(?::|to) ?\d+", text):
        raise ValueError(
            message("That could be odds, or it could be a fraction. Write a fraction with /, as in 3/4.")
        )
    if re.search(r"\d ?[-+*×x·^] ?\d", text):
        raise ValueError(
            message("That is a calculation. Work it out, and type the one number that it comes to.")
        )
    parts = re.split(r" ?(?:/|out of|in|of) ?", text)
    if len(parts) == 1:
        return _decimal(text, comma_is_point=in_percent)
    if len(parts) > 2:
        raise ValueError(message("A fraction has one number above the line and one below, as in 3/4."))
    top, bottom = parts
    mixed = re.fullmatch(r"(\d+) (\d\d?)", top) if "/" in text else None
    above, below = _term(mixed[2] if mixed else top), _term(bottom)
    if not below:
        raise ValueError(message("Nothing can be divided by 0. Check the bottom of your fraction."))
    if mixed and above >= below:
        raise ValueError(message("There is a gap between two digits. Is that one number or two?"))
    return Reading((int(mixed[1]) if mixed else 0) + above / below, Fraction(0))


def _term(text: str) -> Fraction:
    # Nobody writes three decimals inside a fraction, so there a comma marks the thousands.
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        text = text.replace(",", "")
    elif re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):
        raise ValueError(
            message("{text} could be thousands or a decimal. Write the fraction with digits only.", text=text)
        )
    return _decimal(text, comma_is_point=True).value


def _decimal(text: str, *, comma_is_point: bool) -> Reading:
    text = re.sub(r" ?([.,]) ?", r"\1", text)
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text) and not comma_is_point:
        thousands, point = text.replace(",", ""), text.replace(",", ".")
        raise ValueError(
            message(
                "{text} could mean {thousands} or {point}. Type the one that you mean.",
                text=text,
                thousands=thousands,
                point=point,
            )
        )
    found = re.fullmatch(r"(?P<whole>\d*)(?:[.,](?P<part>\d*))?", text) or re.fullmatch(
        r"(?P<whole>[1-9]\d{0,2}(?P<gap>[ ,.'])\d{3}(?:(?P=gap)\d{3})*)(?:(?!(?P=gap))[.,](?P<part>\d+))?",
        text,
    )
    if not found or not (found["whole"] or found["part"]):
        if re.fullmatch(r"[\d.,]+(?: [\d.,]+)+", text):
            raise ValueError(message("There is a gap between two digits. Is that one number or two?"))
        raise ValueError(
            message(
                "That does not read as a number. "
                "Type a fraction (3/4), a decimal (0.75) or a percentage (75%)."
            )
        )
    part = found["part"] or ""
    step = Fraction(1, 10 ** len(part))
    return Reading(int(re.sub(r"\D", "", found["whole"]) + part) * step, step)
