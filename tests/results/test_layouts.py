"""Tables as teachers lay them out give the right games, or ask."""

import pytest

from numdino.results.grids import MOST_COLUMNS, TooBig
from numdino.results.records import read
from tests.results.helpers import workbook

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
SURE, ASKS = False, True
# A table with / between its rows, its games, whether it asks her, and how many rows are left out.
KINDS = [
    ("{pairs},{frequency}/0,2/1,0/2,3/3,", [0, 0, 2, 2, 2], SURE, 0),
    ("{pairs},{pupils}/2,1/5,2/{total},3", [2, 5, 5], SURE, 1),
    ("{pupils},{pairs}/2,0/1,1", [0, 0, 1], SURE, 0),
    ("{pairs},{frequency},{pairs} x {frequency}/0,2,0/1,1,1/2,2,4", [0, 0, 1, 2, 2], ASKS, 0),
    ("{pairs},0,1,2/{frequency},2,0,1", [0, 0, 2], SURE, 0),
    ("{pairs},{players}/0,3/1,1/2,2", [0, 0, 0, 1, 2, 2], ASKS, 0),
    ("{pairs},7a,7b/0,1,1/1,0,2/2,2,0", [0, 0, 1, 1, 2, 2], ASKS, 0),
    ("0,3/1,1/2,1", [0, 0, 0, 1, 2], ASKS, 0),
    ("{name},{pairs},{pairs} 2,{pairs} 3/A,3,4,5/B,7,1,0", [3, 4, 5, 7, 1, 0], SURE, 0),
    ("{name},{pairs} 1,{pairs} 2,{total} {pairs}/A,3,1,4/B,7,2,9/C,0,,0", [3, 1, 7, 2, 0], SURE, 0),
    ("{name},{game} 1,{game} 2,{average}/A,3,5,4/B,7,1,4", [3, 5, 7, 1], ASKS, 0),
    ("{name},{pairs},,{name},{pairs}/A,3,,C,5/B,7,,,", [3, 5, 7], SURE, 0),
    ("{name},{pairs}/A,3/B,7/C,0/D,2/{average},3", [3, 7, 0, 2], SURE, 1),
    ("{name},{pairs}/{average},5/A,3/B,7", [3, 7], SURE, 1),
    ("No,{name},{pairs}/1,A,3/2,B,1/3,C,0/4,D,2/,{total},6", [3, 1, 0, 2], SURE, 1),
    ("No,{name},{pairs}/1,A,3/2,B,1/{total},,4", [3, 1], SURE, 1),
    ("No,{pairs}/1,3/2,1/3,0/4,2/,6", [3, 1, 0, 2], ASKS, 1),
    ("{name},{pairs}/A,3/B,7/C,0/D,2/,3", [3, 7, 0, 2], ASKS, 1),
    ("{name},{pairs}/A,3/B,1/C,0/D,1/,5/,1", [3, 1, 0, 1], ASKS, 2),
    ("{name},{pairs}/A,3/B,7/C,0/Min,0/Max,7", [3, 7, 0], ASKS, 2),
    ("{name},{pairs}/A,3/B,5/C,0/Max,5", [3, 5, 0, 5], SURE, 0),
    ("{pairs}/3/7/0/2/3", [3, 7, 0, 2, 3], ASKS, 0),
    ("{name},{pairs},Remark/A,3,{average}/B,7,", [3, 7], SURE, 0),
    ("{pair},{name},{score}/1,A & B,7/2,C & D,0/3,E & F,9", [7, 0, 9], ASKS, 0),
    ("{pairs},{name},{score}/1,A & B,7/2,C & D,0/3,E & F,9", [7, 0, 9], ASKS, 0),
    ("{pairs},{score}/A & B,7/C & D,0", [7, 0], ASKS, 0),
    ("{pair},{pairs}/{pair} 1,7/{pair} 2,0", [7, 0], SURE, 0),
    ("Timestamp,{name},{question}/2026-12-01 9:01,A,3/2026-12-01 9:02,B,7", [3, 7], SURE, 0),
    ("{name},A,B,C/{pairs},3,7,0", [3, 7, 0], SURE, 0),
    ("{name},A,B,C/{pairs},3.0,7.0,0.0", [3, 7, 0], SURE, 0),
    ("{name},A,B,{average}/{pairs} 1,3,7,5/{pairs} 2,0,2,1", [3, 0, 7, 2], SURE, 1),
    ("{players},{pairs}/A,3/B,7", [3, 7], SURE, 0),
    ("{players},{pairs}/1,3/2,7/3,0/4,9/5,1", [3, 7, 0, 9, 1], SURE, 0),
    ("{name},{pairs},{frequency}/A,3,2/B,7,1/C,3,1", [3, 7, 3], ASKS, 0),
    ("{name},{pairs}/A,1/B,1/C,0//{pairs},{frequency}/0,1/1,2", [1, 1, 0], ASKS, 1),
    ("{name},{pairs},,{pairs},{frequency}/A,2,,0,1/B,2,,1,0/C,0,,2,2", [2, 2, 0], ASKS, 0),
    ("{name},Monday/A,3/B,7", [], ASKS, 1),
    ("{name},1,2/A,3,4/B,7,1", [], ASKS, 1),
    ("A,3,4/B,7,1", [], ASKS, 1),
    ("3,7,0,2", [3, 7, 0, 2], ASKS, 0),
]


