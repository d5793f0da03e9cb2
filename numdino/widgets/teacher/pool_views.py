"""The pooled games and counting: their charts, and what the teacher has chosen to reveal on them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib.util import find_spec
from typing import Any

from numdino import exact
from numdino.engine import Rules
from numdino.language import N_, _, in_language, ngettext
from numdino.results import findings
from numdino.results.class_charts import counting_chart, games_chart
from numdino.results.days import day_name
from numdino.results.findings import board_name
from numdino.results.pictures import counting_picture, games_picture
from numdino.results.pooling import Pool
from numdino.results.records import FileResults
from numdino.widgets.base.markup import Content, h
from numdino.widgets.base.view import ViewPart
from numdino.widgets.base.visit import Store
from numdino.widgets.teacher.class_charts import painted
from numdino.widgets.teacher.controls import bullets, button, hint, row, select, warning
from numdino.widgets.teacher.inbox import Inbox
from numdino.widgets.teacher.inbox_views import MOST_SHOWN
from numdino.widgets.teacher.page import TeacherPage

AGAINST = {
    "none": N_("Exact: no memory"),
    "perfect": N_("Exact: perfect memory"),
    "best": N_("The memory that fits"),
}
_MOST_DAYS = 30


@dataclass
class Showing:
    """How the results are being looked at."""

    board: str = ""
    with_mean: bool = False
    against: str = ""
    next_board: Rules | None = None
    """For what she brings in next, in place of the class link's."""


def _board_key(rules: Rules) -> str:
    """The English name, which is stored with the class and shared by windows in any language."""
    with in_language("en"):
        return board_name(rules)


