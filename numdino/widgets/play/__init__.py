"""The board."""

from importlib import import_module
from typing import Any


def __getattr__(name: str) -> Any:
    """Notebooks import the `play` page from here."""
    if name == "PlayScreen":
        return import_module("numdino.widgets.pages.play").PlayScreen
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
