import re
from pathlib import Path
from string import Formatter

import polib
import pytest

from numdino.words import CATALOGUES, LANGUAGES, Words, best_language

DOMAINS = sorted(path.stem for path in CATALOGUES.glob("*.pot"))


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def faults(source, translation):
    """What a translator has left out or mistyped, by key."""
    theirs = {entry.msgctxt or entry.msgid: entry for entry in translation}
    found = [
        f"{key}: not in the English"
        for key in theirs.keys() - {entry.msgctxt or entry.msgid for entry in source}
    ]
    for english in source:
        entry = theirs.get(english.msgctxt or english.msgid)
        if entry is None or not entry.translated() or entry.msgid != english.msgid:
            found.append(f"{english.msgctxt}: missing or out of date")
            continue
        needed = placeholders(english.msgid_plural or english.msgid)
        forms = [form for _, form in sorted(entry.msgstr_plural.items())] or [entry.msgstr]
        # A singular may spell its number out.
        singular = placeholders(forms[0]) | (needed & {"n"} if english.msgid_plural else set())
        if singular != needed or any(placeholders(form) != needed for form in forms[1:]):
            found.append(f"{english.msgctxt}: placeholders differ")
    return found


def read(name):
    return polib.pofile(str(CATALOGUES / name))


@pytest.mark.parametrize("lang", [lang for lang in LANGUAGES if lang != "en"])
@pytest.mark.parametrize("domain", DOMAINS)
def test_no_sentence_or_placeholder_is_missing(domain, lang):
    assert faults(read(f"{domain}.pot"), read(f"{domain}.{lang}.po")) == []


def test_the_check_finds_a_missing_sentence_and_a_mistyped_placeholder():
    german = read("screens.de.po")
    german.find("again", by="msgctxt").msgstr = ""
    german.find("game.turn", by="msgctxt").msgstr = "{Name}, du bist dran."
    assert faults(read("screens.pot"), german) == [
        "again: missing or out of date",
        "game.turn: placeholders differ",
    ]


def test_every_key_that_a_screen_spells_out_is_in_the_catalogue():
    sources = (Path(__file__).parents[2] / "numdino" / "widgets").rglob("*.py")
    used = {key for path in sources for key in re.findall(r'words\(\s*"([\w.-]+)"', path.read_text("utf-8"))}
    assert len(used) > 50
    assert used - {entry.msgctxt for entry in read("screens.pot")} == set()


@pytest.mark.parametrize(
    ("lang", "key", "n", "sentence"),
    [
        ("en", "things.butterfly", 1, "one butterfly"),
        ("en", "things.butterfly", 2, "2 butterflies"),
        ("de", "give.apple", 1, "Gib Dino einen Apfel."),
        ("de", "give.flower", 1, "Gib Dino eine Blume."),
        ("fr", "game.pile", 0, "Pile\u00a0: 0 carte"),
        ("nl", "game.pile", 0, "Stapel: 0 kaarten"),
        ("es", "things.pencil", 7, "7 lápices de colores"),
        ("it", "how-many.apple", 3, "Quante mele ci sono?"),
    ],
)
def test_plurals_and_gender(lang, key, n, sentence):
    assert Words(lang)(key, n=n) == sentence


def test_the_first_language_that_we_have_wins():
    assert best_language(["pl", "de-AT", "en"]) == "de"
    assert best_language(["pl"]) is None


def test_a_name_with_braces_stays_as_typed():
    assert Words()("game.turn", name="{n}") == "{n}, your turn."
