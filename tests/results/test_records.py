"""A file as people really save it reads like a clean one, and a bad row costs only itself."""

import csv
import io
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from numdino import Rules
from numdino.language import LANGUAGES, catalogue
from numdino.results.grids import MOST_BYTES, MOST_ROWS, TooBig
from numdino.results.table_file import TableFile
from tests.results.helpers import read, workbook

SAMPLES = Path(__file__).parents[1] / "samples"
TYPED = [["pupil", "pairs"], ["Zoë", "6"], ["Fox, the elder", "0"], ["Owl", "10"], ["Owl", "10"]]


def rows_of(name):
    return list(csv.reader(io.StringIO((SAMPLES / name).read_text(encoding="utf-8-sig"))))


def text(rows, separator=",", end="\n", **options):
    file = io.StringIO()
    csv.writer(file, delimiter=separator, lineterminator=end, **options).writerows(rows)
    return file.getvalue()


def held(content):
    reading = read("class.csv", content)
    assert reading.problems == []
    games = [
        (g.cells.get("pupil"), g.cells.get("game_id"), g.pairs, g.rules, g.players) for g in reading.games
    ]
    return games + [(row.cells["record_id"], row.number, row.answered, row.times) for row in reading.answers]


SAVED = {
    "semicolons": lambda rows: text(rows, ";").encode(),
    "tabs": lambda rows: text(rows, "\t").encode(),
    "Excel's separator line": lambda rows: b"sep=;\r\n" + text(rows, ";", "\r\n").encode(),
    "old Mac line ends": lambda rows: text(rows, end="\r").encode(),
    "no last line end": lambda rows: text(rows).rstrip().encode(),
    "all quoted": lambda rows: text(rows, quoting=csv.QUOTE_ALL).encode(),
    "byte-order mark": lambda rows: text(rows).encode("utf-8-sig"),
    "UTF-16": lambda rows: text(rows, "\t", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": lambda rows: text(rows).encode("utf-16-be"),
    "Windows-1252": lambda rows: text(rows, ";").encode("cp1252"),
    "capitals": lambda rows: text([[f" {cell.upper()} " for cell in rows[0]], *rows[1:]]).encode(),
    "empty rows": lambda rows: text([[], rows[0], ["", ""], *rows[1:], [], [" "]]).encode(),
    "a title": lambda rows: text([["Class 7b, Monday"], ["Pairs"], [], *rows]).encode(),
    "columns turned round": lambda rows: text([row[::-1] for row in rows]).encode(),
    "empty columns": lambda rows: text([["", *row, "", ""] for row in rows]).encode(),
    "a column of her own": lambda rows: text([[*row, "remark"] for row in rows]).encode(),
    "headings again": lambda rows: text([*rows[:2], rows[0], *rows[2:]]).encode(),
    "6,0 for 6": lambda rows: text(
        [[f"{c},0" if c.isdecimal() else c for c in r] for r in rows], ";"
    ).encode(),
    "xlsx": lambda rows: workbook([], [["Class 7b"], [], *rows]),
    "xlsx on two sheets": lambda rows: workbook([], rows[:2], [rows[0], *rows[2:]]),
}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("rows", [TYPED, rows_of("results-v1.csv"), rows_of("counting-v1.csv")])
def test_a_file_as_it_is_really_saved_reads_like_a_clean_one(rows, way):
    clean = held(text(rows).encode())
    assert len(clean) == len(rows) - 1
    assert held(SAVED[way](rows)) == clean
    assert TableFile("a", SAVED[way](rows)).is_ours == (rows is not TYPED)


def test_results_of_version_1_open_whole():
    assert held((SAMPLES / "results-v1.csv").read_bytes()) == [
        ("Zoë", "g796b1a7ef4dd", 0, Rules(), 1),
        ("Zoë", "g12e45a0c9b31", 0, Rules(), 1),
        ("Zoë", "g0c55d2f7a8e4", 1, Rules(pairs=3, dinosaurs=1), 1),
        ("Zoë", "gb93f60e1d27a", 2, Rules(pairs=6, dinosaurs=3, extra_turn=True), 2),
    ]


def test_counting_of_version_1_opens_whole():
    frog, fox = "c9ace1d643a2b", "c51f0c3b7e926"
    assert held((SAMPLES / "counting-v1.csv").read_bytes()) == [
        *((frog, *row) for row in [(4, 4, 3), (6, 6, 1), (6, 9, 2)]),
        *((fox, *row) for row in [(6, 9, 1), (8, 7, 1), (8, 8, 4)]),
    ]


def test_counting_runs_from_0_to_20():
    reading = read("a", b"number,answered,times\n0,1,2\n20,22,1\n21,21,1")
    assert [row[2:5] for row in reading.answers] == [(0, 1, 2), (20, 22, 1)]
    assert "line 4: number must be a whole number from 0 to 20" in reading.problems[0]


def test_a_newer_version_is_refused_and_not_guessed_at():
    header, row, *_ = rows_of("results-v1.csv")
    reading = read("a.csv", text([header, [row[0], "2", *row[2:]]]).encode())
    assert reading.games == []
    assert reading.problems == ["a.csv, line 2: this row is of version 2, which needs a newer numdino."]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_tally_sheet_can_be_typed_in_as_it_is_printed(lang):
    words = catalogue(lang).gettext
    assert held(text([[words("Pupil"), words("Pairs")], *TYPED[1:]]).encode()) == held(text(TYPED).encode())


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Bear,11", "pairs must be a whole number from 0 to 10, not “11”"),
        ("Bear,-1", "not “-1”"),
        ("Bear,3.5", "not “3.5”"),
        ("Bear,3,5", "“5” stands in a column that has no heading"),
        ("Bear,six", "not “six”"),
        ("Bear,", "“Bear” has no result"),
        ("Bear,Absent", "not “Absent”"),
        ("Total,9", "is a total or an average"),
        ('"Bear,4', "has no result"),
    ],
)
def test_a_bad_row_is_named_by_file_and_line_and_the_others_count(row, cause):
    reading = read("7b.csv", f"pupil,pairs\n\nFox,4\n{row}\nOwl,7\n".encode())
    assert [game.pairs for game in reading.games] == [4, 7]
    (problem,) = reading.problems
    assert problem.startswith("7b.csv, line 4: ") and cause in problem


