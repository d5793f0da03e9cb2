"""Which cell of the notebook is running, so that running it again can replace what it made."""

import dis
import inspect
from collections.abc import Callable
from functools import cache
from types import FrameType
from typing import Any, NamedTuple

from IPython.core.getipython import get_ipython
from IPython.display import display


class Cell(NamedTuple):
    name: str
    """Its id, or its code where the front end sends no id, as Voilà does not. On the static site, where a
    cell runs only once, it is empty."""
    has_id: bool
    deleted: list[str]
    """The ids of the cells that have been deleted since the last run."""


_BEFORE_EACH_CELL: list[Callable[[Cell], None]] = []


def running_cell() -> Cell:
    if shell := get_ipython():
        _follow_cells(shell)
    request: dict[str, Any] = getattr(get_ipython(), "parent_header", None) or {}
    metadata, code = request.get("metadata") or {}, request.get("content", {}).get("code", "")
    return Cell(metadata.get("cellId") or code, "cellId" in metadata, metadata.get("deletedCells", []))


def before_each_cell(action: Callable[[Cell], None]) -> None:
    """From the first call of `running_cell` on. A kernel may import this module before it has a shell."""
    _BEFORE_EACH_CELL.append(action)


@cache
def _follow_cells(shell: Any) -> None:
    def call(_info: object) -> None:
        if (cell := running_cell()).name:
            for action in _BEFORE_EACH_CELL:
                action(cell)

    shell.events.register("pre_run_cell", call)


def is_in_notebook() -> bool:
    return get_ipython() is not None


def show_if_dropped(widget: object) -> None:
    """Call it while making `widget`. A cell shows only its last value, so show one that it would drop.

    The author's code drops it if the call stands alone as a statement. Python has then compiled a POP_TOP
    after the call, which it has not for a value that is kept, passed on, or that ends the cell.
    """
    frame = inspect.currentframe()
    while frame and (
        frame.f_globals.get("__name__", "").startswith("numdino.") or _next_step(frame) == "RETURN_VALUE"
    ):
        frame = frame.f_back
    if frame and is_in_notebook() and _next_step(frame) == "POP_TOP":
        display(widget)


def _next_step(frame: FrameType) -> str:
    """After the call that the frame waits for. Python 3.11 may make that call in the step before CALL."""
    steps = list(dis.get_instructions(frame.f_code))
    done = sum(step.offset <= frame.f_lasti for step in steps)
    return steps[done + (steps[done - 1].opname == "PRECALL")].opname
