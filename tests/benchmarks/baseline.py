"""What the serving benchmarks compare with: plain `voila`, serving a notebook of one cell."""

import os
import platform
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import nbformat
import psutil

from tests.serving import Service, free_port

BUTTON = ".widget-button"
ONE_BUTTON = """
from ipywidgets import Button

button = Button(description="0")
button.on_click(lambda _: setattr(button, "description", str(int(button.description) + 1)))
button
"""


@contextmanager
def plain_voila(code=ONE_BUTTON):
    with tempfile.TemporaryDirectory() as folder:
        notebook = Path(folder, "baseline.ipynb")
        nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)]), notebook)
        port = free_port()
        options = ["--no-browser", "--Voila.ip=127.0.0.1", f"--port={port}"]
        with Service([sys.executable, "-m", "voila", *options, notebook]) as server:
            server.url = server.wait_for_output(r"http://127\.0\.0\.1:\d+/").group()
            server.port = port
            yield server


def machine(browser):
    memory = psutil.virtual_memory().total / 2**30
    return (
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, {memory:.0f} GB, "
        f"Python {platform.python_version()}, Chromium {browser.version}, load {psutil.getloadavg()[0]:.1f}"
    )


def compare(what, ours, theirs, unit, target=None):
    """Print a row of the report, and return whether it meets its target."""
    ratio = ours / theirs
    met = target is None or ratio <= target
    verdict = "" if target is None else f"  at most {target}: {'met' if met else 'MISSED'}"
    print(f"{what:34}{ours:9.1f}{theirs:9.1f} {unit:3}{ratio:7.2f}{verdict}")
    return met


def heading():
    print(f"{'':34}{'numdino':>9}{'voila':>9}{'ratio':>11}")
