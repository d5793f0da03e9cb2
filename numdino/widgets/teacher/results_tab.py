"""The class's results: three ways to bring them in, and what they show."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from numdino import exact
from numdino.engine import Rules
from numdino.exercises.writing import counted
from numdino.results import findings
from numdino.results.findings import board_name
from numdino.results.grids import LIMITS, TooBig
from numdino.results.pooling import Pool
from numdino.widgets.base.link import Link, index_of
from numdino.widgets.base.markup import Content, Markup, h, png_source
from numdino.widgets.teacher.choices import Choices
from numdino.widgets.teacher.controls import (
    bullets,
    button,
    choice,
    hint,
    row,
    select,
    switcher,
    table,
    warning,
)
from numdino.widgets.teacher.inbox import MOST_HANDS, Inbox, Item
from numdino.widgets.teacher.page import TeacherPage, TeacherTab

WAYS = {"hands": "Show of hands", "files": "Upload files", "paste": "Paste"}
AGAINST = {"best": "Best fit", "none": "No memory", "perfect": "Perfect memory"}
LONGEST_PASTE = 1_000_000  # characters, so that it fits into one message to the kernel
_MOST_SHOWN = 200


@dataclass
class Showing:
    """How the results are being looked at."""

    way: str = "hands"
    board: str = ""
    against: str = "best"
    table_open: bool = False
    is_clearing: bool = False
    pastes: int = 0


class Picture(NamedTuple):
    png: bytes
    alt: str

    def image(self) -> Markup:
        return h("img.nd-t-chart", src=png_source(self.png), alt=self.alt)


class ResultsTab(TeacherTab):
    def __init__(self, page: TeacherPage) -> None:
        super().__init__(page)
        self.showing = Showing()

    @cached_property
    def inbox(self) -> Inbox:
        """Read only once she looks at the results."""
        return Inbox(self.page.visit.tab, self.page.choices.rules("typed_board"))

    def render(self) -> Content:
        return results_part(self.inbox, self.page.choices, self.showing)

    def chosen(self, name: str) -> None:
        if name == "typed_board":
            self.inbox.set_board(self.page.choices.rules(name))

    # Bringing results in

    def act_way(self, arg: object) -> None:
        self.showing.way = next((way for way in WAYS if way == arg), self.showing.way)

    def act_upload(self, files: list[tuple[str, bytes | None]]) -> None:
        added, again, refusal = 0, 0, ""
        for name, content in files:
            try:
                if content is None:
                    raise TooBig(f"{name}, with the rest," if self.inbox.items else name)
                is_new = self.inbox.add(name, content)
            except TooBig as error:
                refusal = f"{error} Not added: {name}"
                if rest := len(files) - added - again - 1:
                    refusal += f" and {rest:,} more"
                refusal += "."
                break
            added, again = added + is_new, again + (not is_new)
        told = [
            f"Added {counted(added, 'file')}." * bool(added),
            f"{counted(again, 'file')} had been handed in before, and counted only once." * bool(again),
            refusal,
        ]
        self.page.status = " ".join(filter(None, told))

    def act_paste(self, form: dict[str, Any]) -> None:
        text = str(form.get("text", ""))
        if not text.strip():
            self.page.status = "The box is empty. Paste the results into it first."
            return
        # The browser cuts a longer text short without a word.
        if len(text.encode("utf-16-le", "replace")) >= 2 * LONGEST_PASTE:
            self.page.status = "That is too long to paste. Save it as a file, and upload that."
            return
        names = {item.name for item in self.inbox.items.values()}
        name = next(name for n in range(1, len(names) + 2) if (name := f"Paste {n}") not in names)
        try:
            self.inbox.add(name, text.encode(errors="replace"))
        except TooBig as error:
            self.page.status = str(error)
            return
        self.showing.pastes += 1
        self.page.status = f"Added as {name}."

    def act_hands(self, arg: list[Any]) -> None:
        pairs = index_of(arg[0], len(self.inbox.hands))
        count = Link({"hands": str(arg[1]) or "0"}).number("hands", 0, MOST_HANDS)
        if count is None:
            self.page.status = (
                f"Hands are counted in whole numbers from 0 to {MOST_HANDS}, so {arg[1]} was not taken."
            )
        elif pairs is not None:
            self.inbox.set_hands(pairs, count)

    def _raise_hands(self, arg: object, more: int) -> None:
        if (pairs := index_of(arg, len(self.inbox.hands))) is not None:
            self.inbox.set_hands(pairs, self.inbox.hands[pairs] + more)

    def act_hand_up(self, arg: object) -> None:
        self._raise_hands(arg, 1)

    def act_hand_down(self, arg: object) -> None:
        self._raise_hands(arg, -1)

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

    def act_against(self, arg: object) -> None:
        self.showing.against = next((name for name in AGAINST if name == arg), "best")

    def act_table(self, _: object) -> None:
        self.showing.table_open = not self.showing.table_open

    def act_show_chart(self, arg: object) -> None:
        def content() -> Content:
            picture = chart(str(arg), self.inbox.pool, self.showing)
            return picture and picture.image(), arg == "games" and against_switcher(self.showing)

        self.page.show_big("The class's chart", content)

    def act_save_chart(self, arg: object) -> None:
        name = "counting" if arg == "counting" else "games"
        if picture := chart(name, self.inbox.pool, self.showing):
            self.page.save(f"numdino-class-{name}.png", lambda: picture.png)

    def act_save_table(self, arg: object) -> None:
        if arg == "counting":
            self.page.save("numdino-class-counting.csv", self.inbox.pool.counting_table)
        else:
            self.page.save("numdino-class-games.csv", self.inbox.pool.games_table)


def chart(name: str, pooled: Pool, showing: Showing) -> Picture | None:
    """The chart of the `games` or of the `counting`, if there are any. A static site has no matplotlib."""
    with suppress(ModuleNotFoundError):
        if name == "counting":
            return _counting_chart(tuple(sorted(pooled.first_answers().items()))) if pooled.answers else None
        if boards := pooled.boards():
            rules = _chosen(list(boards), showing)
            return _games_chart(tuple(findings.tally(boards[rules], rules)), rules, showing.against)
    return None


@lru_cache(maxsize=4)
def _games_chart(counts: tuple[int, ...], rules: Rules, against: str) -> Picture:
    from numdino.charts import alt_text, render
    from numdino.charts.class_games import class_games

    fit = findings.best_memory(counts, rules)
    memory = fit.memory if fit and against == "best" else 0.0 if against == "none" else 1.0
    figure = class_games(counts, exact.solo(memory, rules=rules))
    return Picture(render(figure), alt_text(figure))


@lru_cache(maxsize=2)
def _counting_chart(answers: tuple[tuple[tuple[int, int], int], ...]) -> Picture:
    from numdino.charts import alt_text, render
    from numdino.charts.class_counting import class_counting

    figure = class_counting(dict(answers))
    return Picture(render(figure), alt_text(figure))


def _chosen(boards: list[Rules], showing: Showing) -> Rules:
    return next((rules for rules in boards if board_name(rules) == showing.board), boards[0])


def against_switcher(showing: Showing) -> Markup:
    return switcher("Compare the class with", AGAINST, showing.against, "against")


def results_part(inbox: Inbox, choices: Choices, showing: Showing) -> Content:
    pooled = inbox.pool
    ways = {"hands": _hands(inbox, choices), "files": _files(inbox), "paste": _paste(showing)}
    problems = pooled.problems[:_MOST_SHOWN]
    if more := len(pooled.problems) - len(problems):
        problems.append(f"And {more:,} more.")
    return (
        h("h2.nd-unseen", "Bring in the results"),
        h(
            "div.nd-t-spread",
            switcher("How the results come in", WAYS, showing.way, "way"),
            choice("Board, for hands and typed results", choices, "typed_board"),
        ),
        h("div.nd-t-card", ways[showing.way], key=showing.way),
        problems and warning(h("h3", "Left out"), _scrolling("What was left out", bullets(problems))),
        _games(pooled, showing),
        _counting(pooled, showing),
        inbox.remarks
        and h("div.nd-t-remarks", h("h3", "Good to know"), bullets(inbox.remarks[:_MOST_SHOWN])),
        bool(inbox.items or any(inbox.hands)) and _handed_in(inbox, showing),
    )


def _scrolling(label: str, content: Content) -> Markup:
    return h("div.nd-t-scroll", content, role="region", aria_label=label, tabindex=0)


def _hands(inbox: Inbox, choices: Choices) -> Content:
    def counter(pairs: int, count: int) -> Markup:
        name = counted(pairs, "pair")
        # Tab goes straight from one number to the next: the arrow keys do what these buttons do.
        steps = [
            button(sign, act, pairs, data_repeat=True, tabindex=-1, aria_label=f"One game {word} with {name}")
            for sign, act, word in (("+", "hand_up", "more"), ("−", "hand_down", "fewer"))
        ]
        field = h(
            "input.nd-field",
            type="number",
            min=0,
            max=MOST_HANDS,
            value=count or "",
            placeholder="0",
            aria_label=f"Games with {name}",
            act="hands",
            arg=pairs,
        )
        return h(
            "div.nd-t-hand", h("span", h("b", pairs), name.split()[1]), steps[0], field, steps[1], key=pairs
        )

    most = choices.rules("typed_board").pairs
    return (
        h("p", "After a game alone, ask: who found no pairs? Who found one? Enter the hands that go up."),
        h("div.nd-t-hands", (counter(n, count) for n, count in enumerate(inbox.hands) if n <= most or count)),
    )


def _files(inbox: Inbox) -> Content:
    field = h("input", type="file", multiple=True, act="upload", data_limit=inbox.room)
    return (
        h("label.nd-t-drop", h("span", "Choose files, or drop them here"), field),
        hint(
            "Pupils' downloads from Play and Count, or a spreadsheet (.csv or .xlsx) with the columns ",
            (h("code", "pupil"), " and ", h("code", "pairs")),
            f". Up to {LIMITS}.",
        ),
    )


def _paste(showing: Showing) -> Content:
    example = "pupil\tpairs\nFox\t6\nRabbit\t3"
    field = h("textarea.nd-field", name="text", rows=5, maxlength=LONGEST_PASTE, placeholder=example)
    return h(
        "form.nd-t-stack",
        h("label.nd-t-field", h("span", "Copy the cells in your spreadsheet, and paste them here"), field),
        row(h("button.nd-button.nd-primary", "Add these results")),
        act="paste",
        key=showing.pastes,
    )


def _figure(name: str, pooled: Pool, showing: Showing, *beside: Content) -> Markup:
    picture = chart(name, pooled, showing)
    actions = row(
        picture and button("Show it big", "show_chart", name, primary=True),
        picture and button("Save chart", "save_chart", name),
        button("Save table", "save_table", name),
    )
    return h("div.nd-t-figure", picture and picture.image(), h("div.nd-t-stack", beside, actions))


def _games(pooled: Pool, showing: Showing) -> Content:
    boards = pooled.boards()
    if not boards:
        return bool(pooled.games) and row(button("Save table", "save_table", "games"))
    rules = _chosen(list(boards), showing)
    games = boards[rules]
    counts = findings.tally(games, rules)
    names = {
        board_name(r): f"{board_name(r)}: {counted(len(played), 'game')}" for r, played in boards.items()
    }
    rows = (
        h("tr", h("th", "Pairs", scope="row"), (h("th", n, scope="col") for n in range(len(counts)))),
        h("tr", h("th", "Games", scope="row"), (h("td", count) for count in counts)),
    )
    return h(
        "div.nd-t-games",
        h("h2", f"{counted(len(games), 'game')} with {board_name(rules)}"),
        len(boards) > 1 and select("Show the board", names, board_name(rules), act="board"),
        _figure(
            "games",
            pooled,
            showing,
            (h("p", sentence) for sentence in findings.about_board(games, rules)),
            rules.dinosaurs > 0 and against_switcher(showing),
        ),
        table("Games by pairs found", rows),
    )


def _counting(pooled: Pool, showing: Showing) -> Content:
    if not pooled.answers:
        return None
    first, *rest = findings.about_counting(pooled)
    figure = _figure("counting", pooled, showing, h("p", first), bullets(rest))
    return h("div.nd-t-counting", h("h2", "Counting"), figure)


def _handed_in(inbox: Inbox, showing: Showing) -> Markup:
    def entry(key: str, item: Item) -> Markup:
        reading = item.reading
        held = [
            counted(len(reading.games), "game") * bool(reading.games),
            "counting" * bool(reading.answers),
            f"{len(reading.problems):,} left out" * bool(reading.problems),
            "too big to survive a reload" * (not item.is_kept),
        ]
        remove = button("Take out", "remove", key, aria_label=f"Take out {item.name}")
        return h("li", h("span", h("b", item.name), f" {', '.join(filter(None, held))}"), remove, key=key)

    files = h("ul.nd-t-files", (entry(key, item) for key, item in inbox.items.items()))
    games = inbox.pool.games
    clearing = (
        (
            button("Yes, clear all results", "clear", key="yes"),
            button("No, keep them", "ask_clear", data_focus=True),
        )
        if showing.is_clearing
        else button("Clear all results", "ask_clear", key="ask", data_focus=True)
    )
    return h(
        "div.nd-t-stack",
        h("h2", "Handed in"),
        bool(inbox.items) and _scrolling("Files handed in", files),
        hint("Results survive a reload, and are gone when you close this tab. Save the table to keep them."),
        row(bool(games) and button("List every game", "table", aria_expanded=showing.table_open), clearing),
        showing.table_open and bool(games) and _every_game(inbox.pool),
    )


def _every_game(pooled: Pool) -> Content:
    head = h("tr", (h("th", name, scope="col") for name in ("Pupil", "Pairs", "Board", "Players", "From")))
    cells = (
        (game.cells.get("pupil", "")[:60], game.pairs, board_name(game.rules), game.players, game.source)
        for game in pooled.games[:_MOST_SHOWN]
    )
    rows = (h("tr", (h("td", cell) for cell in game)) for game in cells)
    cut = len(pooled.games) > _MOST_SHOWN and hint(
        f"These are the first {_MOST_SHOWN}. Save the table for all."
    )
    return table("Every game", (head, rows)), cut
