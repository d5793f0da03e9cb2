"""The ways to import results, and the account of how each batch was read."""

from dataclasses import replace

from numdino.engine import Rules
from numdino.engine.rules import board_key
from numdino.exercises.writing import fixed
from numdino.language import _, colon, ngettext
from numdino.results.findings import board_name
from numdino.results.grids import MOST_BYTES
from numdino.results.pooling import Pool, day
from numdino.results.records import MOST_DINOSAURS, MOST_PAIRS
from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.teacher.controls import bullets, button, hint, row, select, table, warning
from numdino.widgets.teacher.inbox import HandsRound, Inbox, Item, round_key

LONGEST_PASTE = 1_000_000  # characters, so that it fits into one message to the kernel
MOST_SHOWN = 200
_MOST_SHOWN_OF_ONE_FILE = 20


def board_select(rules: Rules, **attributes: object) -> Markup:
    """Two short menus. The value of each option is the whole board that it would make."""
    pairs = {board_key(replace(rules, pairs=n)): str(n) for n in range(1, MOST_PAIRS + 1)}
    dinosaurs = {board_key(replace(rules, dinosaurs=n)): str(n) for n in range(MOST_DINOSAURS + 1)}
    key = board_key(rules)
    return h(
        "div.nd-t-board",
        select(_("Pairs on the board"), pairs, key, **attributes),
        select(_("Dinosaurs"), dinosaurs, key, **attributes),
    )


def hands_boxes(current: HandsRound, rules: Rules, rewrites: list[int]) -> Content:
    """A box that has been typed in gets a new key from `rewrites`, and so shows what was counted."""

    def counter(pairs: int, count: int) -> Markup:
        one_more = ngettext("One game more with {n} pair", "One game more with {n} pairs", pairs)
        one_fewer = ngettext("One game fewer with {n} pair", "One game fewer with {n} pairs", pairs)
        # Tab goes straight from one number to the next.
        more, fewer = (
            button(sign, act, pairs, data_repeat=True, tabindex=-1, aria_label=label)
            for sign, act, label in (("+", "hand_up", one_more), ("−", "hand_down", one_fewer))
        )
        field = h(
            "input.nd-field",
            inputmode="numeric",
            autocomplete="off",
            value=count or "",
            placeholder="0",
            aria_label=ngettext("Games with {n} pair", "Games with {n} pairs", pairs),
            act="hands",
            arg=pairs,
            key=f"{current.number}-{rewrites[pairs]}",
            data_focus=rewrites[pairs] > 0,
        )
        number, _space, noun = ngettext("{n} pair", "{n} pairs", pairs).partition(" ")
        return h("div.nd-t-hand", h("span", h("b", number), noun), more, field, fewer, key=pairs)

    boxes = (counter(n, count) for n, count in enumerate(current.hands) if n <= rules.pairs or count)
    return (
        h(
            "p",
            _("After each pupil has played alone, ask: who found no pairs? Who found one? Count the hands."),
        ),
        h("div.nd-t-hands", boxes),
        h(
            "div.nd-t-spread",
            h(
                "p",
                h("b", current.name),
                colon(),
                ngettext(
                    "{n} game with {board}",
                    "{n} games with {board}",
                    sum(current.hands),
                    board=board_name(rules),
                ),
            ),
            button(_("Add another round"), "add_round", disabled=not any(current.hands)),
        ),
    )


def upload_box(inbox: Inbox) -> Content:
    field = h("input", type="file", multiple=True, act="upload", data_limit=inbox.room)
    return (
        h("label.nd-t-drop", field, h("span", _("Choose files, or drop them here"))),
        hint(
            _(
                "Your spreadsheet (.xlsx or .csv), your pupils' files, or a saved class. Up to {size} MB.",
                size=MOST_BYTES // 10**6,
            )
        ),
    )


def paste_box(key: int, refusal: str) -> Content:
    example = "\n".join(map("\t".join, [(_("Pupil"), _("Pairs")), (_("Fox"), "6"), (_("Rabbit"), "3")]))
    field = h("textarea.nd-field", name="text", rows=5, maxlength=LONGEST_PASTE, placeholder=example)
    label = _("Paste spreadsheet cells, or pupils' hand-ins (a chat log will do)")
    return h(
        "form.nd-t-stack",
        h("label.nd-t-field", h("span", label), field),
        row(h("button.nd-button.nd-primary", _("Add these results"))),
        refusal and warning(h("p", refusal)),
        act="paste",
        key=key,
    )


def left_out(pooled: Pool) -> Content:
    problems = pooled.problems[:MOST_SHOWN]
    if more := len(pooled.problems) - len(problems):
        problems.append(ngettext("And {n} more.", "And {n} more.", more))
    return problems and warning(h("h3", _("Left out")), _scrolling(_("What was left out"), bullets(problems)))


def _scrolling(label: str, content: Content) -> Markup:
    return h("div.nd-t-scroll", content, role="region", aria_label=label, tabindex=0)


def batches(inbox: Inbox) -> Content:
    def entry(
        key: str, name: str, held: str, rules: Rules | None, how: Content = None, change: Content = None
    ) -> Markup:
        remove = button(_("Remove"), "remove", key, aria_label=_("Remove {name}", name=name))
        board = rules is not None and board_select(rules, act="batch_board", arg=key)
        heading = h("div.nd-t-spread", h("span", h("b", name), f" {held}"), row(change, remove))
        return h("li", heading, how, h("div.nd-t-ways", board), key=key)

    def file_entry(key: str, item: Item) -> Markup:
        reading = item.reading
        held = [
            ngettext("{n} game", "{n} games", len(reading.games)) * bool(reading.games),
            _("counting answers") * bool(reading.answers),
            ngettext("{n} left out", "{n} left out", len(reading.problems)) * bool(reading.problems),
            _("too big to keep if the page is reloaded") * (not item.is_kept),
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
        entry(round_key(one), one.name, ngettext("{n} game", "{n} games", sum(one.hands)), one.rules)
        for one in inbox.rounds
        if any(one.hands)
    ]
    cut = len(inbox.items) > MOST_SHOWN and hint(
        _("These are the last {some} of {all} files.", some=MOST_SHOWN, all=fixed(len(inbox.items)))
    )
    return entries and (h("h2", _("What you imported")), h("ul.nd-t-files", entries), cut)


def every_game(pooled: Pool) -> Content:
    names = (_("Pupil"), _("Pairs"), _("Date"), _("Board"), _("Players"), _("From"))
    cells = (
        (g.cells.get("pupil", "")[:60], g.pairs, day(g), board_name(g.rules), g.players, g.source)
        for g in pooled.games[:MOST_SHOWN]
    )
    rows = (h("tr", (h("td", cell) for cell in game)) for game in cells)
    cut = len(pooled.games) > MOST_SHOWN and hint(
        _("These are the first {some} games. “Save table” gives all of them.", some=MOST_SHOWN)
    )
    return table(_("Every game"), (h("tr", (h("th", name, scope="col") for name in names)), rows)), cut
