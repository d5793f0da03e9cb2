"""How kernels start: always in the Python that runs numdino, and by forking where that is safe.

A forked kernel skips the imports, which are most of a start, and shares their memory with the others.
"""

import multiprocessing
import os
import signal
import sys
import tempfile
from contextlib import suppress
from typing import Any

from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.provisioning.local_provisioner import LocalProvisioner
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager

# Windows cannot fork, and the system libraries of macOS do not survive it.
# Forking needs socket files, whose paths must be short.
FORK = sys.platform == "linux" and len(tempfile.gettempdir()) < 64
_KERNEL = "numdino.app.server.kernel"


class OwnPythonKernelSpec(KernelSpecManager):
    """The one kernel there is, whatever a notebook names and whatever else is installed."""

    def find_kernel_specs(self) -> dict[str, str]:
        return {"python3": ""}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        # -P: a lesson folder may hold a random.py, which must not stand in for the standard library's.
        argv = [sys.executable, "-P", "-m", _KERNEL, "{connection_file}"]
        return KernelSpec(argv=argv, language="python", display_name="Python")


def _run_forked(*args: Any) -> None:
    # Imported here, in the kernel's process, to keep IPython out of the server's.
    from numdino.app.server.kernel import run_forked

    run_forked(*args)


class _Forked:
    """A forked kernel, with as much of subprocess.Popen as a provisioner uses."""

    stdin = stdout = stderr = None

    def __init__(self, *args: Any) -> None:
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([__name__, _KERNEL])
        self._process = context.Process(target=_run_forked, args=args)
        self._process.start()
        self.pid = self._process.pid

    def poll(self) -> int | None:
        return self._process.exitcode

    def wait(self) -> int | None:
        self._process.join()
        return self.poll()

    def send_signal(self, signum: int) -> None:
        if self.pid is not None and self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, signum)


class _Provisioner(LocalProvisioner):
    process: Any

    async def launch_kernel(self, cmd: list[str], **kwargs: Any) -> KernelConnectionInfo:
        if not FORK:
            return await super().launch_kernel(cmd, **kwargs)
        self.process = _Forked(cmd[-1], kwargs["cwd"], kwargs["env"])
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
