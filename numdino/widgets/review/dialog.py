"""The review on a whole-page board, opened from the grown-ups' panel."""

from numdino.language import _
from numdino.widgets.base.child_view import cover, round_button
from numdino.widgets.base.markup import Content, h
from numdino.widgets.play.game_part import GamePart
from numdino.widgets.review.part import ReviewedGame, ReviewPart
from numdino.widgets.review.replay import Replay


class ReviewDialog(ReviewPart):
    """The game rests while the review is open."""

    def __init__(self, play: GamePart) -> None:
        self._play, self._view, self._reviewed = play, play.view, ReviewedGame(play)

    def button(self) -> Content:
        label = _("Review the game")
        has_begun = bool(self._play.session.public_game.history)
        return has_begun and h("button.nd-button", label, act="review"), self._reviewed.button()

    def render(self) -> Content:
        if not self.replay:
            return None
        close = round_button("close", _("Close"), "review", data_escape=True)
        title = _("Flip by flip")
        return cover("looking-back", title, self.replay.render(close))

    def show(self, replay: Replay | None) -> None:
        self.replay = replay
        self._view.pause("review", replay is not None)

    def act_review(self, _arg: object) -> None:
        session = self._play.session
        self.show(None if self.replay else Replay(session.public_game, session))
        self._view.pause("panel", False)

    def act_play_on(self, _arg: object) -> None:
        if self.replay and (game := self.replay.second_try()):
            self.show(None)
            self._reviewed.play_on(game)

    def act_first_game(self, _arg: object) -> None:
        if not self.replay and self._reviewed.put_back():
            self.act_review(None)
