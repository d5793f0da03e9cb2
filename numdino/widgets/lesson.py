"""A board for a lesson, with its odds and its review."""

from ipywidgets import Box

from numdino.widgets.base.link import Link
from numdino.widgets.base.view import shared_layout
from numdino.widgets.course.cells import show_if_dropped
from numdino.widgets.play.board import Board
from numdino.widgets.review.follower import Follower


class _LinkedBoard(Board):
    def begin(self, link: Link) -> None:
        self.play.follow(link)
        super().begin(link)


class _Beside(Box):
    def __init__(self, board: Board, *, odds: bool) -> None:
        follower = Follower(board, odds=odds)
        classes = ("nd-beside", "nd-uses-odds", *(["nd-with-odds"] if odds else []))
        super().__init__([board, follower], layout=shared_layout(), _dom_classes=classes)
        show_if_dropped(self)

    def __repr__(self) -> str:
        return f"<{self.children[0]!r} with its review>"


def board_with_odds(board: Board | None = None) -> Box:
    """A board, its odds after every flip, and a review at the end.

    `board`: a `Board`. Left out, it is a one-child game, unless the page's link asks for another.

    >>> board_with_odds(Board(rules=Rules(pairs=2, dinosaurs=2)))
    <<Board> with its review>
    """
    return _Beside(_LinkedBoard() if board is None else board, odds=True)


def board_with_review(board: Board) -> Box:
    """A board, and a review at the end.

    `board`: a `Board`.

    >>> board_with_review(Board(rules=Rules(pairs=2, dinosaurs=2), opponent="expert"))
    <<Board> with its review>
    """
    return _Beside(board, odds=False)
