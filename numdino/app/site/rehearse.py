"""Runs inside Pyodide while the site is built: finds the notebooks that work there, and packs Python up.

Whatever they imported is packed as bytecode, which only this Python can write. Compiling it anew would be
most of each visitor's wait.
"""

import json
import py_compile
import sys
import zipfile
from pathlib import Path
from typing import Any

WORK = Path("/work")
PACKAGES = WORK / "packages"


def main() -> None:
    sys.dont_write_bytecode = True
    sys.path.append(str(PACKAGES))
    import piplite  # noqa: F401
    import pyodide_kernel

    shell = pyodide_kernel.ipython_shell
    shell.send_comm = lambda *message: None
    shell.kernel._parent_header = {"header": {"msg_id": "rehearsal"}}
    failures = {}
    for notebook in sorted((WORK / "notebooks").iterdir()):
        if failure := _failure(shell, notebook):
            failures[notebook.stem] = failure
    (WORK / "failures.json").write_text(json.dumps(failures), encoding="utf-8")

    imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    files = [path for path in sorted(PACKAGES.rglob("*")) if path.is_file()]
    packages = {str(path.relative_to(PACKAGES)): path.read_bytes() for path in files}
    _pack(WORK / "packages.zip", packages, str(PACKAGES), imported)
    library = next(entry for entry in sys.path if entry.endswith(".zip"))
    with zipfile.ZipFile(library) as archive:
        standard = {name: archive.read(name) for name in archive.namelist()}
    _pack(WORK / "python_stdlib.zip", standard, library, imported)


def _failure(shell: Any, notebook: Path) -> str | None:
    shell.reset()
    for cell in json.loads(notebook.read_text(encoding="utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            result = shell.run_cell("".join(cell["source"]))
            error = result.error_before_exec or result.error_in_exec
            if isinstance(error, ModuleNotFoundError):
                module = error.name or str(error)
                return f"needs {module.partition('.')[0]}, which the site does not hold"
            if error is not None:
                return f"stops with {type(error).__name__}: {error}"
    return None


def _pack(target: Path, files: dict[str, bytes], origin: str, imported: set[str | None]) -> None:
    source, compiled = Path("/tmp/module.py"), Path("/tmp/module.pyc")
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            if name.endswith(".py") and f"{origin}/{name}" in imported:
                source.write_bytes(content)
                py_compile.compile(str(source), str(compiled), dfile=name, doraise=True)
                archive.writestr(f"{name}c", compiled.read_bytes())
            else:
                archive.writestr(name, content)
