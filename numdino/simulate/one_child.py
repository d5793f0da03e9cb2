"""The one-child game, played turn by turn on arrays. It takes no result from `exact`."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from numdino.engine import Rules
from numdino.engine.checks import whole_number
from numdino.engine.rules import PRINTED
from numdino.engine.shuffle import seeded
from numdino.exact.checks import Chance, board_within, checked_chance
from numdino.simulate.progress import Report, reporter

MOST_GAMES = 10_000_000
MOST_PAIRS, MOST_DINOSAURS = 60, 30  # every count fits a byte
BATCH = 1 << 16  # enough to outweigh NumPy's cost per call, and still within the processor's cache

Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]


@dataclass(frozen=True, eq=False, repr=False)
class Games:
    """Simulated one-child games. Each array has an entry per game."""

    memory: float
    rules: Rules
    pairs: NDArray[np.int32]
    turns: NDArray[np.int32]
    won: Flags

    def __len__(self) -> int:
        return len(self.won)

    def __repr__(self) -> str:
        return (
            f"<Games: {len(self):,} at memory {self.memory:g}; won {self.won.mean():.2%}, "
            f"mean pairs {self.pairs.mean():.3f}, mean turns {self.turns.mean():.3f}>"
        )


def solo(
    memory: Chance,
    *,
    games: int = 10_000,
    rules: Rules = PRINTED,
    seed: int | None = None,
    progress: bool | Report = True,
) -> Games:
    """Play the one-child game `games` times. The same seed and arguments give the same games."""
    memory = float(checked_chance("memory", memory))
    games = whole_number("games", games, 1, MOST_GAMES)
    rules = board_within(rules, MOST_PAIRS, MOST_DINOSAURS, "simulate.solo")
    report = reporter(progress)
    # NumPy promises a stable stream for a bit generator, but not for the methods of `Generator`.
    bits = np.random.SFC64(int(seeded(seed).random() * 2**53))

    result = Games(memory, rules, np.empty(games, np.int32), np.empty(games, np.int32), np.empty(games, bool))
    for start in range(0, games, BATCH):
        stop = min(start + BATCH, games)
        pairs_left, dinosaurs_left, turns = _play(stop - start, memory, rules, bits)
        pairs = rules.pairs - pairs_left
        result.pairs[start:stop] = pairs
        result.turns[start:stop] = turns
        result.won[start:stop] = 2 * pairs > rules.dinosaurs - dinosaurs_left
        report(stop, games)
    return result


def _play(
    games: int, memory: float, rules: Rules, bits: np.random.BitGenerator
) -> tuple[Bytes, Bytes, Bytes]:
    """The pairs left, the dinosaurs left and the turns taken at the end of each game."""
    counts = np.zeros((4, games), np.uint8)
    counts[0], counts[3] = rules.pairs, rules.dinosaurs
    playing = np.ones(games, bool)
    turns = np.zeros(games, np.uint16)
    number = np.arange(games)
    ends = np.empty(games, np.uint8), np.empty(games, np.uint8), np.empty(games, np.uint16)

    while len(number):
        _turn(counts, playing, memory, bits)
        turns += playing
        unknown, half, known, dinosaurs = counts
        pairs_left = unknown + half + known
        if rules.dinosaurs:
            playing &= dinosaurs > 0
        if rules.end_at_last_pair or not rules.dinosaurs:
            playing &= pairs_left > 0

        # Finished games sit out until they are half of all: dropping them costs more than a turn.
        if 2 * np.count_nonzero(playing) <= len(number):
            for end, values in zip(ends, (pairs_left, dinosaurs, turns), strict=True):
                end[number] = values
            rest = np.flatnonzero(playing)
            counts, turns, number = counts.take(rest, axis=1), turns.take(rest), number.take(rest)
            playing = np.ones(len(rest), bool)
    return ends


def _turn(counts: Bytes, playing: Flags, memory: float, bits: np.random.BitGenerator) -> None:
    """One turn of every game in play. Masks stand in for branches, and the counts change in place."""
    unknown, half, known, dinosaurs = counts
    dice = bits.random_raw(2 * len(playing)).view(np.uint32).reshape(4, -1)
    keeps_first, keeps_second = dice[2:] < round(memory * 2**32)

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


def _below(limits: Bytes, dice: NDArray[np.uint32]) -> Bytes:
    """A whole number below each limit, every one equally likely to within 2**-24. Uses up the dice."""
    dice >>= 8
    dice *= limits
    dice >>= 24
    return dice.astype(np.uint8)


def _count(flags: Flags) -> Bytes:
    return flags.view(np.uint8)
