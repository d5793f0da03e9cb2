"""The review's picture and controls, for any view to render. `ReviewPart` has its acts."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from random import Random

from numdino.art import BADGES, KINDS
from numdino.art.tiles import board_columns
from numdino.engine import Game, Tile
from numdino.engine.replay import with_unseen_shuffled
from numdino.exact.review import Step, account_of, chance_of_choice
from numdino.exact.verdict import Mistake, mistake_at, verdict_of
from numdino.exercises.writing import fixed, percent
from numdino.language import _, ngettext, pgettext
from numdino.widgets.base.link import index_of
from numdino.widgets.base.markup import Content, Markup, h, pic
from numdino.widgets.play.scene import GameScene
from numdino.widgets.play.session import GameSession
from numdino.widgets.play.settings import MOST_CHILDREN
from numdino.widgets.review import sentences
from numdino.widgets.review.plot import Point, area, lines, mark, plot, swatch
from numdino.words.names import NAMES, THINGS


class Replay:
    """`session` is how the game was played, and gives the players' names and the things on the tiles."""

    def __init__(self, game: Game, session: GameSession | None = None) -> None:
        self.account = account_of(game)
        self.shows_split = False
        self.can_play_on = session is not None or game.players <= MOST_CHILDREN
        self._kinds: Sequence[str] = session.kinds if session else KINDS
        self._badges = [seat.badge for seat in session.settings.seats] if session else BADGES
        self._names = [
            GameScene(session).name(seat) if session else _(NAMES[badge])
            for seat, badge in enumerate(self._badges[: game.players])
        ]
        self._missed = [n for n, step in enumerate(self.account.steps, 1) if step.partner is not None]
        # Whom the review can speak to: the children of a game that has exact chances.
        seats = range(game.players if self.account.chances else 0)
        self._children = [seat for seat in seats if not (session and session.is_computer(seat))]
        self._open_for(int(self._children == [0, 1] and game.winners == (0,)))

    def _open_for(self, seat: int) -> None:
        """Speak to that player, and show the flip that the sentences name."""
        if seat != self.account.seat:
            self.account = self.account.for_other_seat()
        self.verdict = verdict_of(self.account)
        self._go_to(self.verdict.main.flip if self.verdict.main else 0)

    def _go_to(self, flips: int, retry: Mistake | None = None) -> None:
        self.flips, self._retry = flips, retry
        self._picked: int | None = None

    def choose_seat(self, arg: object) -> None:
        if (seat := index_of(arg, len(self._children))) is not None:
            self._open_for(seat)

    def step(self, arg: object) -> None:
        """`arg` is a number of flips, or a way to move. Quick taps on one button must each count."""
        last = len(self.account.steps)
        later = [flips for flips in self._missed if flips > self.flips] or self._missed or [self.flips]
        ways = {"back": max(self.flips - 1, 0), "on": min(self.flips + 1, last), "missed": later[0]}
        if (flips := ways.get(str(arg), index_of(arg, last + 1))) is not None:
            self._go_to(flips)

    def retry_costliest(self) -> None:
        """Go to the table as it was before that flip, where she can pick a tile."""
        if mistake := self.verdict.costliest:
            self._go_to(mistake.flip - 1, mistake)

    def pick(self, arg: object) -> None:
        game = self._game
        if self._retry and (position := index_of(arg, game.rules.size)) in game.view.face_down:
            self._picked = position

    def second_try(self) -> Game | None:
        """The game to play on from. Once it is over, that is the game before its last flip."""
        game = self.account.game_after(self.flips - self._game.is_over)
        return with_unseen_shuffled(game, Random()) if self.can_play_on else None

    @property
    def _game(self) -> Game:
        return self.account.game_after(self.flips)

    @property
    def _step(self) -> Step | None:
        return self.account.steps[self.flips - 1] if self.flips and not self._retry else None

    @property
    def _mistake(self) -> Mistake | None:
        """The flip that is shown, if it was hers and lowered her chance."""
        step = self._step
        is_mistake = step and step.shown.player == self.account.seat and step.play < 0
        return mistake_at(self.account, self.flips) if is_mistake else None

    def render(self, *close: Content) -> Markup:
        review = h(
            "div.nd-review",
            h("div.nd-review-head", self._opening(), close),
            h("div.nd-review-table", self._tiles(), self._piles()),
            h("div.nd-review-time", self._told(), self._chart(), self._controls()),
            h("div.nd-review-sum", self._foot(), self.shows_split and self._sum()),
            classes={"nd-retrying": self._retry},
            role="group",
            aria_label=_("Flip by flip"),
        )
        return h("div.nd-review-frame", review)

    # The verdict

    def _opening(self) -> Markup:
        if not self.account.chances:
            return h(
                "div.nd-review-verdict",
                h("p", h("b", _("An exact chance to win is known only for one or two players."))),
            )
        first, *rest = sentences.opening(self.account, self.verdict)
        costliest = self.verdict.costliest
        retry = costliest and h(
            "button.nd-button.nd-primary",
            _("Try your costliest choice again: flip {flip}", flip=costliest.flip),
            act="costliest",
        )
        seats = (
            h(
                "button.nd-button",
                pic(self._badges[seat]),
                self._names[seat],
                act="review_seat",
                arg=seat,
                aria_pressed=seat == self.account.seat,
            )
            for seat in self._children
        )
        return h(
            "div.nd-review-verdict",
            len(self._children) > 1 and h("div.nd-review-seats", seats),
            h("p", h("b", first), [(" ", sentence) for sentence in rest]),
            retry,
        )

    def _foot(self) -> Markup:
        label = _("Play on from before this flip") if self._game.is_over else _("Play on from here")
        shuffled = h("p", _("The tiles that nobody had seen by then are shuffled again."))
        split = h("button.nd-button", _("Luck and play"), act="luck_and_play", aria_expanded=self.shows_split)
        return h(
            "div.nd-review-foot",
            self.can_play_on and h("div", h("button.nd-button", label, act="play_on"), shuffled),
            bool(self.account.chances) and split,
        )

    # The table

    def _face(self, tile: Tile) -> tuple[str, str]:
        """A tile's classes and its name."""
        if tile.is_dinosaur:
            return "nd-p-dino", _("a dinosaur")
        if tile.is_numeral:
            return f"nd-p-{tile.number}", _("the number {number}", number=tile.number)
        kind = self._kinds[tile.number - 1]
        return f"nd-p-{kind}.nd-face-{tile.number}", ngettext(*THINGS[kind], tile.number)

    def _tiles(self) -> Markup:
        view, step, mistake = self._game.view, self._step, self._mistake
        turned, better = {view.first}, set(mistake.positions if mistake else ())
        if step:
            turned = {self.account.game_after(self.flips - 1).view.first, step.shown.position}
            better = better or ({step.partner} if step.partner is not None else set())

        def tile(position: int) -> Markup:
            face, name = "nd-p-egg", _("not seen yet")
            if position in view.seen:
                face, name = self._face(view.seen[position])
            if position in turned:
                state = "turned"
            elif position in view.face_down:
                state = "seen" if position in view.seen else "unseen"
            else:
                state = "up" if position in view.face_up else "gone"
            slot = f"nd-slot.nd-slot-{state}.{face}"
            if self._retry and position in view.face_down:
                return h(
                    f"button.{slot}",
                    act="retry_tile",
                    arg=position,
                    aria_label=_("Tile {number}: {face}", number=position + 1, face=name),
                    aria_pressed=position == self._picked,
                )
            return h(f"i.{slot}", classes={"nd-slot-better": position in better - turned}, aria_hidden=True)

        columns = f"--nd-columns:{board_columns(view.rules.size)}"
        return h("div.nd-slots", map(tile, range(view.rules.size)), style=columns)

    def _piles(self) -> Markup:
        game = self._game
        piles = list(zip(self._badges, self._names, game.piles, strict=False))
        if game.players == 1 and game.rules.dinosaurs:
            piles.append(("dino", _("Dino"), game.dinosaur_pile))
        return h(
            "div.nd-review-piles",
            (h("span", pic(badge), h("span", name), h("b", pile)) for badge, name, pile in piles),
        )

    # The flips

    def _across(self, flips: int) -> float:
        return flips / max(len(self.account.steps), 1)

    def _chart(self) -> Content:
        chances = self.account.chances
        missed = [mark("missed", (self._across(flips), 1)) for flips in self._missed]
        if not chances:
            return h("div.nd-plot.nd-plot-flat", missed, aria_hidden=True)
        # A flip is drawn in its two parts: the choice straight up or down, and then the luck.
        outline: list[Point] = [(0, chances[0])]
        luck: list[list[Point]] = []
        play: list[list[list[Point]]] = [[], []]
        for flips, step in enumerate(self.account.steps):
            before = self._across(flips), chances[flips]
            chosen = self._across(flips), chances[flips] + step.play
            outline += [chosen, (self._across(flips + 1), chances[flips + 1])]
            luck.append(outline[-2:])
            if step.play:
                play[step.shown.player != self.account.seat].append([before, chosen])
        title, now = (
            _("{name}'s chance to win", name=self._names[self.account.seat]),
            self._across(self.flips),
        )
        shapes = (
            area("under", [(0, 0), *outline, (outline[-1][0], 0)]),
            lines("now", [(now, 0), (now, 1)]),
            lines("luck", *luck),
            lines("play-1", *play[1]),
            lines("play-0", *play[0]),
        )
        description = _(
            "{title}: a line from {first} to {last}.",
            title=title,
            first=percent(chances[0]),
            last=percent(chances[-1]),
        )
        return (
            h("p.nd-review-topic", h("span", title), h("b", percent(chances[self.flips]))),
            plot(description, shapes, (h("span", missed), mark("luck", (now, chances[self.flips])))),
        )

    def _controls(self) -> Content:
        last = len(self.account.steps)
        slider = h(
            "input.nd-review-slider",
            type="range",
            min=0,
            max=last,
            value=self.flips,
            act="step",
            data_live=True,
            aria_label=_("Tiles turned"),
        )

        def button(way: str, *label: Content, spent: bool, **more: object) -> Markup:
            return h(
                "button.nd-button", label, act="step", arg=way, data_repeat=True, aria_disabled=spent, **more
            )

        missed = swatch("missed", ngettext("{n} missed partner", "{n} missed partners", len(self._missed)))
        return slider, h(
            "div.nd-review-steps",
            button("back", "←", spent=not self.flips, aria_label=_("One flip back")),
            button("on", "→", spent=self.flips == last, aria_label=_("One flip on"), data_focus=True),
            # With exact chances the costliest choice has its button, and most missed partners cost nothing.
            h("p", missed) if self.account.chances else button("missed", missed, spent=not self._missed),
        )

    def _told(self) -> Markup:
        return h("div.nd-review-told", self._about_retry() or self._about_step(), role="status")

    def _about_retry(self) -> Content:
        if not self._retry:
            return None
        flip = _("Flip {flip} of {flips}.", flip=self._retry.flip, flips=len(self.account.steps))
        asked = h(
            "p", h("b", flip), " ", _("Which tile would you turn now? Those you had seen show through.")
        )
        if self._picked is None:
            return asked
        chance = chance_of_choice(self._game, self._picked, self.account.seat)
        kind = "right" if chance >= self._retry.before else "missed"
        first, picked = self._game.view.first_tile, self._game.view.known.get(self._picked)
        is_safe_miss = kind == "right" and first and picked and not first.matches(picked)
        return (
            h("p", h("b", flip), " ", _("It makes no pair, but it shows no new tile."))
            if is_safe_miss
            else asked,
            h(f"p.nd-review-{kind}", sentences.about_retry(self._retry, chance)),
        )

    def _about_step(self) -> Content:
        step = self._step
        if step is None:
            return h(
                "p",
                _(
                    "Step through the game. Tiles that have been seen show through, as a perfect memory "
                    "would see them."
                ),
            )
        flip = _("Flip {flip} of {flips}.", flip=self.flips, flips=len(self.account.steps))
        name, face = self._names[step.shown.player], self._face(step.shown.tile)[1]
        remark: Content = step.partner is not None and h(
            "p", _("The first tile's partner had been seen. It has a dashed frame.")
        )
        if mistake := self._mistake:
            fall = sentences.fall(mistake.before, mistake.after)
            luck = _("Luck then made it {chance}.", chance=percent(self.account.chances[self.flips], 2))
            remark = (
                h(
                    "p.nd-review-missed",
                    _("This choice lowered your chance from {before} to {after}.", **fall),
                ),
                h("p", bool(step.luck) and (luck, " "), _("A dashed frame marks what was better.")),
            )
        parts = ((self._play_of(step.shown.player), step.play), ("luck", step.luck))
        changes = (swatch(kind, f"{self._label(kind)} {_signed(change)}") for kind, change in parts if change)
        return (
            h("p", h("b", flip), " ", _("{name}: {face}.", name=name, face=face)),
            remark,
            self.shows_split and h("p", changes),
        )

    # Luck and play

    def _play_of(self, seat: int) -> str:
        """The kind of line for that player's choices: 0 for the player whom the review speaks to."""
        return f"play-{seat ^ self.account.seat}"

    def _label(self, kind: str) -> str:
        if kind == "luck":
            return _("Luck")
        if len(self._names) == 1:
            return pgettext("the choices that a player made", "Play")
        return _("{name}'s play", name=self._names[int(kind[-1]) ^ self.account.seat])

    def _sum(self) -> Content:
        account = self.account
        seats = range(len(self._names))
        parts = {"luck": account.luck} | {self._play_of(seat): account.play(seat) for seat in seats}
        # The running totals are rounded, and not the parts, so that the figures as shown add up too.
        totals = [round(total, 3) for total in accumulate(parts.values(), initial=account.chances[0])]
        is_over = account.game_after(len(account.steps)).is_over
        terms = (
            (percent(totals[0], 3), _("At the start")),
            *(
                (_signed(after - before), swatch(kind, self._label(kind)))
                for kind, (before, after) in zip(parts, pairwise(totals), strict=True)
            ),
            (f"= {percent(totals[-1], 3)}", (_("Result") if is_over else _("Now"))),
        )
        return (
            h("div.nd-terms", (h("p", h("b", figure), " ", h("span", label)) for figure, label in terms)),
            h(
                "p",
                _(
                    "The chance is that of perfect play from each flip on. Play is what the choice of a "
                    "tile did to it, and luck is what the tile then showed. Both are in percentage "
                    "points."
                ),
            ),
            h(
                "p",
                _("When a needless risk goes wrong, part of the loss counts as luck."),
                any(abs(account.play(seat)) > 1 for seat in seats)
                and (" ", _("Play can pass 100, because a chance that luck gave back can be lost again.")),
            ),
        )


def _signed(change: Fraction) -> str:
    """In percentage points."""
    return f"{'−' if change < 0 else '+'}{fixed(abs(100 * change), 1)}"
