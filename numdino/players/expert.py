"""The expert: from a view to the solver's table, and from its flip back to positions."""

from numdino.engine import Tile, View
from numdino.exact.flips import DuelState, Flip
from numdino.exact.two_players import solver
from numdino.players.memory import paired, partners


def best_positions(view: View, known: dict[int, Tile], first_was_new: bool, rival: str) -> list[int]:
    """The positions, all equally good, with the best chance of winning against a `rival` of that kind."""
    if view.players != 2:
        raise ValueError(f"the expert plays games of two players only, not of {view.players}")
    flip = solver("expert", rival, view.rules).flip(table_of(view, known, first_was_new))
    if flip is Flip.NEW:
        return [position for position in view.face_down if position not in known]
    sure = paired(known) if view.first_tile is None else partners(known, view.first_tile)
    if flip in (Flip.PAIRED, Flip.PARTNER):
        return sure
    return [position for position in known if position not in sure]


def table_of(view: View, known: dict[int, Tile], first_was_new: bool) -> DuelState:
    numbers = [tile.number for tile in known.values()]
    first = None
    if view.first_tile is not None:
        first = Flip.PAIRED if view.first_tile.number in numbers else Flip.SINGLE
        numbers.append(view.first_tile.number)
    met = len(set(numbers))
    whole = len(numbers) - met
    return DuelState(
        unknown=view.pairs_left - met,
        half=met - whole,
        known=whole,
        dinosaurs=view.dinosaurs_left,
        lead=(view.piles[view.player] - view.piles[1 - view.player]) // 2,
        figure=0 if view.figure is None else 1 if view.figure == view.player else -1,
        first=first,
        first_was_new=first is not None and first_was_new,
    )
