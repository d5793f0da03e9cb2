"""Every address that a visitor can reach. Voilà's others (folder listings, file contents) are left out."""

import asyncio
import logging
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from tornado.iostream import StreamClosedError
from tornado.web import Finish, HTTPError, RequestHandler, StaticFileHandler
from tornado.websocket import WebSocketClosedError
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from numdino.app import handouts, lessons, translating
from numdino.app.classes.handlers import routes as class_routes
from numdino.app.server.assets import Assets, media_type
from numdino.app.server.kernel_pool import KernelPool, PoolFull

log = logging.getLogger(__name__)

_KERNEL = r"(?P<kernel_id>[0-9a-f-]{36})"


def routes(folder: Path, assets: Assets, data: Path | None) -> list[Any]:
    return [
        (r"/(?:voila(?:/|/render/?|/tree/?)?)?", HomeHandler),
        (r"/voila/render/([^/]+\.ipynb)", PageHandler),
        (r"/voila/render/.+\.ipynb", SubFolderHandler),
        (r"/voila/(?:render|files)/(.+)", HandoutHandler, {"path": str(folder)}),
        (rf"/voila/api/loading/{_KERNEL}", LoadingHandler),
        (rf"/api/kernels/{_KERNEL}", KernelHandler),
        (rf"/api/kernels/{_KERNEL}/channels", ChannelsHandler),
        (rf"/voila/api/shutdown/{_KERNEL}", ShutdownHandler),
        (rf"{assets.url}/(.+)", AssetHandler, {"assets": assets}),
        *class_routes("/class/", data),
        (r".*", MissingHandler),
    ]


class BaseHandler(RequestHandler):
    reasons: Mapping[str, bool] = {}
    """For the template of an error."""

    @property
    def kernel_pool(self) -> KernelPool:
        kernel_pool: KernelPool = self.settings["kernel_pool"]
        return kernel_pool

    def go_home(self) -> None:
        if (home := lessons.home(lessons.pages(self.settings["folder"]))) is None:
            raise HTTPError(404)
        query = f"?{self.request.query}" if self.request.query else ""
        self.redirect(f"/voila/render/{quote(home.name)}{query}")

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        template = self.settings["voila_jinja2_env"].get_template("error.html")
        self.set_header("Cache-Control", "no-store")
        self.finish(template.render(status_code=status_code, base_url="/", **self.reasons))


class MissingHandler(BaseHandler):
    def prepare(self) -> None:
        raise HTTPError(404)


class SubFolderHandler(MissingHandler):
    """It answers the same whether or not the file is there."""

    reasons: Mapping[str, bool] = {"in_sub_folder": True}


class HomeHandler(BaseHandler):
    def get(self) -> None:
        self.go_home()


class PageHandler(BaseHandler):
    _kernel_id = ""

    async def get(self, notebook: str) -> None:
        folder = self.settings["folder"]
        is_there = notebook in [path.name for path in lessons.notebooks(folder)]
        if not is_there or lessons.is_lab_only(folder / notebook):
            # Every page's way home leads there.
            if notebook == lessons.START:
                return self.go_home()
            raise HTTPError(404)
        try:
            lang = translating.asked_language(self, folder / notebook)
            run = await self.kernel_pool.take(f"{notebook}/{lang}" if lang else notebook)
        except PoolFull:
            raise HTTPError(503) from None
        except ValueError as error:
            log.error("%s: %s", notebook, error)
            raise HTTPError(500) from None
        self._kernel_id = run.kernel_id
        self.set_header("Cache-Control", "no-store")
        with suppress(StreamClosedError):
            async for html in run.html():
                self.write(html)
                await self.flush()

    def on_connection_close(self) -> None:
        self.kernel_pool.release(self._kernel_id)


class HandoutHandler(BaseHandler, StaticFileHandler):
    async def get(self, path: str, include_body: bool = True) -> None:
        is_picture = re.fullmatch(handouts.PICTURE, path, re.I) and not re.fullmatch(handouts.HIDDEN, path)
        if not is_picture and path not in handouts.linked(self.settings["folder"]):
            raise HTTPError(404)
        await super().get(path, include_body)

    def compute_etag(self) -> str:
        # Tornado's own is kept for good, and a teacher may replace a handout during the lesson.
        stat = os.stat(str(self.absolute_path))
        return f'"{stat.st_mtime_ns}-{stat.st_size}"'

    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", "no-cache")


class LoadingHandler(BaseHandler):
    """A page holds this request open until it reaches its kernel, to show that it is still loading."""

    async def get(self, kernel_id: str) -> None:
        self._waiting = asyncio.create_task(self.kernel_pool.keep_while_loading(kernel_id))
        await asyncio.wait([self._waiting])
        self.set_status(204)

    def on_connection_close(self) -> None:
        self._waiting.cancel()


class KernelHandler(BaseHandler):
    """A kernel's id is its key: only the page that it runs is ever told it."""

    async def get(self, kernel_id: str) -> None:
        if not await self.kernel_pool.is_in_use(kernel_id):
            raise HTTPError(404)
        self.set_header("Cache-Control", "no-store")
        self.write(self.settings["kernel_manager"].kernel_model(kernel_id))


class ChannelsHandler(BaseHandler, VoilaKernelWebsocketHandler):
    _has_opened = _has_closed = False

    async def get(self, kernel_id: str) -> None:
        if not await self.kernel_pool.is_in_use(kernel_id):
            raise HTTPError(404)
        await super().get(kernel_id)  # type: ignore[misc]

    async def pre_get(self) -> None:
        if not self._has_closed:
            await super().pre_get()
        if self._has_closed:
            raise Finish

    async def open(self, kernel_id: str) -> None:
        self._has_opened = True
        # A flip is a few small messages in a row, and TCP would hold back all but the first for up to 40 ms.
        self.set_nodelay(True)
        self.kernel_pool.note_connection(kernel_id)
        await super().open(kernel_id)

    def on_close(self) -> None:
        self._has_closed = True
        if self._has_opened:
            super().on_close()
        elif hasattr(self, "connection"):
            # Jupyter subtracts a connection that was cut before it was added, and the pool reads that count.
            # One more is added meanwhile, since at zero Jupyter would drop what it has kept for a replay.
            self.kernel_manager.notify_connect(self.kernel_id)
            self.kernel_manager.notify_connect(self.kernel_id)
            super().on_close()
            self.kernel_manager.notify_disconnect(self.kernel_id)

    def on_message(self, message: str | bytes) -> None:
        if self.kernel_id in self.kernel_manager:
            self.kernel_pool.note_message(self.kernel_id)
            super().on_message(message)

    def write_message(self, message: Any, binary: bool = False) -> Any:
        # Jupyter replays what a page missed during a cut, even if that page has gone again meanwhile.
        with suppress(WebSocketClosedError):
            if sending := super().write_message(message, binary):
                sending.add_done_callback(lambda sent: sent.cancelled() or sent.exception())
            return sending


class ShutdownHandler(BaseHandler):
    def post(self, kernel_id: str) -> None:
        self.kernel_pool.release(kernel_id)
        self.set_status(204)


class AssetHandler(BaseHandler):
    def initialize(self, assets: Assets) -> None:
        self._assets = assets

    async def get(self, name: str) -> None:
        if not self._assets.has(name):
            raise HTTPError(404)
        self.set_header("Content-Type", media_type(name))
        self.set_header("Cache-Control", "public, max-age=31536000, immutable")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(await self._assets.compressed(name))
        else:
            self.write(self._assets.read(name))

    def compute_etag(self) -> None:
        return None
