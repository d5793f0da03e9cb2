"""From a Figure to a PNG, fast enough to follow a slider.

With `savefig`, most of the time goes on letters that were the same a moment ago, and on packing the PNG.
"""

import struct
import zlib
from functools import lru_cache
from math import ceil
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from numpy.typing import NDArray

DPI = 200  # two pixels for each CSS pixel

Pixels = NDArray[np.uint8]


def png(figure: Figure) -> bytes:
    dpi = figure.dpi
    width, height = (round(side * DPI) for side in figure.get_size_inches())
    painter = _Painter(width, height, DPI)
    try:
        figure.set_dpi(DPI)
        figure.draw(painter)
    finally:
        figure.set_dpi(dpi)
    return _packed(np.asarray(painter.buffer_rgba()))


def text_width(words: str, font: FontProperties) -> float:
    """Of the longest line, in inches."""
    return max(_measured(line, font.copy(), False)[0] for line in words.split("\n")) / DPI


class _Painter(RendererAgg):
    """Agg, except that it measures and draws each line of plain text once and then reuses it."""

    def get_text_width_height_descent(self, s: str, prop: FontProperties, ismath: Any) -> Any:
        return _measured(s, prop.copy(), ismath)

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if ismath or angle not in (0, 90) or gc.get_alpha() != 1:
            super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
            return
        stamp, across, up = _stamp(s, prop.copy(), angle, tuple(gc.get_rgb()))
        self.draw_image(gc, round(x) - across, round(self.height - y) - up, stamp)


@lru_cache(maxsize=512)
def _measured(words: str, font: FontProperties, ismath: Any) -> tuple[float, float, float]:
    width, height, descent = RendererAgg(1, 1, DPI).get_text_width_height_descent(words, font, ismath)
    return width, height, descent


@lru_cache(maxsize=128)
def _stamp(words: str, font: FontProperties, angle: float, colour: Any) -> tuple[Pixels, int, int]:
    """The words on a clear ground, bottom row first, and where in it their baseline begins."""
    length, height, descent = (ceil(side) for side in _measured(words, font, False))
    room = ceil(font.get_size_in_points() * DPI / 72 / 2)  # for ink beyond the measured box
    long, short, foot = length + 2 * room, height + 2 * room, descent + room
    width, height, across, up = (long, short, room, foot) if angle == 0 else (short, long, short - foot, room)
    sheet = RendererAgg(width, height, DPI)
    pen = sheet.new_gc()
    pen.set_foreground(colour)
    sheet.draw_text(pen, across, height - up, words, font, angle)
    return np.asarray(sheet.buffer_rgba())[::-1].copy(), across, up


def _packed(pixels: Pixels) -> bytes:
    """A PNG without row filters, which save nothing on flat colours.

    Pillow always tries them, so it takes three times as long, and a slider's move a quarter longer.
    """
    height, width, _ = pixels.shape
    rows = np.zeros((height, 1 + 4 * width), np.uint8)
    rows[:, 1:] = pixels.reshape(height, -1)
    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)  # 8 bits each of R, G, B and A
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(rows.data, 1), b"IEND")
    framed = [
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)
