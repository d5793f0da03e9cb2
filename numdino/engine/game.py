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
    """A ValueError: the position holds no face-down tile, or the game is over.

    >>> Game.from_layout("N1 Q1").flip(0).flip(0)
    Traceback (most recent call last):
    numdino.engine.game.IllegalFlip: the tile at position 0 is already face up
    """


@dataclass(frozen=True, repr=False, kw_only=True)
class Game:
    """One game. It never changes: begin with `Game.new` or `Game.from_layout`, and `flip` gives the next.

    `rules`, `players`, `starter`: as it was set up. Players and positions count from 0.
    `player`: whose turn it is. `turns`: how many are finished.
    `piles`: each player's pile, in tiles. `dinosaur_pile`: the dinosaurs turned so far.
    `figure`: who holds the dinosaur figure, or None.
    `history`: every flip so far. `events`: what the last flip did. `view`: what a player may know.
    `is_over`, `winners`: `winners` is None until the end.

    >>> game = Game.from_layout("N1 Q1 D").flip(0).flip(1).flip(2)
    >>> game.piles, game.winners
    ((2, 1), (0,))
    """

    rules: Rules
    players: int
    starter: int
    player: int
    _layout: tuple[Tile, ...]
    _down: tuple[int, ...]
    """The face-down positions as this turn began."""
    _first: Shown | None = None
    piles: tuple[int, ...]
    """Each player's pile in tiles; once the game is over, with the figure's extra tile."""
    history: tuple[Shown, ...] = ()
    figure: int | None = None
    dinosaur_pile: int = 0
    turns: int = 0
    is_over: bool = False
    events: tuple[Event, ...] = ()

    @classmethod
    def new(
        cls, *, players: int = 2, rules: Rules = PRINTED, seed: int | None = None, starter: int = 0
    ) -> "Game":
        """A game on a shuffled board.

        `players`: 1 to 5. One player plays the one-child game against the dinosaur.
        `rules`: the board.
        `seed`: a whole number, for the same shuffle every time.
        `starter`: who has the first turn, from 0.

        >>> len(Game.new(players=1, seed=7).view.face_down)
        25
        """
        return cls._lay(shuffled(checked_rules(rules).tiles, seeded(seed)), players, rules, starter)

    @classmethod
    def from_layout(
        cls, layout: str, *, players: int = 2, rules: Rules = PRINTED, starter: int = 0
    ) -> "Game":
        """A game on a board that you lay out.

        `layout`: the tiles in order. `N3` is the numeral 3, `Q3` three things and `D` a dinosaur.
        `players`, `starter`: as for `Game.new`.
        `rules`: only its house rules count, since the layout sets the pairs and dinosaurs.

        >>> Game.from_layout("N1 D Q1").flip(0)
        <Game N1 ? ?; piles (0, 0); player 0 to turn>
        """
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
            piles=(0,) * players,
        )

    # A turn

    def flip(self, position: int) -> "Game":
        """The game after one flip. The second flip of a turn scores it and turns a miss back.

        `position`: a face-down tile's place, from 0. Any other raises `IllegalFlip`.

        >>> Game.from_layout("N1 Q1 D").flip(0).flip(1).piles
        (2, 0)
        """
        position = self._face_down_position(position)
        first, shown = self._first, Shown(self.player, position, self._layout[position])
        if shown.tile.is_dinosaur:
            return self._meet_dinosaur(first, shown)
        if first is None:
            return self._with({"_first": shown, "history": (*self.history, shown), "events": (shown,)})
        if shown.tile.matches(first.tile):
            return self._take_pair(first, shown)
        return self._miss(first, shown)

    def _face_down_position(self, position: Any) -> int:
        if self.is_over:
            raise IllegalFlip(f"cannot turn {reprlib.repr(position)}: the game is over")
        try:
            place = whole_number("a position", position, 0, len(self._layout) - 1)
        except ValueError as error:
            raise IllegalFlip(str(error)) from None
        if place not in self._down or (self._first and place == self._first.position):
            state = "is already face up" if place in self.view.face_up else "has left the board"
            raise IllegalFlip(f"the tile at position {place} {state}")
        return place

    def _meet_dinosaur(self, first: Shown | None, shown: Shown) -> "Game":
        return self._end_turn(
            shown,
            DinosaurMet(self.player, shown.position),
            *([TurnedBack(first.position, first.tile)] if first else []),
            _down=_without(self._down, shown),
            dinosaur_pile=self.dinosaur_pile + 1,
            figure=self.player if self.players > 1 else None,
        )._end_if_done()

    def _take_pair(self, first: Shown, second: Shown) -> "Game":
        return self._end_turn(
            second,
            PairFound(self.player, (first.position, second.position), (first.tile, second.tile)),
            again=self.rules.extra_turn,
            _down=_without(_without(self._down, first), second),
            piles=self._piles_with(2, self.player),
        )._end_if_done()

    def _miss(self, first: Shown, second: Shown) -> "Game":
        return self._end_turn(
            second,
            Missed(self.player, (first.position, second.position), (first.tile, second.tile)),
            TurnedBack(first.position, first.tile),
            TurnedBack(second.position, second.tile),
        )

    def _end_turn(self, shown: Shown, *events: Event, again: bool = False, **changes: Any) -> "Game":
        changes["_first"] = None
        changes["player"] = self.player if again else (self.player + 1) % self.players
        changes["turns"] = self.turns + 1
        changes["history"] = (*self.history, shown)
        changes["events"] = (shown, *events)
        return self._with(changes)

    def _with(self, changes: dict[str, Any]) -> "Game":
        # `dataclasses.replace` in effect, at a fraction of its cost: simulations spend their time here.
        game = object.__new__(type(self))
        object.__setattr__(game, "__dict__", {**self.__dict__, **changes})
        return game

    # The score

    def _piles_with(self, tiles: int, owner: int | None) -> tuple[int, ...]:
        return tuple([pile + tiles * (seat == owner) for seat, pile in enumerate(self.piles)])

    def _is_done(self) -> bool:
        pairs_found = sum(self.piles) == 2 * self.rules.pairs
        dinosaurs_turned = self.dinosaur_pile == self.rules.dinosaurs
        if self.rules.end_at_last_pair and pairs_found:
            return True
        if self.players == 1 and self.rules.dinosaurs:
            return dinosaurs_turned
        return pairs_found and dinosaurs_turned

    def _end_if_done(self) -> "Game":
        if not self._is_done():
            return self
        game = self._with({"is_over": True, "piles": self._piles_with(1, self.figure)})
        return game._with({"events": (*self.events, Ended(game.winners or ()))})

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
        """Whether a one-child game was lost, and not drawn."""
        return self.players == 1 and self.is_over and self.dinosaur_pile > self.piles[0]

    # Looking and saving

    @property
    def flips(self) -> tuple[int, ...]:
        """The positions turned so far, in order."""
        return tuple([shown.position for shown in self.history])

    @property
    def view(self) -> View:
        """What someone at the table can know: no face that has never been shown."""
        first = self._first
        return View(
            self.rules,
            self.players,
            self.player,
            _without(self._down, first) if first else self._down,
            first.position if first else None,
            self.history,
            self.piles,
            self.figure,
            self.dinosaur_pile,
            self.is_over,
        )

    def to_json(self) -> str:
        """The game as text, which `Game.from_json` opens. It holds the face-down tiles too.

        >>> '"layout": "N1 Q1"' in Game.from_layout("N1 Q1").to_json()
        True
        """
        layout = " ".join(map(str, self._layout))
        return saved.write(saved.Record(layout, self.players, self.starter, self.rules, self.flips))

    @classmethod
    def from_json(cls, text: str | bytes) -> "Game":
        """Replay a saved game.

        `text`: what `to_json` gave.

        >>> game = Game.new(seed=7).flip(3)
        >>> Game.from_json(game.to_json()) == game
        True
        """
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


def _without(positions: tuple[int, ...], shown: Shown) -> tuple[int, ...]:
    index = positions.index(shown.position)
    return positions[:index] + positions[index + 1 :]
