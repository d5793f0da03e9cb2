"""The playable board: where its game comes from, how it is saved, and what is on its screen."""

import reprlib
import zlib
from collections import defaultdict
from dataclasses import asdict
from datetime import date
from fractions import Fraction
from typing import Any

import traitlets

from numdino.engine import Game, Rules
from numdino.engine.checks import whole_number
from numdino.engine.rules import PRINTED, checked_rules
from numdino.results.downloads import game_row
from numdino.widgets.base.child_view import round_button
from numdino.widgets.base.link import Link
from numdino.widgets.base.markup import Content
from numdino.widgets.play import dialogs
from numdino.widgets.play.opponents import Opponent, Strategy
from numdino.widgets.play.session import GameSession
from numdino.widgets.play.settings import Settings, linked_settings, seats
from numdino.widgets.play.turn_flow import TurnView

RESULT = "result:"

# Equal boards in one notebook each need a save of their own, so they are numbered.
_made: defaultdict[str, list["Board"]] = defaultdict(list)


def _checked_game(game: object) -> Game:
    if not isinstance(game, Game):
        raise ValueError(f"game must be a Game, such as Game.from_json(text), not {reprlib.repr(game)}")
    return game


class Board(TurnView):
    """A game to play in a notebook.

    `players` is the number of children, 1 to 4. `opponent` adds a computer player: "easy", "medium", "hard",
    "expert", a memory from 0 to 1, or a function of `(view, rng)` that returns a position. `seed` fixes the
    first shuffle, and `ask=False` drops the counting question. `game` is a position to play on from, with its
    own rules and players, of whom the opponent is the last. `lang` is the language if the link names none.

    `board.game` can be observed. It changes with every flip, or once the flip's question is answered.
    """

    game = traitlets.Instance(Game, read_only=True)
    stylesheets: tuple[str, ...] = ("art", "child", "board")
    saves = True
    scripts = ("tiles",)
    stored: tuple[str, ...] = (*TurnView.stored, "game:")

    def __init__(
        self,
        *,
        players: int | None = None,
        rules: Rules | None = None,
        opponent: str | float | Fraction | Strategy | None = None,
        seed: int | None = None,
        ask: bool = True,
        game: Game | None = None,
        lang: str = "en",
    ) -> None:
        rival = None if opponent is None else Opponent.of(opponent)
        if game is not None:
            children = _checked_game(game).players - bool(rival)
            if not children:
                raise ValueError("this game has one player, so it has no seat for an opponent")
            if players not in (None, children) or rules not in (None, game.rules):
                raise ValueError("a game brings its own players and rules: leave out players= and rules=")
            players, rules = children, game.rules
        children_seats = seats(1 if players is None else players)
        self._asked = Settings(children_seats, rival, PRINTED if rules is None else checked_rules(rules), ask)
        self._given, self._seed = game, seed
        super().__init__(self._first_session(), lang)
        self._key = ""
        self._number = self._take_number()
        self.refresh()

    def _first_session(self) -> GameSession:
        if self._given:
            return GameSession.play_on(self._asked, self._given, seed=self._seed)
        return GameSession.deal(self._asked, seed=self._seed)

    def _take_number(self) -> int:
        """A board whose strategy has stopped passes its save on, so the corrected one plays the same game."""
        equals = _made[self._signature()]
        number = next((n for n, board in enumerate(equals) if board.fault), len(equals))
        equals[number : number + 1] = [self]
        return number

    # For notebooks

    def play_on(self, game: Game) -> None:
        """Put `game` on the board, in place of the one that is there. It will give no row of results."""
        session = GameSession.play_on(self.session.settings, _checked_game(game))
        session.kinds = self.session.kinds
        self._put_on_board(session)
        self.refresh()

    def start_again(self) -> None:
        """Forget the saved game, and begin as a first visit does."""
        self._forget_on_arrival = not self._arrived
        with self.silently():
            self._put_on_board(self._first_session())
        self.refresh()

    # Arriving and saving

    _forget_on_arrival = False

    def begin(self, link: Link) -> None:
        self.resume()

    def follow(self, link: Link) -> bool:
        """Deal the game that the link asks for. Returns whether it says how many children play."""
        self._asked, names_players = linked_settings(link, self._asked)
        self._projector, self._seed = link.switch("projector", False), link.seed()
        if self.visit.link.get("opponent", "").lower() == "expert" and len(self._asked.children) > 1:
            self.notes.append(self.words("note.expert"))
        self.session = self._first_session()
        return names_players

    def _signature(self) -> str:
        asked = self._asked
        parts = [
            len(asked.children),
            asked.opponent_label,
            *asdict(asked.rules).values(),
            asked.ask,
            self._seed,
        ]
        if self._given:
            parts.append(f"{zlib.crc32(self._given.to_json().encode()):08x}")
        return ",".join("" if part is None else str(part) for part in parts)

    def _key_of(self, variant: str) -> str:
        return f"game:{self.visit.page}:{self._signature()}:{variant or self._number}"

    def resume(self, variant: str = "") -> bool:
        """Go on with this tab's game for this page and link, if it has one."""
        self._key = self._key_of(variant)
        saved = None if self._forget_on_arrival else self.visit.tab.read(self._key, self._read_save)
        session, counted = saved or (self.session, [])
        self._put_on_board(session)
        if self.counter:
            self.counter.counted = [thing for thing in dict.fromkeys(counted) if thing < self.counter.number]
        return saved is not None

    def _read_save(self, data: Any) -> tuple[GameSession, list[int]]:
        counted = [whole_number("a counted thing", thing, 0, 9) for thing in data["counted"]]
        return GameSession.from_data(data, self._asked.opponent), counted

    def save(self) -> None:
        counted = self.counter.counted if self.counter else []
        self.visit.tab.write(self._key, self.session.to_data() | {"counted": counted})

    def flipped(self) -> None:
        session = self.session
        if session.game.is_over and not (session.played_on or self._projector):
            opponent, today = session.settings.opponent_label, date.today().isoformat()
            row = game_row(session.game, game_id=session.id, date=today, opponent=opponent)
            self.visit.device.write(f"{RESULT}{today}:{session.id}", {"version": 1, **row})

    # New games

    def deal(self, settings: Settings, *, starter: int = 0, seed: int | None = None) -> None:
        self._put_on_board(GameSession.deal(settings, seed=seed, starter=starter))

    def _put_on_board(self, session: GameSession) -> None:
        self.session = session
        note = self.words("note.unwinnable")
        self.notes = [other for other in self.notes if other != note]
        if session.game.players == 1 and not session.game.rules.can_be_won_alone:
            self.notes.append(note)
        self.pause("new", False)
        self.prompt()

    def act_again(self, _: object) -> None:
        if self.session.shown.is_over:
            settings = self.session.settings
            self.deal(settings, starter=(self.session.game.starter + 1) % len(settings.children))

    def act_new(self, answer: object) -> None:
        """A game under way is given up only after a question."""
        game, was_asked = self.session.game, "new" in self.paused_by
        if answer is None and game.flips and not game.is_over and not was_asked:
            self.pause("new", True)
            self.say(self.words("new.prompt"))
        elif answer == "yes" if was_asked else answer is None:
            self.deal(self.session.settings)
        else:
            self.pause("new", False)

    def act_memory(self, _: object) -> None:
        self._show_memory = not self._show_memory

    # Showing

    def refresh(self) -> None:
        # The save goes first, so that a cut line never leaves a flip on the screen that is not stored.
        super().refresh()
        self._show_tiles()
        # Last, so that an observer's chart does not hold up the flip.
        self.set_trait("game", self.session.public_game)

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
            self.status_line(scene.cue(), scene.free_figure()),
            scene.seats(),
            scene.overlay(),
            self._dialog(),
        )

    def _dialog(self) -> Content:
        session, words = self.session, self.words
        if "new" in self.paused_by:
            return dialogs.new_game(words)
        if self.fault:
            return dialogs.stopped(self.status, self.fault, words)
        if self.counter and session.question:
            number = session.question[0].number
            return dialogs.question(number, self.counter, self.status, words, verdict=self._verdict)
        return session.shown.is_over and dialogs.result(self._scene)
