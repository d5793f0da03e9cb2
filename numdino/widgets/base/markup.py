"""HTML from Python. Text is escaped unless it was built here, so what a visitor types stays text."""

from collections.abc import Iterable
from typing import TypeAlias

from markupsafe import Markup, escape

__all__ = ["Content", "Markup", "h", "join", "numeral", "pic"]

_VOID = frozenset({"br", "hr", "img", "input"})


Content: TypeAlias = "str | int | Iterable[Content] | None"


def join(*content: Content) -> Markup:
    """Pieces one after another. None and False are left out."""
    return Markup(_html(content))


def _html(content: Iterable[Content]) -> str:
    """A plain string: to make a Markup of every piece takes three times as long."""
    pieces = [
        piece
        if isinstance(piece, Markup)
        else escape(piece)
        if isinstance(piece, str | int)
        else _html(piece)
        for piece in content
        if piece is not None and piece is not False
    ]
    return "".join(pieces)


def h(selector: str, /, *content: Content, **attributes: object) -> Markup:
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
    return Markup(f"<{tag}{written}>" if tag in _VOID else f"<{tag}{written}>{_html(content)}</{tag}>")


def pic(name: str, /, *classes: str, **attributes: object) -> Markup:
    """One of the drawings, as decoration: whatever holds it carries the name. Needs the `art` stylesheet."""
    return h(".".join(("i", "nd-pic", f"nd-p-{name}", *classes)), aria_hidden=True, **attributes)


def numeral(number: int) -> Markup:
    return pic(str(number), "nd-numeral")
