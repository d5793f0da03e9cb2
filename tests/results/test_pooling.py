import csv
import io
from pathlib import Path
from random import Random

import numpy as np
import pytest

from numdino import Game, Rules, simulate
from numdino.results import findings
from numdino.results.downloads import GAMES_FORMAT, game_row, write_csv
from numdino.results.pooling import pool
from numdino.results.records import read_hands
from tests.results.helpers import read

SAMPLES = Path(__file__).parents[1] / "samples"
RESULTS, COUNTING = ((SAMPLES / f"{name}-v1.csv").read_bytes() for name in ("results", "counting"))


def pooled(*contents):
    return pool(read(f"file {number}", content) for number, content in enumerate(contents, 1))


def remarks(*contents):
    return " ".join(findings.remarks(pooled(*contents)))


def download(game_id, *, seed=1, pupil=""):
    game, rng = Game.new(players=1, seed=seed), Random(game_id)
    while not game.is_over:
        game = game.flip(rng.choice(game.view.face_down))
    row = {"format": GAMES_FORMAT, "version": 1, "pupil": pupil}
    row |= game_row(game, game_id=game_id, date="2026-01-01", opponent=None)
    return write_csv([row, row.values()])


def test_the_same_download_counts_once_and_says_so():
    assert len(pooled(RESULTS, RESULTS).games) == 4
    assert "4 games came in again, and counted only once" in remarks(RESULTS, RESULTS)
    assert "again" not in remarks(RESULTS)


def test_a_game_handed_in_again_with_another_result_is_reported():
    both = pooled(RESULTS, RESULTS.replace(b'"2026-12-25",1,', b'"2026-12-25",3,'))
    assert [game.pairs for game in both.games] == [0, 0, 1, 2]
    assert "file 2, line 4: the same game is in file 1, line 4" in both.problems[0]


def test_equal_typed_rows_are_two_games_and_equal_typed_files_get_a_warning():
    typed = b"pupil,pairs\nFox,4\nFox,4"
    assert len(pooled(typed).games) == 2
    assert len(pooled(typed, typed).games) == 4
    assert "file 2 holds the same typed rows as file 1" in remarks(typed, typed)


def test_boards_are_kept_apart_and_the_board_of_typed_rows_is_named():
    typed = b"pupil,pairs\nFox,4"
    boards = pooled(RESULTS, typed).boards()
    assert {rules: [game.pairs for game in games] for rules, games in boards.items()} == {
        Rules(): [0, 0, 4],
        Rules(pairs=3, dinosaurs=1): [1],
    }
    said = remarks(RESULTS, typed)
    assert "2 different boards" in said and "1 game had more than one player" in said
    assert "1 game that you entered counts as played with 10 pairs and 5 dinosaurs" in said


def test_one_shuffle_for_all_is_warned_of():
    assert "3 games with 10 pairs and 5 dinosaurs had the same shuffle" in remarks(*map(download, "abc"))
    assert remarks(*(download(str(seed), seed=seed) for seed in range(30))) == ""


def test_a_show_of_hands_equals_the_typed_list():
    hands = pool([read_hands("Hands", [1, 0, 2])])
    assert findings.tally(hands.games, Rules()) == findings.tally(pooled(b"pairs\n2\n0\n2").games, Rules())
    assert findings.tally(hands.games, Rules())[:4] == [1, 0, 2, 0]


@pytest.mark.parametrize("memory", [0.0, 0.1, 0.4, 1.0])
def test_the_best_memory_finds_the_one_that_was_simulated(memory):
    counts = np.bincount(simulate.solo(memory, games=20_000, seed=1).pairs, minlength=11).tolist()
    fit = findings.best_memory(counts, Rules())
    assert fit.low - 0.01 <= memory <= fit.high + 0.01
    assert fit.memory == pytest.approx(memory, abs=0.05)
    few = findings.best_memory([round(count / 500) for count in counts], Rules())
    assert few.high - few.low > fit.high - fit.low


def test_counting_shows_what_the_class_confuses_and_takes_each_childs_latest():
    later = COUNTING.replace(b",6,9,2", b",6,9,5")
    for files in ((COUNTING, later), (later, COUNTING)):
        assert findings.about_counting(pooled(*files)) == [
            "2 children counted. Right at the first try: 8 of 15.",
            "6 was taken for 9: 6 times, by 2 children.",
            "8 was taken for 7: 1 time, by 1 child.",
        ]


def test_the_pooled_tables_can_be_pooled_again():
    first = pooled(RESULTS, COUNTING, b"pupil,pairs\nFox,4\nFox,4")
    again = pooled(first.games_table(), first.counting_table())
    assert again.problems == []
    assert [game[2:5] for game in again.games] == [game[2:5] for game in first.games]
    assert again.confusions() == first.confusions()


@pytest.mark.parametrize("name", ["=1+1", "+1", "-2", "@SUM(A1)", '=HYPERLINK("x","y")'])
def test_a_name_that_looks_like_a_formula_stays_text(name):
    handed_in = download("a", pupil=name)
    table = pooled(handed_in).games_table()
    for content in (handed_in, table):
        (row,) = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
        assert row["pupil"] == f"'{name}"
        assert pooled(content).games[0].cells["pupil"] == name


def test_a_download_has_the_columns_of_version_1():
    assert download("a").splitlines()[0] == RESULTS.splitlines()[0]


def test_a_saved_table_beside_its_typed_source_counts_once_however_the_source_is_saved():
    table = pooled(b"pupil,pairs\nFox,4\nFox,4").games_table()
    assert len(pooled(b"Pupil;Pairs\r\nFox;4\r\nFox;4\r\n", table, table).games) == 2
    assert len(pooled(pooled(table).games_table(), table).games) == 2
    assert "file 2 was saved with games from file 1" in remarks(b"pupil,pairs\nFox,4\nFox,5", table)


def test_a_table_saved_before_typed_games_had_ids_counts_once_too():
    old = (SAMPLES / "pooled-without-ids-v1.csv").read_bytes()
    sources = [read("7b.csv", b"pupil,pairs\nFox,4\nFox,4"), read_hands("Show of hands", [1, 0, 2])]
    assert len(pooled(old).games) == len(pool([*sources, read("old.csv", old)]).games) == 5


@pytest.mark.parametrize(
    ("dates", "counted"),
    [
        (["2020-01-30", "2020-02-01", ""], [1, 2]),
        (["30.01.2020", "1.2.20", "2020/02/01 9:01:02 AM GMT"], [1, 2]),
        (["1/30/2020", "14/02/2020", "2020-02-13"], [1]),
        (["2020-01-30", "2020-02-01", "2999-01-01"], [1]),
        (["2020-01-30", "01/02/2020", "2020-01-01"], [0, 1, 2]),
    ],
)
def test_only_this_lessons_games_count_and_the_other_days_are_named(dates, counted):
    found = pooled(("date,pairs\n" + "".join(f"{date},{n}\n" for n, date in enumerate(dates))).encode())
    assert [game.pairs for game in found.games] == counted
    assert "1 game of 30 January 2020" in findings.about_days(found)


@pytest.mark.parametrize(("ahead", "counted"), [("C", [1, 2, 3]), ("A", [3])])
def test_a_tablet_that_is_a_day_ahead_is_told_from_a_second_lesson_by_its_pupil(ahead, counted):
    found = pooled(f"name,date,pairs\nA,2020-01-30,1\nB,2020-01-30,2\n{ahead},2020-01-31,3".encode())
    assert [game.pairs for game in found.games] == counted
