"""What a kernel on Binder knows about starting another session."""

from collections.abc import Mapping


def launch_address(env: Mapping[str, str]) -> str:
    """The address that launches this repository again, without a page. Empty when not on Binder."""
    # The persistent request names the very commit that she is looking at, whose image is already built.
    request = env.get("BINDER_PERSISTENT_REQUEST") or env.get("BINDER_REQUEST")
    host = env.get("BINDER_LAUNCH_HOST")
    return f"{host.rstrip('/')}/{request.strip('/').partition('?')[0]}" if request and host else ""
