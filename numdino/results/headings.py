"""The headings of the manual's layouts, in our six languages. Case and accents do not matter.

A table is read unasked only if its headings are made of these words, so a word that is missing here costs a
question and never a wrong number.
"""

import re
import unicodedata
from functools import lru_cache

from numdino.results.downloads import COUNTING_COLUMNS, GAME_COLUMNS

OUR_COLUMNS = ("format", "version", "pupil", "source", *GAME_COLUMNS, *COUNTING_COLUMNS)
_OURS = {name.replace("_", ""): name for name in OUR_COLUMNS}


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b({'|'.join(words.split())})\b")


_PAIRS = _any_of("pairs paare paires paren paartjes parejas pares coppie")
_NUMBER_OF = "number no of anzahl der nombre de d aantal numero cantidad di"
_AROUND_PAIRS = _any_of(
    f"{_NUMBER_OF} how many did you find found out game round first second third wie viele hast du "
    "gefundene? spiel runde combien as tu trouvees partie manche hoeveel heb je gevonden spel ronde "
    "cuantas has encontraste encontrad(o|as) partida ronda quante hai trovat[oe] partita"
)
_MANY = (
    "pupils students children players games schuler kinder spiele eleves enfants parties leerlingen spellen "
    "alumnos ninos partidas alunni bambini partite"
)
_FREQUENCY = re.compile(
    r"freq|frequen(cy|ce|tie|za)|frecuencia|(absolute )?ha?ue?figkeit|effectifs?|count|anzahl|aantal|hands"
    rf"|((how many|{_NUMBER_OF.replace(' ', '|')}) )+({_MANY.replace(' ', '|')})"
)
_TOTAL = (
    r"(sub)?tota(ls?|le|al) average avg \w*summe \w*gesamt \w*mittelwert \w*schnitt moyenne "
    r"\w*gemiddelde promedio"
)
_TOTAL_OR_NAME = "sum mean som somme suma somma media ø σ"
_CLASS = "class grand klasse classe klas clase de la della"
# The first that a heading holds is its meaning.
_MEANINGS = {
    "total": _any_of(f"{_TOTAL} {_TOTAL_OR_NAME}"),
    "aside": _any_of(
        r"guess\w* predic\w* estim\w* \w*schatz\w* prevu\w* voorspel\w* previs\w* "
        r"age alter leeftijd edad eta dino\w*"
    ),
    "maybe pairs": _PAIRS,
    "pupil": _any_of(
        r"pupil student child player kind schuler\w* spieler eleve enfant leerling alumn[oa] alunn[oa] "
        r"\w*names? \w*namen (pre)?noms? \w*naam nombres? \w*nom[ei]"
    ),
    "maybe frequency": _any_of(rf"{_MANY} freq\w* count tally"),
}
_DATE = re.compile(
    r"(start |completion )time|date|timestamp|datum|zeitstempel|horodateur|tijdstempel|fecha|marca temporal"
    r"|data|informazioni cronologiche"
)
_TOTAL_WORD, _AROUND_TOTAL = _any_of(_TOTAL), _any_of(f"{_TOTAL} {_TOTAL_OR_NAME} {_CLASS}")
_STATISTIC = _any_of(r"median\w* mode range maximum minimum highest lowest class klasse classe klas clase")


def words(text: str) -> str:
    """Lower-case words with single spaces between them, and no numbers."""
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.findall(r"(?<!\d)(?<![^\W\d_])[^\W\d_]+", text[:200].lower()))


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
