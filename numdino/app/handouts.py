"""The files beside the notebooks that a visitor may fetch: pictures, and whatever a lesson links to."""

import ast
import inspect
import posixpath
import re
from collections.abc import Iterator
from functools import lru_cache
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote

import mistune

from numdino import notebook_file

PICTURE = r".*\.(?:png|jpe?g|gif|svg)"
# Hidden files and folders, ways out of the folder, and Windows' separators and drives.
HIDDEN = r"(?:.*/)?\..*|/.*|.*[\\:\x00].*"
# Stands for a value inside an f-string.
_COMPUTED = "…"


def linked(folder: Path) -> list[str]:
    """The files in `folder` that its notebooks link to, as relative paths."""
    names = {name for path in notebook_file.in_folder(folder) for _, name in _links(path, path.read_bytes())}
    files = (name for name in names if not re.fullmatch(rf"{HIDDEN}|.*\.ipynb", name, re.I | re.S))
    return sorted(name for name in files if posixpath.isfile(folder / name))


def broken_links(notebook: Path) -> list[tuple[int, str]]:
    """Each with the number of its cell. A link that is computed, or leads out of the folder, is not tried."""
    untried = rf"{HIDDEN}|.*[{_COMPUTED}{{].*"
    links = sorted(_links(notebook, notebook.read_bytes()))
    return [
        (cell, name)
        for cell, name in links
        if not (re.fullmatch(untried, name, re.S) or posixpath.exists(notebook.parent / name))
    ]


def allowlist(folder: Path, under: str = "") -> list[str]:
    """A value for Voilà's `file_allowlist`. `under` is the folder's path from the server's root."""
    # Voilà ignores case, and on Windows matches paths with backslashes.
    exact = (re.escape(under + name).replace("/", r"[/\\]") for name in linked(folder))
    return [PICTURE, *(f"(?-i:{pattern})" for pattern in exact)]


def voila_options(folder: Path) -> list[str]:
    """The allowlist, for the command line of a Jupyter server whose root is `folder`."""
    return [f"--VoilaConfiguration.file_allowlist={pattern}" for pattern in allowlist(folder)]


class _LinkFinder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.links: set[str] = set()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.links |= {value for name, value in attrs if name in ("href", "src") and value}


@lru_cache(maxsize=128)
def _links(notebook: Path, _content: bytes) -> frozenset[tuple[int, str]]:
    """Each cell's number with the path of each of its links."""
    try:
        texts = list(_texts(notebook))
    except (ValueError, RecursionError):
        # A damaged notebook links to nothing. Whoever opens it is told why.
        return frozenset()
    links: set[tuple[int, str]] = set()
    for number, text in texts:
        finder = _LinkFinder()
        finder.feed(str(mistune.html(text)))
        links |= {(number, posixpath.normpath(unquote(re.split("[?#]", link)[0]))) for link in finder.links}
    return frozenset(links)


def _texts(notebook: Path) -> Iterator[tuple[int, str]]:
    for number, cell in enumerate(notebook_file.read(notebook)["cells"], 1):
        if notebook_file.has_tag(cell, "lab-only"):
            continue
        if cell["cell_type"] == "markdown":
            yield number, cell["source"]
        elif cell["cell_type"] == "code":
            yield from ((number, inspect.cleandoc(text)) for text in strings(cell["source"]))


def strings(code: str) -> Iterator[str]:
    """The string literals of a cell, which hold the text of its questions."""
    try:
        tree = ast.parse(re.sub(r"(?m)^[%!].*", "", code))
    except SyntaxError:
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr):
            yield "".join(
                str(part.value) if isinstance(part, ast.Constant) else _COMPUTED for part in node.values
            )
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value
