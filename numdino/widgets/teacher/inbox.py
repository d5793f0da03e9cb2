"""The hands and tables that the teacher has imported, as her browser keeps them."""

import zlib
from base64 import b64decode, b64encode
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any
from uuid import uuid4

from numdino.engine import Rules
from numdino.engine.checks import whole_number
from numdino.language import _
from numdino.results.grids import MOST_BYTES, TooBig, weight
from numdino.results.pooling import Pool, check_room, pool
from numdino.results.records import MOST_DINOSAURS, MOST_PAIRS, FileResults, read_hands
from numdino.results.table_file import TableFile
from numdino.results.tables import Selection
from numdino.widgets.base.visit import Store, versioned

MOST_HANDS = 999
_STORAGE_ROOM = 2_000_000  # characters: under half of what a browser stores


class Item:
    """A file or a paste. `rules` is the board of its rows that name none."""

    def __init__(self, name: str, content: bytes, rules: Rules) -> None:
        self.name, self.content, self.rules = name, content, rules
        self.file = TableFile(name, content)
        self.is_confirmed = self.file.is_ours
        self.is_kept = True
        """Whether it survives a reload."""
        self.reading = FileResults(name)

    def read(self) -> FileResults:
        """Nothing counts before she has confirmed it."""
        return self.file.results(self.rules) if self.is_confirmed else FileResults(self.name)

    def selection_data(self) -> dict[str, Any]:
        tables = [
            one.selection._asdict()
            | {"rows_off": sorted(one.selection.rows_off), "is_turned": bool(one.table.upright)}
            for one in self.file.tables
        ]
        return {"version": 1, "is_confirmed": self.is_confirmed, "tables": tables}

    def take_selection(self, data: Any) -> None:
        for one, stored in zip(self.file.tables, versioned(data, 1)["tables"], strict=True):
            if stored["is_turned"] != bool(one.table.upright):
                one.start(one.table.turned)
            columns, counts = (
                tuple(whole_number(role, column, 0, len(one.table.headings) - 1) for column in stored[role])
                for role in ("columns", "counts")
            )
            one.selection = Selection(columns, counts, frozenset(stored["rows_off"]), bool(stored["is_on"]))
        self.is_confirmed = bool(data["is_confirmed"])


@dataclass
class HandsRound:
    """One show of hands."""

    number: int
    rules: Rules
    hands: list[int] = field(default_factory=lambda: [0] * (MOST_PAIRS + 1))
    id: str = field(default_factory=lambda: uuid4().hex[:12])

    @property
    def name(self) -> str:
        return _("Show of hands {number}", number=self.number) if self.number > 1 else _("Show of hands")


