"""The playable board: its pauses, its words and its save. The rules are the engine's."""

import time
from collections import Counter
from dataclasses import asdict
from datetime import date
from typing import Any

import traitlets

from numdino.art import tile_spots
from numdino.engine import DinosaurMet, Game, PairFound, Rules
from numdino.engine.checks import whole_number
from numdino.engine.rules import PRINTED, checked_rules
from numdino.exercises.counting import check_pair
from numdino.players import OPPONENTS
from numdino.results.downloads import game_row
from numdino.widgets.base.child_view import ChildView, round_button
from numdino.widgets.base.link import MOST_CHILDREN, Link
from numdino.widgets.base.markup import Content, pic
from numdino.widgets.base.tap_counter import TapCounter
from numdino.widgets.play.scene import GameScene
from numdino.widgets.play.session import GameSession, Settings, seats
from numdino.widgets.play.tile_grid import TileGrid

RESULT = "result:"

# Seconds. A child must see where the second tile lies before the question covers it, and again after.
_BEFORE_QUESTION = 0.8
_PRAISE = 1.5
_AFTER_QUESTION = {"pair": 0.3, "miss": 1.6}
_HOLD = {"pair": 1.4, "miss": 2.8, "dinosaur": 1.8}
_COMPUTER_THINKS = 1.2
_SLOWEST_DOUBLE_TAP = 0.8

# Equal boards in one notebook each need a save of their own.
_made: Counter[str] = Counter()


