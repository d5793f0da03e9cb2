"""Where the notebooks are, and copies of them for editing."""

import shutil
from contextlib import suppress
from pathlib import Path

from numdino import notebook_file

_PACKAGE = Path(__file__).resolve().parent.parent


def packaged() -> Path:
    """Our own notebooks: inside the package once installed, beside it in a checkout."""
    installed = _PACKAGE / "notebooks"
    return installed if installed.is_dir() else _PACKAGE.parent / "notebooks"


def notebooks(folder: Path) -> list[Path]:
    return notebook_file.in_folder(folder)


def pages(folder: Path) -> list[Path]:
    """The notebooks that a server or a site shows."""
    return [path for path in notebooks(folder) if not is_lab_only(path)]


def is_lab_only(notebook: Path) -> bool:
    # A damaged notebook stays a page, so that whoever opens it is told why it fails.
    with suppress(ValueError):
        return bool(notebook_file.settings(notebook_file.read(notebook)).get("lab_only"))
    return False


def choose(folder: Path | None) -> Path:
    """The folder to publish: the educator's, once it is seen to hold notebooks, or else ours."""
    if folder is None:
        return packaged()
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. Make one with: numdino copy {folder}")
    if not notebooks(folder):
        raise ValueError(f"{folder} holds no notebook. Put ours there with: numdino copy {folder}")
    return folder.resolve()


def copy(folder: Path) -> tuple[list[Path], list[Path]]:
    """Copy our notebooks into a folder. Return the files written, and those kept because they were there."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file, and the notebooks need a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    written, kept = [], []
    for notebook in notebooks(packaged()):
        target = folder / notebook.name
        try:
            with notebook.open("rb") as original, target.open("xb") as duplicate:
                shutil.copyfileobj(original, duplicate)
        except FileExistsError:
            kept.append(target)
        else:
            written.append(target)
    return written, kept


def version(folder: Path) -> tuple[tuple[str, int], ...]:
    """A value that changes when the folder's files are edited, or in a checkout numdino's own."""
    files = [path for path in folder.glob("*") if not path.name.startswith((".", "__"))]
    if packaged().parent != _PACKAGE:
        files += [path for path in _PACKAGE.rglob("*.*") if path.suffix != ".pyc"]
    stamps = []
    for path in sorted(files):
        # An editor's temporary file can be gone by now.
        with suppress(OSError):
            stamps.append((path.name, path.stat().st_mtime_ns))
    return tuple(stamps)
