"""Which cell of the notebook is running, so that running it again can replace what it made."""

from collections.abc import Callable
from typing import Any, NamedTuple

from IPython.core.getipython import get_ipython


class Cell(NamedTuple):
    name: str
    """Its id, or its code where the front end sends no id, as Voilà does not. On the static site, where a
    cell runs only once, it is empty."""
    has_id: bool
    deleted: list[str]
    """The ids of the cells that have been deleted since the last run."""


def running_cell() -> Cell:
    request: dict[str, Any] = getattr(get_ipython(), "parent_header", None) or {}
    metadata, code = request.get("metadata") or {}, request.get("content", {}).get("code", "")
    return Cell(metadata.get("cellId") or code, "cellId" in metadata, metadata.get("deletedCells", []))


def before_each_cell(action: Callable[[Cell], None]) -> None:
    def call(_: object) -> None:
        if (cell := running_cell()).name:
            action(cell)

    if shell := get_ipython():
        shell.events.register("pre_run_cell", call)
