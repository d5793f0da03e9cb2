"""Parts that follow a `Board` which another cell shows."""

import reprlib

from numdino import exact
from numdino.exercises.writing import decimal
from numdino.language import _, ngettext
from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.course.cells import show_if_dropped
from numdino.widgets.play.board import Board
from numdino.widgets.review.follower import Follower


def _language_of(lesson: object) -> str | None:
    if not hasattr(lesson, "guess"):
        raise ValueError(f"a lesson comes first, and then the board, not {reprlib.repr(lesson)}")
    return getattr(lesson, "lang", None)


class Odds(Follower):
    """The exact chances of this turn, if you forget and if you remember.

    `page`: the `Lesson` that it is part of.
    `board`: the `Board` to follow, which may be in another cell.

    >>> course.Odds(Lesson("coins"), Board(rules=Rules(pairs=2, dinosaurs=2)))
    <Odds>
    """

    def __init__(self, page: object, board: Board) -> None:
        super().__init__(board, odds=True, lang=_language_of(page))
        show_if_dropped(self)


class YourGame(Follower):
    """Sets a finished one-child game beside the model's players.

    `page`: the `Lesson` that it is part of.
    `board`: the `Board` to follow, which may be in another cell.

    >>> course.YourGame(Lesson("coins"), Board(rules=Rules(pairs=2, dinosaurs=2)))
    <YourGame>
    """

    def __init__(self, page: object, board: Board) -> None:
        super().__init__(board, odds=False, lang=_language_of(page))
        show_if_dropped(self)

    def panel(self, review: Content) -> Markup:
        said = h("p", self._said(), role="status")
        return h("div.nd-your-game", h("p.nd-odds-topic", _("Your game")), said, review)

    def _said(self) -> str:
        game = self.board.game
        if not game.is_over:
            return _("Finish a game, and you will see here which memory it looks like.")
        pairs = game.piles[0] // 2
        means = {step / 20: float(exact.solo(step / 20, rules=game.rules).mean_pairs) for step in range(21)}
        closest = min(means, key=lambda memory: abs(means[memory] - pairs))
        likeness = (
            _("That is more than a perfect memory finds on average, so luck helped too.")
            if pairs > means[1]
            else _("That is closest to the average for a memory of {memory}.", memory=decimal(closest))
        )
        return " ".join(
            (
                ngettext("You found {n} pair.", "You found {n} pairs.", pairs),
                likeness,
                _("One game says little: try another!"),
            )
        )
