"""JupyterLab on an educator's copy of the lessons."""

import os
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyterlab.labapp import LabApp

from numdino.app import handouts, template, translating

FIRST_NOTEBOOK = "explore.ipynb"
# Defaults that a user can change: no question about news, and the line numbers that errors name.
SETTINGS = Path(__file__).with_name("lab_settings")


class NativeKernelOnly(KernelSpecManager):
    """With nowhere else to look, Jupyter offers its own Python, which is the one that has numdino."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(kernel_dirs=[], **kwargs)


def open_lab(folder: Path, *, port: int | None = None, open_browser: bool = True) -> None:
    """Without a `port`, Jupyter takes its usual one, or the next that is free."""
    first = f"/lab/tree/{FIRST_NOTEBOOK}" if (folder / FIRST_NOTEBOOK).is_file() else "/lab"
    os.environ["JUPYTER_PATH"] = template.search_path()
    os.environ["JUPYTER_CONFIG_PATH"] = translating.config_path()
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={folder}",
            f"--LabApp.default_url={first}",
            f"--LabApp.app_settings_dir={SETTINGS}",
            *([] if port is None else [f"--ServerApp.port={port}", "--ServerApp.port_retries=0"]),
            *([] if open_browser else ["--no-browser"]),
            f"--ServerApp.kernel_spec_manager_class={__name__}.{NativeKernelOnly.__name__}",
            # The toolbar's Voilà button then previews a page as pupils will see it.
            f"--VoilaConfiguration.template={template.NAME}",
            *handouts.voila_options(folder),
            # Each of these would otherwise ask another host.
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.news_url=None",
            "--LabApp.extension_manager=readonly",
        ]
    )
