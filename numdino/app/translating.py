"""The language of a visitor's page, and the catalogues of an author's notebooks."""

import os
from collections.abc import Iterator
from pathlib import Path
from textwrap import shorten
from typing import TYPE_CHECKING, Any

from numdino import notebook_file
from numdino.language import LANGUAGES, best_language
from numdino.words import notebooks, po

if TYPE_CHECKING:
    from tornado.web import RequestHandler

_CONFIG = Path(__file__).with_name("jupyter_config")


def config_path() -> str:
    """A value for JUPYTER_CONFIG_PATH under which Voilà calls `before_launch`."""
    return os.pathsep.join(filter(None, [os.environ.get("JUPYTER_CONFIG_PATH"), str(_CONFIG)]))


def asked_language(handler: "RequestHandler", path: Path) -> str:
    """The translation that the link asks for, or else the browser. Empty for the notebook as it is.

    Only the page knows the language that its device remembers, and words.js then puts that in the link.
    """
    accepted = handler.request.headers.get("Accept-Language", "").split(",")
    lang = best_language([handler.get_query_argument("lang", ""), *(one.split(";")[0] for one in accepted)])
    return str(lang) if lang in notebooks.languages(path, notebook_file.read(path))[1:] else ""


def before_launch(handler: Any, notebook: Any, cwd: str) -> Any:
    """Voilà's `prelaunch_hook`."""
    import nbformat

    path = Path(handler.contents_manager.root_dir, handler.path_args[0])
    if path.suffix != ".ipynb" or not path.is_file():
        return notebook
    return nbformat.from_dict(notebooks.as_page(path, notebook, asked_language(handler, path)))


def write_catalogue(path: Path, lang: str) -> tuple[Path, int]:
    """Make or update the notebook's catalogue. Return it, and how many sentences are left to translate."""
    try:
        notebook = notebook_file.read(path)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    if lang == notebooks.own_language(notebook):
        raise ValueError(f"{path.name} is written in {LANGUAGES[lang]}. Name another language.")
    target = notebooks.catalogue_beside(path, lang)
    old = po.read(target)
    known = notebooks.translations(path, notebook, lang)
    if known and not old:  # It is a copy of ours, and she may have edited it already.
        old.extend(
            one for one in po.read(notebooks.our_catalogue(lang)) if (path.name, "") in one.occurrences
        )
    new = po.updated(old, notebooks.entries(path), lang)
    for entry in new:
        if not any(po.forms(entry)) and (ours := known.get(notebooks.sentence_of(entry))):
            po.set_forms(entry, ours)
    left = sum(not po.is_usable(entry) for entry in new)
    # She may want these for the sentences that have replaced them.
    present = set(map(po.key, new))
    for entry in old:
        if po.key(entry) not in present and any(po.forms(entry)):
            entry.obsolete = True
            new.append(entry)
    target.write_text(str(new), encoding="utf-8")
    return target, left


def faults(path: Path) -> Iterator[str]:
    """In the catalogues beside the notebook."""
    for lang in LANGUAGES:
        target = notebooks.catalogue_beside(path, lang)
        try:
            entries = po.read(target).translated_entries()
        except ValueError as error:
            yield str(error)
            continue
        for entry in entries:
            if fault := po.fault(entry):
                yield f"in {target.name}, the translation of {_quoted(entry.msgid)} is not shown: {fault}"


def gaps(path: Path) -> Iterator[str]:
    """What a translated notebook shows untranslated, and the translations whose sentence has gone."""
    notebook = notebook_file.read(path)
    sentences, translated_into = notebooks.sentences(notebook), notebooks.languages(path, notebook)
    begun = [lang for lang in LANGUAGES if notebooks.catalogue_beside(path, lang).exists()]
    known = {lang: notebooks.translations(path, notebook, lang) for lang in (*translated_into[1:], *begun)}
    for sentence, cell in sentences.items():
        if missing := [lang for lang in known if sentence not in known[lang]]:
            yield f"cell {cell} has no translation into {', '.join(missing)}: {_quoted(sentence.one)}"
    if any(len(words) < len(sentences) for words in known.values()):
        yield "what has no translation is shown as written. `numdino catalogue` makes the file to translate."
    for lang in begun:
        target = notebooks.catalogue_beside(path, lang)
        for sentence in notebooks.in_catalogue(target):
            if sentence not in sentences:
                yield f"{target.name} has a stale translation, of {_quoted(sentence.one)}"


def _quoted(text: str) -> str:
    return f"“{shorten(text, 60, placeholder='…')}”"
