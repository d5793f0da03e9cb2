import io
import json
from pathlib import Path

import pytest
from PIL import Image

from numdino.app import lessons
from numdino.results.grids import MOST_ROWS
from numdino.widgets.teacher import TeacherCorner
from tests.pages import Tab
from tests.results.helpers import workbook

SAMPLES = Path(__file__).parents[2] / "samples"
RESULTS, COUNTING = ((SAMPLES / f"{name}-v1.csv").read_bytes() for name in ("results", "counting"))


def opened(**stores):
    tab = Tab(TeacherCorner(), page="teacher", **stores)
    tab.act("part", "results")
    tab.act("class_view", "bring")
    return tab


def reloaded(tab):
    return opened(device=tab.device, tab=tab.tab)


@pytest.fixture
def tab(monkeypatch):
    monkeypatch.chdir(lessons.packaged())
    return opened()


def status(tab):
    return tab.texts(".nd-t-status")[0]


def upload(tab, files, *, confirm=True):
    listed = [{"name": name, "sent": content is not None} for name, content in files.items()]
    sent = [content for content in files.values() if content is not None]
    tab.view.receive({"type": "act", "act": "upload", "files": listed}, sent)
    told = status(tab)
    while confirm and tab.select("[data-act=check_confirm]:not([disabled])"):
        press(tab, "check_confirm")
    return told


def press(tab, act):
    tab.act(act, tab.select(f"[data-act={act}]")[0]["data-arg"])


def tick(tab, label):
    (box,) = tab.select(f"input[aria-label^='{label}']")
    tab.act(box["data-act"], [box["data-arg"], not box.has_attr("checked")])


def marked(tab):
    return tab.texts(".nd-t-counted"), tab.texts(".nd-t-check-bar b")[0]


def games(tab):
    return [int(count) for count in tab.texts(".nd-t-counts td")]


def box(tab, pairs):
    return tab.select(f"input[data-act=hands][data-arg='{pairs}']")[0]


def test_files_a_paste_and_hands_go_into_one_chart_and_survive_a_reload(tab):
    assert upload(tab, {"zoe.csv": RESULTS, "frog.csv": COUNTING}) == "Added 2 files."
    tab.act("paste", {"text": "pupil\tpairs\nFox\t3\nOwl\tlots"})
    press(tab, "check_confirm")
    assert status(tab) == "Added 1 game from Paste 1."
    tab.act("hands", ["10", "2"])
    tab.act("hand_up", 3)
    for shown in (tab, reloaded(tab)):
        assert games(shown) == [2, 0, 0, 2, 0, 0, 0, 0, 0, 0, 2]
        assert len(shown.select(".nd-t-is-block")) == 6
        assert "Paste 1, line 3" in shown.texts(".nd-t-warning")[0]
        assert "pairs in column B “pairs”" in shown.texts(".nd-t-files")[0]
    tab.act("show_chart", "counting")
    assert "6 was taken for 9" in tab.texts(".nd-t-big")[0]
    assert tab.texts(".nd-t-big .nd-t-is-common") == ["3"]
    for name in ("games", "counting"):
        tab.act("save_chart", name)
        assert Image.open(io.BytesIO(tab.files[-1])).width > 600
    assert not any("Zo" in text or "content" in text for text in tab.device.values())


def test_the_mean_the_exact_chances_and_the_best_memory_wait_until_she_asks(tab):
    upload(tab, {"a.csv": b"pairs\n1\n4\n8\n0"})
    tab.act("show_chart", "games")

    def shown():
        parts = (".nd-t-is-mean", ".nd-t-is-expected", ".nd-t-findings p")
        return [" ".join(tab.texts(f".nd-t-big {part}")) for part in parts]

    assert shown() == ["", "", ""]
    tab.act("against", "none")
    assert [bool(part) for part in shown()] == [False, True, True] and "fits best" not in shown()[2]
    assert sum(map(float, tab.texts(".nd-t-big tr:nth-child(3) td"))) == pytest.approx(4, abs=0.3)
    tab.act("against", "best")
    assert "fits best" in shown()[2]
    tab.act("against", "best")
    tab.act("mean")
    assert shown()[:2] == ["mean 3.3", ""] and "3.3 pairs on average" in shown()[2]


