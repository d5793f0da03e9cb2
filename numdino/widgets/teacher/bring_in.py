"""Importing results from a show of hands, files or a paste, and correcting how they were read."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from numdino.engine import Rules
from numdino.engine.rules import board_of_key
from numdino.language import N_, _, ngettext
from numdino.results.findings import board_name
from numdino.results.grids import TooBig
from numdino.results.records import MOST_PAIRS
from numdino.results.table_file import TableFile
from numdino.widgets.base.link import index_of
from numdino.widgets.base.markup import Content, h
from numdino.widgets.base.view import ViewPart
from numdino.widgets.teacher import inbox_views
from numdino.widgets.teacher.choices import options
from numdino.widgets.teacher.controls import button, hint, row, switcher, warning
from numdino.widgets.teacher.inbox import MOST_HANDS
from numdino.widgets.teacher.inbox_views import LONGEST_PASTE
from numdino.widgets.teacher.page import TeacherPage
from numdino.widgets.teacher.pool_views import PoolViews
from numdino.widgets.teacher.table_check import IN_VIEW, TableCheck

WAYS = {"hands": N_("Show of hands"), "files": N_("Upload files"), "paste": N_("Paste")}
_SUM = re.compile(r"\s*\d{1,4}(\s*\+\s*\d{1,4})*\s*")


@dataclass
class Bringing:
    """The state of the boxes in which results come in."""

    way: str = "hands"
    table_open: bool = False
    board_open: bool = False
    was_checking: bool = False
    is_clearing: bool = False
    pastes: int = 0
    paste_refusal: str = ""
    rewrites: list[int] = field(default_factory=lambda: [0] * (MOST_PAIRS + 1))


class BringIn(ViewPart):
    """A part of the teacher's page.

    `take_handed_in(name, content)` sees each file and paste first. It takes pupils' work out, and returns a
    message ("" for no such work) and the bytes that are left to read as a table. ValueError refuses it all.
    """

    def __init__(
        self,
        page: TeacherPage,
        pool: PoolViews,
        *,
        take_handed_in: Callable[[str, bytes], tuple[str, bytes]],
    ) -> None:
        self.page, self.pool = page, pool
        self._take_handed_in = take_handed_in
        self.bringing = Bringing()
        self.check = page.hold(TableCheck(lambda: pool.inbox, self._tell))

    @property
    def way(self) -> str:
        """The open box, a key of WAYS. `act_way` sets it."""
        return self.bringing.way

    def _tell(self, message: str) -> None:
        self.page.status = message

    def clear(self) -> None:
        self.pool.clear()
        self.bringing = Bringing(self.bringing.way, pastes=self.bringing.pastes)

    # Views

    def render(self) -> Content:
        """With the games chart, so that she sees what each entry does."""
        inbox, pooled = self.pool.inbox, self.pool.pooled
        bringing, check = self.bringing, self.check.render()
        # Once she has checked her table, she wants to see the chart.
        in_view = IN_VIEW if bringing.was_checking else {}
        bringing.was_checking, bringing.board_open = bool(check), bringing.board_open and not check
        return (
            h("h2.nd-unseen", _("Import results")),
            check or self._ways(),
            h("div.nd-t-stack.nd-t-notices", inbox_views.left_out(pooled)),
            bool(pooled.games or pooled.days) and h("div.nd-t-result", self.pool.games_part(), **in_view),
            self._where_kept(),
            h("div.nd-t-stack", inbox_views.batches(inbox), self._whole_pool(), key="batches"),
        )

    def _ways(self) -> Content:
        inbox, bringing = self.pool.inbox, self.bringing
        current = inbox.rounds[-1]
        if bringing.way == "hands":
            board = current.rules if any(current.hands) else self.pool.next_board
            box = inbox_views.hands_boxes(current, board, bringing.rewrites)
        elif bringing.way == "files":
            box = inbox_views.upload_box(inbox)
        else:
            box = inbox_views.paste_box(bringing.pastes, bringing.paste_refusal)
        ways = switcher(
            _("How to enter results"), {way: _(name) for way, name in WAYS.items()}, bringing.way, "way"
        )
        return h("div.nd-t-spread", ways, self._board()), h("div.nd-t-card", box, key=bringing.way)

    def _board(self) -> Content:
        rules = self.pool.next_board
        if self.bringing.board_open:
            return inbox_views.board_select(rules, act="next_board", data_focus=True)
        return button(_("Played with {board}. Change…", board=board_name(rules)), "open_board")

    def _where_kept(self) -> Content:
        inbox = self.pool.inbox
        if not (len(inbox.items) > len(inbox.waiting) or any(any(one.hands) for one in inbox.rounds)):
            return None
        if self.page.classes.heads:
            return hint(_("This browser keeps the imported results. “Save the class” does not include them."))
        told = _("Closing this tab erases these results. To keep them, press “Save table” or “Open a class”.")
        return warning(h("p", told))

    def _whole_pool(self) -> Content:
        bringing, pooled = self.bringing, self.pool.pooled
        if not (self.pool.inbox.items or pooled.games or pooled.answers or pooled.problems):
            return None
        clearing = (
            (
                button(_("Yes, clear them"), "clear", key="yes"),
                button(_("No, keep them"), "ask_clear", data_focus=True),
            )
            if bringing.is_clearing
            else button(_("Clear the imported results"), "ask_clear", key="ask", data_focus=True)
        )
        listing = bool(pooled.games) and button(
            _("List every game"), "table", aria_expanded=bringing.table_open
        )
        return (
            row(listing, clearing),
            bringing.table_open and bool(pooled.games) and inbox_views.every_game(pooled),
        )

    # Importing results

    def act_way(self, arg: object) -> None:
        self.bringing.way = next((way for way in WAYS if way == arg), self.bringing.way)

    def _board_from(self, key: object, rules: Rules) -> Rules:
        return board_of_key(str(key), rules) if key in options()["typed_board"] else rules

    def act_open_board(self, _arg: object) -> None:
        self.bringing.board_open = True

    def act_next_board(self, arg: object) -> None:
        self.pool.showing.next_board = self._board_from(arg, self.pool.next_board)

    def _take(self, name: str, content: bytes) -> tuple[str, bytes | None]:
        """The message about pupils' work, and what is left to add. The chat around a hand-in is no table."""
        taken, rest = self._take_handed_in(name, content)
        is_table = not taken or any(one.table.having("pairs") for one in TableFile(name, rest).tables)
        return taken, rest if is_table else None

    def act_upload(self, files: list[tuple[str, bytes | None]]) -> None:
        inbox, added, again, empty, told = self.pool.inbox, 0, 0, 0, []
        for index, (name, sent) in enumerate(files):
            try:
                if sent is None:
                    raise TooBig(_("{name}, with the rest,", name=name) if inbox.items else name)
                taken, content = self._take(name, sent)
                told.append(taken)
                if content is None:
                    continue
                if inbox.has(name, content):
                    again += 1
                elif (item := inbox.items[inbox.add(name, content, self.pool.next_board)]).is_confirmed:
                    is_usable = bool(item.reading.games or item.reading.answers)
                    added, empty = added + is_usable, empty + (not is_usable)
            except TooBig as error:
                rest = len(files) - index - 1
                told += [str(error), _("Not added: {name}.", name=name)]
                told += [ngettext("Nor was the next file.", "Nor were the next {n} files.", rest)] * bool(
                    rest
                )
                break
            except ValueError as error:
                told.append(str(error))
        counts = [
            added and ngettext("Added {n} file.", "Added {n} files.", added),
            empty and ngettext("{n} file could not be read.", "{n} files could not be read.", empty),
            again
            and ngettext(
                "{n} file had been handed in before, and counted only once.",
                "{n} files had been handed in before, and counted only once.",
                again,
            ),
        ]
        self.page.status = " ".join(str(line) for line in [*counts, *dict.fromkeys(told)] if line)

    def act_paste(self, form: dict[str, Any]) -> None:
        try:
            self.page.status = self._add_paste(str(form.get("text", "")))
        except ValueError as reason:
            self.bringing.paste_refusal = str(reason)
            self.page.status = _("Nothing was added.")
        else:
            self.bringing.pastes += 1
            self.bringing.paste_refusal = ""

    def _add_paste(self, text: str) -> str:
        if not text.strip():
            raise ValueError(_("The box is empty. Paste the results into it first."))
        # The browser cuts a longer text short without a word.
        if len(text.encode("utf-16-le", "replace")) >= 2 * LONGEST_PASTE:
            raise ValueError(_("That is too long to paste. Save it as a file, and upload that."))
        names = {item.name for item in self.pool.inbox.items.values()}
        numbered = (_("Paste {number}", number=number) for number in range(1, len(names) + 2))
        name = next(name for name in numbered if name not in names)
        taken, content = self._take(name, text.encode(errors="replace"))
        if content is None:
            return taken
        key = self.pool.inbox.add(name, content, self.pool.next_board)
        item = self.pool.inbox.items[key]
        if not item.is_confirmed:
            return taken
        if not (item.reading.games or item.reading.answers):
            self.pool.inbox.remove(key)
            raise ValueError(" ".join(item.reading.problems[:3]))
        return " ".join([taken, _("Added {name}.", name=name)]).strip()

    def act_hands(self, arg: list[Any]) -> None:
        if (pairs := index_of(arg[0], MOST_PAIRS + 1)) is None:
            return
        text = str(arg[1]).strip() or "0"
        if _SUM.fullmatch(text) and (count := sum(map(int, text.split("+")))) <= MOST_HANDS:
            self.pool.inbox.set_hands(pairs, count, self.pool.next_board)
        else:
            self.page.status = _(
                "“{text}” was not counted. Type a whole number from 0 to {most}.",
                text=text[:20],
                most=MOST_HANDS,
            )
        if text != str(self.pool.inbox.rounds[-1].hands[pairs]):
            self.bringing.rewrites[pairs] += 1

    def _raise_hands(self, arg: object, more: int) -> None:
        if (pairs := index_of(arg, MOST_PAIRS + 1)) is not None:
            self.pool.inbox.set_hands(
                pairs, self.pool.inbox.rounds[-1].hands[pairs] + more, self.pool.next_board
            )

    def act_hand_up(self, arg: object) -> None:
        self._raise_hands(arg, 1)

    def act_hand_down(self, arg: object) -> None:
        self._raise_hands(arg, -1)

    def act_add_round(self, _arg: object) -> None:
        self.pool.inbox.add_round()

    # Correcting them

    def act_batch_board(self, arg: list[Any]) -> None:
        if rules := self.pool.inbox.board_of(str(arg[0])):
            self.pool.inbox.set_board(str(arg[0]), self._board_from(arg[1], rules))

    def act_remove(self, arg: object) -> None:
        self.pool.inbox.remove(str(arg))

    def act_ask_clear(self, _arg: object) -> None:
        self.bringing.is_clearing = not self.bringing.is_clearing

    def act_clear(self, _arg: object) -> None:
        self.clear()
        self.page.status = _("The imported results are cleared.")

    def act_table(self, _arg: object) -> None:
        self.bringing.table_open = not self.bringing.table_open
