"""The current language, and sentences in it. Every layer may import this module.

A language is a folder in `locales`. `app/catalogues.py` extracts the sentences, and compiles the catalogues.
"""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations, c2py
from pathlib import Path
from typing import Any

LOCALES = Path(__file__).with_name("locales")
SETTINGS: dict[str, dict[str, Any]] = {
    path.parent.name: tomllib.loads(path.read_text("utf-8"))
    for path in sorted(LOCALES.glob("*/language.toml"), key=lambda path: (path.parent.name != "en", path))
}
LANGUAGES: dict[str, str] = {lang: settings["name"] for lang, settings in SETTINGS.items()}

_within = ContextVar("language", default="")


class _Current:
    of_notebook = "en"
    """Outside `in_language`. A notebook's cells share no context, so this is not a ContextVar."""
    translated_into = ""
    """It outranks the language that the notebook's `Lesson` was written in."""

    def get(self) -> str:
        return _within.get() or self.of_notebook


language = _Current()


def checked_language(lang: str) -> str:
    if lang not in LANGUAGES:
        raise ValueError(f"lang must be one of {', '.join(LANGUAGES)}, not {lang!r}")
    return lang


def best_language(wishes: Iterable[str]) -> str | None:
    """The first of tags such as `de-AT` that we have."""
    spoken = (re.split("[-_]", wish.strip().lower())[0] for wish in wishes)
    return next((lang for lang in spoken if lang in LANGUAGES), None)


@contextmanager
def in_language(lang: str) -> Iterator[None]:
    """Inside it, numbers, charts and our own sentences are in that language."""
    token = _within.set(checked_language(lang))
    try:
        yield
    finally:
        _within.reset(token)


def use_language(lang: str) -> None:
    """A translated notebook begins with this. From here on, everything in it is in that language."""
    language.of_notebook = language.translated_into = checked_language(lang)


@cache
def catalogue(lang: str) -> NullTranslations:
    if lang == "en":
        return NullTranslations()
    with (LOCALES / lang / "messages.mo").open("rb") as file:
        return GNUTranslations(file)


def _(sentence: str, /, **values: object) -> str:
    """The English `sentence` in the current language, with `values` in its `{placeholders}`."""
    # For an empty sentence, gettext gives the catalogue's header.
    return sentence and catalogue(language.get()).gettext(sentence).format(**values)


def pgettext(context: str, sentence: str, /, **values: object) -> str:
    """As `_`, for English that has another meaning elsewhere. Only translators see the `context`."""
    return catalogue(language.get()).pgettext(context, sentence).format(**values)


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    """As `_`, in the form that goes with `n`, which is also the placeholder `{n}`."""
    form = catalogue(language.get()).ngettext(one, many, int(n))
    return form.format(**{"n": with_marks(f"{n:,}")} | values)


def N_(sentence: str) -> str:
    """Marks a sentence that is kept in English, and shown later with `_`."""
    return sentence


def Nn_(one: str, many: str) -> tuple[str, str]:
    """As `N_`, for `ngettext`."""
    return one, many


@cache
def _plural_rule(lang: str) -> Callable[[int], int]:
    return c2py(SETTINGS[lang]["plural"])


def is_plural(count: float) -> bool:
    return count != int(count) or bool(_plural_rule(language.get())(abs(int(count))))


def number_style(part: str) -> str:
    """The current language's "point", "thousands" or "percent"."""
    return str(SETTINGS[language.get()]["numbers"][part])


@cache
def reading() -> list[dict[str, Any]]:
    """Each language's `reading.toml`."""
    return [tomllib.loads((LOCALES / lang / "reading.toml").read_text("utf-8")) for lang in LANGUAGES]


def any_word(part: str, *names: str) -> str:
    """A regular expression for those entries of `reading`, in all languages."""
    return "|".join(words[part][name] for words in reading() for name in names if name in words[part])


def with_marks(number: str) -> str:
    """A number such as "1,234.5", with the marks of the current language."""
    return number.translate({ord("."): number_style("point"), ord(","): number_style("thousands")})


def formatted(value: object, spec: str) -> str:
    """As Python's `format`. A number gets the marks of the current language."""
    text = format(value, spec)
    return text if isinstance(value, str) else with_marks(text).replace("%", number_style("percent"))


def colon() -> str:
    """What goes between a label and its value. French has a space before it."""
    return f"{SETTINGS[language.get()].get('before_colon', '')}: "


def semicolon() -> str:
    """What goes between the items of a list that may hold commas."""
    return colon().replace(":", ";")


def listed(items: Sequence[str]) -> str:
    """Names as "A, B and C"."""
    if len(items) < 2:
        return "".join(items)
    return _("{most} and {last}", most=", ".join(items[:-1]), last=items[-1])
