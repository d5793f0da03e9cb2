"""Every address that a visitor can reach. Voilà's others (folder listings, file contents) are left out."""

import logging
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from tornado.iostream import StreamClosedError
from tornado.web import HTTPError, RequestHandler
from voila.static_file_handler import AllowListFileHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from numdino.app import lessons
from numdino.app.server.assets import Assets, media_type
from numdino.app.server.kernel_pool import KernelPool, PoolFull

log = logging.getLogger(__name__)

_KERNEL = r"(?P<kernel_id>[0-9a-f-]{36})"
_PICTURE = r"[^.][^\\]*\.(?:png|jpe?g|gif|svg)"
_HIDDEN = r".*[/\\]\..*"


def routes(folder: Path, assets: Assets) -> list[Any]:
    return [
        (r"/(?:voila(?:/|/render/?|/tree/?)?)?", HomeHandler),
        (r"/voila/render/([^/]+\.ipynb)", PageHandler),
        (
            r"/voila/(?:render|files)/(.+)",
            PictureHandler,
            {"path": str(folder), "allowlist": [_PICTURE], "denylist": [_HIDDEN]},
        ),
        (rf"/api/kernels/{_KERNEL}", KernelHandler),
        (rf"/api/kernels/{_KERNEL}/channels", ChannelsHandler),
        (rf"/voila/api/shutdown/{_KERNEL}", ShutdownHandler),
        (rf"{assets.url}/(.+)", AssetHandler, {"assets": assets}),
        (r".*", MissingHandler),
    ]


class BaseHandler(RequestHandler):
    @property
    def kernel_pool(self) -> KernelPool:
        kernel_pool: KernelPool = self.settings["kernel_pool"]
        return kernel_pool

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        template = self.settings["voila_jinja2_env"].get_template("error.html")
        self.set_header("Cache-Control", "no-store")
        self.finish(template.render(status_code=status_code, base_url="/"))


class MissingHandler(BaseHandler):
    def prepare(self) -> None:
        raise HTTPError(404)


class HomeHandler(BaseHandler):
    def get(self) -> None:
        names = [path.name for path in lessons.notebooks(self.settings["folder"])]
        if not names:
            raise HTTPError(404)
        first = "start.ipynb" if "start.ipynb" in names else names[0]
        query = f"?{self.request.query}" if self.request.query else ""
        self.redirect(f"/voila/render/{quote(first)}{query}")


class PageHandler(BaseHandler):
    _kernel_id = ""

    async def get(self, notebook: str) -> None:
        if notebook not in [path.name for path in lessons.notebooks(self.settings["folder"])]:
            raise HTTPError(404)
        try:
            run = await self.kernel_pool.take(notebook)
        except PoolFull:
            raise HTTPError(503) from None
        except HTTPError as error:
            log.error("%s cannot be read as a notebook: %s", notebook, error.log_message or error.reason)
            raise HTTPError(500) from None
        self._kernel_id = run.kernel_id
        self.set_header("Cache-Control", "no-store")
        with suppress(StreamClosedError):
            async for html in run.html():
                self.write(html)
                await self.flush()

    def on_connection_close(self) -> None:
        self.kernel_pool.release(self._kernel_id)


class PictureHandler(BaseHandler, AllowListFileHandler):
    pass


class KernelHandler(BaseHandler):
    """A kernel's id is its key: only the page that it runs is ever told it."""

    async def get(self, kernel_id: str) -> None:
        if not await self.kernel_pool.is_in_use(kernel_id):
            raise HTTPError(404)
        self.set_header("Cache-Control", "no-store")
        self.write(self.settings["kernel_manager"].kernel_model(kernel_id))


class ChannelsHandler(BaseHandler, VoilaKernelWebsocketHandler):
    async def get(self, kernel_id: str) -> None:
        if not await self.kernel_pool.is_in_use(kernel_id):
            raise HTTPError(404)
        await super().get(kernel_id)  # type: ignore[misc]

    async def open(self, kernel_id: str) -> None:
        # A flip is a few small messages in a row, and TCP would hold back all but the first for up to 40 ms.
        self.set_nodelay(True)
        await super().open(kernel_id)

    def on_message(self, message: str | bytes) -> None:
        if self.kernel_id in self.kernel_manager:
            super().on_message(message)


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
