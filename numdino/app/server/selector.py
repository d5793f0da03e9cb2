"""An event loop for Windows, where Python's `select` takes at most 512 sockets.

A loading page holds about twelve, and one socket too many ends the server. ZeroMQ rules out Windows' other
kind of loop, so this one asks about its sockets in batches.
"""

import asyncio
import select
import selectors
import sys

NEEDED = sys.platform == "win32"
BATCH = 500
# Only one batch can be waited for, so with several the others are looked at this often.
_SECONDS_BETWEEN_LOOKS = 0.005

_Ready = list[tuple[selectors.SelectorKey, int]]


def new_event_loop() -> asyncio.AbstractEventLoop:
    return asyncio.SelectorEventLoop(_BatchSelector() if NEEDED else None)


class _BatchSelector(selectors.SelectSelector):
    def select(self, timeout: float | None = None) -> _Ready:
        keys = list(self.get_map().values())
        ready = [found for at in range(BATCH, len(keys), BATCH) for found in _ready(keys[at : at + BATCH], 0)]
        if len(keys) > BATCH and (timeout is None or timeout > 0):
            timeout = 0 if ready else _SECONDS_BETWEEN_LOOKS
        return ready + _ready(keys[:BATCH], timeout)


def _ready(keys: list[selectors.SelectorKey], timeout: float | None) -> _Ready:
    readers = [key.fd for key in keys if key.events & selectors.EVENT_READ]
    writers = [key.fd for key in keys if key.events & selectors.EVENT_WRITE]
    # Windows reports a failed connection in the third list.
    readable, writable, failed = select.select(readers, writers, writers, timeout)
    events = dict.fromkeys(readable, selectors.EVENT_READ)
    for fd in writable + failed:
        events[fd] = events.get(fd, 0) | selectors.EVENT_WRITE
    return [(key, events[key.fd]) for key in keys if key.fd in events]
