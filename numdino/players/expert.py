"""The expert: from a view to the solver's table, and from its flip back to positions."""

from numdino.engine import Tile, View
from numdino.exact.flips import Flip, table_of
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
