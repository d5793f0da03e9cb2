"""A table as it was typed, and a selection of the cells in it that count."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from numdino.language import _
from numdino.results.grids import MOST_COLUMNS, Row
from numdino.results.headings import meaning

WHOLE = re.compile(r"\+?(\d{1,10})(?:[.,](0*))?")
_HEADINGS_WITHIN = 50  # rows
_ENOUGH_ROWS = 200  # to judge a column by


class Selection(NamedTuple):
    """Each number in `columns` is the pairs of one game, or of as many games as `counts` say in its row."""

    columns: tuple[int, ...] = ()
    counts: tuple[int, ...] = ()
    rows_off: frozenset[int] = frozenset()
    is_on: bool = True


@dataclass(eq=False)
class Table:
    """A sheet, or the part of one from one row of headings to the next."""

    sheet: str
    rows: list[Row]
    """With its title and headings."""
    upright: "Table | None" = None
    """Set if this is that table turned. Then a column here is a line there, and a row here a column."""

    @cached_property
    def turned(self) -> "Table":
        if self.upright:
            return self.upright
        columns = enumerate(zip_longest(*(cells for _line, cells in self.rows), fillvalue=""))
        return Table(self.sheet, [(index, list(cells)) for index, cells in columns if filled(cells)], self)

    @property
    def can_turn(self) -> bool:
        return len(self.rows) <= MOST_COLUMNS

    @cached_property
    def top(self) -> int:
        """The index of the row of headings, or -1."""
        start = [filled(cells) for _line, cells in self.rows[:_HEADINGS_WITHIN]]
        # A title may be the one word "Pairs", so a fuller row of headings goes first.
        ranks = [(min(merit(cells), 2), len(cells) > 1) for cells in start]
        if max(ranks)[0]:
            return ranks.index(max(ranks))
        first = next((index for index, cells in enumerate(start) if has_number(cells)), 0)
        if meaning(label := start[first][0]) == "pupil" and label[-1].isalpha():  # as in "Name, 1, 2, 3"
            return first
        return first - 1 if len(start[first - 1]) > (len(start[first]) > 1) else -1

    @cached_property
    def body(self) -> list[Row]:
        return self.rows[self.top + 1 :]

    @cached_property
    def headings(self) -> list[str]:
        """One for each column, which may be empty."""
        width = max(len(cells) for _line, cells in self.rows)
        return [cell(self.rows[self.top][1], column) if self.top >= 0 else "" for column in range(width)]

    @cached_property
    def meanings(self) -> list[str]:
        return [meaning(heading) for heading in self.headings]

    def having(self, *meanings: str) -> list[int]:
        return [column for column, found in enumerate(self.meanings) if found in meanings]

    def texts(self, column: int) -> list[str]:
        """The column's first cells that hold something."""
        return [text for _line, cells in self.body[:_ENOUGH_ROWS] if (text := cell(cells, column))]

    @cached_property
    def numbers(self) -> dict[int, list[int]]:
        """The whole numbers in each column that holds mostly such."""
        found = {}
        for column in range(len(self.headings)):
            texts = self.texts(column)
            values = [value for text in texts if (value := whole(text)) is not None]
            if values and 2 * len(values) >= len(texts):
                found[column] = values
        return found

    @cached_property
    def tallies(self) -> list[int]:
        """The columns of tally marks, typed as ||| or 111."""
        columns = ((column, self.texts(column)) for column in range(len(self.headings)))
        return [
            column
            for column, texts in columns
            if all(re.fullmatch(r"[1|/Il ]+", text) for text in texts) and set(texts) - {"1", "11"}
        ]

    @cached_property
    def names(self) -> list[int]:
        """The columns that say whose game it was."""
        texts = [c for c in range(len(self.headings)) if c not in self.numbers and self.texts(c)]
        others = [c for c in texts if self.meanings[c] in ("", "players", "maybe frequency", "maybe pairs")]
        return [c for c in self.having("pupil") if c in texts] or others[:1] or self.having("pupil")

    @property
    def is_counting(self) -> bool:
        return "pairs" not in self.meanings and {"number", "answered", "times"} <= set(self.meanings)

    def has_id(self, cells: list[str]) -> bool:
        """Whether numdino wrote that row."""
        return any(cell(cells, column) for column in self._ids)

    @cached_property
    def _ids(self) -> list[int]:
        return self.having("format", "game_id")

    @cached_property
    def is_ours(self) -> bool:
        """Whether numdino wrote every result in it."""
        if len(pairs := self.having("pairs")) != 1 or not self._ids:
            return self.is_counting
        return all(self.has_id(cells) or not cell(cells, pairs[0]) for _line, cells in self.body)

    # How rows and columns are called, in messages and after --read

    def column_key(self, column: int) -> str:
        return str(self.upright.rows[column][0]) if self.upright else letters(column)

    def row_key(self, row: int) -> str:
        return letters(row) if self.upright else str(row)

    def column_names(self, columns: Iterable[int]) -> str:
        """As "column B “pairs”, column C “pairs 2”"."""
        names = ((_place(self.column_key(column)), self.headings[column]) for column in columns)
        return ", ".join(f"{place} {shown(heading)}" if heading else place for place, heading in names)

    def row_name(self, row: int) -> str:
        return _place(self.row_key(row))

    @property
    def span(self) -> str:
        first, last = (self.row_key(row[0]) for row in ((self.body or self.rows)[0], self.rows[-1]))
        if first == last:
            return _place(first)
        if self.upright:
            return _("columns {first} to {last}", first=first, last=last)
        return _("lines {first} to {last}", first=first, last=last)


def find_tables(sheet: str, rows: list[Row]) -> Iterator[Table]:
    """Headings come again where several tables were pasted one below the other."""
    top, start = Table(sheet, rows).top, 0
    for index in range(top + 1, len(rows)) if top >= 0 else ():
        cells = rows[index][1]
        if cells == rows[top][1] or (not re.search(r"\d", "".join(cells)) and merit(cells) > 1):
            yield Table(sheet, rows[start:index])
            start = index
    yield Table(sheet, rows[start:])


def merit(cells: list[str]) -> int:
    """How many known kinds of heading the row has, if they are enough to read by."""
    found = {meaning(text) for text in cells if 0 < len(text) < 200} - {""}
    enough = found & {"pairs", "maybe pairs"} or {"number", "answered", "times"} <= found
    return len(found) if enough else 0


def has_number(cells: list[str]) -> bool:
    """One that could be a result, which a year in a title is not."""
    return any((value := whole(text)) is not None and value < 100 for text in cells)


def cell(cells: list[str], column: int) -> str:
    return cells[column].strip() if column < len(cells) else ""


def filled(cells: Iterable[str]) -> list[str]:
    return [text.strip() for text in cells if text.strip()]


def whole(text: str) -> int | None:
    match = WHOLE.fullmatch(text.strip().removeprefix("'"))
    return int(match[1]) if match else None


def letters(column: int) -> str:
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _place(key: str) -> str:
    return _("line {number}", number=key) if key.isdecimal() else _("column {letter}", letter=key)


def tidy(text: str) -> str:
    if not text.isprintable():
        text = "".join(c if c.isprintable() else " " * c.isspace() for c in text)
    text = text.strip()
    if text.startswith(("'=", "'+", "'-", "'@")):  # the apostrophe that our own files put before a formula
        return text[1:]
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def shown(text: str) -> str:
    return f"“{tidy(text[:40])}{'…' * (len(text) > 40)}”"
