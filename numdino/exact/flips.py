"""Two players with perfect memory: what may be turned, and what may come of it."""

from enum import Enum
from typing import NamedTuple

from numdino.engine import Rules, Tile, View


class Flip(Enum):
    """A tile, told apart only by what the table knows of it."""

    PAIRED = "a tile of a known pair"
    PARTNER = "the known partner of the first tile"
    NEW = "a tile that nobody has seen"
    SINGLE = "a known tile whose partner nobody has seen"
    IDLE = "a known tile that does not match the first, to give nothing away"


class DuelState(NamedTuple):
    """A game as the player to move sees it. The counts include the first tile, if it is up."""

    unknown: int
    half: int
    known: int
    dinosaurs: int
    lead: int = 0
    """In pairs."""
    figure: int = 0
    """1 if the player to move holds it, -1 if the other does, 0 if nobody."""
    first: Flip | None = None
    """PAIRED or SINGLE while a first tile is up."""
    first_was_new: bool = False

    @property
    def unseen(self) -> int:
        return 2 * self.unknown + self.half + self.dinosaurs

    @property
    def pairs_left(self) -> int:
        return self.unknown + self.half + self.known

    def is_over(self, rules: Rules) -> bool:
        return not self.pairs_left and (rules.end_at_last_pair or not self.dinosaurs)


def table_of(view: View, known: dict[int, Tile], first_was_new: bool = False) -> DuelState:
    """The counts of a player who remembers the face-down tiles in `known`."""
    numbers = [tile.number for tile in known.values()]
    first = None
    if view.first_tile is not None:
        first = Flip.PAIRED if view.first_tile.number in numbers else Flip.SINGLE
        numbers.append(view.first_tile.number)
    met = len(set(numbers))
    whole = len(numbers) - met
    return DuelState(
        unknown=view.pairs_left - met,
        half=met - whole,
        known=whole,
        dinosaurs=view.dinosaurs_left,
        lead=(2 * view.piles[view.player] - sum(view.piles)) // 2,
        figure=0 if view.figure is None else 1 if view.figure == view.player else -1,
        first=first,
        first_was_new=first is not None and first_was_new,
    )


def choices(table: DuelState) -> list[Flip]:
    """The flips that keep to a turn which takes a pair or shows a new tile. That of "hard" comes first."""
    flips = []
    if table.first is None and table.known:
        flips.append(Flip.PAIRED)
    if table.first is Flip.PAIRED:
        flips.append(Flip.PARTNER)
    if table.unseen:
        flips.append(Flip.NEW)
    if table.first is None and table.half:
        flips.append(Flip.SINGLE)
    if table.first_was_new and table.half + table.known > 1:
        flips.append(Flip.IDLE)
    return flips


def results(table: DuelState, flip: Flip, rules: Rules) -> list[tuple[int, DuelState, bool]]:
    """(tiles that lead there, the table then, whether the same player moves), for each result of a flip.

    The tiles add up to `table.unseen` for a new tile, and to 1 for a known one.
    """
    unknown, half, known, dinosaurs, lead, figure, first, _ = table

    def handed_over(tiles: int, unknown: int, half: int, known: int) -> tuple[int, DuelState, bool]:
        return tiles, DuelState(unknown, half, known, dinosaurs, -lead, -figure), False

    def pair_taken(half: int, known: int) -> tuple[int, DuelState, bool]:
        side = 1 if rules.extra_turn else -1
        return (
            1,
            DuelState(unknown, half, known, dinosaurs, side * (lead + 1), side * figure),
            rules.extra_turn,
        )

    if flip is Flip.PARTNER:
        return [pair_taken(half, known - 1)]
    if flip is Flip.IDLE:
        return [handed_over(1, unknown, half, known)]
    if flip is not Flip.NEW:
        return [(1, DuelState(unknown, half, known, dinosaurs, lead, figure, flip), True)]

    found = [(dinosaurs, DuelState(unknown, half, known, dinosaurs - 1, -lead, -1), False)]
    if first is None:
        found += [
            (half, DuelState(unknown, half - 1, known + 1, dinosaurs, lead, figure, Flip.PAIRED, True), True),
            (
                2 * unknown,
                DuelState(unknown - 1, half + 1, known, dinosaurs, lead, figure, Flip.SINGLE, True),
                True,
            ),
        ]
    else:
        lucky = first is Flip.SINGLE
        found += [
            handed_over(half - lucky, unknown, half - 1, known + 1),
            handed_over(2 * unknown, unknown - 1, half + 1, known),
        ]
        if lucky:
            found.append(pair_taken(half - 1, known))
    return [result for result in found if result[0]]
