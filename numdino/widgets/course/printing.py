"""Runs a notebook for a class set of its questions, or for their key."""

import re
from pathlib import Path

from numdino import notebook_file
from numdino.engine.checks import whole_number
from numdino.language import checked_language, in_language
from numdino.paper.printables import LAST_SEED
from numdino.widgets.course import folder

MOST_COPIES = 60


def class_set(
    path: Path, *, key: bool, copies: int = 1, seed: int = 1, lang: str = "en", paper: str = "a4"
) -> bytes:
    """A PDF. The sheets are numbered from `seed`, and a sheet's number alone decides what it asks."""
    # Imported late: the teacher's page should not wait for reportlab until she prints.
    from numdino.paper.class_set import key_pdf, worksheets_pdf

    checked_language(lang)
    first = whole_number("seed", seed, 0, LAST_SEED)
    numbers = range(first, first + whole_number("copies", copies, 1, MOST_COPIES))
    with in_language(lang):
        outline = folder.outline(path.stem, path.parent, seeds=numbers)
    assert outline is not None
    if outline.problem:
        raise ValueError(f"{path.name} cannot be printed: {outline.problem}")
    left_out = _screen_only(path)
    sheets = {
        number: [one for one in asked if not one.item.is_prediction and one.item.name not in left_out]
        for number, asked in zip(numbers, outline.copies, strict=True)
    }
    if not sheets[first]:
        raise ValueError(f"{path.name} has no question to print.")
    # A notebook that is written in another language stays in that.
    with in_language(lang if (own := sheets[first][0].lang) == "en" else own):
        titles = {page.name: page.shown_title() for page in folder.pages(path.parent)}
        return (key_pdf if key else worksheets_pdf)(titles.get(path.stem, path.stem), sheets, paper)


def _screen_only(path: Path) -> set[str]:
    """The names of the questions that need an experiment beside them."""
    cells = notebook_file.read(path)["cells"]
    code = "\n".join(cell["source"] for cell in cells if notebook_file.has_tag(cell, "screen-only"))
    return {name for _quote, name in re.findall(r"""\.ask\(\s*(["'])(.+?)\1""", code)}
