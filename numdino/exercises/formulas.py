"""Pieces of a `$formula$`."""

from fractions import Fraction

from numdino.exercises.exercise import checked_number


def frac(top: Fraction | int, bottom: Fraction | int | None = None) -> str:
    r"""`frac(2, 6)` is `\frac{2}{6}`, as it is given. `frac(Fraction(2, 6))` is `\frac{1}{3}`."""
    if bottom is not None:
        return rf"\frac{{{frac(top)}}}{{{frac(bottom)}}}"
    value = checked_number("a fraction", top)
    if value.denominator == 1:
        return str(value)
    return "-" * (value < 0) + frac(abs(value.numerator), value.denominator)
