"""Tables as teachers lay them out give the right games, or ask."""

import pytest

from numdino import Rules
from numdino.results.grids import MOST_COLUMNS, TooBig
from numdino.results.table_file import TableFile
from tests.results.helpers import read, workbook

WORDS = "name pairs frequency average total pair score players question game pupils"
LANGUAGES = {
    "en": "First name|Pairs|Frequency|Class average|Total|Pair|Score|Players|"
    "How many pairs did you find?|Game|Number of pupils",
    "de": "Vorname|Paare|Häufigkeit|Klassendurchschnitt|Gesamtsumme|Paar|Punkte|Spieler|"
    "Wie viele Paare hast du gefunden?|Spiel|Anzahl der Schüler",
    "fr": "Prénom|Paires|Effectif|Moyenne de la classe|Total|Paire|Résultat|Joueurs|"
    "Combien de paires as-tu trouvées ?|Partie|Nombre d’élèves",
    "nl": "Voornaam|Paren|Frequentie|Klasgemiddelde|Totaal|Paar|Punten|Spelers|"
    "Hoeveel paren heb je gevonden?|Spel|Aantal leerlingen",
    "es": "Nombre|Parejas|Frecuencia|Media de la clase|Total|Pareja|Puntuación|Jugadores|"
    "¿Cuántas parejas encontraste?|Partida|Número de alumnos",
    "it": "Nome|Coppie|Frequenza|Media della classe|Totale|Coppia|Punteggio|Giocatori|"
    "Quante coppie hai trovato?|Partita|Numero di alunni",
}
# A table has / between its rows. These are the manual's layouts: their games, and how many rows are named.
PLAIN = [
    ("{name},{pairs}/A,3/B,5/C,0/Max,5/Massimo,7", [3, 5, 0, 5, 7], 0),
    ("No,{name},{pairs},Remark/1,A,3,{average}/2,B,7,", [3, 7], 0),
    ("{name},Date of birth,{pairs}/A,2019-03-14,3/B,2019-07-22,7", [3, 7], 0),
    ("{name},{pairs},Age/A,3,5/B,7,6", [3, 7], 0),
    ("{name},{pairs}/A,3/,5/B,7//C,1//D,0", [3, 5, 7, 1, 0], 0),
    ("{name},{pairs}/A,3/B,7//C,1/D,0", [3, 7, 1, 0], 0),
    ("{name},{pairs}/ava,3/Ben,10/cy,1", [3, 10, 1], 0),
    ("{name},{pairs}/Ava,10/Ben van Dijk,10/Cy and Di,1", [10, 10, 1], 0),
    ("{players},{pairs}/A,3/B,7", [3, 7], 0),
    ("{pair},{pairs}/{pair} 1,7/{pair} 2,0", [7, 0], 0),
    ("{name},{pairs},{pairs} 2,{pairs} 3/A,3,4,5/B,7,1,0", [3, 4, 5, 7, 1, 0], 0),
    ("{name},{pairs} 1,{pairs} 2,{total} {pairs}/A,3,1,4/B,7,2,9/C,0,,0", [3, 1, 7, 2, 0], 0),
    ("{name},{pairs},,{name},{pairs}/A,3,,C,5/B,7,,,", [3, 5, 7], 0),
    ("{pairs},{frequency}/0,2/1,0/2,3/3,", [0, 0, 2, 2, 2], 0),
    ("{pairs},{pupils}/2,1/5,2/{total},3", [2, 5, 5], 1),
    ("{pupils},{pairs}/2,0/1,1", [0, 0, 1], 0),
    ("Timestamp,{name},{question}/2026-12-01 9:01,A,3/2026-12-01 9:02,B,7/2026-12-01 9:03,,1", [3, 7, 1], 0),
    ("{pairs},3,0,7", [3, 0, 7], 0),
    ("{name},A,B,C/{pairs},3.0,7.0,0.0", [3, 7, 0], 0),
    ("{pairs},0,1,2/{frequency},2,0,1", [0, 0, 2], 0),
    ("{name},A,B,{average}/{pairs} 1,3,7,5/{pairs} 2,0,2,1", [3, 0, 7, 2], 1),
    ("{name},{pairs}/{average},5/A,3/B,7", [3, 7], 1),
    ("No,{name},{pairs}/1,A,3/2,B,1/{total},,4", [3, 1], 1),
    ("{name},{pairs}/A,3/B,1//{name},{pairs}/C,3/D,2", [3, 1, 3, 2], 0),
]
# These are unclear: the ways that settle them, each of which is offered, and their games.
UNCLEAR = [
    ("{name},{pairs}/A,3/Som,7/C,2", "count3", [3, 7, 2]),
    ("{name},{pairs}/A,3/B,7/C,0/D,2/,3", "skip6", [3, 7, 0, 2]),
    ("No,{pairs}/1,3/2,1/3,0/4,2/,6", "skip6", [3, 1, 0, 2]),
    ("{pairs}/3/7/0/2/3", "skip6", [3, 7, 0, 2]),
    ("{name},{pairs}/A,3/B,7/C,2//{pupils},3", "skip6", [3, 7, 2]),
    ("{name},{pairs},,{total}/,1,2,/A,3,4,7/B,7,1,8", "B+C skip2", [3, 4, 7, 1]),
    ("{name},{game} 1,{game} 2,{average}/A,3,5,4/B,7,1,4", "B+C", [3, 5, 7, 1]),
    ("{name},{pairs},Again/A,3,4/B,7,1", "B+C", [3, 4, 7, 1]),
    ("{name},{pairs} guessed/A,9/B,8", "none", []),
    ("{name},1,2/A,3,4/B,7,1", "B+C", [3, 4, 7, 1]),
    ("{pair},{name},{score}/1,A & B,7/2,C & D,0/3,E & F,9", "C", [7, 0, 9]),
    ("{pairs},{name},{score}/1,A & B,7/2,C & D,0/3,E & F,9", "C", [7, 0, 9]),
    ("{name},{pairs},{frequency}/A,3,2/B,7,1/C,3,1", "B", [3, 7, 3]),
    ("{pairs},{players}/1,3/0,1/2,2", "AxB", [1, 1, 1, 0, 2, 2]),
    ("{pairs},7a,7b/0,1,1/1,0,2/2,2,0", "AxB+C", [0, 0, 1, 1, 2, 2]),
    ("{pairs},Tally/0,1111/1,111/2,1", "AxB", [0, 0, 0, 0, 1, 1, 1, 2]),
    ("Row Labels,Count of {pairs}/0,2/1,1/Grand Total,3", "AxB", [0, 0, 1]),
    ("{name},{pairs}/A,1/B,1/C,0//{pairs},{frequency}/0,1/1,2", "table2-none", [1, 1, 0]),
    ("{name},{pairs},,{pairs},{frequency}/A,2,,0,1/B,2,,1,0/C,0,,2,2", "B", [2, 2, 0]),
    ("{name},{pairs}/A,3/B,1/C,4/Everyone,8", "skip5", [3, 1, 4]),
    ("{name},{pairs}/A,3/B,7/C,0/Min,0/Max,7", "skip5+6", [3, 7, 0]),
    ("{name},{pairs}/A,3/B,1/{name},Hope/A,8/B,9", "skip4+5+6", [3, 1]),
    ("{name},{pairs}/A,3/B,1/C,4/A,3/B,1/C,4", "B", [3, 1, 4] * 2),
    ("{pairs},Who/0,A and B/2,C/5,D", "none", []),
    ("{name},{pairs}/Possible,10/A,3/B,1/C,4", "skip2", [3, 1, 4]),
    ("{name},{pairs}/Max,10/A,3/B,1", "count2", [10, 3, 1]),
    ("{name},{pairs}/A,3/B,1/Out of,10", "skip4", [3, 1]),
    ("{name},{pairs}/e.g. Miss Smith,5/A,3/B,1/C,4", "skip2", [3, 1, 4]),
    ("{name},{pairs}/A,3/B,1/Red altogether,4/C,2/D,0", "skip4", [3, 1, 2, 0]),
    ("{name},{pairs}/A,3/B,1/C,7//Typical,4/Target,6", "skip6+7", [3, 1, 7]),
    ("0,3/1,1/2,1", "AxB", [0, 0, 0, 1, 2]),
    ("A,3,4/B,7,1", "B+C", [3, 4, 7, 1]),
    ("3,7,0,2", "A+B+C+D", [3, 7, 0, 2]),
]


