"""The class's games and counting from every source, and the acts that bring results in."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from numdino import exact
from numdino.engine import Rules
from numdino.exercises.writing import counted
from numdino.results import findings
from numdino.results.days import day_name
from numdino.results.findings import board_name
from numdino.results.grids import TooBig
from numdino.results.pictures import counting_picture, games_picture
from numdino.results.pooling import Pool
from numdino.results.records import MOST_PAIRS, FileResults
from numdino.widgets.base.link import index_of
from numdino.widgets.base.markup import Content, h
from numdino.widgets.teacher import inbox_views
from numdino.widgets.teacher.choices import OPTIONS
from numdino.widgets.teacher.class_charts import counting_chart, games_chart
from numdino.widgets.teacher.controls import bullets, button, hint, row, select, switcher, warning
from numdino.widgets.teacher.inbox import MOST_HANDS, Inbox
from numdino.widgets.teacher.inbox_views import LONGEST_PASTE, MOST_SHOWN
from numdino.widgets.teacher.page import TeacherPage, TeacherTab

WAYS = {"hands": "Show of hands", "files": "Upload files", "paste": "Paste"}
AGAINST = {"none": "Exact: no memory", "perfect": "Exact: perfect memory", "best": "The best memory"}
_SUM = re.compile(r"\s*\d{1,4}(\s*\+\s*\d{1,4})*\s*")
_MOST_DAYS = 30


@dataclass
class Showing:
    """How the results are being looked at."""

    way: str = "hands"
    board: str = ""
    with_mean: bool = False
    against: str = ""
    next_board: Rules | None = None
    """For what she brings in next, in place of the class link's."""
    table_open: bool = False
    is_clearing: bool = False
    pastes: int = 0
    paste_refusal: str = ""
    rewrites: list[int] = field(default_factory=lambda: [0] * (MOST_PAIRS + 1))


