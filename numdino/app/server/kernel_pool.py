"""Keeps a few kernels ready, caps those in use, and frees those whose page has closed.

Voilà's own pool has no cap, hands out kernels that have died or ran a notebook since edited, and refills
while the visitor is still waiting for the processor.
"""

import asyncio
import logging
import os
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Hashable, Mapping
from typing import Any

from voila.notebook_renderer import NotebookRenderer

from numdino.app import internals

CAP = 60
# Beside the pages that always have spare kernels, so many of the others that were last asked for have one.
RECENT_PAGES = 2
# While so many pages load at once, one of them may take longer than NOT_LOADING to say that it is loading.
RUSH = 5
# All in seconds. A tab that closes says so; these are for those that cannot, and those forgotten.
DISCONNECTED = 120
DISCONNECTED_WHEN_FULL = 20
# For a fetch that runs no script, such as a link preview, and a page that is left before it has loaded.
NOT_LOADING = 12
IDLE = 30 * 60
SWEEP_EVERY = 1
LONGEST_WARMING = 60
QUIET_BEFORE_WARMING = 2

log = logging.getLogger(__name__)


class PoolFull(Exception):
    """The cap on open pages is reached."""


class NotebookRun:
    """One run of a notebook: its kernel, and the page's HTML as far as it has come."""

    def __init__(
        self, kernels: Any, kernel_id: str, page: str, renderer: NotebookRenderer, version: Hashable
    ) -> None:
        self.page = page
        self.version = version
        self.kernel_id = kernel_id
        self.notebook: str = renderer.notebook_path
        self.has_run_well = self._is_ended = False
        self.is_loading = False
        self.done_loading = asyncio.Event()
        self.last_seen = self.last_heard = time.monotonic()
        self._kernels = kernels
        self._html: asyncio.Queue[str | None] = asyncio.Queue()
        # Jupyter's own variable for the notebook that a kernel runs.
        env = os.environ | {"JPY_SESSION_NAME": self.notebook}
        self._start = asyncio.create_task(kernels.start_kernel(kernel_id=self.kernel_id, path="", env=env))
        self.task = asyncio.create_task(self._run(renderer))

    async def _run(self, renderer: NotebookRenderer) -> None:
        try:
            await asyncio.shield(self._start)
            kernel = self._kernels.get_kernel(self.kernel_id)
            async for html, _ in renderer.generate_content_generator(self.kernel_id, kernel):
                self._html.put_nowait(html)
            if await kernel.is_alive():
                self.has_run_well = not internals.met_an_error(renderer)
            elif not self._is_ended:
                log.error("Python crashed or exited in %s. `numdino check` names the cell.", self.notebook)
        except Exception:
            log.exception("%s could not be run", renderer.notebook_path)
        finally:
            self.last_seen = self.last_heard = time.monotonic()
            self._html.put_nowait(None)
            internals.close_client(renderer)

    async def html(self) -> AsyncIterator[str]:
        """The page, in as few pieces as its progress allows."""
        while True:
            pieces = [await self._html.get()]
            while not self._html.empty():
                pieces.append(self._html.get_nowait())
            yield "".join(filter(None, pieces))
            if pieces[-1] is None:
                return

    async def is_dead(self) -> bool:
        if not self._start.done():
            return False
        kernels = self._kernels
        return self.kernel_id not in kernels or not await kernels.get_kernel(self.kernel_id).is_alive()

    def is_abandoned(self, disconnected: float, not_loading: float) -> bool:
        """Whether the visitor has been gone, or has not come, for so many seconds, or has long been idle."""
        if not self.task.done() or self.kernel_id not in self._kernels:
            return False
        if self._kernels.kernel_model(self.kernel_id)["connections"]:
            self.last_seen = time.monotonic()
        if not (self.is_loading or self.done_loading.is_set()):
            disconnected = min(disconnected, not_loading)
        now = time.monotonic()
        return now - self.last_seen > disconnected or now - self.last_heard > IDLE

    async def end(self) -> None:
        # Voilà may swallow the cancellation, and take it for the kernel's death.
        self._is_ended = True
        self.task.cancel()
        self.done_loading.set()
        await asyncio.gather(self._start, return_exceptions=True)
        if self.kernel_id in self._kernels:
            # At once: a kernel holds nothing that the browser has not saved.
            await self._kernels.shutdown_kernel(self.kernel_id, now=True)
        await asyncio.gather(self.task, return_exceptions=True)
        # A task cancelled before its first step runs no `finally`.
        self._html.put_nowait(None)


