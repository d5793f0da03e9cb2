"""Stylesheets and scripts. The stylesheet `art` makes each drawing a class, so a flip sends only a name."""

import json
import re
from functools import cache
from pathlib import Path
from urllib.parse import quote

from numdino import art
from numdino.language import LOCALES

_WIDGETS = Path(__file__).parents[1]
_SCRIPTS = _WIDGETS / "base" / "js"
LOADER = (_SCRIPTS / "loader.js").read_text("utf-8")


@cache
def script(name: str) -> str:
    """A module for the browser. `bridge` joins all `js` folders: a module from text can import nothing."""
    if name != "bridge":
        return next(_WIDGETS.rglob(f"{name}.js")).read_text("utf-8")
    parts = [path for path in sorted(_WIDGETS.glob("*/js/*.js")) if path.stem not in ("loader", "bridge")]
    code = "\n".join(path.read_text("utf-8") for path in (*parts, _SCRIPTS / "bridge.js"))
    sentences = json.loads((LOCALES / "scripts.json").read_text("utf-8"))
    return f"const SENTENCES = {json.dumps(sentences)};\n" + re.sub(r"(?m)^import .*\n", "", code)


@cache
def stylesheet(name: str) -> str:
    if name == "art":
        return _art()
    css = next(_WIDGETS.rglob(f"{name}.css")).read_text("utf-8")
    # Any page can lose its kernel, so every page has the two pictures for that.
    return css + _picture_rule("asleep") + _picture_rule("again") if name == "base" else css


def _url(svg: str) -> str:
    return 'url("data:image/svg+xml,{}")'.format(quote(svg.replace('"', "'"), safe=" '=:/,()<>"))


def _picture_rule(name: str) -> str:
    also = {"egg": ",.nd-down", "dino": ",.nd-dino,.nd-dino-slab"}.get(name, "")
    return f".nd-p-{name}{also}{{--nd-pic:{_url(art.picture(name))}}}"


def _art() -> str:
    rules = [_picture_rule(name) for name in art.PICTURES]
    rules += [f".nd-p-{n},.nd-n{n}{{--nd-pic:{_url(art.draw_numeral(n))}}}" for n in range(21)]
    for number in range(1, 11):
        # A percentage places a background within the room left over, not by its centre.
        layers = ",".join(
            f"var(--nd-pic) {(x - size / 2) / (100 - size):.1%} {(y - size / 2) / (100 - size):.1%}"
            f"/{size:g}% no-repeat"
            for x, y, size in art.tile_spots(number)
        )
        rules.append(f".nd-face-{number},.nd-q{number}{{--nd-face:{layers}}}")
    return "\n".join(rules)