class Inbox:
    def __init__(self, store: Store, old_rules: Rules, prefix: str) -> None:
        """Version 1 stored no board with a batch: all had the one that is given as `old_rules`."""
        self._store, self._old_rules = store, old_rules
        self._hands_key, self._days_key = f"{prefix}hands", f"{prefix}days"
        self._file_key, self._selection_key = f"{prefix}file:", f"{prefix}selection:"
        self._pool: Pool | None = None
        self._others: list[FileResults] = []
        self.rounds = store.read(self._hands_key, self._read_rounds) or [HandsRound(1, old_rules)]
        """The last is the one in the boxes."""
        self.days = store.read(self._days_key, lambda data: [str(day) for day in versioned(data, 1)["days"]])
        """Those that she has ticked. None stands for this lesson."""
        self.items: dict[str, Item] = {}
        for stored in store.keys(self._file_key):
            if item := store.read(stored, self._read_item):
                key = stored.removeprefix(self._file_key)
                store.read(self._selection_key + key, item.take_selection)
                with suppress(TooBig):
                    self._put(key, item)
        self._last = max((int(key) for key in self.items if key.isdecimal()), default=0)
        self._keep_rounds()

    @property
    def room(self) -> int:
        return MOST_BYTES - sum(item.file.weight for item in self.items.values())

    @property
    def waiting(self) -> dict[str, Item]:
        """The tables that she has yet to confirm."""
        return {key: item for key, item in self.items.items() if not item.is_confirmed}

    def pool(self, others: list[FileResults]) -> Pool:
        """Together with results that are kept elsewhere."""
        if self._pool is None or others != self._others:
            hands = (read_hands(r.name, r.hands, rules=r.rules, batch=r.id) for r in self.rounds)
            files = (item.reading for item in self.items.values())
            self._pool, self._others = pool([*others, *files, *hands], days=self.days), list(others)
        return self._pool

    def has(self, name: str, content: bytes) -> bool:
        return any(item.name == name and item.content == content for item in self.items.values())

    def add(self, name: str, content: bytes, rules: Rules) -> str:
        """Returns the item's key. Past a limit it raises `TooBig`, and nothing changes."""
        if (weighs := weight(content)) > MOST_BYTES:
            raise TooBig(name)
        check_room(files=len(self.items) + 1, size=MOST_BYTES - self.room + weighs)
        key = f"{self._last + 1:06}"
        self._put(key, Item(name, content, rules))
        self._last += 1
        self._note_days(key)
        return key

    def confirm(self, key: str) -> None:
        """Past a limit it raises `TooBig`, and the table goes on waiting."""
        self.items[key].is_confirmed = True
        try:
            self._put(key, self.items[key])
        except TooBig:
            self.reopen(key)
            raise
        self._note_days(key)

    def reopen(self, key: str) -> None:
        self.items[key].is_confirmed = self.items[key].file.is_ours
        self._put(key, self.items[key])

    def _note_days(self, key: str) -> None:
        if any(game.cells.get("date") for game in self.items[key].reading.games):
            self.set_days(None)

    def board_of(self, key: str) -> Rules | None:
        batch = self.items.get(key) or next((one for one in self.rounds if round_key(one) == key), None)
        return batch.rules if batch else None

    def set_board(self, key: str, rules: Rules) -> None:
        """`key` is an item's, or a round's from `round_key`."""
        if item := self.items.get(key):
            item.rules = rules
            try:
                self._put(key, item)
            except TooBig:  # a larger board may let more rows count
                self.reopen(key)
        for one in self.rounds:
            if round_key(one) == key:
                one.rules = rules
                self._keep_rounds()

    def remove(self, key: str) -> None:
        self.items.pop(key, None)
        self._store.remove(self._file_key + key)
        self._store.remove(self._selection_key + key)
        if key == round_key(self.rounds[-1]):
            self.add_round()
        self.rounds = [one for one in self.rounds if round_key(one) != key]
        self._keep_rounds()

    def set_hands(self, pairs: int, count: int, rules: Rules) -> None:
        """A round takes `rules` with its first hand, and keeps them."""
        current = self.rounds[-1]
        if not any(current.hands):
            current.rules = rules
        current.hands[pairs] = min(max(count, 0), MOST_HANDS)
        self._keep_rounds()

    def add_round(self) -> None:
        if any(self.rounds[-1].hands):
            self.rounds.append(HandsRound(self.rounds[-1].number + 1, self.rounds[-1].rules))
            self._keep_rounds()

    def set_days(self, days: list[str] | None) -> None:
        self.days, self._pool = days, None
        if days is None:
            self._store.remove(self._days_key)
        else:
            self._store.write(self._days_key, {"version": 1, "days": days})

    def clear(self) -> None:
        for key in (*self._store.keys(self._file_key), *self._store.keys(self._selection_key)):
            self._store.remove(key)
        self.items, self.rounds = {}, [HandsRound(1, self._old_rules)]
        self._keep_rounds()
        self.set_days(None)

    def _put(self, key: str, item: Item) -> None:
        others = sum(other.reading.rows for name, other in self.items.items() if name != key)
        reading = item.read()
        check_room(rows=others + reading.rows)
        item.reading, self.items[key] = reading, item
        self._keep(key)

    def _keep(self, key: str) -> None:
        item, self._pool = self.items[key], None
        packed = b64encode(zlib.compress(item.content)).decode()
        texts = self._store.texts
        used = sum(len(text) for name, text in texts.items() if ":file:" in name)
        item.is_kept = self._file_key + key in texts or used + len(packed) <= _STORAGE_ROOM
        if item.is_kept:
            data = {"name": item.name, "content": packed, "rules": asdict(item.rules)}
            self._store.write(self._file_key + key, {"version": 3, **data})
        self.keep_selection(key)

    def keep_selection(self, key: str) -> None:
        """Apart from the file, which would otherwise travel to the browser again at each tick."""
        if (item := self.items[key]).is_kept and not item.file.is_ours:
            self._store.write(self._selection_key + key, item.selection_data())

    def _keep_rounds(self) -> None:
        self._pool = None
        if any(any(one.hands) for one in self.rounds):
            self._store.write(self._hands_key, {"version": 2, "rounds": [asdict(one) for one in self.rounds]})
        else:
            self._store.remove(self._hands_key)

    def _read_item(self, data: Any) -> Item:
        if data["version"] == 1:
            data = {**data, "version": 2, "rules": asdict(self._old_rules), "picks": []}
        name = str(versioned(data, 2 if data["version"] == 2 else 3)["name"])
        unpacker = zlib.decompressobj()
        try:
            content = unpacker.decompress(b64decode(data["content"]), MOST_BYTES + 1)
        except zlib.error as error:
            raise ValueError(_("the stored copy of {name} is damaged", name=name)) from error
        if not unpacker.eof:
            raise ValueError(_("the stored copy of {name} is cut short", name=name))
        item = Item(name, content, _read_rules(data["rules"]))
        if data["version"] == 2:
            # It counted unasked, in the ways that she picked. Only what is unclear waits for her now.
            with suppress(ValueError):
                item.file.settle(map(str, data["picks"]))
                item.is_confirmed = item.file.is_plain
        return item

    def _read_rounds(self, data: Any) -> list[HandsRound]:
        if data["version"] == 1:
            # With no id, as in the tables that were saved from it.
            only = {"number": 1, "rules": asdict(self._old_rules), "hands": data["hands"], "id": ""}
            data = {"version": 2, "rounds": [only]}
        return [
            HandsRound(
                whole_number("number", one["number"], 1, 10**6),
                _read_rules(one["rules"]),
                [whole_number("hands", one["hands"][n], 0, MOST_HANDS) for n in range(MOST_PAIRS + 1)],
                str(one["id"]),
            )
            for one in versioned(data, 2)["rounds"]
        ]


def round_key(one: HandsRound) -> str:
    return f"hands{one.number}"


def _read_rules(data: Any) -> Rules:
    whole_number("pairs", data["pairs"], 1, MOST_PAIRS)
    whole_number("dinosaurs", data["dinosaurs"], 0, MOST_DINOSAURS)
    return Rules(**data)
