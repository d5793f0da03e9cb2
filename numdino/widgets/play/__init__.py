"""The board and its screens."""

from numdino.widgets.play.screen import PlayScreen

__all__ = ["PlayScreen"]