def rows_of(table, lang="en"):
    words = dict(zip(WORDS.split(), LANGUAGES[lang].split("|"), strict=True))
    return [row.split(",") for row in table.format(**words).split("/")]


def text(rows):
    return "\n".join(map(";".join, rows)).encode("cp1252")


def pairs(reading):
    return [game.pairs for game in reading.games]


def each_saving(table):
    return [*(text(rows_of(table, lang)) for lang in LANGUAGES), workbook(rows_of(table))]


@pytest.mark.parametrize(("table", "games", "named"), PLAIN, ids=[kind[0] for kind in PLAIN])
def test_the_manuals_layouts_are_plain_in_each_language(table, games, named):
    for content in each_saving(table):
        reading = read("t", content)
        assert (pairs(reading), len(reading.problems)) == (games, named), content
        assert all(game.players == 1 and "2019" not in game.cells.get("date", "") for game in reading.games)


@pytest.mark.parametrize(("table", "ways", "games"), UNCLEAR, ids=[kind[0] for kind in UNCLEAR])
def test_any_other_layout_asks_and_a_way_that_it_offers_settles_it(table, ways, games):
    for content in each_saving(table):
        offered = {way for _question, some in TableFile("t", content).questions() for way in some}
        assert set(ways.split()) <= offered, content
        assert pairs(read("t", content, picks=ways.split())) == games


