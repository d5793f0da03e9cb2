"""Python for the browser: Pyodide, the packages that all pages share, and those that only some need."""

import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import markupsafe
from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

import numdino
from numdino import notebook_file
from numdino.app import internals
from numdino.app.site.distribution import LOCK, Distribution
from numdino.app.site.rehearse import write_archive
from numdino.widgets.course import folder as course_folder

# The kernel fetches each of these from another host unless it is told that Pyodide has loaded them.
PRELOADED = ["micropip", "piplite", "sqlite3", "ipykernel", "comm", "pyodide_kernel", "jedi", "ipython"]
INTERPRETER = ["pyodide.js", "pyodide.asm.js", "pyodide.asm.wasm"]
# In the versions installed here, so that they match the widgets' JavaScript, which is copied from here.
_AS_INSTALLED = ["anywidget", "comm", "ipywidgets", "polib", "psygnal", "typing_extensions"]
_AS_INSTALLED += ["charset_normalizer", "et_xmlfile", "openpyxl", "segno"]  # for the teacher's page
_AS_INSTALLED += ["latex2mathml", "mistune"]  # for the text of questions
# The teacher's page works without its charts, and has them where it can.
_OPTIONAL = {"/numdino/widgets/teacher/corner.py": "matplotlib"}
# The package with the author's modules and data files, and its folder. python-worker.js knows this name.
_OWN_FILES = "own-files"
_LONGEST_STEP = 15 * 60
_HERE = Path(__file__).parent


@dataclass
class Rehearsal:
    """What came of trying a notebook in Pyodide."""

    packages: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    error: str | None = None

    @property
    def why_left_out(self) -> str | None:
        if self.missing:
            return f"needs {' and '.join(self.missing)}, which the site does not hold"
        return self.error


def require_node() -> None:
    if not (shutil.which("npm") and shutil.which("node")):
        raise OSError("building the site needs Node.js, for npm to fetch Pyodide. Install it and try again.")


def fetch_pyodide(work: Path) -> Path:
    """npm has the interpreter and the standard library, and none of the distribution's packages."""
    _run("fetch Pyodide", [shutil.which("npm") or "npm", "pack", f"pyodide@{PYODIDE_VERSION}"], work)
    folder = work / "npm"
    folder.mkdir()
    with tarfile.open(work / f"pyodide-{PYODIDE_VERSION}.tgz") as archive:
        for member in archive:
            if member.isfile() and (content := archive.extractfile(member)):
                (folder / Path(member.name).name).write_bytes(content.read())
    return folder


class Runtime:
    """`read`, `rehearse` each notebook, `finish`. The site takes `interpreter` and `python`, two folders."""

    def __init__(
        self, work: Path, notebooks: Path, kernel_wheels: Path, distribution: Distribution | None
    ) -> None:
        self._work, self._folder, self._distribution = work, notebooks.resolve(), distribution
        self.own_files: set[str] = set()
        """Those beside the notebooks that the pages import or read, as paths from their folder."""
        self._held: dict[str, Any] = {}
        self._imported: set[str] = set()
        self.interpreter, self.python = work / "pyodide", work / "python"
        npm = fetch_pyodide(work)
        lock = json.loads((npm / LOCK).read_text(encoding="utf-8"))
        self._info = lock["info"]
        self._pyodides_modules = {name for entry in lock["packages"].values() for name in entry["imports"]}
        if distribution and distribution.abi != self._info["abi_version"]:
            raise ValueError(
                f"that distribution is not one of Pyodide {PYODIDE_VERSION}, which the site runs, "
                f"but of {distribution.version}."
            )
        for folder in (self.interpreter, self.python, work / "notebooks"):
            folder.mkdir()
        for name in INTERPRETER:
            shutil.copy(npm / name, self.interpreter)
        for script in (_HERE / "rehearse.js", _HERE / "rehearse.py", internals.__file__):
            shutil.copy(script, work)
        # Empty until `finish`. Each rehearsal loads it as a page does, so what that imports is compiled too.
        ZipFile(self.python / "lessons.zip", "w").close()
        _gather_packages(work / "packages", lock["packages"], kernel_wheels)
        # A browser cannot list the notebooks, nor run one aside to learn its answers.
        inside = course_folder.SNAPSHOT.relative_to(Path(numdino.__file__).parent.parent)
        (work / "packages" / inside).write_bytes(course_folder.snapshot(notebooks))

    def read(self, notebooks: list[Path]) -> dict[str, list[str]]:
        """By file name, the modules that a notebook names and Pyodide lacks. Pyodide takes seconds to start,
        so one start reads all."""
        for notebook in notebooks:
            cells = list(notebook_file.cells_to_run(notebook_file.read(notebook)))
            (self._work / "notebooks" / notebook.name).write_text(json.dumps(cells), encoding="utf-8")
        return dict(self._call("read_notebooks", [notebook.name for notebook in notebooks], ["lessons"]))

    def rehearse(self, notebook: Path, lacking: list[str]) -> Rehearsal:
        """Try a notebook with the packages for what it lacks, and again with any more that it needs."""
        packages = sorted(self._fetch(lacking))
        if lacking and not packages:
            return self._lacking(lacking)
        while True:
            result = self._call("try_notebook", [notebook.name], ["lessons", *packages])
            found = self._fetch(result["missing"]) - set(packages)
            if not found:
                break
            packages += sorted(found)
        if result["missing"]:
            return self._lacking(result["missing"])
        if result["error"]:
            return Rehearsal(error=result["error"])
        self._imported.update(result["imported"])
        self.own_files.update(result["own_files"])
        optional = [name for file, name in _OPTIONAL.items() if f"/work/packages{file}" in result["imported"]]
        packages += sorted(self._fetch(optional) - set(packages))
        return Rehearsal(packages + [_OWN_FILES] * bool(result["own_files"]))

    def _lacking(self, modules: list[str]) -> Rehearsal:
        if unknown := " and ".join(name for name in modules if name not in self._pyodides_modules):
            return Rehearsal(error=f"imports {unknown}, found neither beside it nor among Pyodide's packages")
        return Rehearsal(missing=modules)

    def with_dependencies(self, packages: list[str]) -> list[str]:
        names = list(packages)
        for name in names:
            names += [other for other in self._held[name]["depends"] if other not in names]
        return names

    def files_of(self, names: list[str]) -> list[str]:
        """The files in `python` that a page with these packages loads."""
        return [LOCK, "python_stdlib.zip", "lessons.zip", *(self._held[name]["file_name"] for name in names)]

    def finish(self) -> None:
        (self._work / "imported.json").write_text(json.dumps(sorted(self._imported)), encoding="utf-8")
        self._call("pack", [], [])
        if self.own_files:
            files = {
                f"{_OWN_FILES}/{name}": (self._folder / name).read_bytes() for name in sorted(self.own_files)
            }
            write_archive(archive := self.python / f"{_OWN_FILES}.zip", files)
            self._held[_OWN_FILES] = _entry(_OWN_FILES, archive)
        self._write_lock()

    def _fetch(self, modules: list[str]) -> set[str]:
        """The packages that hold these modules, as far as the distribution has them."""
        if self._distribution is None:
            return set()
        packages = set(filter(None, map(self._distribution.provider, modules)))
        before = set(self._held)
        for name in sorted(packages):
            self._distribution.fetch(name, self.python, self._held)
        new = (entry for name, entry in self._held.items() if name not in before)
        if wheels := {entry["file_name"]: entry for entry in new if entry["file_name"].endswith(".whl")}:
            self._call("compile_wheels", list(wheels), [])
            for file, entry in wheels.items():
                entry["sha256"] = _sha256(self.python / file)
        return packages

    def _write_lock(self) -> None:
        # Only what the site holds is listed, so Pyodide has no reason to look anywhere else.
        lessons = _entry("lessons", self.python / "lessons.zip")
        lock = {"info": self._info, "packages": self._held | {"lessons": lessons}}
        (self.python / LOCK).write_text(json.dumps(lock), encoding="utf-8")

    def _call(self, function: str, arguments: list[str], packages: list[str]) -> Any:
        self._write_lock()
        command = [shutil.which("node") or "node", "rehearse.js", str(self._folder), function]
        command += [json.dumps(arguments), *packages]
        _run(f"run {', '.join(arguments) or function} in Pyodide", command, self._work)
        return json.loads((self._work / "result.json").read_text(encoding="utf-8"))


