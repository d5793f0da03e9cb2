"""Rows that hold a total or an average, and not a game."""

from statistics import fmean, median
from typing import NamedTuple

from numdino.results.grids import Row
from numdino.results.headings import is_summary, is_whole_class
from numdino.results.layouts import Table, Way, cell, shown, whole

_LAST_ROWS = 4  # how far up from the end a summary with no label is looked for


class Suspect(NamedTuple):
    why: str
    is_sure: bool = False
    is_likely: bool = True


def find_suspects(table: Table, way: Way) -> dict[int, Suspect]:
    """By line."""
    found, rows = {}, []
    for row in table.rows:
        # A remark such as "above average" beside a name is no label.
        name = _name(table, row)
        labels = [name] if name and not name.isdecimal() else [text for text in row[1] if len(text) > 0]
        label = next((text for text in labels if not text.isdecimal() and is_summary(text)), None)
        if label and (name or table.names or any(label in row[1][: c + 1] for c in way.columns)):
            found[row[0]] = Suspect(f"{shown(label)} looks like a sum or an average, not a game", True)
        else:
            rows.append(row)
    if way.counts:
        return found
    end = len(rows)
    while end > max(2, len(rows) - _LAST_ROWS) and _stands_apart(table, rows, end - 1, bool(found)):
        end -= 1
    for row in rows[end:]:
        if what := _statistic(row, rows[:end], way, rounded=True):
            found[row[0]] = Suspect(f"this row may be the {what} of those before it")
    if end == len(rows) > 3 and (what := _statistic(rows[-1], rows[:-1], way, rounded=False)):
        found[rows[-1][0]] = Suspect(f"the last row may be the {what} of the others", is_likely=False)
    return found


def _name(table: Table, row: Row) -> str:
    return cell(row[1], table.names[0]) if table.names else ""


def _stands_apart(table: Table, rows: list[Row], index: int, has_summary: bool) -> bool:
    name = _name(table, rows[index])
    # The rows above have a name or a running number, and this one has not.
    for column in (*table.names[:1], *[0] * (not name)):
        if not cell(rows[index][1], column) and cell(rows[0][1], column) and cell(rows[1][1], column):
            return True
    if name.lower().rstrip(".:") in ("max", "min"):  # alone, Max is a boy
        return has_summary or {"max", "min"} <= {_name(table, r).lower().rstrip(".:") for r in rows[-2:]}
    if is_whole_class(name) and not is_whole_class(_name(table, rows[0])):
        return True
    return not name and rows[index][0] - rows[index - 1][0] > 1 == rows[1][0] - rows[0][0]


def _statistic(row: Row, others: list[Row], way: Way, *, rounded: bool) -> str:
    """What the row's numbers all are of their columns, if anything."""
    names = ["average", "total", *(("median", "highest", "lowest") if rounded else ())]
    filled = [(column, value) for column in way.columns if (value := whole(cell(row[1], column))) is not None]
    for column, value in filled:
        values = [n for _, cells in others if (n := whole(cell(cells, column))) is not None]
        if not values or (len(set(values)) == 1 and not rounded):
            return ""
        fits = {
            "average": abs(fmean(values) - value) < (1 if rounded else 1e-9),
            "total": value == sum(values) and (rounded or value > max(values)),
            "median": abs(median(values) - value) < 1,
            "highest": value == max(values),
            "lowest": value == min(values),
        }
        names = [name for name in names if fits[name]]
    return names[0] if names and filled else ""
