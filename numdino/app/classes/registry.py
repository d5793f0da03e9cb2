"""Who may read and change which class, and who is here. `handlers.py` describes the messages."""

import json
import secrets
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache
from hashlib import pbkdf2_hmac
from pathlib import Path
from typing import Any, NamedTuple

from numdino.app.classes.database import Database, Stored
from numdino.pupils.classes import ORDERS, Class, Refusal
from numdino.pupils.codes import CLASS_CODE_LENGTH, code_from, identity, tablet_secret, tidy_code
from numdino.pupils.pupil import Pupil
from numdino.pupils.record import UNREADABLE, Record

MOST_CLASSES = 1_000
KEPT_FOR = timedelta(days=366)  # after a class was last used
RATE, BURST = 20, 400  # a second, and at once: messages of one pupil, or new secrets from one address

# Seconds
PAUSE_OUTLASTS_TEACHER = 600  # so that a closed laptop does not leave the tablets locked
AWAY_AFTER = 8

Message = Mapping[str, Any]


class Answer(NamedTuple):
    content: dict[str, Any]
    teacher: str
    """The id of the teacher whose class it is about."""
    has_changed: bool


@lru_cache(maxsize=MOST_CLASSES)
def code_of(class_id: str) -> str:
    # A slow hash makes it costly to search for a seed that gives another class's code.
    return code_from(pbkdf2_hmac("sha256", class_id.encode(), b"numdino class", 20_000), CLASS_CODE_LENGTH)


@dataclass
class Allowance:
    """A token bucket."""

    left: float = BURST
    time: float = 0

    def spend(self, now: float) -> None:
        self.left, self.time = min(BURST, self.left + max(now - self.time, 0) * RATE), now
        if self.left < 1:
            raise Refusal("too-fast")
        self.left -= 1


class Sighting(NamedTuple):
    page: str
    heard: float
    touched: float


