"""How long a run is, and telling the user how far it has come."""

import reprlib
import sys
from collections.abc import Callable
from time import monotonic

from numdino.engine.checks import whole_number

Report = Callable[[int, int], object]

QUIET_SECONDS = 2.0
SECONDS_BETWEEN_LINES = 0.5


def checked_games(games: float, most: int) -> int:
    """A number of games may be written 1e6, which Python reads as a float."""
    is_whole = isinstance(games, float) and games.is_integer()
    return whole_number("games", int(games) if is_whole else games, 1, most)


def reporter(progress: bool | Report) -> Report:
    """What to call with (games done, games in all): the caller's function, a line of text, or nothing."""
    if callable(progress):
        return progress
    if not isinstance(progress, bool):
        raise ValueError(
            f"progress must be True, False or a function of (done, games), not {reprlib.repr(progress)}"
        )
    return _Line() if progress else lambda done, games: None


class _Line:
    """One line that rewrites itself. A short run prints nothing."""

    def __init__(self) -> None:
        self._due = monotonic() + QUIET_SECONDS
        self._begun = False

    def __call__(self, done: int, games: int) -> None:
        finished = done == games
        if self._begun if finished else monotonic() >= self._due:
            print(f"\rPlayed {done:,} of {games:,} games", end="\n" * finished, file=sys.stderr, flush=True)
            self._due, self._begun = monotonic() + SECONDS_BETWEEN_LINES, True
