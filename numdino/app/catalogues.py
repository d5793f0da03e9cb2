"""`python -m numdino.app.catalogues` brings every catalogue up to date with the source, and compiles it."""

import json
from collections.abc import Iterator
from pathlib import Path

import polib
from babel.messages.extract import extract_from_dir

from numdino.app import template
from numdino.language import LANGUAGES, LOCALES
from numdino.words.po import is_usable, updated

PACKAGE = LOCALES.parent
_SOURCES = [
    ("**.py", "python"),
    ("**.js", "javascript"),
    ("app/share/**.html", "jinja2"),
    ("app/share/**.j2", "jinja2"),
]
_MARKS = {"_": None, "N_": None, "ngettext": (1, 2), "Nn_": (1, 2), "pgettext": ((1, "c"), 2)}
# A browser shows these with no kernel, so it gets them as JSON.
_FOR_BROWSER = {
    LOCALES / "scripts.json": lambda file: file.startswith("widgets/") and file.endswith(".js"),
    template.FOLDER / "sentences.json": lambda file: file.startswith("app/share/"),
}


def extracted() -> polib.POFile:
    """Every marked sentence of the package, with the files that have it."""
    entries: dict[tuple[str | None, str], polib.POEntry] = {}
    options = {"**.js": {"parse_template_string": True}}
    for file, _line, forms, _notes, context in extract_from_dir(PACKAGE, _SOURCES, options, _MARKS):
        one, many = (forms, "") if isinstance(forms, str) else forms[:2]
        entry = entries.setdefault((context, one), polib.POEntry(msgctxt=context, msgid=one))
        entry.msgid_plural = entry.msgid_plural or many
        entry.flags = ["python-brace-format"] if "{" in one + entry.msgid_plural else []
        if (place := (Path(file).as_posix(), "")) not in entry.occurrences:
            entry.occurrences.append(place)
    english = polib.POFile()
    english.extend(entries.values())
    return english


def files() -> Iterator[tuple[Path, bytes]]:
    """What each catalogue, and each file that is made from them, should hold."""
    english = extracted()
    for_browser: dict[Path, dict[str, dict[str, str]]] = {path: {"en": {}} for path in _FOR_BROWSER}
    for lang in list(LANGUAGES)[1:]:
        path = LOCALES / lang / "messages.po"
        catalogue = updated(path, english, lang)
        yield path, str(catalogue).encode()
        catalogue[:] = filter(is_usable, catalogue)
        yield path.with_suffix(".mo"), catalogue.to_binary()
        for target, is_wanted in _FOR_BROWSER.items():
            for_browser[target][lang] = {
                entry.msgid: entry.msgstr
                for entry in catalogue
                if any(is_wanted(file) for file, _line in entry.occurrences)
            }
    for target, sentences in for_browser.items():
        yield target, (json.dumps(sentences, ensure_ascii=False, indent=1) + "\n").encode()


if __name__ == "__main__":
    for path, content in files():
        path.write_bytes(content)
