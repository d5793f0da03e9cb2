"""No English is left: every sentence on a page is marked, and every marked one is translated."""

import ast
import re

import nbformat
import pytest

from numdino import notebook_file
from numdino.app import catalogues, lessons
from numdino.language import LOCALES, colon, in_language, semicolon
from numdino.paper import plans
from numdino.widgets.course import folder
from numdino.words import notebooks, po
from numdino.words.names import TRANSLATED_NOTEBOOKS
from tests.languages import run, shouted, translate, unmarked
from tests.pages import Tab

ENGLISH = r"\b(the|and|your|with|this|you|that|from|which|each)\b"
NOT_WORDS = r"(?s)\{[^{}]*\}|`+.*?`+|\]\([^)]*"


def test_the_catalogues_are_up_to_date():
    stale = [str(path) for path, content in catalogues.files() if path.read_bytes() != content]
    assert not stale, "run: python -m numdino.app.catalogues"


@pytest.mark.parametrize("lang", catalogues.TRANSLATED)
@pytest.mark.parametrize("name", ["messages.po", "notebooks.po"])
def test_every_sentence_is_translated(lang, name):
    entries = po.read(LOCALES / lang / name)
    assert entries and [(entry.msgid, fault) for entry in entries if (fault := po.fault(entry))] == []
    for text in (text for entry in entries for text in po.forms(entry)):
        assert not re.search(ENGLISH, re.sub(NOT_WORDS, "", text), re.I), text


@pytest.mark.parametrize(("lang", "wrong"), [("fr", r"[^\xa0][:;?!»]|«[^\xa0]|\w'"), ("it", r"\w'")])
@pytest.mark.parametrize("name", ["messages.po", "notebooks.po"])
def test_signs_are_set_as_the_language_sets_them(lang, wrong, name):
    texts = (text for entry in po.read(LOCALES / lang / name) for text in po.forms(entry))
    assert [text for text in texts if re.search(wrong, re.sub(NOT_WORDS, "x", text))] == []


def test_code_joins_a_readers_words_with_the_colon_of_her_language():
    with in_language("fr"):
        assert (colon(), semicolon()) == ("\xa0: ", "\xa0; ")
    glued = set()
    for layer in ("art", "charts", "pupils", "results", "paper", "widgets"):
        for path in (catalogues.PACKAGE / layer).rglob("*.py"):
            nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
            errors = {inner for node in nodes if isinstance(node, ast.Raise) for inner in ast.walk(node)}
            texts = {node.value for node in set(nodes) - errors if isinstance(node, ast.Constant)}
            glued |= {path.name} if texts & {": ", "; "} else set()
    # That one names a fault for the author, in English.
    assert glued <= {"question.py"}


@pytest.mark.parametrize("lang", catalogues.TRANSLATED)
def test_a_copy_in_a_language_is_ordinary_notebooks_under_their_usual_titles(lang, tmp_path):
    lessons.copy(tmp_path, lang)
    for page in folder.pages(tmp_path):
        path = tmp_path / f"{page.name}.ipynb"
        nbformat.validate(nbformat.read(path, 4))
        expected = lang if page.name in TRANSLATED_NOTEBOOKS else "en"
        assert notebooks.languages(path, notebook_file.read(path)) == [expected]
        assert page.is_ours, f"{page.title!r} is another title in messages.po"
    with in_language(lang):
        assert all(plans.plan(name).steps for name in plans.AGES)


@pytest.mark.parametrize("name", ["lesson", "first-turn"])
def test_a_translated_copy_takes_the_heading_that_she_gives_it(name, tmp_path):
    lessons.copy(tmp_path, "fr")
    path = tmp_path / f"{name}.ipynb"
    path.write_text(re.sub(r'"# [^"\\]+', '"# Mon titre', path.read_text("utf-8"), count=1), "utf-8")
    (page,) = (page for page in folder.pages(tmp_path) if page.name == name)
    assert (page.shown_title(), page.is_ours) == ("Mon titre", False)


@pytest.mark.parametrize("name", sorted(set(TRANSLATED_NOTEBOOKS) - {"lesson", "teacher"}))
def test_every_word_of_a_lessons_parts_is_marked(name, tmp_path, shouting, monkeypatch):
    monkeypatch.chdir(lessons.packaged())
    (copy := tmp_path / "copy.ipynb").write_bytes((lessons.packaged() / f"{name}.ipynb").read_bytes())
    lesson, left = run(translate(copy, shouted, shouting)), set()
    for part in lesson.parts:
        # With every gate open, and without the time that a chart takes.
        part.gate, part.picture = "", lambda *_arguments: ""
        tab = Tab(part, page=name)
        left |= unmarked(tab.last["html"])
        for button in tab.select("[data-act=run]")[:1] + tab.select("[data-act=tap], [data-act=lose]")[:1]:
            tab.act(button["data-act"], button.get("data-arg"))
            tab.wait(2)
            left |= unmarked(tab.last["html"])
    assert not left
