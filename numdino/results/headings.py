"""What a heading or a row's label means, in our six languages. Case and accents do not matter."""

import re
import unicodedata
from functools import lru_cache

from numdino.results.downloads import COUNTING_COLUMNS, GAME_COLUMNS

OUR_COLUMNS = ("format", "version", "pupil", "source", *GAME_COLUMNS, *COUNTING_COLUMNS)
_OURS = {name.replace("_", ""): name for name in OUR_COLUMNS}


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b({'|'.join(words.split())})\b")


_SUMMARY = _any_of(
    r"(sub|sous)?tota(ls?|le|li|al|les|ux) sum mean average avg median[ae]? mediaan mode range maximum "
    r"minimum highest lowest count overall altogether \w*summe \w*gesamt\w* \w*mittelwert \w*durchschnitt\w* "
    r"schnitt anzahl somme moyenne som \w*gemiddeld\w* aantal suma media promedio somma massimo minimo "
    r"maximo ø σ"
)
_NUMBER_OF = r"(number of|no of|how many|anzahl( der)?|nombre d\w?|aantal|numero d[ei]|cantidad de)"
_PUPILS = (
    r"pupils? students? child(ren)? players? kind(er|eren)? schuler\w* spieler\w* eleves? enfants? joueurs? "
    r"leerling(en)? spelers? alumn[oa]s? estudiantes? nin[oa]s? jugador(es)? alunn[oaie] student[ei] "
    r"bambin[oaie] giocator[ei]"
)
_GAMES = "games spiele parties spellen partidas partite"
_GAME = (
    "game round try attempt spiel runde versuch partie manche essai spel ronde poging partida juego ronda "
    "intento partita gioco tentativo"
)
_ORDINAL = (
    r"\d+\w{0,3} first second third erste\w? zweite\w? dritte\w? premiere? deuxieme troisieme eerste tweede "
    r"derde primer[oa]? segund[oa] tercer[oa]? prim[oa] second[oa] terz[oa]"
)
_GAME_WORD, _ORDINAL_WORD = _any_of(_GAME), _any_of(_ORDINAL)
_PAIRS = _any_of("pairs paare paires paren paartjes parejas pares coppie")
# The first that a heading holds is its meaning.
_MEANINGS = {
    "guess": _any_of(
        r"guess\w* predict\w* expect\w* estim\w* \w*schatz\w* vermut\w* erwart\w* tipp prevu\w* "
        r"(ge)?schat\w* voorspel\w* verwacht\w* predic\w* previs\w* esperad\w* stima\w* attes[aeio]"
    ),
    "share": _any_of(r"cumul\w* kumul\w* acumul\w* relati\w* percent\w* prozent\w* pourcent\w* porcent\w*"),
    "frequency": re.compile(
        r"\b(freq\w*|frecuencia\w*|\w*ha?ue?figkeit|effectifs?|tally|strichliste|hands)\b"
        rf"|\b{_NUMBER_OF} ({'|'.join(f'{_PUPILS} {_GAMES}'.split())})\b"
        rf"|^({'|'.join(_GAMES.split())}|count|anzahl|aantal|cantidad|recuento|conteggio)$"
    ),
    "pairs": _PAIRS,
    "pupil": _any_of(rf"{_PUPILS} \w*names? \w*namen? (pre)?noms? \w*naam nombres? \w*nom[ei] who"),
    # Also what two pupils who work together are called.
    "pair": _any_of("pair paar paire pareja coppia"),
    "score": _any_of(
        r"scores? results? points found punkte\w* punktzahl ergebnis\w* gefunden resultats? resultaat "
        r"punten puntos puntuacion resultados? punti punteggio risultat[oi]"
    ),
    "date": _any_of(
        r"date timestamp datum zeitstempel horodateur tijdstempel fecha temporal data cronologiche"
    ),
}
_WHOLE_CLASS = _any_of("class klasse classe klas clase all everyone alle tous todos tutti")


def _plain(text: str) -> str:
    """Lower-case words with single spaces between them."""
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W\d_]+|\d+[a-z]*", text[:200].lower()))


@lru_cache(maxsize=4096)
def meaning(heading: str) -> str:
    """One of `OUR_COLUMNS` or of `_MEANINGS`, or "total", or "" for a heading that says nothing to us."""
    plain = _plain(heading)
    if ours := _OURS.get(plain.replace(" ", "")):
        return ours
    found = next((name for name, words in _MEANINGS.items() if words.search(plain)), "")
    # "Anzahl Paare" is the number of pairs, where a row labelled "Anzahl" is a summary.
    if found in ("pairs", "score", "") and _SUMMARY.search(re.sub(rf"{_NUMBER_OF}|count", "", plain)):
        return "total"
    if found in ("pupil", "pair", ""):
        found = _OURS.get(_plain(heading.split("(")[0]).replace(" ", ""), found)
    if not found and _GAME_WORD.search(plain) and _ORDINAL_WORD.search(plain):
        return "score"
    return found


def without_number(heading: str) -> str:
    """What "Pairs", "Pairs 2" and "Pairs, third game" have in common."""
    return " ".join(_GAME_WORD.sub("", _ORDINAL_WORD.sub("", _plain(heading))).split())


def is_summary(label: str) -> bool:
    """As "Total" or "Class average"."""
    return bool(_SUMMARY.search(_plain(label)))


def is_whole_class(label: str) -> bool:
    return bool(_WHOLE_CLASS.search(_plain(label)))
