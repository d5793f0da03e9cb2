"""How long "Run All" takes on the notebook `explore`: `python -m tests.benchmarks.explore`.

The yardstick is a notebook that imports pyplot and pandas and draws one chart. Each runs in a new kernel, by
turns. A time is the kernel's processor time from the first cell to the last, and the best of the rounds.
"""

import sys

import nbformat
import psutil
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from tests.serving import REPOSITORY

ROUNDS, TARGET = 3, 10
ONE_CHART = (
    "import matplotlib.pyplot as plt\nimport pandas as pd\n\nplt.plot(pd.Series([1, 3, 2]))\nplt.show()"
)


def run_all(notebook):
    client = NotebookClient(notebook)
    with client.setup_kernel():
        kernel = psutil.Process(client.km.provisioner.pid)
        before = sum(kernel.cpu_times()[:2])
        for index, cell in enumerate(notebook.cells):
            client.execute_cell(cell, index)
        return sum(kernel.cpu_times()[:2]) - before


def main():
    notebooks = (
        nbformat.read(REPOSITORY / "notebooks" / "explore.ipynb", 4),
        new_notebook(cells=[new_code_cell(ONE_CHART)]),
    )
    ours, yardstick = map(min, zip(*([*map(run_all, notebooks)] for _ in range(ROUNDS)), strict=True))
    ratio = ours / yardstick
    verdict = "met" if ratio <= TARGET else "MISSED"
    print(
        f"explore {ours:.2f} s, one chart {yardstick:.2f} s, ratio {ratio:.1f}; at most {TARGET}: {verdict}"
    )
    return int(ratio > TARGET)


if __name__ == "__main__":
    sys.exit(main())
