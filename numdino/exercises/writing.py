"""Numbers as the current language writes them."""

from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from math import floor, log10

from numdino.engine import Rules
from numdino.language import _, is_plural, ngettext, number_style, with_marks

LARGEST_DENOMINATOR = 10_000
_MANY_DIGITS = Context(prec=1000)


def _to_places(value: Fraction | float, places: int) -> Decimal:
    """Half rounds up, as at school. A float's own rounding would make 2.67 of 2.675."""
    return Decimal(repr(float(value))).quantize(Decimal(10) ** -places, ROUND_HALF_UP, _MANY_DIGITS)


def fixed(value: Fraction | float, places: int = 0) -> str:
    """With that many decimal places."""
    return with_marks(f"{_to_places(value, places):,f}")


def counted(count: int, one: str, many: str = "") -> str:
    """A `count` and its noun: `one`, or else `many`, which is `one` with an s unless given.

    >>> counted(1, "pair"), counted(1200, "game"), counted(2, "child", "children")
    ('1 pair', '1,200 games', '2 children')
    """
    return f"{fixed(count)} {(many or one + 's') if is_plural(count) else one}"


def board(rules: Rules) -> str:
    pairs = ngettext("{n} pair", "{n} pairs", rules.pairs)
    if not rules.dinosaurs:
        return _("{pairs} and no dinosaurs", pairs=pairs)
    dinosaurs = ngettext("{n} dinosaur", "{n} dinosaurs", rules.dinosaurs)
    return _("{pairs} and {dinosaurs}", pairs=pairs, dinosaurs=dinosaurs)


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
    return decimal(value, digits) + number_style("percent")


def written(value: Fraction, *, as_chance: bool) -> str:
    """The fraction if it is short, and beside it the percentage or the decimal."""
    if value.denominator == 1:
        # With a thousands mark, it could be read as a decimal.
        return str(value)
    short, shown = (percent(value), 100 * value) if as_chance else (decimal(value), value)
    if value.denominator > LARGEST_DENOMINATOR:
        return _("about {number}", number=short)
    return f"{value} {'=' if round(shown, _places(shown, 3)) == shown else '≈'} {short}"
