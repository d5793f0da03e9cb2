"""The process behind one page: ipykernel, less what a visitor has no use for.

Importing this module does all the slow work and starts nothing, so that kernels can be forked from it.
"""

import gc
import importlib
import logging
import multiprocessing
import os
import sys
import threading
import traceback
from typing import Any

import anywidget  # noqa: F401
import comm
import ipywidgets
from ipykernel.ipkernel import IPythonKernel
from ipykernel.kernelapp import IPKernelApp
from ipykernel.zmqshell import ZMQInteractiveShell
from traitlets import Type
from traitlets.config import Config

# No visitor can reach the debugger, and ipykernel does without it when debugpy fails to import.
sys.modules["debugpy"] = None  # type: ignore[assignment]
importlib.import_module("ipykernel.debugger")

# The collector writes to every object that it visits, which would undo the sharing of forked memory.
gc.freeze()


class NoTracebackShell(ZMQInteractiveShell):
    """Tells the person at the terminal what went wrong, and the visitor only that something did."""

    def _showtraceback(self, etype: Any, evalue: Any, stb: Any) -> None:
        traceback.print_exception(evalue, file=sys.__stderr__)
        super()._showtraceback(Exception, "", [])


class NoTracebackKernel(IPythonKernel):
    shell_class = Type(NoTracebackShell)


class QuietApp(IPKernelApp):
    kernel_class = Type(NoTracebackKernel)

    def log_connection_info(self) -> None:
        """Say nothing: the terminal is the teacher's."""


def run(connection_file: str) -> None:
    config = Config()
    config.IPKernelApp.connection_file = connection_file
    config.IPKernelApp.capture_fd_output = False
    config.IPKernelApp.log_level = "ERROR"
    config.HistoryManager.enabled = False
    # Another thread sends the messages. By default a flip waits 5 ms for it while the view is redrawn.
    sys.setswitchinterval(0.0002)
    app = QuietApp.instance(config=config)
    app.initialize([])
    sys.stderr = sys.__stderr__
    logging.getLogger("Comm").setLevel(logging.ERROR)
    # ipywidgets would also let the browser create widgets in the kernel. Ours only asks for their state.
    comm.get_comm_manager().register_target(
        "jupyter.widget.control", ipywidgets.Widget.handle_control_comm_opened
    )
    app.start()


def run_forked(connection_file: str, folder: str, environment: dict[str, str]) -> None:
    # A session of its own keeps the terminal's Ctrl-C for the server, which then ends its kernels.
    os.setsid()
    os.chdir(folder)
    os.environ.update(environment)
    threading.Thread(target=_end_with_server, daemon=True).start()
    run(connection_file)


def _end_with_server() -> None:
    server = multiprocessing.parent_process()
    assert server is not None
    server.join()
    os._exit(1)


if __name__ == "__main__":
    run(sys.argv[1])