class ResultsTab(TeacherTab):
    def __init__(self, page: TeacherPage) -> None:
        super().__init__(page)
        self.showing = Showing()

    # For a subclass that adds a class

    def class_readings(self) -> list[FileResults]:
        """The games and counting of the class, live or handed in."""
        return []

    def take_handed_in(self, name: str, content: bytes) -> str | None:
        """A message if a paste or file was the class's, and None for a table. ValueError refuses it."""
        return None

    @cached_property
    def inbox(self) -> Inbox:
        """Read only once she looks at the results."""
        return Inbox(self.page.visit.tab, self.page.choices.rules("typed_board"))

    @property
    def pooled(self) -> Pool:
        return self.inbox.pool(self.class_readings())

    @property
    def next_board(self) -> Rules:
        choices = self.page.choices
        linked = replace(choices.rules("board"), end_at_last_pair=choices.is_on("end_at_last_pair"))
        return self.showing.next_board or linked

    def chosen(self, name: str) -> None:
        if name in ("board", "end_at_last_pair"):
            self.showing.next_board = None

    # Views

    def render(self) -> Content:
        return self.bring_in_view(), self.counting_view()

    def bring_in_view(self) -> Content:
        """With the games chart, so that she sees what each entry does."""
        inbox, showing, pooled = self.inbox, self.showing, self.pooled
        current = inbox.rounds[-1]
        if showing.way == "hands":
            board = current.rules if any(current.hands) else self.next_board
            box = inbox_views.hands_boxes(current, board, showing.rewrites)
        elif showing.way == "files":
            box = inbox_views.upload_box(inbox)
        else:
            box = inbox_views.paste_box(showing.pastes, showing.paste_refusal)
        return (
            h("h2.nd-unseen", "Bring in the results"),
            h(
                "div.nd-t-spread",
                switcher("How the results come in", WAYS, showing.way, "way"),
                inbox_views.board_select(
                    "Board, for new hands and tables", self.next_board, act="next_board"
                ),
            ),
            h("div.nd-t-card", box, key=showing.way),
            h("div.nd-t-stack.nd-t-notices", inbox_views.doubts_box(inbox), inbox_views.left_out(pooled)),
            bool(pooled.games or pooled.days) and self._games(),
            h("div.nd-t-stack", inbox_views.batches(inbox), self._whole_pool(), key="batches"),
        )

    def games_view(self, *, big: bool = False) -> Content:
        if big:
            return self._games_figure(big=True)
        doubts, problems = len(inbox_views.doubts(self.inbox)), len(self.pooled.problems)
        told = [
            f"{counted(doubts, 'table or row', 'tables or rows')} could be read in two ways." * bool(doubts),
            f"{counted(problems, 'row or file', 'rows or files')} had to be left out." * bool(problems),
        ]
        return any(told) and warning(h("p", " ".join(told), " See “Bring in”.")), self._games()

    def counting_view(self, *, big: bool = False) -> Content:
        pooled = self.pooled
        if not pooled.answers:
            return None
        first, *rest = findings.about_counting(pooled)
        buttons = not big and self._figure_buttons("counting")
        figure = h(
            "div.nd-t-figure",
            counting_chart(pooled.first_answers()),
            h("div.nd-t-stack", h("p", first), bullets(rest), buttons),
        )
        return h("div.nd-t-counting", h("h2", "Counting"), figure, classes={"nd-t-large": big})

    def _shown_board(self) -> Rules:
        boards = list(self.pooled.boards()) or [self.next_board]
        return next((rules for rules in boards if board_name(rules) == self.showing.board), boards[0])

    def _counts(self) -> tuple[int, ...]:
        rules = self._shown_board()
        return tuple(findings.tally(self.pooled.boards().get(rules, []), rules))

    def _games(self) -> Content:
        pooled = self.pooled
        boards, remarks = pooled.boards(), findings.remarks(pooled)[:MOST_SHOWN]
        names = {board_name(r): f"{board_name(r)}: {counted(len(g), 'game')}" for r, g in boards.items()}
        return h(
            "div.nd-t-stack",
            self._games_figure(big=False),
            len(boards) > 1 and select("Show the board", names, board_name(self._shown_board()), act="board"),
            self._days(),
            bool(pooled.games) and self._figure_buttons("games"),
            remarks and h("div.nd-t-remarks", h("h3", "Good to know"), bullets(remarks)),
            key="games",
        )

    def _games_figure(self, *, big: bool) -> Content:
        showing, rules, counts = self.showing, self._shown_board(), self._counts()
        games = self.pooled.boards().get(rules, [])
        against = showing.against if games and rules.dinosaurs else ""
        solo = exact.solo(findings.memory_for(against, counts, rules), rules=rules) if against else None
        told = [
            showing.with_mean and bool(games) and findings.about_mean(games),
            solo
            and (findings.about_fit(counts, rules) if against == "best" else findings.about_memory(solo)),
        ]
        reveals = [button("The mean", "mean", aria_pressed=showing.with_mean)]
        if rules.dinosaurs:
            reveals += [
                button(text, "against", key, aria_pressed=key == against) for key, text in AGAINST.items()
            ]
        return h(
            "div.nd-t-games",
            h("h2", f"{counted(len(games), 'game')} alone, with {board_name(rules)}"),
            games_chart(counts, solo=solo, with_mean=showing.with_mean),
            h("div.nd-t-findings", (h("p", line) for line in told if line), aria_live="polite"),
            bool(games) and h("div.nd-t-switcher", h("b", "Show"), reveals, role="group", aria_label="Show"),
            classes={"nd-t-large": big},
        )

    def _days(self) -> Content:
        pooled = self.pooled
        if len(pooled.days) < 2 and set(pooled.counted_days) >= set(pooled.days):
            return bool(pooled.days) and hint(findings.about_days(pooled))
        ticks = (
            h(
                "label.nd-t-tick",
                h("input", type="checkbox", checked=day in pooled.counted_days, act="day", arg=day),
                h("span", f"{day_name(day)}: {counted(pooled.days[day], 'game')}"),
                key=day,
            )
            for day in sorted(pooled.days, reverse=True)[:_MOST_DAYS]
        )
        is_all = set(pooled.counted_days) >= set(pooled.days)
        return h(
            "div.nd-t-days",
            h("h3", "Only the ticked days count"),
            h(
                "div.nd-t-row",
                ticks,
                button("This lesson only" if is_all else "Every day", "days", not is_all and "all"),
            ),
        )

    def _figure_buttons(self, name: str) -> Content:
        has_chart = name == "counting" or bool(self.pooled.boards())
        return row(
            has_chart and button("Show it big", "show_chart", name, primary=True),
            has_chart and button("Save chart", "save_chart", name),
            button("Save table", "save_table", name),
        )

    def _whole_pool(self) -> Content:
        showing, pooled = self.showing, self.pooled
        if not (self.inbox.items or pooled.games or pooled.answers or pooled.problems):
            return None
        clearing = (
            (
                button("Yes, clear all results", "clear", key="yes"),
                button("No, keep them", "ask_clear", data_focus=True),
            )
            if showing.is_clearing
            else button("Clear all results", "ask_clear", key="ask", data_focus=True)
        )
        listing = bool(pooled.games) and button("List every game", "table", aria_expanded=showing.table_open)
        return (
            hint(
                "These survive a reload, and are gone when you close this tab. Save the table to keep them."
            ),
            row(listing, clearing),
            showing.table_open and bool(pooled.games) and inbox_views.every_game(pooled),
        )

    # Bringing results in

    def act_way(self, arg: object) -> None:
        self.showing.way = next((way for way in WAYS if way == arg), self.showing.way)

    def _board_from(self, key: object, rules: Rules) -> Rules:
        if key not in OPTIONS["typed_board"]:
            return rules
        pairs, dinosaurs = map(int, str(key).split("+"))
        return replace(rules, pairs=pairs, dinosaurs=dinosaurs)

    def act_next_board(self, arg: object) -> None:
        self.showing.next_board = self._board_from(arg, self.next_board)

    def act_upload(self, files: list[tuple[str, bytes | None]]) -> None:
        added, again, empty, told = 0, 0, 0, []
        for index, (name, content) in enumerate(files):
            try:
                if content is None:
                    raise TooBig(f"{name}, with the rest," if self.inbox.items else name)
                if (taken := self.take_handed_in(name, content)) is not None:
                    told.append(taken)
                elif self.inbox.has(name, content):
                    again += 1
                elif _is_usable(self.inbox.items[self.inbox.add(name, content, self.next_board)].reading):
                    added += 1
                else:
                    empty += 1
            except TooBig as error:
                rest = len(files) - index - 1
                told.append(f"{error} Not added: {name}{f' and {rest:,} more' * bool(rest)}.")
                break
            except ValueError as error:
                told.append(str(error))
        counts = [
            f"Added {counted(added, 'file')}." * bool(added),
            f"{counted(empty, 'file')} could not be read." * bool(empty),
            f"{counted(again, 'file')} had been handed in before, and counted only once." * bool(again),
        ]
        self.page.status = " ".join(filter(None, [*counts, *dict.fromkeys(told)]))

    def act_paste(self, form: dict[str, Any]) -> None:
        try:
            self.page.status = self._add_paste(str(form.get("text", "")))
        except ValueError as reason:
            self.showing.paste_refusal = str(reason)
            self.page.status = "Nothing was added."
        else:
            self.showing.pastes += 1
            self.showing.paste_refusal = ""

    def _add_paste(self, text: str) -> str:
        if not text.strip():
            raise ValueError("The box is empty. Paste the results into it first.")
        # The browser cuts a longer text short without a word.
        if len(text.encode("utf-16-le", "replace")) >= 2 * LONGEST_PASTE:
            raise ValueError("That is too long to paste. Save it as a file, and upload that.")
        names = {item.name for item in self.inbox.items.values()}
        name = next(name for n in range(1, len(names) + 2) if (name := f"Paste {n}") not in names)
        content = text.encode(errors="replace")
        if (taken := self.take_handed_in(name, content)) is not None:
            return taken
        key = self.inbox.add(name, content, self.next_board)
        reading = self.inbox.items[key].reading
        if not _is_usable(reading):
            self.inbox.remove(key)
            raise ValueError(" ".join(reading.problems[:3]))
        left = f", and left out {len(reading.problems):,}" * bool(reading.problems)
        return (
            f"Added {counted(len(reading.games), 'game') if not reading.answers else 'it'} as {name}{left}."
        )

    def act_hands(self, arg: list[Any]) -> None:
        if (pairs := index_of(arg[0], MOST_PAIRS + 1)) is None:
            return
        text = str(arg[1]).strip() or "0"
        if _SUM.fullmatch(text) and (count := sum(map(int, text.split("+")))) <= MOST_HANDS:
            self.inbox.set_hands(pairs, count, self.next_board)
        else:
            self.page.status = (
                f"Hands are counted in whole numbers from 0 to {MOST_HANDS}, so {text[:20]} was not taken."
            )
        if text != str(self.inbox.rounds[-1].hands[pairs]):
            self.showing.rewrites[pairs] += 1

    def _raise_hands(self, arg: object, more: int) -> None:
        if (pairs := index_of(arg, MOST_PAIRS + 1)) is not None:
            self.inbox.set_hands(pairs, self.inbox.rounds[-1].hands[pairs] + more, self.next_board)

    def act_hand_up(self, arg: object) -> None:
        self._raise_hands(arg, 1)

    def act_hand_down(self, arg: object) -> None:
        self._raise_hands(arg, -1)

    def act_add_round(self, _: object) -> None:
        self.inbox.add_round()

    # Correcting them

    def act_pick(self, arg: list[Any]) -> None:
        try:
            if arg[0] in self.inbox.items:
                self.inbox.pick(arg[0], str(arg[1]))
        except TooBig as error:
            self.page.status = str(error)

    def act_confirm(self, arg: object) -> None:
        self.act_pick(list(str(arg).partition(" ")[::2]))

    def act_batch_board(self, arg: list[Any]) -> None:
        if rules := self.inbox.board_of(str(arg[0])):
            self.inbox.set_board(str(arg[0]), self._board_from(arg[1], rules))

    def act_day(self, arg: list[Any]) -> None:
        days = set(self.pooled.counted_days) - {arg[0]}
        self.inbox.set_days(sorted(days | {str(arg[0])} if arg[1] else days))

    def act_days(self, arg: object) -> None:
        self.inbox.set_days(sorted(self.pooled.days) if arg == "all" else None)

    def act_remove(self, arg: object) -> None:
        self.inbox.remove(str(arg))

    def act_ask_clear(self, _: object) -> None:
        self.showing.is_clearing = not self.showing.is_clearing

    def act_clear(self, _: object) -> None:
        self.inbox.clear()
        self.showing = Showing(self.showing.way, pastes=self.showing.pastes)
        self.page.status = "All results are cleared."

    # Looking at them

    def act_board(self, arg: object) -> None:
        self.showing.board = str(arg)

    def act_mean(self, _: object) -> None:
        self.showing.with_mean = not self.showing.with_mean

    def act_against(self, arg: object) -> None:
        self.showing.against = next((name for name in AGAINST if name == arg != self.showing.against), "")

    def act_table(self, _: object) -> None:
        self.showing.table_open = not self.showing.table_open

    def act_show_chart(self, arg: object) -> None:
        view = self.counting_view if arg == "counting" else self.games_view
        self.page.show_big("The class's chart", lambda: view(big=True))

    def act_save_chart(self, arg: object) -> None:
        answers, counts, showing = self.pooled.first_answers(), self._counts(), self.showing
        if arg == "counting" and answers:
            self.page.save("numdino-class-counting.png", lambda: counting_picture(answers))
        elif arg == "games" and any(counts):
            self.page.save(
                "numdino-class-games.png",
                lambda: games_picture(
                    counts, self._shown_board(), against=showing.against, with_mean=showing.with_mean
                ),
            )

    def act_save_table(self, arg: object) -> None:
        if arg == "counting":
            self.page.save("numdino-class-counting.csv", self.pooled.counting_table)
        else:
            self.page.save("numdino-class-games.csv", self.pooled.games_table)


def _is_usable(reading: FileResults) -> bool:
    """Whether it holds results, or would once she has said how to read it."""
    return bool(reading.games or reading.answers or any(one.doubt for one in reading.alternatives))
