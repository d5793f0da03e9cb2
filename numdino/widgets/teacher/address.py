"""The address at which pupils reach a page, which is often not the teacher's own.

Only the host and path of her address are ever used, so a token in it cannot get into a link.
"""

import ipaddress
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from numdino.widgets.base.hosting import Hosting

_RENDER = "voila/render/"
_EDITOR = re.compile(
    r"(?:lab|doc)(?:/workspaces/[^/]+)?/tree/(.*/)?[^/]*\.ipynb$|notebooks/(.*/)?[^/]*\.ipynb$"
)

Place = Literal["open", "room", "closed", "binder", "hub", "editor"]


@dataclass(frozen=True)
class Address:
    place: Place
    """`open`: as her own. `room`: her laptop, on the network. `closed`: only her own computer reaches it."""
    base: str = ""
    ending: str = ".ipynb"
    launch: str = ""

    @property
    def reaches_pupils(self) -> bool:
        return self.place not in ("closed", "editor")

    @property
    def home(self) -> str:
        """The shortest address that a pupil can type. On Binder there is none."""
        home = self.base.partition("hub/user-redirect/")[0].partition(_RENDER)[0]
        return "" if self.launch else home.rstrip("/")

    def own_link(self, page: str, parameters: Mapping[str, str]) -> str:
        """For her own browser. It is relative, so it holds wherever the app runs."""
        return f"{quote(page)}{self.ending}" + (f"?{urlencode(parameters)}" if parameters else "")

    def link(self, page: str, parameters: Mapping[str, str]) -> str:
        target = self.base + self.own_link(page, parameters)
        return f"{self.launch}?urlpath={quote(target, safe='')}" if self.launch else target


def page_and_parameters(own_link: str) -> tuple[str, dict[str, str]]:
    parts = urlsplit(own_link)
    return unquote(parts.path).rpartition(".")[0], dict(parse_qsl(parts.query))


def find_address(url: str, *, in_app: bool, hosting: Hosting) -> Address:
    parts = urlsplit(url)
    origin, path = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}", parts.path
    folder_url = origin + path[: path.rfind("/") + 1]
    own: Place = "closed" if _is_this_computer(parts.hostname or "") else "open"

    if hosting.is_static or path.endswith(".html"):
        return Address(own, folder_url, ".html")
    if in_app and (room := hosting.room_url) is not None:
        return Address("room", room + _RENDER) if room and own == "closed" else Address(own, folder_url)

    folder = _folder(path)
    if launch := hosting.binder_launch:
        return Address("binder", _RENDER + ("notebooks/" if folder is None else folder), launch=launch)
    if hosting.hub_path is not None:
        hub = (hosting.hub_host or origin).rstrip("/") + hosting.hub_path
        return Address("hub", f"{hub}hub/user-redirect/{_RENDER}{folder or ''}")
    return Address(own, folder_url) if in_app else Address("editor")


def _folder(path: str) -> str | None:
    """The notebook's folder on its server, if the address shows it."""
    if _RENDER in path:
        inner = path.partition(_RENDER)[2]
        return inner[: inner.rfind("/") + 1]
    match = _EDITOR.search(path)
    return (match[1] or match[2] or "") if match else None


def _is_this_computer(host: str) -> bool:
    try:
        address = ipaddress.ip_address(unquote(host))
    except ValueError:
        return host in ("", "localhost") or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
