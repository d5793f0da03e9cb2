"""The headings of the manual's layouts, in the words of `locales/*/reading.toml`. Case does not matter.

A table is read unasked only if its headings are made of these words, so a word that is missing here costs a
question and never a wrong number.
"""

import re
import unicodedata
from functools import lru_cache, partial

from numdino.language import any_word
from numdino.results.downloads import COUNTING_COLUMNS, GAME_COLUMNS

OUR_COLUMNS = ("format", "version", "pupil", "source", *GAME_COLUMNS, *COUNTING_COLUMNS)
_OURS = {name.replace("_", ""): name for name in OUR_COLUMNS}


def _any_of(*names: str, also: str = "") -> re.Pattern[str]:
    return re.compile(rf"\b({_words(*names)}{also and '|' + also})\b")


_words = partial(any_word, "tables")
_PAIRS, _AROUND_PAIRS = _any_of("pairs"), _any_of("number_of", "around_pairs")
_FREQUENCY = re.compile(rf"{_words('frequency')}|((how many|{_words('number_of')}) )+({_words('many')})")
# The first that a heading holds is its meaning.
_MEANINGS = {
    "total": _any_of("total", "total_or_name"),
    "aside": _any_of("aside"),
    "maybe pairs": _PAIRS,
    "pupil": _any_of("pupil"),
    "maybe frequency": _any_of("many", also=r"freq\w*|count|tally"),
}
_DATE = re.compile(_words("date"))
_TOTAL_WORD, _AROUND_TOTAL = _any_of("total"), _any_of("total", "total_or_name", "class", "around_total")
_STATISTIC = _any_of("statistic", "class")
_NAME = re.compile(rf"(({_words('pupil', 'around_pupil')}) )*({_words('pupil', 'many')})")


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def words(text: str) -> str:
    """Lower-case words with single spaces between them, and no numbers."""
    text = without_accents(text)
    return " ".join(re.findall(r"(?<!\d)(?<![^\W\d_])[^\W\d_]+", text[:200].lower()))


def is_name_heading(text: str) -> bool:
    """Stricter than `meaning`, since Julia Child is a pupil, and "Parent's name" is not hers."""
    return bool(_NAME.fullmatch(words(text))) and not re.search(r"\d", text)


@lru_cache(maxsize=4096)
def meaning(heading: str) -> str:
    """One of `OUR_COLUMNS` or of `_MEANINGS`, or "frequency", or "" for a heading that says nothing to us."""
    plain = words(heading)
    if ours := _OURS.get(plain.replace(" ", "")):
        return ours
    if _PAIRS.fullmatch(_AROUND_PAIRS.sub("", plain).strip()):
        return "pairs"
    if _FREQUENCY.fullmatch(plain):
        return "frequency"
    if _DATE.fullmatch(plain):
        return "date"
    return next((name for name, pattern in _MEANINGS.items() if pattern.search(plain)), "")


@lru_cache(maxsize=4096)
def label_meaning(plain: str) -> str:
    """Of the `words` that a row begins with: "total", "maybe total" for what a pupil may be called, or ""."""
    is_total = _TOTAL_WORD.search(plain) or (" " in plain and meaning(plain) == "total")
    if is_total and not _PAIRS.sub("", _AROUND_TOTAL.sub("", plain)).strip():
        return "total"
    is_odd = meaning(plain) in ("total", "pairs", "maybe pairs", "frequency") or _STATISTIC.search(plain)
    return "maybe total" if is_odd else ""
