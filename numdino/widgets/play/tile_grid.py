"""The grid of stock Buttons. A tile's whole look is its CSS classes."""

from collections.abc import Callable
from functools import cache
from math import ceil

from ipywidgets import Box, Button, ButtonStyle

from numdino.art.tiles import board_columns
from numdino.widgets.base.view import shared_layout
from numdino.widgets.play.session import GameSession


@cache
def _shared_style() -> ButtonStyle:
    return ButtonStyle()


def shape_classes(size: int) -> tuple[str, str]:
    columns = board_columns(size)
    return f"nd-columns-{columns}", f"nd-rows-{ceil(size / columns)}"


class TileGrid:
    def __init__(self, tapped: Callable[[int], None]) -> None:
        self._tapped = tapped
        self._buttons: list[Button] = []
        self._grid = Box(layout=shared_layout(), _dom_classes=("nd-board",))
        self.stage = Box([self._grid], layout=shared_layout(), _dom_classes=("nd-stage",))

    def show(self, session: GameSession, *, labelled: bool = False, hidden: bool = False) -> None:
        """Only what differs is sent, so a flip is one small message."""
        size = session.game.rules.size
        while len(self._buttons) < size:
            button = Button(
                layout=shared_layout(), style=_shared_style(), _dom_classes=("nd-tile", "nd-down")
            )
            button.on_click(lambda tapped: self._tapped(self._buttons.index(tapped)))
            self._buttons.append(button)
        up, down = session.face_up, session.shown.view.face_down
        for position, button in enumerate(self._buttons[:size]):
            if (tile := up.get(position)) is None:
                look = ["nd-down" if position in down else "nd-gone"]
            elif tile.is_dinosaur:
                look = ["nd-up", "nd-dino"]
            elif tile.is_numeral:
                look = ["nd-up", f"nd-n{tile.number}"]
            else:
                look = ["nd-up", f"nd-q{tile.number}", f"nd-p-{session.kind(tile)}"]
            _set(button, "_dom_classes", ("nd-tile", *look))
        _set(self._grid, "children", tuple(self._buttons[:size]))
        extras = ["nd-labelled"] * labelled + ["nd-hidden"] * hidden
        _set(self.stage, "_dom_classes", ("nd-stage", *shape_classes(size), *extras))

    def close(self) -> None:
        for widget in (*self._buttons, self._grid, self.stage):
            widget.close()


def _set(widget: Box | Button, name: str, value: tuple[object, ...]) -> None:
    # Traitlets would validate all 25 tuples before finding them unchanged.
    if getattr(widget, name) != value:
        setattr(widget, name, value)
