"""A game as the people at one screen go through it: who sits where, and which tiles are still up."""

import json
from dataclasses import asdict, dataclass, field
from random import Random
from typing import Any, Literal
from uuid import uuid4

from numdino.art import BADGES, KINDS, deal_kinds
from numdino.engine import Game, Missed, PairFound, Rules, Shown, Tile
from numdino.engine.checks import whole_number, yes_or_no
from numdino.players import OPPONENTS, Computer
from numdino.widgets.base.link import MOST_CHILDREN, MOST_DINOSAURS, MOST_PAIRS
from numdino.widgets.base.visit import versioned

VERSION = 1
LONGEST_NAME = 20

# turn: a flip is awaited. reveal, then ask: the counting question. hold: the turn's tiles stay up a moment.
Phase = Literal["turn", "reveal", "ask", "hold"]


@dataclass(frozen=True)
class Seat:
    badge: str
    name: str = ""


def seats(children: int) -> tuple[Seat, ...]:
    return tuple(Seat(badge) for badge in BADGES[: whole_number("players", children, 1, MOST_CHILDREN)])


@dataclass(frozen=True)
class Settings:
    children: tuple[Seat, ...]
    opponent: str | None
    rules: Rules
    ask: bool

    def __post_init__(self) -> None:
        whole_number("players", len(self.children), 1, MOST_CHILDREN)
        whole_number("pairs on a screen", self.rules.pairs, 1, MOST_PAIRS)
        whole_number("dinosaurs on a screen", self.rules.dinosaurs, 0, MOST_DINOSAURS)
        yes_or_no("ask", self.ask)
        if self.opponent is not None and self.opponent not in OPPONENTS:
            raise ValueError(f"opponent must be one of {', '.join(OPPONENTS)} or None, not {self.opponent!r}")
        if self.opponent == "expert" and len(self.children) > 1:
            raise ValueError("the expert plays against one child only")
        if any(seat.badge not in BADGES or not isinstance(seat.name, str) for seat in self.children):
            raise ValueError("a seat needs one of our badges, and text for a name")

    @property
    def seats(self) -> tuple[Seat, ...]:
        return (*self.children, Seat(self.opponent)) if self.opponent else self.children


@dataclass
class GameSession:
    settings: Settings
    game: Game
    """The engine's game, which scores a turn at its second flip."""
    shown: Game
    """The game as the screen shows it: one flip behind until the turn's tiles are put away."""
    kinds: tuple[str, ...]
    computer: Computer | None
    phase: Phase = "turn"
    id: str = field(default_factory=lambda: uuid4().hex[:12])
    rng: Random = field(default_factory=Random)

    @classmethod
    def deal(cls, settings: Settings, *, seed: int | None = None, starter: int = 0) -> "GameSession":
        game = Game.new(players=len(settings.seats), rules=settings.rules, seed=seed, starter=starter)
        # Not the shuffle's own stream, or a thing's kind would hint at its number's place.
        rng = Random(None if seed is None else f"things {seed}")
        computer = Computer(settings.opponent) if settings.opponent else None
        return cls(settings, game, game, deal_kinds(rng), computer, rng=rng)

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
            "children": [asdict(seat) for seat in self.settings.children],
            "opponent": self.settings.opponent,
            "remembered": sorted(self.computer.remembered) if self.computer else [],
            "ask": self.settings.ask,
            "kinds": self.kinds,
        }

    @classmethod
    def from_data(cls, stored: Any) -> "GameSession":
        data = versioned(stored, VERSION)
        saved, phase, opponent = data["game"], data["phase"], data["opponent"]
        game = Game.from_json(json.dumps(saved))
        shown = (
            game if phase == "turn" else Game.from_json(json.dumps(saved | {"flips": saved["flips"][:-1]}))
        )
        settings = Settings(
            tuple(Seat(**seat) for seat in data["children"]), opponent, game.rules, data["ask"]
        )
        computer = Computer(opponent, data["remembered"]) if opponent else None
        session = cls(settings, game, shown, tuple(data["kinds"]), computer, phase, str(data["id"]))
        fits = (
            len(settings.seats) == game.players
            and sorted(session.kinds) == sorted(KINDS)
            and max(tile.number for tile in game._layout) <= MOST_PAIRS
            and set(data["remembered"]) <= set(game.flips)
            and (phase == "turn" or shown.turns < game.turns)
            and (phase in ("turn", "hold") or (phase in ("reveal", "ask") and session.question))
        )
        if not fits:
            raise ValueError("the parts of this saved game do not fit together")
        return session
