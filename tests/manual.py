"""The manual's Python examples."""

import re

from tests.serving import REPOSITORY

EXAMPLE = REPOSITORY / "docs" / "more-dinosaurs.ipynb"


def examples(path):
    return re.findall(r"^```python\n(.*?)^```", path.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
