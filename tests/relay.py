"""Bad wifi on loopback: a relay in front of one of our servers, which delays, stalls and cuts."""

import asyncio
import threading
import time
from contextlib import suppress

REQUESTS, REPLIES = "requests", "replies"


class Relay:
    """Has the `address` of the server, so `visit(..., server=relay)` goes through it."""

    def __init__(self, server, round_trip=0.0):
        self._server, self.round_trip = server, round_trip
        self._stalled, self._is_down, self._lines = set(), False, set()
        # The bytes that each stall has held up so far.
        self.held = {REQUESTS: 0, REPLIES: 0}
        started = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve(started)), daemon=True)
        self._thread.start()
        started.wait()

    @property
    def output(self):
        return self._server.output

    def address(self, name, query=""):
        return self._server.address(name, query).replace(f":{self._server.port}/", f":{self.port}/")

    def stall(self, *ways):
        self.held = dict.fromkeys(self.held, 0)
        self._stalled = set(ways or self.held)

    def cut(self):
        """Drop every connection, with whatever it holds, and take no new one until `mend`."""
        self._is_down = True
        asyncio.run_coroutine_threadsafe(self._drop_lines(), self._loop).result()

    def mend(self):
        self._stalled, self._is_down = set(), False

    async def _serve(self, started):
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        listener = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.port = listener.sockets[0].getsockname()[1]
        started.set()
        await self._stop.wait()
        listener.close()

    async def _drop_lines(self):
        for line in self._lines:
            line.cancel()
        await asyncio.gather(*self._lines, return_exceptions=True)

    async def _connect(self, from_browser, to_browser):
        self._lines.add(line := asyncio.current_task())
        writers = [to_browser]
        with suppress(OSError, asyncio.CancelledError):
            if not self._is_down:
                from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server.port)
                writers.append(to_server)
                await asyncio.gather(
                    self._carry(REQUESTS, from_browser, to_server),
                    self._carry(REPLIES, from_server, to_browser),
                )
        for writer in writers:
            writer.transport.abort()
        self._lines.discard(line)

    async def _carry(self, way, reader, writer):
        under_way = asyncio.Queue()

        async def read():
            data = True
            while data:
                data = b""
                with suppress(OSError):
                    data = await reader.read(2**16)
                self.held[way] += len(data) * (way in self._stalled)
                under_way.put_nowait((time.monotonic() + self.round_trip / 2, data))

        reading = asyncio.create_task(read())
        try:
            while not writer.is_closing():
                due, data = await under_way.get()
                await asyncio.sleep(due - time.monotonic())
                while way in self._stalled:
                    await asyncio.sleep(0.01)
                if data:
                    writer.write(data)
                else:
                    writer.close()
        finally:
            reading.cancel()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.cut()
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()
