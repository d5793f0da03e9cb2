"""Runs inside Pyodide while the site is built: tries a notebook there, and packs Python up."""

import ast
import importlib
import json
import py_compile
import sys
import zipfile
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

WORK = Path("/work")
PACKAGES = WORK / "packages"
# A lesson's charts are drawn only once a visitor is there, so running its cells does not show that it needs
# these. A name in its code does.
_NEEDED_BY_NAME = {"charts": "matplotlib", "chart": "matplotlib", "simulate": "numpy"}
# These read files of their own, so they are unpacked. Unpacking the others too would take a visitor seconds.
_UNPACKED = ("numdino/", "anywidget/", "latex2mathml/")


def call_with_json(name: str, arguments: str) -> str:
    return json.dumps(globals()[name](*json.loads(arguments)))


def read_notebooks(*files: str) -> dict[str, list[str]]:
    """For each notebook, the modules that its code names and Pyodide lacks. No cell is run."""
    shell = _shell()
    return {file: _missing_by_name(shell, _sources(file)) for file in files}


def try_notebook(file: str) -> dict[str, Any]:
    """Run its cells. Return the modules that it lacks, any other error, and the files that it imported."""
    shell, sources = _shell(), _sources(file)
    missing = _missing_by_name(shell, sources)
    error = None if missing else _first_error(shell, sources)
    if isinstance(error, ModuleNotFoundError):
        missing = [(error.name or str(error)).partition(".")[0]]
    elif not missing:
        widgets = importlib.import_module("internals").live_widgets()
        missing = _missing({module for widget in widgets for module in getattr(widget, "imports_later", ())})
    return {
        "missing": missing,
        "error": error and f"{type(error).__name__}: {error}",
        "imported": [str(getattr(module, "__file__", "")) for module in list(sys.modules.values())],
    }


def _shell() -> Any:
    sys.dont_write_bytecode, sys.pycache_prefix = False, str(WORK / "bytecode")
    sys.path.append(str(PACKAGES))
    return importlib.import_module("internals").pyodide_kernel_without_browser()


def _sources(file: str) -> list[str]:
    cells = json.loads((WORK / "notebooks" / file).read_text(encoding="utf-8"))
    return [code for _number, code in cells]


def _missing_by_name(shell: Any, sources: list[str]) -> list[str]:
    return _missing({module for source in sources for module in _named(shell.transform_cell(source))})


def _first_error(shell: Any, sources: list[str]) -> BaseException | None:
    results = map(shell.run_cell, sources)
    return next(filter(None, (result.error_before_exec or result.error_in_exec for result in results)), None)


def _named(source: str) -> Iterator[str]:
    """The modules that a cell's code can come to import, also in functions that it has not called yet."""
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except SyntaxError:
        return
    # What is imported inside `try` is not needed. If it is used all the same, running the cell shows that.
    tried = {inner for node in nodes if isinstance(node, ast.Try) for inner in ast.walk(node)}
    for node in nodes:
        if isinstance(node, ast.Import) and node not in tried:
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node not in tried and node.module:
            yield node.module
        elif isinstance(node, ast.Attribute):
            names = (node.attr, getattr(node.value, "id", ""))
            yield from (_NEEDED_BY_NAME[name] for name in names if name in _NEEDED_BY_NAME)


def _missing(modules: set[str]) -> list[str]:
    tops = {module.partition(".")[0] for module in modules}
    return sorted(top for top in tops if top not in sys.modules and not _is_held(top))


def _is_held(module: str) -> bool:
    try:
        return find_spec(module) is not None
    except ModuleNotFoundError:
        # Pyodide raises this for the parts of the standard library that it ships apart.
        return False


def pack() -> None:
    """Write the two archives. Whatever a page imported goes in as bytecode, which only this Python can
    write: compiling it anew would be most of each visitor's wait."""
    imported = set(json.loads((WORK / "imported.json").read_text(encoding="utf-8")))
    library = next(entry for entry in sys.path if entry.endswith(".zip"))
    with zipfile.ZipFile(library) as archive:
        zipped = dict(_file(library, name, archive.read(name), imported) for name in archive.namelist())
    unpacked: dict[str, bytes] = {}
    for path in sorted(path for path in PACKAGES.rglob("*") if path.is_file()):
        name, content = _file(str(PACKAGES), str(path.relative_to(PACKAGES)), path.read_bytes(), imported)
        if name.startswith(_UNPACKED) or name.endswith(".dist-info/METADATA"):
            unpacked[name] = content
        else:
            # The licences go aside, where Python does not take their folder for the package's record.
            zipped[f"licences/{name}" if ".dist-info/" in name else name] = content
    for name, files in (("python_stdlib.zip", zipped), ("lessons.zip", unpacked)):
        with zipfile.ZipFile(WORK / "python" / name, "w") as archive:
            for file, content in files.items():
                # With no date, the same files make the same archive, and a visitor's copy stays good.
                archive.writestr(zipfile.ZipInfo(file), content, zipfile.ZIP_DEFLATED)


def _file(origin: str, name: str, content: bytes, imported: set[str]) -> tuple[str, bytes]:
    if not (name.endswith(".py") and f"{origin}/{name}" in imported):
        return name, content
    source, compiled = Path("/tmp/module.py"), Path("/tmp/module.pyc")
    source.write_bytes(content)
    undated = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(str(source), str(compiled), dfile=name, doraise=True, invalidation_mode=undated)
    return f"{name}c", compiled.read_bytes()
