"""Runs one notebook with no browser, and writes what it asks to standard output, for `folder.outline`."""

import faulthandler
import os
import pickle
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import BinaryIO

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from numdino import notebook_file
from numdino.exercises.questions import Asked
from numdino.players.guard import explain
from numdino.widgets.course.part import GROUPS
from numdino.words.notebooks import translated


def cell_runs(path: Path, lang: str = "") -> Iterator[tuple[int, Callable[[], str]]]:
    """Each cell's number, and a function that runs the cell and returns its error, or ""."""
    os.environ["MPLBACKEND"] = "agg"
    shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    sys.path.append(str(Path.cwd()))  # for her own modules, as in a kernel
    notebook = notebook_file.read(path)
    notebook = translated(path, notebook, lang) if lang else notebook
    # A kernel has this magic, and a plain shell does not.
    cells = [
        (number, code.replace("%matplotlib", "#")) for number, code in notebook_file.cells_to_run(notebook)
    ]
    notebook_file.name_cells(shell, path.name, cells)

    def run(code: str) -> str:
        result = shell.run_cell(code, silent=True)
        error = result.error_before_exec or result.error_in_exec
        return explain(error) if error else ""

    return ((number, partial(run, code)) for number, code in cells)


def first_failure(path: Path, lang: str) -> str:
    return next(
        (f"cell {number} stops with {error}" for number, run in cell_runs(path, lang) if (error := run())), ""
    )


def private_output() -> BinaryIO:
    """Standard output. From now on, what the notebook prints goes to standard error."""
    output = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    return output


def asked(seed: int | None) -> list[Asked]:
    return [one for group in GROUPS.values() for one in group.outline(seed)]


def main(name: str, lang: str, seconds: str, *seeds: str) -> None:
    faulthandler.dump_traceback_later(int(seconds), exit=True)
    with private_output() as output:
        try:
            problem = first_failure(Path(name), lang)
        except ValueError as error:
            problem = str(error)
        copies = []
        for seed in seeds:
            try:
                copies.append(asked(int(seed)))
            except ValueError as error:
                problem = problem or f"with seed {seed}, {error}"
        pickle.dump((asked(None), problem, copies), output)
    os._exit(0)  # without waiting for a thread that the notebook started


if __name__ == "__main__":
    main(*sys.argv[1:])
