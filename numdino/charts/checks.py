"""Checks on what a chart is given."""

import reprlib
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray


def counts(name: str, values: Any, most: int) -> NDArray[Any]:
    """`values` as a flat array of whole numbers from 0 to `most`. True and False pass as 1 and 0."""
    try:
        array = np.asarray(values)
    except ValueError:  # rows of different lengths
        array = np.asarray(None)
    if array.ndim != 1 or not array.size or array.dtype.kind not in "biuf":
        raise ValueError(f"{name} must be a list of one or more numbers, not {reprlib.repr(values)}")
    fits = (array >= 0) & (array <= most)
    if array.dtype.kind == "f":
        fits &= array == np.floor(array)
    if not fits.all():
        raise ValueError(f"{name} must hold whole numbers from 0 to {most}, not {array[fits.argmin()]}")
    return array.astype(np.intp) if array.dtype.kind in "uf" else array


def number(name: str, value: Any, most: float) -> float:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not (is_number and 0 <= value <= most):
        raise ValueError(f"{name} must be a number from 0 to {most:,}, not {reprlib.repr(value)}")
    return float(value)


def words(name: str, value: Any, most: int = 40) -> str:
    if not isinstance(value, str) or not 1 <= len(value) <= most:
        raise ValueError(f"{name} must be text of 1 to {most} characters, not {reprlib.repr(value)}")
    return value
