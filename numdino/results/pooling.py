"""A class's files as one set of results, in which nothing counts twice and no two boards are mixed."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

from numdino.engine import Rules
from numdino.results.downloads import (
    COUNTING_COLUMNS,
    COUNTING_FORMAT,
    GAME_COLUMNS,
    GAMES_FORMAT,
    VERSION,
    write_csv,
)
from numdino.results.grids import MOST_BYTES, MOST_FILES, MOST_ROWS, TooBig
from numdino.results.records import Counted, FileResults, Played


class Confusion(NamedTuple):
    number: int
    answered: int
    times: int
    children: int


@dataclass
class Pool:
    games: list[Played] = field(default_factory=list)
    answers: list[Counted] = field(default_factory=list)
    repeated_games: int = 0
    repeated_children: int = 0
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def boards(self) -> dict[Rules, list[Played]]:
        """The games played alone, by board, the most played first."""
        found: dict[Rules, list[Played]] = {}
        for game in self.games:
            if game.players == 1:
                found.setdefault(_alone(game.rules), []).append(game)
        return dict(sorted(found.items(), key=lambda entry: (-len(entry[1]), -entry[0].size)))

    def first_answers(self) -> Counter[tuple[int, int]]:
        """How often each number got each first answer."""
        total: Counter[tuple[int, int]] = Counter()
        for row in self.answers:
            total[row.number, row.answered] += row.times
        return total

    def children(self) -> int:
        return len({_child(row) for row in self.answers})

    def confusions(self) -> list[Confusion]:
        """The wrong first answers, commonest first."""
        who = {(row.number, row.answered, _child(row)) for row in self.answers}
        children = Counter((number, said) for number, said, _ in who)
        wrong = [
            Confusion(number, said, times, children[number, said])
            for (number, said), times in self.first_answers().items()
            if number != said
        ]
        return sorted(wrong, key=lambda one: (-one.times, -one.children, one.number, one.answered))

    def games_table(self) -> bytes:
        """In the format of a pupil's download, so that it can be pooled again."""

        def row(game: Played) -> list[object]:
            rules = game.rules
            cells: dict[str, object] = {
                **game.cells,
                "pairs": game.pairs,
                "board_pairs": rules.pairs,
                "board_dinosaurs": rules.dinosaurs,
                "extra_turn": int(rules.extra_turn),
                "end_at_last_pair": int(rules.end_at_last_pair),
                "players": game.players,
            }
            return [GAMES_FORMAT, VERSION, *(cells.get(name, "") for name in columns), game.source]

        columns = ("pupil", *GAME_COLUMNS)
        return write_csv([("format", "version", *columns, "source"), *map(row, self.games)])

    def counting_table(self) -> bytes:
        def row(one: Counted) -> list[object]:
            cells = {**one.cells, "number": one.number, "answered": one.answered, "times": one.times}
            return [COUNTING_FORMAT, VERSION, *(cells.get(name, "") for name in columns), one.source]

        columns = ("pupil", *COUNTING_COLUMNS)
        return write_csv([("format", "version", *columns, "source"), *map(row, self.answers)])


def check_room(*, files: int = 0, size: int = 0, rows: int = 0) -> None:
    if files > MOST_FILES:
        raise TooBig(f"A set of {files:,} files")
    if size > MOST_BYTES:
        raise TooBig(f"A total of {size / 10**6:,.1f} MB")
    if rows > MOST_ROWS:
        raise TooBig(f"A total of {rows:,} rows")


def pool(readings: Iterable[FileResults]) -> Pool:
    pooled = Pool()
    places: dict[str, int] = {}
    answers: dict[tuple[str, int, int], Counted] = {}
    repeated: set[str] = set()
    typed_files: list[FileResults] = []
    for reading in readings:
        if _is_typed(reading):
            typed_files.append(reading)
        for game in reading.games:
            _add_game(pooled, places, game)
        for row in reading.answers:
            key = (_child(row), row.number, row.answered)
            if key in answers:
                repeated.add(key[0])
            # The counts only grow, so the greatest is the latest.
            if key not in answers or row.times > answers[key].times:
                answers[key] = row
        pooled.notes += reading.notes
        pooled.problems += reading.problems
    pooled.answers, pooled.repeated_children = list(answers.values()), len(repeated)
    pooled.notes += _lookalikes(typed_files)
    return pooled


def _add_game(pooled: Pool, places: dict[str, int], game: Played) -> None:
    key = game.cells.get("game_id", "").lower()
    if key not in places:
        if key:
            places[key] = len(pooled.games)
        pooled.games.append(game)
        return
    first = pooled.games[places[key]]
    if (first.pairs, first.rules, first.players) != (game.pairs, game.rules, game.players):
        pooled.problems.append(
            f"{game.source}, line {game.line}: the same game is in {first.source}, line {first.line}, "
            "with another result. That one counts."
        )
        return
    pooled.repeated_games += 1
    if game.cells.get("pupil") and not first.cells.get("pupil"):
        pooled.games[places[key]] = game


def _is_typed(reading: FileResults) -> bool:
    return any(not game.cells.get("game_id") for game in reading.games)


def _lookalikes(typed_files: list[FileResults]) -> list[str]:
    """Typed rows have no id. Two such files may be two classes, or one class twice: only she can tell."""
    notes = []
    digests: dict[str, str] = {}
    names = set()
    for reading in typed_files:
        if reading.digest in digests:
            notes.append(
                f"{reading.name} holds the same typed rows as {digests[reading.digest]}, and both count. "
                "If it is a copy, take it out."
            )
        elif reading.name in names:
            notes.append(
                f"Two typed files are called {reading.name}, and both count. "
                "If one corrects the other, take the old one out."
            )
        digests.setdefault(reading.digest, reading.name)
        names.add(reading.name)
    return notes


def _child(row: Counted) -> str:
    if record := row.cells.get("record_id"):
        return record.lower()
    return f"{row.source}:{row.cells.get('pupil') or row.line}"


@cache
def _alone(rules: Rules) -> Rules:
    """Every turn is the child's own, so an extra turn changes nothing."""
    return replace(rules, extra_turn=False)
