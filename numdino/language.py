"""The current language, and sentences in it. Every layer may import this module."""

from contextvars import ContextVar

language = ContextVar("language", default="en")
"""Set by `words.in_language`."""


def _(sentence: str, /, **values: object) -> str:
    """The English `sentence` in the current language, with `values` in its `{placeholders}`."""
    return sentence.format(**values)


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    """As `_`, in the form that goes with `n`, which is also the placeholder `{n}`."""
    return (one if n == 1 else many).format(**{"n": n} | values)


def N_(sentence: str) -> str:
    """Marks a sentence that is kept in English, and shown later with `_`."""
    return sentence
