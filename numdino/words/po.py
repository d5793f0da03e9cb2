"""gettext catalogues, as Poedit reads and writes them."""

import re
from copy import copy
from pathlib import Path

import polib


def placeholders(text: str) -> set[str]:
    """A doubled brace is no placeholder. One that is left open counts as one."""
    return set(re.findall(r"\{[^{}]*\}|[{}]", re.sub(r"\{\{|\}\}(?!\}(?:\}\})*(?!\}))", "", text)))


def is_usable(entry: polib.POEntry) -> bool:
    """Whether it is translated, with the placeholders of the English. A singular may spell its number out."""
    if not entry.translated():
        return False
    if "python-brace-format" not in entry.flags and entry.msgid_plural == "" and "{" in entry.msgid:
        return True
    needed = placeholders(entry.msgid) | placeholders(entry.msgid_plural)
    one, *others = [form for _index, form in sorted(entry.msgstr_plural.items())] or [entry.msgstr]
    spelled = {"{n}"} & needed if others else set()
    return placeholders(one) | spelled == needed and all(placeholders(form) == needed for form in others)


def updated(path: Path, english: polib.POFile, lang: str) -> polib.POFile:
    """The catalogue at `path` for these sentences. A translation whose English has gone is left out."""
    old = polib.pofile(str(path)) if path.exists() else polib.POFile()
    known = {(entry.msgctxt, entry.msgid, entry.msgid_plural): entry for entry in old}
    new = polib.POFile(wrapwidth=0)
    new.header = old.header
    new.metadata = {
        "Language": lang,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": "nplurals=2; plural=(n != 1);",
    } | old.metadata
    for entry in map(copy, english):
        entry.msgstr_plural = {0: "", 1: ""} if entry.msgid_plural else {}
        if was := known.get((entry.msgctxt, entry.msgid, entry.msgid_plural)):
            entry.msgstr, entry.msgstr_plural, entry.tcomment = was.msgstr, was.msgstr_plural, was.tcomment
            entry.flags = ["fuzzy"] * was.fuzzy + entry.flags
        new.append(entry)
    return new
