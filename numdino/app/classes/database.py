"""The SQLite file that holds the classes. It has the hash of each secret and code, never the thing itself."""

import errno
import json
import logging
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from itertools import starmap
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_data_path

from numdino.pupils.classes import Class, Refusal, check_room
from numdino.pupils.record import Record, is_later

log = logging.getLogger(__name__)

VERSION = 1
FILE_NAME = "classes.sqlite"
MOST_KEPT = 2_000_000_000  # characters of work, in all classes together
LARGEST_PAGE = 2_000_000  # characters of entries in one answer

_APPLICATION_ID = int.from_bytes(b"ndno")
_SCHEMA = f"""
BEGIN;
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {VERSION};
CREATE TABLE classes (
    id TEXT PRIMARY KEY, teacher TEXT, code TEXT UNIQUE, tablet TEXT, used TEXT,
    size INTEGER DEFAULT 0, revision INTEGER DEFAULT 0, data TEXT
);
CREATE TABLE logins (login TEXT, class TEXT REFERENCES classes ON DELETE CASCADE, PRIMARY KEY (class, login));
CREATE INDEX logins_by_login ON logins (login);
CREATE TABLE entries (
    class TEXT REFERENCES classes ON DELETE CASCADE, pupil TEXT, name TEXT, text TEXT, day TEXT,
    revision INTEGER, PRIMARY KEY (class, pupil, name)
);
CREATE INDEX entries_by_revision ON entries (class, revision);
CREATE TABLE erased (code TEXT PRIMARY KEY, day TEXT);
COMMIT;
"""
_TROUBLES = {
    "damaged": "is damaged, or is no file of ours. It is left as it is. Put a backup in its place, "
    "or move it away to start afresh",
    "newer": "was written by a newer numdino, and is left as it is. Update numdino",
    "disk-full": "cannot grow, because the disk is full. Pupils' devices keep their work until there is room",
    "no-access": "cannot be read or written. Check the folder's permissions, or name another with --data",
}


class Stored(NamedTuple):
    """A class, whose pupils' records are left in the file."""

    found: Class
    teacher: str
    tablet: str
    revision: int
    """Grows with each entry that arrives."""
    used: str
    """The last day on which anyone asked for it."""


class Entry(NamedTuple):
    pupil: str
    name: str
    text: str
    day: str
    """On which it arrived."""
    revision: int


def file_in(folder: Path | None) -> Path:
    return (folder or user_data_path("numdino", appauthor=False)).expanduser().absolute() / FILE_NAME


