"""The set-up screen and the counting race, in pictures."""

from numdino.art.tiles import board_columns
from numdino.engine import BOARDS, Rules
from numdino.language import _, ngettext, pgettext
from numdino.players import OPPONENTS
from numdino.widgets.base.markup import Content, Markup, h, numeral, pic
from numdino.widgets.play.settings import LONGEST_NAME, MOST_CHILDREN, Seat, Settings, seats
from numdino.words.names import NAMES, OPPONENT_NOTES


def _option(
    act: str, arg: object, label: str, chosen: bool, *content: Content, disabled: bool = False
) -> Markup:
    return h(
        "button.nd-option",
        content,
        act=act,
        arg=arg,
        aria_label=label,
        title=label,
        aria_pressed=chosen,
        disabled=disabled,
    )


def _group(title: str, name: str, *content: Content) -> Markup:
    return h(
        "div.nd-group",
        h("h2", title),
        h(f"div.nd-options.nd-{name}", content),
        role="group",
        aria_label=title,
    )


def _child(index: int, seat: Seat) -> Markup:
    animal = _(NAMES[seat.badge])
    return h(
        "div.nd-name-row",
        h(
            "button.nd-round",
            pic(seat.badge),
            act="badge",
            arg=index,
            aria_label=_("{name}: choose another animal", name=animal),
        ),
        h(
            "input.nd-field",
            value=seat.name,
            placeholder=animal,
            maxlength=LONGEST_NAME,
            autocomplete="off",
            spellcheck="false",
            act="name",
            arg=index,
            data_live=True,
            aria_label=_("Name of child {seat}", seat=index + 1),
        ),
    )


def _small_board(rules: Rules) -> Markup:
    tiles = (h("i") for _unused in range(rules.size))
    return h("span.nd-small-board", tiles, style=f"--nd-columns:{board_columns(rules.size)}")


def bigger_board(rules: Rules) -> Markup:
    return h("button.nd-go.nd-bigger", _small_board(rules), _("Bigger board"), act="bigger")


def setup(settings: Settings, *, can_go_back: bool) -> Markup:
    children, rules = len(settings.children), settings.rules
    players = (
        _option(
            "players",
            n,
            ngettext("One child", "{n} children", n),
            n == children,
            h("span.nd-children", (pic(seat.badge) for seat in seats(n, settings.children))),
        )
        for n in range(1, MOST_CHILDREN + 1)
    )
    opponents = (
        _option(
            "opponent",
            level,
            _(OPPONENT_NOTES[level]),
            level == settings.opponent_label,
            pic(level),
            h("span.nd-stars", [pic("star")] * stars),
            disabled=level == "expert" and children > 1,
        )
        for stars, level in enumerate(OPPONENTS, 1)
    )
    nobody = _option(
        "opponent", "", _("No computer player"), settings.opponent is None, pic("close", "nd-nobody")
    )
    boards = (
        _option(
            "board",
            index,
            _("Pairs: {pairs}. Dinosaurs: {dinosaurs}.", pairs=board.pairs, dinosaurs=board.dinosaurs),
            (board.pairs, board.dinosaurs) == (rules.pairs, rules.dinosaurs),
            _small_board(board),
        )
        for index, board in enumerate(BOARDS)
    )
    back = h(
        "button.nd-button.nd-to-game",
        h("span", pic("back"), pic("egg")),
        _("Back to the game"),
        act="new",
        data_escape=True,
    )
    return h(
        "div.nd-setup",
        _group(_("Who is playing?"), "players", players),
        h("div.nd-names", (_child(index, seat) for index, seat in enumerate(settings.children))),
        _group(_("Play against"), "opponents", nobody, opponents),
        _group(_("Board"), "boards", boards),
        h(
            "div.nd-setup-go",
            can_go_back and back,
            h("button.nd-go", pic("go"), pgettext("starts the game", "Play"), act="go", data_focus=True),
        ),
    )


def race(settings: Settings) -> Markup:
    runners = (
        h(
            "button.nd-option",
            pic(seat.badge),
            h("span.nd-name", seat.name.strip() or _(NAMES[seat.badge])),
            act="start",
            arg=index,
            data_focus=index == 0,
        )
        for index, seat in enumerate(settings.children)
    )
    track = (h("span", numeral(number), style=f"--i:{number}") for number in range(1, 11))
    return h(
        "div.nd-race",
        h("div.nd-track", track, pic("flag"), aria_hidden=True),
        h("p.nd-prompt", _("Who counts to ten fastest? Tap the winner.")),
        h("div.nd-runners", runners),
        h("button.nd-go.nd-quiet", pic("go"), _("Skip"), act="start", arg=0),
    )
