"""Shared names and Markdown. Notebooks import `in_language` from here."""

from numdino.language import LANGUAGES, best_language, in_language

__all__ = ["LANGUAGES", "best_language", "in_language"]
