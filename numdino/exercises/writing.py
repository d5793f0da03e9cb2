"""Numbers as the current language writes them, and messages that can be translated."""

from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from math import floor, log10
from typing import NamedTuple

from numdino.engine import Rules
from numdino.language import language as language

LARGEST_DENOMINATOR = 10_000
_MANY_DIGITS = Context(prec=1000)


class NumberStyle(NamedTuple):
    point: str
    thousands: str
    percent: str
    about: str


NUMBER_STYLES = {
    "en": NumberStyle(".", ",", "%", "about"),
    "de": NumberStyle(",", ".", "\xa0%", "etwa"),
    "fr": NumberStyle(",", "\xa0", "\xa0%", "environ"),
    "nl": NumberStyle(",", ".", "%", "ongeveer"),
    "es": NumberStyle(",", "\xa0", "\xa0%", "aprox."),
    "it": NumberStyle(",", ".", "%", "circa"),
}


class Message(str):
    """Our own plain text, in English. It keeps what `words.translated` needs."""

    template: str
    values: dict[str, object]

    def __str__(self) -> "Message":
        # So that str(error) can still be translated.
        return self


def message(template: str, **values: object) -> Message:
    """The template is the sentence's `msgid` in the catalogue `answers`."""
    text = Message(template.format(**values))
    text.template, text.values = template, values
    return text


def _to_places(value: Fraction | float, places: int) -> Decimal:
    """Half rounds up, as at school. A float's own rounding would make 2.67 of 2.675."""
    return Decimal(repr(float(value))).quantize(Decimal(10) ** -places, ROUND_HALF_UP, _MANY_DIGITS)


def fixed(value: Fraction | float, places: int = 0) -> str:
    """With that many decimal places."""
    style = NUMBER_STYLES[language.get()]
    return f"{_to_places(value, places):,f}".translate({ord("."): style.point, ord(","): style.thousands})


def counted(count: int, one: str, many: str = "") -> str:
    """A `count` and its English noun: `one`, or else `many`, which is `one` with an s unless given.

    >>> counted(1, "pair"), counted(1200, "game"), counted(2, "child", "children")
    ('1 pair', '1,200 games', '2 children')
    """
    return f"{fixed(count)} {one if count == 1 else many or one + 's'}"


def board(rules: Rules) -> str:
    dinosaurs = counted(rules.dinosaurs, "dinosaur") if rules.dinosaurs else "no dinosaurs"
    return f"{counted(rules.pairs, 'pair')} and {dinosaurs}"


def _places(value: Fraction | float, digits: int) -> int:
    return max(0, digits - 1 - floor(log10(abs(float(value))))) if float(value) else 0


def rounded(value: Fraction, digits: int = 3) -> Fraction:
    """As `decimal` writes it."""
    return Fraction(_to_places(value, _places(value, digits)))


def decimal(value: Fraction | float, digits: int = 3) -> str:
    """A `value` to so many significant `digits`, but with every digit before the point.

    >>> decimal(50 / 7), decimal(1234.6)
    ('7.14', '1,235')
    """
    places = _places(value, digits)
    text = fixed(value, places)
    return text.rstrip("0").rstrip(".,") if places else text


def percent(chance: Fraction | float, digits: int = 3) -> str:
    """A `chance` to so many significant `digits`, or more where the likely would read as certain.

    >>> percent(1 / 30), percent(0.9999)
    ('3.33%', '99.99%')
    """
    value = float(100 * Decimal(repr(float(chance))))
    while value < 100 - 1e-9 and round(value, _places(value, digits)) == 100:
        digits += 1
    return decimal(value, digits) + NUMBER_STYLES[language.get()].percent


def written(value: Fraction, *, as_chance: bool) -> str:
    """The fraction if it is short, and beside it the percentage or the decimal."""
    if value.denominator == 1:
        # With a thousands mark, it could be read as a decimal.
        return str(value)
    short, shown = (percent(value), 100 * value) if as_chance else (decimal(value), value)
    if value.denominator > LARGEST_DENOMINATOR:
        return f"{NUMBER_STYLES[language.get()].about} {short}"
    return f"{value} {'=' if round(shown, _places(shown, 3)) == shown else '≈'} {short}"
