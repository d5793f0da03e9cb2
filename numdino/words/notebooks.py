"""A notebook in another language.

The German for `coins.ipynb` is in `coins.de.po`, beside it. That of our own notebooks, which also serves
copies of them, is in `locales/de/notebooks.po`.
"""

import logging
import re
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from functools import lru_cache
from pathlib import Path

import polib

from numdino import notebook_file
from numdino.language import LANGUAGES, LOCALES, checked_language
from numdino.notebook_file import Notebook
from numdino.words import po
from numdino.words.cell_text import Code, Sentence, Translations, doubled, has_words, unwrapped
from numdino.words.names import TRANSLATED_NOTEBOOKS

_LANGUAGE_CELL = "numdino-language"


def catalogue_beside(notebook: Path, lang: str) -> Path:
    return notebook.with_suffix(f".{lang}.po")


def our_catalogue(lang: str) -> Path:
    return LOCALES / lang / "notebooks.po"


def own_language(notebook: Notebook) -> str:
    """The one that it is written in, as its metadata or its `Lesson` says."""
    code = "\n".join(source for _number, source in notebook_file.cells_to_run(notebook))
    named = re.findall(r"""\bLesson\([^()]*\blang *= *["'](\w+)""", code)
    return next(
        (lang for lang in (str(notebook_file.settings(notebook).get("lang")), *named) if lang in LANGUAGES),
        "en",
    )


def sentences(notebook: Notebook) -> dict[Sentence, int]:
    """In reading order, each with the number of the first cell that has it."""
    cells = tuple((cell["cell_type"], cell["source"]) for cell in notebook["cells"])
    return dict(_sentences(str(notebook["metadata"].get("title") or ""), cells))


@lru_cache(maxsize=64)
def _sentences(title: str, cells: tuple[tuple[str, str], ...]) -> dict[Sentence, int]:
    code = Code([source * (kind == "code") for kind, source in cells])
    found = {_prose(title): 1}
    for place, (kind, source) in enumerate(cells):
        for sentence in [_prose(source)] if kind == "markdown" else code.sentences(place):
            found.setdefault(sentence, place + 1)
    return {sentence: number for sentence, number in found.items() if has_words(sentence.one)}


def _prose(text: str) -> Sentence:
    return Sentence(doubled(unwrapped(text)))


def entries(path: Path) -> Iterator[polib.POEntry]:
    """Its sentences, for a catalogue."""
    for sentence, cell in sentences(notebook_file.read(path)).items():
        yield po.entry(*sentence, places=[(path.name, str(cell))])


def translations(path: Path, notebook: Notebook, lang: str) -> Translations:
    needed = sentences(notebook)
    ours = in_catalogue(our_catalogue(lang)) if path.stem in TRANSLATED_NOTEBOOKS else {}
    # A lesson of her own may have one of our names, and a few of our sentences.
    known = dict(ours) if 2 * len(needed.keys() & ours.keys()) > len(needed) else {}
    known |= in_catalogue(catalogue_beside(path, lang))
    return {sentence: known[sentence] for sentence in needed if sentence in known}


def in_catalogue(path: Path) -> Translations:
    """Those that can be shown."""
    with suppress(FileNotFoundError):
        return _usable(path, path.stat().st_mtime_ns)
    return {}


@lru_cache(maxsize=64)
def _usable(path: Path, _edited: int) -> Translations:
    try:
        return {sentence_of(entry): po.forms(entry) for entry in po.read(path) if po.is_usable(entry)}
    except ValueError as error:
        logging.getLogger(__name__).error("%s", error)
        return {}


def sentence_of(entry: polib.POEntry) -> Sentence:
    return Sentence(entry.msgid, entry.msgid_plural)


def languages(path: Path, notebook: Notebook) -> list[str]:
    """Its own, and then those that it has been translated into."""
    own = own_language(notebook)
    if path.stem not in TRANSLATED_NOTEBOOKS and not any(
        catalogue_beside(path, lang).exists() for lang in LANGUAGES
    ):
        return [own]
    return [own, *(lang for lang in LANGUAGES if lang != own and translations(path, notebook, lang))]


def translated(path: Path, notebook: Notebook, lang: str) -> Notebook:
    """An ordinary notebook in that language, as far as its catalogues go. With none, it is `notebook`."""
    is_other = checked_language(lang) != own_language(notebook)
    if not (is_other and (words := translations(path, notebook, lang))):
        return notebook

    def prose(text: str) -> str:
        return words[_prose(text)][0].format() if _prose(text) in words else text

    new = deepcopy(notebook)
    cells = new["cells"] = [cell for cell in new["cells"] if not notebook_file.has_tag(cell, _LANGUAGE_CELL)]
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    for cell, source in zip(code, Code([cell["source"] for cell in code]).translated(words), strict=True):
        cell["source"] = source
    for cell in cells:
        if cell["cell_type"] == "markdown":
            cell["source"] = prose(cell["source"])
    if code:
        cells.insert(cells.index(code[0]), _language_cell(lang, code))
    if title := notebook_file.title(notebook):
        heading = notebook_file.title(new | {"metadata": {}})
        new["metadata"]["title"] = prose(title) if _prose(title) in words else heading or title
    new["metadata"]["numdino"] = notebook_file.settings(new) | {"lang": lang}
    return new


def _language_cell(lang: str, code: list[Notebook]) -> Notebook:
    names = "formatted, " * any("formatted(" in cell["source"] for cell in code) + "use_language"
    return {
        "cell_type": "code",
        "execution_count": None,
        **({"id": _LANGUAGE_CELL} if "id" in code[0] else {}),
        "metadata": {"jupyter": {"source_hidden": True}, "tags": [_LANGUAGE_CELL]},
        "outputs": [],
        "source": f'from numdino.language import {names}\n\nuse_language("{lang}")',
    }


def as_page(path: Path, notebook: Notebook, lang: str) -> Notebook:
    """`translated`, with what the template needs: its `lang`, and the names of its `languages`."""
    page = translated(path, notebook, lang) if lang else notebook
    names = {one: LANGUAGES[one] for one in languages(path, notebook)}
    settings = notebook_file.settings(page) | {"lang": own_language(page), "languages": list(names.items())}
    return page | {"metadata": page["metadata"] | {"title": notebook_file.title(page), "numdino": settings}}