def test_typed_rows_are_held_to_the_board_that_the_teacher_picked():
    reading = read("7b.csv", b"pupil,pairs\nFox,3\nOwl,4", rules=Rules(pairs=3, dinosaurs=1))
    assert [game.rules for game in reading.games] == [Rules(pairs=3, dinosaurs=1)]
    assert "from 0 to 3" in reading.problems[0]


def zipped(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no results"),
        (b"pupil,pairs\n", "no results"),
        (b"pupil,age\nFox,three", "no column is headed pairs"),
        (b"%PDF-1.4", "not a table"),
        (b"\xd0\xcf\x11\xe0", "old or a password-protected"),
        (zipped("class.csv", "pupil,pairs"), "Unpack it"),
        (zipped("content.xml", ""), "not an .xlsx workbook"),
        (workbook([], TYPED)[:900], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_holds_no_results_says_why(content, cause):
    reading = read("odd", content)
    assert reading.games == [] and len(reading.problems) == 1
    assert reading.problems[0].startswith("odd") and cause in reading.problems[0]


@pytest.mark.parametrize(
    "make",
    [
        lambda: b"x" * (MOST_BYTES + 1),
        lambda: b"pupil,pairs\n" + b"a,1\n" * 2 * MOST_ROWS,
        lambda: zipped("xl/worksheets/sheet1.xml", " " * (MOST_BYTES + 1)),
    ],
    ids=["bytes", "rows", "unpacked"],
)
def test_past_a_limit_the_refusal_names_it(make):
    with pytest.raises(TooBig, match=r"huge is too much.*8 MB, 100,000 rows"):
        read("huge", make())


PIECES = ["pupil", "pairs", "number", "answered", "times", "format", *',;\t"\n\r ', "3", "٣", "²", "é", "\0"]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(
    st.lists(st.sampled_from(PIECES), max_size=30).map(lambda parts: "".join(parts).encode()) | st.binary()
)
def test_any_file_gives_results_or_a_reason(content):
    file = TableFile("any", content)
    assert file.is_plain == (not list(file.questions()))
    reading = file.results(Rules())
    assert reading.games or reading.answers or reading.problems
    assert all(0 <= game.pairs <= game.rules.pairs for game in reading.games)
