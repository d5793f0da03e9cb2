"""gettext catalogues, as Poedit reads and writes them."""

import re
from collections.abc import Iterable, Sequence
from copy import copy
from pathlib import Path

import polib

from numdino.language import SETTINGS


def read(path: Path) -> polib.POFile:
    """Empty if there is no such file."""
    try:
        return polib.pofile(path.read_text("utf-8-sig")) if path.exists() else polib.POFile()
    except (OSError, ValueError) as error:
        raise ValueError(f"{path.name} cannot be read as a catalogue in UTF-8 ({error})") from None


def entry(
    one: str, many: str = "", *, context: str | None = None, places: list[tuple[str, str]]
) -> polib.POEntry:
    flags = ["python-brace-format"] * bool(re.search(r"\{\w+\}", one + many))
    return polib.POEntry(msgctxt=context, msgid=one, msgid_plural=many, flags=flags, occurrences=places)


def key(entry: polib.POEntry) -> tuple[str | None, str, str]:
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def forms(entry: polib.POEntry) -> list[str]:
    return [form for _index, form in sorted(entry.msgstr_plural.items())] or [entry.msgstr]


def set_forms(entry: polib.POEntry, texts: Sequence[str]) -> None:
    entry.msgstr, entry.msgstr_plural = ("", dict(enumerate(texts))) if entry.msgid_plural else (texts[0], {})


def placeholders(text: str) -> set[str]:
    """A doubled brace is no placeholder. One that is left open counts as one."""
    return set(re.findall(r"\{\{|\}\}|\{[^{}]*\}|[{}]", text)) - {"{{", "}}"}


def _links_and_tags(text: str) -> list[str]:
    return sorted(re.findall(r"\]\([^)]*|\]:.*|<[a-zA-Z/!?{][^>]*", re.sub(r"\{[^{}]*\}", "{}", text)))


def fault(entry: polib.POEntry) -> str:
    """Why its translation is not shown, or "". A singular may spell its number out."""
    one, *others = forms(entry)
    if not all(form.strip() for form in (one, *others)) or bool(others) != bool(entry.msgid_plural):
        return "it is not translated"
    if entry.fuzzy or entry.obsolete:
        return "it is marked as needing work"
    needed = placeholders(entry.msgid) | placeholders(entry.msgid_plural)
    spelled = {"{n}"} & needed if others else set()
    if placeholders(one) | spelled != needed or any(placeholders(form) != needed for form in others):
        return (
            f"it must have the placeholders {' '.join(sorted(needed)) or '(none)'}, and other braces doubled"
        )
    if any(_links_and_tags(form) != _links_and_tags(entry.msgid) for form in (one, *others)):
        return "it must have the same link addresses and HTML tags"
    return ""


def is_usable(entry: polib.POEntry) -> bool:
    return not fault(entry)


def merged(entries: Iterable[polib.POEntry]) -> polib.POFile:
    """Each sentence once, with all its places."""
    first: dict[object, polib.POEntry] = {}
    for one in entries:
        kept = first.setdefault((one.msgctxt, one.msgid), one)
        kept.msgid_plural, kept.flags = kept.msgid_plural or one.msgid_plural, kept.flags or one.flags
        kept.occurrences = list(dict.fromkeys(kept.occurrences + one.occurrences))
    catalogue = polib.POFile()
    catalogue.extend(first.values())
    return catalogue


def updated(old: polib.POFile, english: Iterable[polib.POEntry], lang: str) -> polib.POFile:
    """The catalogue `old` for these sentences. A translation whose English has gone is left out."""
    known = {key(entry): entry for entry in old}
    new = polib.POFile(wrapwidth=0)
    new.header = old.header
    new.metadata = old.metadata | {
        "Language": lang,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": f"nplurals=2; plural=({SETTINGS[lang]['plural']});",
    }
    for entry in map(copy, english):
        set_forms(entry, ["", ""])
        if was := known.get(key(entry)):
            set_forms(entry, forms(was))
            entry.tcomment, entry.flags = was.tcomment, ["fuzzy"] * was.fuzzy + entry.flags
        new.append(entry)
    return new
