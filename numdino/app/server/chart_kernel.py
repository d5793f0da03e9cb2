"""The kernel of a page that draws or simulates: `kernel`, with NumPy, matplotlib and the lesson kit loaded.

Kernels fork from a process that has imported this, and so share that work and its memory.
"""

import ctypes
import gc
import importlib
import os
import time
from collections.abc import Callable

from tornado.ioloop import PeriodicCallback

from numdino.app.server import kernel
from numdino.engine.display import show_decimals_in_ipython

# Both are read on import. ipykernel would name this backend itself, and a class keeps all cores busy anyway.
os.environ.setdefault("MPLBACKEND", "module://matplotlib_inline.backend_inline")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
_WORK_BETWEEN_SWEEPS = 0.15  # seconds of processor time, which is about one chart


def _load() -> None:
    from numdino import charts, exact, simulate, widgets  # noqa: F401
    from numdino.exercises.reading import read_number
    from numdino.notebook_file import packaged
    from numdino.widgets import course
    from numdino.widgets.base import static_files
    from numdino.widgets.course import folder
    from numdino.words.markdown import markdown

    for module in (widgets, course):
        for name in dir(module):
            getattr(module, name)
    static_files.script("bridge")
    for name in ("base", "art", "who", "question", "course"):
        static_files.stylesheet(name)
    # The first chart finds the fonts and draws its letters, the first formula loads the tables of symbols,
    # the first answer compiles its patterns, and the first list of pages reads our own notebooks.
    for chart in (charts.tree, charts.sample_space):
        charts.render(chart())
    markdown("*A* $\\frac{1}{2}$")
    read_number("1/2")
    folder.pages(packaged())


_load()
gc.collect()
gc.freeze()


def _memory_sweeper() -> Callable[[], None]:
    """A drawn figure holds megabytes of pixels until the collector comes, and malloc then keeps them."""
    trim = getattr(ctypes.CDLL(None), "malloc_trim", lambda _: None)  # glibc only
    swept = 0.0

    def sweep() -> None:
        nonlocal swept
        if time.process_time() - swept > _WORK_BETWEEN_SWEEPS:
            gc.collect()
            trim(0)
            swept = time.process_time()

    return sweep


def run(connection_file: str) -> None:
    # Python's own generator is seeded anew after a fork, and NumPy's is not.
    importlib.import_module("numpy.random").seed()
    app = kernel.prepare(connection_file)
    # `exact` does this on import, when there was no shell yet.
    show_decimals_in_ipython()
    PeriodicCallback(_memory_sweeper(), 2000).start()
    app.start()
