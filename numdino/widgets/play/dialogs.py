"""What covers the board: the counting question, the end screen, and two reasons to stop."""

from numdino.language import N_, _
from numdino.widgets.base.child_view import confetti, cover
from numdino.widgets.base.markup import Content, Markup, h, numeral, pic
from numdino.widgets.play.scene import GameScene
from numdino.widgets.play.tap_counter import TapCounter, ten_frame

_ANSWERS = {"yes": N_("Yes, a pair"), "no": N_("No pair")}


def question(number: int, counter: TapCounter, status: str, *, verdict: bool | None) -> Markup:
    """`verdict` is whether the two match, once the child has said so."""
    sign = h("b.nd-sign", "?") if verdict is None else pic("equal" if verdict else "unequal", "nd-sign")
    beneath = counter.hint == "frame" and ten_frame(wanted=number)
    card = h(
        "div.nd-big-numeral",
        numeral(number),
        beneath,
        classes={"nd-framed": beneath},
        role="img",
        aria_label=_("the number {number}", number=number),
    )
    buttons = (
        h(
            f"button.nd-go.nd-{answer}",
            pic(answer),
            h("span", _(_ANSWERS[answer])),
            act="answer",
            arg=answer,
            data_focus=answer == "yes",
            classes={"nd-faded": verdict is not None and verdict != (answer == "yes")},
        )
        for answer in ("yes", "no")
    )
    return cover(
        "ask",
        _("Look at both tiles."),
        h("p.nd-prompt", status),
        h(
            "div.nd-two",
            card,
            sign,
            counter.render(point=verdict is None),
            classes={"nd-matching": verdict},
        ),
        h("div.nd-answers", buttons),
    )


def result(scene: GameScene, egg: Content, offer: Content) -> Markup:
    game, players = scene.session.game, scene.players()
    winners = scene.winners()
    again = h("button.nd-go", pic("again"), _("Again"), act="again", data_focus=True)
    columns = (
        h(
            "li",
            h("span.nd-tower", scene.pile(seat, pile), seat == game.figure and pic("dino", "nd-prize")),
            h("span.nd-portrait", seat in winners and pic("crown", "nd-crown"), pic(badge, "nd-avatar")),
            h("span.nd-name", name),
            classes={"nd-winner": seat in winners},
        )
        for seat, (badge, name, pile) in enumerate(players)
    )
    return cover(
        "result",
        scene.verdict(),
        scene.session.child_has_won and confetti(),
        h("h2", [pic(players[seat][0]) for seat in winners], h("span", scene.verdict())),
        h("ul.nd-podium", columns, style=f"--nd-highest:{max(6, *(pile for *_unused, pile in players))}"),
        game.figure is not None
        and h("p", _("The figure gives {name} one more tile.", name=scene.name(game.figure))),
        h("div.nd-afterwards", egg, h("div", again, offer)),
    )


def new_game() -> Markup:
    back = h(
        "button.nd-go",
        pic("go"),
        _("Back to the game"),
        act="new",
        arg="no",
        data_focus=True,
        data_escape=True,
    )
    new = h("button.nd-go.nd-no", pic("again"), _("New game"), act="new", arg="yes")
    return cover(
        "confirm",
        _("New game"),
        h("p.nd-prompt", _("Stop this game and start a new one?")),
        h("div.nd-answers", back, new),
    )


def stopped(title: str, fault: str) -> Markup:
    """A student's strategy gave no move."""
    return cover(
        "stopped",
        title,
        pic("laptop"),
        h("h2", title),
        h("pre", fault, lang="en", tabindex=0),
        h("p", _("The game is kept. Correct the function, then run its cell and the board's cell again.")),
        h("button.nd-button.nd-primary", _("Try again"), act="retry", data_focus=True),
    )
