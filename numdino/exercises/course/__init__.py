"""Where our own course is. Its words, questions and answers are in its notebooks."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[2]


def packaged() -> Path:
    """Our own notebooks: inside the package once installed, beside it in a checkout."""
    installed = _PACKAGE / "notebooks"
    return installed if installed.is_dir() else _PACKAGE.parent / "notebooks"