class KernelPool:
    def __init__(
        self,
        kernels: Any,
        *,
        load: Callable[[str, str], Any],
        version: Callable[[], Hashable],
        spares: Mapping[str, int],
        recent: list[str],
    ) -> None:
        """A page is a notebook's name, or for a translation "NAME/LANG".

        `load` gives the renderer for a page and a kernel's id, to await. `version` changes when the
        lessons are edited. `recent` are the pages that count as last asked for, until others are."""
        self._kernels = kernels
        self._load = load
        self._version = version
        self._wanted = dict(spares)
        self._recent = list(recent)
        self._spare: dict[str, list[NotebookRun]] = defaultdict(list)
        self._taken: dict[str, NotebookRun] = {}
        self._last_arrival = -float("inf")
        self._lock = asyncio.Lock()
        self._endings: set[asyncio.Task[None]] = set()
        self._background_tasks = [
            asyncio.create_task(self._keep_warm()),
            asyncio.create_task(self._keep_sweeping()),
        ]

    async def take(self, page: str) -> NotebookRun:
        async with self._lock:
            self._last_arrival = time.monotonic()
            if len(self._taken) >= CAP:
                await self._sweep(DISCONNECTED_WHEN_FULL, NOT_LOADING)
            if len(self._taken) >= CAP:
                raise PoolFull
            run = await self._spare_run(page) or await self._new_run(page)
            # The time spent waiting for a visitor is not the visitor's idle time.
            run.last_seen = run.last_heard = time.monotonic()
            self._taken[run.kernel_id] = run
            run.task.add_done_callback(lambda _: self._note_recent(run))
            return run

    async def keep_while_loading(self, kernel_id: str) -> None:
        """Give a page the time that a slow tablet needs. Cancel this if the page is left."""
        if run := self._taken.get(kernel_id):
            run.is_loading = True
            try:
                await run.done_loading.wait()
            finally:
                run.is_loading = False
                run.last_seen = time.monotonic()

    def note_connection(self, kernel_id: str) -> None:
        if run := self._taken.get(kernel_id):
            run.done_loading.set()

    def note_message(self, kernel_id: str) -> None:
        if run := self._taken.get(kernel_id):
            run.last_heard = time.monotonic()

    async def is_in_use(self, kernel_id: str) -> bool:
        return kernel_id in self._taken and not await self._taken[kernel_id].is_dead()

    def release(self, kernel_id: str) -> None:
        if run := self._taken.pop(kernel_id, None):
            self._end(run)

    async def close(self) -> None:
        for task in self._background_tasks:
            task.cancel()
        await asyncio.gather(*self._background_tasks, return_exceptions=True)
        async with self._lock:
            for kernel_id in list(self._taken):
                self.release(kernel_id)
            for spares in self._spare.values():
                while spares:
                    self._end(spares.pop())
            await asyncio.gather(*self._endings)

    async def _new_run(self, page: str) -> NotebookRun:
        version, kernel_id = self._version(), self._kernels.new_kernel_id()
        return NotebookRun(self._kernels, kernel_id, page, await self._load(page, kernel_id), version)

    def _note_recent(self, run: NotebookRun) -> None:
        if run.page in self._wanted or run.task.cancelled():
            return
        # A page that fails would only print its traceback once more.
        self._recent = [name for name in self._recent if name != run.page]
        self._recent += [run.page] * run.has_run_well
        while len(self._recent) > RECENT_PAGES:
            for spare in self._spare.pop(self._recent.pop(0), []):
                self._end(spare)

    async def _spare_run(self, page: str) -> NotebookRun | None:
        spares = self._spare.get(page, [])
        while spares:
            run = spares.pop(0)
            if run.version == self._version() and not await run.is_dead():
                return run
            self._end(run)
        return None

    def _end(self, run: NotebookRun) -> None:
        ending = asyncio.create_task(run.end())
        self._endings.add(ending)
        ending.add_done_callback(self._endings.discard)

    async def _keep_warm(self) -> None:
        """Add spares one at a time, to the page that has fewest, while nobody is arriving."""
        while True:
            short = [name for name, wanted in self._all_wanted().items() if len(self._spare[name]) < wanted]
            if not short or time.monotonic() - self._last_arrival < QUIET_BEFORE_WARMING:
                await asyncio.sleep(0.25)
                continue
            page = min(short, key=lambda name: len(self._spare[name]))
            try:
                run = await self._new_run(page)
            except Exception:
                # It is missing or damaged. Whoever asks for it is told so.
                self._wanted.pop(page, None)
                self._recent = [name for name in self._recent if name != page]
                continue
            if page in self._all_wanted():
                self._spare[page].append(run)
                await asyncio.wait([run.task], timeout=LONGEST_WARMING)
            else:
                self._end(run)

    def _all_wanted(self) -> dict[str, int]:
        return self._wanted | dict.fromkeys(self._recent, 1)

    async def _keep_sweeping(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_EVERY)
            arriving = sum(run.is_loading or not run.task.done() for run in self._taken.values())
            await self._sweep(DISCONNECTED, DISCONNECTED if arriving >= RUSH else NOT_LOADING)

    async def _sweep(self, disconnected: float, not_loading: float) -> None:
        for kernel_id, run in list(self._taken.items()):
            if await run.is_dead() or run.is_abandoned(disconnected, not_loading):
                self.release(kernel_id)
