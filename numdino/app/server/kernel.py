"""The process behind one page: ipykernel, less what a visitor has no use for.

Importing this module does all the slow work and starts nothing, so that kernels can be forked from it.
"""

import gc
import importlib
import logging
import os
import sys
from contextlib import suppress
from pathlib import Path

import anywidget  # noqa: F401
from ipykernel.kernelapp import IPKernelApp
from traitlets.config import Config

from numdino import notebook_file
from numdino.app import internals

internals.leave_out_debugger()
# Each kernel would import these as it starts.
_OF_IPYTHON = ("core.completerlib", "core.debugger", "core.logger", "core.oinspect", "extensions.storemagic")
for _name in ("psutil", "zmq.utils.garbage", *(f"IPython.{name}" for name in _OF_IPYTHON)):
    with suppress(ImportError):
        importlib.import_module(_name)

# The collector writes to every object that it visits, which would undo the sharing of forked memory.
gc.freeze()


class QuietApp(IPKernelApp):
    def log_connection_info(self) -> None:
        """Say nothing: the terminal is the teacher's."""


def run(connection_file: str) -> None:
    prepare(connection_file).start()


def prepare(connection_file: str) -> IPKernelApp:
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
    notebook = Path(os.environ["JPY_SESSION_NAME"])
    # The author may be saving it at this moment.
    with suppress(ValueError):
        cells = notebook_file.cells_to_run(notebook_file.read(notebook))
        notebook_file.name_cells(app.shell, notebook.name, cells)
    internals.hide_tracebacks(app.shell, notebook.name)
    internals.answer_requests_for_widget_state()
    return app


if __name__ == "__main__":
    run(sys.argv[1])
