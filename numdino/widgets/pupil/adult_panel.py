"""The grown-ups' panel of a whole-page screen: language, results, and saving or wiping what is stored."""

from math import prod
from random import Random
from typing import Any, Protocol

from numdino.language import _
from numdino.widgets.base.child_view import ChildView, cover, round_button
from numdino.widgets.base.markup import Content, Markup, h, pic
from numdino.widgets.base.view import ViewPart
from numdino.widgets.pupil.hand_in import HandIn

_WIPED = "wiped"
"""The browser leaves this key in the tab for the page that it loads after a wipe."""


def who_button(view: ChildView) -> Markup:
    """Her picture. It opens the screen that asks who is here."""
    label = _("Who is here?")
    return h(
        "button.nd-round.nd-me", pic(view.visit.work.animal), data_who=True, aria_label=label, title=label
    )


class Results(Protocol):
    """What a page knows of the work of the pupil who is here."""

    def report(self) -> Content: ...


class AdultPanel(ViewPart):
    stored = (_WIPED,)

    def __init__(self, view: ChildView, results: Results) -> None:
        self.view, self._results = view, results
        self._hand_in = view.hold(HandIn(view))
        self._wipe_was_wrong = False
        self._wipe_sum: tuple[int, int] | None = None

    @property
    def _panel_open(self) -> bool:
        return "panel" in self.view.paused_by

    def bar(self, *buttons: Content, has_picture: bool = True) -> Markup:
        """The page's bar, with the way home, her picture and the button that opens this panel."""
        view, home = self.view, _("Home")
        if view.visit.tab.read(_WIPED, bool):
            view.visit.tab.remove(_WIPED)
            view.notes.append(_("Everything saved on this device is wiped."))
        return h(
            "div.nd-bar",
            self.view.page_link("a.nd-round", "start", pic("home"), aria_label=home, title=home),
            buttons,
            has_picture and who_button(view),
            h("span.nd-gap"),
            self.view.sound_buttons(),
            round_button("adult", _("For grown-ups"), "panel", aria_expanded=self._panel_open),
        )

    def render(self) -> Content:
        if not self._panel_open:
            return None
        close = round_button("close", _("Close"), "panel", data_escape=True, data_focus=True)
        return cover(
            "adult",
            _("For grown-ups"),
            h("div.nd-head", h("h2", _("For grown-ups")), close),
            h("label", _("Language"), self.view.language_picker()),
            not self.view.visit.can_store
            and h("p", _("This browser saves nothing, so a reload starts afresh.")),
            h("p.nd-offline", _("Ready to play with no network.")),
            h("div.nd-report", self._results.report()),
            self._hand_in.render(),
            self._wipe_form(),
        )

    def _wipe_form(self) -> Markup:
        label = _("Wipe everything saved here")
        if self._wipe_sum is None:
            return h("button.nd-button", label, act="ask_wipe")
        # A sum that a five-year-old cannot do keeps her from wiping the class's progress.
        a, b = self._wipe_sum
        answer = h("input.nd-field", name="product", inputmode="numeric", autocomplete="off", data_focus=True)
        question = h(
            "label",
            _("To wipe all games and progress on this device, type the answer: {a} × {b}", a=a, b=b),
            answer,
        )
        wrong = h(
            "p.nd-wrong",
            self._wipe_was_wrong and _("That is not the answer, so nothing was wiped."),
            role="alert",
        )
        return h("form.nd-wipe", question, wrong, h("button.nd-button", label), act="wipe")

    def act_panel(self, _arg: object) -> None:
        self.view.pause("panel", not self._panel_open)
        self._wipe_sum, self._wipe_was_wrong = None, False

    def act_ask_wipe(self, _arg: object) -> None:
        rng = Random()
        self._wipe_sum = (rng.randint(4, 9), rng.randint(4, 9))

    def act_wipe(self, form: dict[str, Any]) -> None:
        if not self._wipe_sum:
            return
        self._wipe_was_wrong = str(form.get("product")).strip() != str(prod(self._wipe_sum))
        if not self._wipe_was_wrong:
            self.view.tell_browser(wipe=True)
            self.act_panel(None)
