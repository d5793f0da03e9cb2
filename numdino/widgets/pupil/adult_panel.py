"""The grown-ups' panel of a whole-page screen: language, results, and saving or wiping what is stored."""

from math import prod
from random import Random
from typing import Any

from numdino.widgets.base.child_view import ChildView, cover, round_button
from numdino.widgets.base.markup import Content, Markup, h, join, pic
from numdino.widgets.pupil.hand_in import HandingIn

LONGEST_NAME = 40


class FullScreenView(ChildView, HandingIn):
    """A subclass writes `report`, `results_file` and `forget`."""

    is_screen = saves = True
    _wipe_was_wrong = False
    _wipe_sum: tuple[int, int] | None = None

    @property
    def _panel_open(self) -> bool:
        return "panel" in self.paused_by

    def report(self) -> Content:
        """What the panel says about the results on this device."""
        raise NotImplementedError

    def has_results(self) -> bool:
        raise NotImplementedError

    def results_file(self, pupil: str) -> tuple[str, bytes]:
        raise NotImplementedError

    def forget(self) -> None:
        """Start afresh: what was stored has been wiped."""
        raise NotImplementedError

    def bar(self, *buttons: Content) -> Markup:
        home = self.words("bar.home")
        return h(
            "div.nd-bar",
            self.page_link("a.nd-round", "start", pic("home"), aria_label=home, title=home),
            buttons,
            h("span.nd-gap"),
            self.sound_buttons(),
            round_button("adult", self.words("adult.title"), "panel", aria_expanded=self._panel_open),
        )

    def render(self) -> Markup:
        panel = self._panel() if self._panel_open else None
        return join(super().render(), panel)

    def _panel(self) -> Markup:
        words = self.words
        name = h("input.nd-field", name="pupil", maxlength=LONGEST_NAME, autocomplete="off")
        download = h(
            "form",
            h("label", words("adult.name"), name),
            h("button.nd-button", words("adult.download")),
            act="download",
        )
        close = round_button("close", words("close"), "panel", data_escape=True, data_focus=True)
        return cover(
            "adult",
            words("adult.title"),
            h("div.nd-head", h("h2", words("adult.title")), close),
            h("label", words("adult.language"), self.language_picker()),
            not self.visit.can_store and h("p", words("adult.no-storage")),
            h("p.nd-offline", words("adult.offline")),
            h("div.nd-report", self.report()),
            self.has_results() and self.hand_in_part(words.lang),
            self.has_results() and download,
            h("button.nd-button", words("adult.backup"), data_backup=True),
            self._wipe_form(),
        )

    def _wipe_form(self) -> Markup:
        label = self.words("adult.wipe")
        if self._wipe_sum is None:
            return h("button.nd-button", label, act="ask_wipe")
        # A sum that a five-year-old cannot do keeps her from wiping the class's progress.
        a, b = self._wipe_sum
        answer = h("input.nd-field", name="product", inputmode="numeric", autocomplete="off", data_focus=True)
        question = h("label", self.words("adult.sure", a=a, b=b), answer)
        wrong = h("p.nd-wrong", self._wipe_was_wrong and self.words("adult.wrong"), role="alert")
        return h("form.nd-wipe", question, wrong, h("button.nd-button", label), act="wipe")

    def act_panel(self, _: object) -> None:
        self.pause("panel", not self._panel_open)
        self._wipe_sum, self._wipe_was_wrong = None, False

    def act_download(self, form: dict[str, Any]) -> None:
        name, content = self.results_file(str(form.get("pupil", "")).strip()[:LONGEST_NAME])
        self.download(name, content, "text/csv")

    def act_ask_wipe(self, _: object) -> None:
        rng = Random()
        self._wipe_sum = (rng.randint(4, 9), rng.randint(4, 9))

    def act_wipe(self, form: dict[str, Any]) -> None:
        if not self._wipe_sum:
            return
        self._wipe_was_wrong = str(form.get("product")).strip() != str(prod(self._wipe_sum))
        if self._wipe_was_wrong:
            return
        for store in (self.visit.device, self.visit.tab):
            store.texts.clear()
            store.unsent.clear()
        self.tell_browser(wipe=True)
        self.act_panel(None)
        self.notes = [self.words("adult.wiped")]
        self.forget()
