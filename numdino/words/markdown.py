"""An author's Markdown with `$formulas$`. HTML in it stays text, and formulas become MathML."""

import re
from functools import cache, lru_cache
from html import escape
from inspect import cleandoc
from typing import Any, Literal

from markupsafe import Markup

_ESCAPES = str.maketrans({"\a": r"\a", "\b": r"\b", "\f": r"\f", "\t": r"\t", "\v": r"\v", "\r": r"\r"})


def _as_meant(text: str) -> str:
    r"""Without an r before its quotes, Python has turned the \f of \frac into a control character."""

    def mend(found: re.Match[str]) -> str:
        return re.sub(r"(?<!\n)[\a\b\f\t\v\r](?=[a-z])", lambda lost: lost[0].translate(_ESCAPES), found[0])

    return cleandoc(re.sub(r"\$[^$]+\$", mend, text))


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
def markdown(text: str) -> Markup:
    """A single paragraph comes without its `<p>`, so that it can stand within a line."""
    html = _parser("html")(_as_meant(text)).strip()
    is_one = html.startswith("<p>") and html.endswith("</p>") and html.count("<p>") == 1
    return Markup(html[3:-4] if is_one else html)


def plain(text: str) -> str:
    """The words alone, for a label or a spreadsheet."""
    return markdown(text).striptags()
