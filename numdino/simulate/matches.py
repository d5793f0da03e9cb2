"""Any players against each other, through the real engine."""

import reprlib
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from numdino.engine import Game, IllegalFlip, Rules
from numdino.engine.checks import whole_number
from numdino.engine.rules import PRINTED
from numdino.engine.shuffle import seeded
from numdino.exact.checks import Chance, board_within
from numdino.simulate.entrants import Entrant, Strategy, entrants
from numdino.simulate.progress import Report, reporter
from numdino.simulate.shares import Share

MOST_GAMES = 100_000
MOST_PAIRS, MOST_DINOSAURS = 15, 8


@dataclass(frozen=True, repr=False)
class Match:
    """Who won how often."""

    rules: Rules
    games: int
    draws: int
    """Games in which the highest piles were equal."""
    by_strategy: dict[str, Share]
    """By name, in the order given."""
    by_seat: tuple[Share, ...]
    """Seat 0 starts."""

    def __repr__(self) -> str:
        rows = [*self.by_strategy.items(), *zip(SEATS, self.by_seat, strict=False)]
        width = max(len(name) for name, _ in rows)
        lines = [f"  {name:<{width}}  {share}" for name, share in rows]
        return "\n".join([f"Share of the wins in {self.games:,} games, {self.draws:,} of them drawn", *lines])


SEATS = ("starts", "goes second", "goes third", "goes fourth", "goes fifth")


def match(
    strategies: Sequence[Strategy | str | Chance],
    *,
    games: int = 1000,
    rules: Rules = PRINTED,
    seed: int | None = None,
    progress: bool | Report = True,
) -> Match:
    """Play `games` games, each on a new shuffle. After each, everyone moves one seat on.

    A strategy is a function from `(view, rng)` to a position, a memory from 0 to 1, or a name: "greedy",
    "expert", "easy", "medium" or "hard". One strategy alone plays the one-child game.
    """
    field = entrants(strategies)
    games = whole_number("games", games, 1, MOST_GAMES)
    rules = board_within(rules, MOST_PAIRS, MOST_DINOSAURS, "simulate.match")
    report = reporter(progress)
    seeds = seeded(seed)

    wins = dict.fromkeys([entrant.name for entrant in field], 0.0)
    seat_wins = [0.0] * len(field)
    draws = 0
    for number in range(games):
        shift = number % len(field)
        seated = field[shift:] + field[:shift]
        # The players' generator is not the one that shuffles, and so says nothing about the layout.
        deal, luck = int(seeds.random() * 2**53), int(seeds.random() * 2**53)
        game = play(Game.new(players=len(field), rules=rules, seed=deal), seated, Random(luck))
        winners = game.winners or ()
        draws += len(winners) != 1 and not game.dinosaur_won
        for seat in winners:
            wins[seated[seat].name] += 1 / len(winners)
            seat_wins[seat] += 1 / len(winners)
        report(number + 1, games)
    by_strategy = {name: Share(won, games) for name, won in wins.items()}
    return Match(rules, games, draws, by_strategy, tuple(Share(won, games) for won in seat_wins))


def most_turns(rules: Rules) -> int:
    """Far more than flipping at random needs, which is about a quarter of the size squared."""
    return 2 * rules.size**2 + 200


def play(game: Game, seated: Sequence[Entrant], rng: Random) -> Game:
    """`game` played to its end."""
    players = [entrant.new_player() for entrant in seated]
    limit = most_turns(game.rules)
    while not game.is_over:
        if game.turns >= limit:
            names = " and ".join(entrant.name for entrant in seated)
            raise ValueError(
                f"stopped a game of {names} at the limit of {limit:,} turns: "
                "a strategy must go on to tiles that it has not seen, and take pairs"
            )
        name = seated[game.player].name
        try:
            position = players[game.player].choose(game.view, rng)
        except Exception as error:
            error.add_note(f"The strategy {name}(view, rng) failed in turn {game.turns + 1} of {game!r}")
            raise
        try:
            game = game.flip(position)
        except IllegalFlip as error:
            move = reprlib.repr(position)
            raise IllegalFlip(f"{name} chose {move} in turn {game.turns + 1}, but {error}") from None
        for player in players:
            player.watch(game.events, rng)
    return game
