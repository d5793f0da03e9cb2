"""Voilà's scripts and fonts: bundled, compressed once and kept by the browser, as a class shares one wifi."""

import asyncio
import gzip
import hashlib
import mimetypes
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from posixpath import normpath
from typing import Any

from numdino.app import internals

# Voilà and these extensions would fetch some seventy chunks of script in five rounds. A chunk only registers
# its modules, so all of them can come in one file.
_WIDGET_EXTENSIONS = (
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
    "anywidget",
)
_BUNDLE = "bundle.js"


class Assets:
    def __init__(self, static: list[str], extensions: list[str], page_config: dict[str, Any]) -> None:
        self._folders = {"static": static, "extensions": extensions}
        self._compressed: dict[str, asyncio.Future[bytes]] = {}
        # The address changes with what is installed, so nothing under it is ever stale.
        self._entries = {
            extension["name"]: extension["load"] for extension in page_config["federated_extensions"]
        }
        installed = repr([version("voila"), sorted(self._entries.values()), [c.name for c in self._chunks()]])
        self.url = "/voila/assets/" + hashlib.sha256(installed.encode()).hexdigest()[:12]

    def page_config(self) -> dict[str, str]:
        return {
            "fullStaticUrl": f"{self.url}/static",
            "fullLabextensionsUrl": f"{self.url}/extensions",
            "bundleUrl": f"{self.url}/{_BUNDLE}",
        }

    def has(self, name: str) -> bool:
        return name == _BUNDLE or self._find(name) is not None

    def read(self, name: str) -> bytes:
        if name == _BUNDLE:
            return b"\n;".join(chunk.read_bytes() for chunk in self._chunks())
        if (path := self._find(name)) is None:
            raise FileNotFoundError(name)
        return path.read_bytes()

    def compressed(self, name: str = _BUNDLE) -> asyncio.Future[bytes]:
        if name not in self._compressed:
            work = asyncio.to_thread(lambda: gzip.compress(self.read(name), 6))
            self._compressed[name] = asyncio.ensure_future(work)
        return self._compressed[name]

    def _chunks(self) -> list[Path]:
        names = [normpath(f"extensions/{name}/{self._entries.get(name)}") for name in _WIDGET_EXTENSIONS]
        entries = filter(None, map(self._find, ["static/voila.js", *names]))
        return [chunk for entry in entries for chunk in internals.chunks_named_in(entry)]

    def _find(self, name: str) -> Path | None:
        kind, *parts = name.split("/")
        if not any(part in ("", ".", "..") or set(part) & set("\\:\0") for part in parts):
            for folder in self._folders.get(kind, []):
                with suppress(OSError):
                    if (path := Path(folder, *parts)).is_file():
                        return path
        return None


def media_type(name: str) -> str:
    # Windows takes media types from its registry, where .js is sometimes plain text.
    if name.endswith(".js"):
        return "text/javascript; charset=utf-8"
    return mimetypes.guess_type(name)[0] or "application/octet-stream"
