"""The open classes, and their limits.

The browsers hold everything that matters and send it again when it is missing, so a restart loses nothing.
There is no list of who may do what: a class is filed under the hash of its teacher's secret, and a pupil
under the hash of hers. A code is short enough to be forged, so it serves only to find a class the first time.
"""

import asyncio
import json
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from hashlib import pbkdf2_hmac, sha256
from itertools import count
from typing import Any

from numdino.results.pupil import MOST_PUPILS

MOST_CLASSES = 200
LONGEST_MESSAGE = 200_000  # bytes; a pupil's message holds all her work in this class
MOST_KEPT = 200_000_000  # characters of work, in all classes together
RATE, BURST = (
    20,
    400,
)  # messages a second, and at once, from one pupil or teacher, or new ones from one address

# Seconds
KEPT_FOR = 12 * 3600  # after the teacher's page was last open
PAUSE_OUTLASTS_TEACHER = 600  # so that a closed laptop does not leave the tablets locked
AWAY_AFTER = 8

# No vowels, so that it spells nothing, and no two signs that look alike.
_CODE_SIGNS, _CODE_LENGTH = "BCDFGHJKMNPQRTVWX34679", 6


class Refusal(Exception):
    def __init__(self, reason: str) -> None:
        self.reason = reason


def identity(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()[:32]


def code_of(class_id: str) -> str:
    # A slow hash makes it costly to search for a secret that has another class's code.
    digest = pbkdf2_hmac("sha256", class_id.encode(), b"numdino class", 20_000)
    return "".join(_CODE_SIGNS[byte % len(_CODE_SIGNS)] for byte in digest[:_CODE_LENGTH])


@dataclass
class Allowance:
    """A token bucket."""

    left: float = BURST
    time: float = 0

    def spend(self, now: float) -> None:
        self.left, self.time = min(BURST, self.left + (now - self.time) * RATE), now
        if self.left < 1:
            raise Refusal("too-fast")
        self.left -= 1


@dataclass
class Member:
    number: int
    """Of her picture name."""
    count: int = 0
    """How often her work has changed. An older message cannot replace a newer one."""
    entries: str = "{}"
    page: str = ""
    heard: float = 0
    touched: float = 0
    waiting: int = 0
    presence: tuple[str, bool, int] = ("", False, 0)
    revision: int = 0
    allowance: Allowance = field(default_factory=Allowance)


@dataclass
class OpenClass:
    code: str
    heard: float = 0
    orders: dict[str, Any] = field(default_factory=dict)
    numbers: dict[str, int] = field(default_factory=dict)
    """The picture names that the teacher knows. After a restart they wait for their pupils."""
    removed: frozenset[str] = frozenset()
    members: dict[str, Member] = field(default_factory=dict)
    run: str = field(default_factory=lambda: secrets.token_hex(4))
    """Tells the revisions of before a restart from those of after it."""
    revision: int = 0
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    allowance: Allowance = field(default_factory=Allowance)

    def wake_pupils(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()

    def note(self, member: Member) -> None:
        member.revision = self.revision = self.revision + 1


class Registry:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.clock = clock
        self.classes: dict[str, OpenClass] = {}
        self._by_code: dict[str, str] = {}
        self._closed: dict[str, float] = {}
        """When each id and code was closed, to tell a tablet that slept through it."""
        self._newcomers: dict[str, Allowance] = {}
        self._kept = 0

    # The teacher

    def teach(self, message: dict[str, Any], address: str) -> dict[str, Any]:
        """Open her class if it is not here, take her orders, and return what has changed."""
        class_id, now = identity(message["secret"]), self.clock()
        if message["close"]:
            if found := self.classes.get(class_id):
                self._closed[class_id] = self._closed[found.code] = now
                self._erase(class_id)
            return {"closed": True}
        if class_id in self._closed:
            raise Refusal("closed")
        found = self.classes.get(class_id) or self._open(class_id, address)
        found.allowance.spend(now)
        found.heard, found.numbers = now, message["numbers"]
        if (message["orders"], removed := frozenset(message["removed"])) != (found.orders, found.removed):
            found.orders, found.removed = message["orders"], removed
            for gone in removed & found.members.keys():
                self._kept -= len(found.members.pop(gone).entries)
            found.wake_pupils()
        for member in found.members.values():
            is_here = member.waiting > 0 or now - member.heard < AWAY_AFTER
            presence = (member.page, is_here, int((now - member.touched) / 60) * is_here)
            if presence != member.presence:
                member.presence = presence
                found.note(member)
        run, _, revision = message["seen"].partition(" ")
        seen = int(revision) if run == found.run else 0
        return {
            "code": found.code,
            "code_is_hers": self._by_code.setdefault(found.code, class_id) == class_id,
            "seen": f"{found.run} {found.revision}",
            "pupils": {
                pupil_id: dict(zip(("page", "is_here", "idle"), member.presence, strict=True))
                | {"number": member.number, "count": member.count, "entries": json.loads(member.entries)}
                for pupil_id, member in found.members.items()
                if member.revision > seen
            },
        }

    def _open(self, class_id: str, address: str) -> OpenClass:
        self._admit(address)
        if len(self.classes) >= MOST_CLASSES:
            raise Refusal("too-many-classes")
        self.classes[class_id] = opened = OpenClass(code_of(class_id))
        return opened

    def _erase(self, class_id: str) -> None:
        gone = self.classes.pop(class_id)
        if self._by_code.get(gone.code) == class_id:
            del self._by_code[gone.code]
        self._kept -= sum(len(member.entries) for member in gone.members.values())
        gone.wake_pupils()

    def _admit(self, address: str) -> None:
        """Bounds how fast one address can open classes or guess codes."""
        self._newcomers.setdefault(address, Allowance()).spend(self.clock())

    def tidy(self) -> None:
        """Call it every minute or so."""
        now = self.clock()
        for class_id, found in list(self.classes.items()):
            # An empty class comes back whole with its teacher's page, and must not hold a place meanwhile.
            if now - found.heard > (KEPT_FOR if found.members else 3600):
                self._erase(class_id)
        self._closed = {name: when for name, when in self._closed.items() if now - when < KEPT_FOR}
        self._newcomers = {who: one for who, one in self._newcomers.items() if now - one.time < 60}

    # A pupil

    def find(self, class_id: str, pupil_id: str) -> OpenClass:
        if class_id in self._closed:
            raise Refusal("closed")
        if class_id not in self.classes:
            raise Refusal("unknown")
        if pupil_id in self.classes[class_id].removed:
            raise Refusal("removed")
        return self.classes[class_id]

    def attend(self, message: dict[str, Any], address: str) -> tuple[str, str]:
        """Let her in, take her work, and return the ids of her class and of herself."""
        pupil_id, now = identity(message["secret"]), self.clock()
        if not (class_id := message["class"]):
            self._admit(address)
            code = message["code"]
            class_id = self._by_code.get(code, code if code in self._closed else "")
        found = self.find(class_id, pupil_id)
        member = found.members.get(pupil_id) or self._join(found, pupil_id, message["number"])
        member.allowance.spend(now)
        member.page, member.heard, member.touched = message["page"], now, now - message["idle"]
        if message["entries"] is not None and message["count"] > member.count:
            entries = json.dumps(message["entries"], separators=(",", ":"), ensure_ascii=False)
            if (kept := self._kept + len(entries) - len(member.entries)) > MOST_KEPT:
                raise Refusal("too-big")
            self._kept, member.entries, member.count = kept, entries, message["count"]
            found.note(member)
        return class_id, pupil_id

    def _join(self, found: OpenClass, pupil_id: str, had: int | None) -> Member:
        numbers = found.numbers | {other: member.number for other, member in found.members.items()}
        number = numbers.get(pupil_id)
        if number is None:
            if len(numbers) >= MOST_PUPILS:
                raise Refusal("full")
            taken = set(numbers.values())
            number = (
                had if had is not None and had not in taken else next(n for n in count() if n not in taken)
            )
        found.members[pupil_id] = member = Member(number)
        self._kept += len(member.entries)
        return member

    def standing(self, class_id: str, pupil_id: str) -> dict[str, Any]:
        """All that a pupil is ever told: nothing in it is another pupil's."""
        found = self.find(class_id, pupil_id)
        if (member := found.members.get(pupil_id)) is None:
            raise Refusal("unknown")
        orders = found.orders
        if self.clock() - found.heard > PAUSE_OUTLASTS_TEACHER:
            orders = orders | {"paused": False}
        return {
            "class": class_id,
            "id": pupil_id,
            "number": member.number,
            "count": member.count,
            "orders": orders,
        }
