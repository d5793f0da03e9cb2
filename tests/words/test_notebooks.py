"""A notebook's catalogue changes its words, and nothing else."""

import json
import re
from dataclasses import replace
from functools import cache

import pytest
from IPython.core.interactiveshell import InteractiveShell

from numdino import notebook_file
from numdino.app.cli import main
from numdino.app.lessons import packaged
from numdino.app.translating import gaps
from numdino.exercises.work import Work
from numdino.exercises.writing import percent
from numdino.language import LANGUAGES, in_language
from numdino.words import notebooks, po
from numdino.words.names import TRANSLATED_NOTEBOOKS
from tests.languages import run, shouted, translate

START = "from numdino.widgets import *\nfrom numdino.exercises import *\nlesson = Lesson('coins')\n"


def write(folder, *cells, name="coins"):
    """A cell that begins with "#" is Markdown."""
    listed = [{"cell_type": "markdown" if cell[0] == "#" else "code", "source": cell} for cell in cells]
    (path := folder / f"{name}.ipynb").write_text(json.dumps({"cells": listed}))
    return path


def numbers(lesson):
    """All that decides a verdict, and the numbers that a pupil is dealt."""

    def of(item):
        mistakes = [
            item.place(wrong) if hasattr(item, "choices") else wrong
            for wrong, _why in getattr(item, "mistakes", ())
        ]
        truth = getattr(item, "truth", None)
        truth = item.place(truth) if isinstance(truth, str) else truth
        return item.name, item.answer_value, truth, mistakes, getattr(item, "is_chance", None)

    with in_language(lesson.lang):
        dealt = [part._draws.next_draw("Ada", [0, 1]) for part in lesson.questions() if part._draws]
    return [of(asked.item) for seed in (None, 1, 2) for asked in lesson.outline(seed)], dealt


@cache
def english_numbers(name):
    return numbers(run(notebook_file.read(packaged() / f"{name}.ipynb")))


@pytest.mark.parametrize("name", sorted(set(TRANSLATED_NOTEBOOKS) - {"lesson", "teacher"}))
def test_no_translation_changes_an_answer_of_ours(name, tmp_path):
    ours, copy = packaged() / f"{name}.ipynb", tmp_path / "copy.ipynb"
    copy.write_bytes(ours.read_bytes())
    loud = run(translate(copy, shouted))
    assert numbers(loud) == english_numbers(name)
    for asked in loud.outline():
        item = asked.item
        for text in (item.prompt, item.solution, *item.hints, *getattr(item, "choices", ())):
            assert not re.search(r"\b(the|of|is|you)\b", text), "the catalogue does not reach these words"
    for lang in list(LANGUAGES)[1:]:
        assert numbers(run(notebooks.translated(ours, notebook_file.read(ours), lang))) == english_numbers(
            name
        )


def test_words_that_the_code_works_with_are_not_offered(tmp_path):
    code = """
word, why = "Mississippi", "Count them."
lesson.ask("letters", f"How many letters has {word}?", answer=len(word), hints=[why])
lesson.ask("half", "Say it.", answer="one half")
lesson.ask("side", "Which side?", choices=["Heads", "Tails"], answer="heads".title())
sides = {"Left": 1, "Right": 2}
lesson.ask("way", "Which way?", choices=["Left", "Right"], answer=max(sides))
"""
    path = write(tmp_path, START, code)
    offered = [sentence.one for sentence in notebooks.sentences(notebook_file.read(path))]
    assert offered == ["Count them.", "How many letters has {word}?", "Say it.", "Which side?", "Which way?"]


@pytest.mark.parametrize(
    "words",
    ['" + str(1 / 0) + "', '"""\n1 / 0\n"""', "' \\", "\\N{{", "\\x \\u \r \t", "{{1 / 0}}"],
)
@pytest.mark.parametrize("value", ["n", "int(n)"])
def test_a_translation_stays_text(tmp_path, words, value):
    path = write(tmp_path, START, f"n = 2\nlesson.ask('q', f'Toss {{{value}}} coins.', answer=n)")
    lesson = run(translate(path, lambda _english: f"Wirf {{{value}}} {words}."))
    assert lesson.outline()[0].item.prompt == f"Wirf 2 {words.format()}."


@pytest.mark.parametrize(
    "words", ["{1 / 0}", "{n.__class__}", "Wirf", "{n} {", "{n} <script>", "{n} [x](javascript:x)"]
)
def test_a_translation_with_other_placeholders_or_links_is_not_used(tmp_path, words):
    path = write(tmp_path, "# Coins", START, "n = 2\nlesson.ask('q', f'Toss {n} coins.', answer=n)")
    lesson = run(translate(path, {"# Coins": "# Münzen", "Toss {n} coins.": words}.get))
    assert (lesson.lang, lesson.outline()[0].item.prompt) == ("de", "Toss 2 coins.")


def test_values_are_drawn_in_their_first_order(tmp_path):
    code = "n = [1, 2]\nlesson.ask('q', f'From {n.pop()} to {n.pop()}, é', answer=1)"
    lesson = run(translate(write(tmp_path, START, code), lambda _english: "Bis {n.pop #2} von {n.pop()}"))
    assert lesson.outline()[0].item.prompt == "Bis 1 von 2"


