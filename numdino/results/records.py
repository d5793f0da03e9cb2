"""From rows of text to games and counting answers. A bad row is noted, and the others still count."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from numdino.engine import Rules
from numdino.engine.rules import MOST_PLAYERS, PRINTED
from numdino.results.downloads import COUNTING_FORMAT, GAMES_FORMAT, VERSION
from numdino.results.grids import MOST_COLUMNS, MOST_ROWS, Row, TooBig, Unreadable, read_grids, weight
from numdino.results.headings import OUR_COLUMNS
from numdino.results.layouts import (
    WHOLE,
    Table,
    Way,
    cell,
    find_tables,
    find_ways,
    has_number,
    merit,
    shown,
    tidy,
)
from numdino.results.summary_rows import find_suspects

MOST_PAIRS, MOST_DINOSAURS, MOST_COUNTED = 10, 5, 12
_MOST_TABLES = 2_000  # in one file: as many downloads as may be pooled, pasted one below the other

_SWITCH = dict.fromkeys(["1", "true", "yes", "wahr", "vrai", "waar", "verdadero", "vero"], True) | (
    dict.fromkeys(["", "0", "false", "no", "falsch", "faux", "onwaar", "falso"], False)
)


class Played(NamedTuple):
    """One game."""

    source: str
    place: str
    """Where in the source, as "line 4"."""
    pairs: int
    rules: Rules
    players: int
    typed: bool
    """Whether the row named no board."""
    cells: dict[str, str]


class Counted(NamedTuple):
    """How often one child gave one first answer to one number."""

    source: str
    place: str
    number: int
    answered: int
    times: int
    cells: dict[str, str]


class Alternatives(NamedTuple):
    """The ways in which a table, or one of its rows, can be read."""

    subject: str
    options: dict[str, str]
    """By their keys, which are unique within a file."""
    chosen: str
    doubt: str
    """Why she should look at it. Empty if there is no reason, or once she has chosen."""


@dataclass
class FileResults:
    """What one file held."""

    name: str
    weight: int = 0
    rows: int = 0
    is_this_lesson: bool = False
    """Whether its games count whatever their date."""
    games: list[Played] = field(default_factory=list)
    answers: list[Counted] = field(default_factory=list)
    how: list[str] = field(default_factory=list)
    """For each table, the columns and rows that were read."""
    alternatives: list[Alternatives] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """What was left out, each with its place and its cause."""


def read(name: str, content: bytes, *, rules: Rules = PRINTED, picks: Collection[str] = ()) -> FileResults:
    """`rules` is the board of rows that name none, and `picks` the keys of the alternatives that she chose.

    Only a file past the limits raises an error.
    """
    reading = FileResults(name, weight(content))
    try:
        grids = [grid for grid in read_grids(name, content, merit) if grid.rows or grid.is_hidden]
    except Unreadable as reason:
        reading.problems.append(f"{name}: {reason}.")
        return reading
    readers: list[_TableReader] = []
    for grid in grids:
        source = f"{name}, sheet {shown(grid.sheet)}" if len(grids) > 1 else name
        if grid.is_hidden:
            reading.notes.append(f"{source} is hidden, and was not read.")
            continue
        above, tables = find_tables(grid.rows)
        if tables:
            numbered = [line for line, cells in above if has_number(cells)]
            reading.problems += [f"{source}, line {n}: this row is above the headings." for n in numbered]
        elif len(above) == len(grid.rows):
            reading.problems.append(_no_headings(source, above[0]))
        if len(readers) + len(tables) > _MOST_TABLES:
            raise TooBig(name)
        for table in tables:
            prefix = f"table{len(readers) + 1}-" if readers else ""
            readers.append(_TableReader(reading, source, table, rules, picks, prefix))
    # Frequency tables come last, to be checked against the lists that they may only sum up.
    for reader in sorted(readers, key=lambda reader: bool(reader.ways[0].counts)):
        reader.read()
    if not (reading.games or reading.answers or reading.problems):
        reading.problems.append(f"{name}: there are no results in it.")
    return reading


def read_hands(name: str, hands: Sequence[int], *, rules: Rules = PRINTED, batch: str = "") -> FileResults:
    """A show of hands: entry n is how many games ended with n pairs. `batch` makes the games' ids."""
    reading = FileResults(name, rows=sum(hands))
    for pairs, count in enumerate(hands):
        try:
            for hand in range(count):
                cells = {"pairs": str(pairs), "game_id": batch and f"h{batch}-{pairs}-{hand}"}
                reading.games.append(_game(name, f"box {pairs}", cells, rules))
        except ValueError as reason:
            reading.problems.append(f"{name}: {reason}.")
    return reading


