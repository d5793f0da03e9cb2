"""Numbers and boards, as English text writes them."""

from fractions import Fraction
from math import floor, log10

from numdino.engine import Rules

LARGEST_DENOMINATOR = 10_000


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def board(rules: Rules) -> str:
    dinosaurs = counted(rules.dinosaurs, "dinosaur") if rules.dinosaurs else "no dinosaurs"
    return f"{counted(rules.pairs, 'pair')} and {dinosaurs}"


def decimal(value: Fraction | float, digits: int = 3) -> str:
    """To that many significant digits, but with every digit before the point."""
    places = max(0, digits - 1 - floor(log10(abs(float(value))))) if value else 0
    text = f"{float(value):,.{places}f}"
    return text.rstrip("0").rstrip(".") if places else text


def percent(chance: Fraction | float, digits: int = 3) -> str:
    return f"{decimal(100 * chance, digits)}%"


def written(value: Fraction, *, as_chance: bool) -> str:
    """The fraction if it is short, and beside it the percentage or the decimal."""
    if value.denominator == 1:
        # With a comma, a student who typed it back would be asked what she meant.
        return str(value)
    rounded = percent(value) if as_chance else decimal(value)
    if value.denominator > LARGEST_DENOMINATOR:
        return f"about {rounded}"
    is_exact = Fraction(rounded.rstrip("%").replace(",", "")) == value * (100 if as_chance else 1)
    return f"{value} {'=' if is_exact else '≈'} {rounded}"