def test_a_typed_table_counts_only_as_she_has_marked_and_confirmed_it(tab):
    upload(tab, {"a.csv": b"Name,Pairs,Again\nMax marks,10,10\nA,3,4\nB,7,"}, confirm=False)
    assert marked(tab) == (["10", "3", "7"], "Total: 3 games") and games(tab) == []
    assert "column C “Again”" in tab.texts(".nd-t-check .nd-t-warning")[0]
    assert "Untick line 2" in tab.texts(".nd-t-check .nd-t-warning")[0]
    tick(tab, "Count line 2")
    assert "Untick" not in tab.texts(".nd-t-check .nd-t-warning")[0]
    tick(tab, "Pairs found: column C")
    tab = reloaded(tab)
    assert marked(tab) == (["3", "4", "7"], "Total: 3 games") and games(tab) == []
    press(tab, "check_confirm")
    tab = reloaded(tab)
    assert games(tab) == [0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0] and not tab.select(".nd-t-check")
    press(tab, "check_again")
    tick(tab, "How many games: column C")
    assert marked(tab) == (["3"], "Total: 4 games") and games(tab) == []


def test_she_can_switch_a_sheet_and_turn_a_table(tab):
    sheets = [["Pairs"], ["3"], ["7"]], [["0", "1", "2"], ["4", "3", "2"]]
    upload(tab, {"a.xlsx": workbook(*sheets), "b.csv": b"pairs\n5"}, confirm=False)
    assert tab.texts(".nd-t-sheet [aria-pressed=true] b") == ["Sheet1 ⚠"]
    tick(tab, "Count Sheet1")
    assert marked(tab) == ([], "Total: 2 games")
    press(tab, "check_turn")
    assert marked(tab) == (["0", "1", "2"], "Total: 11 games")
    tick(tab, "Count column C")
    for _tap in range(2):
        tab.act("check_confirm", "000001")
    assert games(reloaded(tab)) == [4, 3, 0, 1, 0, 0, 0, 1, 0, 0, 0] and marked(tab)[0] == ["5"]


def test_a_long_table_shows_its_ends_and_its_odd_rows_and_a_tick_sends_little(tab):
    rows = [f"P{n},{'x' if n == 900 else n % 11}" for n in range(2000)]
    upload(tab, {"a.csv": "\n".join(["Name,Pairs", *rows]).encode()}, confirm=False)
    assert {"P0", "P900", "P1999"} <= set(tab.texts(".nd-t-cells td")) and "P99" not in tab.texts("td")
    tick(tab, "Count line 2001")
    assert marked(tab)[1] == "Total: 1,998 games" and len(json.dumps(tab.last)) < 40_000
    press(tab, "check_more")
    assert "P99" in tab.texts("td")


def test_the_counting_chart_runs_from_0_to_20(tab):
    upload(tab, {"a.csv": b"number,answered,times\n0,0,2\n20,22,3"})
    tab.act("show_chart", "counting")
    assert len(tab.select(".nd-t-big .nd-t-is-right")) == 21 and tab.texts(".nd-t-big .nd-t-is-common") == [
        "3"
    ]


def test_last_months_games_count_only_when_she_ticks_their_day(tab):
    old = RESULTS.replace(b"2026-12-25", b"2020-01-15").replace(b',"g', b',"gold')
    upload(tab, {"new.csv": RESULTS.replace(b"2026-12-25", b"2020-02-15"), "old.csv": old})
    assert games(tab)[0] == 2
    assert tab.texts(".nd-t-days label") == ["15 February 2020: 4 games", "15 January 2020: 4 games"]
    tab.act("day", ["2020-01-15", True])
    assert games(reloaded(tab))[0] == 4
    tab.act("days")
    assert games(tab)[0] == 2


def test_the_saved_table_beside_its_sources_adds_nothing(tab):
    upload(tab, {"zoe.csv": RESULTS, "typed.csv": b"pairs\n3\n3\n7"})
    tab.act("hands", ["1", "4"])
    tab.act("save_table", "games")
    tab.act("hand_up", 1)
    before = games(tab)
    upload(tab, {"saved.csv": tab.files[0]})
    assert games(tab) == before and sum(before) == 10
    assert "11 games came in again" in tab.texts(".nd-t-remarks")[0]


def test_each_batch_keeps_the_board_that_the_class_link_had(tab):
    upload(tab, {"a.csv": b"pairs\n3\n3\n7"})
    tab.act("hand_up", 9)
    tab.act("choose", ["board", "4+1"])
    tab.act("hand_up", 9)
    tab.act("add_round")
    tab.act("hand_up", 4)
    tab.act("paste", {"text": "pairs\n2"})
    press(tab, "check_confirm")
    again = reloaded(tab)
    assert games(again) == [0, 0, 0, 2, 0, 0, 0, 1, 0, 2, 0]
    again.act("board", "4 pairs and 1 dinosaur")
    assert games(again) == [0, 0, 1, 0, 1]
    again.act("batch_board", [again.select("[data-act=batch_board]")[0]["data-arg"], "4+1"])
    assert games(again) == [0, 0, 1, 2, 1] and "a.csv, line 4" in again.texts(".nd-t-warning")[0]


