"""The process behind one page: ipykernel, less what a visitor has no use for.

Importing this module does all the slow work and starts nothing, so that kernels can be forked from it.
"""

import gc
import logging
import multiprocessing
import os
import sys
import threading

import anywidget  # noqa: F401
from ipykernel.kernelapp import IPKernelApp
from traitlets.config import Config

from numdino.app import internals

internals.leave_out_debugger()

# The collector writes to every object that it visits, which would undo the sharing of forked memory.
gc.freeze()


class QuietApp(IPKernelApp):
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
    internals.hide_tracebacks(app.shell)
    internals.answer_requests_for_widget_state()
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
