"""A number as a student types it."""

import re
import reprlib
import unicodedata
from collections.abc import Callable, Collection
from fractions import Fraction
from typing import NamedTuple

from numdino.exercises.phrases import NOT_A_NUMBER, ONE_NUMBER, numbers_in
from numdino.exercises.working import CALCULATION, worked_out
from numdino.exercises.writing import decimal
from numdino.language import N_, _

LONGEST = 80
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_SIGNS = _FULL_WIDTH | str.maketrans("−–⁄∕÷’。⋅∙", "--///'.··") | {ord("…"): "..."}
_THOUSANDS_OR_DECIMAL = r"[1-9]\d{0,2}[.,']\d{3}"
_POWERS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
EITHER = N_("{text} could mean {one} or {other}. Type the one that you mean.")


class Reading(NamedTuple):
    value: Fraction
    step: Fraction
    """What its last digit other than a final 0 is worth, up to 1. It is 0 for a fraction such as 1/3."""
    is_exact: bool = False
    """Whether it says that it is not rounded, as 0.040 and 4/100 do."""
    in_percent: bool = False
    is_doubtful: bool = False
    """Whether it was spelled out beside words that we do not know, as in "one thrid"."""

    def times(self, scale: Fraction) -> "Reading":
        return self._replace(value=self.value * scale, step=self.step * abs(scale))


def read_number(text: str) -> Fraction:
    """The Fraction that a student means by `text`, read as a question reads her answer.

    A ValueError says why `text` is unreadable, or ambiguous as "1,000" is.

    >>> read_number("1 in 30"), read_number("p = 25%"), read_number("one quarter")
    (Fraction(1, 30), Fraction(1, 4), Fraction(1, 4))
    """
    return _guessed(text, None)


def read_guess(text: str, *, is_chance: bool, most: Fraction | float | None) -> Fraction:
    """A prediction from 0 to `most`. A ValueError tells the student what to change."""
    most = 1 if is_chance else most
    guess = _guessed(text, most)
    if most is None or 0 <= guess <= most:
        return guess
    if is_chance:
        raise ValueError(_("A chance lies between 0 and 1. If you mean a percentage, add the % sign."))
    raise ValueError(_("Guess a number from 0 to {most}.", most=decimal(most, 6)))


def _guessed(text: str, most: Fraction | float | None) -> Fraction:
    """With no answer to go by, the likeliest meaning that is not above `most`."""

    def choose(side: str) -> Reading:
        readings = _meanings(side, None, [100] if most == 100 and "%" in side else [])
        possible = [reading for reading in readings if most is None or 0 <= reading.value <= most]
        if len(possible) > 1 and re.fullmatch(_THOUSANDS_OR_DECIMAL, side):
            return _read(side)
        return (possible or readings)[0]

    guess = _agreed(text, choose)
    if guess.is_doubtful:
        raise ValueError(_(ONE_NUMBER))
    return guess.value


def read_answer(text: str, answer: Fraction, totals: Collection[int]) -> Reading:
    """Of the things that `text` can mean, the nearest to `answer`, which may count some out of a total."""

    def distance(reading: Reading) -> Fraction:
        return abs(reading.value - answer) / (abs(reading.value) + abs(answer) or 1)

    return _agreed(text, lambda side: min(_meanings(side, answer, totals), key=distance))


def _agreed(text: str, choose: Callable[[str], Reading]) -> Reading:
    """The most exact side of an equation, if the others are that number too, or that number rounded."""
    sides, is_doubtful = numbers_in(_tidied(text))
    readings = [choose(side) for side in sides if not _is_working(side, sides)] or [_read(sides[-1])]
    best = min(readings, key=lambda reading: reading.step)
    for value, step, *_unused in readings + [_worked_out(side) for side in sides if _is_working(side, sides)]:
        off, size = abs(value - best.value), abs(best.value)
        if off > size / 10**12 and not off < min(max(step, best.step), size / 3):
            raise ValueError(_("Those are not the same number. Type only the one that you mean."))
    return best._replace(is_doubtful=is_doubtful)


