"""Going back in a game."""

from dataclasses import replace
from itertools import accumulate
from random import Random

from numdino.engine.game import Game
from numdino.engine.shuffle import shuffled


def positions(game: Game) -> list[Game]:
    """The game before each of its flips, and last the game itself."""
    start = Game._lay(game._layout, game.players, game.rules, game.starter)
    return list(accumulate(game.flips, Game.flip, initial=start))


def with_unseen_shuffled(game: Game, rng: Random) -> Game:
    """The same game to anyone at the table, for a second try by someone who has seen how it went on."""
    seen = game.view.seen
    unseen = iter(shuffled((tile for at, tile in enumerate(game._layout) if at not in seen), rng))
    return replace(game, _layout=tuple(seen.get(at) or next(unseen) for at in range(game.rules.size)))