def rows_of(table, lang="en"):
    words = dict(zip(WORDS.split(), LANGUAGES[lang].split("|"), strict=True))
    return [row.split(",") for row in table.format(**words).split("/")]


def text(rows):
    return "\n".join(map(";".join, rows)).encode("cp1252")


def pairs(reading):
    return [game.pairs for game in reading.games]


@pytest.mark.parametrize(("table", "games", "asks", "left_out"), KINDS, ids=[kind[0] for kind in KINDS])
def test_each_kind_in_each_language_as_text_and_as_a_workbook(table, games, asks, left_out):
    for lang in LANGUAGES:
        for save in (text, workbook):
            reading = read("t", save(rows_of(table, lang)))
            asked = any(one.doubt for one in reading.alternatives)
            assert (pairs(reading), asked, len(reading.problems)) == (games, asks, left_out), (lang, reading)
            assert bool(reading.how) == bool(games)
            assert all(game.players == 1 for game in reading.games)


@pytest.mark.parametrize(
    ("table", "pick", "games"),
    [
        ("{pair},{name},{score}/1,A,7/2,B,0", "A", [1, 2]),
        ("{name},{pairs}/A,3/B,7/,5", "count4", [3, 7, 5]),
        ("{name},{pairs}/A,3/Som,7", "count3", [3, 7]),
        ("{pairs}/3/7/0/2/3", "skip6", [3, 7, 0, 2]),
        ("{name},Monday,Friday/A,3,4/B,7,1", "B+C", [3, 4, 7, 1]),
        ("1,2/2,1", "AxB", [1, 1, 2]),
        ("{name},{pairs}/A,1/{pairs},{frequency}/1,1", "table2-AxB", [1, 1]),
    ],
)
def test_her_choice_settles_the_doubt(table, pick, games):
    reading = read("t", text(rows_of(table)), picks=[pick])
    assert pairs(reading) == games and not any(one.doubt for one in reading.alternatives)


def test_the_account_names_the_columns_the_rows_and_what_was_not_used():
    reading = read("7b.csv", b"Class 7b\nNo,Name,Pairs guessed,Pairs found\n1,A,9,3\n2,B,8,7")
    assert reading.how == [
        "7b.csv, lines 3 to 4: pairs in column D “Pairs found”, one game for each number. "
        "Not used: columns A “No” and C “Pairs guessed”."
    ]


def test_lists_side_by_side_keep_their_own_names():
    reading = read("t", b"Name,Pairs,Name,Pairs\nA,3,B,5")
    assert [(game.cells["pupil"], game.pairs) for game in reading.games] == [("A", 3), ("B", 5)]


def test_numbers_typed_with_spaces_are_not_taken_for_a_name():
    assert pairs(read("t", b"3 7 0 2")) == [3, 7, 0, 2]
    assert pairs(read("t", b"Red Fox 4\nOwl 7")) == [4, 7]
    assert pairs(read("t", b"Fox 3 4\nOwl 7 1", picks=["B+C"])) == [3, 4, 7, 1]


def test_a_row_of_games_that_is_cut_short_says_so():
    reading = read("t", b"pairs" + b",3" * 2 * MOST_COLUMNS)
    assert f"only {MOST_COLUMNS} columns are read" in reading.problems[0]


def test_a_frequency_table_cannot_get_round_the_limit():
    with pytest.raises(TooBig):
        read("t", b"pairs,frequency\n" + b"1,99999\n" * 1000)
