"""The pupil who is here, and her record. `js/record.js` keeps it in the browser."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar
from uuid import uuid4
from weakref import WeakValueDictionary

from numdino.pupils.codes import identity
from numdino.pupils.pupil import ANIMALS, Pupil
from numdino.pupils.record import Record, is_entry

T = TypeVar("T")

_IN_USE: "WeakValueDictionary[tuple[str, str], RecordStore]" = WeakValueDictionary()


class RecordStore:
    """All views of a page share one. Its `record` holds the keys that any of them lists in `work_keys`.

    New entries wait in `unsent` for the next update of a view.
    """

    def __init__(self, device: str = "") -> None:
        self.device = device or uuid4().hex[:8]
        """The name under which this browser writes her entries."""
        self.pupil = Pupil(uuid4().hex)
        self.unsent: dict[str, str | None] = {}

    @classmethod
    def of(cls, hello: Mapping[str, Any]) -> "RecordStore":
        """The store of the pupil whom the browser names in its greeting."""
        if not (told := hello.get("pupil")):
            return cls()
        store = _IN_USE.setdefault((told["tab"], told["device"]), cls(told["device"]))
        cards = [identity(card) for card in told["cards"]]
        first, *others = dict.fromkeys([*cards, *told["ids"]])
        store.pupil = Pupil(first, told["picture"], told["name"], store.record, others)
        store.merge(hello["work"])
        return store

    @property
    def record(self) -> Record:
        return self.pupil.record

    @property
    def texts(self) -> dict[str, str]:
        return self.record.entries

    @property
    def pupil_id(self) -> str:
        """The same on every device where she has used her card, or her class's tablets."""
        return self.pupil.id

    @property
    def animal(self) -> str:
        return ANIMALS[(self.pupil.picture or 0) % len(ANIMALS)]

    @property
    def name(self) -> str:
        """Empty if nobody has typed one."""
        return self.pupil.shown_name

    def own(self, key: str, parse: Callable[[Any], T]) -> T | None:
        """What this device has written under `key`."""
        return self.record.own(key, parse, self.device)

    def write(self, key: str, data: object) -> None:
        before = self.texts.get(f"{key}@{self.device}")
        name = self.record.write(key, data, self.device)
        if self.texts[name] != before:
            self.unsent[name] = self.texts[name]

    def merge(self, entries: Mapping[str, str]) -> bool:
        """Take in entries that the browser already has, and return whether any was new."""
        return self.record.merge(
            Record({name: text for name, text in entries.items() if is_entry(name, text)})
        )
