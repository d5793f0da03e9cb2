"""The acts of a review, and the way back from playing on."""

from typing import Any

from numdino.engine import Game
from numdino.language import _
from numdino.widgets.base.markup import Content, h
from numdino.widgets.base.view import ViewPart
from numdino.widgets.play.game_part import GamePart
from numdino.widgets.play.session import GameSession
from numdino.widgets.review.replay import Replay


class ReviewPart(ViewPart):
    """The view that holds it sets `replay` and renders that, and answers the act `play_on` itself."""

    stylesheets: tuple[str, ...] = ("art", "review")
    replay: Replay | None = None

    def act_step(self, arg: object) -> None:
        if self.replay:
            self.replay.step(arg)

    def act_costliest(self, _arg: object) -> None:
        if self.replay:
            self.replay.retry_costliest()

    def act_retry_tile(self, arg: object) -> None:
        if self.replay:
            self.replay.pick(arg)

    def act_review_seat(self, arg: object) -> None:
        if self.replay:
            self.replay.choose_seat(arg)

    def act_luck_and_play(self, _arg: object) -> None:
        if self.replay:
            self.replay.shows_split = not self.replay.shows_split


class ReviewedGame:
    """Keeps a reviewed game in the tab's store while a second try has its place on the board."""

    def __init__(self, play: GamePart) -> None:
        self._play = play

    @property
    def _key(self) -> str:
        return f"game:{self._play.view.visit.page}:{self._play.signature()}:reviewed"

    def _kept(self) -> GameSession | None:
        def parse(data: Any) -> GameSession | None:
            is_for_this_try = data["second_try"] == self._play.session.id
            return GameSession.from_data(data, self._play.asked.opponent) if is_for_this_try else None

        return self._play.view.visit.tab.read(self._key, parse) if self._play.session.played_on else None

    def play_on(self, game: Game) -> None:
        """After a try from the review of a try, the way back still leads to the first game."""
        first = self._kept() or self._play.session
        self._play.play_on(game)
        self._play.view.visit.tab.write(self._key, first.to_data() | {"second_try": self._play.session.id})

    def put_back(self) -> bool:
        """Returns whether there was a game to put back on the board."""
        if first := self._kept():
            self._play.put_on_board(first)
        return first is not None

    def button(self) -> Content:
        return bool(self._kept()) and h("button.nd-button", _("Back to the first game"), act="first_game")
