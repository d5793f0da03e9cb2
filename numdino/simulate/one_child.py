"""The one-child game: a memory on arrays, a strategy through the engine. No result comes from `exact`."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from numdino.engine import Rules
from numdino.engine.display import html_table
from numdino.engine.rules import PRINTED
from numdino.engine.shuffle import seeded
from numdino.exact.checks import Memory, board_within, checked_memory, takes_rules
from numdino.simulate import matches
from numdino.simulate.entrants import Strategy, entrants
from numdino.simulate.progress import Report, checked_games, reporter
from numdino.simulate.tables import Table, table_of

MOST_GAMES, MOST_STRATEGY_GAMES = 10_000_000, 1_000_000
MOST_PAIRS, MOST_DINOSAURS = 60, 30  # every count fits a byte
BATCH = 1 << 17  # enough to outweigh NumPy's cost per call, and still within the processor's cache
THIN = 0.6  # the share of games still in play at which the others are dropped
# Four bytes, so that an ending is filed under its game in one move.
END = np.dtype([("pairs_left", np.uint8), ("dinosaurs_left", np.uint8), ("turns", np.uint16)])

Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]


@dataclass(frozen=True, eq=False, repr=False)
class Games:
    """Simulated one-child games, from `simulate.solo`.

    `memory`, `rules`: what was asked. The memory is None if a function played.
    `pairs`, `turns`, `won`: arrays with an entry per game.

    >>> simulate.solo(1, games=3, rules=Rules(pairs=2, dinosaurs=0)).pairs.tolist()
    [2, 2, 2]
    """

    memory: float | None
    rules: Rules
    pairs: NDArray[np.int32]
    turns: NDArray[np.int32]
    won: Flags

    def __len__(self) -> int:
        return len(self.won)

    def table(self) -> Table:
        """A row per game, with the columns `pairs`, `turns` and `won`.

        It is a NumPy structured array, which `pandas.DataFrame` takes as it is.

        >>> simulate.solo(0.5, games=5).table().dtype.names
        ('pairs', 'turns', 'won')
        """
        return table_of({"pairs": self.pairs, "turns": self.turns, "won": self.won})

    @property
    def _player(self) -> str:
        return "by a strategy" if self.memory is None else f"at memory {self.memory:g}"

    def _repr_html_(self) -> str:
        columns = {".pairs": self.pairs, ".turns": self.turns, ".won": self.won}
        rows = [
            (name, f"{column.mean():.4g}", f"{column.std():.4g}", column.min(), column.max())
            for name, column in columns.items()
        ]
        caption = f"{len(self):,} games {self._player}. .table() has a row for each."
        return html_table(caption, ("array", "mean", "standard deviation", "least", "most"), rows)

    def __repr__(self) -> str:
        return (
            f"<Games: {len(self):,} {self._player}; won {self.won.mean():.2%}, "
            f"mean pairs {self.pairs.mean():.3f}, mean turns {self.turns.mean():.3f}>"
        )


@takes_rules
def solo(
    memory: Memory | Strategy,
    *,
    games: float = 10_000,
    rules: Rules = PRINTED,
    seed: int | None = None,
    progress: bool | Report = True,
) -> Games:
    """Play the one-child game many times. The result has the arrays `.pairs`, `.turns` and `.won`.

    `memory`: the chance, from 0 to 1, of remembering a tile that is turned back, or a name such as "easy"; or
        a function of `(view, rng)` that returns the position to turn.
    `games`: how many, up to 10,000,000, or 1,000,000 with a function. It may be written 1e6.
    `rules`: the board, of up to 60 pairs and 30 dinosaurs, or 15 and 8 with a function.
    `seed`: a whole number, for the same games every time.
    `progress`: False keeps a long run quiet. A function is called with `(done, games)`.

    >>> games = simulate.solo(0.5, games=100_000, seed=1)
    >>> print(games.won.mean().round(2))
    0.85
    """
    if callable(memory):
        return _by_strategy(
            memory, checked_games(games, MOST_STRATEGY_GAMES), rules, seed, reporter(progress)
        )
    memory = float(checked_memory(memory))
    games = checked_games(games, MOST_GAMES)
    rules = board_within(rules, MOST_PAIRS, MOST_DINOSAURS, "simulate.solo")
    report = reporter(progress)
    # NumPy promises a stable stream for a bit generator, but not for the methods of `Generator`.
    bits = np.random.SFC64(int(seeded(seed).random() * 2**53))

    result = _blank(memory, rules, games)
    for start in range(0, games, BATCH):
        stop = min(start + BATCH, games)
        ends = _play(stop - start, memory, rules, bits)
        pairs = rules.pairs - ends["pairs_left"]
        result.pairs[start:stop] = pairs
        result.turns[start:stop] = ends["turns"]
        result.won[start:stop] = 2 * pairs > rules.dinosaurs - ends["dinosaurs_left"]
        report(stop, games)
    return result


def _blank(memory: float | None, rules: Rules, games: int) -> Games:
    return Games(memory, rules, np.empty(games, np.int32), np.empty(games, np.int32), np.empty(games, bool))


def _by_strategy(strategy: Strategy, games: int, rules: Rules, seed: int | None, report: Report) -> Games:
    rules = board_within(rules, matches.MOST_PAIRS, matches.MOST_DINOSAURS, "simulate.solo with a strategy")
    result = _blank(None, rules, games)
    for number, (_, game) in enumerate(matches.played(entrants([strategy]), games, rules, seed)):
        result.pairs[number], result.turns[number] = game.piles[0] // 2, game.turns
        result.won[number] = bool(game.winners)
        report(number + 1, games)
    return result


def _play(games: int, memory: float, rules: Rules, bits: np.random.BitGenerator) -> NDArray[np.void]:
    """How each of `games` games ends."""
    counts = np.zeros((4, games), np.uint8)
    counts[0], counts[3] = rules.pairs, rules.dinosaurs
    playing = np.ones(games, bool)
    turns = np.zeros(games, np.uint16)
    number = np.arange(games)
    ends = np.empty(games, np.uint32)

    while len(number):
        _turn(counts, playing, memory, bits)
        turns += playing
        unknown, half, known, dinosaurs = counts
        if rules.dinosaurs:
            playing &= dinosaurs > 0
        if rules.end_at_last_pair or not rules.dinosaurs:
            playing &= unknown + half + known > 0

        # Finished games sit out until there are many: dropping them costs more than a turn.
        if np.count_nonzero(playing) <= THIN * len(number):
            now = np.empty(len(number), END)
            now["pairs_left"], now["dinosaurs_left"], now["turns"] = unknown + half + known, dinosaurs, turns
            ends[number] = now.view(ends.dtype)
            rest = np.flatnonzero(playing)
            counts, turns, number = counts.take(rest, axis=1), turns.take(rest), number.take(rest)
            playing = np.ones(len(rest), bool)
    return ends.view(END)


def _turn(counts: Bytes, playing: Flags, memory: float, bits: np.random.BitGenerator) -> None:
    """One turn of every game in play. Masks stand in for branches, and the counts change in place."""
    unknown, half, known, dinosaurs = counts
    # Random bits are the dearest part, so a flip gets only 32: 24 to pick the tile, and 8 to remember it.
    dice = bits.random_raw(len(playing)).view(np.uint32).reshape(2, -1)
    keeps_first, keeps_second = _happens(memory, dice.astype(np.uint8), bits)

    # Line up the unremembered tiles: dinosaurs, then partners of remembered tiles, then the rest.
    rest_from = dinosaurs + half
    tiles = rest_from + unknown + unknown
    first, second = _below(tiles, dice[0]), _below(tiles - 1, dice[1])

    # A player who knows a pair takes it, and that is the whole turn.
    explores = playing & (known == 0)
    goes_on = explores & (first >= rest_from)
    first_is_dinosaur = explores & (first < dinosaurs)
    first_finds_pair = explores ^ goes_on ^ first_is_dinosaur

    # The first tile has left the line, and its partner heads the rest.
    second_is_dinosaur = goes_on & (second < dinosaurs)
    second_finds_pair = goes_on & (second == rest_from)
    second_is_fresh = goes_on & (second > rest_from)
    second_completes = goes_on ^ second_is_dinosaur ^ second_finds_pair ^ second_is_fresh

    learned = _count((goes_on ^ second_finds_pair) & keeps_first) + _count(second_is_fresh & keeps_second)
    known[:] = _count(second_completes & keeps_second)
    unknown -= learned + _count(second_finds_pair)
    half += learned - known - _count(first_finds_pair)
    dinosaurs -= _count(first_is_dinosaur | second_is_dinosaur)


def _happens(chance: float, dice: Bytes, bits: np.random.BitGenerator) -> Flags:
    """True with that chance. A byte settles it 255 times in 256, and fresh bits settle the rest."""
    whole, part = divmod(256 * chance, 1)
    happens = dice < int(whole)
    close = np.flatnonzero(dice == int(whole))
    happens.put(close, bits.random_raw(len(close)) < int(part * 2**64))
    return happens


def _below(limits: Bytes, dice: NDArray[np.uint32]) -> Bytes:
    """A whole number below each limit, every one equally likely to within 2**-24. Uses up the dice."""
    dice >>= 8
    dice *= limits
    dice >>= 24
    return dice.astype(np.uint8)


def _count(flags: Flags) -> Bytes:
    return flags.view(np.uint8)
