"""The one reader of notebooks, so that a file is listed, served, checked and published the same way.

The server, its kernels and Pyodide all import this, so it imports nbformat only for an old notebook.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Notebook = dict[str, Any]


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


def has_tag(cell: dict[str, Any], tag: str) -> bool:
    return tag in (cell["metadata"].get("tags") or ())


def cells_to_run(notebook: Notebook) -> Iterator[tuple[int, str]]:
    """The code that a page runs, each with the number of its cell. All cells count, from 1."""
    for number, cell in enumerate(notebook["cells"], 1):
        if cell["cell_type"] == "code" and not has_tag(cell, "skip-execution"):
            yield number, cell["source"]
