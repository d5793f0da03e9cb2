"""The `count` page, under the name that notebooks import."""

from numdino.widgets.counting.screen import CountScreen

__all__ = ["CountScreen"]
