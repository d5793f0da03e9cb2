"""A position that copies of the first `fair` notebook import."""

from numdino.exact.flips import DuelState, Flip

# Three pairs are left. The player to move is a pair ahead, the rival has the figure, a new tile is up,
# and one tile of another pair is known.
ENDGAME = DuelState(
    unknown=1, half=2, known=0, dinosaurs=0, lead=1, figure=-1, first=Flip.SINGLE, first_was_new=True
)
