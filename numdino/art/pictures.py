"""The drawings in `svg/`, by name. Each is a `<symbol>` on one line, drawn in a square of 100."""

import re
from base64 import b64encode
from importlib.resources import files

INK = "#2b2a4c"


def read_sheet(sheet: str) -> dict[str, str]:
    text = (files(__package__) / "svg" / f"{sheet}.svg").read_text(encoding="utf-8")
    return dict(re.findall(r'<symbol id="([\w-]+)">(.*?)</symbol>', text))


_THINGS = read_sheet("things")
PICTURES = _THINGS | read_sheet("animals") | read_sheet("icons")
PICTURES["asleep"] = PICTURES["dino"] + PICTURES.pop("eyelid")
KINDS = tuple(_THINGS)
BADGES = ("fox", "rabbit", "frog", "cat", "bear", "pig", "dog", "panda")


def svg(body: str, width: float = 100, height: float = 100) -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}">{body}</svg>'


def placed(body: str, x: float, y: float, size: float) -> str:
    """`body`, scaled to a square of `size` whose centre is at `x`, `y`."""
    return (
        f'<g transform="translate({x - size / 2:.4g} {y - size / 2:.4g}) scale({size / 100:.4g})">{body}</g>'
    )


def in_outline(body: str) -> str:
    pen = f'stroke="{INK}" stroke-width="4.5" stroke-linejoin="round" stroke-linecap="round"'
    return f"<g {pen}>{body}</g>"


def outlined(name: str) -> str:
    return in_outline(PICTURES[name])


def picture(name: str) -> str:
    """One drawing as a whole SVG document."""
    return svg(outlined(name))


def png_source(png: bytes) -> str:
    return f"data:image/png;base64,{b64encode(png).decode()}"
