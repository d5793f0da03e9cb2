"""The board and the house rules."""

import reprlib
from dataclasses import dataclass, replace
from functools import lru_cache

from numdino.engine.checks import whole_number, yes_or_no
from numdino.engine.display import attribute_table
from numdino.engine.tiles import DINOSAUR, Tile

MOST_PAIRS = MOST_DINOSAURS = 1000
MOST_PLAYERS = 5  # four children and the computer


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A board and its house rules. `Rules()` is the printed game.

    `pairs`: how many numerals there are, each with a tile of that many things; 1 to 1,000.
    `dinosaurs`: how many dinosaur tiles, 0 to 1,000. A dinosaur ends the turn; alone, the last ends the game.
    `extra_turn`: whether a pair earns another turn.
    `end_at_last_pair`: whether the last pair ends the game, even with dinosaurs still face down.

    >>> rules = Rules(pairs=2, dinosaurs=1)
    >>> rules.size, rules.tiles
    (5, (N1, N2, Q1, Q2, D))
    """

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
        """The number of tiles."""
        return 2 * self.pairs + self.dinosaurs

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """Every tile in the box, unshuffled."""
        return _box(self.pairs, self.dinosaurs)

    @property
    def can_be_won_alone(self) -> bool:
        """Whether one child's pile can end higher than the dinosaur's."""
        return self.end_at_last_pair or 2 * self.pairs > self.dinosaurs

    def _repr_html_(self) -> str:
        return attribute_table(
            f"A board of {self.size} tiles", self, "pairs dinosaurs extra_turn end_at_last_pair"
        )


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


def board_key(rules: Rules) -> str:
    """The pairs and the dinosaurs, as "6+3"."""
    return f"{rules.pairs}+{rules.dinosaurs}"


def board_of_key(key: str, house_rules: Rules = PRINTED) -> Rules:
    pairs, dinosaurs = map(int, key.split("+"))
    return replace(house_rules, pairs=pairs, dinosaurs=dinosaurs)


# The boards that the pages offer, smallest first. docs/game.md has the chances that they were chosen for.
BOARDS = (
    Rules(pairs=3, dinosaurs=0),
    Rules(pairs=5, dinosaurs=0),
    Rules(pairs=6, dinosaurs=3),
    Rules(pairs=8, dinosaurs=4),
    PRINTED,
)
