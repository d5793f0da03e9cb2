"""An author's Markdown with `$formulas$`. HTML in it stays text, and formulas become MathML."""

import re
from base64 import b64encode
from contextlib import suppress
from functools import cache, lru_cache
from html import escape, unescape
from inspect import cleandoc
from mimetypes import guess_type
from pathlib import Path
from typing import Any, Literal
from urllib.parse import unquote

from markupsafe import Markup

_ESCAPES = str.maketrans({"\a": r"\a", "\b": r"\b", "\f": r"\f", "\t": r"\t", "\v": r"\v", "\r": r"\r"})
_SPECIAL = re.compile(
    r"(?P<as_it_is>(?P<ticks>`+).*?(?P=ticks)|\\.)"
    # "$2 if $" is no formula, and neither is "$2-$3".
    r"|(?P<formula>\$\$.+?\$\$|\$(?![ $]|\d[^$]* \$)(?:[^$\\\n]|\\.)+\$(?!\d))"
    # A price, or a times sign as in 2*3.
    r"|\$|(?<=[\w)%])\*\*?(?=[\d(]|[a-z]\b)",
    re.DOTALL,
)
_FORMULA_AND_SIGN = re.compile(r"<math (?:(?!</math>).)*</math>\xa0?[.,:;?!]")
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")


def _as_meant(text: str) -> str:
    """Escapes what Markdown would take for its own, where a maths teacher plainly means the sign itself."""
    text = cleandoc(_SPECIAL.sub(_mended, text))
    if "\n" in text:
        return text
    # A single line is no list, quotation, heading or rule.
    return re.sub(r"^(\d+(?=[.)](?: |$))|(?=[-+*#]+(?: |$)|>))", r"\1\\", text)


def _mended(found: re.Match[str]) -> str:
    if found["formula"]:
        # Without an r before its quotes, Python has turned the \f of \frac into a control character.
        latex = re.sub(r"(?<!\n)[\a\b\f\t\v\r](?=[a-z])", lambda lost: lost[0].translate(_ESCAPES), found[0])
        # A bar would end a table's cell.
        return latex.replace(r"\|", r"\Vert{}").replace("|", r"\vert{}")
    return found[0] if found["as_it_is"] else "".join(f"\\{sign}" for sign in found[0])


def formula(latex: str, display: str = "inline") -> str:
    """Browsers draw MathML by themselves, so a formula looks the same in JupyterLab, Voilà and the site."""
    from latex2mathml.converter import convert

    try:
        # A decimal comma would otherwise be followed by a space.
        return str(convert(re.sub(r"(\d+)\{,\}(\d+)", r"\\text{\1,\2}", latex), display=display))
    except Exception:  # It has many errors and no common base. The author sees what to mend.
        return f"<code>{escape(latex)}</code>"


@cache
def _parser(renderer: Literal["html"] | None) -> Any:
    import mistune  # only here, to keep it off the children's pages

    parser: Any = mistune.create_markdown(escape=True, renderer=renderer, plugins=["math", "table"])
    if renderer:
        parser.renderer.register("inline_math", lambda _, latex: formula(latex))
        parser.renderer.register("block_math", lambda _, latex: formula(latex, "block"))
    return parser


def tokens(text: str) -> list[dict[str, Any]]:
    """The text as mistune's tree, for those who do not write HTML."""
    return list(_parser(None)(_as_meant(text)))


@lru_cache(maxsize=512)
def _html(text: str) -> str:
    html: str = _parser("html")(_as_meant(text)).strip()
    # A line may otherwise break between a formula and the sign after it.
    html = _FORMULA_AND_SIGN.sub(r'<span style="white-space: nowrap">\g<0></span>', html)
    is_one = html.startswith("<p>") and html.endswith("</p>") and html.count("<p>") == 1
    return html[3:-4] if is_one else html


def _with_its_bytes(source: re.Match[str]) -> str:
    """JupyterLab would look for a picture beside the notebook at another address than Voilà does."""
    path = Path(unquote(unescape(source[0])))
    is_beside = not path.is_absolute() and not any(part.startswith(".") for part in path.parts)
    with suppress(OSError, ValueError):
        if is_beside and path.suffix.lower() in _PICTURES:
            return f"data:{guess_type(path)[0]};base64,{b64encode(path.read_bytes()).decode()}"
    return source[0]


def markdown(text: str) -> Markup:
    """A single paragraph comes without its `<p>`, so that it can stand within a line."""
    return Markup(re.sub(r'(?<=<img src=")[^"]+', _with_its_bytes, _html(text)))


def plain(text: str) -> str:
    """The words alone, for a label or a spreadsheet."""
    return Markup(_html(text)).striptags()
