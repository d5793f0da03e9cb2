"""Any players against each other, through the real engine."""

import reprlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from numdino.engine import Game, IllegalFlip, Rules
from numdino.engine.display import html_table
from numdino.engine.rules import PRINTED
from numdino.engine.shuffle import seeded
from numdino.exact.checks import Chance, board_within, takes_rules
from numdino.players.guard import why_illegal
from numdino.simulate.entrants import Entrant, Function, Strategy, entrants
from numdino.simulate.progress import Report, checked_games, reporter
from numdino.simulate.shares import Share
from numdino.simulate.tables import Table, table_of

MOST_GAMES = 100_000
MOST_PAIRS, MOST_DINOSAURS = 15, 8


class Row(NamedTuple):
    starter: str
    winner: str
    turns: int
    piles: tuple[int, ...]
    """In the order in which the players were given."""


@dataclass(frozen=True, repr=False)
class Match:
    """Who won how often, from `simulate.match`.

    `rules`, `games`: what was asked. `draws`: the games in which the highest piles were equal.
    `by_strategy`: a dict of each player's `Share`, by name, in the order given.
    `by_seat`: a tuple of each seat's `Share`. Seat 0 starts.

    >>> result = simulate.match(["easy", "hard"], games=20, seed=1)
    >>> list(result.by_strategy), sum(seat.wins for seat in result.by_seat)
    (['easy', 'hard'], 20.0)
    """

    rules: Rules
    games: int
    draws: int
    by_strategy: dict[str, Share]
    by_seat: tuple[Share, ...]
    _rows: tuple[Row, ...] = ()

    def table(self) -> Table:
        """A row per game: its `starter`, `winner` and `turns`, and `pile of NAME` for each player.

        It is a NumPy structured array, which `pandas.DataFrame` takes as it is.

        >>> simulate.match(["easy", "hard"], games=2, seed=1).table()["starter"].tolist()
        ['easy', 'hard']
        """
        starters, winners, turns, piles = zip(*self._rows, strict=True)
        by_name = {
            f"pile of {name}": pile
            for name, pile in zip(self.by_strategy, zip(*piles, strict=True), strict=True)
        }
        return table_of({"starter": starters, "winner": winners, "turns": turns, **by_name})

    def _summary(self) -> tuple[str, list[tuple[str, Share]]]:
        caption = f"Share of the wins in {self.games:,} games, {self.draws:,} of them drawn"
        return caption, [*self.by_strategy.items(), *zip(SEATS, self.by_seat, strict=False)]

    def _repr_html_(self) -> str:
        caption, shares = self._summary()
        rows = [
            (name, f"{share.share:.1%}", f"{share.low:.1%} to {share.high:.1%}") for name, share in shares
        ]
        return html_table(caption, ("player or seat", "share", "95% interval"), rows)

    def __repr__(self) -> str:
        caption, rows = self._summary()
        width = max(len(name) for name, _ in rows)
        lines = [f"  {name:<{width}}  {share}" for name, share in rows]
        return "\n".join([caption, *lines])


SEATS = ("starts", "goes second", "goes third", "goes fourth", "goes fifth")


@takes_rules
def match(
    strategies: Sequence[Strategy | str | Chance],
    *,
    games: float = 1000,
    rules: Rules = PRINTED,
    seed: int | None = None,
    progress: bool | Report = True,
) -> Match:
    """Let players meet in many games, each on a new shuffle. After each, everyone moves one seat on.

    `strategies`: a list of 1 to 5 players. Each is a memory from 0 to 1, a name ("easy", "medium", "hard"
        or "expert"), or a function of `(view, rng)` that returns the position to turn. One player
        alone plays the one-child game.
    `games`: how many, up to 100,000.
    `rules`: the board, of up to 15 pairs and 8 dinosaurs.
    `seed`: a whole number, for the same games every time.
    `progress`: False keeps a long run quiet. A function is called with `(done, games)`.

    >>> def goldfish(view, rng):
    ...     return rng.choice(view.face_down)
    >>> simulate.match([goldfish, "hard"], games=50, seed=1).by_strategy["hard"].low > 0.5
    True
    """
    field = entrants(strategies)
    games = checked_games(games, MOST_GAMES)
    rules = board_within(rules, MOST_PAIRS, MOST_DINOSAURS, "simulate.match")
    report = reporter(progress)

    wins = dict.fromkeys([entrant.name for entrant in field], 0.0)
    seat_wins = [0.0] * len(field)
    draws, rows = 0, []
    for seated, game in played(field, games, rules, seed):
        winners = game.winners or ()
        draws += len(winners) != 1 and not game.dinosaur_won
        for seat in winners:
            wins[seated[seat].name] += 1 / len(winners)
            seat_wins[seat] += 1 / len(winners)
        winner = " and ".join([seated[seat].name for seat in winners])
        nobody = "the dinosaur" if game.dinosaur_won else "nobody"
        piles = tuple([game.piles[seated.index(entrant)] for entrant in field])
        rows.append(Row(seated[0].name, winner or nobody, game.turns, piles))
        report(len(rows), games)
    by_strategy = {name: Share(won, games) for name, won in wins.items()}
    by_seat = tuple(Share(won, games) for won in seat_wins)
    return Match(rules, games, draws, by_strategy, by_seat, tuple(rows))


def played(
    field: list[Entrant], games: int, rules: Rules, seed: int | None
) -> Iterator[tuple[list[Entrant], Game]]:
    """Who sat where, and the finished game, for each of `games` games."""
    seeds = seeded(seed)
    for number in range(games):
        shift = number % len(field)
        seated = field[shift:] + field[:shift]
        # The players' generator is not the one that shuffles, and so says nothing about the layout.
        deal, luck = int(seeds.random() * 2**53), int(seeds.random() * 2**53)
        yield seated, play(Game.new(players=len(field), rules=rules, seed=deal), seated, Random(luck))


def most_turns(rules: Rules) -> int:
    """Far more than flipping at random needs, which is about a quarter of the size squared."""
    return 2 * rules.size**2 + 200


def play(game: Game, seated: Sequence[Entrant], rng: Random) -> Game:
    """`game` played to its end."""
    players = [entrant.new_player() for entrant in seated]
    watchers = [player for player in players if not isinstance(player, Function)]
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
            move, why = reprlib.repr(position), why_illegal(position, error)
            raise IllegalFlip(f"{name} chose {move} in turn {game.turns + 1}, but {why}") from None
        for player in watchers:
            player.watch(game.events, rng)
    return game
