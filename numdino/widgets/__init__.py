"""What an educator builds a lesson from."""

from importlib import import_module
from typing import Any

# Loaded on first use, so that the children's pages start without the lesson kit.
_MODULES = {
    "Board": "play.board",
    "Lesson": "course.lesson",
    "Question": "course.question",
    "Review": "review.view",
    "board_with_odds": "lesson",
    "board_with_review": "lesson",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    """Tab completion offers the public names only."""
    return __all__
