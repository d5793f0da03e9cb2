"""Whether a live class can be opened or joined from this page."""

from collections.abc import Mapping


def has_class_server(*, in_app: bool, env: Mapping[str, str]) -> bool:
    """Under `numdino serve`, or on a hub whose service her page may call: not from a domain of her own."""
    on_hub = "NUMDINO_CLASSES" in env and not env.get("JUPYTERHUB_HOST")
    return in_app and "NUMDINO_PAGES" not in env and ("NUMDINO_ROOM_URL" in env or on_hub)
