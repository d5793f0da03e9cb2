"""What is chosen before a game: who plays, and on which board. A link may choose it."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from numdino.art import BADGES
from numdino.engine import Game, Rules
from numdino.engine.checks import whole_number, yes_or_no
from numdino.players import OPPONENTS
from numdino.widgets.base.link import Link
from numdino.widgets.play.opponents import Opponent

LONGEST_NAME = 20
# What fits on a screen.
MOST_CHILDREN, MOST_PAIRS, MOST_DINOSAURS = 4, 10, 5


@dataclass(frozen=True)
class Seat:
    badge: str
    name: str = ""


def seats(children: int, kept: tuple[Seat, ...] = ()) -> tuple[Seat, ...]:
    """That many seats: those of `kept`, and then the badges that are free."""
    free = [Seat(badge) for badge in BADGES if all(seat.badge != badge for seat in kept)]
    return (*kept, *free)[: whole_number("players", children, 1, MOST_CHILDREN)]


@dataclass(frozen=True)
class Settings:
    children: tuple[Seat, ...]
    opponent: Opponent | None
    rules: Rules
    ask: bool

    def __post_init__(self) -> None:
        whole_number("players", len(self.children), 1, MOST_CHILDREN)
        whole_number("pairs on a screen", self.rules.pairs, 1, MOST_PAIRS)
        whole_number("dinosaurs on a screen", self.rules.dinosaurs, 0, MOST_DINOSAURS)
        yes_or_no("ask", self.ask)
        if self.opponent_label == "expert" and len(self.children) > 1:
            raise ValueError("the expert plays against one child only")
        if any(seat.badge not in BADGES or not isinstance(seat.name, str) for seat in self.children):
            raise ValueError("a seat needs one of our badges, and text for a name")

    @property
    def opponent_label(self) -> str | None:
        return self.opponent.label if self.opponent else None

    @property
    def seats(self) -> tuple[Seat, ...]:
        if self.opponent is None:
            return self.children
        return (*self.children, Seat(self.opponent.badge, self.opponent.name))

    def with_players(self, children: int, opponent: Opponent | None) -> "Settings":
        """The expert plays one child only, so against more the next best takes its place."""
        if opponent and opponent.label == "expert" and children > 1:
            opponent = Opponent.of("hard")
        return replace(self, children=seats(children, self.children), opponent=opponent)

    def fitted_to(self, game: Game) -> "Settings":
        """With the rules of `game` and as many seats. The opponent stays unless she plays alone."""
        opponent = self.opponent if game.players > 1 else None
        return replace(self.with_players(game.players - bool(opponent), opponent), rules=game.rules)

    def to_data(self) -> dict[str, Any]:
        """Without the rules, which a saved game has already."""
        return {
            "children": [asdict(seat) for seat in self.children],
            "opponent": self.opponent_label,
            "ask": self.ask,
        }

    @classmethod
    def from_data(cls, data: dict[str, Any], rules: Rules, own: Opponent | None = None) -> "Settings":
        """A function cannot be stored, so the notebook's `own` opponent is known by its label."""
        label = data["opponent"]
        opponent = None if label is None else own if own and own.label == label else Opponent.of(str(label))
        return cls(tuple(Seat(**seat) for seat in data["children"]), opponent, rules, data["ask"])


def linked_rules(link: Link, default: Rules) -> Rules:
    rules = default
    if (pairs := link.number("pairs", 1, MOST_PAIRS)) is not None:
        rules = replace(rules, pairs=pairs, dinosaurs=pairs // 2)
    if (dinosaurs := link.number("dinosaurs", 0, MOST_DINOSAURS)) is not None:
        rules = replace(rules, dinosaurs=dinosaurs)
    return replace(
        rules,
        extra_turn=link.switch("extra_turn", default.extra_turn),
        end_at_last_pair=link.switch("end_at_last_pair", default.end_at_last_pair),
    )


def linked_settings(link: Link, default: Settings) -> tuple[Settings, bool]:
    """`default` with what the link asks for, and whether the link says how many children play."""
    players, level = link.number("players", 1, MOST_CHILDREN), link.choice("opponent", OPPONENTS)
    if link.switch("projector", False) and players is None:
        players, level = 2, None
    opponent = Opponent.of(level) if level else None if players else default.opponent
    settings = default.with_players(players or (1 if level else len(default.children)), opponent)
    asked = replace(settings, rules=linked_rules(link, default.rules), ask=link.switch("ask", default.ask))
    return asked, players is not None
