"""What a pool of results shows, in numbers and in the sentences that the page and the command share."""

from collections import Counter
from collections.abc import Sequence
from math import factorial, lgamma, log
from typing import NamedTuple

from numdino import exact
from numdino.engine import Rules
from numdino.engine.rules import PRINTED
from numdino.exercises.writing import board, counted
from numdino.language import ngettext
from numdino.results.days import day_name
from numdino.results.pooling import Pool
from numdino.results.records import Played

MEMORY_MEANS = "Memory is the chance of remembering a tile that was turned back: 0 is never, and 1 is always."
_MEMORIES = [step / 100 for step in range(101)]
_MOST_DAYS = 10
_DROP = 1.92  # in log-likelihood: half of the chi-squared value that leaves 5% above it


class Fit(NamedTuple):
    """The likeliest memory, and the range that the games do not rule out."""

    memory: float
    low: float
    high: float


def board_name(rules: Rules) -> str:
    return board(rules) + ", ending at the last pair" * rules.end_at_last_pair


def games_title(games: int, rules: Rules) -> str:
    return ngettext(
        "{n} game alone, with {board}", "{n} games alone, with {board}", games, board=board_name(rules)
    )


def tally(games: Sequence[Played], rules: Rules) -> list[int]:
    """Entry n is how many of the games ended with n pairs."""
    found = Counter(game.pairs for game in games)
    return [found[pairs] for pairs in range(rules.pairs + 1)]


def best_memory(counts: Sequence[int], rules: Rules) -> Fit | None:
    """By maximum likelihood, to two decimals. None without dinosaurs, where every game ends alike."""
    if not rules.dinosaurs:
        return None

    def log_likelihood(memory: float) -> float:
        # Game by game, since the chance of a whole school's results is too small for a float.
        return sum(
            count * log(max(exact.likelihood([pairs], memory, rules=rules), 1e-300))
            for pairs, count in enumerate(counts)
            if count
        )

    scores = {memory: log_likelihood(memory) for memory in _MEMORIES}
    best = max(scores, key=scores.__getitem__)
    plausible = [memory for memory, score in scores.items() if score >= scores[best] - _DROP]
    return Fit(best, plausible[0], plausible[-1])


def about_mean(games: Sequence[Played]) -> str:
    mean, wins = sum(game.pairs for game in games) / len(games), sum(map(_won, games))
    return f"The class found {mean:.1f} pairs on average, and won {wins:,} of {counted(len(games), 'game')}."


def memory_for(name: str, counts: Sequence[int], rules: Rules) -> float:
    """The memory that is called "none", "perfect" or "best"."""
    fit = best_memory(counts, rules) if name == "best" else None
    return fit.memory if fit else float(name != "none")


def about_memory(solo: exact.Solo) -> str:
    """For no memory or perfect memory."""
    name = "perfect memory (1)" if solo.memory else "no memory (0)"
    return f"With {name} the average is {float(solo.mean_pairs):.1f} pairs."


def about_fit(counts: Sequence[int], rules: Rules) -> str:
    fit = best_memory(counts, rules)
    if fit is None:
        return "With no dinosaurs every game ends with all the pairs, which says nothing about memory."
    best = f"The memory that fits best is {fit.memory:.2f}"
    if fit.high - fit.low > 0.9:
        return f"{best}, but these games rule out hardly any other."
    if fit.low == fit.high:
        return f"{best}."
    return f"{best}; anything from {fit.low:.2f} to {fit.high:.2f} is plausible."


def about_days(pool: Pool) -> str:
    """Which days' games count. Empty if no game has a date."""

    def listing(is_counted: bool) -> str:
        days = [day for day in sorted(pool.days, reverse=True) if (day in pool.counted_days) == is_counted]
        told = [f"{counted(pool.days[day], 'game')} of {day_name(day)}" for day in days[:_MOST_DAYS]]
        return ", ".join(told + [f"and {len(days) - _MOST_DAYS:,} more days"] * (len(days) > _MOST_DAYS))

    parts = (("Counted", listing(True)), ("Left out, as another lesson's", listing(False)))
    return " ".join(f"{lead}: {days}." for lead, days in parts if days)


def _won(game: Played) -> bool:
    # Only a game that ends at the last pair can leave dinosaurs off the dinosaur's pile.
    if game.rules.end_at_last_pair and game.cells.get("outcome", "").lower() == "win":
        return True
    return 2 * game.pairs > game.rules.dinosaurs


def about_counting(pool: Pool) -> list[str]:
    answers = pool.first_answers()
    total, right = answers.total(), sum(times for (n, said), times in answers.items() if n == said)
    told = [
        f"{counted(pool.children(), 'child', 'children')} gave {counted(total, 'first answer')}, "
        f"and {right:,} of them {'was' if right == 1 else 'were'} right."
    ]
    told += [
        f"{one.number} was taken for {one.answered}: {counted(one.times, 'time')}, "
        f"by {counted(one.children, 'child', 'children')}."
        for one in pool.confusions()[:5]
    ]
    return told if right < total else [*told, "No numbers were confused."]


def remarks(pool: Pool) -> list[str]:
    """Whatever she should know before she trusts the chart."""
    told = []
    boards = pool.boards()
    for rules, typed in Counter(game.rules for game in pool.games if game.typed).items():
        name = f"the printed board, {board_name(rules)}" if rules == PRINTED else board_name(rules)
        told.append(f"{counted(typed, 'game')} from hands or typed tables counted as played on {name}.")
    if len(boards) > 1:
        told.append(f"The games were played on {len(boards)} different boards, which are kept apart.")
    for rules, games in boards.items():
        if shared := _on_one_shuffle(games, rules):
            told.append(
                f"{shared:,} games with {board_name(rules)} had the same shuffle. They share its luck, "
                "so the chart may be lopsided and the memory less certain than it says."
            )
    if together := sum(game.players > 1 for game in pool.games):
        told.append(
            f"{counted(together, 'game')} had more than one player. The table has every game; "
            "the chart has only those played alone."
        )
    if pool.repeated_games:
        told.append(f"{counted(pool.repeated_games, 'game')} came in again, and counted only once.")
    if pool.repeated_children:
        children = counted(pool.repeated_children, "child", "children")
        told.append(f"The counting of {children} came in again, and only the latest counted.")
    return told + pool.notes


def _on_one_shuffle(games: Sequence[Played], rules: Rules) -> int:
    """The most games on one shuffle, if chance alone would rarely bring that many together."""
    shuffles = Counter(game.cells["shuffle"].lower() for game in games if game.cells.get("shuffle"))
    most, total = max(shuffles.values(), default=0), shuffles.total()
    if most < 2:
        return 0
    # A small board has few shuffles, and a file names one in 32 bits.
    possible = min(factorial(rules.size) // factorial(rules.dinosaurs), 2**32)
    groups = lgamma(total + 1) - lgamma(most + 1) - lgamma(total - most + 1)
    return most if groups - (most - 1) * log(possible) < log(0.01) else 0
