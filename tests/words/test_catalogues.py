import ast
import re
from pathlib import Path
from string import Formatter

import polib
import pytest

from numdino.exercises.reading import EITHER
from numdino.exercises.writing import NUMBER_STYLES, decimal, percent
from numdino.words import CATALOGUES, LANGUAGES, Words, best_language, in_language

PACKAGE = Path(__file__).parents[2] / "numdino"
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
            found.append(f"{english.msgctxt or english.msgid}: missing or out of date")
            continue
        needed = placeholders(english.msgid_plural or english.msgid)
        forms = [form for _, form in sorted(entry.msgstr_plural.items())] or [entry.msgstr]
        # A singular may spell its number out.
        singular = placeholders(forms[0]) | (needed & {"n"} if english.msgid_plural else set())
        if singular != needed or any(placeholders(form) != needed for form in forms[1:]):
            found.append(f"{english.msgctxt or english.msgid}: placeholders differ")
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


def domains_named(paths):
    calls = [call for path in paths for call in re.findall(r"Words\(.*", path.read_text("utf-8"))]
    return {domain for domain in DOMAINS for call in calls if re.search(f"[\"']{domain}[\"']\\)", call)}


def test_every_key_that_the_code_spells_out_is_in_a_catalogue_that_it_uses():
    keys = {domain: {entry.msgctxt for entry in read(f"{domain}.pot")} for domain in DOMAINS}
    used, missing = set(), []
    for path in PACKAGE.rglob("*.py"):
        # A file that names no domain gets its words from a neighbour, and a widget may use the screens'.
        domains = domains_named([path]) or domains_named(path.parent.glob("*.py"))
        domains |= {"screens"} if "widgets" in path.parts or not domains else set()
        for key in re.findall(
            r"""(?:(?<!checks\.)words|\bsay)\(\s*["']([\w.-]+)["']""", path.read_text("utf-8")
        ):
            found = {domain for domain in domains if key in keys[domain]}
            used |= found
            missing += [(path.name, key)] * (not found)
    assert missing == []
    assert used >= {"screens", "paper", "charts"}


def test_the_catalogue_of_answers_holds_exactly_the_messages():
    written = {
        node.args[0].value
        for path in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "message"
        if isinstance(node.args[0], ast.Constant)
    }
    assert written | {EITHER} == {entry.msgid for entry in read("answers.pot")}


def test_a_language_lasts_for_its_block_only():
    with in_language("de"):
        with pytest.raises(ZeroDivisionError), in_language("fr"):
            decimal(1 / 0)
        assert (decimal(1234.5, 5), percent(0.25)) == ("1.234,5", "25\xa0%")
    assert (decimal(1234.5, 5), percent(0.25)) == ("1,234.5", "25%")
    assert set(NUMBER_STYLES) == set(LANGUAGES)
    with pytest.raises(ValueError, match="lang must be one of"), in_language("xx"):
        pass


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
