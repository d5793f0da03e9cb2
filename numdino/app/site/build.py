"""A folder of plain files that any web host can serve, under any path."""

import json
import os
import shutil
import tempfile
from pathlib import Path
from typing import Any

import jinja2
import nbformat
import voici_core
from jupyter_core.paths import jupyter_path
from jupyterlab_server.config import get_federated_extensions
from jupyterlite_pyodide_kernel.constants import PYODIDE_KERNEL_NPM_NAME, PYODIDE_KERNEL_PLUGIN_ID
from voici_core.exporter import VoiciExporter
from voila.configuration import VoilaConfiguration

from numdino.app import lessons, template
from numdino.app.site import runtime

_EXTENSIONS = ["anywidget", PYODIDE_KERNEL_NPM_NAME]
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg")


def build(folder: Path, target: Path) -> tuple[list[str], dict[str, str]]:
    """Build the site from a folder of notebooks. Return its pages, and why each other one is left out."""
    runtime.require_node()
    os.environ["JUPYTER_PATH"] = template.search_path()
    notebooks = {path: _read(path) for path in lessons.notebooks(folder)}
    installed = get_federated_extensions(jupyter_path("labextensions"))
    extensions = [installed[name] for name in _EXTENSIONS]
    kernel_wheels = Path(installed[PYODIDE_KERNEL_NPM_NAME]["ext_path"], "static", "pypi")

    # The target gets a whole site or nothing.
    with tempfile.TemporaryDirectory(prefix="numdino-site-") as work:
        site = Path(work, "site")
        left_out = runtime.assemble(site / "pyodide", kernel_wheels, list(notebooks), Path(work))
        titles = {path.stem: nb.metadata.get("title") or path.stem for path, nb in notebooks.items()}
        pages = {name: title for name, title in titles.items() if name not in left_out}
        if not pages:
            reasons = "; ".join(f"{name} {reason}" for name, reason in left_out.items())
            raise ValueError(f"no notebook in {folder} runs in a browser: {reasons}")
        _copy_front_end(site, extensions)
        config = _page_config(extensions, pages)
        for path, notebook in notebooks.items():
            html = _page(path, notebook, config) if path.stem in pages else _notice()
            (site / f"{path.stem}.html").write_text(html, encoding="utf-8")
        if "index" not in titles:
            shutil.copyfile(site / f"{'start' if 'start' in pages else min(pages)}.html", site / "index.html")
        _copy_pictures(folder, site)
        shutil.copytree(site, target, dirs_exist_ok=True)
    return list(pages), left_out


def _read(path: Path) -> Any:
    try:
        notebook = nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise ValueError(f"{path} cannot be read as a notebook: {error}") from None
    notebook.metadata.kernelspec = {"name": "python", "language": "python", "display_name": "Python"}
    # The page carries the notebook, and an educator's saved outputs may show her class's results.
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = []
    return notebook


def _copy_front_end(site: Path, extensions: list[dict[str, Any]]) -> None:
    unused = shutil.ignore_patterns("*.map", "pypi")
    shutil.copytree(Path(voici_core.__file__).parent / "static" / "build", site / "voici", ignore=unused)
    for extension in extensions:
        shutil.copytree(extension["ext_path"], site / "extensions" / extension["name"], ignore=unused)
    # Without this, GitHub Pages passes the files through Jekyll, which drops some.
    (site / ".nojekyll").touch()


def _copy_pictures(folder: Path, site: Path) -> None:
    for path in folder.iterdir():
        if path.suffix.lower() in _PICTURES and not path.name.startswith("."):
            shutil.copyfile(path, site / path.name)


def _page_config(extensions: list[dict[str, Any]], pages: dict[str, str]) -> dict[str, Any]:
    kernel = {
        "pyodideUrl": "./pyodide/pyodide.js",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": runtime.PRELOADED, "env": {"NUMDINO_PAGES": json.dumps(pages)}},
    }
    return {
        "baseUrl": "./",
        # Naming the default theme keeps Voici from fetching one. The template has its own colours.
        "jpThemeName": "JupyterLab Light",
        "fullStaticUrl": "./voici",
        "fullLabextensionsUrl": "./extensions",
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


def _notice() -> str:
    """What stands at the address of a page that is left out, so that links to it explain themselves."""
    loader = jinja2.FileSystemLoader(template.FOLDER)
    page = jinja2.Environment(loader=loader).get_template("error.html")
    return page.render(left_out=True, status_code=404, base_url="./")
