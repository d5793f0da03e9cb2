"""The results that the teacher has handed in. They are kept in the tab, so that names go when it closes."""

import zlib
from base64 import b64decode, b64encode
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from numdino.engine import Rules
from numdino.engine.checks import whole_number
from numdino.results import findings
from numdino.results.grids import MOST_BYTES, TooBig, weight
from numdino.results.pooling import Pool, check_room, pool
from numdino.results.records import MOST_PAIRS, FileResults, read, read_hands
from numdino.widgets.base.visit import Store, versioned

MOST_HANDS = 999
_HANDS, _FILE = "teacher:hands", "teacher:file:"
_SHELF_ROOM = 2_000_000  # characters: under half of what a browser lets a tab keep


@dataclass
class Item:
    name: str
    content: bytes
    reading: FileResults
    is_kept: bool = True
    """Whether it survives a reload."""


class Inbox:
    def __init__(self, store: Store, rules: Rules) -> None:
        self._shelf, self._rules = store, rules
        self.hands = store.read(_HANDS, _read_hands) or [0] * (MOST_PAIRS + 1)
        self.items: dict[str, Item] = {}
        for key in store.keys(_FILE):
            if item := store.read(key, self._read_item):
                self.items[key.removeprefix(_FILE)] = item
        self._last = max((int(key) for key in self.items if key.isdecimal()), default=0)
        self._size = self._rows = self._stored = 0
        self._measure()

    @property
    def room(self) -> int:
        return MOST_BYTES - self._size

    @cached_property
    def pool(self) -> Pool:
        hands = read_hands("Show of hands", self.hands, rules=self._rules)
        return pool([*(item.reading for item in self.items.values()), hands])

    @cached_property
    def remarks(self) -> list[str]:
        return findings.remarks(self.pool)

    def add(self, name: str, content: bytes) -> bool:
        """False if that very file is already here. Past a limit it raises `TooBig`, and nothing changes."""
        if any(item.name == name and item.content == content for item in self.items.values()):
            return False
        if (weighs := weight(content)) > MOST_BYTES:
            raise TooBig(name)
        check_room(files=len(self.items) + 1, size=self._size + weighs)
        reading = read(name, content, rules=self._rules)
        check_room(rows=self._rows + reading.rows)
        packed = b64encode(zlib.compress(content)).decode()
        self._last += 1
        key = f"{self._last:06}"
        self.items[key] = item = Item(name, content, reading, self._stored + len(packed) <= _SHELF_ROOM)
        if item.is_kept:
            self._shelf.write(_FILE + key, {"version": 1, "name": name, "content": packed})
            self._stored += len(self._shelf.texts[_FILE + key])
        self._size, self._rows = self._size + reading.weight, self._rows + reading.rows
        self._changed()
        return True

    def remove(self, key: str) -> None:
        self.items.pop(key, None)
        self._shelf.remove(_FILE + key)
        self._measure()

    def set_hands(self, pairs: int, count: int) -> None:
        self.hands[pairs] = min(max(count, 0), MOST_HANDS)
        self._shelf.write(_HANDS, {"version": 1, "hands": self.hands})
        self._changed()

    def set_board(self, rules: Rules) -> None:
        """The board of the rows that name none."""
        if rules != self._rules:
            self._rules = rules
            for item in self.items.values():
                if item.reading.problems or any(game.typed for game in item.reading.games):
                    item.reading = read(item.name, item.content, rules=rules)
            self._changed()

    def clear(self) -> None:
        for key in self._shelf.keys(_FILE) + self._shelf.keys(_HANDS):
            self._shelf.remove(key)
        self.items, self.hands = {}, [0] * len(self.hands)
        self._measure()

    def _measure(self) -> None:
        self._size = sum(item.reading.weight for item in self.items.values())
        self._rows = sum(item.reading.rows for item in self.items.values())
        self._stored = sum(len(self._shelf.texts[key]) for key in self._shelf.keys(_FILE))
        self._changed()

    def _changed(self) -> None:
        for name in ("pool", "remarks"):
            self.__dict__.pop(name, None)

    def _read_item(self, data: Any) -> Item:
        name = str(versioned(data, 1)["name"])
        unpacker = zlib.decompressobj()
        try:
            content = unpacker.decompress(b64decode(data["content"]), MOST_BYTES + 1)
        except zlib.error as error:
            raise ValueError(f"the stored copy of {name} is damaged") from error
        if not unpacker.eof:
            raise ValueError(f"the stored copy of {name} is cut short")
        return Item(name, content, read(name, content, rules=self._rules))


def _read_hands(data: Any) -> list[int]:
    hands = versioned(data, 1)["hands"]
    return [whole_number("hands", hands[pairs], 0, MOST_HANDS) for pairs in range(MOST_PAIRS + 1)]
