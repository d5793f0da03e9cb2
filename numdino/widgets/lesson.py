"""The `lesson` page's board, with the exact odds beside it."""

from ipywidgets import Box
from matplotlib.figure import Figure

from numdino import charts, exact
from numdino.engine import Game
from numdino.exercises.writing import counted
from numdino.widgets.base.link import Link
from numdino.widgets.base.markup import Content, Markup, h, png_source
from numdino.widgets.base.view import HtmlView, shared_layout
from numdino.widgets.play.board import Board


class _LinkedBoard(Board):
    def begin(self, link: Link) -> None:
        self.follow(link)
        self.resume()


def _image(figure: Figure) -> Markup:
    return h("img", src=png_source(charts.render(figure)), alt=charts.alt_text(figure))


def _share(chance: float) -> str:
    return f"{chance:.0%}" if 0.01 <= chance <= 0.99 else "fewer than 1%" if chance < 0.01 else "over 99%"


class OddsChart(HtmlView):
    """The next turn's chances while a game runs; after a one-child game, where its result lies."""

    stylesheets = ("lesson",)

    def __init__(self, board: Board) -> None:
        super().__init__("nd-odds")
        self._game: Game = board.game
        self._memory = 0
        board.observe(lambda change: self._follow(change.new), "game")

    def _follow(self, game: Game) -> None:
        # A first tile leaves the chart alone: it is about whole turns, and the second tap must not wait.
        if game.view.first is None or not self._arrived:
            self._game = game
            self.refresh()

    def act_memory(self, arg: object) -> None:
        self._memory = int(arg == "1")

    def render(self) -> Markup:
        game = self._game
        if not game.is_over:
            down = len(game.view.face_down)
            told = f"{down} tiles lie face down." if down > 1 else "One tile lies face down."
            return h("figure", _image(charts.next_turn(exact.next_turn(game.view))), h("figcaption", told))
        if game.players > 1:
            return h("figure", h("figcaption", "This game is over. Play again, and the chances come back."))
        return h("figure", self._result(game))

    def _result(self, game: Game) -> Content:
        solo, pairs = exact.solo(float(self._memory), rules=game.rules), game.piles[0] // 2
        who = "remembers everything" if self._memory else "remembers nothing"
        as_many = float(sum(solo.pair_chances[pairs:]))
        found = f"You found {counted(pairs, 'pair')}."
        if as_many > 1 - 1e-9:
            told = f"{found} A player who {who} never finds fewer."
        else:
            told = f"{found} A player who {who} finds that many or more in {_share(as_many)} of games."
        buttons = (
            h("button.nd-button", label, act="memory", arg=memory, aria_pressed=memory == self._memory)
            for memory, label in enumerate(("No memory", "Perfect memory"))
        )
        return (
            _image(charts.pairs_found(solo, yours=pairs)),
            h("div.nd-compare-with", buttons, role="group", aria_label="Compare with"),
            h("figcaption", told, aria_live="polite"),
        )


def board_with_odds() -> Box:
    """A one-child game, unless the page's link asks for another."""
    board = _LinkedBoard()
    return Box([board, OddsChart(board)], layout=shared_layout(), _dom_classes=("nd-beside",))
