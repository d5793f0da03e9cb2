import csv
import io
import json
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from numdino import Game
from numdino.paper.printables import printable
from tests.pages import act, ready, saved_table, scrolls_sideways, wcag_violations

SAMPLES = Path(__file__).parents[1] / "samples"


def download(page, button):
    with page.expect_download() as arriving:
        button.click()
    return arriving.value.suggested_filename, Path(arriving.value.path()).read_bytes()


def open_part(page, part):
    act(page, "part", part)
    expect(page.locator(f"[data-act=part][data-arg={part}]")).to_have_attribute("aria-current", "true")


def upload(page, *files):
    page.locator("[data-act=upload]").set_input_files(
        [{"name": name, "mimeType": "text/csv", "buffer": content} for name, content in files]
    )


def test_a_generated_link_opens_the_board_that_it_promised(visit):
    page = ready(visit("teacher"))
    page.get_by_label("Board").select_option(label="6 pairs and 3 dinosaurs")
    page.get_by_label("Opponent").select_option("medium")
    page.get_by_label("Everyone gets the same shuffle").check()
    page.get_by_label("House rule: a pair earns another turn").check()
    page.locator(".nd-teacher").get_by_label("Language").select_option("fr")
    expect(page.locator(".nd-t-url")).to_contain_text("lang=fr")
    link = page.locator(".nd-t-url").inner_text()

    pupils = [ready(visit.url(link)) for _ in range(2)]
    for pupil in pupils:
        expect(pupil.locator(".nd-tile.nd-down")).to_have_count(15)
        expect(pupil.locator("html")).to_have_attribute("lang", "fr")
    first, second = map(saved_table, pupils)
    game = Game.from_json(json.dumps(first["game"]))
    assert (game.rules.pairs, game.rules.extra_turn, game.players, first["opponent"]) == (
        6,
        True,
        2,
        "medium",
    )
    assert first["game"]["layout"] == second["game"]["layout"]


@pytest.mark.slow
def test_each_printable_downloads_as_she_set_it(visit):
    page = ready(visit("teacher", locale="en-US"))
    open_part(page, "print")
    page.locator(".nd-teacher").get_by_label("Language").select_option("nl")
    page.get_by_label("Level").select_option("2")
    page.get_by_label("Worksheet number").fill("12")
    page.get_by_label("Worksheet number").blur()
    buttons = page.locator("[data-act=print]").all()
    assert len(buttons) == 6
    for button in buttons:
        what, _, topic = button.get_attribute("data-arg").partition(" ")
        name, content = download(page, button)
        assert what in name and name.endswith("-nl.pdf")
        assert content == printable(
            what, topic=topic or "counting", level=2, seed=12, lang="nl", paper="letter"
        )
    for part, label in (("plans", "Print this plan"), ("answers", "Print these answers")):
        open_part(page, part)
        _, content = download(page, page.get_by_role("button", name=label))
        assert (
            page.locator(".nd-t-part h2").inner_text()
            in PdfReader(io.BytesIO(content)).pages[0].extract_text()
        )


def test_a_pupils_download_goes_through_the_teachers_upload(visit):
    """Pupils of the first release downloaded such files."""
    heading, game = (
        (Path(__file__).parents[1] / "samples/results-v1.csv").read_text("utf-8-sig").splitlines()[:2]
    )
    (sample,) = csv.DictReader([heading, game])
    pairs = int(sample["pairs"])
    nameless, named = (f"{heading}\n{game.replace(sample['pupil'], name)}".encode() for name in ("", "=1+1"))

    page = ready(visit("teacher"))
    open_part(page, "results")
    act(page, "way", "files")
    upload(page, ("first.csv", nameless), ("named.csv", named))
    expect(page.locator(".nd-t-counts td")).to_have_text([str(int(n == pairs)) for n in range(11)])
    expect(page.locator(".nd-t-remarks")).to_contain_text("1 game came in again, and counted only once")
    page.reload()
    page.get_by_role("button", name="List every game").click()
    expect(page.get_by_role("cell", name="=1+1")).to_be_visible()
    assert download(page, page.get_by_role("button", name="Save chart"))[1].startswith(b"\x89PNG")
    _, table = download(page, page.get_by_role("button", name="Save table"))
    (row,) = csv.DictReader(io.StringIO(table.decode("utf-8-sig")))
    assert (row["pupil"], row["pairs"]) == ("'=1+1", str(pairs))


def test_hands_a_paste_and_a_file_past_the_limit(visit):
    page = ready(visit("teacher"))
    open_part(page, "results")
    page.get_by_role("button", name="One game more with 4 pairs").click(click_count=3)
    act(page, "way", "paste")
    page.locator("textarea").fill("Pupil\tPairs\nFox\t1\nExample\t5")
    page.get_by_role("button", name="Add these results").click()
    page.get_by_label("Count line 3").uncheck()
    expect(page.locator(".nd-t-counted")).to_have_text(["1"])
    page.get_by_role("button", name="Confirm").click()
    expect(page.locator(".nd-t-games-chart")).to_be_in_viewport(ratio=1)
    act(page, "way", "files")
    upload(page, ("film.csv", bytes(9_000_000)))
    expect(page.locator(".nd-t-status")).to_contain_text("film.csv, with the rest, is too much to pool")
    expect(page.locator(".nd-t-counts td")).to_have_text(list("01003000000"))


@pytest.mark.slow
def test_every_part_is_accessible_and_fits_a_phone(visit):
    page = ready(visit("teacher", size=(360, 640)))
    open_part(page, "results")
    act(page, "way", "files")
    upload(
        page, *((path.name, path.read_bytes()) for path in SAMPLES.glob("*.csv")), ("bad.csv", b"pairs\nx")
    )
    for part in (".nd-t-games-chart", ".nd-t-counting", ".nd-t-check"):
        expect(page.locator(part).first).to_be_visible()
    for part in ("link", "plans", "print", "answers", "results"):
        open_part(page, part)
        assert wcag_violations(page) == []
        assert not scrolls_sideways(page), part
