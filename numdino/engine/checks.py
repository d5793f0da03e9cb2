"""Argument checks that say what is wrong."""

import operator
import reprlib
from typing import Any


def whole_number(name: str, value: Any, low: int, high: int) -> int:
    """`value` as a plain int from `low` to `high`. NumPy's integers pass; True and 2.0 do not."""
    if type(value) is int and low <= value <= high:
        return value
    if isinstance(value, bool) or not hasattr(value, "__index__") or not low <= value <= high:
        raise ValueError(f"{name} must be a whole number from {low:,} to {high:,}, not {reprlib.repr(value)}")
    return operator.index(value)


def yes_or_no(name: str, value: Any) -> bool:
    if not isinstance(value, bool):
        raise ValueError(f"{name} must be True or False, not {reprlib.repr(value)}")
    return value
