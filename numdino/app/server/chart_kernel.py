"""The kernel of a page that draws or simulates: `kernel`, with NumPy, matplotlib and the lesson kit loaded.

Kernels fork from a process that has imported this, and so share that work and its memory.
"""

import gc
import importlib
import os

from numdino.app.server import kernel
from numdino.engine.display import show_decimals_in_ipython

# Both are read on import. ipykernel would name this backend itself, and a class keeps all cores busy anyway.
os.environ.setdefault("MPLBACKEND", "module://matplotlib_inline.backend_inline")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def _load() -> None:
    from numdino import charts, exact, simulate, widgets  # noqa: F401

    course = importlib.import_module("numdino.widgets.course")
    for module in (widgets, course):
        for name in dir(module):
            getattr(module, name)
    # The first chart finds the fonts, and the first formula loads the tables of symbols.
    charts.render(charts.tree())
    importlib.import_module("numdino.words.markdown").markdown("*A* $\\frac{1}{2}$")


_load()
gc.collect()
gc.freeze()


def run(connection_file: str) -> None:
    # Python's own generator is seeded anew after a fork, and NumPy's is not.
    importlib.import_module("numpy.random").seed()
    app = kernel.prepare(connection_file)
    # `exact` does this on import, when there was no shell yet.
    show_decimals_in_ipython()
    app.start()
