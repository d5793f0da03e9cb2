"""The teacher's side of a class. Her browser keeps it, and tells the server again whatever that has lost.

The template's `teacher.js` sends the message in `relay` to the server, and submits the answer.
"""

import json
import secrets
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from datetime import date
from typing import Any

from numdino.results.classwork import Presence, with_counting_once
from numdino.results.pupil import Pupil
from numdino.widgets.base.markup import Content, h
from numdino.widgets.base.visit import Store, Visit, versioned

_CLASS, _LIVE, _HANDED = "teacher:class", "teacher:pupil:", "teacher:handed:"
_TROUBLES = {
    "unreachable": "The server does not answer. Pupils' devices keep their work until it does.",
    "too-many-classes": "This server has as many classes as it can take. Yours opens when one closes.",
    "too-fast": "The server is getting too many messages from this network, and will catch up.",
    "shared-code": "Another class here has the same code. Those who are in stay in, but for others to join, "
    "save this class, close it and open a new one.",
}


@dataclass(frozen=True)
class Opened:
    secret: str
    day: str
    code: str = ""
    """Empty until the server has answered."""
    link: str = ""
    """Where the class is to be."""
    sent: str = ""
    """Changes each time that she sends everyone there."""
    paused: bool = False
    asks_names: bool = False
    removed: list[str] = field(default_factory=list)
    is_closing: bool = False


class LiveClass:
    def __init__(self, visit: Visit) -> None:
        self._device, self._tab = visit.device, visit.tab
        self.presence: dict[str, Presence] = {}
        self._seen = self._refused = ""
        self._code_is_hers = True

    @property
    def opened(self) -> Opened | None:
        """Read afresh each time: she may have the page open in two tabs."""
        return self._device.read(_CLASS, _read_opened)

    @property
    def code(self) -> str:
        opened = self.opened
        return opened.code if opened and not opened.is_closing else ""

    @property
    def is_open(self) -> bool:
        return bool(self.code)

    @property
    def trouble(self) -> str:
        if self._refused:
            return _TROUBLES.get(self._refused, f"The server refuses this class: {self._refused}.")
        return "" if self._code_is_hers else _TROUBLES["shared-code"]

    def with_code(self, parameters: Mapping[str, str]) -> dict[str, str]:
        return dict(parameters) | ({"class": self.code} if self.code else {})

    def open(self, link: str) -> None:
        if self.opened is None:
            _remove_all(self._device, _LIVE)
            self._keep(Opened(secrets.token_hex(16), date.today().isoformat(), link=link))

    def change(self, **changes: Any) -> None:
        if opened := self.opened:
            self._keep(replace(opened, **changes))

    def close(self) -> None:
        """The secret stays until the server has confirmed."""
        self.change(is_closing=True, removed=[])
        _remove_all(self._device, _LIVE)
        self.clear_hand_ins()
        self.presence = {}

    def _keep(self, opened: Opened) -> None:
        self._device.write(_CLASS, {"version": 1, **asdict(opened)})

    # The server

    def relay(self) -> Content:
        if (opened := self.opened) is None:
            return None
        message = {
            "secret": opened.secret,
            "close": opened.is_closing,
            "orders": {
                "link": opened.link,
                "sent": opened.sent,
                "paused": opened.paused,
                "names": opened.asks_names,
            },
            "numbers": {pupil.id: pupil.number for pupil in _pupils(self._device, _LIVE)},
            "removed": opened.removed,
            "seen": self._seen,
        }
        return h(
            "form.nd-c-relay",
            (h("input", type="hidden", name=name) for name in ("secret", "answer")),
            act="class_news",
            data_message=json.dumps(message),
            data_refused=self._refused,
            hidden=True,
        )

    def hear(self, secret: str, answer: dict[str, Any]) -> None:
        opened = self.opened
        if opened is None or secret != opened.secret:
            return
        self._refused = answer.get("refused", "")
        if answer.get("closed") or self._refused == "closed":
            self.close()
            self._device.remove(_CLASS)
            self._seen = self._refused = ""
        elif not self._refused and not opened.is_closing:
            if answer["seen"].split()[:1] != self._seen.split()[:1]:
                self.presence = {}
            self._seen, self._code_is_hers = answer["seen"], answer["code_is_hers"]
            self.change(code=answer["code"])
            for pupil_id, news in answer["pupils"].items():
                if pupil_id not in opened.removed:
                    self.presence[pupil_id] = Presence(news["page"], news["is_here"], news["idle"])
                    _add(
                        self._device,
                        _LIVE,
                        Pupil(pupil_id, "", news["number"], news["count"], news["entries"]),
                    )

    # The pupils

    @property
    def pupils(self) -> list[Pupil]:
        """Live and handed in, each once."""
        found = {pupil.id: pupil for pupil in _pupils(self._tab, _HANDED)}
        has_hand_ins = bool(found)
        for pupil in _pupils(self._device, _LIVE):
            # The two are counted in different ways, and what comes live is never the older.
            handed = found.get(pupil.id, pupil)
            found[pupil.id] = replace(handed, count=0).joined(pupil)
        pupils = with_counting_once(found.values()) if has_hand_ins else found.values()
        return sorted(pupils, key=lambda one: (one.number is None, one.number, one.label.casefold()))

    def is_live(self, pupil_id: str) -> bool:
        return _LIVE + pupil_id in self._device.texts

    def hand_in(self, pupil: Pupil) -> bool:
        """Whether it held anything new."""
        before = next((known.entries for known in self.pupils if known.id == pupil.id), None)
        return _add(self._tab, _HANDED, pupil) and (
            before is None or not pupil.entries.items() <= before.items()
        )

    def clear_hand_ins(self) -> None:
        _remove_all(self._tab, _HANDED)

    def rename(self, pupil_id: str, name: str) -> None:
        for store, prefix in ((self._device, _LIVE), (self._tab, _HANDED)):
            if pupil := store.read(prefix + pupil_id, Pupil.from_data):
                store.write(prefix + pupil_id, replace(pupil, name=name).to_data())

    def remove(self, pupil_id: str) -> None:
        if (opened := self.opened) and self.is_live(pupil_id):
            self.change(removed=[*opened.removed, pupil_id])
        self._device.remove(_LIVE + pupil_id)
        self._tab.remove(_HANDED + pupil_id)
        self.presence.pop(pupil_id, None)


def _read_opened(data: Any) -> Opened:
    return Opened(**{name: value for name, value in versioned(data, 1).items() if name != "version"})


def _pupils(store: Store, prefix: str) -> list[Pupil]:
    return [pupil for key in store.keys(prefix) if (pupil := store.read(key, Pupil.from_data))]


def _add(store: Store, prefix: str, pupil: Pupil) -> bool:
    known = store.read(prefix + pupil.id, Pupil.from_data)
    joined = known.joined(pupil) if known else pupil
    store.write(prefix + pupil.id, joined.to_data())
    return known is None or known.entries != joined.entries


def _remove_all(store: Store, prefix: str) -> None:
    for key in store.keys(prefix):
        store.remove(key)
