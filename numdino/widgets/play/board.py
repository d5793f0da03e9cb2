"""The board that a notebook shows."""

import reprlib
from collections import defaultdict
from fractions import Fraction

import traitlets

from numdino.engine import Game, Rules
from numdino.engine.rules import PRINTED, checked_rules
from numdino.language import _
from numdino.widgets.base.child_view import ChildView
from numdino.widgets.base.link import Link
from numdino.widgets.base.markup import Content
from numdino.widgets.play import dialogs
from numdino.widgets.play.game_part import GamePart
from numdino.widgets.play.opponents import Opponent, Strategy
from numdino.widgets.play.settings import Settings, seats

# Equal boards in one notebook each need a save of their own, so they are numbered.
_made: defaultdict[str, list["Board"]] = defaultdict(list)


def _checked_game(game: object) -> Game:
    if not isinstance(game, Game):
        raise ValueError(f"game must be a Game, such as Game.from_json(text), not {reprlib.repr(game)}")
    return game


class Board(ChildView):
    """A game to play in a notebook. `board.game` can be observed: it changes with every flip.

    `players`: the number of children, 1 to 4.
    `rules`: the board, of up to 10 pairs and 5 dinosaurs.
    `opponent`: a computer player. It is "easy", "medium", "hard", "expert", a memory from 0 to 1, or a
        function of `(view, rng)` that returns a position.
    `seed`: fixes the first shuffle.
    `ask`: False drops the counting question. With it, `board.game` waits for the answer.
    `game`: a position to play on from, with its own rules and players, of whom the opponent is the last.
    `lang`: the language, if the link names none.

    >>> board = Board(rules=Rules(pairs=2, dinosaurs=2), opponent="easy")
    >>> board.game.players
    2
    """

    game = traitlets.Instance(Game, read_only=True)
    saves = True

    def __init__(
        self,
        *,
        players: int | None = None,
        rules: Rules | None = None,
        opponent: str | float | Fraction | Strategy | None = None,
        seed: int | None = None,
        ask: bool = True,
        game: Game | None = None,
        lang: str | None = None,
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
        asked = Settings(children_seats, rival, PRINTED if rules is None else checked_rules(rules), ask)
        self.play = self.hold(GamePart(self, asked, given=game, seed=seed))
        super().__init__("nd-game", lang=lang)
        self._forget_on_arrival = False
        self._number = self._take_number()
        self.refresh()

    def _take_number(self) -> int:
        """A board whose strategy has stopped passes its save on, so the corrected one plays the same game."""
        equals = _made[self.play.signature()]
        number = next((n for n, board in enumerate(equals) if board.play.fault), len(equals))
        equals[number : number + 1] = [self]
        return number

    # For notebooks

    def __dir__(self) -> list[str]:
        """Tab completion offers the public names only."""
        return ["game", "observe", "play_on", "start_again", "unobserve"]

    def play_on(self, game: Game) -> None:
        """Put `game` on the board, in place of the one that is there. It will give no row of results."""
        self.pause("new", False)
        self.play.play_on(_checked_game(game))
        self.refresh()

    def start_again(self) -> None:
        """Forget the saved game, and begin as a first visit does."""
        self._forget_on_arrival = not self._arrived
        self.pause("new", False)
        with self.silently():
            self.play.put_on_board(self.play.first_session())
        self.refresh()

    # On the screen

    def forget_pupil(self) -> None:
        self.start_again()
        self._forget_on_arrival = False

    def begin(self, link: Link) -> None:
        self.play.resume(str(self._number), forget=self._forget_on_arrival)

    def prompt(self) -> None:
        self.play.prompt()

    def act_new(self, answer: object) -> None:
        """A game under way is given up only after a question."""
        game, was_asked = self.play.session.game, "new" in self.paused_by
        if answer is None and game.flips and not game.is_over and not was_asked:
            self.pause("new", True)
            self.say(_("Stop this game and start a new one?"))
            return
        self.pause("new", False)
        if answer == "yes" if was_asked else answer is None:
            self.play.deal(self.play.session.settings)

    def refresh(self) -> None:
        super().refresh()
        # Last, so that an observer's chart does not hold up the flip.
        self.set_trait("game", self.play.session.public_game)

    def scene(self) -> Content:
        question = "new" in self.paused_by and dialogs.new_game()
        return self.bar(self.play.buttons()), self.play.render(question)
