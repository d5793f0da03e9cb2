"""The addresses of a live class. The template's `class.js` and `teacher.js` are the other end."""

import asyncio
import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tornado.ioloop import PeriodicCallback
from tornado.web import RequestHandler, stream_request_body

from numdino import art
from numdino.app.classes.registry import LONGEST_MESSAGE, Refusal, Registry
from numdino.results.pupil import ANIMALS, MOST_PUPILS, THINGS, name_words
from numdino.words import Words, best_language

LONGEST_WAIT = 20  # seconds: less than a proxy's patience

_STATUS = {"malformed": 400, "removed": 403, "unknown": 404, "closed": 410, "too-big": 413, "too-fast": 429}
_ICONS = ("easel", "go", "plus", "eye", "close", "asleep")
_SENTENCES = (
    *("you-are", "sees", "go", "who", "another", "name", "paused", "waiting", "leave", "close"),
    *("unknown", "closed", "removed", "full", "too-big", "code", "retry", "before"),
)

Check = Callable[[Any], object]


def _text(pattern: str) -> Check:
    return lambda value: isinstance(value, str) and re.fullmatch(pattern, value)


def _below(limit: int) -> Check:
    return lambda value: type(value) is int and 0 <= value < limit


def _flat(check: Check) -> Check:
    return lambda value: isinstance(value, dict) and all(map(check, value.values()))


def _or_none(check: Check) -> Check:
    return lambda value: value is None or check(value)


_SECRET = _ID = _text("[0-9a-f]{32}")


def routes(prefix: str) -> list[Any]:
    """Call it in the running event loop."""
    shared = {"registry": Registry()}
    PeriodicCallback(shared["registry"].tidy, 60_000).start()
    return [
        (f"{re.escape(prefix)}teacher", TeacherHandler, shared),
        (f"{re.escape(prefix)}pupil", PupilHandler, shared),
        (f"{re.escape(prefix)}words", WordsHandler),
    ]


@stream_request_body
class MessageHandler(RequestHandler):
    """Takes one JSON object, and answers with one. A refusal is `{"refused": reason}`."""

    fields: dict[str, Check]

    def initialize(self, registry: Registry) -> None:
        self.registry = registry
        self._body = bytearray()

    def check_xsrf_cookie(self) -> None:
        """No cookie counts here: the secret is in the message."""

    def data_received(self, chunk: bytes) -> None:
        if len(self._body) <= LONGEST_MESSAGE:
            self._body += chunk

    async def post(self) -> None:
        try:
            self.write(await self.answer(self._message(), self.request.remote_ip or ""))
        except Refusal as refusal:
            self.set_status(_STATUS.get(refusal.reason, 503))
            self.write({"refused": refusal.reason})

    def _message(self) -> dict[str, Any]:
        if len(self._body) > LONGEST_MESSAGE:
            raise Refusal("too-big")
        # Another site's page cannot send this type without our leave.
        if self.request.headers.get("Content-Type") == "application/json":
            with suppress(ValueError, KeyError, TypeError, RecursionError):
                message = json.loads(self._body)
                if all(check(message[name]) for name, check in self.fields.items()):
                    return {name: message[name] for name in self.fields}
        raise Refusal("malformed")

    async def answer(self, message: dict[str, Any], address: str) -> dict[str, Any]:
        raise NotImplementedError


class TeacherHandler(MessageHandler):
    fields = {  # noqa: RUF012
        "secret": _SECRET,
        "close": lambda value: isinstance(value, bool),
        "orders": _flat(lambda value: isinstance(value, str | bool)),
        "numbers": _flat(_below(MOST_PUPILS)),
        "removed": lambda value: isinstance(value, list) and all(map(_ID, value)),
        "seen": _text(r"(\w{8} [0-9]{1,12})?"),
    }

    async def answer(self, message: dict[str, Any], address: str) -> dict[str, Any]:
        return self.registry.teach(message, address)


class PupilHandler(MessageHandler):
    """While she has nothing new to tell or to hear, the answer waits. That is her one connection."""

    fields = {  # noqa: RUF012
        "secret": _SECRET,
        "code": _text(r"(?s).{0,40}"),
        "class": _or_none(_ID),
        "number": _or_none(_below(MOST_PUPILS)),
        "page": _text(r"(?s).{0,255}"),
        "idle": _below(10**9),
        "count": _below(10**9),
        "entries": _or_none(_flat(lambda value: isinstance(value, str))),
        "knows": lambda value: isinstance(value, dict | None),
    }
    _waiting: asyncio.Task[Any] | None = None

    async def answer(self, message: dict[str, Any], address: str) -> dict[str, Any]:
        ids = self.registry.attend(message, address)
        if self.registry.standing(*ids) == message["knows"]:
            found = self.registry.find(*ids)
            member = found.members[ids[1]]
            self._waiting = asyncio.create_task(found.changed.wait())
            member.waiting += 1
            await asyncio.wait([self._waiting], timeout=LONGEST_WAIT)
            self._waiting.cancel()
            member.waiting -= 1
            member.heard = self.registry.clock()
        return self.registry.standing(*ids)

    def on_connection_close(self) -> None:
        super().on_connection_close()
        if self._waiting:
            self._waiting.cancel()


class WordsHandler(RequestHandler):
    """The sentences and drawings of a pupil's strip. A page without a class never loads them."""

    def get(self) -> None:
        lang = best_language(self.get_arguments("lang")) or "en"
        say = Words(lang, "class")
        self.write(
            {
                "lang": lang,
                "say": {key: say(key, name="{name}", code="{code}") for key in _SENTENCES},
                "names": [name_words(number, lang) for number in range(MOST_PUPILS)],
                "pictures": {name: art.picture(name) for name in (*ANIMALS, *THINGS, *_ICONS)},
            }
        )
