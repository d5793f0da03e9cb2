"""HTML from Python. Text is escaped unless it was built here, so what a visitor types stays text."""

from base64 import b64encode
from collections.abc import Iterable
from html import escape
from typing import TypeAlias

_VOID = frozenset({"br", "hr", "img", "input"})


class Html(str):
    """Markup that is safe to put on a page as it is."""

    __slots__ = ()


Content: TypeAlias = "str | int | Iterable[Content] | None"


def join(*content: Content) -> Html:
    """Pieces one after another. None and False are left out."""
    parts = []
    for piece in content:
        if isinstance(piece, Html):
            parts.append(str(piece))
        elif piece is None or piece is False:
            continue
        elif isinstance(piece, str | int):
            parts.append(escape(str(piece)))
        else:
            parts.append(join(*piece))
    return Html("".join(parts))


def h(selector: str, /, *content: Content, **attributes: object) -> Html:
    """An element: `h("p.note", "Hello", aria_label="Greeting")`.

    Underscores in attribute names become hyphens. None and False leave an attribute out, and True writes it
    bare, except that ARIA states are spelt "true" and "false". `act`, `arg` and `key` are short for the
    `data-` attributes that the bridge reads. `classes` maps more classes to whether they apply.
    """
    tag, *classes = selector.split(".")
    optional = attributes.pop("classes", None)
    if isinstance(optional, dict):
        classes += [name for name, applies in optional.items() if applies]
    written = f' class="{escape(" ".join(classes))}"' if classes else ""
    for name, value in attributes.items():
        name = f"data-{name}" if name in ("act", "arg", "key") else name.rstrip("_").replace("_", "-")
        if isinstance(value, bool) and name.startswith("aria-"):
            value = str(value).lower()
        if value is True:
            written += f" {name}"
        elif value is not None and value is not False:
            written += f' {name}="{escape(str(value))}"'
    return Html(f"<{tag}{written}>" if tag in _VOID else f"<{tag}{written}>{join(*content)}</{tag}>")


def pic(name: str, /, *classes: str, **attributes: object) -> Html:
    """One of the drawings, as decoration: whatever holds it carries the name. Needs the `art` stylesheet."""
    return h(".".join(("i", "nd-pic", f"nd-p-{name}", *classes)), aria_hidden=True, **attributes)


def numeral(number: int) -> Html:
    return pic(str(number), "nd-numeral")


def png_source(png: bytes) -> str:
    return f"data:image/png;base64,{b64encode(png).decode()}"
