"""The view that goes with a `Board`: the odds while it is played, and then the review."""

import reprlib

from numdino.engine.checks import yes_or_no
from numdino.language import _, best_language, checked_language
from numdino.widgets.base.markup import Content, Markup, h, pic
from numdino.widgets.base.view import HtmlView
from numdino.widgets.play.board import Board
from numdino.widgets.review.odds import OddsPicture, pairs_found
from numdino.widgets.review.part import ReviewedGame, ReviewPart
from numdino.widgets.review.replay import Replay


class Follower(HtmlView):
    stylesheets = ("art", "review", "odds")
    scripts = ("in_view",)

    def __init__(self, board: Board, *, odds: bool, lang: str | None = None) -> None:
        if not isinstance(board, Board):
            raise ValueError(f"the odds and the review need a Board to follow, not {reprlib.repr(board)}")
        self.lang = checked_language(lang or board.lang)
        self.board = board
        self._odds = OddsPicture() if yes_or_no("odds", odds) else None
        self._review, self._reviewed = self.hold(ReviewPart()), ReviewedGame(board.play)
        super().__init__("nd-follower", *(["nd-odds"] if odds else []))
        board.observe(self._follow, "game")

    def arrive(self) -> None:
        self.lang = best_language([self.visit.link.get("lang", "")]) or self.lang

    def _follow(self, _arg: object) -> None:
        with self.updating():
            self._show(None)

    def _show(self, replay: Replay | None) -> None:
        if (replay is None) != (self._review.replay is None):
            self.tell_browser(bringIntoView=True)
        self._review.replay = replay
        # A board in the same cell gives its room to the review.
        (self.board.add_class if replay else self.board.remove_class)("nd-under-review")

    def render(self) -> Markup:
        game = self.board.game
        self.tell_browser(lang=self.lang)
        if self._review.replay:
            return self._review.replay.render(
                h("button.nd-button", pic("close"), act="review", aria_label=_("Back to the game"))
            )
        review = game.is_over and h("button.nd-button.nd-primary", _("Review the game"), act="review")
        return self.panel((review, self._reviewed.button()))

    def panel(self, review: Content) -> Markup:
        if not self._odds:
            return h("div.nd-review-offer", review)
        game = self.board.game
        ending = game.is_over and game.players == 1 and game.rules.dinosaurs > 0
        return h(
            "div.nd-chances",
            review,
            self._odds.render(game),
            ending and pairs_found(game),
        )

    def act_review(self, _arg: object) -> None:
        game, session = self.board.game, self.board.play.session
        self._show(Replay(game, session) if game.is_over and not self._review.replay else None)

    def act_play_on(self, _arg: object) -> None:
        if self._review.replay and (game := self._review.replay.second_try()):
            self._reviewed.play_on(game)
            self.board.refresh()

    def act_first_game(self, _arg: object) -> None:
        if self._reviewed.put_back():
            self.board.refresh()
            self._show(Replay(self.board.game, self.board.play.session))

    def close(self) -> None:
        if self.comm and (board := getattr(self, "board", None)):
            board.unobserve(self._follow, "game")
        super().close()
