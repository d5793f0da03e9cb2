"""Where this kernel runs. No other view or part reads the environment to learn that."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlsplit


@dataclass(frozen=True)
class Hosting:
    site_pages: tuple[str, ...] | None
    """On a static site: the pages that it holds."""
    room_url: str | None
    """Under `numdino serve`: its address on the network, or "" if only this computer reaches it."""
    binder_launch: str
    """On Binder: the address that launches this repository again, without a page."""
    hub_path: str | None
    """On a JupyterHub: the hub's base path."""
    hub_host: str
    """The hub's own host, where each user has a domain of her own."""
    hub_has_classes: bool

    @property
    def is_static(self) -> bool:
        return self.site_pages is not None

    @property
    def has_class_server(self) -> bool:
        """Under `numdino serve`, or on a hub whose service a page may call: not from a domain of its own."""
        on_hub = self.hub_has_classes and not self.hub_host
        return not self.is_static and (self.room_url is not None or on_hub)

    @property
    def class_server(self) -> str:
        """The path under which a page reaches the class server. Empty if there is none."""
        if not self.has_class_server:
            return ""
        return "/class/" if self.room_url is not None else f"{self.hub_path}services/numdino/"


def find_hosting(env: Mapping[str, str] = os.environ) -> Hosting:
    # The persistent request names the very commit that she is looking at, whose image is already built.
    request = env.get("BINDER_PERSISTENT_REQUEST") or env.get("BINDER_REQUEST")
    host = env.get("BINDER_LAUNCH_HOST")
    launch = f"{host.rstrip('/')}/{request.strip('/').partition('?')[0]}" if request and host else ""
    # A hub's `public_url` names its host too, and then the user's own address is on that host.
    hub_host, own_host = env.get("JUPYTERHUB_HOST", ""), urlsplit(env.get("JUPYTERHUB_PUBLIC_URL", "")).netloc
    return Hosting(
        site_pages=tuple(json.loads(env["NUMDINO_PAGES"])) if "NUMDINO_PAGES" in env else None,
        room_url=env.get("NUMDINO_ROOM_URL"),
        binder_launch=launch,
        hub_path=env.get("JUPYTERHUB_BASE_URL", "/") if "JUPYTERHUB_SERVICE_PREFIX" in env else None,
        hub_host=hub_host if urlsplit(hub_host).netloc != own_host else "",
        hub_has_classes="NUMDINO_CLASSES" in env,
    )
