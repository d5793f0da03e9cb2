"""A game as the people at one screen go through it: who sits where, and which tiles are still up."""

import json
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, Literal
from uuid import uuid4

from numdino.art import KINDS, deal_kinds
from numdino.engine import Game, Missed, PairFound, Shown, Tile
from numdino.engine.checks import whole_number, yes_or_no
from numdino.engine.replay import positions
from numdino.players.memory import MemoryPlayer
from numdino.widgets.base.visit import versioned
from numdino.widgets.play.opponents import Opponent, checked_move
from numdino.widgets.play.settings import MOST_PAIRS, Settings

VERSION = 2

# turn: a flip is awaited. reveal, then ask: the counting question. hold: the turn's tiles stay up a moment.
Phase = Literal["turn", "reveal", "ask", "hold"]


@dataclass
class GameSession:
    settings: Settings
    game: Game
    """The engine's game, which scores a turn at its second flip."""
    shown: Game
    """The game as the screen shows it: one flip behind until the turn's tiles are put away."""
    kinds: tuple[str, ...]
    computer: MemoryPlayer | None
    phase: Phase = "turn"
    id: str = field(default_factory=lambda: uuid4().hex[:12])
    rng: Random = field(default_factory=Random)
    played_on: bool = False
    """Whether it began from a given position. She may know where tiles lie, so it gives no result."""

    def __post_init__(self) -> None:
        whole_number("a tile's number on a screen", max(t.number for t in self.game._layout), 1, MOST_PAIRS)

    @classmethod
    def deal(cls, settings: Settings, *, seed: int | None = None, starter: int = 0) -> "GameSession":
        game = Game.new(players=len(settings.seats), rules=settings.rules, seed=seed, starter=starter)
        # Not the shuffle's own stream, or a thing's kind would hint at its number's place.
        rng = Random(None if seed is None else f"things {seed}")
        computer = settings.opponent.new_player() if settings.opponent else None
        return cls(settings, game, game, deal_kinds(rng), computer, rng=rng)

    @classmethod
    def play_on(cls, settings: Settings, game: Game, *, seed: int | None = None) -> "GameSession":
        """Go on from `game`, with a computer that has watched its flips."""
        dealt = cls.deal(settings.fitted_to(game), seed=seed)
        session = replace(dealt, game=positions(game)[0], played_on=True)
        for position in game.flips:
            session.flip(position)
        session.settle()
        return session

    @property
    def public_game(self) -> Game:
        """The game after the last flip, unless that would answer the open counting question."""
        return self.shown if self.phase in ("reveal", "ask") else self.game

    @property
    def turn_passes(self) -> bool:
        """Whether someone else plays next, once the tiles that are up have been put away."""
        return self.game.player != self.shown.player

    @property
    def child_has_won(self) -> bool:
        return any(not self.is_computer(seat) for seat in self.game.winners or ())

    def computers_move(self) -> int:
        opponent = self.settings.opponent
        if opponent and opponent.strategy:
            return checked_move(opponent.strategy, self.game, self.rng)
        assert self.computer
        return self.computer.choose(self.game.view, self.rng)

    def is_computer(self, seat: int) -> bool:
        return seat == len(self.settings.children)

    def kind(self, tile: Tile) -> str:
        return self.kinds[tile.number - 1]

    @property
    def last_shown(self) -> Shown | None:
        return next((event for event in self.game.events if isinstance(event, Shown)), None)

    @property
    def face_up(self) -> dict[int, Tile]:
        up = dict(self.shown.view.face_up)
        if self.phase != "turn" and (last := self.last_shown):
            up[last.position] = last.tile
        return up

    @property
    def question(self) -> tuple[Tile, Tile] | None:
        """The numeral and the quantity that the last flip left up, if it did."""
        for event in self.game.events:
            if isinstance(event, PairFound | Missed) and event.tiles[0].kind != event.tiles[1].kind:
                return min(event.tiles), max(event.tiles)
        return None

    def flip(self, position: int) -> None:
        before, self.game = self.game, self.game.flip(position)
        if self.computer:
            self.computer.watch(self.game.events, self.rng)
        if self.game.turns == before.turns:
            self.shown = self.game
        elif self.settings.ask and self.question and not self.is_computer(before.player):
            self.phase = "reveal"
        else:
            self.phase = "hold"

    def settle(self) -> None:
        """Put the turn's tiles away."""
        self.shown, self.phase = self.game, "turn"

    def to_data(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            "id": self.id,
            "game": json.loads(self.game.to_json()),
            "phase": self.phase,
            **self.settings.to_data(),
            "remembered": sorted(self.computer.remembered) if self.computer else [],
            "kinds": self.kinds,
            "played_on": self.played_on,
        }

    @classmethod
    def from_data(cls, stored: Any, own: Opponent | None = None) -> "GameSession":
        if stored["version"] == 1:
            stored = stored | {"version": 2, "played_on": False}
        data = versioned(stored, VERSION)
        game, phase = Game.from_json(json.dumps(data["game"])), data["phase"]
        shown = game if phase == "turn" else positions(game)[-2]
        settings = Settings.from_data(data, game.rules, own)
        computer = settings.opponent.new_player(data["remembered"]) if settings.opponent else None
        session = cls(settings, game, shown, tuple(data["kinds"]), computer, phase, str(data["id"]))
        session.played_on = yes_or_no("played_on", data["played_on"])
        fits = (
            len(settings.seats) == game.players
            and sorted(session.kinds) == sorted(KINDS)
            and set(data["remembered"]) <= set(game.flips)
            and (phase == "turn" or shown.turns < game.turns)
            and (phase in ("turn", "hold") or (phase in ("reveal", "ask") and session.question))
        )
        if not fits:
            raise ValueError("the parts of this saved game do not fit together")
        return session
