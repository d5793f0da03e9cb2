from itertools import combinations
from random import Random
from xml.etree import ElementTree

import pytest

from numdino import Game, Rules, art
from numdino.art.layouts import frame_spots, pip_spots, row_spots, scattered_spots, tile_spots, unlike_spots
from numdino.art.tiles import board_columns
from numdino.exercises.counting import LEVELS, SAME, make_task


def layouts(number):
    yield from (tile_spots(number), row_spots(number), frame_spots(number, 2))
    yield from (scattered_spots(number, Random(seed)) for seed in range(20))
    if number <= 10:
        yield frame_spots(number)
    for seed in range(8):
        other = max(1, number - 3) if seed % 2 else min(number + 3, 20)
        yield unlike_spots((number, other), small=seed // 2 % 2, scattered=seed > 3, rng=Random(seed))[0]
    if number <= 6:
        yield pip_spots(number)


@pytest.mark.parametrize("number", range(1, 21))
def test_things_lie_inside_their_square_and_never_overlap(number):
    for spots in layouts(number):
        assert len(spots) == number
        assert all(size / 2 <= value <= 100 - size / 2 for x, y, size in spots for value in (x, y))
        assert all(max(abs(a.x - b.x), abs(a.y - b.y)) >= a.size for a, b in combinations(spots, 2))


@pytest.mark.parametrize("level", range(3, 11))
def test_no_size_area_height_or_width_tells_which_side_has_more(level):
    def reach(values):
        return max(value + size / 2 for value, size in values) - min(
            value - size / 2 for value, size in values
        )

    looks = {
        "size": lambda spots: spots[0].size,
        "area": lambda spots: sum(spot.size**2 for spot in spots),
        "width": lambda spots: reach([(x, size) for x, _y, size in spots]),
        "height": lambda spots: reach([(y, size) for _x, y, size in spots]),
    }
    rng, tasks = Random(level), [make_task("compare", level=level, seed=seed) for seed in range(150)]
    pairs = [
        sorted(
            unlike_spots(task.sides, small=rng.randrange(2), scattered=LEVELS[level].scattered, rng=rng),
            key=len,
        )
        for task in tasks
        if task.answer != SAME
    ]
    for name, look in looks.items():
        assert 0.35 < sum(look(more) > look(fewer) for fewer, more in pairs) / len(pairs) < 0.65, name
    assert min(spot.size for pair in pairs for spots in pair for spot in spots) >= 12


def test_every_drawing_is_well_formed_and_needs_no_font():
    drawings = [*map(art.picture, art.PICTURES), *map(art.draw_tile, Rules().tiles), art.draw_back()]
    for drawing in drawings:
        assert drawing.isascii()
        assert not [
            element for element in ElementTree.fromstring(drawing).iter() if element.tag.endswith("text")
        ]


def test_each_deal_gives_the_ten_kinds_to_different_numbers():
    deals = [art.deal_kinds(Random(seed)) for seed in range(100)]
    assert len(art.KINDS) == 10 and "pencil" in art.KINDS
    assert all(sorted(deal) == sorted(art.KINDS) for deal in deals)
    assert {deal.index("pencil") for deal in deals} == set(range(10))


def test_the_offered_boards_are_full_rectangles():
    assert [board_columns(size) for size in (3, 6, 9, 15, 25)] == [3, 3, 3, 5, 5]


def test_no_board_leaves_a_tile_alone_in_its_row_or_outgrows_a_phone():
    for size in range(2, 26):
        columns = board_columns(size)
        assert size % columns != 1 and columns <= 6 and size <= 5 * columns


def test_a_board_past_the_printed_one_still_draws():
    game = Game.from_layout("N120 Q120 D", players=1)
    for position in (0, 1):
        assert ElementTree.fromstring(game.flip(position)._repr_svg_()).tag.endswith("svg")
