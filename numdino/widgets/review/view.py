"""The review of a game that Python holds."""

from collections.abc import Callable

from ipywidgets import Box

from numdino.engine import Game
from numdino.exact.checks import board_within
from numdino.exact.review import checked_game
from numdino.language import best_language, in_language, language
from numdino.widgets.base.markup import Markup
from numdino.widgets.base.view import HtmlView, shared_layout
from numdino.widgets.play.board import Board
from numdino.widgets.play.settings import MOST_DINOSAURS, MOST_PAIRS
from numdino.widgets.review.part import ReviewPart
from numdino.widgets.review.replay import Replay


class _ReplayView(HtmlView):
    def __init__(self, game: Game, play_on: Callable[[Game], None]) -> None:
        self._game, self._play_on, self.lang = game, play_on, language.get()
        self._review = self.hold(ReviewPart())
        super().__init__()

    def arrive(self) -> None:
        self.lang = best_language([self.visit.link.get("lang", "")]) or self.lang
        with in_language(self.lang):
            self._review.replay = self._replay = Replay(self._game)
        self.tell_browser(lang=self.lang)

    def render(self) -> Markup:
        return self._replay.render()

    def act_play_on(self, _: object) -> None:
        if game := self._replay.second_try():
            self._play_on(game)


class Review(Box):
    """A game looked back on: where the win slipped, and then flip by flip. Playing on adds a board beneath.

    `game`: a `Game` or the text that `to_json` saved, finished or not, of up to 10 pairs and 5 dinosaurs.

    >>> Review(Game.from_layout("N1 Q1 D", players=1).flip(0).flip(2))
    <Review>
    """

    def __init__(self, game: Game | str | bytes) -> None:
        game = checked_game(Game.from_json(game) if isinstance(game, str | bytes) else game)
        board_within(game.rules, MOST_PAIRS, MOST_DINOSAURS, "a review")
        if (highest := max(tile.number for tile in game._layout)) > MOST_PAIRS:
            raise ValueError(f"a review draws the numbers up to {MOST_PAIRS}, not {highest}")
        self._view = _ReplayView(game, self._play_on)
        self._board: Board | None = None
        super().__init__([self._view], layout=shared_layout(), _dom_classes=("nd-reviewed", "nd-uses-review"))

    def _play_on(self, game: Game) -> None:
        earlier, self._board = self._board, Board(game=game, ask=False, lang=self._view.lang)
        # An earlier try from the same position may have left a save.
        self._board.start_again()
        self.children = (self._view, self._board)
        if earlier:
            earlier.close()

    def __repr__(self) -> str:
        return "<Review>"
