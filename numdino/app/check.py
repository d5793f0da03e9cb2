"""`numdino check`: what an author would otherwise learn from her pupils."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path

from numdino import notebook_file
from numdino.app import handouts, lessons, translating

DRAWS = 200
SECONDS = 120


@dataclass
class Checked:
    """`faults` and `notes` are lines that begin with the file's name. A note does not fail the check."""

    path: Path
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    lesson_names: list[str] = field(default_factory=list)

    def add_fault(self, text: str, cell: int | None = None) -> None:
        self.faults.append(f"{self.path.name}{f', cell {cell}' if cell else ''}: {text}")


def check(folder: Path) -> int:
    """Print what is wrong with the folder's notebooks, and return the number of faults."""
    faults = [lessons.why_not_served(path, folder) for path in lessons.in_sub_folders(folder)]
    print(*faults, sep="\n", end="\n" if faults else "")
    first_with_name: dict[str, Path] = {}
    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        for checked in pool.map(_check_notebook, lessons.notebooks(folder)):
            for name in checked.lesson_names:
                if (first := first_with_name.setdefault(name, checked.path)) != checked.path:
                    checked.add_fault(
                        f"{first.name} has a Lesson({name!r}) too, so they share their answers. Rename one."
                    )
            print(*(checked.faults + checked.notes or [f"{checked.path.name}: fine"]), sep="\n", flush=True)
            faults += checked.faults
    print(f"Faults: {len(faults)}. Cells count from 1, text cells too." if faults else "No faults.")
    return len(faults)


def notes_on(path: Path) -> Iterator[str]:
    """What is worth knowing about a notebook that works."""
    if path.read_bytes().startswith(b"\xef\xbb\xbf"):
        yield "JupyterLab, Binder and a hub cannot open it. Save it as UTF-8 with no byte-order mark."
    yield from translating.gaps(path)


def _check_notebook(path: Path) -> Checked:
    checked = Checked(path)
    try:
        notebook_file.read(path)
    except ValueError as error:
        checked.add_fault(str(error))
        return checked
    if lessons.is_lab_only(path) and not find_spec("pandas"):
        checked.notes.append(
            f"{path.name}: skipped, as it is for JupyterLab only and pandas is not installed"
        )
        return checked
    _run(checked)
    for cell, name in handouts.broken_links(path):
        checked.add_fault(f"it links to {name}, which is not in this folder", cell)
    for fault in translating.faults(path):
        checked.add_fault(fault)
    checked.notes += [f"{path.name}: {note}" for note in notes_on(path)]
    return checked


def _run(checked: Checked) -> None:
    path, cell = checked.path, None
    command = [sys.executable, "-P", "-m", "numdino.app.check_notebook", path.name, str(DRAWS)]
    unfinished = f"it runs for over {SECONDS} seconds"
    with tempfile.TemporaryFile() as output:
        with suppress(subprocess.TimeoutExpired):
            nothing = subprocess.DEVNULL
            subprocess.run(
                command, cwd=path.parent, stdin=nothing, stdout=output, stderr=nothing, timeout=SECONDS
            )
            unfinished = "Python crashes or exits"
        output.seek(0)
        for kind, content in map(json.loads, output):
            if kind == "done":
                return
            if kind == "cell":
                cell = content
            elif kind == "lesson":
                checked.lesson_names.append(content)
            else:
                checked.add_fault(content, cell)
    checked.add_fault(unfinished, cell)
