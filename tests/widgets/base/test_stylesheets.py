"""Stylesheets hold for the whole page, and a lesson sets a Board beside a Question."""

import re
from pathlib import Path

import pytest

import numdino.widgets
from numdino.widgets.base.static_files import stylesheet

FOLDER = Path(numdino.widgets.__file__).parent
COURSE = list(FOLDER.glob("course/**/*.py"))
CHILDRENS = [path for folder in (".", "base", "play", "counting") for path in (FOLDER / folder).glob("*.py")]


@pytest.mark.parametrize(
    ("stylesheets", "others"),
    [(("board", "child", "count", "lesson", "setup", "start"), COURSE), (("course", "question"), CHILDRENS)],
)
def test_no_sheet_styles_a_class_that_the_other_views_use_for_something_else(stylesheets, others):
    css = re.sub(r"/\*.*?\*/", "", "\n".join(map(stylesheet, stylesheets)), flags=re.DOTALL)
    unscoped = set(re.findall(r"(?:^|[{},])\s*(?:\.nd-view )?[a-z]*\.(nd-[\w-]+)(?=[\s:\[,{])", css))
    used = {name for path in others for name in re.findall(r"nd-[\w-]+", path.read_text(encoding="utf-8"))}
    assert unscoped and unscoped & used == set()
