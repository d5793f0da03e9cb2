"""A pupil's work, and the one way in which two copies of it become one.

An entry is named `KEY@DEVICE`, and its text is the JSON `[step, data]`. A device writes only entries that
have its name, each time with a step above all that it has seen. So merging needs no clock and no knowledge
of the data: it keeps the later text of each entry. Whoever reads a key puts together what each device did.
"""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")

KEYS = Path(__file__).with_name("record_keys.json")
"""For Python and JavaScript: a pattern for each kind of key that belongs to a record, and what it holds."""
LARGEST_RECORD = 1_000_000  # characters
UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)
"""What parsing raises on JSON of the wrong shape."""

_NAME = re.compile(r"[^\0\ud800-\udfff]{1,400}@[\w-]{1,40}")
_STEP = re.compile(r"\[(-?[0-9]{1,16}),")


@cache
def _key_pattern() -> re.Pattern[str]:
    return re.compile("|".join(json.loads(KEYS.read_text("utf-8"))), re.DOTALL)


def is_record_key(key: str) -> bool:
    return bool(_key_pattern().fullmatch(key))


def is_entry(name: object, text: object) -> bool:
    """Whether it can be merged. Its data may still be anything."""
    if not (isinstance(name, str) and isinstance(text, str)):
        return False
    return bool(text.isascii() and _NAME.fullmatch(name) and _STEP.match(text))


def entry_text(step: int, data: object) -> str:
    return json.dumps([step, data], separators=(",", ":"))


def step_of(text: str) -> int:
    return int(text[1 : text.index(",")])


def is_later(text: str, other: str | None) -> bool:
    """Two texts of one step are put in an order too, so that every merge picks the same."""
    return other is None or (step_of(text), len(text), text) > (step_of(other), len(other), other)


@dataclass
class Record:
    entries: dict[str, str] = field(default_factory=dict)

    @classmethod
    def from_data(cls, entries: Any) -> "Record":
        if not isinstance(entries, Mapping) or not all(is_entry(*entry) for entry in entries.items()):
            raise ValueError("not the entries of a record")
        return cls(dict(entries))

    @property
    def size(self) -> int:
        return sum(len(name) + len(text) for name, text in self.entries.items())

    def merge(self, other: "Record") -> bool:
        """Take in another copy, and return whether that held anything new."""
        new = {name: text for name, text in other.entries.items() if is_later(text, self.entries.get(name))}
        self.entries |= new
        return bool(new)

    def write(self, key: str, data: object, device: str) -> str:
        """Replace what `device` had under `key`, and return the entry's name."""
        if not is_record_key(key):
            raise ValueError(f"{key!r} is not among the keys of a record, in {KEYS.name}")
        name = f"{key}@{device}"
        before = self.entries.get(name)
        if before is None or before != entry_text(step_of(before), data):
            self.entries[name] = entry_text(max([0, *map(step_of, self.entries.values())]) + 1, data)
        return name

    def own(self, key: str, parse: Callable[[Any], T], device: str) -> T | None:
        return self._read(f"{key}@{device}", parse)

    def all(self, key: str, parse: Callable[[Any], T]) -> list[T]:
        """What each device has under `key`, the earliest first. What cannot be read is passed over."""
        return [data for rest, data in self.under(key, parse) if not rest]

    def latest(self, key: str, parse: Callable[[Any], T]) -> T | None:
        return next(reversed(self.all(key, parse)), None)

    def under(self, prefix: str, parse: Callable[[Any], T]) -> Iterator[tuple[str, T]]:
        """As `all`, for every key that begins with `prefix`, each with the rest of its key."""
        names = [name for name in self.entries if name.startswith(prefix)]
        for name in sorted(names, key=lambda name: (step_of(self.entries[name]), name)):
            if (data := self._read(name, parse)) is not None:
                yield name.rpartition("@")[0].removeprefix(prefix), data

    def _read(self, name: str, parse: Callable[[Any], T]) -> T | None:
        try:
            return parse(json.loads(self.entries[name])[1])
        except UNREADABLE:
            return None