def read_rows(
    name: str, *, games: Iterable[Mapping[str, object]] = (), counting: Iterable[Mapping[str, object]] = ()
) -> FileResults:
    """Rows with the columns of a download, checked as a file's are."""
    reading = FileResults(name, is_this_lesson=True)
    for rows, is_game in ((games, True), (counting, False)):
        for row in rows:
            reading.rows += 1
            cells = {column: tidy(str(row[column])) for column in OUR_COLUMNS if row.get(column) is not None}
            place = cells.get("pupil") or f"row {reading.rows}"
            try:
                if is_game:
                    reading.games.append(_game(name, place, cells, PRINTED))
                else:
                    reading.answers.append(_answer(name, place, cells))
            except ValueError as reason:
                reading.problems.append(f"{name}, {place}: {reason}.")
    return reading


def _no_headings(source: str, row: Row) -> str:
    found = shown(" | ".join(filter(None, row[1])))
    return (
        f"{source}: no column is headed pairs. Line {row[0]} reads {found}. "
        "Typed results need the headings pupil and pairs."
    )


class _TableReader:
    """Adds one table to a file's results, with an account of how it was read."""

    def __init__(
        self,
        reading: FileResults,
        source: str,
        table: Table,
        rules: Rules,
        picks: Collection[str],
        prefix: str,
    ) -> None:
        self.reading, self.source, self.table, self.rules = reading, source, table, rules
        self.picks, self.prefix = picks, prefix
        self.ways, self.doubt = ([Way()], "") if table.is_counting else find_ways(table)
        self.lines = table.row_names(table.rows[0][0], table.rows[-1][0])
        self.is_download = table.is_counting or (len(self.ways) == 1 and bool(self.ways[0].columns))
        # "Players" may head names, or a numbering of the rows.
        has_players = self.is_download or bool(table.having("pupil", "board_pairs"))
        own = set(OUR_COLUMNS) - {"pupil", "pairs"} - (set() if has_players else {"players"})
        self.named = [(name, c) for c, name in enumerate(table.meanings) if name in own][::-1]
        if not self.is_download:
            self.named = [(name, c) for name, c in self.named if name != "players" or c in table.numbers]

    def read(self) -> None:
        table, reading = self.table, self.reading
        names = [name for name in table.meanings if name in OUR_COLUMNS and name not in ("pupil", "date")]
        if self.is_download and (twice := [name for name in names if names.count(name) > 1]):
            self._leave_out(self.lines, f"two columns are headed {twice[0]}. Give each game a row of its own")
            return
        way = self._choose_way()
        if not (way.columns or table.is_counting):
            self._leave_out(self.lines, self.doubt or "this table was not read")
            return
        if table.lines and table.rows[-1][0] == MOST_COLUMNS - 1:
            self._leave_out(self.lines, f"only {MOST_COLUMNS} columns are read. Give each game a row")
        skipped = set() if self.is_download else self._summary_rows(way)
        for line, cells in table.rows:
            if line not in skipped:
                self._read_row(table.row_names(line), cells, way)
            if reading.rows > MOST_ROWS + 100:
                raise TooBig(reading.name)
        reading.how.append(f"{self.source}, {self.lines}: {self._account(way)}.")

    def _account(self, way: Way) -> str:
        table = self.table
        if self.is_download:
            return f"saved by numdino, with {'counting' if table.is_counting else 'a game on each line'}"
        used = {*way.columns, *way.counts, *table.names, *(column for _, column in self.named)}
        unused = [c for c, heading in enumerate(table.headings) if c not in used and heading.strip()]
        account = "no headings; " * (not any(table.headings)) + table.describe(way)
        return account + (f". Not used: {table.column_names(unused)}" if unused else "")

    def _leave_out(self, place: str, why: str) -> None:
        self.reading.problems.append(f"{self.source}, {place}: {why}.")

    def _choose(self, place: str, options: dict[str, str], doubt: str) -> int:
        """The index of the option that she picked, or else of the first."""
        options = {self.prefix + key: text for key, text in options.items()}
        picked = [key for key in options if key in self.picks]
        chosen = (picked or list(options))[0]
        if len(options) > 1:
            subject = f"{self.source}, {place}"
            self.reading.alternatives.append(Alternatives(subject, options, chosen, "" if picked else doubt))
        return list(options).index(chosen)

    def _choose_way(self) -> Way:
        table, ways = self.table, self.ways
        if ways[0].counts and self._repeats_the_lists(ways[0]):
            ways = [Way(), *ways[:-1]]
            self.doubt = "this table seems to count the games that are already listed"
        options = {table.key(way): table.describe(way) for way in ways}
        return ways[self._choose(self.lines, options, self.doubt)]

    def _repeats_the_lists(self, way: Way) -> bool:
        counts: Counter[str] = Counter()
        for _, cells in self.table.rows:
            for column in way.counts:
                if (pairs := cell(cells, way.columns[0])).isdecimal() and cell(cells, column).isdecimal():
                    counts[pairs] += int(cell(cells, column)[:9])
        return bool(self.reading.games) and counts == Counter(str(game.pairs) for game in self.reading.games)

    def _summary_rows(self, way: Way) -> set[int]:
        skipped = set()
        for line, suspect in find_suspects(self.table, way).items():
            place = self.table.row_names(line)
            label = place.split()[1]
            options = {f"skip{label}": "leave it out", f"count{label}": "count it as a game"}
            if not suspect.is_likely:
                options = dict(reversed(options.items()))
            index = 0 if way.counts else self._choose(place, options, "" if suspect.is_sure else suspect.why)
            if list(options)[index].startswith("skip"):
                skipped.add(line)
                self._leave_out(place, suspect.why)
        return skipped

    def _read_row(self, place: str, cells: list[str], way: Way) -> None:
        table, reading = self.table, self.reading
        if extra := next(filter(str.strip, cells[len(table.headings) :]), None):
            reading.rows += 1
            self._leave_out(place, f"{shown(extra)} stands in a column that has no heading")
            return
        named = {name: tidy(cells[column]) for name, column in self.named if column < len(cells)}
        # With several games in a row, a pupil may have played fewer.
        columns = [column for column in way.columns if cell(cells, column)] or list(way.columns[:1]) or [0]
        for column in columns:
            reading.rows += 1
            before = [c for c in table.names if c < column] or table.names[:1]
            row = {**named, "pupil": tidy(cell(cells, before[-1])) if before and not way.counts else ""}
            try:
                if table.is_counting:
                    reading.answers.append(_answer(self.source, place, row))
                    continue
                row["pairs"] = tidy(cell(cells, column))
                games = sum(
                    _whole(
                        {"the number of games": cell(cells, c) or "0"}, "the number of games", 0, MOST_ROWS
                    )
                    for c in way.counts
                )
                if games or not way.counts:
                    reading.games += [_game(self.source, place, row, self.rules)] * max(games, 1)
                    reading.rows += max(games - 1, 0)
            except ValueError as reason:
                which = f", {table.column_names([column])}" if len(way.columns) > 1 else ""
                is_absent = (
                    row["pupil"] and not self.is_download and row.get("pairs", "0").lower() in ("", "absent")
                )
                self._leave_out(
                    place + which, f"{shown(row['pupil'])} has no result" if is_absent else str(reason)
                )


