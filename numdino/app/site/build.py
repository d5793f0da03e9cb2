"""A folder of plain files that any web host can serve, under any path."""

import hashlib
import json
import os
import re
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
import nbformat
import voici_core
from jupyter_core.paths import jupyter_path
from jupyterlab_server.config import get_federated_extensions
from jupyterlite_pyodide_kernel.constants import PYODIDE_KERNEL_NPM_NAME, PYODIDE_KERNEL_PLUGIN_ID
from voici_core.exporter import VoiciExporter
from voila.configuration import VoilaConfiguration

from numdino import notebook_file
from numdino.app import handouts, internals, lessons, template
from numdino.app.site import runtime
from numdino.app.site.distribution import Distribution
from numdino.app.site.runtime import Rehearsal, Runtime
from numdino.language import LOCALES
from numdino.paper import ready_made
from numdino.words.notebooks import as_page

_EXTENSIONS = ["anywidget", PYODIDE_KERNEL_NPM_NAME]
_HERE = Path(__file__).parent
_MANIFEST = {
    "name": "Number Dinosaur",
    "start_url": "./",
    "display": "standalone",
    "background_color": "#fff8ea",
    "theme_color": "#fff8ea",
    "icons": [{"src": "app-icon.png", "sizes": "512x512", "type": "image/png", "purpose": "any maskable"}],
}


@dataclass(frozen=True)
class _Folders:
    """The site's shared folders, as paths from its root. Each is named for its content, so that a browser
    can keep it for good."""

    front_end: str
    interpreter: str
    python: str


def build(
    folder: Path, target: Path, pyodide: str | None = None, tell: Callable[[str], None] = print
) -> dict[str, Rehearsal]:
    """Build the site from a folder of notebooks, with packages from the distribution at `pyodide`."""
    runtime.require_node()
    distribution = None if pyodide is None else Distribution(pyodide)
    os.environ["JUPYTER_PATH"] = template.search_path()
    notebooks = {path: _read(path) for path in lessons.pages(folder)}
    installed = get_federated_extensions(jupyter_path("labextensions"))
    extensions = [installed[name] for name in _EXTENSIONS]
    kernel_wheels = Path(installed[PYODIDE_KERNEL_NPM_NAME]["ext_path"], "static", "pypi")

    # The target gets a whole site or nothing.
    with tempfile.TemporaryDirectory(prefix="numdino-site-") as name:
        work, site = Path(name), Path(name, "site")
        tell("Fetching Pyodide and working out the answers. A build takes a few minutes.")
        python = Runtime(work, folder, kernel_wheels, distribution)
        lacking, rehearsals = python.read(list(notebooks)), {}
        for number, path in enumerate(notebooks, 1):
            tell(f"Trying {path.name} ({number} of {len(notebooks)})")
            rehearsals[path.stem] = python.rehearse(path, lacking[path.name])
        pages = {path.stem: path for path in notebooks if not rehearsals[path.stem].why_left_out}
        if not pages:
            reasons = "; ".join(f"{name} {result.why_left_out}" for name, result in rehearsals.items())
            raise ValueError(f"no notebook in {folder} runs in a browser: {reasons}")
        if python.own_files:
            tell(f"The pages use these files, so they are public too: {', '.join(sorted(python.own_files))}")
        tell("Writing the site")
        python.finish()
        shared = (_front_end(work, extensions), python.interpreter, python.python)
        folders = _Folders(*(_move_into(site, each) for each in shared))
        _copy_handouts(folder, site)
        _add_offline_files(site)
        if "teacher" in pages:
            _add_printables(site)

        config = _page_config(extensions, folders)
        # Notices, and pages that need no more than the others have loaded, are kept for offline use too.
        light = [name for name in rehearsals if name not in pages or not rehearsals[name].packages]
        for_prose = internals.prose_chunks(site / folders.front_end / "voici")
        keep = ["./", "_offline.html", "manifest.json", "app-icon.png"]
        keep += [path.relative_to(site).as_posix() for path in for_prose]
        keep += [f"{quote(name)}.html" for name in light]
        # A translation is a file beside the page's own, to which language.js leads.
        translations = {
            (path.stem, lang): _read(path, lang)
            for path in pages.values()
            for lang, _name in notebooks[path].metadata.numdino.languages[1:]
        }
        keep += [f"{quote(name)}.{lang}.html" for name, lang in translations if name in light]
        sources = [
            *notebooks,
            *sorted(folder.glob("*.po")),
            *sorted(LOCALES.glob("*/*.po")),
            *sorted(template.FOLDER.glob("*.*")),
        ]
        every_page = {
            "env": {"NUMDINO_PAGES": json.dumps(list(pages))},
            "build": _digest([repr(folders).encode(), *map(Path.read_bytes, sources)]),
            "keep": keep,
        }
        for path, notebook in notebooks.items():
            html = _notice("left_out")
            if path.stem in pages:
                loads = _loads(site, folders, python, rehearsals[path.stem].packages)
                html = _page(path, notebook, config | {"site": every_page | loads})
            (site / f"{path.stem}.html").write_text(html, encoding="utf-8")
        for (name, lang), notebook in translations.items():
            loads = _loads(site, folders, python, rehearsals[name].packages)
            loads["keep"] = [*keep, f"{quote(name)}.{lang}.html"]
            html = _page(pages[name], notebook, config | {"site": every_page | loads})
            (site / f"{name}.{lang}.html").write_text(html, encoding="utf-8")
        home = lessons.home(pages.values())
        # Every page's way home leads to one of these.
        for name in ("index", "start"):
            if home and name not in rehearsals:
                shutil.copyfile(site / f"{home.stem}.html", site / f"{name}.html")
        shutil.copytree(site, target, dirs_exist_ok=True)
    return rehearsals


