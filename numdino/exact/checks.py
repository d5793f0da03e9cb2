"""Checks on a memory and a board, shared with the players and the simulation."""

import reprlib
from collections.abc import Callable
from dataclasses import fields
from fractions import Fraction
from functools import wraps
from inspect import signature
from numbers import Rational, Real
from typing import Any, ParamSpec, TypeVar

from numdino.engine import Rules, View
from numdino.engine.rules import checked_rules

Chance = Fraction | float
Memory = Chance | str
P = ParamSpec("P")
R = TypeVar("R")

NAMED_MEMORIES = {"easy": 0.05, "medium": 0.35, "hard": 1.0}


def current_name(player: Any) -> Any:
    """Earlier releases also called the player "hard" "greedy", and that name still works."""
    return "hard" if player == "greedy" else player


def checked_chance(name: str, value: Any) -> Chance:
    """An int or a Fraction from 0 to 1 as a Fraction, and any other real number as a float."""
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not (is_number and 0 <= value <= 1):
        raise ValueError(f"{name} must be a number from 0 to 1, not {reprlib.repr(value)}")
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    return float(value)


def checked_memory(value: Any, name: str = "memory") -> Chance:
    """A chance as `checked_chance` gives it, or the memory of a named player."""
    if not isinstance(value, str):
        return checked_chance(name, value)
    if current_name(value) not in NAMED_MEMORIES:
        why = ": the expert plays games of two players only" if value == "expert" else ""
        raise ValueError(
            f"{name} must be a number from 0 to 1 or one of {', '.join(NAMED_MEMORIES)}, "
            f"not {reprlib.repr(value)}{why}"
        )
    return NAMED_MEMORIES[current_name(value)]


def checked_view(who: str, view: object) -> View:
    if not isinstance(view, View):
        raise ValueError(f"{who} needs a game's view, such as game.view, not {reprlib.repr(view)}")
    return view


def board_within(rules: object, pairs: int, dinosaurs: int, who: str, advice: str = "") -> Rules:
    """`rules`, if `who` can take a board of that size."""
    board = checked_rules(rules)
    if board.pairs > pairs or board.dinosaurs > dinosaurs:
        raise ValueError(
            f"{who} takes at most {pairs} pairs and {dinosaurs} dinosaurs, "
            f"not {board.pairs} and {board.dinosaurs}{advice}"
        )
    return board


def takes_rules(function: Callable[P, R]) -> Callable[P, R]:
    """Say how a board is given. Python would only call `pairs=6` unexpected, or count the arguments."""
    settings = {field.name for field in fields(Rules)} - signature(function).parameters.keys()

    @wraps(function)
    def checked(*args: P.args, **options: P.kwargs) -> R:
        board = [f"{name}={reprlib.repr(value)}" for name, value in options.items() if name in settings]
        if board or any(isinstance(arg, Rules) for arg in args):
            raise TypeError(
                f"{function.__name__} takes the board as rules=Rules({', '.join(board) or '...'})"
            )
        return function(*args, **options)

    return checked
