"""Classes that the class server keeps. `class_server.js` sends each `request`, and hands back the answer.

The page shows a change at once, and keeps it until the server has confirmed it. `app/classes/handlers.py`
describes the messages.
"""

import json
import secrets
from contextlib import suppress
from typing import Any, NamedTuple

from numdino.pupils.classes import Class, Refusal
from numdino.pupils.codes import identity
from numdino.pupils.record import Record
from numdino.widgets.base.visit import Visit, versioned
from numdino.widgets.teacher.classes import SEED, Change, Classes, Head, Presence, why_refused

_UNSENT = "teacher:unsent"
_LONGEST_MESSAGE = 1_500_000  # characters, unless one change is longer
_MOST_STORED = (
    1_000_000  # characters of unsent changes. More than that comes from a file, which she still has.
)
_PASSING = ("unreachable", "too-fast", "disk-full", "damaged", "newer", "no-access")
"""After these refusals the same changes are sent again."""
_RETRY_SECONDS = 2


class _Unsent(NamedTuple):
    class_id: str
    change: Change
    size: int


class ServerClasses(Classes):
    has_server = True

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._tab, self._secret, self._seen = visit.tab, self.secret, ""
        self._unsent = self._tab.read(_UNSENT, _read_unsent) or []
        self._request: dict[str, Any] | None = None
        self._requests = 0
        self.is_loading = bool(self._secret)

    @property
    def is_kept(self) -> bool:
        return not self._unsent and not self.refusal

    def look(self) -> None:
        if self.secret != self._secret:
            if not self._unsent:
                self.heads, self.is_loading = [], bool(self.secret)
                self.show("")
            self._secret, self._request = self.secret, None
        if sum(one.size for one in self._unsent) <= _MOST_STORED and self._unsent:
            self._tab.write(_UNSENT, {"version": 1, "changes": [one[:2] for one in self._unsent]})
        else:
            self._tab.remove(_UNSENT)

    def show(self, class_id: str) -> None:
        if class_id != self.shown_id:
            self._seen, self.is_loading = "", self.is_loading or any(one.id == class_id for one in self.heads)
            self._interrupt()
        super().show(class_id)

    def _keep(self, change: Change) -> None:
        self._unsent.append(_Unsent(self.shown_id, change, len(json.dumps(change))))
        self._show_in_heads(self.shown_id, change)
        self._interrupt()

    def _show_in_heads(self, class_id: str, change: Change) -> None:
        heads = {head.id: head for head in self.heads}
        if change["do"] == "create":
            heads.setdefault(class_id, Head(class_id, "", ""))
        elif change["do"] == "erase":
            heads.pop(class_id, None)
        elif change["do"] == "name" and class_id in heads:
            heads[class_id] = heads[class_id]._replace(name=change["name"])
        self.heads = list(heads.values())

    def _interrupt(self) -> None:
        """A request that only waits for news gives way. One with changes must be answered first."""
        if self._request and not self._request["message"]["changes"]:
            self._request = None

    @property
    def request(self) -> dict[str, Any] | None:
        """The same until it is answered or gives way."""
        if self._request is None and self._secret:
            class_id, size = self._unsent[0].class_id if self._unsent else self.shown_id, 0
            changes: list[Change] = []
            for one in self._unsent:
                size += one.size
                if one.class_id != class_id or (changes and size > _LONGEST_MESSAGE):
                    break
                changes.append(one.change)
            self._requests += 1
            seen = self._seen if class_id == self.shown_id else ""
            message = {"secret": self._secret, "class": class_id or None, "changes": changes, "seen": seen}
            self._request = {
                "number": self._requests,
                "message": message | {"wait": not (changes or self.trouble or self.is_loading)},
                "delay": _RETRY_SECONDS * bool(self.trouble),
            }
        return self._request

    def hear(self, number: int, answer: dict[str, Any]) -> None:
        if self._request is None or number != self._request["number"]:
            return
        message, self._request = self._request["message"], None
        reason, self.file = answer.get("refused"), answer.get("file", self.file)
        is_passing = reason in _PASSING or (reason and not message["changes"])
        self.trouble = why_refused(reason, self.file) if reason and is_passing else ""
        if reason == "taken":
            self._make_anew(message["class"])
        elif not is_passing:
            del self._unsent[: len(message["changes"])]
            if reason:
                self._take_back(message["class"], reason)
            else:
                self._take(answer, message["class"] or "")

    def _make_anew(self, class_id: str) -> None:
        """Another teacher has a class with that id, as when a colleague opens a saved class."""
        seed = secrets.token_hex(16)
        for index, one in enumerate(self._unsent):
            if one.class_id == class_id:
                change: Change = one.change | ({"seed": seed} if one.change["do"] == "create" else {})
                if SEED in change.get("settings", {}):
                    change["settings"] = change["settings"] | {SEED: seed}
                self._unsent[index] = _Unsent(identity(seed), change, one.size)
        if class_id == self.shown_id:
            self.show(identity(seed))
            self.is_loading = True

    def _take_back(self, class_id: str, reason: str) -> None:
        self.refusal = why_refused(reason)
        if class_id == self.shown_id:
            self.shown, self.days, self._seen, self.is_loading = None, {}, "", True

    def _take(self, answer: dict[str, Any], class_id: str) -> None:
        self.heads = [Head(one["id"], one["name"], one["code"]) for one in answer["classes"]]
        for one in self._unsent:
            self._show_in_heads(one.class_id, one.change)
        if not any(head.id == self.shown_id for head in self.heads):
            self.show(self.heads[-1].id if self.heads else "")
            self.is_loading = bool(self.heads)
        if class_id != self.shown_id:
            return
        self._seen, self.is_loading = answer["seen"], bool(answer.get("more"))
        if answer["class"] is None:
            return
        before, self.shown, self.today = self.shown, Class.from_data(answer["class"]), answer["today"]
        self.presence = {pupil_id: Presence(**seen) for pupil_id, seen in answer["presence"].items()}
        for pupil in self.shown.pupils.values():
            if before and pupil.id in before.pupils:
                pupil.record = before.pupils[pupil.id].record
            for day, entries in answer["entries"].get(pupil.id, {}).items():
                pupil.record.merge(Record(entries))
                self._days_of(pupil.id).update(dict.fromkeys(entries, day))
        # A file's worth of changes is shown as the server confirms it.
        if sum(one.size for one in self._unsent) > _LONGEST_MESSAGE:
            self.is_loading = True
            return
        for one in self._unsent:
            if one.class_id == self.shown_id and one.change["do"] not in ("create", "erase"):
                with suppress(Refusal):  # The server will say so too.
                    self._apply(one.change)


def _read_unsent(data: Any) -> list[_Unsent]:
    changes = ((str(class_id), dict(change)) for class_id, change in versioned(data, 1)["changes"])
    return [
        _Unsent(class_id, change, len(json.dumps(change))) for class_id, change in changes if change["do"]
    ]
