"""What a review tells one player: whether the win was sure, where it slipped, and what was better."""

from fractions import Fraction
from typing import NamedTuple

from numdino.engine import View
from numdino.exact.flips import Flip, choices, table_of
from numdino.exact.review import Account, chance_of_choice


class Mistake(NamedTuple):
    """A choice of hers that lowered her chance."""

    flip: int
    """From 1."""
    before: Fraction
    after: Fraction
    """Her chance with that tile chosen, before its face was known."""
    better: Flip
    """The kind of flip that would have kept her chance."""
    positions: tuple[int, ...]
    """Where such tiles lay. Of several known pairs, only the one with `number`."""
    number: int | None
    """The pair that she could have taken, if that was the better flip."""


class Verdict(NamedTuple):
    slip: Mistake | None
    """The last choice after which a sure win was no longer sure. None if the game is won, or sure again."""
    costliest: Mistake | None
    """The choice that lowered her chance most. Those before a slip were made good, and do not count."""

    @property
    def main(self) -> Mistake | None:
        """The choice to tell her about."""
        return self.slip or self.costliest


def verdict_of(account: Account) -> Verdict:
    """For `account.seat`, in a game of one or two."""
    chances = account.chances
    costs = {
        flip: -step.play
        for flip, step in enumerate(account.steps, 1)
        if step.shown.player == account.seat and step.play < 0
    }
    slips = [flip for flip in costs if chances[flip - 1] == 1 and chances[flip] < 1 and chances[-1] < 1]
    counted = [flip for flip in costs if not slips or flip >= slips[-1]]
    costliest = max(counted, key=lambda flip: (costs[flip], flip), default=0)
    return Verdict(
        mistake_at(account, slips[-1]) if slips else None, mistake_at(account, costliest) if costs else None
    )


def mistake_at(account: Account, flip: int) -> Mistake:
    """`flip` must be one of `account.seat`, with `play` below 0."""
    game, before = account.game_after(flip - 1), account.chances[flip - 1]
    view = game.view
    by_kind: dict[Flip, list[int]] = {}
    for position in view.face_down:
        by_kind.setdefault(_kind(view, position), []).append(position)
    # The flip of "hard" comes first, so she is told of a subtler one only where that is needed.
    kinds = choices(table_of(view, view.known, first_was_new=True))
    better = next(kind for kind in kinds if chance_of_choice(game, by_kind[kind][0], account.seat) >= before)
    positions, number = by_kind[better], None
    if better in (Flip.PAIRED, Flip.PARTNER):
        number = view.known[positions[0]].number
        positions = [position for position in positions if view.known[position].number == number]
    return Mistake(flip, before, before + account.steps[flip - 1].play, better, tuple(positions), number)


def _kind(view: View, position: int) -> Flip:
    known = view.known
    if position not in known:
        return Flip.NEW
    if view.first_tile:
        return Flip.PARTNER if known[position].matches(view.first_tile) else Flip.IDLE
    return Flip.PAIRED if any(map(known[position].matches, known.values())) else Flip.SINGLE