class Registry:
    """Use it from one thread at a time."""

    def __init__(self, database: Database, clock: Callable[[], float] = time.time) -> None:
        self.database, self.clock = database, clock
        self._started = clock()
        # After a restart everyone sends and gets everything, as the file may have been replaced by a backup.
        self._run = secrets.token_hex(4)
        self._allowances: dict[str, Allowance] = {}
        self._teachers_heard: dict[str, float] = {}
        self._sightings: dict[tuple[str, str], Sighting] = {}

    @property
    def shown_path(self) -> str:
        """Anyone can open the teacher's page, and need not learn the name of the account."""
        path = self.database.path
        return str("~" / path.relative_to(Path.home()) if path.is_relative_to(Path.home()) else path)

    @property
    def _today(self) -> date:
        return date.fromtimestamp(self.clock())

    def _spend(self, who: str) -> None:
        self._allowances.setdefault(who, Allowance()).spend(self.clock())

    def tidy(self) -> None:
        """Call it at the start, and every minute or so."""
        now = self.clock()
        self._allowances = {who: one for who, one in self._allowances.items() if now - one.time < 60}
        self._sightings = {who: one for who, one in self._sightings.items() if now - one.heard < 12 * 3600}
        with self.database.transaction():
            self.database.erase_unused(self._today - KEPT_FOR)

    def _seen_revision(self, seen: str, subject: str) -> int | None:
        """How far the browser has come with that class or pupil. None if it must start from the beginning."""
        start, _, rest = seen.partition(f"{self._run}.{subject} ")
        revision = rest.partition(" ")[0]
        return int(revision) if not start and revision.isascii() and revision.isdecimal() else None

    def _with_seen(self, content: dict[str, Any], subject: str, revision: int) -> dict[str, Any]:
        """`seen` changes with anything that the browser should hear."""
        return content | {"seen": f"{self._run}.{subject} {revision} {identity(json.dumps(content))[:12]}"}

    def _is_lesson_over(self, stored: Stored) -> bool:
        silence = self.clock() - self._teachers_heard.get(stored.teacher, self._started)
        return silence > PAUSE_OUTLASTS_TEACHER or stored.used != str(self._today)

    def _end_old_orders(self, stored: Stored) -> None:
        """A pause and a "send all" are for one lesson. They must not meet a child at home, or next week."""
        if self._is_lesson_over(stored) and stored.found.settings.keys() & {"paused", "sent"}:
            stored.found.apply({"do": "set", "settings": {"paused": None, "sent": None}})
            self.database.save(stored.found, self._today)

    # A teacher

    def teach(self, message: Message, address: str) -> Answer:
        if message["secret"] is None:
            raise Refusal("malformed")
        teacher, changes = identity(message["secret"]), message["changes"]
        with self.database.transaction(create=any(change.get("do") == "create" for change in changes)):
            classes = self.database.of_teacher(teacher)
            for one in classes:
                self._end_old_orders(one)
            try:
                for change in changes:
                    self._change(message["class"], change, message["secret"], address)
            except UNREADABLE:
                raise Refusal("malformed") from None
            classes = self.database.of_teacher(teacher) if changes else classes
            content: dict[str, Any] = {
                "classes": [self._head(one.found) | {"pupils": len(one.found.pupils)} for one in classes],
                "file": self.shown_path,
                "class": None,
            }
            stored = self.database.load(message["class"])
            if classes:
                self._teachers_heard[teacher] = self.clock()
            if stored is None or stored.teacher != teacher:
                return Answer(self._with_seen(content, "", 0), teacher, bool(changes))
            # Some may have joined with the class code since.
            stored.found.give_cards(message["secret"])
            self.database.save(stored.found, self._today)
            self.database.note_use(stored.found.id, self._today)
            return Answer(self._for_teacher(content, stored, message["seen"]), teacher, bool(changes))

    def _change(self, class_id: str, change: Message, secret: str, address: str) -> None:
        stored, teacher = self.database.load(class_id), identity(secret)
        if stored is None and change["do"] == "create" and identity(change["seed"]) == class_id:
            self._spend(address)
            if self.database.count() >= MOST_CLASSES:
                raise Refusal("too-many-classes")
            if self.database.with_code(code := identity(code_of(class_id))):
                raise Refusal("taken")
            tablet = identity(tablet_secret(secret, class_id))
            self.database.create(
                Class(class_id), teacher=teacher, code=code, tablet=tablet, today=self._today
            )
        elif stored is None:
            if change["do"] != "erase":
                raise Refusal("unknown")
        elif stored.teacher != teacher:
            raise Refusal("taken" if change["do"] == "create" else "unknown")
        elif change["do"] == "erase":
            self.database.erase(class_id, self._today)
        elif change["do"] != "create":
            stored.found.apply(change)
            days = {name: str(date.fromisoformat(day)) for name, day in change.get("days", {}).items()}
            self.database.save(stored.found, self._today, days)

    def _head(self, found: Class) -> dict[str, Any]:
        return {"id": found.id, "name": found.name, "code": code_of(found.id)}

    def _for_teacher(self, content: dict[str, Any], stored: Stored, seen: str) -> dict[str, Any]:
        found, now, presence = stored.found, self.clock(), {}
        for pupil_id in found.pupils:
            if last := self._sightings.get((found.id, pupil_id)):
                is_here = now - last.heard < AWAY_AFTER
                idle = int((now - last.touched) / 60) * is_here
                presence[pupil_id] = {"page": last.page, "is_here": is_here, "idle": idle}
        known = self._seen_revision(seen, found.id)
        entries = self.database.entries_after(known or 0, found.id)
        more = bool(entries and self.database.has_entries_after(entries[-1].revision, found.id))
        by_pupil: dict[str, dict[str, dict[str, str]]] = {}
        for entry in entries:
            by_pupil.setdefault(entry.pupil, {}).setdefault(entry.day, {})[entry.name] = entry.text
        content |= {"class": found.to_data(), "presence": presence, "today": str(self._today)}
        content = self._with_seen(content, found.id, entries[-1].revision if more else stored.revision)
        return content | {"entries": by_pupil, "more": more}

    # A pupil, or a class tablet

    def attend(self, message: Message, address: str) -> Answer:
        with self.database.transaction():
            stored, pupil = self._let_in(message, address)
            found, now = stored.found, self.clock()
            self.database.note_use(found.id, self._today)
            self._end_old_orders(stored)
            orders = {name: found.settings[name] for name in ORDERS if name in found.settings}
            if "homework" in orders and self._is_lesson_over(stored):
                orders["link"] = orders["homework"]
            content: dict[str, Any] = {"class": self._head(found), "orders": orders}
            if pupil is None:
                content["pupils"] = self._faces(found)
                return Answer(self._with_seen(content, found.id, 0), stored.teacher, False)
            self._spend(pupil.id)
            pupil.record, pupil.is_from_hand_in = Record(dict(message["entries"])), False
            self.database.save(found, self._today)
            before = self._sightings.get((found.id, pupil.id))
            self._sightings[found.id, pupil.id] = Sighting(message["page"], now, now - message["idle"])
            subject = f"{found.id}.{pupil.id}"
            known = self._seen_revision(message["seen"], subject)
            entries = self.database.entries_after(known or 0, found.id, pupil.id)
            content["pupil"] = {"id": pupil.id, "picture": pupil.picture, "name": pupil.name}
            content = self._with_seen(content, subject, entries[-1].revision if entries else known or 0)
            news = {one.name: one.text for one in entries if message["entries"].get(one.name) != one.text}
            has_changed = bool(message["entries"]) or before is None or before.page != message["page"]
            return Answer(content | {"entries": news, "send_all": known is None}, stored.teacher, has_changed)

    def _faces(self, found: Class) -> list[dict[str, Any]]:
        names = self.database.typed_names(found.id)
        return [
            {
                "id": pupil.id,
                "picture": pupil.picture,
                "name": pupil.name or Pupil(pupil.id, record=names.get(pupil.id, Record())).shown_name,
            }
            for pupil in found.pupils.values()
        ]

    def _let_in(self, message: Message, address: str) -> tuple[Stored, Pupil | None]:
        code = identity(tidy_code(message["code"]))
        stored = self.database.with_code(code)
        login, card = message["secret"] and identity(message["secret"]), message["card"]
        card = card and identity(tidy_code(card))
        if stored and message["tablet"] and identity(message["tablet"]) == stored.tablet:
            if (pupils := stored.found.find([message["pupil"]])) or message["pupil"] is None:
                return stored, next(iter(pupils), None)
            raise Refusal("removed")
        pupil = stored and stored.found.with_login(login)
        if stored and pupil and (not card or card in pupil.logins):
            return stored, pupil
        # Everything from here on could be a guess.
        self._spend(address)
        if card and not (stored and stored.found.with_login(card)):
            stored = self.database.with_login(card) or stored
        if stored is None and self.database.was_erased(code):
            raise Refusal("closed")
        if stored and {login, card} & set(stored.found.removed) and not stored.found.with_login(card):
            raise Refusal("removed")
        pupil = stored.found.with_login(card) if stored and card else None
        if card and pupil is None:
            raise Refusal("unknown-card")
        if stored is None or message["tablet"] or not login:
            raise Refusal("unknown")
        if (
            not pupil
            and message["may_have_card"]
            and any(one.card_seed for one in stored.found.pupils.values())
        ):
            raise Refusal("has-cards")
        pupil = pupil or stored.found.admit(Pupil(login, message["picture"]))
        stored.found.give_login(pupil, login)
        return stored, pupil
