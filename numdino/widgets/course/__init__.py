"""`Lesson`, and the experiments that a lesson can embed."""

from importlib import import_module
from typing import Any

# Loaded on first use, so that a lesson needs NumPy and matplotlib only if it draws or simulates.
_MODULES = {
    "designer": ["Designer"],
    "games": ["Games", "ManyGames", "Spread", "Streaks"],
    "grid": ["Grid"],
    "live": ["Odds", "YourGame"],
    "matches": ["Seats", "Tournament"],
    "memory": ["MemorySlider", "Queue"],
    "old_names": ["Ask", "Chart", "Contents", "Page", "Predict", "Reveal", "Summary", "percent"],
    "tiles": ["Tiles"],
    "turns": ["Turns"],
}


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    """Tab completion offers the public names only."""
    return [name for module, names in _MODULES.items() if module != "old_names" for name in names]
