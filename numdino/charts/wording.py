"""Numbers and boards as a chart writes them."""

from fractions import Fraction

from numdino.exact.checks import Chance
from numdino.exercises.writing import board, counted

__all__ = ["board", "counted", "fraction_and_percent", "memory", "percent"]


def percent(chance: Chance, decimals: int = 1) -> str:
    """Rounded, but never so far that the unlikely reads as impossible or the likely as certain."""
    value, step = 100 * float(chance), 10.0**-decimals
    if 0 < value < step / 2:
        return f"under {step:g}%"
    if 100 - step / 2 <= value < 100 - 1e-9:
        return f"over {100 - step:g}%"
    return f"{value:.0f}%" if abs(value - round(value)) < 1e-9 else f"{value:.{decimals}f}%"


def fraction_and_percent(chance: Chance) -> str:
    if not isinstance(chance, Fraction) or chance.denominator == 1 or chance.denominator > 9999:
        return percent(chance)
    return f"{chance} {'=' if (1000 * chance).denominator == 1 else '≈'} {percent(chance)}"


def memory(value: Chance) -> str:
    return "no memory" if value == 0 else "perfect memory" if value == 1 else f"memory {float(value):.3g}"
