"""A PDF to draw on, in millimetres from the top left of a frame that fits both A4 and Letter."""

import io
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from reportlab import rl_config
from reportlab.graphics import renderPDF
from reportlab.graphics.shapes import Drawing
from reportlab.lib.colors import toColor
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from svglib.svglib import svg2rlg

from numdino import art
from numdino.art.pictures import INK
from numdino.language import _, language

PAPERS = {"a4": A4, "letter": LETTER}
# Centred on either paper, the frame leaves every printer its margin, and a sheet its back in line.
WIDTH, HEIGHT = 180, 255
SOFT, LINE, SHADE = "#5b5a7a", "#8a89a3", "#e4e3ee"
ANSWER = "#b3261e"
PLAIN, BOLD = "DejaVuSans", "DejaVuSans-Bold"

rl_config.useA85 = 0  # Writing a PDF's streams as ASCII is slow, and makes the file larger.
_colour = cache(toColor)


@cache
def load_fonts() -> None:
    """DejaVu has every letter and sign that we print. It comes with matplotlib, which we only locate."""
    package = find_spec("matplotlib")
    if package is None or package.origin is None:
        raise OSError("printing needs matplotlib, for its fonts")
    folder = Path(package.origin).with_name("mpl-data") / "fonts" / "ttf"
    for name in (PLAIN, BOLD):
        pdfmetrics.registerFont(TTFont(name, folder / f"{name}.ttf"))
    pdfmetrics.registerFontFamily(PLAIN, normal=PLAIN, bold=BOLD)


@lru_cache(maxsize=500)
def drawing_of(svg: str) -> Drawing:
    drawing = svg2rlg(io.BytesIO(svg.encode()))
    if drawing is None:
        raise ValueError(f"this picture cannot be drawn: {svg[:80]}")
    return drawing


class Sheet:
    def __init__(self, title: str, paper: str) -> None:
        load_fonts()
        self._title = title
        self._file = io.BytesIO()
        self._size = PAPERS[paper]
        self._forms: dict[str, str] = {}
        # Invariant: no date goes in, so the same sheet is the same file.
        self._canvas = Canvas(
            self._file, self._size, invariant=True, initialFontName=PLAIN, lang=language.get()
        )
        self._canvas.setTitle(title)
        self._canvas.setAuthor("numdino")
        self._canvas.setSubject(_("Number Dinosaur"))
        # "Fit to page" shifts a sheet towards the printer's own margins, and its back with it.
        self._canvas.setViewerPreference("PrintScaling", "None")

    def _at(self, x: float, y: float) -> tuple[float, float]:
        across, up = self._size
        return across / 2 + (x - WIDTH / 2) * mm, up / 2 - (y - HEIGHT / 2) * mm

    def width_of(self, text: str, size: float, *, bold: bool = False) -> float:
        return float(pdfmetrics.stringWidth(text, BOLD if bold else PLAIN, size) / mm)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float = 10.5,
        *,
        bold: bool = False,
        colour: str = INK,
        align: Literal["left", "centre", "right"] = "left",
        room: float = WIDTH,
    ) -> None:
        """One line, whose middle is at height `y`. It shrinks to fit its `room`."""
        size *= min(1, room / max(self.width_of(text, size, bold=bold), 1))
        left = x - self.width_of(text, size, bold=bold) * {"left": 0, "centre": 0.5, "right": 1}[align]
        self._canvas.setFont(BOLD if bold else PLAIN, size)
        self._canvas.setFillColor(_colour(colour))
        self._canvas.drawString(*self._at(left, y + 0.36 * size / mm), text)

    def paragraph(
        self, x: float, y: float, width: float, text: str, size: float = 10.5, *, colour: str = INK
    ) -> float:
        """Lines from `y` down. Returns where they end."""
        step = 1.35 * size / mm
        # reportlab would break a line at a no-break space, and strand French punctuation.
        lines = simpleSplit(text.replace("\xa0", "·"), PLAIN, size, width * mm)
        for row, line in enumerate(lines):
            self.text(x, y + (row + 0.5) * step, line.replace("·", "\xa0"), size, colour=colour)
        return float(y + len(lines) * step)

    def _pen(self, colour: str | None, weight: float, dashed: bool) -> None:
        self._canvas.setStrokeColor(_colour(colour or INK))
        self._canvas.setLineWidth(weight * mm)
        self._canvas.setDash([1.6 * mm, 1.2 * mm] if dashed else [])

    def line(
        self,
        start: tuple[float, float],
        end: tuple[float, float],
        *,
        colour: str = INK,
        weight: float = 0.25,
        dashed: bool = False,
    ) -> None:
        self._pen(colour, weight, dashed)
        self._canvas.line(*self._at(*start), *self._at(*end))

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        *,
        radius: float = 0,
        fill: str | None = None,
        colour: str | None = INK,
        weight: float = 0.25,
    ) -> None:
        self._pen(colour, weight, False)
        self._canvas.setFillColor(_colour(fill or "#ffffff"))
        frame = (*self._at(x, y + height), width * mm, height * mm)
        paint = {"stroke": int(bool(colour)), "fill": int(bool(fill))}
        if radius:
            self._canvas.roundRect(*frame, radius * mm, **paint)
        else:
            self._canvas.rect(*frame, **paint)

    def ring(
        self,
        x: float,
        y: float,
        radius: float,
        *,
        fill: str | None = None,
        colour: str = INK,
        weight: float = 0.3,
    ) -> None:
        self._pen(colour, weight, False)
        self._canvas.setFillColor(_colour(fill or "#ffffff"))
        self._canvas.circle(*self._at(x, y), radius * mm, fill=int(bool(fill)))

    def picture(
        self, svg: str, x: float, y: float, size: float, *, turn: float = 0, mirror: bool = False
    ) -> None:
        """A square drawing, centred on `x` and `y`. The file holds each drawing once, as vectors."""
        canvas, drawing = self._canvas, drawing_of(svg)
        side = drawing.width
        if svg not in self._forms:
            self._forms[svg] = f"picture{len(self._forms)}"
            canvas.beginForm(self._forms[svg], -side, -side, 2 * side, 2 * side)
            renderPDF.draw(drawing, canvas, 0, 0)
            canvas.endForm()
        canvas.saveState()
        canvas.translate(*self._at(x, y))
        canvas.rotate(turn)
        canvas.scale(size * mm / side * (-1 if mirror else 1), size * mm / side)
        canvas.translate(-side / 2, -side / 2)
        canvas.doForm(self._forms[svg])
        canvas.restoreState()

    def heading(self, remark: str, *, blank: str | None) -> None:
        """The top 18 mm of a page. `blank` labels a line to write on."""
        self.picture(art.picture("dino"), 7, 7, 14)
        self.text(17, 4.5, self._title, 16, bold=True, room=92 if blank else 160)
        self.text(17, 11.5, " – ".join((_("Number Dinosaur"), remark)), 9, colour=SOFT, room=92)
        if blank:
            self.text(114, 10, blank)
            self.line((116 + self.width_of(blank, 10.5), 12), (WIDTH, 12))

    def step(self, number: int, y: float) -> None:
        """A question's number, in the left margin."""
        self.ring(3.2, y, 3.1, fill=INK)
        self.text(3.2, y, str(number), 9.5, bold=True, colour="#ffffff", align="centre")

    def next_page(self) -> None:
        self._canvas.showPage()

    def finish(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()
