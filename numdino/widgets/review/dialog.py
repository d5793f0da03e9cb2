"""The review on a whole-page board, opened from the grown-ups' panel."""

from numdino.widgets.base.child_view import cover, round_button
from numdino.widgets.base.markup import Content, h
from numdino.widgets.base.view import ViewPart
from numdino.widgets.play.game_part import GamePart
from numdino.widgets.review.replay import Replay
from numdino.words import Words


class ReviewDialog(ViewPart):
    """The game rests while the review is open."""

    stylesheets = ("review",)

    def __init__(self, play: GamePart) -> None:
        self._play, self._view = play, play.view
        self._replay: Replay | None = None

    def button(self) -> Content:
        label = Words(self._view.words.lang, "odds")("review.open")
        return bool(self._play.session.public_game.history) and h("button.nd-button", label, act="review")

    def render(self) -> Content:
        if not self._replay:
            return None
        close = round_button("close", self._view.words("close"), "review", data_escape=True)
        title = Words(self._view.words.lang, "odds")("review.title")
        return cover("looking-back", title, self._replay.render(close))

    def show(self, replay: Replay | None) -> None:
        self._replay = replay
        self._view.pause("review", replay is not None)

    def act_review(self, _: object) -> None:
        session = self._play.session
        self.show(None if self._replay else Replay(session.public_game, self._view.words.lang, session))
        self._view.pause("panel", False)

    def act_step(self, arg: object) -> None:
        if self._replay:
            self._replay.step(arg)

    def act_play_on(self, _: object) -> None:
        if self._replay and (game := self._replay.second_try()):
            self.show(None)
            self._play.play_on(game)
