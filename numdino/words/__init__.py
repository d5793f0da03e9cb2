"""Every sentence on a screen, sheet or chart, from the gettext catalogues in `catalogues/`.

A sentence's key is its `msgctxt`, or else its English. `DOMAIN.pot` holds the English, and `DOMAIN.LANG.po`
a translation.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from gettext import c2py
from pathlib import Path
from typing import NamedTuple

import polib

from numdino.exercises.writing import Message, language

LANGUAGES = {
    "en": "English",
    "de": "Deutsch",
    "fr": "Français",
    "nl": "Nederlands",
    "es": "Español",
    "it": "Italiano",
}
CATALOGUES = Path(__file__).with_name("catalogues")


class _Catalogue(NamedTuple):
    forms: dict[str, list[str]]
    plural: Callable[[int], int]


@cache
def _catalogue(domain: str, lang: str) -> _Catalogue:
    if lang == "en":
        source = polib.pofile(str(CATALOGUES / f"{domain}.pot"), encoding="utf-8")
        forms = {entry.msgctxt or entry.msgid: [entry.msgid, entry.msgid_plural] for entry in source}
        return _Catalogue(forms, lambda n: n != 1)
    file = polib.pofile(str(CATALOGUES / f"{domain}.{lang}.po"))
    forms = {
        entry.msgctxt or entry.msgid: [form for _, form in sorted(entry.msgstr_plural.items())]
        or [entry.msgstr]
        for entry in file.translated_entries()
    }
    return _Catalogue(forms, c2py(re.findall(r"plural=([^;]+)", file.metadata["Plural-Forms"])[0]))


class Words:
    """`Words("de")("things.apple", n=3)` is "3 Äpfel": `n` picks the plural. English fills any gap."""

    def __init__(self, lang: str = "en", domain: str = "screens") -> None:
        if lang not in LANGUAGES:
            raise ValueError(f"lang must be one of {', '.join(LANGUAGES)}, not {lang!r}")
        self.lang = lang
        self._domain = domain

    def __call__(self, key: str, /, **values: object) -> str:
        catalogue = _catalogue(self._domain, self.lang)
        if key not in catalogue.forms:
            catalogue = _catalogue(self._domain, "en")
        forms, n = catalogue.forms[key], values.get("n")
        form = catalogue.plural(n) if isinstance(n, int) and any(forms[1:]) else 0
        return forms[form].format(**values)

    def listed(self, items: Sequence[str]) -> str:
        """Names as "A, B and C"."""
        if len(items) < 2:
            return "".join(items)
        return Words(self.lang)("and", most=", ".join(items[:-1]), last=items[-1])


@contextmanager
def in_language(lang: str) -> Iterator[None]:
    """Inside it, numbers, charts and `translated` messages are in that language."""
    token = language.set(Words(lang).lang)
    try:
        yield
    finally:
        language.reset(token)


def translated(message: str) -> str:
    """A verdict's or a reading error's message in the current language. An author's text stays as it is."""
    if isinstance(message, Message):
        return Words(language.get(), "answers")(message.template, **message.values)
    return message


def best_language(wishes: Iterable[str]) -> str | None:
    """The first of tags such as `de-AT` that we have."""
    spoken = (re.split("[-_]", wish.strip().lower())[0] for wish in wishes)
    return next((lang for lang in spoken if lang in LANGUAGES), None)
