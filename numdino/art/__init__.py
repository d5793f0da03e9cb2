"""Our own pictures, as SVG. Nothing here needs a font."""

from numdino.art.layouts import tile_spots
from numdino.art.pictures import BADGES, KINDS, PICTURES, picture
from numdino.art.tiles import deal_kinds, draw_back, draw_numeral, draw_table, draw_tile

__all__ = [
    "BADGES",
    "KINDS",
    "PICTURES",
    "deal_kinds",
    "draw_back",
    "draw_numeral",
    "draw_table",
    "draw_tile",
    "picture",
    "tile_spots",
]
