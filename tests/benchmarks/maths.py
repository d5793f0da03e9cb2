"""The speed and memory of the mathematics, as ratios within one run: `python -m tests.benchmarks.maths`.

Times are this process's CPU time. Each is the best of several rounds, and every round runs every job, so
that a busy spell on the machine hits both sides of a ratio. The exit status is 1 if a target is missed.
"""

import platform
import random
import sys
import tracemalloc
from fractions import Fraction
from io import BytesIO
from itertools import count
from time import process_time

import matplotlib
import numpy as np

from numdino import Game, Rules, charts, exact, simulate
from numdino.exact import one_child, two_players
from numdino.players import Computer

ROUNDS = 5
LOOP_GAMES = 10_000
STRATEGY_GAMES = 2000
MILLION = 1_000_000
LENGTH_MEMORIES = (0.0, 0.05, 0.37, 1.0, 0, 1, Fraction(1, 2))


def loop_game(memory, rng):
    """The one-child game as a careful student would write it: a shuffled list, a set and no classes."""
    hidden = [*range(1, 11), *range(1, 11), 0, 0, 0, 0, 0]  # 0 is a dinosaur
    rng.shuffle(hidden)
    remembered = set()
    sure_pairs = pairs = dinosaurs = turns = 0
    while dinosaurs < 5:
        turns += 1
        if sure_pairs:
            sure_pairs -= 1
            pairs += 1
            continue
        first = hidden.pop(rng.randrange(len(hidden)))
        if first == 0:
            dinosaurs += 1
            continue
        if first in remembered:
            pairs += 1
            continue
        second = hidden.pop(rng.randrange(len(hidden)))
        if second == first:
            pairs += 1
            continue
        dinosaurs += second == 0
        for tile in (first, second) if second else (first,):
            if rng.random() >= memory:
                hidden.append(tile)
            elif tile in remembered:
                sure_pairs += 1
            else:
                remembered.add(tile)
    return pairs, turns


def loop(memory, games):
    rng = random.Random(1)
    return [loop_game(memory, rng) for _ in range(games)]


def arrays(games):
    return simulate.solo(0.5, games=games, seed=1, progress=False)


def at_random(view, rng):
    return rng.choice(view.face_down)


def experts_first_choice():
    two_players._solver.cache_clear()
    # The opening turn is forced, so this is the earliest table with a choice.
    game = Game.from_layout(" ".join(map(str, Rules().tiles))).flip(0).flip(1)
    Computer("expert", game.flips).choose(game.view, random.Random(1))


def redraws(picture):
    """Five moves of a slider, to places that it has not been before."""
    steps = count(1)
    return lambda: [picture(charts.win_by_memory(memory=next(steps) / 101)) for _ in range(5)]


def as_a_notebook_saves_it(figure):
    figure.savefig(BytesIO(), format="png", dpi=100, bbox_inches="tight")


def best_times(jobs):
    best = dict.fromkeys(jobs, float("inf"))
    for _ in range(ROUNDS):
        for name, job in jobs.items():
            start = process_time()
            job()
            best[name] = min(best[name], process_time() - start)
    return best


def working_memory(games):
    """The most bytes in use at once, less those of the result."""
    tracemalloc.start()
    result = arrays(games)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak - sum(array.nbytes for array in (result.pairs, result.turns, result.won))


def check_the_loop():
    """A ratio means nothing unless the loop plays the same game."""
    played, truth = np.array(loop(0.5, LOOP_GAMES)), exact.solo(0.5)
    errors = abs(played.mean(axis=0) - (truth.mean_pairs, truth.mean_turns))
    if any(errors > 4 * played.std(axis=0) / LOOP_GAMES**0.5):
        sys.exit("The loop does not agree with the exact answer.")


def main():
    check_the_loop()
    seconds = best_times(
        {
            "the loop, 10,000 games": lambda: loop(0.5, LOOP_GAMES),
            "simulate.solo, a million games": lambda: arrays(MILLION),
            "simulate.solo, ten million games": lambda: arrays(10 * MILLION),
            "exact.solo(0.37), uncached, 20 times": lambda: [
                one_child.solve(0.37, Rules()) for _ in range(20)
            ],
            **{
                f"exact.game_length({memory})": lambda memory=memory: exact.game_length(memory)
                for memory in LENGTH_MEMORIES
            },
            "the expert's first choice, uncached": experts_first_choice,
            "5 charts, by charts.render": redraws(charts.render),
            "5 charts, by savefig at half the sharpness": redraws(as_a_notebook_saves_it),
            "the loop at memory 0, 10,000 games": lambda: loop(0, LOOP_GAMES),
            "simulate.solo, 2,000 games of a one-line strategy": lambda: simulate.solo(
                at_random, games=STRATEGY_GAMES, seed=1, progress=False
            ),
        }
    )
    plain, million, ten_million, solved, *_, rendered, saved, forgetful, strategy = seconds.values()
    per_game = plain / LOOP_GAMES
    small, large = working_memory(MILLION), working_memory(10 * MILLION)

    versions = platform.python_version(), np.__version__, matplotlib.__version__
    print("Python {}, NumPy {}, matplotlib {}\n".format(*versions))
    for name, taken in seconds.items():
        print(f"{name:<60}{1000 * taken:9.1f} ms")
    print(f"{'working memory for a million games':<60}{small / 1e6:9.1f} MB\n")

    missed = False
    for name, ratio, low, high in (
        ("games per second, simulate.solo over the loop", per_game * MILLION / million, 60, None),
        ("time, ten million games over one million", ten_million / million, None, 11),
        ("working memory, ten million games over one million", large / small, None, 1.1),
        ("time, exact.solo(0.37) over 1,000 games of the loop", solved / 20 / (1000 * per_game), None, 1),
        *(
            (f"time, {name} over 1,000 games of the loop", taken / (1000 * per_game), None, 1)
            for name, taken in seconds.items()
            if "game_length" in name
        ),
        (
            "time, a strategy over the loop at memory 0",
            strategy / forgetful * LOOP_GAMES / STRATEGY_GAMES,
            None,
            12,
        ),
    ):
        met = ratio >= low if low else ratio <= high
        missed |= not met
        target = f"at least {low}" if low else f"at most {high}"
        print(f"{name:<60}{ratio:9.2f}    {target:<13}{'met' if met else 'MISSED'}")
    print(f"{'time, a chart by charts.render over savefig':<60}{rendered / saved:9.2f}")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
