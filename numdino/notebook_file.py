"""The one reader of notebooks, so that a file is listed, served, checked and published the same way.

The server, its kernels and Pyodide all import this, so it imports nbformat only for an old notebook.
"""

import json
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from numdino.language import _, best_language, in_language

Notebook = dict[str, Any]


def packaged() -> Path:
    """Our own notebooks: inside the package once installed, beside it in a checkout."""
    package = Path(__file__).resolve().parent
    return package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"


def in_folder(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*.ipynb") if not path.name.startswith("."))


def read(path: Path) -> Notebook:
    """Its JSON in format 4. Each cell has `metadata`, and its `source` as one text. Or a ValueError."""
    try:
        notebook: Notebook = json.loads(path.read_bytes())
        if notebook.get("nbformat", 4) != 4:
            import nbformat

            notebook = nbformat.reads(json.dumps(notebook), as_version=4)
        notebook["metadata"] = metadata = dict(notebook.get("metadata", {}))
        if "numdino" in metadata:
            metadata["numdino"] = dict(metadata["numdino"])
        for cell in notebook["cells"]:
            cell.update(cell_type=str(cell["cell_type"]), metadata=dict(cell.get("metadata", {})))
            cell["source"] = "".join(cell["source"])
    except Exception as error:  # nbformat has errors of its own
        cause = f"it has no {error}" if isinstance(error, KeyError) else error
        raise ValueError(f"it cannot be read as a notebook ({cause})") from None
    return notebook


def settings(notebook: Notebook) -> dict[str, Any]:
    """Its metadata under `numdino`."""
    return dict(notebook["metadata"].get("numdino", {}))


def title(notebook: Notebook) -> str:
    """The title in its metadata, or else its first heading. Empty if it has neither."""
    given, heading = title_and_heading(notebook)
    # In a copy of ours, an educator changes the heading and never sees the metadata.
    is_outdated = _our_headings(str(settings(notebook).get("lang"))).get(given, heading) != heading
    return (heading or given) if is_outdated else (given or heading)


def title_and_heading(notebook: Notebook) -> tuple[str, str]:
    prose = "\n".join(cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "markdown")
    heading = re.search(r"(?m)^# +(.+)", prose)
    return str(notebook["metadata"].get("title") or "").strip(), heading[1].strip() if heading else ""


@cache
def _our_headings(lang: str = "") -> dict[str, str]:
    """By their titles, in English and in that language."""
    if not lang:
        return dict(title_and_heading(read(path)) for path in in_folder(packaged()))
    with in_language(best_language([lang]) or "en"):
        return _our_headings() | {_(given): _(heading) for given, heading in _our_headings().items()}


def has_tag(cell: dict[str, Any], tag: str) -> bool:
    return tag in (cell["metadata"].get("tags") or ())


def cells_to_run(notebook: Notebook) -> Iterator[tuple[int, str]]:
    """The code that a page runs, each with the number of its cell. All cells count, from 1."""
    for number, cell in enumerate(notebook["cells"], 1):
        if cell["cell_type"] == "code" and not has_tag(cell, "skip-execution"):
            yield number, cell["source"]


def name_cells(shell: Any, notebook: str, cells: Iterable[tuple[int, str]]) -> None:
    """Have IPython's `shell` file each cell's code as "NOTEBOOK, cell N", which tracebacks then show."""
    waiting, usual = list(cells), shell.compile.get_code_name

    def name(code: str, transformed: str, count: int) -> str:
        for cell in waiting:
            if cell[1] == code:
                waiting.remove(cell)
                return f"{notebook}, cell {cell[0]}"
        return str(usual(code, transformed, count))

    shell.compile.get_code_name = name
