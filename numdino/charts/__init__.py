"""Data in, matplotlib Figure out. No pyplot and no widgets."""

from numdino.charts.canvas import alt_text, render
from numdino.charts.pairs import pairs_found
from numdino.charts.turn import next_turn

__all__ = ["alt_text", "next_turn", "pairs_found", "render"]
