"""`python -m numdino.app.catalogues [LANG ...]` brings the catalogues up to date, and compiles them."""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import polib
from babel.messages.extract import extract_from_dir

from numdino import notebook_file
from numdino.app import template
from numdino.app.lessons import packaged
from numdino.language import LANGUAGES, LOCALES, checked_language
from numdino.paper import plans
from numdino.words import notebooks, po
from numdino.words.names import TRANSLATED_NOTEBOOKS

PACKAGE = LOCALES.parent
TRANSLATED = tuple(LANGUAGES)[1:]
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
    """Every marked sentence of the package, the plans and the notebooks' titles, with its files."""
    return po.merged(_in_package())


def _in_package() -> Iterator[polib.POEntry]:
    options = {"**.js": {"parse_template_string": True}}
    for file, _line, forms, _notes, context in extract_from_dir(PACKAGE, _SOURCES, options, _MARKS):
        one, many = (forms, "") if isinstance(forms, str) else forms[:2]
        yield po.entry(one, many, context=context, places=[(Path(file).as_posix(), "")])
    for name in plans.AGES:
        yield from (po.entry(text, places=[(f"paper/plans/{name}.md", "")]) for text in plans.sentences(name))
    # By these a translated copy is known as ours, on pages that do not load the notebooks' catalogue.
    for name in TRANSLATED_NOTEBOOKS:
        titles = notebook_file.title_and_heading(notebook_file.read(packaged() / f"{name}.ipynb"))
        yield from (po.entry(text, places=[(f"notebooks/{name}.ipynb", "")]) for text in titles)


def in_notebooks() -> polib.POFile:
    """Without the numbers of cells, which would change with every edit."""
    paths = (packaged() / f"{name}.ipynb" for name in TRANSLATED_NOTEBOOKS)
    english = po.merged(entry for path in paths for entry in notebooks.entries(path))
    for entry in english:
        entry.occurrences = [(file, "") for file, _cell in entry.occurrences]
    return english


def files(langs: Sequence[str] = TRANSLATED) -> Iterator[tuple[Path, bytes]]:
    """What the catalogues of these languages, and each file that is made from them, should hold."""
    english, of_notebooks = extracted(), in_notebooks()
    for_browser = {path: json.loads(path.read_bytes()) for path in _FOR_BROWSER}
    for lang in langs:
        path = notebooks.our_catalogue(lang)
        yield path, str(po.updated(po.read(path), of_notebooks, lang)).encode()
        path = LOCALES / lang / "messages.po"
        catalogue = po.updated(po.read(path), english, lang)
        yield path, str(catalogue).encode()
        catalogue[:] = filter(po.is_usable, catalogue)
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
    for path, content in files([*map(checked_language, sys.argv[1:])] or TRANSLATED):
        path.write_bytes(content)
