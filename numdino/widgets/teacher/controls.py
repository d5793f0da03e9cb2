"""The pieces that every part of the page is built from."""

from collections.abc import Iterable, Mapping

from numdino.language import _
from numdino.pupils.pupil import LONGEST_NAME, tidy_name
from numdino.widgets.base.markup import Content, Markup, h, pic
from numdino.widgets.teacher.choices import Choices, options


def select(label: str, options: Mapping[str, str], value: str, **attributes: object) -> Markup:
    items = (h("option", text, value=key, selected=key == value) for key, text in options.items())
    return h("label.nd-t-field", h("span", label), h("select.nd-field", items, **attributes), key=label)


def choice(label: str, choices: Choices, name: str, *, without: Iterable[str] = ()) -> Markup:
    left_out = set(without)
    offered = {key: text for key, text in options()[name].items() if key not in left_out}
    return select(label, offered, choices[name], act="choose", arg=name)


def tick(label: str, choices: Choices, name: str) -> Markup:
    box = h("input", type="checkbox", checked=choices.is_on(name), act="choose", arg=name)
    return h("label.nd-t-tick", box, h("span", label), key=name)


def button(
    label: Content, act: str, arg: object = None, *, primary: bool = False, **attributes: object
) -> Markup:
    return h("button.nd-button", label, act=act, arg=arg, classes={"nd-primary": primary}, **attributes)


def copy_button() -> Markup:
    """For the `nd-t-url` in the same `nd-t-link`."""
    # The clipboard's own interface needs https, which a laptop in a classroom does not have.
    select_it = "getSelection().selectAllChildren(this.closest('.nd-t-link').querySelector('.nd-t-url'))"
    return button(_("Copy link"), "copied", onclick=f"{select_it};document.execCommand('copy')")


def switcher(label: str, options: Mapping[str, str], value: str, act: str) -> Markup:
    """A row of buttons of which one is pressed."""
    buttons = (button(text, act, key, aria_pressed=key == value) for key, text in options.items())
    return h("div.nd-t-switcher", buttons, role="group", aria_label=label)


def row(*content: Content) -> Markup:
    return h("div.nd-t-row", content)


def hint(*content: Content) -> Markup:
    return h("p.nd-t-hint", content)


def warning(*content: Content) -> Markup:
    return h("div.nd-t-warning", content)


def empty(picture: str, text: str) -> Markup:
    """In place of a view that has nothing to show yet."""
    return h("div.nd-c-empty", pic(picture), h("p", text))


def bullets(items: Iterable[Content]) -> Markup:
    return h("ul", (h("li", item) for item in items))


def new_tab(label: str, href: str) -> Markup:
    return h("a.nd-button", label, h("span.nd-unseen", " ", _("(in a new tab)")), href=href, target="_blank")


def table(label: str, rows: Iterable[Content]) -> Markup:
    """A table that slides sideways where the page is too narrow for it."""
    return h("div.nd-t-table", h("table", rows), role="region", aria_label=label, tabindex=0, key=label)


def cut_notice(*typed: str) -> str:
    """Empty if all these names are kept whole."""
    cut = ", ".join(tidy_name(name) for name in typed if tidy_name(name) != tidy_name(name, None))
    return cut and _("A name has at most {most} characters. Shortened: {names}", most=LONGEST_NAME, names=cut)
