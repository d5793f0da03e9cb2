"""The parts that the probability course's notebooks are made of. Each belongs to a `Page`."""

from importlib import import_module
from typing import Any

# Loaded on first use, so that `Question` needs neither NumPy nor matplotlib.
_MODULES = {
    "percent": "numdino.exercises.writing",
    "Ask": "numdino.widgets.course.asking",
    "Predict": "numdino.widgets.course.asking",
    "Reveal": "numdino.widgets.course.asking",
    "Designer": "numdino.widgets.course.designer",
    "Games": "numdino.widgets.course.games",
    "Spread": "numdino.widgets.course.games",
    "Streaks": "numdino.widgets.course.games",
    "Grid": "numdino.widgets.course.grid",
    "Odds": "numdino.widgets.course.live",
    "YourGame": "numdino.widgets.course.live",
    "Seats": "numdino.widgets.course.matches",
    "Tournament": "numdino.widgets.course.matches",
    "MemorySlider": "numdino.widgets.course.memory",
    "Queue": "numdino.widgets.course.memory",
    "Contents": "numdino.widgets.course.overview",
    "Summary": "numdino.widgets.course.overview",
    "Page": "numdino.widgets.course.page",
    "Chart": "numdino.widgets.course.pictures",
    "Tiles": "numdino.widgets.course.pictures",
    "Turns": "numdino.widgets.course.turns",
}


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return getattr(import_module(_MODULES[name]), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
