"""One game, as an immutable value."""

import reprlib
from dataclasses import dataclass, replace
from typing import Any

from numdino.engine import saved
from numdino.engine.checks import whole_number
from numdino.engine.events import DinosaurMet, Ended, Event, Missed, PairFound, Shown, TurnedBack
from numdino.engine.rules import MOST_PLAYERS, PRINTED, Rules, checked_rules
from numdino.engine.shuffle import seeded, shuffled
from numdino.engine.tiles import Tile, read_layout
from numdino.engine.view import View


class IllegalFlip(ValueError):
    """The position holds no face-down tile, or the game is over."""


@dataclass(frozen=True, repr=False, kw_only=True)
class Game:
    """Begin with `Game.new` or `Game.from_layout`; `flip` returns the game one move later."""

    rules: Rules
    players: int
    starter: int
    player: int
    _layout: tuple[Tile, ...]
    _down: tuple[int, ...]
    _pairs: tuple[int, ...]
    _first: int | None = None
    flips: tuple[int, ...] = ()
    figure: int | None = None
    dinosaur_pile: int = 0
    turns: int = 0
    events: tuple[Event, ...] = ()

    @classmethod
    def new(
        cls, *, players: int = 2, rules: Rules = PRINTED, seed: int | None = None, starter: int = 0
    ) -> "Game":
        """A shuffled board. `players=1` is the one-child game against the dinosaur."""
        return cls._lay(shuffled(checked_rules(rules).tiles, seeded(seed)), players, rules, starter)

    @classmethod
    def from_layout(
        cls, layout: str, *, players: int = 2, rules: Rules = PRINTED, starter: int = 0
    ) -> "Game":
        """A board of your own, such as `"N1 Q1 D"`. The layout sets the pairs and dinosaurs."""
        tiles = read_layout(layout)
        dinosaurs = sum(tile.is_dinosaur for tile in tiles)
        rules = replace(checked_rules(rules), pairs=(len(tiles) - dinosaurs) // 2, dinosaurs=dinosaurs)
        return cls._lay(tiles, players, rules, starter)

    @classmethod
    def _lay(cls, tiles: tuple[Tile, ...], players: int, rules: Rules, starter: int) -> "Game":
        players = whole_number("players", players, 1, MOST_PLAYERS)
        starter = whole_number("starter", starter, 0, players - 1)
        return cls(
            rules=rules,
            players=players,
            starter=starter,
            player=starter,
            _layout=tiles,
            _down=tuple(range(len(tiles))),
            _pairs=(0,) * players,
        )

    # A turn

    def flip(self, position: int) -> "Game":
        """Turn the tile at `position`. The second flip of a turn scores it and turns a miss back."""
        position = self._face_down_position(position)
        tile = self._layout[position]
        game = self._with(
            flips=(*self.flips, position),
            _down=tuple([place for place in self._down if place != position]),
            events=(Shown(self.player, position, tile),),
        )
        if tile.is_dinosaur:
            return game._meet_dinosaur(position)
        if self._first is None:
            return game._with(_first=position)
        if tile.matches(self._layout[self._first]):
            return game._take_pair(self._first, position)
        return game._miss(self._first, position)

    def _face_down_position(self, position: Any) -> int:
        if self.is_over:
            raise IllegalFlip(f"cannot turn {reprlib.repr(position)}: the game is over")
        try:
            place = whole_number("a position", position, 0, len(self._layout) - 1)
        except ValueError as error:
            raise IllegalFlip(str(error)) from None
        if place not in self._down:
            state = "is already face up" if place in self.view.face_up else "has left the board"
            raise IllegalFlip(f"the tile at position {place} {state}")
        return place

    def _meet_dinosaur(self, position: int) -> "Game":
        game = self._with(
            DinosaurMet(self.player, position),
            dinosaur_pile=self.dinosaur_pile + 1,
            figure=self.player if self.players > 1 else None,
        )
        return (game if self._first is None else game._turn_back(self._first))._end_turn()

    def _take_pair(self, first: int, second: int) -> "Game":
        found = PairFound(self.player, (first, second), (self._layout[first], self._layout[second]))
        pairs = tuple(count + (seat == self.player) for seat, count in enumerate(self._pairs))
        return self._with(found, _pairs=pairs)._end_turn(again=self.rules.extra_turn)

    def _miss(self, first: int, second: int) -> "Game":
        missed = Missed(self.player, (first, second), (self._layout[first], self._layout[second]))
        return self._with(missed)._turn_back(first, second)._end_turn()

    def _turn_back(self, *positions: int) -> "Game":
        events = [TurnedBack(position, self._layout[position]) for position in positions]
        return self._with(*events, _down=tuple(sorted(self._down + positions)))

    def _end_turn(self, *, again: bool = False) -> "Game":
        player = self.player if again else (self.player + 1) % self.players
        game = self._with(_first=None, player=player, turns=self.turns + 1)
        winners = game.winners
        return game if winners is None else game._with(Ended(winners))

    def _with(self, *events: Event, **changes: Any) -> "Game":
        # `dataclasses.replace` in effect, at a fraction of its cost: tournaments spend their time here.
        game = object.__new__(type(self))
        game.__dict__.update(self.__dict__, events=self.events + events)
        game.__dict__.update(changes)
        return game

    # The score

    @property
    def is_over(self) -> bool:
        pairs_found = sum(self._pairs) == self.rules.pairs
        dinosaurs_turned = self.dinosaur_pile == self.rules.dinosaurs
        if self.rules.end_at_last_pair and pairs_found:
            return True
        if self.players == 1 and self.rules.dinosaurs:
            return dinosaurs_turned
        return pairs_found and dinosaurs_turned

    @property
    def piles(self) -> tuple[int, ...]:
        """Each player's pile in tiles; once the game is over, with the figure's extra tile."""
        holder = self.figure if self.is_over else None
        return tuple([2 * pairs + (seat == holder) for seat, pairs in enumerate(self._pairs)])

    @property
    def winners(self) -> tuple[int, ...] | None:
        """None until the game is over. Alone: `(0,)` for a win, `()` for a draw or a loss."""
        if not self.is_over:
            return None
        piles = self.piles
        if self.players == 1:
            return (0,) if piles[0] > self.dinosaur_pile else ()
        return tuple(seat for seat, pile in enumerate(piles) if pile == max(piles))

    @property
    def dinosaur_won(self) -> bool:
        return self.players == 1 and self.is_over and self.dinosaur_pile > self.piles[0]

    # Looking and saving

    @property
    def view(self) -> View:
        seen = {position: self._layout[position] for position in self.flips}
        dinosaurs_stay = self.players > 1
        return View(
            rules=self.rules,
            players=self.players,
            player=self.player,
            face_down=self._down,
            face_up={
                position: tile
                for position, tile in seen.items()
                if position == self._first or (dinosaurs_stay and tile.kind == "D")
            },
            seen=seen,
            first=self._first,
            piles=self.piles,
            figure=self.figure,
            dinosaur_pile=self.dinosaur_pile,
            is_over=self.is_over,
        )

    def to_json(self) -> str:
        layout = " ".join(map(str, self._layout))
        return saved.write(saved.Record(layout, self.players, self.starter, self.rules, self.flips))

    @classmethod
    def from_json(cls, text: str | bytes) -> "Game":
        """Replay a game that `to_json` saved."""
        try:
            record = saved.read(text)
            game = cls.from_layout(
                record.layout, players=record.players, rules=record.rules, starter=record.starter
            )
            for position in record.flips:
                game = game.flip(position)
        except ValueError as error:
            raise ValueError(f"cannot open this saved game: {error}") from None
        return game

    def __repr__(self) -> str:
        view = self.view
        tiles = " ".join(
            "?" if position in view.face_down else str(view.face_up.get(position, "_"))
            for position in range(self.rules.size)
        )
        state = f"over, winners {self.winners}" if self.is_over else f"player {self.player} to turn"
        return f"<Game {tiles}; piles {self.piles}; {state}>"

    def _repr_svg_(self) -> str:
        from numdino.art import draw_table

        return draw_table(self.view)
