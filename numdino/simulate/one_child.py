"""The one-child game: a memory on arrays, a strategy through the engine. No result comes from `exact`."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from numdino.engine import Rules
from numdino.engine.rules import PRINTED
from numdino.engine.shuffle import seeded
from numdino.exact.checks import Chance, board_within, checked_chance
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
    """Simulated one-child games. Each array has an entry per game."""

    memory: float | None
    """None if a strategy played."""
    rules: Rules
    pairs: NDArray[np.int32]
    turns: NDArray[np.int32]
    won: Flags

    def __len__(self) -> int:
        return len(self.won)

    def table(self) -> Table:
        """A row per game, with the columns `pairs`, `turns` and `won`."""
        return table_of({"pairs": self.pairs, "turns": self.turns, "won": self.won})

    def __repr__(self) -> str:
        player = "by a strategy" if self.memory is None else f"at memory {self.memory:g}"
        return (
            f"<Games: {len(self):,} {player}; won {self.won.mean():.2%}, "
            f"mean pairs {self.pairs.mean():.3f}, mean turns {self.turns.mean():.3f}>"
        )


def solo(
    memory: Chance | Strategy,
    *,
    games: float = 10_000,
    rules: Rules = PRINTED,
    seed: int | None = None,
    progress: bool | Report = True,
) -> Games:
    """Play the one-child game `games` times, with a memory or with a function of `(view, rng)`.

    The same seed and arguments give the same games.
    """
    if callable(memory):
        return _by_strategy(
            memory, checked_games(games, MOST_STRATEGY_GAMES), rules, seed, reporter(progress)
        )
    memory = float(checked_chance("memory", memory))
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
