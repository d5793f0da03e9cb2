"""The notebooks that are served, and what each of them asks.

Questions are computed, so the only way to learn them is to run the notebook. That happens in a process of
its own. The static site has neither folder nor processes, and reads a snapshot that its build takes.
"""

import pickle
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from numdino import notebook_file
from numdino.art import PICTURES
from numdino.exercises.questions import Asked
from numdino.language import _, best_language, catalogue, in_language, language
from numdino.notebook_file import packaged
from numdino.widgets.base.hosting import find_hosting
from numdino.words.names import PAGE_TITLES

SNAPSHOT = Path(__file__).with_name("folder.pickle")
SECONDS_TO_RUN = 120


class PageInfo(NamedTuple):
    name: str
    title: str
    picture: str = "book"
    place: float = float("inf")
    """In the course. Those with none follow, by name."""
    is_lesson: bool = False
    """Whether it has a place, or asks something."""
    is_ours: bool = False
    """Whether it has the name and title that we gave it."""
    problem: str = ""
    """Why it cannot be read as a notebook."""

    def shown_title(self) -> str:
        """Our own titles are translated. One that she wrote or changed stays as it is."""
        return _(PAGE_TITLES[self.name]) if self.is_ours and self.name in PAGE_TITLES else self.title


class Outline(NamedTuple):
    asked: list[Asked]
    problem: str = ""
    """Why the notebook stopped early. `asked` then holds what came before."""
    copies: Sequence[list[Asked]] = ()
    """`asked` again for each seed, with its numbers. A seed on which a question fails is left out."""


def pages(folder: Path | None = None) -> list[PageInfo]:
    """In the course's order. A kernel runs in the folder that is served."""
    if SNAPSHOT.exists():
        shipped = find_hosting().site_pages or ()
        return [page for page in _snapshot()[0] if page.name in shipped]
    paths = notebook_file.in_folder(folder or Path.cwd())
    return sorted(filter(None, map(_page, paths)), key=lambda page: (page.place, page.name))


def outline(
    name: str, folder: Path | None = None, *, wait: bool = True, seeds: Iterable[int] = ()
) -> Outline | None:
    """What the notebook asks, in order, and in the current language if it has been translated.

    Without `wait` it is None until the notebook has run: ask again.
    """
    if SNAPSHOT.exists():
        return _stored_outline(name, language.get())
    path = (folder or Path.cwd()) / f"{name}.ipynb"
    if not path.is_file():
        return Outline([], _("there is no {file}", file=path.name))
    process, output = _run(path.resolve(), path.stat().st_mtime_ns, language.get(), tuple(seeds))
    if (process.wait() if wait else process.poll()) is None:
        return None
    return _result(process, output)


def snapshot(folder: Path) -> bytes:
    """What the site's build saves as `SNAPSHOT`. A page that is left out keeps its answers."""
    from numdino.words.notebooks import languages

    found, outlines = pages(folder), dict[str, dict[str, bytes]]()
    for page in (page for page in found if page.is_lesson or page.problem):
        path = folder / f"{page.name}.ipynb"
        langs = ["en"] if page.problem else languages(path, notebook_file.read(path))
        # The runs for all languages start before the first is waited for.
        for lang in langs:
            with in_language(lang):
                outline(page.name, folder, wait=False)
        for lang in langs:
            with in_language(lang):
                # Pickled apart, so that only a page that needs it unpacks it.
                outlines.setdefault(page.name, {})[lang] = pickle.dumps(outline(page.name, folder))
    return pickle.dumps((found, outlines))


def lessons() -> list[PageInfo]:
    """The pages that may have answers, or that are broken."""
    return [
        page for page in (_snapshot()[0] if SNAPSHOT.exists() else pages()) if page.is_lesson or page.problem
    ]


@cache
def _snapshot() -> tuple[list[PageInfo], dict[str, dict[str, bytes]]]:
    return pickle.loads(SNAPSHOT.read_bytes())  # type: ignore[no-any-return]


@cache
def _stored_outline(name: str, lang: str) -> Outline:
    if not (stored := _snapshot()[1].get(name)):
        return Outline([], _("it is not on this site"))
    return pickle.loads(stored.get(lang) or next(iter(stored.values())))  # type: ignore[no-any-return]


@cache
def _run(
    path: Path, _edited: int, lang: str, seeds: tuple[int, ...]
) -> tuple["subprocess.Popen[bytes]", Any]:
    output = tempfile.TemporaryFile()  # noqa: SIM115 (`_result` closes it)
    command = [sys.executable, "-P", "-m", f"{__package__}.run_notebook", path.name, lang]
    command += map(str, (SECONDS_TO_RUN, *seeds))
    quiet = {"stdin": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return subprocess.Popen(command, cwd=path.parent, stdout=output, **quiet), output  # type: ignore[call-overload]


@cache
def _result(process: "subprocess.Popen[bytes]", output: Any) -> Outline:
    with output:
        output.seek(0)
        if content := output.read():
            return Outline(*pickle.loads(content))
    return Outline([], _("it crashed, or ran for over {seconds} seconds", seconds=SECONDS_TO_RUN))


class _Notebook(NamedTuple):
    title: str
    settings: dict[str, Any]
    asks: bool


def _read(path: Path) -> _Notebook:
    notebook = notebook_file.read(path)
    code = "\n".join(cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code")
    asks = re.search(r"\b(Lesson|Question|course\.Page)\b", code) is not None
    return _Notebook(notebook_file.title(notebook), notebook_file.settings(notebook), asks)


@cache
def _originals() -> dict[str, _Notebook]:
    return {path.stem: _read(path) for path in packaged().glob("*.ipynb")}


def _page(path: Path) -> PageInfo | None:
    """None for a notebook that is for JupyterLab only."""
    try:
        title, settings, asks = _read(path)
    except ValueError as error:
        return PageInfo(path.stem, path.name, problem=str(error))
    if settings.get("lab_only"):
        return None
    original = _originals().get(path.stem)
    # The first notebooks that were handed out have no picture or place.
    settings = (original.settings if original else {}) | settings
    picture, place = settings.get("picture"), settings.get("place")
    words = catalogue(best_language([str(settings.get("lang"))]) or "en")
    return PageInfo(
        name=path.stem,
        title=title or path.stem,
        picture=picture if isinstance(picture, str) and picture in PICTURES else "book",
        place=place if isinstance(place, int | float) else float("inf"),
        is_lesson=asks or place is not None,
        is_ours=original is not None and title in (original.title, words.gettext(original.title)),
    )
