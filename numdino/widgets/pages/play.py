"""The `play` page: the board filling the screen, with its set-up."""

from dataclasses import asdict, replace
from textwrap import shorten
from typing import Any, Literal, get_args

from numdino.art import BADGES
from numdino.engine import BOARDS, Game, Rules
from numdino.language import _, ngettext
from numdino.players import OPPONENTS
from numdino.pupils.eggs import games_finished
from numdino.widgets.base.child_view import ChildView
from numdino.widgets.base.link import Link, index_of
from numdino.widgets.base.markup import Content, Markup, h, join
from numdino.widgets.base.visit import versioned
from numdino.widgets.counting.collection import Collection
from numdino.widgets.play import ladder, setup_scene
from numdino.widgets.play.game_part import GamePart
from numdino.widgets.play.opponents import Opponent
from numdino.widgets.play.settings import (
    LONGEST_NAME,
    MOST_CHILDREN,
    Seat,
    Settings,
    linked_rules,
    linked_settings,
    seats,
)
from numdino.widgets.pupil.adult_panel import AdultPanel
from numdino.widgets.review.dialog import ReviewDialog
from numdino.words.names import NAMES, OPPONENT_NOTES

Step = Literal["setup", "race", "game"]
# A link with any of these was written for the printed board, unless it names another.
_ABOUT_THE_GAME = {"players", "opponent", "projector", "seed", "ask", *asdict(Rules())}


def _read_setup(stored: Any) -> tuple[Step, Settings, bool]:
    data = versioned(stored, 1)
    if data["step"] not in get_args(Step):
        raise ValueError("not a step of the set-up")
    return data["step"], Settings.from_data(data, Rules(**data["rules"])), bool(data["own_game"])


