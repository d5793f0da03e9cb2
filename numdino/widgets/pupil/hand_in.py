"""Handing in: a pupil's work as a text to copy or a file, for where no live class reaches her teacher."""

import time
from collections.abc import Callable
from typing import Any
from uuid import uuid4

from numdino.results import hand_ins
from numdino.results.pupil import LONGEST_NAME, SELF, Pupil, tidy_name
from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.base.view import HtmlView, ViewPart
from numdino.widgets.base.visit import versioned
from numdino.words import Words

# The clipboard's own interface needs https, which a laptop in a classroom does not have.
_COPY = "this.closest('.nd-hand-in').querySelector('textarea').select();document.execCommand('copy')"
_WORK = ("result:", "progress:", "course:", "question:")


class HandIn(ViewPart):
    """What `view` has read of her work is what she hands in, apart from the keys that `left_out` gives."""

    stylesheets = ("hand_in",)
    stored = (SELF,)

    def __init__(self, view: HtmlView, left_out: Callable[[], set[str]] = set) -> None:
        self.view, self._left_out = view, left_out
        self._handed: Pupil | None = None
        self._is_copied = self._is_offered = False
        self._hand_ins = 0

    def _work(self) -> dict[str, str]:
        texts, left_out = self.view.visit.device.texts, self._left_out()
        # A tablet keeps every game, under its date. Only those of the last day are this lesson's.
        last_day = max((key for key in texts if key.startswith("result:")), default="").rpartition(":")[0]
        return {
            key: text
            for key, text in sorted(texts.items())
            if key.startswith(_WORK)
            and key not in left_out
            and (key.startswith(last_day) or not key.startswith("result:"))
            and (not key.startswith("course:") or ":exercise:" in key or ":prediction:" in key)
        }

    def offer(self, lang: str) -> tuple[Markup, Content]:
        """A button, and the part that it unfolds."""
        label = Words(lang, "class")("hand-in")
        offer = h("button.nd-button", label, act="offer_hand_in", aria_expanded=self._is_offered)
        return offer, self._is_offered and self.render(lang)

    def act_offer_hand_in(self, _: object) -> None:
        self._is_offered = not self._is_offered

    def render(self, lang: str) -> Markup:
        say, handed = Words(lang, "class"), self._handed
        _, known = self.view.visit.device.read(SELF, _read_self) or ("", "")
        name = h(
            "input.nd-field",
            name="who",
            value=known,
            maxlength=LONGEST_NAME,
            autocomplete="off",
            act="hand_in_renamed",
            data_live=True,
        )
        # A new form gives up the focus, and so brings the text below it into view.
        form = h(
            "form",
            h("label", say("name"), name),
            h("button.nd-button", say("hand-in"), data_focus=bool(handed and not handed.entries)),
            act="hand_in",
            key=self._hand_ins,
        )
        if handed is None or handed.entries != self._work():
            return h("div.nd-hand-in", form)
        return h(
            "div.nd-hand-in",
            form,
            h(
                "label",
                say("give" if handed.entries else "nothing"),
                bool(handed.entries)
                and h("textarea.nd-field", hand_ins.write(handed), readonly=True, rows=3),
            ),
            bool(handed.entries)
            and h(
                "div",
                h(
                    "button.nd-button.nd-primary",
                    say("copied" if self._is_copied else "copy"),
                    act="hand_in_copied",
                    onclick=_COPY,
                    data_focus=True,
                    data_scroll=True,
                ),
                h("button.nd-button", say("file"), act="hand_in_file"),
            ),
        )

    def act_hand_in(self, form: dict[str, Any]) -> None:
        store, name = self.view.visit.device, tidy_name(str(form.get("who", "")))
        known_id, known = store.read(SELF, _read_self) or ("", "")
        # Another name on the same device is another child.
        is_new = not known_id or (name and known and name.casefold() != known.casefold())
        pupil_id, name = uuid4().hex[:12] if is_new else known_id, name or known
        # A class has also put her animal here.
        rest = store.read(SELF, dict) or {}
        store.write(SELF, rest | {"version": 1, "id": pupil_id, "name": name})
        self._handed = Pupil(pupil_id, name, count=int(time.time()), entries=self._work())
        self._is_copied = False
        self._hand_ins += 1

    def act_hand_in_renamed(self, name: object) -> None:
        """The text holds the name, so it goes until she hands in again."""
        if self._handed and tidy_name(str(name)) != self._handed.name:
            self._handed = None

    def act_hand_in_copied(self, _: object) -> None:
        self._is_copied = True

    def act_hand_in_file(self, _: object) -> None:
        if self._handed:
            self.view.download(
                "numdino-hand-in.txt", f"{hand_ins.write(self._handed)}\n".encode(), "text/plain"
            )


def _read_self(data: Any) -> tuple[str, str]:
    return str(versioned(data, 1)["id"]), tidy_name(data["name"])
