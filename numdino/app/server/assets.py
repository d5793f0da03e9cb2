"""Voilà's scripts and fonts: bundled, compressed once and kept by the browser, as a class shares one wifi."""

import asyncio
import gzip
import hashlib
import mimetypes
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

# Voilà finds out which chunks of script it needs as it goes, and fetches some seventy in five rounds. These
# are those that `play` asks for, as the browser's network panel lists them. A chunk only registers its
# modules, so where another release numbers them differently, the page is slower but no different.
_CORE_CHUNKS = (
    "73 143 431 457 630 1187 1601 1621 1670 2930 3144 3249 3307 3311 3459 3649 3916 3989 3992 4041 4135 "
    "4173 4222 4653 4729 4972 5044 5312 5688 5764 5767 6008 6049 6382 6468 6573 7155 7483 7556 7598 7770 "
    "7883 8017 8135 8487 8766 8773 8862 8925 9081 9151 9212 9582 9684 9890 9981 "
)
_EXTENSION_CHUNKS = {
    "@jupyter-widgets/jupyterlab-manager": "7 32 84 121 160 170 452 704 718 967",
    "@voila-dashboards/widgets-manager8": "496 883",
    "anywidget": "2 528",
}
_BUNDLE = "bundle.js"


class Assets:
    def __init__(self, static: list[str], extensions: list[str], page_config: dict[str, Any]) -> None:
        self._folders = {"static": static, "extensions": extensions}
        self._compressed: dict[str, asyncio.Future[bytes]] = {}
        # The address changes with what is installed, so nothing under it is ever stale.
        entries = sorted(extension["load"] for extension in page_config["federated_extensions"])
        installed = repr([version("voila"), entries, _CORE_CHUNKS, _EXTENSION_CHUNKS])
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
        chunks = [self._find(f"static/{number}.voila.js") for number in _CORE_CHUNKS.split()]
        for extension, numbers in _EXTENSION_CHUNKS.items():
            if package := self._find(f"extensions/{extension}/package.json"):
                for number in numbers.split():
                    chunks += package.parent.glob(f"static/{number}.*.js")
        return [chunk for chunk in chunks if chunk]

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
