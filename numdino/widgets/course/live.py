"""Parts that follow a game as it is played on a `Board`."""

import reprlib

from numdino import exact
from numdino.exercises.writing import counted, written
from numdino.widgets.base.markup import Content, h
from numdino.widgets.course import drawing
from numdino.widgets.course.page import Page, Part
from numdino.widgets.play.board import Board


class _Follower(Part):
    def __init__(self, page: Page, board: Board) -> None:
        if not isinstance(board, Board):
            raise ValueError(f"{type(self).__name__} needs a Board to follow, not {reprlib.repr(board)}")
        super().__init__(page)
        self.board = board
        board.observe(lambda _: self.catch_up(), "game")


class Odds(_Follower):
    """The exact chances of this turn, for someone who remembers nothing."""

    def body(self) -> Content:
        view = self.board.game.view
        if view.is_over:
            return h(
                "div.nd-panel.nd-chances", h("p.nd-topic", "The game is over. Deal again to see the chances.")
            )
        moment = "before the first flip" if view.first is None else "now that the first tile is up"
        bars = (
            drawing.bar(kind, drawing.OUTCOMES[kind], written(chance, as_chance=True), chance)
            for kind, chance in exact.next_turn(view)._asdict().items()
        )
        topic = f"{len(view.face_down)} face down, {moment}"
        return h("div.nd-panel.nd-chances", h("p.nd-topic", topic), h("div.nd-thirds", bars))


class YourGame(_Follower):
    """Sets a finished one-child game beside the model's players."""

    def body(self) -> Content:
        return h("div.nd-panel.nd-your-game", h("p.nd-kicker", "Your game"), drawing.status(self._said()))

    def _said(self) -> str:
        game = self.board.game
        if not game.is_over:
            return "Finish a game, and you will see here which memory it looks like."
        pairs = game.piles[0] // 2
        means = {step / 20: float(exact.solo(step / 20, rules=game.rules).mean_pairs) for step in range(21)}
        closest = min(means, key=lambda memory: abs(means[memory] - pairs))
        if pairs > means[1]:
            likeness = "That is more than a perfect memory finds on average, so luck helped too."
        else:
            likeness = f"That is closest to the average for a memory of {closest:g}."
        return f"You found {counted(pairs, 'pair')}. {likeness} One game says little: try another!"
