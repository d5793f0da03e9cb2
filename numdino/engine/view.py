"""What someone at the table can see."""

from dataclasses import dataclass
from functools import cached_property

from numdino.engine.display import attribute_table
from numdino.engine.events import Shown
from numdino.engine.rules import Rules
from numdino.engine.tiles import Tile


# Not frozen, which would make it four times as dear. Each caller gets its own, so a change reaches nobody.
@dataclass
class View:
    """What a player gets: the table now, and every tile shown so far. It holds no hidden face.

    `face_down`: the positions that may be turned.
    `known`: the face-down tiles that have been shown before, by position.
    `first`, `first_tile`: the position and the face of this turn's first tile, or None.
    `history`: every flip so far, in order, each with `.player`, `.position` and `.tile`.
    `rules`, `players`, `player`, `piles`, `figure`, `dinosaur_pile`, `is_over`: as in `Game`.

    >>> view = Game.from_layout("N1 N2 Q1 Q2").flip(0).flip(1).flip(2).view
    >>> view.face_down, view.known, view.first_tile
    ((0, 1, 3), {0: N1, 1: N2}, Q1)
    """

    rules: Rules
    players: int
    player: int
    face_down: tuple[int, ...]
    first: int | None
    history: tuple[Shown, ...]
    piles: tuple[int, ...]
    figure: int | None
    dinosaur_pile: int
    is_over: bool

    @cached_property
    def seen(self) -> dict[int, Tile]:
        """Every tile shown so far, by position, whether or not it is still on the board."""
        return {shown.position: shown.tile for shown in self.history}

    @cached_property
    def face_up(self) -> dict[int, Tile]:
        """This turn's first tile, and the dinosaurs that stay up."""
        return {
            position: tile
            for position, tile in self.seen.items()
            if position == self.first or (self.players > 1 and tile.is_dinosaur)
        }

    @property
    def first_tile(self) -> Tile | None:
        return None if self.first is None else self.history[-1].tile

    @property
    def known(self) -> dict[int, Tile]:
        """The face-down tiles that have been shown before."""
        seen = self.seen
        return {position: seen[position] for position in self.face_down if position in seen}

    @property
    def pairs_left(self) -> int:
        return self.rules.pairs - sum(pile // 2 for pile in self.piles)

    @property
    def dinosaurs_left(self) -> int:
        return self.rules.dinosaurs - self.dinosaur_pile

    def _repr_html_(self) -> str:
        names = "face_down known first_tile player piles figure pairs_left dinosaurs_left"
        return attribute_table("What a player sees. See also .history.", self, names)
