"""The one export of a pupil's work: her record as a text to copy, or a file that also brings it back."""

from dataclasses import replace
from typing import Any

from numdino.language import _
from numdino.pupils import hand_ins
from numdino.pupils.pupil import LONGEST_NAME, tidy_name
from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.base.view import HtmlView, ViewPart

# The clipboard's own interface needs https, which a laptop in a classroom does not have.
_COPY = "this.closest('.nd-hand-in').querySelector('textarea').select();document.execCommand('copy')"


class HandIn(ViewPart):
    """`js/progress-file.js` answers the buttons with `data-save` and `data-restore`."""

    stylesheets = ("hand_in",)
    work_keys = ("",)

    def __init__(self, view: HtmlView) -> None:
        self.view = view
        self._shown_for: str | None = None
        """The id of the pupil whose hand-in is on the page."""
        self._copied = ""
        self._is_offered = False
        self._hand_ins = 0

    @property
    def _name(self) -> str:
        work = self.view.visit.work
        return work.record.latest("name", lambda data: tidy_name(data["name"])) or work.name

    def _text(self) -> str:
        # The name that her teacher gave stays with the teacher, who may have changed it since.
        return hand_ins.write(replace(self.view.visit.work.pupil, name=""))

    def offer(self) -> tuple[Markup, Content]:
        """A button, and the part that it unfolds."""
        label = _("Hand in")
        offer = h("button.nd-button", label, act="offer_hand_in", aria_expanded=self._is_offered)
        return offer, self._is_offered and self.render()

    def render(self) -> Markup:
        name = h(
            "input.nd-field",
            name="who",
            value=self._name,
            maxlength=LONGEST_NAME,
            autocomplete="off",
            act="hand_in_renamed",
            data_live=True,
        )
        # A new form gives up the focus, and so brings the text below it into view.
        form = h(
            "form",
            h("label", _("Your name, if you like"), name),
            h("button.nd-button", _("Hand in or save")),
            act="hand_in",
            key=self._hand_ins,
        )
        return h(
            "div.nd-hand-in",
            form,
            self._shown_for == self.view.visit.work.pupil_id and self._handed(),
            h("button.nd-restore", _("Bring back work from a file"), data_restore=True),
        )

    def _handed(self) -> Content:
        has_work = any(not name.startswith("name@") for name in self.view.visit.work.record.entries)
        text = self._text() if has_work else ""
        focus = {"data_focus": True, "data_scroll": True}
        copy = _("Copied") if text == self._copied else _("Copy")
        return (
            h(
                "label",
                _("Give this text to your teacher."),
                h("textarea.nd-field", text, readonly=True, rows=3),
            )
            if text
            else h("p", _("There is nothing to hand in yet.")),
            h(
                "div",
                bool(text)
                and h("button.nd-button.nd-primary", copy, act="hand_in_copied", onclick=_COPY, **focus),
                h("button.nd-button", _("Save as a file"), data_save="here", **({} if text else focus)),
                h("button.nd-button", _("Save everyone on this device"), data_save="all"),
            ),
            h(
                "p.nd-about-file",
                _("Your teacher can read the file too, and it brings your work to another device."),
            ),
        )

    def act_offer_hand_in(self, _arg: object) -> None:
        self._is_offered = not self._is_offered

    def act_hand_in(self, form: dict[str, Any]) -> None:
        work = self.view.visit.work
        name = tidy_name(str(form.get("who", "")))
        if name and name != work.record.latest("name", lambda data: data["name"]):
            work.write("name", {"name": name})
        self._shown_for, self._copied = work.pupil_id, ""
        self._hand_ins += 1

    def act_hand_in_renamed(self, name: object) -> None:
        """The text holds the name, so it goes until she hands in again."""
        if tidy_name(str(name)) != self._name:
            self._shown_for = None

    def act_hand_in_copied(self, _arg: object) -> None:
        self._copied = self._text()