class PlayScreen(ChildView):
    """A child may set up another game than her link asks for. That game has a save of its own, and the
    address gains `own=1`: so a reload keeps her game, and the teacher's link still gives the teacher's.
    """

    is_screen = saves = True
    stylesheets = (*GamePart.stylesheets, "setup")
    stored = (*ChildView.stored, "setup:")

    def __init__(self) -> None:
        self.play = self.hold(GamePart(self, Settings(seats(2), None, Rules(), ask=True)))
        self.review = self.hold(ReviewDialog(self.play))
        self.panel = self.hold(AdultPanel(self, self))
        self.collection = self.hold(Collection(self))
        self.play.after_verdict = self._mention_egg
        super().__init__("nd-game")
        self._step: Step = "game"
        self._draft = self.play.session.settings
        self._dealt = self._own_game = False
        self.refresh()

    @property
    def game(self) -> Game:
        return self.play.session.public_game

    def begin(self, link: Link) -> None:
        work = self.visit.work
        is_projector = Link(self.visit.link).switch("projector", False)
        name = "" if is_projector else shorten(work.name, LONGEST_NAME, placeholder="")
        children = seats(len(self.play.asked.children), (Seat(work.animal, name),))
        self.play.asked = replace(self.play.asked, children=children)
        straight_in = self.play.follow(link)
        self._variant = "board" if straight_in else "setup"
        self._setup_key = f"setup:{self.visit.page}:{self.play.signature()}:{self._variant}"
        self._address_says_own = link.switch("own", False)
        saved = self.visit.tab.read(self._setup_key, _read_setup)
        if saved and not self._address_says_own and (saved[2] or self._departs_from_link(saved[1])):
            saved = None
        step, self._draft, self._own_game = saved or ("game", self.play.asked, False)
        self._dealt = self.play.resume("own" if self._own_game else self._variant) or straight_in
        # Whoever comes from another page may be another child, and wants a game, not the last one's end.
        from_elsewhere = self.came_from not in (None, self.visit.page)
        is_stale = self.play.session.game.is_over and from_elsewhere and not straight_in
        if (is_stale or not saved) and _ABOUT_THE_GAME.isdisjoint(self.visit.link):
            self._choose_board(ladder.board_for(work.record))
            # A child with a picture of her own has just said who is here, and the game counts as hers.
            if not saved and work.pupil.picture is not None:
                self._draft = self._draft.with_players(1, self._draft.opponent)
        if step != "game" or not self._dealt or is_stale:
            self._step = "race" if step == "race" else "setup"
            self.prompt()

    def _departs_from_link(self, settings: Settings) -> bool:
        return linked_settings(Link(self.visit.link), settings)[0] != settings

    def _save_setup(self) -> None:
        draft = self._draft
        step = {"version": 1, "step": self._step, "own_game": self._own_game, "rules": asdict(draft.rules)}
        self.visit.tab.write(self._setup_key, step | draft.to_data())
        if not self._address_says_own and (self._own_game or self._departs_from_link(draft)):
            self._address_says_own = True
            self.tell_browser(link={"own": 1})

    def _open_setup(self) -> None:
        self._step, self._draft = "setup", self.play.session.settings
        self.prompt()

    def _mention_egg(self) -> None:
        if self.play.has_result:
            self.collection.announce()

    def prompt(self) -> None:
        if self.collection.is_open:
            self.collection.prompt()
            return
        if self._step == "game":
            self.play.prompt()
            return
        # The game stops meanwhile, and is still there if the way back is taken.
        self.cancel_later()
        self.play.counter = None
        self.tell(
            _("Who is playing?") if self._step == "setup" else _("Who counts to ten fastest? Tap the winner.")
        )

    def scene(self) -> Content:
        self._save_setup()
        self.play.is_hidden = self._step != "game" or self.collection.is_open
        for name in ("nd-choosing", "nd-note-in-bar"):
            self.set_class(name, self.play.is_hidden)
        if self.collection.is_open:
            return self.panel.bar(self.collection.back_button()), self.collection.render()
        if self._step == "game":
            # A phone's bar has room for six buttons, and a computer player brings one of its own.
            bar = self.panel.bar(self.play.buttons(), has_picture=self.play.session.computer is None)
            bigger = self._bigger_game()
            return bar, self.play.render(
                egg=self.play.has_result and self.collection.egg_button(),
                offer=bigger is not None and setup_scene.bigger_board(bigger.rules),
                point=not (self.play.session.game.flips or games_finished(self.visit.work.record)),
            )
        if self._dealt:
            self.play.save()
        return (
            self.panel.bar(self.collection.bar_button()),
            h("div.nd-status.nd-unseen", h("p", self.status), role="status"),
            setup_scene.race(self._draft)
            if self._step == "race"
            else setup_scene.setup(self._draft, can_go_back=self._dealt),
        )

    def render(self) -> Markup:
        panel = self.panel.render()  # First, as it may find damage for the page to announce.
        return join(super().render(), panel, self.review.render())

    def receive(self, message: dict[str, Any], buffers: list[memoryview] | None = None) -> None:
        # The bar stays in reach above the review, and these two of its buttons lead elsewhere.
        if message.get("act") in ("panel", "new"):
            self.review.show(None)
        super().receive(message, buffers)

    # The set-up

    def act_new(self, _arg: object) -> None:
        if self._step == "game":
            self._open_setup()
        elif self._dealt:
            self._step, self._draft = "game", self.play.session.settings
            self.prompt()

    def act_players(self, arg: object) -> None:
        if count := index_of(arg, MOST_CHILDREN + 1):
            self._draft = self._draft.with_players(count, self._draft.opponent)
            self.say(ngettext("One child", "{n} children", count))

    def _change_seat(self, index: int, **changes: str) -> None:
        children = tuple(
            replace(s, **changes) if i == index else s for i, s in enumerate(self._draft.children)
        )
        self._draft = replace(self._draft, children=children)

    def act_badge(self, arg: object) -> None:
        children = self._draft.children
        if (index := index_of(arg, len(children))) is not None:
            after = BADGES.index(children[index].badge)
            badge = next(b for b in BADGES[after:] + BADGES if all(seat.badge != b for seat in children))
            self._change_seat(index, badge=badge)
            self.say(_(NAMES[badge]))

    def act_name(self, arg: list[str]) -> None:
        if (index := index_of(arg[0], len(self._draft.children))) is not None:
            self._change_seat(index, name=str(arg[1])[:LONGEST_NAME])

    def act_opponent(self, arg: object) -> None:
        level = next((level for level in OPPONENTS if level == arg), None)
        if level != "expert" or len(self._draft.children) == 1:
            self._draft = replace(self._draft, opponent=Opponent.of(level) if level else None)
            self.say(_(OPPONENT_NOTES[level or "none"]))

    def act_board(self, arg: object) -> None:
        if (index := index_of(arg, len(BOARDS))) is not None:
            board = BOARDS[index]
            self._choose_board(board)
            self.say(
                _("Pairs: {pairs}. Dinosaurs: {dinosaurs}.", pairs=board.pairs, dinosaurs=board.dinosaurs)
            )

    def _choose_board(self, board: Rules) -> None:
        self._draft = replace(self._draft, rules=ladder.on_board(self._draft.rules, board))

    def act_go(self, _arg: object) -> None:
        if self._step == "setup" and len(self._draft.children) > 1:
            self._step = "race"
            self.prompt()
        else:
            self.act_start("0")

    def act_start(self, arg: object) -> None:
        starter = index_of(arg, len(self._draft.children))
        if self._step != "game" and starter is not None:
            seed = None if self._dealt else self.play.seed
            self._step, self._dealt = "game", True
            self._own_game = self._departs_from_link(self._draft)
            self.play.save_as("own" if self._own_game else self._variant)
            self.play.deal(self._draft, starter=starter, seed=seed)

    # After a win

    def _bigger_game(self) -> Settings | None:
        """The same players on the next board, unless the link names the board."""
        session = self.play.session
        if not (session.child_has_won and (board := ladder.board_after(session.game.rules.pairs))):
            return None
        bigger = replace(session.settings, rules=ladder.on_board(session.game.rules, board))
        return bigger if linked_rules(Link(self.visit.link), bigger.rules) == bigger.rules else None

    def act_bigger(self, _arg: object) -> None:
        if self._step == "game" and self.play.session.shown.is_over and (bigger := self._bigger_game()):
            self._draft = bigger
            self.play.deal_again(bigger)

    # For the grown-ups

    def report(self) -> Content:
        game = self.play.session.public_game
        return (
            self._step == "game"
            and game.players == 1
            and h("p.nd-pairs-found", _("Pairs found in this game: {pairs}", pairs=game.piles[0] // 2)),
            self._step == "game" and self.review.button(),
            self.visit.can_store
            and h(
                "p",
                ngettext(
                    "{n} finished game is saved on this device.",
                    "{n} finished games are saved on this device.",
                    games_finished(self.visit.work.record),
                ),
            ),
        )

    def forget_pupil(self) -> None:
        self.collection.shut()
        self._step = "game"
