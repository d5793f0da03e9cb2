"""The numbers on a probability worksheet, and their exact answers."""

from dataclasses import dataclass
from fractions import Fraction

from numdino import exact
from numdino.engine import Rules, Tile
from numdino.engine.shuffle import seeded, shuffled

# Few enough tiles for a grid of every turn, and for fractions that can be added by hand.
_SMALL = [
    Rules(pairs=p, dinosaurs=d) for p, d in ((3, 3), (2, 1), (2, 3), (3, 1), (3, 2), (2, 2), (4, 1), (2, 4))
]
FIRST_PAGES = len(_SMALL)
_BIG = [Rules(pairs=pairs, dinosaurs=dinosaurs) for pairs in range(5, 11) for dinosaurs in range(2, 6)]


@dataclass(frozen=True)
class ChanceTasks:
    small: Rules
    big: Rules
    shown: int
    """The numeral that a first tile turns out to be."""
    turns: int
    streak: int
    hidden: int
    """The entry that is missing from the table of pairs found."""

    @property
    def tree(self) -> dict[str, Fraction]:
        """The chance on each branch, on the small board."""
        size, dinosaurs = self.small.size, self.small.dinosaurs
        return {
            "dinosaur": Fraction(dinosaurs, size),
            "number": Fraction(size - dinosaurs, size),
            "partner": Fraction(1, size - 1),
            "second-dinosaur": Fraction(dinosaurs, size - 1),
            "other": Fraction(size - dinosaurs - 2, size - 1),
        }

    @property
    def pair_squares(self) -> list[tuple[int, int]]:
        tiles: list[tuple[int, Tile]] = list(enumerate(self.small.tiles))
        return [(row, column) for row, first in tiles for column, second in tiles if first.matches(second)]

    @property
    def expected_pairs(self) -> Fraction:
        return self.turns * Fraction(exact.first_turn(rules=self.big).pair)

    @property
    def pair_chances(self) -> list[Fraction]:
        """Of ending the small board alone with each number of pairs, with perfect memory."""
        return [Fraction(chance) for chance in exact.solo(1, rules=self.small).pair_chances]


def chance_tasks(seed: int) -> ChanceTasks:
    rng = seeded(seed)
    # The first page depends on the small board alone, so sheets take these in turn.
    small = _SMALL[seed % FIRST_PAGES]
    # A draw that the second pages of printed sheets depend on.
    shuffled(range(5), rng)
    big = shuffled(_BIG, rng)[0]

    def between(low: int, high: int) -> int:
        return shuffled(range(low, high + 1), rng)[0]

    # A multiple of the denominator, so that the expected number of pairs is whole.
    one_round = Fraction(exact.first_turn(rules=big).pair).denominator
    turns = one_round * between(2, 6) * (5 if one_round < 60 else 1)
    return ChanceTasks(small, big, between(2, big.pairs), turns, between(12, 40), between(0, small.pairs))