class Database:
    """Use it from one thread at a time, inside `transaction`. The file is made with the first class."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None
        self._is_in_memory = False
        self._trouble = ""

    @contextmanager
    def transaction(self, *, create: bool = False) -> Iterator[None]:
        """All or nothing, and on the disk when it ends. Trouble with the file is a `Refusal`."""
        try:
            with self._connect(create) as connection:
                connection.execute("BEGIN IMMEDIATE")
                yield
        except (sqlite3.Error, OSError) as error:
            # The next try opens the file again, and so checks it before anything is written.
            self.close()
            raise self._refusal(_reason_for(error), error) from None

    def _connect(self, create: bool) -> sqlite3.Connection:
        # Until there is a file, an empty database in memory stands in for it.
        if self._is_in_memory or not self.path.exists():
            self.close()
        if self._connection is None:
            if create:
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self.path.touch(mode=0o600)
            self._is_in_memory = not self.path.exists()
            place = ":memory:" if self._is_in_memory else self.path
            self._connection = sqlite3.connect(place, isolation_level=None, check_same_thread=False)
            self._prepare()
        return self._connection

    def _prepare(self) -> None:
        if self._one("PRAGMA quick_check(1)") != "ok":
            raise sqlite3.DatabaseError("it fails SQLite's check")
        is_new = not self._one("SELECT count(*) FROM sqlite_master")
        if not is_new and self._one("PRAGMA application_id") != _APPLICATION_ID:
            raise sqlite3.DatabaseError("it is another program's database")
        if self._one("PRAGMA user_version") > VERSION:
            self.close()
            raise self._refusal("newer")
        if not self._is_in_memory:
            self.path.chmod(0o600)
        # What is deleted is overwritten. A write-ahead log would keep copies of it.
        for setting in (
            "secure_delete = ON",
            "journal_mode = DELETE",
            "synchronous = FULL",
            "foreign_keys = ON",
        ):
            self._run(f"PRAGMA {setting}").fetchall()
        if is_new:
            self._run("SELECT 1").executescript(_SCHEMA)

    def _refusal(self, reason: str, cause: Exception | None = None) -> Refusal:
        if reason != self._trouble:
            why = f" ({cause})" if cause else ""
            log.error("%s %s%s. The lessons still work.", self.path, _TROUBLES[reason], why)
        self._trouble = reason
        return Refusal(reason)

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _run(self, statement: str, *values: object) -> sqlite3.Cursor:
        assert self._connection
        return self._connection.execute(statement, values)

    def _one(self, statement: str, *values: object) -> Any:
        rows = self._run(statement, *values).fetchall()
        return rows[0][0] if rows else None

    # Classes

    def count(self) -> int:
        return int(self._one("SELECT count(*) FROM classes"))

    def load(self, class_id: str | None) -> Stored | None:
        row = self._run(
            "SELECT data, teacher, tablet, revision, used FROM classes WHERE id = ?", class_id
        ).fetchone()
        return row and Stored(Class.from_data(json.loads(row[0])), *row[1:])

    def of_teacher(self, teacher: str) -> list[Stored]:
        rows = self._run("SELECT id FROM classes WHERE teacher = ? ORDER BY rowid", teacher).fetchall()
        return [stored for (class_id,) in rows if (stored := self.load(class_id))]

    def with_code(self, code: str) -> Stored | None:
        return self.load(self._one("SELECT id FROM classes WHERE code = ?", code))

    def with_login(self, login: str) -> Stored | None:
        """The oldest, so that a class which someone makes later cannot take a card away."""
        query = "SELECT id FROM classes JOIN logins ON class = id WHERE login = ? ORDER BY classes.rowid"
        return self.load(self._one(query, login))

    def was_erased(self, code: str) -> bool:
        return bool(self._one("SELECT 1 FROM erased WHERE code = ?", code))

    def create(self, new: Class, *, teacher: str, code: str, tablet: str, today: date) -> None:
        self._run("DELETE FROM erased WHERE code = ?", code)
        values = (new.id, teacher, code, tablet, str(today), json.dumps(new.to_data()))
        self._run("INSERT INTO classes (id, teacher, code, tablet, used, data) VALUES (?,?,?,?,?,?)", *values)

    def note_use(self, class_id: str, today: date) -> None:
        self._run("UPDATE classes SET used = ?1 WHERE id = ?2 AND used != ?1", str(today), class_id)

    def erase(self, class_id: str, today: date) -> None:
        self._run("REPLACE INTO erased SELECT code, ? FROM classes WHERE id = ?", str(today), class_id)
        self._run("DELETE FROM classes WHERE id = ?", class_id)

    def erase_unused(self, since: date) -> None:
        self._run("DELETE FROM classes WHERE used < ?", str(since))
        self._run("DELETE FROM erased WHERE day < ?", str(since))

    def save(self, changed: Class, today: date, days: Mapping[str, str] = {}) -> None:
        """Store the class, and move what its pupils' records hold into the file.

        `days` has the day of arrival of any entry that arrived before today.
        """
        for pupil in changed.pupils.values():
            self._merge(changed.id, pupil.id, pupil.record.entries, days, str(today))
            pupil.record = Record()
        before = self._one("SELECT data FROM classes WHERE id = ?", changed.id)
        if (data := json.dumps(changed.to_data())) == before:
            return
        self._run("UPDATE classes SET data = ? WHERE id = ?", data, changed.id)
        self._run("DELETE FROM logins WHERE class = ?", changed.id)
        for login in {login for pupil in changed.pupils.values() for login in pupil.logins}:
            self._run("INSERT INTO logins VALUES (?, ?)", login, changed.id)
        for gone in {pupil["id"] for pupil in json.loads(before)["pupils"]} - changed.pupils.keys():
            query = "DELETE FROM entries WHERE class = ? AND pupil = ? RETURNING name, text, day"
            rows = self._run(query, changed.id, gone).fetchall()
            self._grow(changed.id, -sum(len(name) + len(text) for name, text, _ in rows), 0)
            # She was joined to another pupil.
            for heir in changed.find([gone]):
                texts, arrived = ({row[0]: row[column] for row in rows} for column in (1, 2))
                self._merge(changed.id, heir.id, texts, arrived, str(today))

    # Records

    def _merge(
        self,
        class_id: str,
        pupil_id: str,
        entries: Mapping[str, str],
        days: Mapping[str, str],
        today: str,
    ) -> None:
        if not entries:
            return
        query = "SELECT name, text FROM entries WHERE class = ? AND pupil = ?"
        record = Record(dict(self._run(query, class_id, pupil_id)))
        new = {name: text for name, text in entries.items() if is_later(text, record.entries.get(name))}
        if not new:
            return
        before = record.size
        record.merge(Record(new))
        size, revision = self._grow(class_id, record.size - before, len(new))
        check_room(record.size, size)
        if self._one("SELECT sum(size) FROM classes") > MOST_KEPT:
            raise Refusal("server-full")
        for number, (name, text) in enumerate(new.items(), revision - len(new) + 1):
            values = (class_id, pupil_id, name, text, days.get(name, today), number)
            self._run("REPLACE INTO entries VALUES (?,?,?,?,?,?)", *values)

    def _grow(self, class_id: str, size: int, revisions: int) -> Any:
        query = """UPDATE classes SET size = size + ?, revision = revision + ?
            WHERE id = ? RETURNING size, revision"""
        return self._run(query, size, revisions, class_id).fetchall()[0]

    def entries_after(self, revision: int, class_id: str, pupil_id: str | None = None) -> list[Entry]:
        """The earliest first. It stops once they fill an answer, which one record never does."""
        # The plus keeps SQLite from going through the whole class by revision for one pupil.
        which = "pupil = ?3 AND +revision > ?2" if pupil_id else "?3 IS NULL AND revision > ?2"
        columns = ", ".join(Entry._fields)
        query = f"SELECT {columns} FROM entries WHERE class = ?1 AND {which} ORDER BY +revision"
        entries, size = [], 0
        for entry in starmap(Entry, self._run(query, class_id, revision, pupil_id)):
            if (size := size + len(entry.name) + len(entry.text)) > LARGEST_PAGE:
                break
            entries.append(entry)
        return entries

    def has_entries_after(self, revision: int, class_id: str) -> bool:
        return bool(
            self._one("SELECT 1 FROM entries WHERE class = ? AND revision > ? LIMIT 1", class_id, revision)
        )

    def typed_names(self, class_id: str) -> dict[str, Record]:
        """By pupil, the part of her record that holds her name."""
        query = "SELECT pupil, name, text FROM entries WHERE class = ? AND name GLOB 'name@*'"
        names: dict[str, Record] = {}
        for pupil_id, name, text in self._run(query, class_id):
            names.setdefault(pupil_id, Record()).entries[name] = text
        return names


def _reason_for(error: Exception) -> str:
    if getattr(error, "sqlite_errorname", "") in ("SQLITE_FULL", "SQLITE_IOERR_WRITE") or (
        getattr(error, "errno", None) == errno.ENOSPC
    ):
        return "disk-full"
    return "no-access" if isinstance(error, OSError | sqlite3.OperationalError) else "damaged"
