"""The selection that the manual's layouts suggest for a table, and whatever keeps it from being plain."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from numdino.language import _
from numdino.results.grids import Row
from numdino.results.headings import OUR_COLUMNS, label_meaning, words
from numdino.results.records import MOST_PAIRS
from numdino.results.tables import Selection, Table, cell, filled, has_number, shown, whole

_NEVER_GAMES = {*OUR_COLUMNS, "aside"} - {"pairs", "pupil", "players", "number", "times"}
_MOST_APART = 6  # rows; more are a second group of pupils


class RowNote(NamedTuple):
    why: str
    is_unclear: bool = True
    is_off: bool = True


@dataclass
class Suggestion:
    selection: Selection
    unclear: str = ""
    """Why these may be the wrong columns."""
    rows: dict[int, RowNote] = field(default_factory=dict)
    """The rows that are no games, or may be none."""

    @property
    def is_plain(self) -> bool:
        return not self.unclear and not any(note.is_unclear for note in self.rows.values())


def lies_on_its_side(table: Table) -> bool:
    """As in "pairs, 3, 0, 7"."""
    label, *rest = filled(table.headings) or [""]
    numbers = sum(whole(text) is not None for text in rest)
    is_pairs = table.headings.index(label) in table.having("pairs", "maybe pairs")
    return is_pairs and table.can_turn and 0 < len(rest) <= 2 * numbers


def suggest(table: Table, chosen: Selection | None = None) -> Suggestion:
    """With `chosen` the columns are settled, and only the rows are in question."""
    title = frozenset(line for line, _cells in table.rows[: table.top + 1])
    if table.is_ours:
        return Suggestion(Selection(tuple(table.having("pairs")), rows_off=title))
    selection, unclear = (chosen, "") if chosen else _columns(table)
    notes = _rows(table, selection) if selection.is_on else {}
    above = [line for line, cells in table.rows[: max(table.top, 0)] if has_number(cells)]
    why = _("this row is above the headings")
    notes |= {line: RowNote(why, is_unclear=len(above) > 1 and not chosen) for line in above}
    off = title | {line for line, note in notes.items() if note.is_off}
    return Suggestion(selection._replace(rows_off=off), unclear, notes)


def other_selections(table: Table) -> list[Selection]:
    """The ways to read an unclear table that are worth naming."""
    numeric = [column for column in table.numbers if table.meanings[column] not in _NEVER_GAMES]
    games = tuple(c for c in numeric if table.meanings[c] != "total" and not _counts_up(table.numbers[c]))
    scale = next((column for column in table.having("pairs") if column in numeric), min(numeric, default=0))
    counts = tuple(column for column in sorted({*numeric, *table.tallies}) if column != scale)
    found = [Selection(games), *(Selection((column,)) for column in numeric)]
    found += [Selection((scale,), some) for some in (*((column,) for column in counts), counts) if numeric]
    return [selection for selection in found if selection.columns]


def _columns(table: Table) -> tuple[Selection, str]:
    numbers = table.numbers
    pairs = tuple(column for column in table.having("pairs") if table.texts(column))
    if not any(column in numbers for column in pairs) and (numbers or not pairs):
        return _without_heading(table), _("no column of numbers is headed pairs")
    values = numbers.get(pairs[0], [])
    has_names = any(column not in numbers for column in table.names)
    is_scale = len(pairs) == 1 and len(set(values)) == len(values)
    may_count = _("each row may be one game, or may say how many games had that result")
    if counts := tuple(column for column in table.having("frequency") if table.texts(column)):
        has_pupils = any(column in table.names for column in table.having("pupil"))
        if not is_scale or has_pupils:
            return Selection(pairs[:1]) if has_pupils else Selection(pairs[:1], counts[:1]), may_count
        is_alone = len(counts) == 1 and all(table.headings[column] for column in numbers)
        return Selection(pairs, counts[:1]), "" if is_alone and counts[0] not in table.tallies else may_count
    others = tuple(c for c in sorted({*numbers, *table.tallies}) if c not in pairs and _may_matter(table, c))
    if others and is_scale and (not has_names or table.names[0] in table.tallies):
        counts = tuple(c for c in others if table.meanings[c] != "total")
        if len(counts) == 1 and counts[0] in table.tallies and len(others) == 2:
            # Four strokes may stand for a crossed five, so the number beside the tally is surer.
            counts = tuple(c for c in others if c not in counts)
        return Selection(pairs, counts or others), may_count
    if others:
        unheaded = [c for c in others if not table.headings[c] and c > pairs[0]]
        why = _("there may be results in {columns} too", columns=table.column_names(others))
        return Selection((*pairs, *unheaded)), why
    if is_scale and values[2:] and values == sorted(values) and values[0] < 2 and table.names > [pairs[0]]:
        return Selection(pairs), may_count
    if len(pairs) > 2 and all(_is_sum([whole(cell(row, c)) for c in pairs]) for _line, row in table.body):
        return Selection(pairs[:-1]), _("{column} may be a total", column=table.column_names(pairs[-1:]))
    if len(too_many := [value for value in values if value > MOST_PAIRS]) > max(1, len(values) // 3):
        return Selection(pairs), _("no game ends with {number} pairs", number=too_many[0])
    games = Counter(
        (cell(row, table.names[0]), cell(row, pairs[0])) for _line, row in table.body if has_names
    )
    if len(again := [times for (name, text), times in games.items() if name and text]) > 2 and min(again) > 1:
        return Selection(pairs), _("every row stands in it more than once")
    return Selection(pairs), ""


def _may_matter(table: Table, column: int) -> bool:
    """Whether a column of numbers beside the pairs could hold games, or say how many there were."""
    meaning, values = table.meanings[column], table.numbers.get(column, [])
    is_left = column < table.having("pairs")[0]
    if meaning in _NEVER_GAMES or (meaning == "players" and table.having("pupil", "board_pairs")):
        return False
    if is_left and (_counts_up(values) or (meaning == "pupil" and len(set(values)) == len(values))):
        return meaning.startswith("maybe") or words(table.headings[column]) == "schuler"
    if not table.headings[column]:
        return len(values) != 1 or len(table.body) < 3  # one stray number costs only its row
    if not any(c not in table.numbers for c in table.having("pupil", "date")):
        return True
    return meaning != "total" and (bool(meaning) or not (is_left or min(values, default=0) > MOST_PAIRS))


def _without_heading(table: Table) -> Selection:
    columns = [c for c in table.numbers if table.meanings[c] not in {*_NEVER_GAMES, "total"}]
    if len(columns) > 1 and not table.names and len(table.body) > 1:
        scale = table.numbers[columns[0]]
        if min(scale) == 0 and len(set(scale)) == len(scale):
            return Selection((columns[0],), tuple(columns[1:]))
    games = [c for c in columns if not _counts_up(table.numbers[c]) and min(table.numbers[c]) <= MOST_PAIRS]
    return Selection(tuple([c for c in games if table.meanings[c] == "maybe pairs"] or games or columns[-1:]))


def _rows(table: Table, selection: Selection) -> dict[int, RowNote]:
    notes: dict[int, RowNote] = {}
    rows: list[Row] = []
    first = min(selection.columns, default=0)
    used = {*selection.columns, *selection.counts}
    strays = [c for c, values in table.numbers.items() if len(values) == 1 and not table.headings[c]]
    strays = [column for column in strays if column > first and column not in used and table.top >= 0]
    labels = sorted({*range(first + 1), *table.names[:1]} - set(table.having("date")))
    for line, cells in table.body:
        if table.has_id(cells) or not any(cell(cells, column) for column in used):
            continue
        found = {label_meaning(words(text)): text for c in labels if (text := cell(cells, c))}
        if "total" in found:
            why = _("{label} is a total or an average, not a game", label=shown(found["total"]))
            notes[line] = RowNote(why, is_unclear=False)
        elif stray := next((text for column in strays if (text := cell(cells, column))), ""):
            why = _("{text} stands in a column that has no heading", text=shown(stray))
            notes[line] = RowNote(why, is_unclear=False)
        else:
            rows.append((line, cells))
            if "maybe total" in found and whole(cell(cells, first)) is not None:
                why = _("{label} may not be a pupil", label=shown(found["maybe total"]))
                notes[line] = RowNote(why, is_off=False)
    if len(notes) > max(3, len(rows) // 2):  # then that is how the pupils are called, as in "Class 7b"
        notes = {line: note for line, note in notes.items() if not note.is_unclear}
    if selection.counts or len(rows) < 3:
        return notes
    return (
        _unlike_the_others(table, rows, first)
        | _set_apart(table, rows)
        | _last_row(table, rows, first)
        | _nameless(table, rows)
        | _under_other_headings(table, rows, first)
        | notes
    )


def _unlike_the_others(table: Table, rows: list[Row], column: int) -> dict[int, RowNote]:
    """As "Last year" among names with capitals, or the highest possible score at the top of the list."""
    if not table.names:
        return {}
    results = {line: whole(cell(cells, column)) for line, cells in rows}
    names = {line: name for line, cells in rows if (name := cell(cells, table.names[0]))}
    odd = [line for line, name in names.items() if not _has_capitals(name)]
    if 2 * len(odd) >= len(names):  # then that is how the names were typed
        odd = []
    perfect = [line for line, pairs in results.items() if pairs == MOST_PAIRS]
    if perfect == [rows[0][0]]:
        odd += perfect
    return {
        line: RowNote(_("{label} may not be a pupil", label=shown(names[line])), is_off=False)
        for line in odd
        if line in names and results[line] is not None
    }


def _has_capitals(name: str) -> bool:
    """As "Ben van Dijk", or the surname in "Dijk, Ben van"."""
    parts = name.partition(",")[0].split()
    return not any(word[0].islower() for word in parts[:1] + parts[-1:])


def _set_apart(table: Table, rows: list[Row]) -> dict[int, RowNote]:
    """A few rows below the list's only empty row, where a teacher puts her own sums."""
    gaps = [line for (before, _above), (line, _cells) in pairwise(table.body) if line > before + 1]
    below = [line for line, _cells in rows if len(gaps) == 1 and line >= gaps[0]]
    note = RowNote(_("this stands apart from the list"), is_off=False)
    return dict.fromkeys(below, note) if len(below) <= _MOST_APART and 2 * len(below) < len(rows) else {}


