"""Settings for a Voilà that runs inside a Jupyter server: on Binder, on a hub, and under `numdino lab`."""

from numdino.app.translating import before_launch

c = get_config()  # type: ignore[name-defined]  # noqa: F821 (Jupyter defines it)
c.VoilaConfiguration.prelaunch_hook = before_launch
