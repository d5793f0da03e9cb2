"""The fields, buttons and verdicts that questions, predictions and experiments share."""

from base64 import b64encode

from numdino.exercises.item import Form, Picture
from numdino.widgets.base.markup import Content, Markup, h, join
from numdino.words.markdown import markdown

UNCORRECTED = {"type": "text", "autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}
"""A text field, so that fractions can be typed, which the browser neither completes nor corrects."""
_MARKS = {"right": "✓", "wrong": "✗", "unclear": "?"}


def wording(text: str, name: str, shown: Picture | None = None) -> Markup:
    return join(h("div.nd-wording", markdown(text), id=name), shown and picture(shown))


def picture(shown: Picture) -> Markup:
    source = f"data:image/svg+xml;base64,{b64encode(shown.svg.encode()).decode()}"
    return h("img.nd-diagram", src=source, alt=shown.alt)


def controls(*content: Content) -> Markup:
    return h("div.nd-controls", content)


def submit(label: str, *, spent: bool) -> Markup:
    return h("button.nd-button.nd-primary", label, type="submit", aria_disabled=spent)


def button(label: str, act: str, arg: object = None, *, spent: bool = False, **more: object) -> Markup:
    """A spent button stays focusable, so its act must ignore it."""
    return h("button.nd-button", label, type="button", act=act, arg=arg, aria_disabled=spent, **more)


def drafted(form: Form, name: str) -> dict[str, str]:
    """The attributes with which a field tells its question of each change."""
    return {"act": "draft_field", "arg": name} if form.keeps_draft else {}


def number_field(form: Form, name: str, placeholder: str) -> Markup:
    shown = {"name": name, "value": form.given.typed if form.given else "", "placeholder": placeholder}
    state = {"readonly": form.is_locked, "data_focus": form.takes_focus, **drafted(form, name)}
    return h("input.nd-field", aria_labelledby=form.label, **UNCORRECTED, **shown, **state)


def verdict(kind: str, *content: Content) -> Markup:
    return h(
        f"div.nd-verdict.nd-{kind}", h("span.nd-mark", _MARKS[kind], aria_hidden=True), h("div", content)
    )
