"""Every board on offer, with or without the house rules: how fair is it?"""

from dataclasses import replace
from fractions import Fraction
from urllib.parse import urlencode

from numdino.charts import wording
from numdino.engine import Rules
from numdino.engine.rules import PRINTED
from numdino.exercises.course.fair import starter_share
from numdino.exercises.writing import percent
from numdino.widgets.base.link import MOST_DINOSAURS, MOST_PAIRS
from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.course import drawing
from numdino.widgets.course.page import Page, Part

_HOUSE_RULES = {"extra_turn": "A pair earns another turn", "end_at_last_pair": "The last pair ends the game"}
_PAIRS, _DINOSAURS = range(1, MOST_PAIRS + 1), range(MOST_DINOSAURS + 1)
_BOARDS = {f"{pairs}+{dinosaurs}": (pairs, dinosaurs) for pairs in _PAIRS for dinosaurs in _DINOSAURS}
_CLOSE = Fraction(1, 100)


def _edge(rules: Rules) -> Fraction:
    return starter_share(rules) - Fraction(1, 2)


class Designer(Part):
    """A table of boards. A tap works out the starter's exact share between two greedy players."""

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.rules = PRINTED
        self._tried = {PRINTED}

    def act_board(self, board: object) -> None:
        if isinstance(board, str) and board in _BOARDS:
            self.rules = replace(self.rules, pairs=_BOARDS[board][0], dinosaurs=_BOARDS[board][1])
            self._tried.add(self.rules)

    def act_rule(self, arg: object) -> None:
        if isinstance(arg, list) and arg[0] in _HOUSE_RULES:
            self.rules = replace(self.rules, **{arg[0]: arg[1] is True})
            self._tried.add(self.rules)

    def body(self) -> Content:
        rules = self.rules
        ticks = (
            h(
                "label.nd-checkbox",
                h("input", type="checkbox", act="rule", arg=rule, checked=getattr(rules, rule)),
                label,
            )
            for rule, label in _HOUSE_RULES.items()
        )
        head = h("tr", h("td"), (h("th", dinosaurs, scope="col") for dinosaurs in _DINOSAURS))
        rows = (
            h(
                "tr",
                h("th", pairs, scope="row"),
                (h("td", self._square(pairs, count)) for count in _DINOSAURS),
            )
            for pairs in _PAIRS
        )
        caption = h("caption", "The starter's share, in %. Pairs down the side, dinosaurs along the top.")
        link = {"players": 2, **{name: int(value) for name, value in vars(rules).items()}}
        play = h(
            "a.nd-button",
            "Play this board with a friend",
            href=f"play.ipynb?{urlencode(link)}",
            data_page=True,
        )
        return drawing.experiment(
            "Design a board",
            h(
                "div.nd-halves",
                h("div", ticks, drawing.status(self._said()), h("div.nd-controls", play)),
                h("table.nd-boards", caption, head, rows),
            ),
        )

    def _square(self, pairs: int, dinosaurs: int) -> Markup:
        rules = replace(self.rules, pairs=pairs, dinosaurs=dinosaurs)
        look, sign = "hidden", "?"
        if rules in self._tried:
            edge = _edge(rules)
            look = (
                "pair" if abs(edge) <= abs(_edge(PRINTED)) else "close" if abs(edge) < _CLOSE else "dinosaur"
            )
            sign = f"{float(100 * starter_share(rules)):.1f}".removesuffix(
                ".0" if edge.denominator < 100 else ""
            )
        return h(
            f"button.nd-patch.nd-is-{look}",
            sign,
            type="button",
            act="board",
            arg=f"{pairs}+{dinosaurs}",
            aria_label=f"{wording.board(rules)}: {sign}",
            aria_pressed=rules == self.rules,
        )

    def _said(self) -> Content:
        rules, edge = self.rules, _edge(self.rules)
        if rules == PRINTED:
            verdict = "This is the printed game. Can you beat it?"
        elif not edge:
            verdict = "Exactly fair!"
        elif abs(edge) < abs(_edge(PRINTED)):
            verdict = "Fairer than the printed game!"
        else:
            verdict = f"It is better to {'start' if edge > 0 else 'go second'}."
        share = percent(starter_share(rules), 4)
        return f"With {wording.board(rules)}, the starter's share is ", h("b", share), f". {verdict}"