@pytest.mark.parametrize(
    ("table", "way", "games"),
    [
        ("{pair},{name},{score}/1,A,7/2,B,0", "A", [1, 2]),
        ("{name},{pairs}/A,3/B,7/,5", "count4", [3, 7, 5]),
        ("{name},{pairs}/A,3/Total,7", "count3", [3, 7]),
        ("{name},{pairs}/A,3/B,7/Min,3/Max,7", "skip4+5", [3, 7]),
        ("{name},{pairs}/A,1/{pairs},{frequency}/1,1", "table2-AxB", [1, 1]),
        ("{pairs},3,7,0,2,3", "skipF", [3, 7, 0, 2]),
        ("0,1,2/2,0,1", "1x2", [0, 0, 2]),
    ],
)
def test_a_way_also_overrules_what_is_suggested(table, way, games):
    assert pairs(read("t", text(rows_of(table)), picks=[way])) == games


@pytest.mark.parametrize(
    "everyone", ["Name,Pairs/A,3/B,7/C,2/D,2", "Pairs/2/2/3/7", "Pairs,Frequency/2,2/3,1/7,1"]
)
def test_a_sheet_for_all_beside_a_sheet_for_each_group_asks_and_is_suggested_off(everyone):
    groups = [rows_of("Name,Pairs/A,3/B,7"), rows_of("Name,Pairs/C,2/D,2")]
    assert pairs(read("t", workbook(*groups, [["Notes for Monday"]]))) == [3, 7, 2, 2]
    file = TableFile("t", workbook(rows_of(everyone), *groups))
    ((question, ways),) = file.questions()
    assert "seems to repeat" in question and next(iter(ways)) == "none"
    assert pairs(file.results(Rules())) == [3, 7, 2, 2]


@pytest.mark.parametrize("summary", ["Class,Pairs/Sheet,3/Sheet1,1", "Class,Pairs/Red,9/Blue,4"])
def test_a_sheet_of_means_or_sums_asks_and_is_suggested_off(summary):
    sheets = "Name,Pairs/A,3/B,5/C,1", "Name,Pairs/D,2/E,0/F,2", summary
    file = TableFile("t", workbook(*map(rows_of, sheets)))
    ((question, ways),) = file.questions()
    assert "seems to sum up" in question and next(iter(ways)) == "table3-none"
    assert pairs(file.results(Rules())) == [3, 5, 1, 2, 0, 2]


def test_the_number_beside_a_tally_is_suggested():
    file = TableFile("t", b"Pairs,Tally,Total\n0,|||| ||,7\n1,||,2\n2,|,1")
    assert not file.is_plain and pairs(file.results(Rules())) == [0] * 7 + [1, 1, 2]


def test_lists_side_by_side_keep_their_own_names():
    reading = read("t", b"Name,Pairs,Name,Pairs\nA,3,B,5")
    assert [(game.cells["pupil"], game.pairs) for game in reading.games] == [("A", 3), ("B", 5)]


@pytest.mark.parametrize(
    ("typed", "games"),
    [
        ("3 7 0 2", [3, 7, 0, 2]),
        ("Red Fox 4\nOwl 7", [4, 7]),
        ("A: 3, 4\nB: 7, 1", [3, 4, 7, 1]),
        ("0: 2\n1: 3", [0, 0, 1, 1, 1]),
    ],
)
def test_lines_typed_by_hand_ask_and_suggest_their_numbers(typed, games):
    file = TableFile("t", typed.encode())
    assert not file.is_plain and pairs(file.results(Rules())) == games


def test_a_row_of_games_that_is_cut_short_says_so():
    reading = read("t", b"pairs" + b",3" * 2 * MOST_COLUMNS)
    assert f"only {MOST_COLUMNS} columns are read" in reading.problems[0]


def test_a_frequency_table_cannot_get_round_the_limit():
    with pytest.raises(TooBig):
        read("t", b"pairs,frequency\n" + b"1,99999\n" * 1000, picks=["AxB"])
