"""A chart's words, in the current language."""

from numdino.engine import Rules
from numdino.exact.checks import Chance
from numdino.exercises.writing import decimal, fixed, language
from numdino.words import Words


def words(key: str, /, **values: object) -> str:
    return Words(language.get(), "charts")(key, **values)


def amount(key: str, count: int) -> str:
    """Of "pairs", "dinosaurs" or "games"."""
    return words(key, n=int(count), count=fixed(count))


def board(rules: Rules) -> str:
    pairs, dinosaurs = amount("pairs", rules.pairs), amount("dinosaurs", rules.dinosaurs)
    return words("board" if rules.dinosaurs else "board.plain", pairs=pairs, dinosaurs=dinosaurs)


def memory(value: Chance) -> str:
    key = "memory.none" if value == 0 else "memory.perfect" if value == 1 else "memory"
    return words(key, memory=decimal(value))
