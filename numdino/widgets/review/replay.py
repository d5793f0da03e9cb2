"""The review's picture and controls, for any view to hold. Its acts are `step` and `play_on`."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from random import Random

from numdino.art import BADGES, KINDS
from numdino.art.tiles import board_columns
from numdino.engine import Game, Tile
from numdino.engine.replay import with_unseen_shuffled
from numdino.exact.review import Step, account_of
from numdino.exercises.writing import fixed, percent
from numdino.widgets.base.link import index_of
from numdino.widgets.base.markup import Content, Markup, h, pic
from numdino.widgets.play.scene import GameScene
from numdino.widgets.play.session import GameSession
from numdino.widgets.play.settings import MOST_CHILDREN
from numdino.widgets.review.plot import Point, area, lines, mark, plot, swatch
from numdino.words import Words, in_language


class Replay:
    """`session` is how the game was played, and gives the players' names and the things on the tiles."""

    def __init__(self, game: Game, lang: str, session: GameSession | None = None) -> None:
        self.account = account_of(game)
        self.flips = 0
        self.can_play_on = session is not None or game.players <= MOST_CHILDREN
        self._words, self._screens = Words(lang, "odds"), Words(lang, "screens")
        self._kinds: Sequence[str] = session.kinds if session else KINDS
        self._badges = [seat.badge for seat in session.settings.seats] if session else BADGES
        self._names = [
            GameScene(session, self._screens).name(seat) if session else self._screens(f"name.{badge}")
            for seat, badge in enumerate(self._badges[: game.players])
        ]
        self._missed = [n for n, step in enumerate(self.account.steps, 1) if step.partner is not None]

    def step(self, arg: object) -> None:
        """`arg` is a number of flips, or a way to move. Quick taps on one button must each count."""
        last = len(self.account.steps)
        later = [flips for flips in self._missed if flips > self.flips] or self._missed or [self.flips]
        ways = {"back": max(self.flips - 1, 0), "on": min(self.flips + 1, last), "missed": later[0]}
        flips = ways.get(str(arg), index_of(arg, last + 1))
        self.flips = self.flips if flips is None else flips

    def second_try(self) -> Game | None:
        """The game to play on from."""
        game = self._game(self.flips)
        return None if game.is_over or not self.can_play_on else with_unseen_shuffled(game, Random())

    def _game(self, flips: int) -> Game:
        return self.account.steps[flips - 1].after if flips else self.account.start

    @property
    def _step(self) -> Step | None:
        return self.account.steps[self.flips - 1] if self.flips else None

    def render(self, *close: Content) -> Markup:
        words, is_over = self._words, self._game(self.flips).is_over
        play_on = h(
            "button.nd-button.nd-primary", words("review.play-on"), act="play_on", aria_disabled=is_over
        )
        with in_language(words.lang):
            review = h(
                "div.nd-review",
                h("div.nd-review-head", h("p", words("review.title")), close),
                h("div.nd-review-table", self._tiles(), self._piles()),
                h("div.nd-review-time", self._chart(), self._controls(), self._told()),
                h(
                    "div.nd-review-sum",
                    self._sum() if self.account.chances else h("p", words("review.many")),
                    self.can_play_on and h("div.nd-review-foot", play_on, h("p", words("review.shuffled"))),
                ),
                role="group",
                aria_label=words("review.title"),
            )
        return h("div.nd-review-frame", review)

    # The table

    def _face(self, tile: Tile) -> tuple[str, str]:
        """A tile's classes and its name."""
        if tile.is_dinosaur:
            return "nd-p-dino", self._screens("tile.dinosaur")
        if tile.is_numeral:
            return f"nd-p-{tile.number}", self._screens("tile.numeral", number=tile.number)
        kind = self._kinds[tile.number - 1]
        return f"nd-p-{kind}.nd-face-{tile.number}", self._screens(f"things.{kind}", n=tile.number)

    def _tiles(self) -> Markup:
        view, step = self._game(self.flips).view, self._step
        turned = {self._game(self.flips - 1).view.first, step.shown.position} if step else set()

        def tile(position: int) -> Markup:
            if position not in view.seen:
                return h("i.nd-slot.nd-slot-unseen.nd-p-egg")
            if position in turned:
                state = "turned"
            elif step and position == step.partner:
                state = "partner"
            else:
                state = "seen" if position in view.face_down else "up" if position in view.face_up else "gone"
            return h(f"i.nd-slot.nd-slot-{state}.{self._face(view.seen[position])[0]}")

        columns = f"--nd-columns:{board_columns(view.rules.size)}"
        return h("div.nd-slots", map(tile, range(view.rules.size)), style=columns, aria_hidden=True)

    def _piles(self) -> Markup:
        game = self._game(self.flips)
        piles = list(zip(self._badges, self._names, game.piles, strict=False))
        if game.players == 1 and game.rules.dinosaurs:
            piles.append(("dino", self._screens("name.dino"), game.dinosaur_pile))
        return h(
            "div.nd-review-piles",
            (h("span", pic(badge), h("span", name), h("b", pile)) for badge, name, pile in piles),
        )

    # The flips

    def _across(self, flips: int) -> float:
        return flips / max(len(self.account.steps), 1)

    def _chart(self) -> Content:
        words, chances = self._words, self.account.chances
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
                play[step.shown.player].append([before, chosen])
        title, now = words("review.chance", name=self._names[0]), self._across(self.flips)
        shapes = (
            area("under", [(0, 0), *outline, (outline[-1][0], 0)]),
            lines("now", [(now, 0), (now, 1)]),
            lines("luck", *luck),
            lines("play-1", *play[1]),
            lines("play-0", *play[0]),
        )
        description = words("review.lines", title=title, first=percent(chances[0]), last=percent(chances[-1]))
        return (
            h("p.nd-review-topic", h("span", title), h("b", percent(chances[self.flips]))),
            plot(description, shapes, (h("span", missed), mark("luck", (now, chances[self.flips])))),
        )

    def _controls(self) -> Content:
        words, last = self._words, len(self.account.steps)
        slider = h(
            "input.nd-review-slider",
            type="range",
            min=0,
            max=last,
            value=self.flips,
            act="step",
            data_live=True,
            aria_label=words("review.slider"),
        )

        def button(way: str, *label: Content, spent: bool, **more: object) -> Markup:
            return h(
                "button.nd-button", label, act="step", arg=way, data_repeat=True, aria_disabled=spent, **more
            )

        missed = swatch("missed", words("review.missed", n=len(self._missed)))
        return slider, h(
            "div.nd-review-steps",
            button("back", "←", spent=not self.flips, aria_label=words("review.back")),
            button("on", "→", spent=self.flips == last, aria_label=words("review.on"), data_focus=True),
            button("missed", missed, spent=not self._missed),
        )

    def _told(self) -> Markup:
        words, step = self._words, self._step
        if step is None:
            return h("div.nd-review-told", h("p", words("review.begin")), role="status")
        flip = words("review.flip", flip=self.flips, flips=len(self.account.steps))
        name, face = self._names[step.shown.player], self._face(step.shown.tile)[1]
        parts = ((f"play-{step.shown.player}", step.play), ("luck", step.luck))
        is_free = step.partner is not None and not step.play and len(self._names) == 1
        changes = (swatch(kind, f"{self._label(kind)} {_signed(change)}") for kind, change in parts if change)
        return h(
            "div.nd-review-told",
            h("p", h("b", flip), " ", words("review.turned", name=name, face=face)),
            step.partner is not None and h("p.nd-review-missed", words("review.partner")),
            is_free and h("p", words("review.free")),
            h("p", changes),
            role="status",
        )

    # Luck and play

    def _label(self, kind: str) -> str:
        if kind == "luck":
            return self._words("review.luck")
        if len(self._names) == 1:
            return self._words("review.play")
        return self._words("review.play-of", name=self._names[int(kind[-1])])

    def _sum(self) -> Content:
        words, account = self._words, self.account
        parts = {"luck": account.luck} | {f"play-{s}": account.play(s) for s in range(len(self._names))}
        # The running totals are rounded, and not the parts, so that the figures as shown add up too.
        totals = [round(total, 3) for total in accumulate(parts.values(), initial=account.chances[0])]
        is_over = self._game(len(account.steps)).is_over
        terms = (
            (percent(totals[0], 3), words("review.start")),
            *(
                (_signed(after - before), swatch(kind, self._label(kind)))
                for kind, (before, after) in zip(parts, pairwise(totals), strict=True)
            ),
            (f"= {percent(totals[-1], 3)}", words("review.result" if is_over else "review.now")),
        )
        return (
            h("div.nd-terms", (h("p", h("b", figure), " ", h("span", label)) for figure, label in terms)),
            h("p", words("review.explained")),
        )


def _signed(change: Fraction) -> str:
    """In percentage points."""
    return f"{'−' if change < 0 else '+'}{fixed(abs(100 * change), 1)}"
