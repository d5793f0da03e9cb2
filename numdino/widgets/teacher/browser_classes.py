"""Classes that the teacher's browser keeps, where there is no class server.

`teacher:classes:ID` is a class without its records, and `teacher:records:ID:PUPIL` one record, packed.
"""

import time
from dataclasses import replace
from datetime import date
from typing import Any

from numdino.pupils.classes import Class, Refusal
from numdino.pupils.codes import CLASS_CODE_LENGTH, code_from
from numdino.pupils.record import Record
from numdino.pupils.saved_class import packed, read_days, unpacked
from numdino.widgets.base.visit import Visit, versioned
from numdino.widgets.teacher.classes import Change, Classes, Head

_CLASS, _RECORDS = "teacher:classes:", "teacher:records:"


class BrowserClasses(Classes):
    has_server = False

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._visit = visit
        self._texts: dict[str, str] = {}
        """What was stored when this tab last read or wrote."""
        self._records: dict[str, dict[str, str]] = {}
        """The entries of each record of the shown class, as they are stored."""

    @property
    def is_kept(self) -> bool:
        return self._visit.can_store and not self._device.unsent

    def _stored_texts(self) -> dict[str, str]:
        return {key: text for key, text in self._device.texts.items() if key.startswith((_CLASS, _RECORDS))}

    def _record_key(self, pupil_id: str) -> str:
        return f"{_RECORDS}{self.shown_id}:{pupil_id}"

    def look(self) -> None:
        self.today = str(date.today())
        if self._texts == self._stored_texts() and (self.shown or not self.heads):
            return
        stored = (self._device.read(key, _read_class) for key in self._device.keys(_CLASS))
        classes = {found.id: found for _made, found in sorted(filter(None, stored), key=lambda one: one[0])}
        self.heads = [_head(found) for found in classes.values()]
        if self.shown_id not in classes:
            self.show(next(reversed(classes), ""))
        before, self.shown = self.shown, classes.get(self.shown_id)
        for pupil in self.shown.pupils.values() if self.shown else ():
            key = self._record_key(pupil.id)
            if before and pupil.id in before.pupils and self._texts.get(key) == self._device.texts.get(key):
                pupil.record = before.pupils[pupil.id].record
            else:
                pupil.record, self.days[pupil.id] = self._device.read(key, _read_record) or (Record(), {})
                self._records[key] = dict(pupil.record.entries)
        self._texts = self._stored_texts()

    def change(self, change: Change) -> None:
        self.look()
        super().change(change)

    def _keep(self, change: Change) -> None:
        device, key = self._device, _CLASS + self.shown_id
        found = None if change["do"] == "erase" else self.shown
        records = {self._record_key(pupil.id): pupil for pupil in found.pupils.values()} if found else {}
        for gone in set(device.keys(self._record_key(""))) - records.keys():
            device.remove(gone)
            self._records.pop(gone, None)
        if found is None:
            device.remove(key)
            return
        for name, pupil in records.items():
            if pupil.record.entries != self._records.get(name, {}):
                self._records[name] = dict(pupil.record.entries)
                work = packed({"entries": pupil.record.entries, "days": self._days_of(pupil.id)})
                device.write(name, {"version": 1, "work": work})
        if change["do"] in ("add", "hand-in"):
            found.give_cards(self.secret)
        bare = replace(found, pupils={one.id: replace(one, record=Record()) for one in found.pupils.values()})
        made = device.read(key, lambda data: float(data["made"])) or time.time()
        device.write(key, {"version": 1, "made": made, "class": bare.to_data()})
        heads = {head.id: head for head in self.heads} | {found.id: _head(found)}
        self.heads, self._texts = list(heads.values()), self._stored_texts()


def _head(found: Class) -> Head:
    """No server looks this code up. In a link it marks the browser as a pupil's."""
    return Head(found.id, found.name, code_from(found.id.encode(), CLASS_CODE_LENGTH))


def _read_class(data: Any) -> tuple[float, Class]:
    try:
        return float(versioned(data, 1)["made"]), Class.from_data(data["class"])
    except Refusal as refusal:
        raise ValueError(refusal.reason) from None


def _read_record(data: Any) -> tuple[Record, dict[str, str]]:
    work = unpacked(versioned(data, 1)["work"])
    return Record.from_data(work["entries"]), read_days(work["days"])
