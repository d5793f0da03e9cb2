"""The class's results: three ways to bring them in, and what they show."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from numdino import exact
from numdino.engine import Rules
from numdino.exercises.writing import counted
from numdino.results import findings
from numdino.results.findings import board_name
from numdino.results.grids import LIMITS
from numdino.results.pooling import Pool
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
