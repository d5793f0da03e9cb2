"""A typed table with the cells that will count marked. The teacher switches what is wrong, and confirms."""

from collections.abc import Callable
from typing import Any

from numdino.language import _, ngettext
from numdino.results.findings import board_name
from numdino.results.grids import TooBig
from numdino.results.table_file import Entry, SelectedTable
from numdino.results.tables import cell, letters, tidy
from numdino.widgets.base.link import index_of
from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.base.view import ViewPart
from numdino.widgets.teacher.controls import button, hint, warning
from numdino.widgets.teacher.inbox import Inbox, Item
from numdino.widgets.teacher.inbox_views import board_select

_FIRST_ROWS, _LAST_ROWS, _MORE_ROWS, _MOST_NOTED, _MOST_TABLES = 40, 8, 100, 30, 60
_MOST_DOUBTS = 3
IN_VIEW = {"tabindex": -1, "data_focus": True, "data_scroll": "start"}
"""Attributes of a part that takes the focus from a button that has gone, and is scrolled into view."""


class TableCheck(ViewPart):
    """Shows the first file that waits. Each act names that file, so a late tap cannot reach the next one."""

    def __init__(self, inbox: Callable[[], Inbox], tell: Callable[[str], None]) -> None:
        self._inbox, self._tell = inbox, tell
        self._looking = ("", 0, _FIRST_ROWS)
        """The file, which of its tables, and how many of that table's first rows."""

    def render(self) -> Content:
        if not (waiting := self._inbox().waiting):
            return None
        key, item = next(iter(waiting.items()))
        if self._looking[0] != key or self._looking[1] >= len(item.file.tables):
            # An unclear sheet first, or she would confirm it unseen.
            is_plain = [one.suggestion.is_plain for one in item.file.tables[:_MOST_TABLES]]
            self._looking = key, is_plain.index(min(is_plain)), _FIRST_ROWS
        one = item.file.tables[self._looking[1]]
        entries = [list(table.entries(item.rules)) for table in item.file.tables]
        totals = [sum(entry.times for entry in some) for some in entries]
        total, more = sum(totals), len(waiting) - 1
        unread = sum(not entry.game for some in entries for entry in some)
        title = h("h2", _("Check {name}", name=item.name))
        return h(
            "section.nd-t-card.nd-t-check",
            h("div.nd-t-spread", title, button(_("Remove"), "remove", key)),
            more > 0 and hint(ngettext("{n} more file to check.", "{n} more files to check.", more)),
            len(totals) > 1 and self._sheets(key, item, totals),
            _doubts(one),
            h("p", _what_counts(one)),
            self._grid(key, one, entries[self._looking[1]]),
            h(
                "div.nd-t-ways",
                board_select(item.rules, act="batch_board", arg=key),
                one.table.can_turn | bool(one.table.upright)
                and button(
                    _("Read across, not down"), "check_turn", key, aria_pressed=bool(one.table.upright)
                ),
            ),
            h(
                "div.nd-t-check-bar",
                h(
                    "p",
                    h("b", ngettext("Total: {n} game", "Total: {n} games", total)),
                    h("span", board_name(item.rules)),
                    unread > 0
                    and h("strong", ngettext("{n} cell cannot be read", "{n} cells cannot be read", unread)),
                    aria_live="polite",
                ),
                button(_("Confirm"), "check_confirm", key, primary=True, disabled=not total),
            ),
            key=f"check {key}",
            aria_label=_("Check {name}", name=item.name),
            **IN_VIEW,
        )

    def _sheets(self, key: str, item: Item, totals: list[int]) -> Markup:
        sheets = [one.table.sheet for one in item.file.tables]

        def sheet(index: int, one: SelectedTable) -> Markup:
            name = sheets[index] if sheets.count(sheets[index]) == 1 else f"{sheets[index]} {one.table.span}"
            label = (
                h("b", name.strip(), " ⚠" * (not one.suggestion.is_plain)),
                h("span", ngettext("{n} game", "{n} games", totals[index])),
            )
            arg = f"{key} {index}"
            tick = _tick(None, one.selection.is_on, "check_sheet", arg, _("Count {name}", name=name))
            return h(
                "div.nd-t-sheet",
                tick,
                button(label, "check_show", arg, aria_pressed=index == self._looking[1]),
            )

        tables = enumerate(item.file.tables[:_MOST_TABLES])
        return h("div.nd-t-row", (sheet(*one) for one in tables), role="group", aria_label=_("Sheets"))

    def _grid(self, key: str, one: SelectedTable, entries: list[Entry]) -> Markup:
        """As she typed it. In a table that is turned, the rows and columns swap their ticks."""
        table, selection, notes = one.table, one.selection, one.suggestion.rows
        is_turned, rows = bool(table.upright), (table.upright or table).rows
        remarks = {number: note.why for number, note in notes.items()}
        remarks |= {entry.row: entry.problem for entry in entries if entry.problem}
        noted = set(sorted(remarks)[:_MOST_NOTED])
        first, last = (len(rows) if is_turned else self._looking[2]), len(rows) - _LAST_ROWS
        shown = [n for n, (line, _cells) in enumerate(rows) if n < first or n >= last or line in noted]
        columns = sorted({c for n in shown for c, text in enumerate(rows[n][1]) if text.strip()})
        lines = {rows[n][0] for n in shown}
        marks = {(e.row, e.column): e for e in entries if is_turned or e.row in lines}
        with_games = {entry.row for entry in marks.values() if entry.game}

        def row_tick(number: int) -> Markup:
            label = _("Count {name}", name=table.row_name(number))
            is_on = number not in selection.rows_off
            return _tick(table.row_key(number), is_on, "check_row", f"{key} {number}", label)

        def column_ticks(column: int) -> Content:
            name, arg = table.column_names([column]), f"{key} {column}"
            is_pairs, is_counts = column in selection.columns, column in selection.counts
            has_digits = any(text.lstrip("'+")[:1].isdecimal() for text in table.texts(column))
            return h("small", table.column_key(column)), (
                has_digits or is_pairs or is_counts or column in table.tallies
            ) and (
                _tick(_("Pairs found"), is_pairs, "check_pairs", arg, _("Pairs found: {name}", name=name)),
                _tick(
                    _("How many games"),
                    is_counts,
                    "check_counts",
                    arg,
                    _("How many games: {name}", name=name),
                ),
            )

        def data(index: int, place: int) -> Markup:
            number, column = (place, index) if is_turned else (rows[index][0], place)
            entry, text = marks.get((number, column)), tidy(cell(rows[index][1], place)[:60])
            kinds = {
                "nd-t-counted": bool(entry and entry.game),
                "nd-t-unread": bool(entry and not entry.game),
                "nd-t-times": column in selection.counts and number in with_games and bool(text),
                "nd-t-off": number in selection.rows_off or not selection.is_on,
            }
            if kinds["nd-t-times"] and column in table.tallies:
                text = f"{len(text.replace(' ', ''))} ({text})"
            return h("td", text, classes=kinds)

        def remark(number: int) -> Content:
            text = _("{place}: {reason}.", place=table.row_name(number), reason=remarks[number])
            return h(
                "tr.nd-t-remark", h("td", h("span", text[0].upper(), text[1:]), colspan=len(columns) + 1)
            )

        body: list[Content] = []
        for before, index in zip([-1, *shown], shown, strict=False):
            line = rows[index][0]
            if hidden := index - before - 1:
                label = ngettext("Show {n} more row", "Show more of these {n} rows", hidden)
                more = button(label, "check_more", key)
                body.append(h("tr", h("td", more, colspan=len(columns) + 1), key=f"before {line}"))
            head = h("th", column_ticks(index) if is_turned else row_tick(line), scope="row")
            body.append(h("tr", head, (data(index, column) for column in columns), key=line))
            body.append(not is_turned and line in remarks and remark(line))
        body += [remark(number) for number in sorted(noted) if is_turned]
        heads = (
            h("th", (row_tick if is_turned else column_ticks)(c), scope="col", key=letters(c))
            for c in columns
        )
        grid = h("table", h("thead", h("tr", h("td"), heads)), h("tbody", body))
        return h("div.nd-t-cells", grid, role="region", aria_label=_("Your table"), tabindex=0)

    # Acts

    def _aim(self, arg: object) -> tuple[str, SelectedTable | None, int]:
        """The file and the table that she sees, if `arg` is for them, and the number in `arg`."""
        key, _space, number = str(arg).partition(" ")
        item, index = self._inbox().waiting.get(key), index_of(number or "0", 10**7)
        if not item or key != self._looking[0] or index is None:
            return key, None, 0
        return key, item.file.tables[self._looking[1]], index

    def act_check_row(self, arg: list[Any]) -> None:
        key, one, number = self._aim(arg[0])
        if one:
            off = one.selection.rows_off
            one.selection = one.selection._replace(rows_off=off - {number} if arg[1] else off | {number})
            self._inbox().keep_selection(key)

    def _switch_column(self, arg: list[Any], *, as_counts: bool) -> None:
        key, one, column = self._aim(arg[0])
        if one and column < len(one.table.headings):
            roles = [set(columns) - {column} for columns in one.selection[:2]]
            roles[as_counts] |= {column} if arg[1] else set()
            columns, counts = (tuple(sorted(some)) for some in roles)
            one.selection = one.selection._replace(columns=columns, counts=counts, is_on=True)
            self._inbox().keep_selection(key)

    def act_check_pairs(self, arg: list[Any]) -> None:
        self._switch_column(arg, as_counts=False)

    def act_check_counts(self, arg: list[Any]) -> None:
        self._switch_column(arg, as_counts=True)

    def act_check_show(self, arg: object) -> None:
        key, one, index = self._aim(arg)
        if one and index < len(self._inbox().items[key].file.tables):
            self._looking = key, index, _FIRST_ROWS

    def act_check_sheet(self, arg: list[Any]) -> None:
        self.act_check_show(arg[0])
        key, one, index = self._aim(arg[0])
        if one and index == self._looking[1]:
            one.selection = one.selection._replace(is_on=bool(arg[1]))
            self._inbox().keep_selection(key)

    def act_check_turn(self, arg: object) -> None:
        key, one, _number = self._aim(arg)
        if one and (one.table.can_turn or one.table.upright):
            one.start(one.table.turned)
            self._inbox().keep_selection(key)

    def act_check_more(self, _arg: object) -> None:
        key, index, rows = self._looking
        self._looking = key, index, rows + _MORE_ROWS

    def act_check_confirm(self, arg: object) -> None:
        if (key := str(arg)) in (inbox := self._inbox()).waiting:
            try:
                inbox.confirm(key)
            except TooBig as error:
                self._tell(str(error))
                return
            item = inbox.items[key]
            games = len(item.reading.games)
            self._tell(
                ngettext("Added {n} game from {name}.", "Added {n} games from {name}.", games, name=item.name)
            )

    def act_check_again(self, arg: object) -> None:
        if str(arg) in self._inbox().items:
            self._inbox().reopen(str(arg))


def _doubts(one: SelectedTable) -> Content:
    """Above the table, since a doubtful row may be far down, and Confirm is always in view."""
    table, notes = one.table, one.suggestion.rows
    rows = sorted(row for row, note in notes.items() if note.is_unclear and row not in one.selection.rows_off)
    told = [one.suggestion.unclear and _("Please look closely: {reason}.", reason=one.suggestion.unclear)]
    told += [
        _("Untick {place} unless it is a game: {reason}.", place=table.row_name(row), reason=notes[row].why)
        for row in rows[:_MOST_DOUBTS]
        if one.selection.is_on
    ]
    return any(told) and warning(h("p", line) for line in told if line)


def _what_counts(one: SelectedTable) -> str:
    if not one.selection.is_on:
        return _("This table will not count.")
    if one.selection.counts:
        return _("Each green cell is a result, and the purple cell beside it says how many games had it.")
    return _("Each green cell counts as one game. Untick any row that is not a pupil's game.")


def _tick(text: Content, is_on: bool, act: str, arg: str, label: str) -> Markup:
    box = h("input", type="checkbox", checked=is_on, act=act, arg=arg, aria_label=label)
    return h("label.nd-t-tick", box, text, key=act)