def _last_row(table: Table, rows: list[Row], column: int) -> dict[int, RowNote]:
    """With no word that we know, it may still be a total. Only a row with no name is taken for a mean."""
    *others, last = [whole(cell(cells, column)) or 0 for _line, cells in rows]
    is_mean = not table.names and len(set(others)) > 1 and last * len(others) == sum(others)
    is_range = {words(cells[0]) for _line, cells in rows[-2:]} == {"min", "max"}
    if is_range or (len(others) > 2 and (is_mean or max(others) < last == sum(others))):
        note = RowNote(_("this may sum up the other rows"), is_off=is_range)
        return {line: note for line, _cells in rows[-1 - is_range :]}
    return {}


def _under_other_headings(table: Table, rows: list[Row], column: int) -> dict[int, RowNote]:
    """As "Name, Guess" below the list, or any row of words after an empty line."""
    for index, ((before, _cells), (line, cells)) in enumerate(pairwise(rows), 1):
        is_words = words(cell(cells, column)) and not has_number(cells)
        if is_words and (line > before + 1 or cell(cells, 0) == table.headings[0] != ""):
            return {line: RowNote(_("this may belong to another table")) for line, _cells in rows[index:]}
    return {}


def _nameless(table: Table, rows: list[Row]) -> dict[int, RowNote]:
    """A second row of headings, or a total with no label, lacks the name that the other rows have."""
    if not table.names and table.having("date", "pairs")[:1] == [0]:
        return {}
    marks = [*(table.names[:1] or [0]), *table.having("date")]
    nameless = {line for line, cells in rows if not any(cell(cells, c) for c in marks)}
    if 2 * len(nameless) > len(rows) or len(table.having("pupil")) > 1:
        return {}
    # Between two named rows, it is a pupil who left her name out.
    named = {line for line, _cells in rows} - nameless
    first, last = min(named), max(named)
    lines = named | nameless
    apart = sorted(line for line in nameless if not first < line < last or line + 1 not in lines)
    return {line: RowNote(_("with no name, this may not be a game")) for line in apart}


def _counts_up(values: list[int]) -> bool:
    return len(values) > 1 and values[0] < 2 and all(b == a + 1 for a, b in pairwise(values))


def _is_sum(values: list[int | None]) -> bool:
    return values[-1] == sum(value or 0 for value in values[:-1])
