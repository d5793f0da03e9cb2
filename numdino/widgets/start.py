"""The `start` page, under the name that notebooks import."""

from numdino.widgets.pages.start import StartScreen

__all__ = ["StartScreen"]