def _is_working(side: str, sides: list[str]) -> bool:
    is_calculation = re.search(rf"{CALCULATION}|[\d)] ?: ?[\d(]|/.*/|/ ?\(", side)
    return len(sides) > 1 and bool(is_calculation) and not re.match(r"0·|\d+·\d+ ?%", side)


def _worked_out(side: str) -> Reading:
    value = worked_out(side, lambda number: _read(number).value)
    return _read(side) if value is None else Reading(value, Fraction(0))


def _meanings(text: str, answer: Fraction | None, totals: Collection[int]) -> list[Reading]:
    """The likeliest comes first."""
    if split := re.fullmatch(r"(\d\d) ?/ ?(\d\d)", text):
        one, other = Fraction(int(split[1]), 100), Fraction(int(split[1]), int(split[2]) or 1)
        if int(split[1]) + int(split[2]) == 100 and answer == (other if other == 1 else one):
            raise ValueError(_(EITHER, text=text, one=f"{split[1]}%", other=other))
        text = "1/2" if other == 1 and split[1] == "50" else text
    # The raised dot is a decimal point in Britain, and a times sign in Germany.
    dotted = re.fullmatch(r"(\d+)·\d+( ?%)?", text)
    if dotted and (dotted[2] or int(dotted[1]) in (0, int(answer or 0))):
        text = text.replace("·", ".")
    if re.fullmatch(_THOUSANDS_OR_DECIMAL, text):
        return [_read(re.sub("[,']", ".", text)), _read(re.sub("[.,']", "", text))]
    if endless := re.fullmatch(r"(-?\d*[.,]\d*?)(\d+?)(\2*) ?\.{2,}( ?%|)", text):
        start, block, again, sign = endless.groups()
        start, block = (start, block) if again else (start + block[:-1], block[-1])
        cut = _read(f"{start}{block}{again}5{sign}")
        rounded = _read(f"{start}{block}{again}0{sign}")._replace(is_exact=False)
        readings = [r._replace(step=10 * cut.step) for r in (_read(f"{start}({block}){sign}"), cut, rounded)]
    else:
        readings = [_read(text)]
    below = re.search(r"/ ?([\d ,]+)$", text)
    scales = [total for total in totals if below and _term(below[1]) == total]
    if 100 in totals and (readings[0].in_percent or 0 < readings[0].value < 1):
        scales.append(100)
    return [reading.times(Fraction(scale)) for scale in scales for reading in readings] + readings


def _tidied(text: str) -> str:
    if not isinstance(text, str):
        raise ValueError(f"read_number needs text, not {reprlib.repr(text)}")
    text = " ".join(text.split())
    if not text:
        raise ValueError(_("Type a number first: a fraction (3/4), a decimal (0.75) or a percentage (75%)."))
    if len(text) > LONGEST:
        raise ValueError(_("That is too long: a number here has at most {most} characters.", most=LONGEST))
    # Full Unicode normalising would turn 1½ into 11/2, and 2² into 22.
    text = re.sub("[¼-¾⅐-⅞]", lambda found: " " + unicodedata.normalize("NFKC", found[0]), text)
    text = re.sub("⁻?[⁰¹²³⁴-⁹]+", lambda found: "^" + found[0].translate(_POWERS), text)
    return " ".join(text.translate(_SIGNS).lower().split())


def _read(text: str) -> Reading:
    sign = -1 if text.startswith("-") else 1
    text, percent = re.subn(r" ?(?:%|per ?cent)$", "", re.sub(r"^[-+] ?", "", text))
    # As Python prints a small number.
    text, _e, power = text.partition("e") if re.fullmatch(r"[\d.]+e-\d\d?", text) else (text, "", "0")
    reading = _unsigned(text, in_percent=bool(percent)).times(
        sign * Fraction(10) ** (int(power) - 2 * percent)
    )
    # 90% and 0.90 are as good as 0.9.
    step = reading.step
    while 0 < step < 1 and reading.value % (10 * step) == 0:
        step *= 10
    return reading._replace(step=step, in_percent=bool(percent))


