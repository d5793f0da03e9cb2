"""What someone at the table can see."""

from collections.abc import Mapping
from dataclasses import dataclass

from numdino.engine.rules import Rules
from numdino.engine.tiles import Tile


@dataclass(frozen=True, slots=True)
class View:
    """The table now, and every tile shown so far. It holds no hidden face and no way back to the game."""

    rules: Rules
    players: int
    player: int
    face_down: tuple[int, ...]
    """The positions that may be turned."""
    face_up: Mapping[int, Tile]
    """This turn's first tile, and the dinosaurs that stay up."""
    seen: Mapping[int, Tile]
    """Every tile shown so far, by position, whether or not it is still on the board."""
    first: int | None
    """The position of this turn's first tile, if it is up."""
    piles: tuple[int, ...]
    figure: int | None
    dinosaur_pile: int
    is_over: bool

    @property
    def first_tile(self) -> Tile | None:
        return None if self.first is None else self.seen[self.first]

    @property
    def known(self) -> dict[int, Tile]:
        """The face-down tiles that have been shown before."""
        return {position: self.seen[position] for position in self.face_down if position in self.seen}

    @property
    def pairs_left(self) -> int:
        return self.rules.pairs - sum(pile // 2 for pile in self.piles)

    @property
    def dinosaurs_left(self) -> int:
        return self.rules.dinosaurs - self.dinosaur_pile
