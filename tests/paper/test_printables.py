import io
import re
from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest
from pypdf import PdfReader, Transformation
from pypdf.generic import NameObject

from numdino import Game, exact
from numdino.exercises.counting import LEVELS
from numdino.language import LANGUAGES, catalogue
from numdino.paper.chance_tasks import FIRST_PAGES, chance_tasks
from numdino.paper.counting_sheet import counting_tasks
from numdino.paper.printables import printable
from tests.languages import sentences

MM = 72 / 25.4
SIZES = {"a4": (210, 297), "letter": (215.9, 279.4)}
SHEETS = [("tiles", "counting"), ("tally", "counting")] + [
    (what, topic) for what in ("worksheet", "key") for topic in ("counting", "probability")
]


def pages(pdf):
    return PdfReader(io.BytesIO(pdf)).pages


def text_of(page):
    # The drawings hold no words. Unless it takes them for images, pypdf searches each one wherever it stands.
    for drawing in page["/Resources"].get("/XObject", {}).values():
        drawing.get_object()[NameObject("/Subtype")] = NameObject("/Image")
    return page.extract_text()


def words_in(pdf):
    return " ".join(" ".join(map(text_of, pages(pdf))).split())


def pictures(page):
    """Each drawing's name, and its centre in millimetres."""
    found, placings = [], [Transformation()]
    for arguments, operator in page.get_contents().operations:
        if operator == b"q":
            placings.append(placings[-1])
        elif operator == b"Q":
            placings.pop()
        elif operator == b"cm":
            placings[-1] = Transformation(tuple(map(float, arguments))).transform(placings[-1])
        elif operator == b"Do":
            half = page["/Resources"]["/XObject"][arguments[0]]["/BBox"][2] / 4
            x, y = placings[-1].apply_on((half, half))
            found.append((arguments[0], x / MM, y / MM))
    return found


@pytest.mark.parametrize("paper", SIZES)
@pytest.mark.parametrize(("what", "topic"), SHEETS)
def test_a_sheet_is_vector_art_on_its_paper_and_inside_the_margins(what, topic, paper):
    width, height = SIZES[paper]
    for page in pages(printable(what, topic=topic, paper=paper)):
        assert [page.mediabox.width / MM, page.mediabox.height / MM] == pytest.approx(
            [width, height], abs=0.1
        )
        assert len(page.images) == 0
        assert pictures(page)
        assert all(12 < x < width - 12 and 12 < y < height - 12 for _, x, y in pictures(page))


@pytest.mark.parametrize("paper", SIZES)
def test_every_tile_has_the_same_back_behind_it_whichever_way_the_sheet_turns(paper):
    width, height = SIZES[paper]
    front, back = map(pictures, pages(printable("tiles", paper=paper)))
    faces, figure = front[:25], front[25:]
    assert sorted(Counter(name for name, *_ in faces).values()) == [1] * 20 + [5]
    assert len(figure) == 2 and len({name for name, *_ in back}) == 1

    def spots(places):
        return sorted((round(x, 1), round(y, 1)) for x, y in places)

    wanted = spots((x + 0.02, y + 0.02) for _, x, y in faces)
    assert spots((width - x + 0.02, y + 0.02) for _, x, y in back) == wanted
    assert spots((x + 0.02, height - y + 0.02) for _, x, y in back) == wanted


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_childrens_sheets_speak_each_language(lang):
    for what, topic, start in [
        ("tiles", "counting", "Shuffle the tiles and lay th"),
        ("tally", "counting", "Play alone until you turn th"),
        ("worksheet", "counting", "Circle the box that has more"),
        ("key", "probability", "Write the chance on each bra"),
    ]:
        printed = words_in(printable(what, topic=topic, lang=lang))
        english = next(entry.msgid for entry in sentences() if entry.msgid.startswith(start))
        assert " ".join(catalogue(lang).gettext(english).split()) in printed
        assert not re.search(r"[{}\0]", printed)


@pytest.mark.parametrize("topic", ["counting", "probability"])
def test_a_seed_is_one_sheet(topic):
    assert printable("worksheet", topic=topic, seed=3) == printable("worksheet", topic=topic, seed=3)
    tasks = chance_tasks if topic == "probability" else lambda seed: counting_tasks(5, seed)
    assert len({repr(tasks(seed)) for seed in range(30)}) == 30


@pytest.mark.parametrize("level", LEVELS)
def test_the_counting_key_fills_in_the_worksheets_own_questions(level):
    sheet, key = (pages(printable(what, level=level, seed=level)) for what in ("worksheet", "key"))
    assert list(map(pictures, key)) == list(map(pictures, sheet))
    sums = counting_tasks(level, level)["more-less"]
    missing = [{"more": t.number + 1, "less": t.number - 1, "ten": 10 - t.number}[t.form] for t in sums]
    heading = "Write the missing number. The dots can help you."
    written = [[int(n) for n in text_of(last).split(heading)[1].split()] for last in (sheet[1], key[1])]
    assert written == [missing[:1], missing]


@pytest.mark.parametrize("seed", range(FIRST_PAGES))
def test_the_probability_key_agrees_with_the_engine_and_the_worksheet_gives_nothing_away(seed):
    tasks = chance_tasks(seed)
    sheet, key = (words_in(printable(what, topic="probability", seed=seed)) for what in ("worksheet", "key"))
    game = Game.new(players=1, rules=tasks.small, seed=1)
    turns = list(permutations(game._layout, 2))
    ticks = sum(first.matches(second) for first, second in turns)
    assert (key.count("✓"), sheet.count("✓")) == (ticks, 0)
    assert tasks.tree["number"] * tasks.tree["partner"] == Fraction(ticks, len(turns))
    chances = exact.first_turn(rules=tasks.big)
    for answer in (f"= {chances.pair}", f"= {chances.dinosaur}", f"= {tasks.turns * chances.pair}."):
        assert answer in key and answer not in sheet


@pytest.mark.parametrize("first", [1, 30])
def test_probability_sheets_with_near_numbers_do_not_share_their_first_page(first):
    numbers = range(first, first + FIRST_PAGES)
    keys = [text_of(pages(printable("key", topic="probability", seed=seed))[0]) for seed in numbers]
    assert len({re.sub(r"sheet \d+", "", key) for key in keys}) == FIRST_PAGES