class Board(ChildView):
    """A game to play in a notebook.

    `players` is the number of children, 1 to 4; `opponent` ("easy", "medium", "hard" or "expert") adds a
    computer player. `seed` fixes the first shuffle, and `ask=False` drops the counting question.
    `board.game` is the game as it is shown, and can be observed.
    """

    game = traitlets.Instance(Game, read_only=True)
    stylesheets: tuple[str, ...] = ("art", "child", "board")
    stored: tuple[str, ...] = (*ChildView.stored, "game:")

    def __init__(
        self,
        *,
        players: int = 1,
        rules: Rules = PRINTED,
        opponent: str | None = None,
        seed: int | None = None,
        ask: bool = True,
    ) -> None:
        self.session = GameSession.deal(
            Settings(seats(players), opponent, checked_rules(rules), ask), seed=seed
        )
        super().__init__("nd-game")
        self._seed = seed
        self._key = ""
        self._twin = _made[self._signature()]
        _made[self._signature()] += 1
        self._projector = False
        self._show_memory = False
        self._verdict: bool | None = None
        self._flipped_at = 0.0
        self._tiles = TileGrid(self._tap)
        self.children += (self._tiles.stage,)
        self.refresh()

    # Arriving and saving

    def begin(self, link: Link) -> None:
        self.resume()

    def follow(self, link: Link) -> int | None:
        """Deal the game that the link asks for. Returns the number of children, if it gives one."""
        settings = self.session.settings
        self._projector = link.switch("projector", False)
        players = link.number("players", 1, MOST_CHILDREN)
        opponent = link.choice("opponent", OPPONENTS)
        if self._projector and players is None:
            players = 1 if opponent else 2
        children = seats(players or (1 if opponent else len(settings.children)))
        if opponent == "expert" and len(children) > 1:
            opponent = "hard"
            self.notes.append(self.words("note.expert"))
        self._seed = link.seed()
        asked = Settings(children, opponent, link.rules(settings.rules), link.switch("ask", settings.ask))
        self.session = GameSession.deal(asked, seed=self._seed)
        return players

    def _signature(self) -> str:
        settings = self.session.settings
        parts = (
            len(settings.children),
            settings.opponent,
            *asdict(settings.rules).values(),
            settings.ask,
            self._seed,
        )
        return ",".join("" if part is None else str(part) for part in parts)

    def resume(self, variant: str = "") -> bool:
        """Go on with this tab's game for this page and link, if it has one."""
        self._key = f"game:{self.visit.page}:{self._signature()}:{variant or self._twin}"
        saved = self.visit.tab.read(self._key, self._read_save)
        if saved:
            self.session, counted = saved
        self._warn_if_unwinnable()
        self.prompt()
        if saved and self.counter:
            self.counter.counted = [thing for thing in dict.fromkeys(counted) if thing < self.counter.number]
        return saved is not None

    @staticmethod
    def _read_save(data: Any) -> tuple[GameSession, list[int]]:
        return GameSession.from_data(data), [
            whole_number("a counted thing", thing, 0, 9) for thing in data["counted"]
        ]

    def save(self) -> None:
        counted = self.counter.counted if self.counter else []
        self.visit.tab.write(self._key, self.session.to_data() | {"counted": counted})

    def deal(self, settings: Settings, *, starter: int = 0, seed: int | None = None) -> None:
        self.session = GameSession.deal(settings, seed=seed, starter=starter)
        self._warn_if_unwinnable()
        self.prompt()

    def _warn_if_unwinnable(self) -> None:
        note = self.words("note.unwinnable")
        self.notes = [other for other in self.notes if other != note]
        if self.session.game.players == 1 and not self.session.game.rules.can_be_won_alone:
            self.notes.append(note)

    # A turn

    def _tap(self, position: int) -> None:
        with self.updating():
            if position in self._open_tiles():
                self._put_away()
                self._flip(position)

    def _open_tiles(self) -> tuple[int, ...]:
        """Where a tap counts now."""
        session = self.session
        if session.phase not in ("turn", "hold") or self.counter or session.game.is_over:
            return ()
        if session.is_computer(session.shown.player) or session.is_computer(session.game.player):
            return ()
        down = session.game.view.face_down
        if session.phase == "hold" and time.monotonic() - self._flipped_at < _SLOWEST_DOUBLE_TAP:
            up = session.face_up
            return tuple(position for position in down if position not in up)
        return down

    def _flip(self, position: int) -> None:
        self.session.flip(position)
        self._flipped_at = time.monotonic()
        self._show_tiles()
        self._keep_result()
        self.prompt()

    def _keep_result(self) -> None:
        session = self.session
        if session.game.is_over:
            opponent, today = session.settings.opponent, date.today().isoformat()
            row = game_row(session.game, game_id=session.id, date=today, opponent=opponent)
            self.visit.device.write(f"{RESULT}{today}:{session.id}", {"version": 1, **row})

    def prompt(self) -> None:
        """Say where the turn stands, and set off whatever comes next by itself."""
        self.cancel_later()
        self.counter = self._verdict = None
        steps = {"turn": self._await_flip, "reveal": self._reveal, "ask": self._ask, "hold": self._hold}
        steps[self.session.phase]()

    def _await_flip(self) -> None:
        session, words, game = self.session, self.words, self.session.game
        name, first = self._scene.name(game.player), game.view.first_tile
        if game.is_over:
            self.tell(self._scene.verdict(), chime="end")
        elif session.is_computer(game.player):
            self.tell(
                words("game.computer", name=name) + (f" {self._up()}" if first else ""), aloud=not first
            )
            self.later(_COMPUTER_THINKS, self._computer_flips)
        elif first:
            self.tell(
                words("game.find-things", number=first.number)
                if first.is_numeral
                else words("game.find-number")
            )
        elif game.players == 1:
            self.tell(words("game.alone"))
        else:
            self.tell(words("game.team-turn" if self._projector else "game.turn", name=name))

    def _up(self) -> str:
        """The face of this turn's first tile, as a sentence."""
        first = self.session.shown.view.first_tile
        face = self._scene.face(first) if first else ""
        return f"{face[:1].upper()}{face[1:]}."

    def _computer_flips(self) -> None:
        assert self.session.computer
        self._flip(self.session.computer.choose(self.session.game.view, self.session.rng))

    def _reveal(self) -> None:
        self.tell(self.words("game.look"), aloud=False)
        self.later(_BEFORE_QUESTION, self._open_question)

    def _open_question(self) -> None:
        self.session.phase = "ask"
        self.prompt()

    def _ask(self) -> None:
        assert self.session.question
        numeral, quantity = self.session.question
        self.counter = TapCounter(self.session.kind(quantity), tile_spots(quantity.number))
        self.tell(
            self.words("ask.prompt-one" if numeral.number == 1 else "ask.prompt", number=numeral.number)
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
        key = "game.pair" if self._verdict else "ask.right-miss"
        self.tell(self.words(key, things=self._scene.face(quantity), number=numeral.number), chime="right")
        self.later(_PRAISE, self._close_question, after_speech=True)

    def _close_question(self) -> None:
        if not self._verdict:
            self.tell(self.words("game.miss"))
        self.later(_AFTER_QUESTION["pair" if self._verdict else "miss"], self._next_turn, after_speech=True)
        self.counter = self._verdict = None

    def _hold(self) -> None:
        session, words, outcome = self.session, self.words, self.session.game.events[1]
        if isinstance(outcome, DinosaurMet):
            key = "game.dinosaur-alone" if session.game.players == 1 else "game.dinosaur"
            self.tell(words(key, name=self._scene.name(outcome.player)), chime="dinosaur")
            pause = _HOLD["dinosaur"]
        elif isinstance(outcome, PairFound):
            self.tell(words("game.pair", things=self._scene.face(max(outcome.tiles))), chime="right")
            pause = _HOLD["pair"]
        else:
            self.tell(words("game.miss"))
            pause = _HOLD["miss"]
        self.later(pause, self._next_turn, after_speech=True)

    def _next_turn(self) -> None:
        self._put_away()
        self.prompt()

    def _put_away(self) -> None:
        if self.session.phase == "hold":
            outcome = self.session.game.events[1]
            if isinstance(outcome, PairFound):
                self.tell_browser(gather={"positions": outcome.positions, "pile": outcome.player})
            elif isinstance(outcome, DinosaurMet) and self.session.game.players == 1:
                self.tell_browser(gather={"positions": [outcome.position], "pile": 1})
        self.session.settle()

    def act_again(self, _: object) -> None:
        if self.session.shown.is_over:
            settings = self.session.settings
            self.deal(settings, starter=(self.session.game.starter + 1) % len(settings.children))

    def act_new(self, _: object) -> None:
        self.deal(self.session.settings)

    def act_memory(self, _: object) -> None:
        self._show_memory = not self._show_memory

    # Showing

    @property
    def _scene(self) -> GameScene:
        return GameScene(self.session, self.words, self._projector, self._show_memory)

    def _show_tiles(self) -> None:
        self._tiles.show(self.session, labelled=self._projector)

    def refresh(self) -> None:
        self._show_tiles()
        super().refresh()
        # Last, so that an observer's chart does not hold up the flip.
        self.set_trait("game", self.session.shown)

    def scene(self) -> Content:
        session, scene, words = self.session, self._scene, self.words
        self.save()
        self.tell_browser(
            tiles={"names": scene.tile_names(), "label": words("setup.board"), "open": self._open_tiles()}
        )
        memory = session.computer is not None and round_button(
            "eye", words("bar.memory"), "memory", aria_pressed=self._show_memory
        )
        return (
            self.bar(round_button("grid", words("bar.new"), "new"), memory),
            self.status_line(self._cue(), scene.free_figure()),
            scene.seats(),
            scene.overlay(),
            scene.question(session.question[0].number, self.counter, self.status, verdict=self._verdict)
            if self.counter and session.question
            else None,
            session.shown.is_over and scene.result(),
        )

    def _cue(self) -> Content:
        """The status as a picture, for those who cannot read it."""
        session = self.session
        if session.phase == "hold":
            outcome = session.game.events[1]
            sign = (
                "dino"
                if isinstance(outcome, DinosaurMet)
                else "equal"
                if isinstance(outcome, PairFound)
                else "unequal"
            )
            return pic(sign, "nd-cue", key=sign)
        badge = session.settings.seats[session.shown.player].badge
        return pic(badge, "nd-cue", key=badge)

    def close(self) -> None:
        if tiles := getattr(self, "_tiles", None):
            tiles.close()
        super().close()
