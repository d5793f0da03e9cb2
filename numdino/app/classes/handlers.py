"""The class server's two addresses. Each takes one JSON object by POST, and answers with one.

A field that is left out is empty. An answer has `seen`, which the next message returns. With `wait`, the
answer comes when there is news, or after `LONGEST_WAIT` seconds. What a message brought is on the disk before
it is answered. A refusal is `{"refused": reason}`, and then nothing of the message was kept.

`teacher` takes `secret`, `class` (an id), `changes`, `seen` and `wait`. The changes are those of
`Class.apply`, and `{"do": "create", "seed": …}`, where the class's id is `identity(seed)`, and
`{"do": "erase"}`. A change may have `days`: by name, the day on which an entry first arrived.

| The answer's | Holds |
|---|---|
| `classes` | Each of her classes: `id`, `name`, `code`, and the number of `pupils` |
| `file` | Where they are stored |
| `class` | That class's `to_data` without the records, or null. The fields below come only with a class. |
| `entries` | What is new since `seen`, by pupil, by the day on which it arrived, and by name |
| `more` | Whether there are entries that did not fit into this answer |
| `presence` | By pupil, her `page`, whether she `is_here`, and for how many minutes she has been `idle` |
| `today` | The server's date |

`pupil` takes the class's `code`, and either the device's `secret`, with her `card` if she has one, or a class
tablet's secret as `tablet`, with the id of the `pupil` who is at it. A card needs no code. A secret that the
class does not know, without a card, makes a new pupil, who gets the `picture` that she asks for, if free.
With `may_have_card`, a class that was entered from a list makes no new pupil, so that she can be asked first.
It also takes her `entries`, her `page`, the seconds that she has been `idle`, `seen` and `wait`.

| The answer's | Holds |
|---|---|
| `class` | Its `id`, `name` and `code` |
| `orders` | The settings among `ORDERS` |
| `pupil` | Her `id`, her `picture`, and the `name` that her teacher gave |
| `entries` | What is new in her record since `seen` |
| `send_all` | Whether `seen` was of no use, so that the device must send all her entries |
| `pupils` | In place of the last three, for a tablet with no pupil: each one's `id`, `picture` and `name` |

| Reason | Means |
|---|---|
| `unknown`, `unknown-card`, `closed`, `removed` | No such class, or card; an erased class, or pupil |
| `has-cards` | Ask for her card, or come again without `may_have_card` |
| `taken` | Another class has that id or code: make it from another seed |
| `full`, `too-many-classes`, `too-fast` | Too many pupils, classes or messages |
| `too-big`, `record-too-big`, `class-too-big`, `server-full` | Too much work |
| `disk-full`, `damaged`, `newer`, `no-access` | Trouble with the file. A teacher is also told the `file`. |
| `malformed` | Not a message of ours |
"""

import asyncio
import json
import re
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar, TypeVar
from weakref import WeakValueDictionary

from tornado.ioloop import PeriodicCallback
from tornado.web import RequestHandler, stream_request_body

from numdino.app.classes.database import Database, file_in
from numdino.app.classes.registry import AWAY_AFTER, Answer, Message, Registry
from numdino.pupils.classes import Refusal
from numdino.pupils.codes import is_id
from numdino.pupils.pupil import MOST_PUPILS
from numdino.pupils.record import LARGEST_RECORD, UNREADABLE, is_entry

T = TypeVar("T")

LONGEST_WAIT = 20  # seconds: less than a proxy's patience
LONGEST_MESSAGE = 4 * LARGEST_RECORD  # bytes: JSON within JSON is longer

_STATUS = {"malformed": 400, "removed": 403, "taken": 409, "closed": 410, "too-big": 413, "too-fast": 429}
_STATUS |= dict.fromkeys(("unknown", "unknown-card"), 404) | {"has-cards": 409}

Field = tuple[Callable[[Any], object], object]
"""A check, and the value of a field that is left out."""


def _text(longest: int) -> Field:
    return lambda value: isinstance(value, str) and len(value) <= longest, ""


def _below(limit: int, default: int | None) -> Field:
    return lambda value: type(value) is int and 0 <= value < limit, default


_ID: Field = is_id, None
_FLAG: Field = lambda value: isinstance(value, bool), False


class ClassServer:
    """Runs the registry in a thread of its own, so that a slow disk holds up nobody's game."""

    def __init__(self, folder: Path | None, *, is_behind_proxy: bool) -> None:
        self.registry = Registry(Database(file_in(folder)))
        self.is_behind_proxy = is_behind_proxy
        self._thread = ThreadPoolExecutor(1)
        self._events: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()
        self._thread.submit(self._tidy)
        PeriodicCallback(lambda: self.run(self._tidy), 60_000).start()

    def _tidy(self) -> None:
        with suppress(Refusal):  # The database has logged it.
            self.registry.tidy()

    async def run(self, job: Callable[..., T], *arguments: Any) -> T:
        return await asyncio.wrap_future(self._thread.submit(job, *arguments))

    def event(self, name: str) -> asyncio.Event:
        return self._events.setdefault(name, asyncio.Event())

    def wake(self, name: str) -> None:
        if event := self._events.pop(name, None):
            event.set()


