"""Who may play in a match: a built-in player, a memory, or a student's function."""

import reprlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from numbers import Real
from random import Random

from numdino.engine import View
from numdino.engine.rules import MOST_PLAYERS
from numdino.exact.checks import Chance, checked_chance, current_name
from numdino.players import OPPONENTS, Computer
from numdino.players.memory import MemoryPlayer

Strategy = Callable[[View, Random], int]


@dataclass(frozen=True)
class Function:
    """A strategy needs no memory of its own: the view holds every tile shown so far."""

    choose: Strategy


@dataclass(frozen=True)
class Entrant:
    name: str
    new_player: Callable[[], Function | MemoryPlayer]


def entrants(strategies: Sequence[Strategy | str | Chance]) -> list[Entrant]:
    if not isinstance(strategies, list | tuple) or not 1 <= len(strategies) <= MOST_PLAYERS:
        raise ValueError(
            f'strategies must be a list of 1 to {MOST_PLAYERS}, such as [my_player, "hard"], '
            f"not {reprlib.repr(strategies)}"
        )
    found = [_entrant(strategy) for strategy in strategies]
    names = [entrant.name for entrant in found]
    if any(isinstance(strategy, str) and strategy == "expert" for strategy in strategies):
        if len(strategies) != 2:
            raise ValueError(f"the expert plays games of two players only, not of {len(strategies)}")
        # As in `exact.duel`, an expert knows when it faces "hard".
        for seat in (0, 1):
            if strategies[seat] == "expert" and current_name(strategies[1 - seat]) in ("hard", 1):
                found[seat] = Entrant("expert", lambda: Computer("expert", rival="hard"))

    met: Counter[str] = Counter()
    for index, name in enumerate(names):
        met[name] += 1
        if names.count(name) > 1:
            found[index] = Entrant(f"{name} ({met[name]})", found[index].new_player)
    return found


def _entrant(strategy: Strategy | str | Chance) -> Entrant:
    if callable(strategy):
        return Entrant(getattr(strategy, "__name__", type(strategy).__name__), lambda: Function(strategy))
    if isinstance(strategy, str) and (level := current_name(strategy)) in OPPONENTS:
        return Entrant(strategy, lambda: Computer(level))
    if isinstance(strategy, Real):
        memory = checked_chance("memory", strategy)
        return Entrant(f"memory {float(memory):g}", lambda: MemoryPlayer(memory))
    raise ValueError(
        f"a strategy is a function of (view, rng), a memory from 0 to 1 or one of {', '.join(OPPONENTS)}, "
        f"not {reprlib.repr(strategy)}"
    )