def test_numbers_and_plurals_follow_the_language(tmp_path):
    code = """share = percent(1 / 30)
lesson.ask("q", f"So {share}, {1234.5:,.1f}, {counted(0, 'coin')}, {counted(2, 'coin')}", answer=1)"""
    words = {"coin": "pièce", "coins": "pièces"}
    lesson = run(translate(write(tmp_path, START, code), lambda text: words.get(text, text), "fr"))
    assert re.sub(r"\s", " ", lesson.outline()[0].item.prompt) == "So 3,33 %, 1 234,5, 0 pièce, 2 pièces"


def test_two_choices_never_become_one(tmp_path):
    path = write(tmp_path, START, "lesson.ask('q', 'Which?', choices=['Heads', 'Tails'], answer='Tails')")
    item = run(translate(path, lambda _english: "Kopf")).outline()[0].item
    assert (item.prompt, item.choices) == ("Kopf", ("Heads", "Tails"))


def test_an_edited_sentence_loses_its_translation_and_one_that_is_wrapped_anew_keeps_it(tmp_path):
    translate(write(tmp_path, "# Coins\nToss two\ncoins.", "# Toss three."), shouted)
    path = write(tmp_path, "# Coins\nToss\ntwo coins.", "# Toss four.")
    cells = notebooks.translated(path, notebook_file.read(path), "de")["cells"]
    assert [cell["source"] for cell in cells] == ["# COINS\nTOSS TWO COINS.", "# Toss four."]


def test_a_lesson_of_her_own_under_one_of_our_names_is_not_taken_for_ours(tmp_path):
    path = write(tmp_path, "# Practice", "# Hers", "# Hers too", name="practice")
    assert notebooks.languages(path, notebook_file.read(path)) == ["en"]


def test_in_a_notebook_everything_follows_the_lessons_language():
    shell = InteractiveShell.instance()
    try:
        shell.run_cell("from numdino.widgets import *\nLesson('x', lang='de')\nboard = Board()").raise_error()
        assert (shell.user_ns["board"].lang, percent(1 / 30)) == ("de", "3,33\xa0%")
    finally:
        InteractiveShell.clear_instance()


def test_the_commands_make_a_catalogue_and_name_what_is_missing_stale_or_faulty(tmp_path, capsys):
    path = write(tmp_path, "# Coins", "# Toss two.", "# See [this](a.png).")
    assert main(["catalogue", str(path), "--lang", "de"]) == 0
    assert "Sentences to translate: 3" in capsys.readouterr().out
    translate(
        path, {"# Coins": "# Münzen", "# Toss two.": "# Wirf zwei.", "# See [this](a.png).": "# Da"}.get
    )
    write(tmp_path, "# Coins", "# Toss three.", "# See [this](a.png).")
    assert main(["check", str(tmp_path)]) == 1
    told = capsys.readouterr().out
    assert "cell 2 has no translation into de: “# Toss three.”" in told
    assert "coins.de.po has a stale translation, of “# Toss two.”" in told
    assert "is not shown: it must have the same link addresses" in told
    main(["catalogue", str(path), "--lang", "de"])
    assert '#~ msgstr "# Wirf zwei."' in (tmp_path / "coins.de.po").read_text("utf-8")
    (tmp_path / "coins.de.po").write_text("no catalogue")
    assert main(["catalogue", str(path), "--lang", "de"]) == 1
    assert "coins.de.po cannot be read as a catalogue" in capsys.readouterr().err
    assert (tmp_path / "coins.de.po").read_text() == "no catalogue"


def test_the_catalogue_of_an_edited_copy_keeps_our_translation_of_the_old_sentence(tmp_path, capsys):
    ours = (packaged() / "first-turn.ipynb").read_text("utf-8")
    (path := tmp_path / "first-turn.ipynb").write_text(ours.replace("a little bit", "slightly"), "utf-8")
    assert main(["catalogue", str(path), "--lang", "fr"]) == 0
    assert "Sentences to translate: 1." in capsys.readouterr().out
    (old,) = po.read(tmp_path / "first-turn.fr.po").obsolete_entries()
    assert "a little bit lucky" in old.msgid and old.msgstr.startswith("# Le premier tour")
    *_cells, advice = gaps(path)
    assert "numdino catalogue" in advice


def test_a_choice_made_in_one_language_counts_in_another(tmp_path):
    path = write(tmp_path, START, "lesson.ask('q', 'Which?', choices=['Heads', 'Tails'], answer='Tails')")
    german = run(translate(path, {"Heads": "Kopf", "Tails": "Zahl"}.get)).outline()[0].item
    english = run(notebook_file.read(path)).outline()[0].item
    tries = [german.judge("Kopf"), english.judge("Heads")]
    works = [Work((replace(german.unanswered(), tries=(given,)),)) for given in tries]
    assert [(wrong.given, wrong.pupils) for wrong in english.summary(works).wrong] == [("Heads", 2)]
    assert english.was_asked_in(german.unanswered())
