"""How kernels start: always in the Python that runs numdino, and by forking where that is safe.

A forked kernel skips the imports, which are most of a start, and shares their memory with the others.
"""

import asyncio
import os
import re
import signal
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.provisioning.local_provisioner import LocalProvisioner
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager

from numdino import notebook_file
from numdino.app import lessons
from numdino.app.server.fork_server import ForkServer

# Windows cannot fork, and the system libraries of macOS do not survive it.
# Forking needs socket files, whose paths must be short.
FORK = sys.platform == "linux" and len(tempfile.gettempdir()) < 64
_KERNEL = "numdino.app.server.kernel"
_PLAIN, _WITH_CHARTS = ForkServer(_KERNEL), ForkServer("numdino.app.server.chart_kernel")
_DRAWS_OR_SIMULATES = re.compile(r"\b(?:charts?[.(,]|simulate\.|(?:import|from) (?:numpy|matplotlib))")


class OwnPythonKernelSpec(KernelSpecManager):
    """The one kernel there is, whatever a notebook names and whatever else is installed."""

    def find_kernel_specs(self) -> dict[str, str]:
        return {"python3": ""}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        # -P: a lesson folder may hold a random.py, which must not stand in for the standard library's.
        argv = [sys.executable, "-P", "-m", _KERNEL, "{connection_file}"]
        return KernelSpec(argv=argv, language="python", display_name="Python")


def close_fork_servers() -> None:
    _PLAIN.close()
    _WITH_CHARTS.close()


def _fork(connection_file: str, folder: str, environment: dict[str, str]) -> int:
    if _wants_charts(Path(folder, environment["JPY_SESSION_NAME"])):
        return _WITH_CHARTS.fork(connection_file, folder, environment, lessons.code_version())
    return _PLAIN.fork(connection_file, folder, environment, None)


def _wants_charts(notebook: Path) -> bool:
    """A wrong guess costs only time or memory: either kernel runs any notebook."""
    with suppress(ValueError):
        cells = notebook_file.cells_to_run(notebook_file.read(notebook))
        return any(_DRAWS_OR_SIMULATES.search(code) for _number, code in cells)
    return False


class _Forked:
    """A forked kernel, with as much of subprocess.Popen as a provisioner uses."""

    stdin = stdout = stderr = None

    def __init__(self, pid: int) -> None:
        self.pid, self._process = pid, psutil.Process(pid)

    def poll(self) -> int | None:
        with suppress(psutil.NoSuchProcess):
            if self._process.is_running() and self._process.status() != psutil.STATUS_ZOMBIE:
                return None
        return 0

    # The provisioner waits only after `poll` has seen the end.
    wait = poll

    def send_signal(self, signum: int) -> None:
        with suppress(psutil.NoSuchProcess):
            self._process.send_signal(signum)


class _Provisioner(LocalProvisioner):
    process: Any

    async def launch_kernel(self, cmd: list[str], **kwargs: Any) -> KernelConnectionInfo:
        if not FORK:
            return await super().launch_kernel(cmd, **kwargs)
        self.process = _Forked(await asyncio.to_thread(_fork, cmd[-1], kwargs["cwd"], kwargs["env"]))
        self.pid = self.pgid = self.process.pid
        return self.connection_info

    async def send_signal(self, signum: int) -> None:
        # Jupyter interrupts a kernel just before it ends it, which only puts a traceback on the terminal.
        if signum != signal.SIGINT:
            await super().send_signal(signum)


class KernelManager(AsyncMappingKernelManager):
    def pre_start_kernel(self, kernel_name: str | None, kwargs: Any) -> tuple[Any, str, str]:
        kernel: Any
        kernel, kernel_name, kernel_id = super().pre_start_kernel(kernel_name, kwargs)
        kernel.provisioner = _Provisioner(kernel_id=kernel_id, kernel_spec=kernel.kernel_spec, parent=kernel)
        # A restarted kernel would be empty. The page notices the loss and reloads instead.
        kernel.autorestart = False
        if FORK:
            # Socket files cannot collide in a burst, as ports picked ahead of their use can.
            kernel.transport = "ipc"
            kernel.ip = os.path.join(self.connection_dir, kernel_id[:13])
            kernel.cache_ports = False
        return kernel, kernel_name, kernel_id

    def start_watching_activity(self, kernel_id: str) -> None:
        """Jupyter would decode every message of the kernel for this. The pool notes the page's instead."""
        # A page's connection waits for as long as the state is "starting".
        self.get_kernel(kernel_id).execution_state = "idle"  # type: ignore[attr-defined]
