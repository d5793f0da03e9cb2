"""JupyterHub settings that land each pupil on the start page, and run the live classes."""

import socket
import sys
from pathlib import Path
from typing import Any

from numdino.app import handouts, lessons, template, translating
from numdino.app.classes.database import file_in


def configure(c: Any, *, notebooks: str | Path | None = None, data: str | Path | None = None) -> None:
    """Call this in `jupyterhub_config.py`. Logins and spawners stay the school's choice.

    `notebooks` is the folder of lessons. `data` is the folder for the file of classes, by default the data
    folder of the user who runs the hub.
    """
    folder = lessons.choose(None if notebooks is None else Path(notebooks))
    if not (folder / "start.ipynb").is_file():
        raise ValueError(f"{folder} has no start.ipynb to land on. Add ours with: numdino copy {folder}")
    c.Spawner.notebook_dir = str(folder)
    c.Spawner.default_url = "/voila/render/start.ipynb"
    c.Spawner.args.extend(
        [
            f"--VoilaConfiguration.template={template.NAME}",
            *handouts.voila_options(folder),
            # Every page has a kernel, and a tablet that falls asleep never shuts it down.
            "--MappingKernelManager.cull_idle_timeout=1800",
            "--MappingKernelManager.cull_connected=True",
            "--ServerApp.shutdown_no_activity_timeout=3600",
        ]
    )
    # Each user's server is her own, so the classes need a place that all of them reach.
    with socket.create_server(("127.0.0.1", 0)) as free:
        url = f"http://127.0.0.1:{free.getsockname()[1]}"
    command = [sys.executable, "-m", "numdino.app.classes", str(file_in(Path(data) if data else None).parent)]
    c.JupyterHub.services.append({"name": "numdino", "url": url, "command": command, "display": False})
    c.Spawner.environment.update({"NUMDINO_CLASSES": "1", "JUPYTER_CONFIG_PATH": translating.config_path()})
