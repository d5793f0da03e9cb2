from pathlib import Path

import pytest
from PIL import Image

from numdino.app.cli import main
from numdino.results.grids import MOST_FILES, MOST_ROWS

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture(autouse=True)
def in_a_folder_with_results(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("7b.csv").write_text("pupil,pairs\nFox,2\nOwl,many\nBear,5\n")


def test_pool_prints_a_summary_and_writes_the_chart_and_the_table(capsys):
    files = ["7b.csv", str(SAMPLES / "results-v1.csv"), str(SAMPLES / "counting-v1.csv")]
    assert main(["pool", *files, "-o", "class.png", "-o", "class.csv"]) == 0
    said = capsys.readouterr().out
    assert "4 games played alone, with 10 pairs and 5 dinosaurs" in said
    assert "games   2   0   1   0   0   1   0" in said
    assert "The memory that fits best is" in said and "6 was taken for 9" in said
    assert "7b.csv, line 3: pairs must be a whole number" in said
    assert Image.open("class.png").width > 600
    assert len(Path("class.csv").read_bytes().splitlines()) == 1 + 6


def test_pool_takes_another_board_for_typed_results_and_says_which(capsys):
    assert main(["pool", "7b.csv", "--pairs", "6"]) == 0
    assert "count as played with 6 pairs and 3 dinosaurs" in capsys.readouterr().out


def test_a_missing_file_fails_the_command_but_the_others_still_count(capsys):
    assert main(["pool", "7b.csv", "7c.csv", "./7b.csv"]) == 1
    said = capsys.readouterr().out
    assert "2 games played alone" in said and "7c.csv: No such file" in said and "named twice" in said


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("pool 7b.csv -o 7b.csv", "one of the files to pool"),
        ("pool other.csv -o 7b.csv", "may hold results"),
        ("pool 7b.csv --pairs 11", "--pairs"),
        ("pool .", "this is a folder"),
        ("pool 7b.csv --day 2020-01-01", "no game has that date"),
        ("pool 7b.csv --read 7b.csv Z", "the ways are B, none"),
        ("pool 7b.csv --read 7c.csv B", "not one of the files"),
        ("pool" + " 7b.csv" * (MOST_FILES + 1), "2,001 files is too much"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_command_names_the_cause_and_changes_no_file(command, cause, capsys):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert main(command.split()) == 1
    assert cause in capsys.readouterr().err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_the_limit_on_rows_holds_for_all_files_together(capsys):
    Path("school.csv").write_text("pairs\n" + "3\n" * MOST_ROWS)
    assert main(["pool", "school.csv", "7b.csv"]) == 1
    assert "A total of 100,003 rows is too much" in capsys.readouterr().err


def test_an_unclear_table_counts_only_once_a_way_that_is_offered_settles_it(capsys):
    Path("twos.csv").write_text("Pair,Names,Score\n1,A & B,7\n2,C & D,0\n3,E & F,9\n")
    assert main(["pool", "twos.csv", "7b.csv"]) == 1
    said = capsys.readouterr().out
    assert said.startswith("2 games played alone") and "Nothing in twos.csv was counted" in said
    assert "no column of numbers is headed pairs" in said and "--read twos.csv C " in said
    assert main(["pool", "twos.csv", "--read", "twos.csv", "C"]) == 0
    said = capsys.readouterr().out
    assert "found 5.3 pairs" in said and "twos.csv, lines 2 to 4: pairs in column C “Score”" in said


@pytest.mark.parametrize(("options", "games"), [("", 1), ("--day 2020-01-15", 2), ("--day all", 3)])
def test_pool_counts_the_latest_day_unless_told_otherwise(options, games, capsys):
    Path("days.csv").write_text("date,pairs\n2020-01-15,3\n2020-01-15,5\n2020-02-15,0\n")
    assert main(f"pool days.csv {options}".split()) == 0
    said = capsys.readouterr().out
    assert said.startswith(f"{games} game") and "2 games of 15 January 2020" in said


def test_pool_reads_a_saved_class_and_a_hand_in_and_counts_their_one_game_once(capsys):
    assert main(["pool", str(SAMPLES / "class-v1.xlsx"), str(SAMPLES / "hand-in-v1.txt")]) == 0
    told = capsys.readouterr().out
    assert (
        told.startswith("1 game played alone")
        and "class-v1.xlsx: 1 hand-in." in told
        and "Left out" not in told
    )


def test_pool_reads_the_table_below_a_hand_in(tmp_path, capsys):
    both = tmp_path / "both.txt"
    both.write_bytes((SAMPLES / "hand-in-v1.txt").read_bytes() + b"\npupil,pairs\nAli,4\nMax,2\n")
    assert main(["pool", str(both)]) == 0
    assert capsys.readouterr().out.startswith("3 games played alone")
