"""The fields, buttons and verdicts that questions, predictions and experiments share."""

from collections.abc import Sequence

from numdino.widgets.base.markup import Content, Markup, h
from numdino.words.markdown import markdown

_MARKS = {"right": "✓", "wrong": "✗", "unclear": "?"}


def wording(text: str, name: str) -> Markup:
    return h("div.nd-wording", markdown(text), id=name)


def controls(*content: Content) -> Markup:
    return h("div.nd-controls", content)


def submit(label: str, *, spent: bool) -> Markup:
    return h("button.nd-button.nd-primary", label, type="submit", aria_disabled=spent)


def button(label: str, act: str, arg: object = None, *, spent: bool = False, **more: object) -> Markup:
    """A spent button stays focusable, so its act must ignore it."""
    return h("button.nd-button", label, type="button", act=act, arg=arg, aria_disabled=spent, **more)


def number_field(name: str, typed: str | None, placeholder: str, label: str, *, locked: bool) -> Markup:
    """A text field, so that fractions can be typed, which the browser neither completes nor corrects."""
    untouched = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}
    shown = {"name": name, "value": typed or "", "placeholder": placeholder, "aria_labelledby": label}
    return h("input.nd-field", type="text", readonly=locked, **untouched, **shown)


def choices(name: str, options: Sequence[str], chosen: object, label: str, *, locked: bool) -> Markup:
    def choice(option: str) -> Markup:
        is_chosen = option == chosen
        box = h(
            "input",
            type="radio",
            name=name,
            value=option,
            checked=is_chosen,
            disabled=locked and not is_chosen,
        )
        return h("label.nd-choice", box, h("span", markdown(option)))

    return h("div", map(choice, options), role="radiogroup", aria_labelledby=label)


def verdict(kind: str, *content: Content) -> Markup:
    return h(
        f"div.nd-verdict.nd-{kind}", h("span.nd-mark", _MARKS[kind], aria_hidden=True), h("div", content)
    )
