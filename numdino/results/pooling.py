"""A class's files as one set of results, in which nothing counts twice and no two boards are mixed."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from hashlib import sha256
from typing import NamedTuple

from numdino.engine import Rules
from numdino.exercises.writing import fixed
from numdino.language import _
from numdino.results.days import day_of, this_lesson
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
    """Those of the `counted_days`, and those with no date."""
    days: Counter[str] = field(default_factory=Counter)
    """How many games came in from each day."""
    counted_days: Collection[str] = ()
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
            return [GAMES_FORMAT, VERSION, *(cells.get(name, "") for name in columns), _origin(game)]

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
        raise TooBig(_("A set of {files} files", files=fixed(files)))
    if size > MOST_BYTES:
        raise TooBig(_("A total of {size} MB", size=fixed(size / 10**6, 1)))
    if rows > MOST_ROWS:
        raise TooBig(_("A total of {rows} rows", rows=fixed(rows)))


def pool(readings: Iterable[FileResults], *, days: Collection[str] | None = None) -> Pool:
    """`days` are those whose games count. By default it is this lesson's."""
    pooled = Pool()
    places: dict[str, int] = {}
    answers: dict[tuple[str, int, int], Counted] = {}
    repeated: set[str] = set()
    readings = list(readings)
    for game in _games_with_ids(readings, pooled.notes):
        _add_game(pooled, places, game)
    for reading in readings:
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
    pooled.notes += _saved_beside_changed_sources(pooled.games)
    pooled.days = Counter(filter(None, map(day, pooled.games)))
    certain = {day(game) for reading in readings if reading.is_this_lesson for game in reading.games}
    pupils: dict[str, set[str]] = {one: set() for one in pooled.days}
    for game in filter(day, pooled.games):
        pupils[day(game)].add(game.cells.get("pupil") or _origin(game))
    pooled.counted_days = this_lesson(pupils) | certain if days is None else set(days)
    pooled.games = [game for game in pooled.games if day(game) in pooled.counted_days or not day(game)]
    return pooled


def day(game: Played) -> str:
    return day_of(game.cells.get("date", ""))


def _origin(game: Played) -> str:
    """The file that the game first came in, also after it has been through a saved table."""
    return game.cells.get("source") or game.source


def _games_with_ids(readings: list[FileResults], notes: list[str]) -> Iterator[Played]:
    """A typed game gets an id from all the typed rows of its sheet, by which a saved table knows it again.

    Two typed files with the same rows may be two classes, or one class twice: only she can tell.
    """
    seen: dict[str, list[str]] = {}
    names = set()
    for reading in readings:
        batches: dict[str, list[Played]] = {}
        for game in reading.games:
            if not game.cells.get("game_id"):
                batches.setdefault(_origin(game), []).append(game)
        ids = {}
        for origin, games in batches.items():
            rows = [(game.cells.get("pupil", ""), game.pairs) for game in games]
            digest = sha256(repr(rows).encode()).hexdigest()[:12]
            # The first tables that numdino saved gave typed games no id.
            earlier = [] if games[0].cells.get("source") else seen.setdefault(digest, [])
            if earlier:
                notes.append(
                    _(
                        "{file} holds the same typed rows as {other}, and both count. "
                        "If it is a copy, take it out.",
                        file=origin,
                        other=earlier[0],
                    )
                )
            elif games[0].source == origin and origin in names:
                notes.append(
                    _(
                        "Two typed files are called {file}, and both count. "
                        "If one corrects the other, take the old one out.",
                        file=origin,
                    )
                )
            ids[origin] = iter([f"t{digest}-{len(earlier)}-{index}" for index in range(len(games))])
            earlier.append(origin)
            names.add(games[0].source)
        for game in reading.games:
            if game.cells.get("game_id"):
                yield game
            else:
                yield game._replace(cells={**game.cells, "game_id": next(ids[_origin(game)])})


def _add_game(pooled: Pool, places: dict[str, int], game: Played) -> None:
    key = game.cells["game_id"].lower()
    if key not in places:
        places[key] = len(pooled.games)
        pooled.games.append(game)
        return
    first = pooled.games[places[key]]
    if (first.pairs, first.rules, first.players) != (game.pairs, game.rules, game.players):
        pooled.problems.append(
            _(
                "{place}: the same game is in {other}, with another result or board. That one counts.",
                place=f"{game.source}, {game.place}",
                other=f"{first.source}, {first.place}",
            )
        )
        return
    pooled.repeated_games += 1
    if game.cells.get("pupil") and not first.cells.get("pupil"):
        pooled.games[places[key]] = game


def _saved_beside_changed_sources(games: list[Played]) -> list[str]:
    """A typed source that was edited after the table was saved has other ids, so both count."""

    def batch(game: Played) -> str:
        return game.cells["game_id"].partition("-")[0]

    batches = {game.source: batch(game) for game in games if game.typed}
    saved = {
        (game.source, _origin(game)): None
        for game in games
        if not game.typed and batches.get(_origin(game), batch(game)) != batch(game)
    }
    return [
        _(
            "{table} was saved with games from {source}, which differ from those in {source} now. "
            "Both count. If they are the same class's, take one out.",
            table=table,
            source=source,
        )
        for table, source in saved
    ]


def _child(row: Counted) -> str:
    if record := row.cells.get("record_id"):
        return record.lower()
    return f"{row.source}:{row.cells.get('pupil') or row.place}"


@cache
def _alone(rules: Rules) -> Rules:
    """Every turn is the child's own, so an extra turn changes nothing."""
    return replace(rules, extra_turn=False)
