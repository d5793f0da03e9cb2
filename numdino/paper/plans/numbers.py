"""What a plan's braces can name, as in `{board[6+3].turn.pair}` or `{memory[0.5].mean_pairs:.1f}`."""

from collections.abc import Callable
from fractions import Fraction
from math import sqrt
from types import SimpleNamespace

from numdino import exact
from numdino.engine import Rules
from numdino.engine.rules import board_of_key
from numdino.exercises import writing
from numdino.language import semicolon

_PUPILS = 28
_PUZZLE = Fraction(1, 15)  # no board in the course has this chance


class _Lookup:
    def __init__(self, find: Callable[[str], object]) -> None:
        self._find = find

    def __getitem__(self, key: object) -> object:
        return self._find(str(key))


def _starter(key: str) -> SimpleNamespace:
    """The starter's chance between two Elephants."""
    chance = exact.duel("hard", "hard", rules=board_of_key(key))
    return SimpleNamespace(chance=chance, percent=writing.percent(chance, 4))


def _board(key: str) -> SimpleNamespace:
    rules = board_of_key(key)
    return SimpleNamespace(
        name=writing.board(rules),
        size=rules.size,
        outcomes=rules.size * (rules.size - 1),
        turn=exact.first_turn(rules=rules),
        # The two branches of the tree, as a pupil first writes them.
        plain=f"{2 * rules.pairs}/{rules.size}",
        partner=f"1/{rules.size - 1}",
    )


def _puzzle() -> SimpleNamespace:
    """Every board whose first turn finds a pair with that chance."""
    most = int(1 / _PUZZLE) + 1
    boards = (
        Rules(pairs=pairs, dinosaurs=size - 2 * pairs)
        for size in range(2, most + 1)
        for pairs in range(1, size // 2 + 1)
    )
    found = [writing.board(rules) for rules in boards if exact.first_turn(rules=rules).pair == _PUZZLE]
    return SimpleNamespace(chance=_PUZZLE, boards=semicolon().join(found), most_tiles=most)


def _deviation(games: str) -> float:
    """Of the mean pairs in that many games, at memory 0.5."""
    solo = exact.solo(0.5)
    variance = sum(chance * (pairs - solo.mean_pairs) ** 2 for pairs, chance in enumerate(solo.pair_chances))
    return sqrt(variance / int(games))


def numbers() -> dict[str, object]:
    return {
        "board": _Lookup(_board),
        "starter": _Lookup(_starter),
        "memory": _Lookup(lambda memory: exact.solo(float(memory))),
        "deviation": _Lookup(_deviation),
        "even_memory": exact.even_memory(),
        "pupils": _PUPILS,
        "nobody_finds_a_pair": float(1 - exact.first_turn().pair) ** _PUPILS,
        "puzzle": _puzzle(),
    }