def _game(source: str, place: str, cells: dict[str, str], rules: Rules) -> Played:
    downloaded = _is_ours(cells, GAMES_FORMAT)
    typed = not (downloaded or cells.get("board_pairs") or cells.get("board_dinosaurs"))
    if not typed:
        rules = _board(
            _whole(cells, "board_pairs", 1, MOST_PAIRS),
            _whole(cells, "board_dinosaurs", 0, MOST_DINOSAURS),
            _switch(cells, "extra_turn"),
            _switch(cells, "end_at_last_pair"),
        )
    players = _whole(cells, "players", 1, MOST_PLAYERS) if downloaded or cells.get("players") else 1
    pairs = _whole(cells, "pairs", 0, rules.pairs)
    if players == 1 and not rules.dinosaurs and pairs < rules.pairs:
        raise ValueError(f"with no dinosaurs a game alone ends with all {rules.pairs} pairs, not {pairs}")
    return Played(source, place, pairs, rules, players, typed, cells)


def _answer(source: str, place: str, cells: dict[str, str]) -> Counted:
    _is_ours(cells, COUNTING_FORMAT)
    number, answered = _whole(cells, "number", 1, MOST_COUNTED), _whole(cells, "answered", 0, MOST_COUNTED)
    return Counted(source, place, number, answered, _whole(cells, "times", 1, 10**9), cells)


def _is_ours(cells: dict[str, str], expected: str) -> bool:
    """Whether the row says that it is a download. One of another format or version is refused."""
    if not cells.get("format"):
        return False
    if cells["format"].lower() != expected:
        raise ValueError(f"format must be {expected} under these headings, not {shown(cells['format'])}")
    if (version := _whole(cells, "version", 1, 999)) > VERSION:
        raise ValueError(f"this row is of version {version}, which needs a newer numdino")
    return True


@cache
def _board(pairs: int, dinosaurs: int, extra_turn: bool, end_at_last_pair: bool) -> Rules:
    return Rules(pairs=pairs, dinosaurs=dinosaurs, extra_turn=extra_turn, end_at_last_pair=end_at_last_pair)


def _whole(cells: dict[str, str], column: str, low: int, high: int) -> int:
    text = cells.get(column, "")
    if not text:
        raise ValueError(f"{column} is empty")
    if match := WHOLE.fullmatch(text.removeprefix("'")):
        value = int(match[1])
        if match[2] == "000" and 0 < 1000 * value <= high:
            raise ValueError(f"{column} is {shown(text)}, which may be {value} or {value}000")
        if low <= value <= high:
            return value
    raise ValueError(f"{column} must be a whole number from {low} to {high:,}, not {shown(text)}")


def _switch(cells: dict[str, str], column: str) -> bool:
    value = _SWITCH.get(cells.get(column, "").lower())
    return bool(_whole(cells, column, 0, 1)) if value is None else value
