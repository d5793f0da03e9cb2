"""Running a student's own code on a page, where she may have no way to interrupt it or see a traceback."""

import os
import sys
import traceback
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from time import monotonic
from types import FrameType
from typing import Any, ParamSpec, TypeVar

from numdino.engine import IllegalFlip, Shown, Tile

SECONDS_A_FLIP = 3
_PACKAGE = str(Path(__file__).parents[1])
P = ParamSpec("P")
T = TypeVar("T")


def time_limited(player: Callable[P, T]) -> Callable[P, T]:
    """The player, except that it raises a TimeoutError when one choice takes too long.

    A trace function works in any thread, on Windows and in Pyodide, which neither signals nor timers do.
    """

    @wraps(player)
    def limited(*args: P.args, **options: P.kwargs) -> T:
        deadline, before = monotonic() + SECONDS_A_FLIP, sys.gettrace()

        def check(frame: FrameType, event: str, arg: object) -> Any:
            if frame.f_code.co_filename.startswith(_PACKAGE):
                return None
            if monotonic() > deadline:
                raise TimeoutError(f"one flip took over {SECONDS_A_FLIP} seconds. Does a loop never end?")
            return check

        sys.settrace(check)
        try:
            return player(*args, **options)
        finally:
            sys.settrace(before)

    return limited


def explain(error: BaseException) -> str:
    """The error in a sentence or two, with the last line of her own code that led to it."""
    libraries = (_PACKAGE, sys.prefix, sys.base_prefix, "<frozen")
    own = [
        line for line in traceback.extract_tb(error.__traceback__) if not line.filename.startswith(libraries)
    ]
    said = f"{type(error).__name__}: {error}"
    where = [
        f"See line {line.lineno} of {name_of_code(line.filename)}"
        + (f": {line.line}" if line.name == "<module>" else f", in {line.name}: {line.line}")
        for line in own[-1:]
    ]
    # A note of ours says whose error it is and prints the game, which helps only where no line does.
    return " ".join(
        [said if said.endswith((".", "?")) else f"{said}.", *(where or getattr(error, "__notes__", []))]
    )


def name_of_code(filename: str) -> str:
    """A file's name, or a cell's as JupyterLab shows it: "dice.ipynb, cell [5]"."""
    shell = (ipython := sys.modules.get("IPython")) and ipython.get_ipython()
    label = shell and ".ipynb, cell " not in filename and shell.compile.format_code_name(filename)
    if not label:
        return Path(filename).name
    notebook = Path(os.environ.get("JPY_SESSION_NAME", "")).name
    return f"{notebook + ', ' if notebook.endswith('.ipynb') else ''}cell {label[1].removeprefix('In')}"


def why_illegal(move: object, error: IllegalFlip) -> str:
    """What is wrong with what a player returned, to follow "It returned …, but"."""
    if move is None:
        return "a player must return a position. Is a return missing, perhaps after the last if or loop?"
    if isinstance(move, Tile):
        return (
            "that is a tile, and a player must return its position: "
            "in view.known the keys are the positions, and the values are the tiles."
        )
    if isinstance(move, Shown):
        return "that is a flip from view.history, and a player must return its .position."
    if isinstance(move, list | tuple | set | dict):
        return "a player must return one position. It is called again for its second flip."
    return f"{error}."


def is_outdated(player: object) -> bool:
    """Whether the cell that defined this function has since been run again."""
    name = getattr(player, "__qualname__", "")
    return getattr(player, "__globals__", {}).get(name, player) is not player
