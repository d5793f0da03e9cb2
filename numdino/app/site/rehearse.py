"""Runs inside Pyodide while the site is built: tries a notebook there, and packs Python up."""

import ast
import importlib
import json
import os
import py_compile
import sys
import sysconfig
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

WORK = Path("/work")
PACKAGES = WORK / "packages"
OWN = Path("/own")
"""The author's folder of notebooks."""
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
    return {file: _missing(_needs(shell, _cells(file))[0]) for file in files}


def try_notebook(file: str) -> dict[str, Any]:
    """Run its cells. Return the modules that it lacks, any other error, the files that it imported, and those
    of the author's that it uses."""
    shell, cells = _shell(), _cells(file)
    modules, paths = _needs(shell, cells)

    def note_reading(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(arguments[0], int) and not arguments[2] & os.O_WRONLY:
            paths.add(os.path.abspath(os.fsdecode(arguments[0])))

    sys.addaudithook(note_reading)
    missing = _missing(modules)
    cell, error = (0, None) if missing else _first_error(shell, cells)
    if isinstance(error, ModuleNotFoundError):
        missing = [(error.name or str(error)).partition(".")[0]]
    elif not missing:
        widgets = importlib.import_module("internals").live_widgets()
        missing = _missing({module for widget in widgets for module in getattr(widget, "imports_later", ())})
    return {
        "missing": missing,
        "error": error and f"stops in cell {cell} with {type(error).__name__}: {error}",
        "own_files": sorted(filter(None, map(_own_file, list(paths)))),
        "imported": [str(getattr(module, "__file__", "")) for module in list(sys.modules.values())],
    }


def _shell() -> Any:
    sys.dont_write_bytecode, sys.pycache_prefix = False, str(WORK / "bytecode")
    sys.path.append(str(PACKAGES))
    shell = importlib.import_module("internals").pyodide_kernel_without_browser()
    # As python-worker.js does for a page.
    os.chdir(OWN)
    sys.path[:] = [*filter(None, sys.path), str(OWN)]
    return shell


def _cells(file: str) -> dict[int, str]:
    return dict(json.loads((WORK / "notebooks" / file).read_text(encoding="utf-8")))


def _first_error(shell: Any, cells: dict[int, str]) -> tuple[int, BaseException | None]:
    for number, code in cells.items():
        result = shell.run_cell(code)
        if error := result.error_before_exec or result.error_in_exec:
            return number, error
    return 0, None


def _needs(shell: Any, cells: dict[int, str]) -> tuple[set[str], set[str]]:
    """The modules and the paths that are named in the cells, and in the author's modules that they name."""
    sources: list[str | bytes] = [shell.transform_cell(code) for code in cells.values()]
    modules: set[str] = set()
    paths: set[str] = set()
    for source in sources:
        try:
            nodes = list(ast.walk(ast.parse(source)))
        except (SyntaxError, ValueError):
            continue
        paths |= {n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)}
        for module in {name.partition(".")[0] for name in _named(nodes)} - modules:
            modules.add(module)
            for path in (*OWN.glob(f"{module}.py"), *OWN.glob(f"{module}/**/*.py")):
                if _origin(module).startswith(f"{OWN}/"):
                    paths.add(str(path))
                    sources.append(path.read_bytes())
    return modules, paths


def _own_file(path: str) -> str | None:
    """Its path from the author's folder, if it is a file there and is not hidden."""
    with suppress(ValueError):
        inside = Path(os.path.normpath(OWN / path)).relative_to(OWN)
        is_hidden = any(part.startswith(".") for part in inside.parts)
        if not is_hidden and inside.suffix != ".ipynb" and os.path.isfile(OWN / inside):
            return str(inside)
    return None


def _named(nodes: list[ast.AST]) -> Iterator[str]:
    """The modules that code can come to import, also in functions that it has not called yet."""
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
    return sorted(top for top in tops if top not in sys.modules and not _origin(top))


def _origin(module: str) -> str:
    """Where it would be imported from. Empty if it cannot be."""
    try:
        spec = find_spec(module)
    except (ModuleNotFoundError, ValueError):
        # Pyodide raises the first for the parts of the standard library that it ships apart.
        return ""
    return (spec.origin or next(iter(spec.submodule_search_locations or ()), module)) if spec else ""


def compile_wheels(*files: str) -> None:
    """Put bytecode in place of each wheel's source, which a visitor's device would compile on every visit."""
    for file in files:
        with zipfile.ZipFile(WORK / "python" / file) as wheel:
            contents = {name: wheel.read(name) for name in wheel.namelist()}
        for name in [name for name in contents if name.endswith(".py")]:
            # A package may hold a template or an example that is not valid Python.
            with suppress(py_compile.PyCompileError):
                contents[f"{name}c"] = _bytecode(contents[name], f"{sysconfig.get_path('purelib')}/{name}")
                del contents[name]
        write_archive(WORK / "python" / file, contents)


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
    write_archive(WORK / "python" / "python_stdlib.zip", zipped)
    write_archive(WORK / "python" / "lessons.zip", unpacked)


def write_archive(path: Path, files: dict[str, bytes]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            # With no date, the same files make the same archive, and a visitor's copy stays good.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)


def _file(origin: str, name: str, content: bytes, imported: set[str]) -> tuple[str, bytes]:
    if not (name.endswith(".py") and f"{origin}/{name}" in imported):
        return name, content
    return f"{name}c", _bytecode(content, name)


def _bytecode(content: bytes, name: str) -> bytes:
    source, compiled = Path("/tmp/module.py"), Path("/tmp/module.pyc")
    source.write_bytes(content)
    undated = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(str(source), str(compiled), dfile=name, doraise=True, invalidation_mode=undated)
    return compiled.read_bytes()