def routes(prefix: str, folder: Path | None, *, is_behind_proxy: bool = False) -> list[Any]:
    """Call it in the running event loop. `folder` holds the file; None means the user's data folder."""
    shared = {"server": ClassServer(folder, is_behind_proxy=is_behind_proxy)}
    return [
        (f"{re.escape(prefix)}teacher", TeacherHandler, shared),
        (f"{re.escape(prefix)}pupil", PupilHandler, shared),
    ]


@stream_request_body
class MessageHandler(RequestHandler):
    fields: ClassVar[dict[str, Field]]
    role: ClassVar[str]
    wakes: ClassVar[tuple[str, ...]]
    """The roles that hear at once of a change that this one makes."""
    answer: ClassVar[Callable[[Registry, Message, str], Answer]]

    def initialize(self, server: ClassServer) -> None:
        self.server = server
        self._body = bytearray()
        self._is_gone = False

    def check_xsrf_cookie(self) -> None:
        """No cookie counts here: the secret is in the message."""

    def data_received(self, chunk: bytes) -> None:
        if len(self._body) <= LONGEST_MESSAGE:
            self._body += chunk

    def on_connection_close(self) -> None:
        super().on_connection_close()
        self._is_gone = True

    async def post(self) -> None:
        try:
            self.write(await self._answer_with_news(self._message()))
        except Refusal as refusal:
            self.set_status(_STATUS.get(refusal.reason, 503))
            file = {"file": self.server.registry.shown_path} if self.role == "teacher" else {}
            self.write({"refused": refusal.reason, **file})

    def _message(self) -> dict[str, Any]:
        if len(self._body) > LONGEST_MESSAGE:
            raise Refusal("too-big")
        # Another site's page cannot send this type without our leave.
        if self.request.headers.get("Content-Type") == "application/json":
            with suppress(*UNREADABLE):
                given = {name: value for name, value in json.loads(self._body).items() if value is not None}
                if all(check(given[name]) for name, (check, _) in self.fields.items() if name in given):
                    return {name: given.get(name, default) for name, (_, default) in self.fields.items()}
        raise Refusal("malformed")

    @property
    def _address(self) -> str:
        """A proxy appends the address that it saw. All else in these headers is the sender's own word."""
        forwarded = self.request.headers.get("X-Forwarded-For", "") if self.server.is_behind_proxy else ""
        return forwarded.rpartition(",")[2].strip() or self.request.remote_ip or ""

    async def _answer_with_news(self, message: dict[str, Any]) -> dict[str, Any]:
        server, start = self.server, time.monotonic()
        idle, changed = message.get("idle", 0), None
        while True:
            answer = await server.run(type(self).answer, server.registry, message, self._address)
            if answer.has_changed:
                for role in self.wakes:
                    server.wake(f"{role} {answer.teacher}")
            is_news = answer.has_changed or answer.content["seen"] != message["seen"]
            if is_news or not message["wait"] or time.monotonic() - start > LONGEST_WAIT:
                return answer.content
            # The first time round, ask again at once: a change may have come before we listened for it.
            if changed:
                # Asking again also tells the registry that this browser is still here.
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), AWAY_AFTER / 3)
            if self._is_gone:
                return answer.content
            changed = server.event(f"{self.role} {answer.teacher}")
            message["idle"] = idle + int(time.monotonic() - start)


class TeacherHandler(MessageHandler):
    role, wakes, answer = "teacher", ("teacher", "pupil"), Registry.teach
    fields: ClassVar = {
        "secret": _ID,
        "class": _ID,
        "changes": (lambda value: isinstance(value, list) and all(type(one) is dict for one in value), []),
        "seen": _text(200),
        "wait": _FLAG,
    }


class PupilHandler(MessageHandler):
    role, wakes, answer = "pupil", ("teacher",), Registry.attend
    fields: ClassVar = {
        "code": _text(80),
        "secret": _ID,
        "card": _text(80),
        "may_have_card": _FLAG,
        "tablet": _ID,
        "pupil": (_text(32)[0], None),
        "picture": _below(MOST_PUPILS, None),
        "entries": (lambda value: all(is_entry(*entry) for entry in value.items()), {}),
        "page": _text(255),
        "idle": _below(10**9, 0),
        "seen": _text(200),
        "wait": _FLAG,
    }
