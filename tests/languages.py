"""Stand-in translations, and notebooks that are run in this process."""

import re
from functools import cache

import polib
from bs4 import BeautifulSoup

from numdino import notebook_file
from numdino.app.catalogues import extracted
from numdino.language import language
from numdino.widgets.course.part import GROUPS
from numdino.words import notebooks, po

sentences = cache(extracted)


def translate(path, words, lang="de"):
    """`words` gives the translation of an English text."""
    catalogue = po.updated(polib.POFile(), notebooks.entries(path), lang)
    for entry in catalogue:
        if entry.msgid_plural:
            entry.msgstr_plural = {0: words(entry.msgid) or "", 1: words(entry.msgid_plural) or ""}
        else:
            entry.msgstr = words(entry.msgid) or ""
    catalogue.save(notebooks.catalogue_beside(path, lang))
    return notebooks.translated(path, notebook_file.read(path), lang)


def run(notebook):
    """Its lesson."""
    GROUPS.clear()
    language.of_notebook, language.translated_into = "en", ""
    names = {}
    for _number, code in notebook_file.cells_to_run(notebook):
        exec(code, names)
    return names["lesson"]


def shouted(text):
    return re.sub(r"(\{[^{}]*\}|\\\w+|\]\([^)]*)|\w+", lambda found: found[1] or found[0].upper(), text)


def unmarked(html):
    """The texts that have small letters, on a page whose marked sentences are `shouted`."""
    page = BeautifulSoup(html, "html.parser")
    for part in page.select("style, code, pre, math, [lang=en], option[lang]"):
        part.decompose()
    named = ("aria-label", "placeholder", "title", "alt")
    texts = [*page.stripped_strings, *(one.get(name, "") for one in page.find_all() for name in named)]
    return {text for text in texts if re.search(r"[a-z]{3}", re.sub(r"\S*(://|\.ipynb|_)\S*", "", text))}
