"""Where the tables on a sheet are, and the ways in which each could hold games."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, zip_longest
from typing import NamedTuple

from numdino.results.grids import Row
from numdino.results.headings import OUR_COLUMNS, meaning, without_number

WHOLE = re.compile(r"\+?(\d{1,10})(?:[.,](0*))?")
_RESULTS = ("pairs", "score", "pair", "total")  # the meanings of a column of results, the surest first
_HEADINGS_WITHIN = 50  # rows
_ENOUGH_ROWS = 200  # to judge a column by


class Way(NamedTuple):
    """Each row holds a game in each of `columns`. With `counts`, it holds as many games as those say."""

    columns: tuple[int, ...] = ()
    counts: tuple[int, ...] = ()


@dataclass
class Table:
    headings: list[str]
    rows: list[Row]
    lines: Sequence[int] = ()
    """If the table lies on its side, the line that each of its columns stands on."""

    @cached_property
    def meanings(self) -> list[str]:
        return [meaning(heading) for heading in self.headings]

    @property
    def is_counting(self) -> bool:
        return "pairs" not in self.meanings and {"number", "answered", "times"} <= set(self.meanings)

    @cached_property
    def numbers(self) -> dict[int, list[int]]:
        """The whole numbers in each column that holds mostly such."""
        found = {}
        for column in range(len(self.headings)):
            filled = [text for _, cells in self.rows[:_ENOUGH_ROWS] if (text := cell(cells, column))]
            values = [value for text in filled if (value := whole(text)) is not None]
            if values and 2 * len(values) >= len(filled):
                found[column] = values
        return found

    @cached_property
    def names(self) -> list[int]:
        """The columns that say whose game it was."""
        headed = self.having("pupil")
        if any(column not in self.numbers for column in headed):
            return [column for column in headed if column not in self.numbers]
        others = self.having("players", "pair", "pairs", "")
        texts = [
            c for c in others if c not in self.numbers and any(cell(row, c) for _, row in self.rows[:50])
        ]
        return headed or texts[:1]

    def having(self, *meanings: str) -> list[int]:
        return [column for column, found in enumerate(self.meanings) if found in meanings]

    def short_name(self, column: int) -> str:
        return str(self.lines[column]) if self.lines else letters(column)

    def column_names(self, columns: Sequence[int]) -> str:
        """As "columns B “pairs” and C “pairs 2”"."""
        named = [
            f"{self.short_name(c)} {shown(self.headings[c]) if self.headings[c].strip() else ''}".strip()
            for c in columns
        ]
        return f"{'line' if self.lines else 'column'}{'s' * (len(named) > 1)} {listed(named)}"

    def row_names(self, first: int, last: int | None = None) -> str:
        word, name = ("column", letters) if self.lines else ("line", str)
        if last in (None, first):
            return f"{word} {name(first)}"
        return f"{word}s {name(first)} to {name(last or 0)}"

    def key(self, way: Way) -> str:
        """What she types after `--read`."""
        parts = ("+".join(map(self.short_name, columns)) for columns in way if columns)
        return "x".join(parts) or "none"

    def describe(self, way: Way) -> str:
        if not way.columns:
            return "leave this table out"
        pairs = f"pairs in {self.column_names(way.columns)}"
        if way.counts:
            return f"{pairs}, and how many such games in {self.column_names(way.counts)}"
        return f"{pairs}, one game for each number"


def cell(cells: list[str], column: int) -> str:
    return cells[column].strip() if column < len(cells) else ""


def whole(text: str) -> int | None:
    match = WHOLE.fullmatch(text.strip().removeprefix("'"))
    return int(match[1]) if match else None


def letters(column: int) -> str:
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))


def tidy(text: str) -> str:
    if not text.isprintable():
        text = "".join(c if c.isprintable() else " " * c.isspace() for c in text)
    text = text.strip()
    if text.startswith(("'=", "'+", "'-", "'@")):  # the apostrophe that our own files put before a formula
        return text[1:]
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def shown(text: str) -> str:
    return f"“{tidy(text[:40])}{'…' * (len(text) > 40)}”"


def merit(cells: list[str]) -> int:
    """How many known kinds of heading the row has, if they are enough to read by."""
    found = {meaning(text) for text in cells if 0 < len(text) < 200} - {""}
    enough = found & {"pairs", "score", "pair"} or {"number", "answered", "times"} <= found
    return len(found) if enough else 0


def has_number(cells: list[str]) -> bool:
    """One that could be a result, which a year in a title is not."""
    return any((value := whole(text)) is not None and value < 100 for text in cells)


def find_tables(rows: list[Row]) -> tuple[list[Row], list[Table]]:
    """The rows above the first headings, and the tables from there down."""
    start = [_filled(cells) for _, cells in rows[:_HEADINGS_WITHIN]]
    # A title may be the one word "Pairs", so a fuller row of headings goes first.
    ranks = [(min(merit(cells), 2), len(cells) > 1) if _may_be_headings(cells) else (0,) for cells in start]
    top = ranks.index(max(ranks))
    if not ranks[top][0]:
        return _without_known_headings(rows, start)
    if has_number(start[top]) and _is_label_and_numbers(start[top]):
        return [], [_turned([row for row in rows if len(_filled(row[1])) > 1])]
    tables = [Table(_trimmed(rows[top][1]), [])]
    for row in rows[top + 1 :]:
        cells = row[1]
        # Headings come again where several tables were pasted one below the other.
        if cells == rows[top][1] or (not re.search(r"\d", "".join(cells)) and merit(cells) > 1):
            tables.append(Table(_trimmed(cells), []))
        else:
            tables[-1].rows.append(row)
    return rows[:top], [table for table in tables if table.rows]


def _may_be_headings(filled: list[str]) -> bool:
    """Not a row such as "Pair 1, 7", which names a pair of pupils."""
    if not has_number(filled):
        return True
    return _is_label_and_numbers(filled) and meaning(filled[0]) in ("pairs", "score")


def _is_label_and_numbers(filled: list[str]) -> bool:
    return 2 * sum(whole(text) is not None for text in filled[1:]) >= len(filled) - 1


def _without_known_headings(rows: list[Row], start: list[list[str]]) -> tuple[list[Row], list[Table]]:
    top = next((i for i, cells in enumerate(start) if has_number(cells)), len(rows))
    if top < len(start) and without_number(start[top][0]) == start[top][0].lower():
        top += meaning(start[top][0]) == "pupil"  # as in "Name, 1, 2, 3"
    width = max((len(_trimmed(cells)) for _, cells in rows[top : top + _ENOUGH_ROWS]), default=0)
    headings = _trimmed(rows[top - 1][1]) if 0 < top < len(rows) else []
    if len(headings) < width:  # a title
        headings = [""] * width
    return rows[: top - any(headings)], [Table(headings, rows[top:])] if rows[top:] else []


def _turned(rows: list[Row]) -> Table:
    columns = zip_longest(*(cells for _, cells in rows), fillvalue="")
    turned = [(index, list(cells)) for index, cells in enumerate(columns) if "".join(cells).strip()]
    return Table(turned[0][1], turned[1:], [line for line, _ in rows])


def _filled(cells: list[str]) -> list[str]:
    return [text.strip() for text in cells if text.strip()]


def _trimmed(cells: list[str]) -> list[str]:
    return cells[: max(index for index, text in enumerate(cells) if text.strip()) + 1]


def find_ways(table: Table) -> tuple[list[Way], str]:
    """Every way to read the table, the likeliest first, and the reason to doubt that one, if any."""
    if {"format", "game_id"} & set(table.meanings) and "pairs" in table.meanings:
        return [Way((table.meanings.index("pairs"),))], ""
    ours = set(OUR_COLUMNS) - {"pairs", "pupil", "players", "number", "times"}
    numeric = [column for column in table.numbers if table.meanings[column] not in ours]
    plain, doubt = _one_game_for_each_number(table, numeric)
    ways = [plain, *(Way((column,)) for column in numeric)]
    unnumbered = [column for column in numeric if not _is_numbering(table.numbers[column])]
    ways.append(Way(tuple(unnumbered)))
    for counted, is_likely, why in _with_counts(table, numeric):
        # A list of names with its frequency table beside it is read as the list.
        is_first = is_likely and not ways[0].counts and plain.columns in ((), counted.columns)
        if is_first or not any(table.headings):
            doubt = why
        elif not ways[0].counts:
            doubt = doubt or why or f"{table.column_names(counted.counts)} may say how many games there were"
        ways.insert(0 if is_first or (is_likely and not any(table.headings)) else len(ways), counted)
    return list(dict.fromkeys([*ways, Way()])), doubt


def _one_game_for_each_number(table: Table, numeric: list[int]) -> tuple[Way, str]:
    if not any(table.headings):
        if len(numeric) < 2:
            return Way(tuple(numeric)), ""
        is_list = len(table.rows) == 1 and not table.names
        columns = numeric if is_list else numeric[-1:] if len(numeric) == 2 and not table.names else []
        return Way(tuple(columns)), "it has no headings, and more than one column of numbers"
    headed = [column for name in _RESULTS for column in table.having(name) if column in numeric]
    if not headed:
        if unreadable := table.having("pairs")[:1]:
            return Way(tuple(unreadable)), "no column of numbers is headed pairs" * bool(numeric)
        return Way(), "no column is headed pairs"
    # Rows numbered 1, 2, 3 under "Pair" are pairs of pupils, and 0, 1, 2 is the scale of a frequency table.
    results = [column for column in headed if not _is_numbering(table.numbers[column])] or headed
    kind = table.meanings[results[0]]
    columns = [column for column in results if table.meanings[column] == kind]
    if kind == "pairs" and len({without_number(table.headings[column]) for column in columns}) == 1:
        # A short column may run 1, 2, 3 by chance.
        same = without_number(table.headings[columns[0]])
        columns = [
            column
            for column in table.having("pairs")
            if without_number(table.headings[column]) == same
            and (column in results or not table.having("frequency"))
        ]
    rivals = [c for c in headed if c not in columns and table.meanings[c] != "total"]
    values = table.numbers[results[0]]
    if len({without_number(table.headings[column]) for column in columns}) > 1:
        doubt = f"{table.column_names(columns)} may not all be games"
    elif rivals:
        doubt = f"the pairs found may be in {table.column_names(rivals)}"
    elif _is_numbering(values) and len(values) > (3 if numeric == columns else 2):
        doubt = f"{table.column_names(results[:1])} may only number the rows"
    elif kind != "pairs":
        doubt = "no column is headed pairs"
    else:
        doubt = ""
    return Way(tuple(columns)), doubt


def _with_counts(table: Table, numeric: list[int]) -> Iterator[tuple[Way, bool, str]]:
    """Each reading as a frequency table: the way, whether it is likelier than a list, and any doubt."""
    scales = [c for name in _RESULTS[:3] for c in table.having(name) if c in numeric]
    scales = scales if any(table.headings) else numeric[:1]
    if not scales:
        return
    scale = next((column for column in scales if _is_numbering(table.numbers[column])), scales[0])
    values = table.numbers[scale]
    is_sorted = len(set(values)) == len(values) and values in (sorted(values), sorted(values, reverse=True))
    has_names = any(column not in table.numbers for column in table.having("pupil", "players"))
    if headed := table.having("frequency"):
        counts = [column for column in headed if column in numeric] or headed
        is_sure = len(counts) == 1 and len(set(values)) == len(values) and not has_names
        why = "" if is_sure else "it may be a list of games, or a table of how many games had each result"
        for way in (counts[:1], *([column] for column in counts[1:]), counts):
            yield Way((scale,), tuple(way)), not has_names or (is_sorted and len(values) > 2), why
        return
    counts = [
        column
        for column in numeric
        if column != scale
        and table.meanings[column] in ("", "pupil", "players", "number", "times", "score", "total")
    ]
    if not counts or has_names or (any(table.headings) and not is_sorted):
        return
    parts = [column for column in counts if table.meanings[column] != "total"] or counts
    is_scale = min(values) == 0 or (any(table.headings) and table.meanings[scale] == "pairs")
    is_likely = (
        is_sorted
        and is_scale
        and len(values) > 2
        and not any(_is_numbering(table.numbers[column]) for column in parts)
        and (min(values) == 0 or not table.having("score"))
    )
    why = "it may be a list of games, or a table of how many games had each result"
    for way in (parts, *([column] for column in counts)):
        yield Way((scale,), tuple(way)), is_likely and way is parts, why


def _is_numbering(values: list[int]) -> bool:
    return len(values) > 1 and values[0] < 2 and all(b == a + 1 for a, b in pairwise(values))
