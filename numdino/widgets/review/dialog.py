"""The review on a whole-page board, opened from the grown-ups' panel."""

from typing import Any

from numdino.widgets.base.child_view import cover, round_button
from numdino.widgets.base.markup import Content, Markup, h, join
from numdino.widgets.play.board import Board
from numdino.widgets.pupil.adult_panel import FullScreenView
from numdino.widgets.review.replay import Replay
from numdino.words import Words


class ReviewDialog(FullScreenView, Board):
    """The game rests while the review is open."""

    _replay: Replay | None = None

    def review_button(self) -> Content:
        label = Words(self.words.lang, "odds")("review.open")
        return bool(self.game.history) and h("button.nd-button", label, act="review")

    def render(self) -> Markup:
        if not self._replay:
            return super().render()
        close = round_button("close", self.words("close"), "review", data_escape=True)
        title = Words(self.words.lang, "odds")("review.title")
        return join(super().render(), cover("looking-back", title, self._replay.render(close)))

    def _show_review(self, replay: Replay | None) -> None:
        self._replay = replay
        self.pause("review", replay is not None)

    def receive(self, message: dict[str, Any], buffers: list[memoryview] | None = None) -> None:
        # The bar stays in reach above a dialog, and these two of its buttons lead elsewhere.
        if message.get("act") in ("panel", "new"):
            self._show_review(None)
        super().receive(message, buffers)

    def act_review(self, _: object) -> None:
        self._show_review(None if self._replay else Replay(self.game, self.words.lang, self))
        self.pause("panel", False)

    def act_step(self, arg: object) -> None:
        if self._replay:
            self._replay.step(arg)

    def act_play_on(self, _: object) -> None:
        if self._replay and (game := self._replay.second_try()):
            self._show_review(None)
            self.play_on(game)