def _gather_packages(folder: Path, known: dict[str, Any], kernel_wheels: Path) -> None:
    # IPython comes in the version that this Pyodide, and so its kernel, was released with.
    entries = [known[name.replace("_", "-")] for name in ["ipython", *known["ipython"]["depends"]]]
    wanted = [f"{e['name']}=={e['version']}" for e in entries if e["package_type"] == "package"]
    wanted += [f"{name}=={version(name)}" for name in _AS_INSTALLED]
    for name in ("pyodide_kernel", "ipykernel"):
        wanted += map(str, kernel_wheels.glob(f"{name}-*.whl"))
    # The kernel's wheel claims a Python older than the one that it is shipped for.
    pure = ["--only-binary=:all:", "--platform=any", "--ignore-requires-python"]
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-compile", f"--target={folder}"]
    _run("fetch the Python packages", [*install, *pure, *wanted], folder.parent)
    for unused in ("bin", "etc", "share", "anywidget/labextension", "anywidget/nbextension"):
        shutil.rmtree(folder / unused, ignore_errors=True)
    # pip records where each local wheel lay, which is nobody else's business.
    for record in [*folder.glob("*.dist-info/direct_url.json"), *folder.glob("*.dist-info/RECORD")]:
        record.unlink()
    internals.trim_pyodide_kernel(folder)
    # MarkupSafe has no pure wheel, but works without its compiled part.
    compiled = shutil.ignore_patterns("__pycache__", "_speedups*")
    shutil.copytree(Path(markupsafe.__file__).parent, folder / "markupsafe", ignore=compiled)
    ours = Path(numdino.__file__).parent
    shutil.copytree(
        ours, folder / "numdino", ignore=shutil.ignore_patterns("__pycache__", "app", "notebooks", "*.po")
    )


def _entry(name: str, archive: Path) -> dict[str, Any]:
    return {
        "name": name,
        "version": "0",
        "file_name": archive.name,
        "sha256": _sha256(archive),
        "install_dir": "site",
        "package_type": "package",
        "imports": [],
        "depends": [],
    }


def _sha256(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def _run(purpose: str, command: list[str], folder: Path) -> None:
    try:
        done = subprocess.run(
            command, cwd=folder, capture_output=True, text=True, errors="replace", timeout=_LONGEST_STEP
        )
    except subprocess.TimeoutExpired:
        raise OSError(f"could not {purpose} within {_LONGEST_STEP // 60} minutes.") from None
    if done.returncode:
        raise OSError(f"could not {purpose}:\n{done.stderr.strip()[-2000:]}")
