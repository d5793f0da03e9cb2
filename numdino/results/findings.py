"""What a pool of results shows, in numbers and in the sentences that the page and the command share."""

from collections import Counter
from collections.abc import Sequence
from math import factorial, lgamma, log
from typing import NamedTuple

from numdino import exact
from numdino.engine import Rules
from numdino.exercises.writing import board, fixed
from numdino.language import N_, _, ngettext
from numdino.results.days import day_name
from numdino.results.pooling import Pool
from numdino.results.records import Played

MEMORY_MEANS = N_(
    "Memory is the chance of remembering a tile that was turned back: 0 is never, and 1 is always."
)
_MEMORIES = [step / 100 for step in range(101)]
_MOST_DAYS = 10
_DROP = 1.92  # in log-likelihood: half of the chi-squared value that leaves 5% above it


class Fit(NamedTuple):
    """The likeliest memory, and the range that the games do not rule out."""

    memory: float
    low: float
    high: float


def board_name(rules: Rules) -> str:
    return (
        _("{board}, ending at the last pair", board=board(rules)) if rules.end_at_last_pair else board(rules)
    )


def games_title(games: int, rules: Rules) -> str:
    return ngettext(
        "{n} game played alone, with {board}",
        "{n} games played alone, with {board}",
        games,
        board=board_name(rules),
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
    return ngettext(
        "The class found {mean} pairs on average, and won {wins} of {n} game.",
        "The class found {mean} pairs on average, and won {wins} of {n} games.",
        len(games),
        mean=fixed(mean, 1),
        wins=fixed(wins),
    )


def memory_for(name: str, counts: Sequence[int], rules: Rules) -> float:
    """The memory that is called "none", "perfect" or "best"."""
    fit = best_memory(counts, rules) if name == "best" else None
    return fit.memory if fit else float(name != "none")


def about_memory(solo: exact.Solo) -> str:
    """For no memory or perfect memory."""
    mean = fixed(solo.mean_pairs, 1)
    if solo.memory:
        return _("With perfect memory (1) the average is {mean} pairs.", mean=mean)
    return _("With no memory (0) the average is {mean} pairs.", mean=mean)


def about_fit(counts: Sequence[int], rules: Rules) -> str:
    fit = best_memory(counts, rules)
    if fit is None:
        return _("With no dinosaurs every game ends with all the pairs, which says nothing about memory.")
    best = fixed(fit.memory, 2)
    if fit.high - fit.low > 0.9:
        return _("The memory that fits best is {best}, but these games rule out hardly any other.", best=best)
    if fit.low == fit.high:
        return _("The memory that fits best is {best}.", best=best)
    return _(
        "The memory that fits best is {best}; anything from {low} to {high} is plausible.",
        best=best,
        low=fixed(fit.low, 2),
        high=fixed(fit.high, 2),
    )


def about_days(pool: Pool) -> str:
    """Which days' games count. Empty if no game has a date."""

    def listing(is_counted: bool) -> str:
        days = [day for day in sorted(pool.days, reverse=True) if (day in pool.counted_days) == is_counted]
        told = [
            ngettext("{n} game of {day}", "{n} games of {day}", pool.days[day], day=day_name(day))
            for day in days[:_MOST_DAYS]
        ]
        if (more := len(days) - _MOST_DAYS) > 0:
            told.append(ngettext("and {n} more day", "and {n} more days", more))
        return ", ".join(told)

    counted, others = listing(True), listing(False)
    parts = (
        counted and _("Counted: {games}.", games=counted),
        others and _("Left out, as another lesson's: {games}.", games=others),
    )
    return " ".join(filter(None, parts))


def _won(game: Played) -> bool:
    # Only a game that ends at the last pair can leave dinosaurs off the dinosaur's pile.
    if game.rules.end_at_last_pair and game.cells.get("outcome", "").lower() == "win":
        return True
    return 2 * game.pairs > game.rules.dinosaurs


def about_counting(pool: Pool) -> list[str]:
    answers = pool.first_answers()
    total, right = answers.total(), sum(times for (n, said), times in answers.items() if n == said)
    told = [
        ngettext(
            "{n} child counted. Right at the first try: {right} of {all}.",
            "{n} children counted. Right at the first try: {right} of {all}.",
            pool.children(),
            right=fixed(right),
            all=fixed(total),
        )
    ]
    told += [
        ngettext(
            "{number} was taken for {answered}: {n} time, by {children}.",
            "{number} was taken for {answered}: {n} times, by {children}.",
            one.times,
            number=one.number,
            answered=one.answered,
            children=ngettext("{n} child", "{n} children", one.children),
        )
        for one in pool.confusions()[:5]
    ]
    return told if right < total else [*told, _("No numbers were confused.")]


def remarks(pool: Pool) -> list[str]:
    """Whatever she should know before she trusts the chart."""
    told = []
    boards = pool.boards()
    for rules, typed in Counter(game.rules for game in pool.games if game.typed).items():
        told.append(
            ngettext(
                "{n} game that you entered counts as played with {board}.",
                "{n} games that you entered count as played with {board}.",
                typed,
                board=board_name(rules),
            )
        )
    if len(boards) > 1:
        told.append(
            _("The games were played on {number} different boards, which are kept apart.", number=len(boards))
        )
    for rules, games in boards.items():
        if shared := _on_one_shuffle(games, rules):
            told.append(
                _(
                    "{number} games with {board} had the same shuffle. They share its luck, "
                    "so the chart may be lopsided and the memory less certain than it says.",
                    number=fixed(shared),
                    board=board_name(rules),
                )
            )
    if together := sum(game.players > 1 for game in pool.games):
        told.append(
            ngettext(
                "{n} game had more than one player. It is in the table, but not in the chart.",
                "{n} games had more than one player. They are in the table, but not in the chart.",
                together,
            )
        )
    if pool.repeated_games:
        told.append(
            ngettext(
                "{n} game came in again, and counted only once.",
                "{n} games came in again, and counted only once.",
                pool.repeated_games,
            )
        )
    if pool.repeated_children:
        told.append(
            ngettext(
                "The counting of {n} child came in again, and only the latest counted.",
                "The counting of {n} children came in again, and only the latest counted.",
                pool.repeated_children,
            )
        )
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
