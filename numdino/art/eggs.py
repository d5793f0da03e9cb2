"""An egg, and the dinosaurs that hatch. They are in no stylesheet: a page gets one only when it shows it."""

from functools import cache

from numdino.art.pictures import INK, in_outline, read_sheet, svg

_CRACK = "M17 52 28 60 39 47 50 60 61 47 72 60 83 52"
_CRACK_BACK = "L72 60 61 47 50 60 39 47 28 60Z"
_TOP = "M17 52C20 30 34 6 50 6S80 30 83 52"
_BOTTOM = "M17 52C13 78 28 95 50 95S87 78 83 52"
_DARK = "M29 28H71L81 54 76 64H24L19 54Z"
_SHELL = "#fff8e4"


@cache
def hatchlings() -> tuple[str, ...]:
    """Each as a whole SVG document, in the order in which they hatch."""
    return tuple(svg(in_outline(body)) for body in read_sheet("hatchlings").values())


def draw_egg(number: int, cracked: float) -> str:
    """`number` chooses its colour, and `cracked` is the share of the way round that the crack has gone.

    A stylesheet can move its parts: `nd-shell-top`, `nd-shell-bottom`, and `nd-inside` with two eyes.
    """

    def half(name: str, edge: str, *spots: tuple[int, int, int]) -> str:
        dots = "".join(f'<circle cx="{x}" cy="{y}" r="{radius}"/>' for x, y, radius in spots)
        return (
            f'<g class="nd-shell-{name}"><path d="{edge}{_CRACK_BACK}" fill="{_SHELL}" stroke="{_SHELL}"'
            f' stroke-width="1"/><g fill="hsl({(255 + 67 * number) % 360},70%,62%)" stroke="none">{dots}</g>'
            f'<g fill="none" stroke-width="3"><path d="{edge}"/>{crack}</g></g>'
        )

    dashes = f'pathLength="1" stroke-dasharray="{cracked:.2f} 2"'
    crack = f'<path d="{_CRACK}" {dashes}/>' if cracked else ""
    eyes = "".join(
        f'<circle cx="{x}" cy="42" r="5" fill="#fff"/><circle cx="{x + 1}" cy="42" r="2.4"/>'
        for x in (39, 61)
    )
    inside = f'<g class="nd-inside" fill="{INK}" stroke="none"><path d="{_DARK}"/>{eyes}</g>'
    bottom = half("bottom", _BOTTOM, (31, 73, 6), (53, 81, 8), (71, 71, 4))
    return svg(in_outline(inside + bottom + half("top", _TOP, (54, 21, 7), (35, 35, 5), (67, 38, 4))))