class PoolViews(ViewPart):
    """A part of the teacher's page. `class_readings` gives the pupils' own games and counting."""

    def __init__(self, page: TeacherPage, class_readings: Callable[[], list[FileResults]]) -> None:
        self.page, self._class_readings = page, class_readings
        self.showing = Showing()
        self._store, self._prefix = Store(), ""
        self._inbox: Inbox | None = None

    def open(self, store: Store, prefix: str, *, afresh: bool = False) -> None:
        """Turn to the hands and tables under `prefix`.

        `afresh` reads them again, as another tab left them.
        """
        if prefix != self._prefix:
            self._store, self._prefix, self.showing, afresh = store, prefix, Showing(), True
        if afresh:
            self._inbox = None

    @property
    def inbox(self) -> Inbox:
        """Read only once she looks at the results."""
        if self._inbox is None:
            self._inbox = Inbox(self._store, self.page.choices.rules("typed_board"), self._prefix)
        return self._inbox

    @property
    def pooled(self) -> Pool:
        return self.inbox.pool(self._class_readings())

    @property
    def next_board(self) -> Rules:
        choices = self.page.choices
        linked = replace(choices.rules("board"), end_at_last_pair=choices.is_on("end_at_last_pair"))
        return self.showing.next_board or linked

    def clear(self) -> None:
        """Erase her hands and tables, and hide what she has revealed."""
        self.inbox.clear()
        self.showing = Showing()

    def chosen(self, name: str) -> None:
        """She has changed that choice of the class link."""
        if name in ("board", "end_at_last_pair"):
            self.showing.next_board = None

    # Views

    def games_view(self, *, big: bool = False) -> Content:
        if big:
            return self._games_figure(big=True)
        waiting, problems = len(self.inbox.waiting), len(self.pooled.problems)
        told = [
            waiting
            and ngettext(
                "{n} table does not count yet. Confirm it under “Import”.",
                "{n} tables do not count yet. Confirm them under “Import”.",
                waiting,
            ),
            problems
            and ngettext(
                "{n} row or file was left out. See “Import”.",
                "{n} rows or files were left out. See “Import”.",
                problems,
            ),
        ]
        return any(told) and warning(h("p", line) for line in told if line), self.games_part()

    def counting_view(self, *, big: bool = False) -> Content:
        pooled = self.pooled
        if not pooled.answers:
            return None
        first, *rest = findings.about_counting(pooled)
        chart = counting_chart(pooled.first_answers())
        buttons = not big and self._figure_buttons("counting")
        figure = h(
            "div.nd-t-figure",
            h("div.nd-t-stack", painted(chart, "counting"), hint(chart.description)),
            h("div.nd-t-stack", h("p", first), bullets(rest), buttons),
        )
        return h("div.nd-t-counting", h("h2", _("Counting")), figure, classes={"nd-t-large": big})

    def erase_warning(self) -> Content:
        """For the question before a class is erased, if she has brought in hands or tables."""
        inbox, pooled = self.inbox, self.pooled
        return bool(inbox.items or any(any(one.hands) for one in inbox.rounds)) and (
            h("p", _("The imported results are erased too. “Save the class” does not include them.")),
            row(
                bool(pooled.games) and button(_("Save the table of games"), "save_table", "games"),
                bool(pooled.answers) and button(_("Save the table of counting"), "save_table", "counting"),
            ),
        )

    def _shown_board(self) -> Rules:
        boards = list(self.pooled.boards()) or [self.next_board]
        return next((rules for rules in boards if _board_key(rules) == self.showing.board), boards[0])

    def _counts(self) -> tuple[int, ...]:
        rules = self._shown_board()
        return tuple(findings.tally(self.pooled.boards().get(rules, []), rules))

    def games_part(self) -> Content:
        pooled = self.pooled
        boards, remarks = pooled.boards(), findings.remarks(pooled)[:MOST_SHOWN]
        names = {
            _board_key(r): ngettext(
                "{n} game with {board}", "{n} games with {board}", len(g), board=board_name(r)
            )
            for r, g in boards.items()
        }
        return h(
            "div.nd-t-stack",
            self._games_figure(big=False),
            len(boards) > 1
            and select(_("Show the board"), names, _board_key(self._shown_board()), act="board"),
            self._days(),
            bool(pooled.games) and self._figure_buttons("games"),
            remarks and h("div.nd-t-remarks", h("h3", _("Good to know")), bullets(remarks)),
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
            against == "best" and _(findings.MEMORY_MEANS),
        ]
        reveals = [button(_("The mean"), "mean", aria_pressed=showing.with_mean)]
        if rules.dinosaurs:
            reveals += [
                button(_(text), "against", key, aria_pressed=key == against) for key, text in AGAINST.items()
            ]
        return h(
            "div.nd-t-games",
            h("h2", findings.games_title(len(games), rules)),
            painted(games_chart(counts, solo=solo, with_mean=showing.with_mean), "games"),
            h("div.nd-t-findings", (h("p", line) for line in told if line), aria_live="polite"),
            bool(games)
            and h("div.nd-t-switcher", h("b", _("Show")), reveals, role="group", aria_label=_("Show")),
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
                h(
                    "span",
                    ngettext("{day}: {n} game", "{day}: {n} games", pooled.days[day], day=day_name(day)),
                ),
                key=day,
            )
            for day in sorted(pooled.days, reverse=True)[:_MOST_DAYS]
        )
        is_all = set(pooled.counted_days) >= set(pooled.days)
        return h(
            "div.nd-t-days",
            h("h3", _("Only the ticked days count")),
            h(
                "div.nd-t-row",
                ticks,
                button(_("This lesson only") if is_all else _("Every day"), "days", not is_all and "all"),
            ),
        )

    def _figure_buttons(self, name: str) -> Content:
        has_chart = name == "counting" or bool(self.pooled.boards())
        can_draw = find_spec("matplotlib") is not None
        return row(
            has_chart and button(_("Show it big"), "show_chart", name, primary=True),
            has_chart and can_draw and button(_("Save chart"), "save_chart", name),
            button(_("Save table"), "save_table", name),
        )

    # Acts

    def act_day(self, arg: list[Any]) -> None:
        days = set(self.pooled.counted_days) - {arg[0]}
        self.inbox.set_days(sorted(days | {str(arg[0])} if arg[1] else days))

    def act_days(self, arg: object) -> None:
        self.inbox.set_days(sorted(self.pooled.days) if arg == "all" else None)

    def act_board(self, arg: object) -> None:
        self.showing.board = str(arg)

    def act_mean(self, _arg: object) -> None:
        self.showing.with_mean = not self.showing.with_mean

    def act_against(self, arg: object) -> None:
        self.showing.against = next((name for name in AGAINST if name == arg != self.showing.against), "")

    def act_show_chart(self, arg: object) -> None:
        view = self.counting_view if arg == "counting" else self.games_view
        self.page.show_big(_("The class's chart"), lambda: view(big=True))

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
