"""The `count` page, under the name that notebooks import."""

from numdino.widgets.pages.count import CountScreen

__all__ = ["CountScreen"]
