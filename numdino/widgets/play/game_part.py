"""The part that plays a game: where its game comes from, how it is saved, and what is on its screen."""

import zlib
from dataclasses import asdict
from datetime import date
from typing import Any

from numdino.engine import Game
from numdino.engine.checks import whole_number
from numdino.language import _
from numdino.pupils.eggs import RESULT
from numdino.results.downloads import game_row
from numdino.widgets.base.child_view import ChildView, round_button
from numdino.widgets.base.link import Link
from numdino.widgets.base.markup import Content
from numdino.widgets.play import dialogs
from numdino.widgets.play.session import GameSession
from numdino.widgets.play.settings import Settings, linked_settings
from numdino.widgets.play.turn_flow import TurnFlow


class GamePart(TurnFlow):
    """`asked` is what the notebook or the link asks for, and `given` a position to play on from."""

    stylesheets = ("art", "child", "things", "board")
    scripts = ("tiles",)
    stored = ("game:",)

    def __init__(
        self, view: ChildView, asked: Settings, *, given: Game | None = None, seed: int | None = None
    ) -> None:
        self.asked, self._given, self.seed = asked, given, seed
        super().__init__(view, self.first_session())
        self._key = ""

    def first_session(self) -> GameSession:
        if self._given:
            return GameSession.play_on(self.asked, self._given, seed=self.seed)
        return GameSession.deal(self.asked, seed=self.seed)

    # Arriving and saving

    def follow(self, link: Link) -> bool:
        """Deal the game that the link asks for. Returns whether it says how many children play."""
        self.asked, names_players = linked_settings(link, self.asked)
        self._projector, self.seed = link.switch("projector", False), link.seed()
        if self.view.visit.link.get("opponent", "").lower() == "expert" and len(self.asked.children) > 1:
            self.view.notes.append(_("Robot plays against one child only, so Elephant plays instead."))
        self.session = self.first_session()
        return names_players

    def signature(self) -> str:
        asked = self.asked
        parts = [
            len(asked.children),
            asked.opponent_label,
            *asdict(asked.rules).values(),
            asked.ask,
            self.seed,
        ]
        if self._given:
            parts.append(f"{zlib.crc32(self._given.to_json().encode()):08x}")
        return ",".join("" if part is None else str(part) for part in parts)

    def save_as(self, variant: str) -> None:
        """`variant` keeps apart the saves of games that were asked for alike."""
        self._key = f"game:{self.view.visit.page}:{self.signature()}:{variant}"

    def resume(self, variant: str, *, forget: bool = False) -> bool:
        """Go on with this tab's game for this page and link, if it has one."""
        self.save_as(variant)
        saved = None if forget else self.view.visit.tab.read(self._key, self._read_save)
        session, counted = saved or (self.session, [])
        self.put_on_board(session)
        if self.counter:
            self.counter.counted = [thing for thing in dict.fromkeys(counted) if thing < self.counter.number]
        return saved is not None

    def _read_save(self, data: Any) -> tuple[GameSession, list[int]]:
        counted = [whole_number("a counted thing", thing, 0, 9) for thing in data["counted"]]
        return GameSession.from_data(data, self.asked.opponent), counted

    def save(self) -> None:
        counted = self.counter.counted if self.counter else []
        self.view.visit.tab.write(self._key, self.session.to_data() | {"counted": counted})

    @property
    def has_result(self) -> bool:
        """Whether the game is over, and goes into her record."""
        return self.session.game.is_over and not (self.session.played_on or self._projector)

    def flipped(self) -> None:
        session = self.session
        if self.has_result:
            opponent, today = session.settings.opponent_label, date.today().isoformat()
            row = game_row(session.game, game_id=session.id, date=today, opponent=opponent)
            self.view.visit.work.write(f"{RESULT}{today}:{session.id}", {"version": 1, **row})

    # New games

    def deal(self, settings: Settings, *, starter: int = 0, seed: int | None = None) -> None:
        self.put_on_board(GameSession.deal(settings, seed=seed, starter=starter))

    def deal_again(self, settings: Settings) -> None:
        """The next child starts."""
        self.deal(settings, starter=(self.session.game.starter + 1) % len(settings.children))

    def play_on(self, game: Game) -> None:
        session = GameSession.play_on(self.session.settings, game)
        session.kinds = self.session.kinds
        self.put_on_board(session)

    def put_on_board(self, session: GameSession) -> None:
        self.session = session
        note = _("This board cannot be won alone: it has too many dinosaurs for its pairs.")
        self.view.notes = [other for other in self.view.notes if other != note]
        if session.game.players == 1 and not session.game.rules.can_be_won_alone:
            self.view.notes.append(note)
        self.view.prompt()

    def act_again(self, _arg: object) -> None:
        if self.session.shown.is_over:
            self.deal_again(self.session.settings)

    def act_memory(self, _arg: object) -> None:
        self._show_memory = not self._show_memory

    # Showing

    def buttons(self) -> Content:
        """For the bar. The view answers the act `new`."""
        memory = round_button(
            "eye", _("Show what the computer remembers"), "memory", aria_pressed=self._show_memory
        )
        return round_button("grid", _("New game"), "new"), self.session.computer is not None and memory

    def render(
        self, dialog: Content = None, *, egg: Content = None, offer: Content = None, point: bool = False
    ) -> Content:
        """`dialog` takes the place of the game's own. `egg` and `offer` are buttons for the game's end.

        With `point`, a hand shows that the tiles can be tapped.
        """
        scene = self._scene
        # The tiles follow the save, so that a cut line never leaves a flip on the screen that is not stored.
        self.save()
        self.view.tell_browser(
            tiles={"names": scene.tile_names(), "label": _("Board"), "open": self._open_tiles()}
        )
        return (
            self.view.status_line(scene.cue(), scene.free_figure()),
            scene.seats(),
            scene.overlay(point=point and not self._projector),
            dialog or self._dialog(egg, offer),
        )

    def _dialog(self, egg: Content, offer: Content) -> Content:
        session = self.session
        if self.fault:
            return dialogs.stopped(self.view.status, self.fault)
        if self.counter and session.question:
            number = session.question[0].number
            return dialogs.question(number, self.counter, self.view.status, verdict=self._verdict)
        return session.shown.is_over and dialogs.result(self._scene, egg, offer)
