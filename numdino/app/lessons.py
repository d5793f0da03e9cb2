"""Where the notebooks are, and copies of them for editing."""

import json
import math
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from numdino import notebook_file

START = "start.ipynb"
_PACKAGE = Path(__file__).resolve().parent.parent
packaged = notebook_file.packaged


def notebooks(folder: Path) -> list[Path]:
    return notebook_file.in_folder(folder)


def pages(folder: Path) -> list[Path]:
    """The notebooks that a server or a site shows."""
    return [path for path in notebooks(folder) if not is_lab_only(path)]


def is_lab_only(notebook: Path) -> bool:
    return bool(_settings(notebook).get("lab_only"))


def home(pages: Iterable[Path]) -> Path | None:
    """The start page, or with none the first in the course's order."""

    def rank(path: Path) -> tuple[bool, float, str]:
        place = _settings(path).get("place")
        return path.name != START, place if isinstance(place, int | float) else math.inf, path.name

    return min(pages, key=rank, default=None)


def _settings(notebook: Path) -> dict[str, Any]:
    # A damaged notebook stays a page, so that whoever opens it is told why it fails.
    with suppress(ValueError):
        return notebook_file.settings(notebook_file.read(notebook))
    return {}


def in_sub_folders(folder: Path) -> list[Path]:
    """Notebooks one or two folders down, where an author may expect them to be served."""
    found = (*folder.glob("[!.]*/[!.]*.ipynb"), *folder.glob("[!.]*/[!.]*/[!.]*.ipynb"))
    return sorted(path for path in found if not is_lab_only(path))


def why_not_served(notebook: Path, folder: Path) -> str:
    name = notebook.relative_to(folder).as_posix()
    return f"{name}: a notebook in a sub-folder is not served. Move it up, into {folder}"


def choose(folder: Path | None) -> Path:
    """The folder to publish: the educator's, once it is seen to hold notebooks, or else ours."""
    if folder is None:
        return packaged()
    if folder.is_file():
        raise ValueError(f"{folder} is a file. Name its folder: {folder.parent}")
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. Make one with: numdino copy {folder}")
    if not notebooks(folder) and (below := in_sub_folders(folder)):
        raise ValueError(why_not_served(below[0], folder))
    if not notebooks(folder):
        raise ValueError(f"{folder} holds no notebook. Put ours there with: numdino copy {folder}")
    return folder.resolve()


def copy(folder: Path, lang: str = "en") -> tuple[list[Path], list[Path]]:
    """Copy our notebooks into a folder. Return the files written, and those kept because they were there."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file, and the notebooks need a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    written, kept = [], []
    for notebook in notebooks(packaged()):
        target = folder / notebook.name
        try:
            content = _in_language(notebook, lang)
            with target.open("xb") as duplicate:
                duplicate.write(content)
        except FileExistsError:
            kept.append(target)
        else:
            written.append(target)
    return written, kept


def _in_language(path: Path, lang: str) -> bytes:
    from numdino.words.notebooks import translated

    english = notebook_file.read(path)
    if (notebook := translated(path, english, lang)) is english:
        return path.read_bytes()
    for cell in notebook["cells"]:
        cell["source"] = cell["source"].splitlines(keepends=True)
    return f"{json.dumps(notebook, ensure_ascii=False, indent=1, sort_keys=True)}\n".encode()


def version(folder: Path) -> tuple[tuple[str, int], ...]:
    """A value that changes when the folder's files are edited, or in a checkout numdino's own."""
    return _stamps(str(path) for path in folder.glob("[!.]*") if path.name != "__pycache__") + code_version()


def code_version() -> tuple[tuple[str, int], ...]:
    """In a checkout, a value that changes when numdino's own files are edited."""
    folders = () if packaged().parent == _PACKAGE else os.walk(_PACKAGE)
    sources = ((folder, names) for folder, _below, names in folders if not folder.endswith("__pycache__"))
    return _stamps(os.path.join(folder, name) for folder, names in sources for name in names)


def _stamps(files: Iterable[str]) -> tuple[tuple[str, int], ...]:
    stamps = []
    for file in sorted(files):
        # An editor's temporary file can be gone by now.
        with suppress(OSError):
            stamps.append((file, os.stat(file).st_mtime_ns))
    return tuple(stamps)
