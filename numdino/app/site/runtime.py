"""Python for the browser: Pyodide, and one archive of every package that the pages may import."""

import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
import zipfile
from importlib.metadata import version
from pathlib import Path
from typing import Any

import markupsafe
from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

import numdino

# The kernel fetches each of these from another host unless Pyodide is told to load it first.
PRELOADED = ["micropip", "piplite", "sqlite3", "ipykernel", "comm", "pyodide_kernel", "jedi", "ipython"]
# In the versions installed here, so that they match the widgets' JavaScript, which is copied from here.
_AS_INSTALLED = ["anywidget", "comm", "ipywidgets", "polib", "psygnal", "typing_extensions"]
_AS_INSTALLED += ["et_xmlfile", "openpyxl", "segno"]  # for the teacher's workbooks and QR code
_AS_INSTALLED += ["latex2mathml", "mistune"]  # for the text of questions
_PYODIDE_FILES = ["pyodide.js", "pyodide.asm.js", "pyodide.asm.wasm"]
_HERE = Path(__file__).parent


def require_node() -> None:
    if not (shutil.which("npm") and shutil.which("node")):
        raise OSError("building the site needs Node.js, for npm to fetch Pyodide. Install it and try again.")


def assemble(target: Path, kernel_wheels: Path, notebooks: list[Path], work: Path) -> dict[str, str]:
    """Fill `target`, and try each notebook in it. Return why, for each one that cannot run there."""
    pyodide = _fetch_pyodide(work)
    lock = json.loads((pyodide / "pyodide-lock.json").read_text(encoding="utf-8"))
    _gather_packages(work / "packages", lock["packages"], kernel_wheels)
    failures = _rehearse(work, notebooks)

    target.mkdir(parents=True)
    for name in _PYODIDE_FILES:
        shutil.copyfile(pyodide / name, target / name)
    shutil.move(work / "python_stdlib.zip", target)
    shutil.move(work / "packages.zip", target)
    zipfile.ZipFile(target / "nothing.zip", "w").close()
    # The archive holds what the kernel asks for by name. It runs without sqlite3 and jedi, which only serve
    # IPython's history and completion.
    lock["packages"] = {"lessons": _entry("lessons", target / "packages.zip", [])} | {
        name.replace("_", "-"): _entry(name, target / "nothing.zip", ["lessons"]) for name in PRELOADED
    }
    (target / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")
    return failures


def _fetch_pyodide(work: Path) -> Path:
    _run("fetch Pyodide", [shutil.which("npm") or "npm", "pack", f"pyodide@{PYODIDE_VERSION}"], work)
    folder = work / "pyodide"
    folder.mkdir()
    with tarfile.open(work / f"pyodide-{PYODIDE_VERSION}.tgz") as archive:
        for member in archive:
            if member.isfile() and (content := archive.extractfile(member)):
                (folder / Path(member.name).name).write_bytes(content.read())
    return folder


def _gather_packages(folder: Path, known: dict[str, Any], kernel_wheels: Path) -> None:
    # IPython comes in the version that this Pyodide, and so its kernel, was released with.
    names = ["ipython", "micropip", *known["ipython"]["depends"]]
    entries = [known[name.replace("_", "-")] for name in names]
    wanted = [f"{e['name']}=={e['version']}" for e in entries if e["package_type"] == "package"]
    wanted += [f"{name}=={version(name)}" for name in _AS_INSTALLED]
    for name in ("pyodide_kernel", "piplite", "ipykernel"):
        wanted += map(str, kernel_wheels.glob(f"{name}-*.whl"))
    # The kernel's wheel claims a Python older than the one that it is shipped for.
    pure = ["--only-binary=:all:", "--platform=any", "--ignore-requires-python"]
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-compile", f"--target={folder}"]
    _run("fetch the Python packages", [*install, *pure, *wanted], folder.parent)
    for unused in ("bin", "etc", "share", "anywidget/labextension", "anywidget/nbextension"):
        shutil.rmtree(folder / unused, ignore_errors=True)
    # pip records where each local wheel lay, which is nobody else's business.
    for record in folder.glob("*.dist-info/direct_url.json"):
        record.unlink()
    # MarkupSafe has no pure wheel, but works without its compiled part.
    compiled = shutil.ignore_patterns("__pycache__", "_speedups*")
    shutil.copytree(Path(markupsafe.__file__).parent, folder / "markupsafe", ignore=compiled)
    ours = Path(numdino.__file__).parent
    shutil.copytree(
        ours, folder / "numdino", ignore=shutil.ignore_patterns("__pycache__", "app", "notebooks")
    )


def _rehearse(work: Path, notebooks: list[Path]) -> dict[str, str]:
    (work / "notebooks").mkdir()
    for notebook in notebooks:
        shutil.copyfile(notebook, work / "notebooks" / notebook.name)
    for name in ("rehearse.js", "rehearse.py"):
        shutil.copyfile(_HERE / name, work / name)
    _run("try the notebooks in Pyodide", [shutil.which("node") or "node", "rehearse.js"], work)
    failures: dict[str, str] = json.loads((work / "failures.json").read_text(encoding="utf-8"))
    return failures


def _entry(name: str, archive: Path, depends: list[str]) -> dict[str, Any]:
    return {
        "name": name,
        "version": "0",
        "file_name": archive.name,
        "sha256": hashlib.sha256(archive.read_bytes()).hexdigest(),
        "install_dir": "site",
        "package_type": "package",
        "imports": [],
        "depends": depends,
    }


def _run(purpose: str, command: list[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise OSError(f"could not {purpose}:\n{done.stderr.strip()[-2000:]}")