def _unsigned(text: str, *, in_percent: bool) -> Reading:
    if re.search(r"\d ?e ?[-+]?\d", text):
        raise ValueError(_("Write the number out in digits, without an e."))
    if re.fullmatch(r"\d+ ?(?::|to) ?\d+", text):
        raise ValueError(
            _("That could be odds, or it could be a fraction. Write a fraction with /, as in 3/4.")
        )
    if re.search(CALCULATION, text):
        raise ValueError(_("That is a calculation. Work it out, and type the one number that it comes to."))
    parts = re.split(r" ?(?:/|out of|in|of) ?", text)
    if len(parts) == 1:
        return _decimal(text, comma_is_point=in_percent)
    if len(parts) > 2:
        raise ValueError(_("A fraction has one number above the line and one below, as in 3/4."))
    top, bottom = parts
    mixed = re.fullmatch(r"(\d+) (\d\d?)", top) if "/" in text else None
    above, below = _term(mixed[2] if mixed else top), _term(bottom)
    if not below:
        raise ValueError(_("Nothing can be divided by 0. Check the bottom of your fraction."))
    if mixed and above >= below:
        raise ValueError(_("There is a gap between two digits. Is that one number or two?"))
    # "33 out of 100" is as rounded as 33% is.
    step = 1 / below if below in (100, 1000) and above.denominator == 1 else Fraction(0)
    return Reading((int(mixed[1]) if mixed else 0) + above / below, step, is_exact=True)


def _term(text: str) -> Fraction:
    # Nobody writes three decimals inside a fraction, so there a comma marks the thousands.
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        text = text.replace(",", "")
    elif re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):
        raise ValueError(
            _("{text} could be thousands or a decimal. Write the fraction with digits only.", text=text)
        )
    return _decimal(text, comma_is_point=True).value


def _decimal(text: str, *, comma_is_point: bool) -> Reading:
    text = re.sub(r" ?([.,]) ?", r"\1", text)
    # An apostrophe marks thousands in Switzerland, and the decimal point in Spain.
    if re.fullmatch(r"(?![1-9]\d{0,2}'\d{3}$)\d+'\d+", text):
        text = text.replace("'", ".")
    if recurring := re.fullmatch(r"(\d*)[.,](\d*)\((\d+)\)", text):
        whole, start, block = recurring.groups()
        digits = int(f"0{whole}{start}") + Fraction(int(block), 10 ** len(block) - 1)
        return Reading(digits / 10 ** len(start), Fraction(0), is_exact=True)
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text) and not comma_is_point:
        thousands, point = text.replace(",", ""), text.replace(",", ".")
        raise ValueError(_(EITHER, text=text, one=thousands, other=point))
    found = re.fullmatch(r"(?P<whole>\d*)(?:[.,](?P<part>\d*))?", text) or re.fullmatch(
        r"(?P<whole>[1-9]\d{0,2}(?P<gap>[ ,.'])\d{3}(?:(?P=gap)\d{3})*)(?:(?!(?P=gap))[.,](?P<part>\d+))?",
        text,
    )
    if not found or not (found["whole"] or found["part"]):
        if re.fullmatch(r"[\d.,]+(?: [\d.,]+)+", text):
            raise ValueError(_("There is a gap between two digits. Is that one number or two?"))
        raise ValueError(_(NOT_A_NUMBER))
    part = found["part"] or ""
    step = Fraction(1, 10 ** len(part))
    return Reading(int(re.sub(r"\D", "", found["whole"]) + part) * step, step, is_exact=part.endswith("0"))
