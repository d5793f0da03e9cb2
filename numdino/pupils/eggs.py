"""Her eggs. Every finished round and game is a step towards the next one.

The steps follow from her record, so they merge as it does. All that is stored besides is how many eggs she
has opened, as `{"version": 1, "eggs": 3}` under `hatched`. The highest number of any device holds: if she
opens the fourth egg on two devices, the fifth waits for her once the two copies meet.
"""

from typing import Any, NamedTuple

from numdino.engine.checks import whole_number
from numdino.pupils import counting_log
from numdino.pupils.record import Record

VERSION = 1
HATCHED, RESULT = "hatched", "result:"
KEYS = (HATCHED, RESULT, *counting_log.KEYS)
_FIRST_EGG, _SLOWEST_EGG = 2, 10  # steps


class Eggs(NamedTuple):
    hatched: int
    steps: int
    """Towards the next egg, and at most `needed`. Any more count for the eggs after it."""
    needed: int

    @property
    def is_ready(self) -> bool:
        return self.steps == self.needed


def steps_for(egg: int) -> int:
    """Eggs count from 0."""
    return min(_FIRST_EGG + egg, _SLOWEST_EGG)


def games_finished(record: Record) -> int:
    return len({name.rpartition("@")[0] for name in record.entries if name.startswith(RESULT)})


def _read(data: Any) -> int:
    if data["version"] != VERSION:
        raise ValueError(f"not a number of eggs of version {VERSION}")
    return whole_number("eggs", data["eggs"], 0, 10_000)


def eggs_of(record: Record) -> Eggs:
    hatched = max(record.all(HATCHED, _read), default=0)
    steps = counting_log.rounds_finished(record) + games_finished(record)
    left, needed = steps - sum(map(steps_for, range(hatched))), steps_for(hatched)
    return Eggs(hatched, max(0, min(left, needed)), needed)


def with_hatched(record: Record) -> tuple[str, dict[str, Any]]:
    """The key and the data that open her next egg."""
    return HATCHED, {"version": VERSION, "eggs": eggs_of(record).hatched + 1}
