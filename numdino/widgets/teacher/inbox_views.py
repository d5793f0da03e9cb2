"""The ways to bring results in, and the account of how each batch was read."""

from numdino.engine import Rules
from numdino.exercises.writing import counted
from numdino.language import _
from numdino.results.findings import board_name
from numdino.results.grids import LIMITS
from numdino.results.pooling import Pool, day
from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.teacher.choices import OPTIONS
from numdino.widgets.teacher.controls import bullets, button, hint, row, select, table, warning
from numdino.widgets.teacher.inbox import HandsRound, Inbox, Item, round_key

LONGEST_PASTE = 1_000_000  # characters, so that it fits into one message to the kernel
MOST_SHOWN = 200
_MOST_SHOWN_OF_ONE_FILE = 20


def board_select(label: str, rules: Rules, **attributes: object) -> Markup:
    key = f"{rules.pairs}+{rules.dinosaurs}"
    return select(label, {key: board_name(rules)} | OPTIONS["typed_board"], key, **attributes)


def hands_boxes(current: HandsRound, rules: Rules, rewrites: list[int]) -> Content:
    """A box that has been typed in gets a new key from `rewrites`, and so shows what was counted."""

    def counter(pairs: int, count: int) -> Markup:
        name = counted(pairs, "pair")
        # Tab goes straight from one number to the next.
        more, fewer = (
            button(sign, act, pairs, data_repeat=True, tabindex=-1, aria_label=f"One game {word} with {name}")
            for sign, act, word in (("+", "hand_up", "more"), ("−", "hand_down", "fewer"))
        )
        field = h(
            "input.nd-field",
            inputmode="numeric",
            autocomplete="off",
            value=count or "",
            placeholder="0",
            aria_label=f"Games with {name}",
            act="hands",
            arg=pairs,
            key=f"{current.number}-{rewrites[pairs]}",
            data_focus=rewrites[pairs] > 0,
        )
        return h("div.nd-t-hand", h("span", h("b", pairs), name.split()[1]), more, field, fewer, key=pairs)

    boxes = (counter(n, count) for n, count in enumerate(current.hands) if n <= rules.pairs or count)
    return (
        h("p", "After a game alone, ask: who found no pairs? Who found one? Enter the hands that go up."),
        h("div.nd-t-hands", boxes),
        h(
            "div.nd-t-spread",
            h("p", h("b", current.name), f": {counted(sum(current.hands), 'game')} with {board_name(rules)}"),
            button("Add another round", "add_round", disabled=not any(current.hands)),
        ),
    )


def upload_box(inbox: Inbox) -> Content:
    field = h("input", type="file", multiple=True, act="upload", data_limit=inbox.room)
    return (
        h("label.nd-t-drop", field, h("span", "Choose files, or drop them here")),
        hint(
            "Pupils' hand-ins and downloads, a saved class, or a spreadsheet (.csv or .xlsx) with a column ",
            h("code", "pairs"),
            f". Up to {LIMITS}.",
        ),
    )


def paste_box(key: int, refusal: str) -> Content:
    example = "pupil\tpairs\nFox\t6\nRabbit\t3"
    field = h("textarea.nd-field", name="text", rows=5, maxlength=LONGEST_PASTE, placeholder=example)
    label = "Paste hand-ins (a chat log will do), or cells from a spreadsheet"
    return h(
        "form.nd-t-stack",
        h("label.nd-t-field", h("span", label), field),
        row(h("button.nd-button.nd-primary", "Add these results")),
        refusal and warning(h("p", refusal)),
        act="paste",
        key=key,
    )


def left_out(pooled: Pool) -> Content:
    problems = pooled.problems[:MOST_SHOWN]
    if more := len(pooled.problems) - len(problems):
        problems.append(f"And {more:,} more.")
    return problems and warning(h("h3", "Left out"), _scrolling("What was left out", bullets(problems)))


def _scrolling(label: str, content: Content) -> Markup:
    return h("div.nd-t-scroll", content, role="region", aria_label=label, tabindex=0)


def batches(inbox: Inbox) -> Content:
    def entry(
        key: str, name: str, held: str, rules: Rules | None, how: Content = None, change: Content = None
    ) -> Markup:
        remove = button("Take out", "remove", key, aria_label=f"Take out {name}")
        board = rules is not None and board_select("Played with", rules, act="batch_board", arg=key)
        heading = h("div.nd-t-spread", h("span", h("b", name), f" {held}"), row(change, remove))
        return h("li", heading, how, h("div.nd-t-ways", board), key=key)

    def file_entry(key: str, item: Item) -> Markup:
        reading = item.reading
        held = [
            counted(len(reading.games), "game") * bool(reading.games),
            "counting" * bool(reading.answers),
            f"{len(reading.problems):,} left out" * bool(reading.problems),
            "too big to survive a reload" * (not item.is_kept),
        ]
        is_typed = not item.file.is_ours
        return entry(
            key,
            item.name,
            ", ".join(filter(None, held)),
            item.rules if is_typed else None,
            (hint(line) for line in reading.how[:_MOST_SHOWN_OF_ONE_FILE]),
            is_typed and button(_("Change what counts"), "check_again", key),
        )

    entries = [
        file_entry(key, item) for key, item in list(inbox.items.items())[-MOST_SHOWN:] if item.is_confirmed
    ]
    entries += [
        entry(round_key(one), one.name, counted(sum(one.hands), "game"), one.rules)
        for one in inbox.rounds
        if any(one.hands)
    ]
    cut = len(inbox.items) > MOST_SHOWN and hint(
        f"These are the last {MOST_SHOWN} of {len(inbox.items):,} files."
    )
    return entries and (h("h2", "How it was read"), h("ul.nd-t-files", entries), cut)


def every_game(pooled: Pool) -> Content:
    names = ("Pupil", "Pairs", "Date", "Board", "Players", "From")
    cells = (
        (g.cells.get("pupil", "")[:60], g.pairs, day(g), board_name(g.rules), g.players, g.source)
        for g in pooled.games[:MOST_SHOWN]
    )
    rows = (h("tr", (h("td", cell) for cell in game)) for game in cells)
    cut = len(pooled.games) > MOST_SHOWN and hint(
        f"These are the first {MOST_SHOWN}. Save the table for all."
    )
    return table("Every game", (h("tr", (h("th", name, scope="col") for name in names)), rows)), cut