def _read(path: Path, lang: str = "") -> Any:
    try:
        notebook = nbformat.v4.to_notebook(as_page(path, notebook_file.read(path), lang))
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    notebook.metadata.kernelspec = {"name": "python", "language": "python", "display_name": "Python"}
    # The page carries the notebook, and an educator's saved outputs may show her class's results.
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = []
            # Voici runs every cell. The template can still show this one's code.
            if notebook_file.has_tag(cell, "skip-execution"):
                cell.metadata.code_not_run, cell.source = cell.source, ""
    return notebook


def _front_end(work: Path, extensions: list[dict[str, Any]]) -> Path:
    folder, unused = work / "scripts", shutil.ignore_patterns("*.map", "pypi")
    shutil.copytree(Path(voici_core.__file__).parent / "static" / "build", folder / "voici", ignore=unused)
    for extension in extensions:
        shutil.copytree(extension["ext_path"], folder / "extensions" / extension["name"], ignore=unused)
    shutil.copy(_HERE / "python-worker.js", folder)
    return folder


def _digest(contents: list[bytes]) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:12]


def _move_into(site: Path, folder: Path) -> str:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    name = f"files/{folder.name}-{_digest([path.read_bytes() for path in files])}/"
    (site / "files").mkdir(parents=True, exist_ok=True)
    folder.rename(site / name)
    return name


def _copy_handouts(folder: Path, site: Path) -> None:
    names = (path.name for path in folder.iterdir() if path.is_file() and not path.name.startswith("."))
    pictures = [name for name in names if re.fullmatch(handouts.PICTURE, name, re.I)]
    for name in pictures + handouts.linked(folder):
        if (folder / name).suffix == ".html" and (
            name == "index.html" or (folder / name).with_suffix(".ipynb").exists()
        ):
            raise ValueError(f"the handout {name} has the name of one of the site's pages. Rename it.")
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(folder / name, site / name)


def _add_offline_files(site: Path) -> None:
    for name in ("service-worker.js", "app-icon.png"):
        shutil.copy(_HERE / name, site)
    (site / "_offline.html").write_text(_notice("offline"), encoding="utf-8")
    (site / "404.html").write_text(_notice("unknown"), encoding="utf-8")
    (site / "manifest.json").write_text(json.dumps(_MANIFEST), encoding="utf-8")
    # Without this, GitHub Pages passes the files through Jekyll, which drops some.
    (site / ".nojekyll").touch()


def _add_printables(site: Path) -> None:
    for path, content in ready_made.files():
        (site / path).parent.mkdir(exist_ok=True)
        (site / path).write_bytes(content)


def _loads(site: Path, folders: _Folders, python: Runtime, packages: list[str]) -> dict[str, Any]:
    """What one page's Python loads, for site.js."""
    # Each is named, so that the page notices when any of them did not come.
    packages = python.with_dependencies(packages)
    files = [folders.python + name for name in python.files_of(packages)]
    files.append(f"{folders.interpreter}pyodide.asm.wasm")
    scripts = [folders.interpreter + name for name in runtime.INTERPRETER if name.endswith(".js")]
    kernel = (site / folders.front_end / "extensions" / PYODIDE_KERNEL_NPM_NAME).rglob("*.js")
    return {
        "worker": f"{folders.front_end}python-worker.js",
        "interpreter": folders.interpreter,
        "python": folders.python,
        "packages": ["lessons", *packages],
        "files": files,
        "bytes": sum((site / name).stat().st_size for name in files),
        # The page cannot see what its worker loads.
        "scripts": [*scripts, *(path.relative_to(site).as_posix() for path in kernel)],
    }


def _page_config(extensions: list[dict[str, Any]], folders: _Folders) -> dict[str, Any]:
    kernel = {
        # The worker has started Python by the time that the kernel asks for it, so there is nothing to load.
        "pyodideUrl": "data:text/javascript,",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": runtime.PRELOADED},
    }
    return {
        "baseUrl": "./",
        # Naming the default theme keeps Voici from fetching one. The template has its own colours.
        "jpThemeName": "JupyterLab Light",
        "fullStaticUrl": f"./{folders.front_end}voici",
        "fullLabextensionsUrl": f"./{folders.front_end}extensions",
        "federated_extensions": [{"name": e["name"], **e["jupyterlab"]["_build"]} for e in extensions],
        "litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: kernel},
        # Jupyter's own files and settings are not worth keeping in a child's browser.
        "enableMemoryStorage": True,
        **{
            f"{kind}StorageDrivers": ["memoryStorageDriver"]
            for kind in ("contents", "settings", "workspaces")
        },
    }


def _page(path: Path, notebook: Any, config: dict[str, Any]) -> str:
    exporter = VoiciExporter(
        voici_config=VoilaConfiguration(template=template.NAME),
        page_config=config,
        base_url="./",
        notebook_path=str(path.resolve()),
    )
    html: str = exporter.from_notebook_node(notebook, {"metadata": {"name": path.stem}})[0]
    return html


def _notice(reason: str) -> str:
    """What stands in for a page that is `left_out` or `unknown`, or cannot be had `offline`."""
    loader = jinja2.FileSystemLoader(template.FOLDER)
    page = jinja2.Environment(loader=loader).get_template("error.html")
    return page.render({reason: True}, status_code=404, base_url="./")
