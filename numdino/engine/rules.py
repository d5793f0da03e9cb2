"""The board and the house rules."""

import reprlib
from dataclasses import dataclass
from functools import lru_cache

from numdino.engine.checks import whole_number, yes_or_no
from numdino.engine.tiles import DINOSAUR, Tile

MOST_PAIRS = MOST_DINOSAURS = 1000
MOST_PLAYERS = 5  # four children and the computer


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The printed game unless told otherwise."""

    pairs: int = 10
    dinosaurs: int = 5
    extra_turn: bool = False
    end_at_last_pair: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "pairs", whole_number("pairs", self.pairs, 1, MOST_PAIRS))
        object.__setattr__(self, "dinosaurs", whole_number("dinosaurs", self.dinosaurs, 0, MOST_DINOSAURS))
        yes_or_no("extra_turn", self.extra_turn)
        yes_or_no("end_at_last_pair", self.end_at_last_pair)

    @property
    def size(self) -> int:
        return 2 * self.pairs + self.dinosaurs

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """Every tile in the box, unshuffled."""
        return _box(self.pairs, self.dinosaurs)

    @property
    def can_be_won_alone(self) -> bool:
        return self.end_at_last_pair or 2 * self.pairs > self.dinosaurs


@lru_cache(maxsize=16)
def _box(pairs: int, dinosaurs: int) -> tuple[Tile, ...]:
    numerals = [Tile("N", number) for number in range(1, pairs + 1)]
    quantities = [Tile("Q", number) for number in range(1, pairs + 1)]
    return (*numerals, *quantities, *[DINOSAUR] * dinosaurs)


def checked_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise ValueError(f"rules must be a Rules, such as Rules(pairs=4), not {reprlib.repr(rules)}")
    return rules


PRINTED = Rules()

# The boards that the pages offer, smallest first.
BOARDS = (Rules(pairs=3, dinosaurs=0), Rules(pairs=4, dinosaurs=1), Rules(pairs=6, dinosaurs=3), PRINTED)
