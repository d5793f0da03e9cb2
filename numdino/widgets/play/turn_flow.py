"""The course of a turn on the screen: which taps count, what is said, and the pauses."""

import time
from collections.abc import Callable

from numdino.art import tile_spots
from numdino.engine import DinosaurMet, PairFound
from numdino.exercises.counting import check_pair
from numdino.language import _
from numdino.widgets.base.child_view import ChildView
from numdino.widgets.base.link import index_of
from numdino.widgets.play.opponents import StrategyError
from numdino.widgets.play.scene import GameScene
from numdino.widgets.play.session import GameSession
from numdino.widgets.play.tap_counter import TapCounter, TapToCount
from numdino.widgets.play.tile_grid import TileGrid

# Seconds. A child must see where the second tile lies before the question covers it, and again after.
_BEFORE_QUESTION = 0.8
_PRAISE = 1.5
_AFTER_QUESTION = {"pair": 0.3, "miss": 1.6}
_HOLD = {"pair": 1.4, "miss": 2.8, "dinosaur": 1.8, "dinosaur, turn passes": 2.8}
_COMPUTER_THINKS = 1.2
_SLOWEST_DOUBLE_TAP = 0.8


class TurnFlow(TapToCount):
    """Plays `session`. `GamePart` adds where a game comes from, its save, and the rest of the screen."""

    def __init__(self, view: ChildView, session: GameSession) -> None:
        super().__init__(view)
        self.session = session
        self.is_hidden = False
        """Whether the view shows something else in place of the tiles."""
        self.fault: str | None = None
        """Why a student's strategy gave no move."""
        self.after_verdict: Callable[[], None] = lambda: None
        """For a page that has more to say at the end of a game."""
        self._projector = False
        self._show_memory = False
        self._verdict: bool | None = None
        self._flipped_at = 0.0
        self._tiles = TileGrid(self._tap)
        self.widgets = (self._tiles.stage,)

    def flipped(self) -> None:
        """Called after every flip."""

    @property
    def _scene(self) -> GameScene:
        return GameScene(self.session, self._projector, self._show_memory)

    def after_update(self) -> None:
        self._tiles.show(self.session, labelled=self._projector, hidden=self.is_hidden)

    def _tap(self, position: int) -> None:
        with self.view.updating():
            self.act_tile(str(position))

    def act_tile(self, arg: object) -> None:
        position = index_of(arg, self.session.game.rules.size)
        if position is not None and position in self._open_tiles():
            self._put_away()
            self._flip(position)

    def _open_tiles(self) -> tuple[int, ...]:
        """Where a tap counts now."""
        session = self.session
        if self.is_hidden or self.view.paused_by:
            return ()
        if session.phase not in ("turn", "hold") or self.counter or session.game.is_over:
            return ()
        # After a dinosaur a child taps a second tile from habit. That must not be the next child's flip.
        if session.turn_passes or session.is_computer(session.game.player):
            return ()
        down = session.game.view.face_down
        if session.phase == "hold" and time.monotonic() - self._flipped_at < _SLOWEST_DOUBLE_TAP:
            up = session.face_up
            return tuple(position for position in down if position not in up)
        return down

    def _flip(self, position: int) -> None:
        self.session.flip(position)
        self._flipped_at = time.monotonic()
        self.flipped()
        self.prompt()

    def prompt(self) -> None:
        """Say where the turn stands, and start whatever comes next by itself."""
        self.view.cancel_later()
        self.counter = self._verdict = self.fault = None
        steps = {"turn": self._await_flip, "reveal": self._reveal, "ask": self._ask, "hold": self._hold}
        steps[self.session.phase]()

    def _await_flip(self) -> None:
        session, game = self.session, self.session.game
        name, first = self._scene.name(game.player), game.view.first_tile
        if game.is_over:
            self.view.tell(self._scene.verdict(), chime="end" if session.child_has_won else "low")
            self.after_verdict()
        elif session.is_computer(game.player):
            self.view.tell(
                _("{name} is playing.", name=name) + (f" {self._up()}" if first else ""), aloud=not first
            )
            self.view.later(_COMPUTER_THINKS, self._computer_flips)
        elif first:
            self.view.tell(
                _("{number}! Find that many things.", number=first.number)
                if first.is_numeral
                else _("Count them, and find their number.")
            )
        elif game.players == 1:
            self.view.tell(_("Turn a tile."))
        else:
            self.view.tell(
                _("{name}, call out a tile.", name=name)
                if self._projector
                else _("{name}, your turn.", name=name)
            )

    def _up(self) -> str:
        """The face of this turn's first tile, as a sentence."""
        first = self.session.shown.view.first_tile
        face = self._scene.face(first) if first else ""
        return f"{face[:1].upper()}{face[1:]}."

    def _computer_flips(self) -> None:
        try:
            position = self.session.computers_move()
        except StrategyError as error:
            self.fault = str(error)
            self.view.tell(
                _("{name} has stopped.", name=self._scene.name(self.session.game.player)), aloud=False
            )
        else:
            self._flip(position)

    def act_retry(self, _arg: object) -> None:
        if self.fault:
            self.prompt()

    def _reveal(self) -> None:
        self.view.tell(_("Look at both tiles."), aloud=False)
        self.view.later(_BEFORE_QUESTION, self._open_question)

    def _open_question(self) -> None:
        self.session.phase = "ask"
        self.prompt()

    def _ask(self) -> None:
        assert self.session.question
        numeral, quantity = self.session.question
        self.counter = TapCounter(self.session.kind(quantity), tile_spots(quantity.number))
        self.view.tell(
            _("Count. Is there just one?")
            if numeral.number == 1
            else _("Count. Are there {number}?", number=numeral.number)
        )

    def act_answer(self, answer: object) -> None:
        session = self.session
        if session.phase != "ask" or not (session.question and self.counter):
            return
        numeral, quantity = session.question
        if hint := check_pair(numeral.number, quantity.number, said_pair=answer == "yes"):
            self.give_hint(hint)
            return
        session.phase, self._verdict = "hold", numeral.matches(quantity)
        self.view.tell(
            (
                _("A pair: {things}!", things=self._scene.face(quantity))
                if self._verdict
                else _(
                    "Right: {things}, not {number}.", things=self._scene.face(quantity), number=numeral.number
                )
            ),
            chime="right",
        )
        self.view.later(_PRAISE, self._close_question, after_speech=True)

    def _close_question(self) -> None:
        if not self._verdict:
            self.view.tell(_("No pair. Remember where they are."))
        self.view.later(
            _AFTER_QUESTION["pair" if self._verdict else "miss"], self._next_turn, after_speech=True
        )
        self.counter = self._verdict = None

    def _hold(self) -> None:
        session, outcome = self.session, self.session.game.events[1]
        if isinstance(outcome, DinosaurMet):
            self.view.tell(
                (
                    _("A dinosaur! It goes on Dino's pile.")
                    if session.game.players == 1
                    else _("A dinosaur! {name} has the figure.", name=self._scene.name(outcome.player))
                ),
                chime="low",
            )
            pause = _HOLD["dinosaur, turn passes" if session.turn_passes else "dinosaur"]
        elif isinstance(outcome, PairFound):
            self.view.tell(_("A pair: {things}!", things=self._scene.face(max(outcome.tiles))), chime="right")
            pause = _HOLD["pair"]
        else:
            self.view.tell(_("No pair. Remember where they are."))
            pause = _HOLD["miss"]
        self.view.later(pause, self._next_turn, after_speech=True)

    def _next_turn(self) -> None:
        self._put_away()
        self.prompt()

    def _put_away(self) -> None:
        if self.session.phase == "hold":
            outcome = self.session.game.events[1]
            if isinstance(outcome, PairFound):
                self.view.tell_browser(gather={"positions": outcome.positions, "pile": outcome.player})
            elif isinstance(outcome, DinosaurMet) and self.session.game.players == 1:
                self.view.tell_browser(gather={"positions": [outcome.position], "pile": 1})
        self.session.settle()

    def close(self) -> None:
        self._tiles.close()
