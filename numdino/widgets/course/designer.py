"""Every board on offer, with or without the house rules: how fair is it?"""

from dataclasses import astuple, replace
from fractions import Fraction
from urllib.parse import urlencode

from numdino import exact
from numdino.engine import Rules
from numdino.engine.rules import PRINTED, board_key, board_of_key
from numdino.exercises.writing import board, fixed, percent
from numdino.language import N_, _, colon
from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.course import drawing
from numdino.widgets.course.experiment import Experiment
from numdino.widgets.course.lesson import Lesson

_HOUSE_RULES = {
    "extra_turn": N_("A pair earns another turn"),
    "end_at_last_pair": N_("The last pair ends the game"),
}
_PAIRS, _DINOSAURS = range(1, PRINTED.pairs + 1), range(PRINTED.dinosaurs + 1)
_BOARDS = {board_key(Rules(pairs=pairs, dinosaurs=dinosaurs)) for pairs in _PAIRS for dinosaurs in _DINOSAURS}
_KEY = {
    "fair": N_("★ exactly fair"),
    "fairer": N_("as fair as the printed game, or fairer"),
    "close": N_("within one point of 50%"),
    "unfair": N_("further from 50%"),
}


def _share(rules: Rules) -> Fraction:
    return exact.duel("hard", "hard", rules=rules)


def _edge(rules: Rules) -> Fraction:
    return _share(rules) - Fraction(1, 2)


def _look(rules: Rules) -> str:
    off = abs(_edge(rules))
    limits = (Fraction(0), abs(_edge(PRINTED)), Fraction(1, 100), Fraction(1))
    return next(look for look, limit in zip(_KEY, limits, strict=True) if off <= limit)


class Designer(Experiment):
    """A table of boards. A tap works out the starter's exact share between two Elephants.

    `lesson`: the `Lesson` that it is part of.

    >>> course.Designer(Lesson("coins"))
    <Designer>
    """

    title = N_("Design a board")

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(lesson, "designer", tried=[list(astuple(PRINTED))])

    @property
    def tried(self) -> list[Rules]:
        """The board that she has chosen is the last."""
        return [Rules(**dict(zip(vars(PRINTED), values, strict=True))) for values in self.state["tried"]]

    def _choose(self, rules: Rules) -> None:
        self.change(tried=[astuple(other) for other in (*(one for one in self.tried if one != rules), rules)])

    def act_board(self, arg: object) -> None:
        if isinstance(arg, str) and arg in _BOARDS:
            self._choose(board_of_key(arg, self.tried[-1]))

    def act_rule(self, arg: object) -> None:
        if isinstance(arg, list) and arg[0] in _HOUSE_RULES:
            self._choose(replace(self.tried[-1], **{arg[0]: arg[1] is True}))

    def body(self) -> Content:
        tried = self.tried
        rules = tried[-1]
        ticks = (
            h(
                "label.nd-checkbox",
                h("input", type="checkbox", act="rule", arg=rule, checked=getattr(rules, rule)),
                _(label),
            )
            for rule, label in _HOUSE_RULES.items()
        )
        head = h("tr", h("td"), (h("th", dinosaurs, scope="col") for dinosaurs in _DINOSAURS))
        rows = (
            h(
                "tr",
                h("th", pairs, scope="row"),
                (
                    h("td", self._square(replace(rules, pairs=pairs, dinosaurs=count), tried))
                    for count in _DINOSAURS
                ),
            )
            for pairs in _PAIRS
        )
        caption = h("caption", _("The starter's share, in %. Pairs down the side, dinosaurs along the top."))
        link = {"players": 2, **{name: int(value) for name, value in vars(rules).items()}}
        play = h(
            "a.nd-button",
            _("Play this board with a friend"),
            href=f"play.ipynb?{urlencode(link)}",
            data_page=True,
        )
        key = h("ul.nd-key", (h("li", h(f"i.nd-is-{look}"), _(meaning)) for look, meaning in _KEY.items()))
        side = h("div", ticks, drawing.status(self._said(rules)), h("div.nd-controls", play), key)
        return self.panel(h("div.nd-halves", side, h("table.nd-boards", caption, head, rows)))

    def _square(self, rules: Rules, tried: list[Rules]) -> Markup:
        look, sign = "hidden", "?"
        if rules in tried:
            look = _look(rules)
            # Only a board that is exactly fair may read as 50.
            shares = (fixed(100 * _share(rules), places) for places in range(1, 9))
            sign = (
                "★50"
                if look == "fair"
                else next(share for share in shares if float(share.replace(",", ".")) != 50)
            )
        return h(
            f"button.nd-patch.nd-is-{look}",
            sign,
            type="button",
            act="board",
            arg=board_key(rules),
            aria_label=f"{board(rules)}{colon()}{sign}" + (f", {_(_KEY[look])}" if look in _KEY else ""),
            aria_pressed=rules == tried[-1],
        )

    def _said(self, rules: Rules) -> Content:
        better = _("It is better to start.") if _edge(rules) > 0 else _("It is better to go second.")
        verdicts = {
            "fair": _("Exactly fair!"),
            "fairer": _("Fairer than the printed game, but not exactly fair.") + f" {better}",
        }
        verdict = (
            _("This is the printed game. Can you find a fairer one?")
            if rules == PRINTED
            else verdicts.get(_look(rules), better)
        )
        share = percent(_share(rules), 5)
        return h(
            "b", _("With {board}, the starter's share is {share}.", board=board(rules), share=share)
        ), f" {verdict}"
