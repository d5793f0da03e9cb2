"""Our Voilà template, which is in `share`, laid out as Jupyter's data folders are."""

import os
from pathlib import Path

NAME = "numdino"
SHARE = Path(__file__).resolve().parent / "share"
FOLDER = SHARE / "voila" / "templates" / NAME


def search_path() -> str:
    """A value for JUPYTER_PATH under which Voilà finds this very copy of the template."""
    return os.pathsep.join(filter(None, [str(SHARE), os.environ.get("JUPYTER_PATH")]))
