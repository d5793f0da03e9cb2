"""Runs one notebook with no browser, and writes what it asks to standard output, for `folder.outline`."""

import faulthandler
import os
import pickle
import sys
from pathlib import Path

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from numdino import notebook_file
from numdino.exercises.questions import Asked
from numdino.widgets.course.part import GROUPS


def first_failure(path: Path) -> str:
    shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    sys.path.append(str(Path.cwd()))  # for her own modules, as in a kernel
    for number, code in notebook_file.cells_to_run(notebook_file.read(path)):
        # A kernel has this magic, and a plain shell does not.
        result = shell.run_cell(code.replace("%matplotlib", "#"), silent=True)
        if error := result.error_before_exec or result.error_in_exec:
            return f"cell {number} stops with {type(error).__name__}: {error}"
    return ""


def asked(seed: int | None) -> list[Asked]:
    return [one for group in GROUPS.values() for one in group.outline(seed)]


def main(name: str, seconds: str, *seeds: str) -> None:
    faulthandler.dump_traceback_later(int(seconds), exit=True)
    os.environ["MPLBACKEND"] = "agg"
    with os.fdopen(os.dup(1), "wb") as output:
        os.dup2(2, 1)  # what the notebook prints must not get into the result
        try:
            problem = first_failure(Path(name))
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