def test_two_short_menus_reach_every_board(tab):
    tab.act("open_board")
    for menu, number in ((0, "7"), (1, "0")):
        options = tab.select("[data-act=next_board]")[menu].select("option")
        assert len(options) <= 10
        tab.act("next_board", next(one["value"] for one in options if one.text == number))
    tab.act("hand_up", 7)
    assert tab.texts(".nd-t-games h2") == ["1 game played alone, with 7 pairs and no dinosaurs"]


def test_she_is_warned_that_results_go_with_the_tab(tab):
    assert not tab.select(".nd-t-warning")
    tab.act("hand_up", 3)
    assert "Closing this tab erases" in tab.texts(".nd-t-warning")[0]


@pytest.mark.parametrize(("typed", "count"), [("7+4", 11), ("-2", 7), ("2.5", 7), ("1000", 7), ("", 0)])
def test_a_hands_box_always_shows_what_is_counted(tab, typed, count):
    tab.act("hands", ["2", "7"])
    before = box(tab, 2)
    tab.act("hands", ["2", typed])
    assert sum(games(tab)) == int(box(tab, 2)["value"] or 0) == count
    assert box(tab, 2)["data-key"] != before["data-key"] or not typed
    assert ("was not counted" in status(tab)) == (count == 7)


def test_a_second_round_starts_with_empty_boxes_and_can_be_taken_out(tab):
    tab.act("hands", ["2", "7"])
    tab.act("add_round")
    assert box(tab, 2)["value"] == ""
    tab.act("hands", ["2", "4"])
    assert games(tab)[2] == 11
    tab.act("remove", tab.select("[data-act=remove]")[1]["data-arg"])
    assert games(reloaded(tab))[2] == 7


def test_an_unreadable_paste_stays_in_its_box_and_says_why(tab):
    tab.act("way", "paste")
    key = tab.select("form[data-act=paste]")[0]["data-key"]
    tab.act("paste", {"text": "Dear all, see you on Monday"})
    assert status(tab) == "Nothing was added."
    assert "no column is headed pairs" in tab.texts("form .nd-t-warning")[0]
    assert tab.select("form[data-act=paste]")[0]["data-key"] == key and not tab.select(".nd-t-files")


def test_a_file_can_be_taken_out_and_everything_cleared(tab):
    upload(tab, {"a.csv": b"pairs\n1", "b.csv": b"pairs\n2"})
    assert "handed in before" in upload(tab, {"a.csv": b"pairs\n1"})
    tab.act("remove", tab.select("[data-act=remove]")[0]["data-arg"])
    assert games(reloaded(tab))[:3] == [0, 0, 1]
    tab.act("clear")
    assert games(reloaded(tab)) == []


def test_a_refusal_keeps_what_was_there(tab):
    upload(tab, {"a.csv": b"pairs\n1"})
    assert "too much to pool" in upload(tab, {"film.mp4": None})
    upload(tab, {"b.csv": b"pairs,frequency\n1,%d" % MOST_ROWS}, confirm=False)
    press(tab, "check_confirm")
    assert "too much to pool" in status(tab)
    press(tab, "remove")
    assert upload(tab, {"letter.pdf": b"%PDF-1.4"}) == "1 file could not be read."
    assert sum(games(tab)) == 1


def test_names_stay_text_on_the_page(tab):
    upload(tab, {"<i>7b</i>.csv": b"pupil,pairs <u>\n=1+1,2\n<script>x</script>,3\nFox,<u>"}, confirm=False)
    assert "<script>x</script>" in tab.texts(".nd-t-cells td") and not tab.select("script, u")
    press(tab, "check_confirm")
    tab.act("table")
    assert tab.texts("[aria-label='Every game'] td:first-child") == ["=1+1", "<script>x</script>"]
    assert not tab.select("script, u") and "<i>7b</i>.csv" in tab.texts(".nd-t-files b")


@pytest.mark.parametrize(
    ("version", "board", "counts"),
    [
        (1, "6 pairs and 3 dinosaurs", [2, 0, 1, 4, 0, 0, 1]),
        (2, "6 pairs and 3 dinosaurs", [2, 1, 2, 5, 0, 0, 0]),
        (3, "10 pairs and 5 dinosaurs", [0, 0, 1, 1, 0, 0, 0, 1, 0, 0, 0]),
    ],
)
def test_what_a_tab_stored_opens_whole(tab, version, board, counts):
    sample = json.loads((SAMPLES / f"teacher-results-v{version}.json").read_text())
    shown = opened(**{name: {k: json.dumps(v) for k, v in store.items()} for name, store in sample.items()})
    for _ in range(2):
        assert board in shown.texts(".nd-t-games h2")[0] and games(shown) == counts and not status(shown)
        shown.act("choose", ["typed_board", "3+1"])
        shown = reloaded(shown)
