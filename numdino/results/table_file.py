"""A file of tables, what is selected in each, and the games that this gives."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import NamedTuple

from numdino.engine import Rules
from numdino.language import _, colon
from numdino.results.grids import MOST_COLUMNS, MOST_FILES, MOST_ROWS, TooBig, Unreadable, read_grids, weight
from numdino.results.headings import OUR_COLUMNS
from numdino.results.records import FileResults, Played, read_answer, read_game, whole_cell
from numdino.results.suggestions import lies_on_its_side, other_selections, suggest
from numdino.results.tables import Selection, Table, cell, find_tables, has_number, merit, shown, tidy

_MOST_NAMED = 100  # rows in one question
_KEYS = r"[A-Z\d]+(?:\+[A-Z\d]+)*"
_WAY = re.compile(rf"(?:table(\d{{1,4}})-)?(?:none|(skip|count)({_KEYS})|({_KEYS})(?:x({_KEYS}))?)")


class Entry(NamedTuple):
    """What a selected cell gives: `times` such games, or the reason for none."""

    row: int
    column: int
    game: Played | None
    times: int = 0
    problem: str = ""


class SelectedTable:
    """`selection` starts as the suggestion."""

    def __init__(self, source: str, table: Table) -> None:
        self.source = source
        self._entries: dict[tuple[int, tuple[int, ...], Rules], list[Entry]] = {}
        self.start(table.turned if lies_on_its_side(table) else table)

    def start(self, table: Table, chosen: Selection | None = None) -> None:
        self.table, self.suggestion = table, suggest(table, chosen)
        self.selection = self.suggestion.selection
        self._entries.clear()

    def entries(self, rules: Rules) -> Iterator[Entry]:
        """Column by column. Each column is read once, so that switching a row is quick."""
        columns, counts, rows_off, is_on = self.selection
        for column in columns if is_on else ():
            if (key := (column, counts, rules)) not in self._entries:
                self._entries[key] = list(self._read_column(*key))
            yield from (entry for entry in self._entries[key] if entry.row not in rows_off)

    def _named_cells(self) -> Iterator[tuple[int, list[str], dict[str, str]]]:
        table = self.table
        # "Players" may also head names, or a numbering of the rows.
        has_players = table.is_ours or table.having("pupil", "board_pairs")
        named = [
            (name, column)
            for column, name in reversed(list(enumerate(table.meanings)))
            if name in OUR_COLUMNS and (name != "players" or (has_players and column in table.numbers))
        ]
        for row, cells in table.rows:
            yield row, cells, {name: tidy(cells[column]) for name, column in named if column < len(cells)}

    def _read_column(self, column: int, counts: tuple[int, ...], rules: Rules) -> Iterator[Entry]:
        table = self.table
        names = [] if counts else [c for c in table.names if c < column][-1:] or table.names[:1]
        for row, cells, named in self._named_cells():
            named["pupil"] = tidy(cell(cells, names[0])) if names else ""
            named["pairs"] = tidy(cell(cells, column))
            try:
                times = sum(self._count(cell(cells, c), c) for c in counts) if counts else 1
                if times and (named["pairs"] or counts):
                    game = read_game(self.source, table.row_name(row), named, rules)
                    yield Entry(row, column, game, times)
            except ValueError as reason:
                yield Entry(row, column, None, problem=str(reason))

    def _count(self, text: str, column: int) -> int:
        if column in self.table.tallies:
            return len(text.replace(" ", ""))
        name = _("the number of games")
        return whole_cell({name: text or "0"}, name, 0, MOST_ROWS)

    def add_to(self, reading: FileResults, rules: Rules) -> None:
        table, selection = self.table, self.selection
        notes = self.suggestion.rows.items()
        left_out = [
            (row, note.why) for row, note in notes if row in selection.rows_off and not note.is_unclear
        ]
        for row, _cells, named in self._named_cells() if table.is_counting else ():
            try:
                if row not in selection.rows_off:
                    reading.rows += 1
                    reading.answers.append(read_answer(self.source, table.row_name(row), named))
            except ValueError as reason:
                left_out.append((row, str(reason)))
        entries = sorted(self.entries(rules), key=lambda entry: entry.row)
        reading.rows += sum(entry.times or 1 for entry in entries)
        if reading.rows > MOST_ROWS + 100:
            raise TooBig(reading.name)
        reading.games += [entry.game for entry in entries if entry.game for _game in range(entry.times)]
        left_out += [(entry.row, entry.problem) for entry in entries if entry.problem]
        if selection.columns and not selection.counts:
            seen = selection.rows_off | {entry.row for entry in entries}
            left_out += [
                (row, _("{name} has no result", name=shown(next(filter(str.strip, cells)))))
                for row, cells in table.body
                if row not in seen
            ]
        if table.upright and table.rows[-1][0] == MOST_COLUMNS - 1:
            left_out.append(
                (MOST_COLUMNS, _("only {n} columns are read. Give each game a row", n=MOST_COLUMNS))
            )
        reading.problems += [
            f"{self.source}, {table.row_name(row)}{colon()}{why}." for row, why in sorted(left_out)
        ]
        how = _("saved by numdino") if table.is_ours else self.describe(selection)
        reading.how.append(f"{self.source}, {table.span}{colon()}{how}.")

    def describe(self, selection: Selection) -> str:
        pairs, counts = (self.table.column_names(columns) for columns in selection[:2])
        if not (selection.is_on and pairs):
            return _("leave this table out")
        if counts:
            return _("pairs in {pairs}, and how many such games in {counts}", pairs=pairs, counts=counts)
        return _("pairs in {pairs}, one game for each number", pairs=pairs)

    def ways(self) -> dict[str, str]:
        """What to type after `--read` for other columns, and what that does. The likeliest is first."""
        found = {}
        for selection in (self.selection._replace(is_on=True), *other_selections(self.table)[:12]):
            keys = ("+".join(map(self.table.column_key, some)) for some in selection[:2] if some)
            found["x".join(keys) or "none"] = self.describe(selection)
        none = {"none": self.describe(Selection())}
        return found | none if self.selection.is_on else none | found


class TableFile:
    """Only a file past the limits raises an error."""

    def __init__(self, name: str, content: bytes) -> None:
        self.name, self.weight = name, weight(content)
        self.tables: list[SelectedTable] = []
        self.notes: list[str] = []
        self.problem = _("there are no results in it")
        try:
            grids = [grid for grid in read_grids(name, content, merit) if grid.rows or grid.is_hidden]
        except Unreadable as reason:
            grids, self.problem = [], str(reason)
        for grid in grids:
            source = _("{file}, sheet {sheet}", file=name, sheet=shown(grid.sheet)) if grids[1:] else name
            if grid.is_hidden:
                self.notes.append(_("{sheet} is hidden, and was not read.", sheet=source))
                continue
            for table in find_tables(grid.sheet, grid.rows):
                if any(has_number(cells) for _row, cells in table.rows) or (
                    table.having("pairs") and table.body
                ):
                    self.tables.append(SelectedTable(source, table))
                elif not (table.having("pairs") or table.is_counting):
                    self.problem = _("no column is headed pairs, and there are no numbers")
                if len(self.tables) > MOST_FILES:
                    raise TooBig(name)
        _doubt_repeats([one for one in self.tables if not one.table.is_ours])

    @property
    def is_ours(self) -> bool:
        return all(one.table.is_ours for one in self.tables)

    @property
    def is_plain(self) -> bool:
        return all(one.suggestion.is_plain for one in self.tables)

    def results(self, rules: Rules) -> FileResults:
        """`rules` is the board of the rows that name none."""
        reading = FileResults(self.name, self.weight, notes=list(self.notes))
        for one in self.tables:
            if one.selection.is_on:
                one.add_to(reading, rules)
        if not (reading.games or reading.answers or reading.problems):
            reading.problems.append(f"{self.name}{colon()}{self.problem}.")
        return reading

    # The words after --read: B+C, AxB, none, skip5 and count5, with table2- before them for a later table

    def settle(self, ways: Iterable[str]) -> None:
        """Raises ValueError for a way that does not fit this file."""
        for way in sorted(ways, key=lambda way: "skip" in way or "count" in way):
            try:
                self._settle(way)
            except LookupError:
                offered = [prefix + key for prefix, one in self._prefixed() for key in one.ways()]
                raise ValueError(f"{way}: the ways are {', '.join(offered[:40]) or 'fixed'}") from None

    def _settle(self, way: str) -> None:
        if not (match := _WAY.fullmatch(way)):
            raise LookupError(way)
        number, verb, rows, columns, counts = match.groups("")
        one = dict(self._prefixed())[f"table{number}-" if number else ""]
        table = one.table
        if verb:
            lines = {table.row_key(row): row for row, _cells in table.rows}
            chosen, off = {lines[key] for key in rows.split("+")}, one.selection.rows_off
            one.selection = one.selection._replace(rows_off=off | chosen if verb == "skip" else off - chosen)
            for row in chosen & set(notes := one.suggestion.rows):
                notes[row] = notes[row]._replace(is_unclear=False)
            return
        if columns and columns[0].isdecimal() != bool(table.upright) and table.can_turn:
            table = table.turned
        keys = {table.column_key(column): column for column in range(len(table.headings))}
        pairs, times = (
            tuple(keys[key] for key in dict.fromkeys(text.split("+")) if key) for text in (columns, counts)
        )
        one.start(table, Selection(pairs, times, is_on=bool(pairs)))

    def _prefixed(self) -> list[tuple[str, SelectedTable]]:
        numbered = enumerate(self.tables, 1)
        return [(f"table{n}-" * (n > 1), one) for n, one in numbered if not one.table.is_ours]

    def questions(self) -> Iterator[tuple[str, dict[str, str]]]:
        """Each thing that is unclear, with the ways that settle it."""
        for prefix, one in self._prefixed():
            found = [(one.table.span, one.suggestion.unclear, one.ways())] if one.suggestion.unclear else []
            whys = {row: note.why for row, note in sorted(one.suggestion.rows.items()) if note.is_unclear}
            for why, alike in groupby(whys if one.selection.is_on else (), whys.__getitem__):
                some = list(islice(alike, _MOST_NAMED))
                keys = "+".join(map(one.table.row_key, some))
                ways = {f"skip{keys}": _("leave out"), f"count{keys}": _("count")}
                found.append((", ".join(map(one.table.row_name, some)), why, ways))
            for place, why, ways in found:
                yield (
                    f"{one.source}, {place}{colon()}{why}.",
                    {prefix + key: text for key, text in ways.items()},
                )


def _doubt_repeats(tables: list[SelectedTable]) -> None:
    """Such as a sheet for the whole class beside one for each group, or a list with its frequency table."""
    if len(tables) < 2:
        return
    named: dict[SelectedTable, Counter[tuple[str, int]]] = {one: Counter() for one in tables}
    for one, games in named.items():
        for entry in one.entries(Rules()):
            if entry.game:
                games[entry.game.cells["pupil"].lower(), entry.game.pairs] += entry.times
    every: Counter[tuple[str, int]] = Counter()
    for games in named.values():
        every.update(games)
    tally, summaries = _by_pairs(every), _summaries(named)
    # Frequency tables first, then the largest, then the last.
    for one in sorted(tables, key=lambda one: (bool(one.selection.counts), named[one].total()))[::-1]:
        games = named[one]
        again = sum(times for game, times in games.items() if game[0] and every[game] > times)
        own = _by_pairs(games)
        if games and (own + own == tally or 2 * again > max(games.total(), 2)):
            one.suggestion.unclear = _("this table seems to repeat the games of another")
            one.selection = one.selection._replace(is_on=False)
            every.subtract(games)
            tally -= own
        elif one in summaries:
            one.suggestion.unclear = _("this table seems to sum up the others")
            one.selection = one.selection._replace(is_on=False)
        elif one.selection.counts and not all(other.selection.counts for other in tables):
            one.suggestion.unclear = _("this table may count the games that another lists")


def _summaries(named: dict[SelectedTable, Counter[tuple[str, int]]]) -> set[SelectedTable]:
    """The tables with a row that is named after another sheet, or with only the sums of other tables."""
    sheets = {one.table.sheet.lower() for one in named} - {""}
    sums = {
        sum(pairs * times for (_pupil, pairs), times in games.items())
        for games in named.values()
        if games.total() > 2
    }
    return {
        one
        for one, games in named.items()
        if any(pupil in sheets and pupil != one.table.sheet.lower() for pupil, _pairs in games)
        or (games.total() == len(named) - 1 > 1 and all(pairs in sums for _pupil, pairs in games))
    }


def _by_pairs(games: Counter[tuple[str, int]]) -> Counter[int]:
    tally: Counter[int] = Counter()
    for (_pupil, pairs), times in games.items():
        tally[pairs] += times
    return tally
