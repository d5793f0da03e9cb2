"""Pieces of a `$formula$`."""

from fractions import Fraction

from numdino.exercises.exercise import checked_number


def frac(top: Fraction | int, bottom: int | None = None, *, cancel: bool = False) -> str:
    r"""A fraction for a formula: `top` over `bottom` as given, or `top` alone in its simplest form.

    With `cancel`, one that can be simplified is followed by `=` and its simplest form.

    >>> print(frac(2, 6), frac(Fraction(2, 6)))
    \frac{2}{6} \frac{1}{3}
    """
    if bottom is not None:
        given = rf"\frac{{{frac(top)}}}{{{frac(bottom)}}}"
        simplest = frac(checked_number("a fraction", top) / bottom) if cancel else given
        return given if simplest == given else f"{given} = {simplest}"
    value = checked_number("a fraction", top)
    if value.denominator == 1:
        return str(value)
    return "-" * (value < 0) + frac(abs(value.numerator), value.denominator)
