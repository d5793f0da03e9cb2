"""What is drawn around and over the tiles: the seats, the question and the end screen."""

from dataclasses import dataclass
from math import ceil

from numdino.art import BADGES
from numdino.art.tiles import board_columns
from numdino.engine import Tile
from numdino.widgets.base.child_view import confetti, cover
from numdino.widgets.base.markup import Content, Markup, h, numeral, pic
from numdino.widgets.base.tap_counter import TapCounter, ten_frame
from numdino.widgets.play.session import GameSession
from numdino.widgets.play.tile_grid import shape_classes
from numdino.words import Words

_ROW_BADGES = BADGES[-5:]


def stack(tiles: int, *, dinosaurs: int = 0, **attributes: object) -> Markup:
    """A pile from the side. Its top `dinosaurs` are dinosaur tiles."""
    slabs = (h("i", classes={"nd-dino-slab": slab >= tiles - dinosaurs}) for slab in range(tiles))
    return h("span.nd-stack", slabs, aria_hidden=True, **attributes)


def small_face(tile: Tile, kind: str) -> Markup:
    picture = f"nd-p-{tile.number}" if tile.is_numeral else f"nd-p-{kind}.nd-face-{tile.number}"
    return h(f"span.nd-card.{picture}", aria_hidden=True)


@dataclass
class GameScene:
    session: GameSession
    words: Words
    projector: bool = False
    show_memory: bool = False

    def name(self, seat: int) -> str:
        sitter = self.session.settings.seats[seat]
        animal = self.words(f"name.{sitter.badge}")
        is_team = self.projector and not self.session.is_computer(seat)
        return sitter.name.strip() or (self.words("name.team", name=animal) if is_team else animal)

    def face(self, tile: Tile) -> str:
        if tile.is_dinosaur:
            return self.words("tile.dinosaur")
        if tile.is_numeral:
            return self.words("tile.numeral", number=tile.number)
        return self.words(f"things.{self.session.kind(tile)}", n=tile.number)

    @property
    def remembered(self) -> dict[int, Tile]:
        if not (self.show_memory and self.session.computer):
            return {}
        known, up = self.session.shown.view.known, self.session.face_up
        return {at: known[at] for at in self.session.computer.remembered if at in known and at not in up}

    def tile_names(self) -> list[str]:
        words, size = self.words, self.session.game.rules.size
        up, down, remembered = self.session.face_up, self.session.shown.view.face_down, self.remembered
        face_down, gone, columns = words("tile.down"), words("tile.gone"), board_columns(size)
        names = []
        for position in range(size):
            state = self.face(up[position]) if position in up else face_down if position in down else gone
            if position in remembered:
                computer = self.name(self.session.game.players - 1)
                state += ". " + words("tile.remembered", name=computer, face=self.face(remembered[position]))
            row, column = divmod(position, columns)
            names.append(f"{words('tile.place', row=row + 1, column=column + 1)}: {state}")
        return names

    def _sitters(self) -> list[tuple[str, str, int]]:
        """Badge, name and pile of everyone at the table; alone, that includes the dinosaur."""
        game = self.session.shown
        sitters = [(s.badge, self.name(i), game.piles[i]) for i, s in enumerate(self.session.settings.seats)]
        if game.players == 1 and game.rules.dinosaurs:
            sitters.append(("dino", self.words("name.dino"), game.dinosaur_pile))
        return sitters

    def _figure(self, holder: int | str) -> Markup:
        label = self.words("game.figure")
        return h("span.nd-figure", pic("dino"), data_holder=holder, role="img", aria_label=label)

    def free_figure(self) -> Content:
        game = self.session.game
        return (
            game.players > 1 and game.rules.dinosaurs > 0 and game.figure is None and self._figure("nobody")
        )

    def _pile(self, seat: int, pile: int, **attributes: object) -> Content:
        is_dinosaur = seat == self.session.game.players
        return (
            stack(pile, dinosaurs=pile if is_dinosaur else pile % 2, **attributes),
            h("b.nd-height", pile, aria_hidden=True),
            h("span.nd-unseen", self.words("game.pile", n=pile)),
        )

    def seats(self) -> Markup:
        shown, sitters = self.session.shown, self._sitters()
        return h(
            "ul.nd-seats",
            (
                h(
                    "li.nd-seat",
                    pic(badge, "nd-avatar"),
                    h("span.nd-name", name),
                    self._pile(seat, pile, data_pile=seat),
                    seat == self.session.game.figure and self._figure(seat),
                    aria_current=seat == shown.player and not shown.is_over,
                )
                for seat, (badge, name, pile) in enumerate(sitters)
            ),
            data_seats=len(sitters),
            style=f"--nd-highest:{max(2 * shown.rules.pairs + 1, 9)}",
        )

    def overlay(self) -> Content:
        """Row and column labels, and what the computer remembers, laid over the tiles and never in them."""
        remembered, size = self.remembered, self.session.game.rules.size
        if not (remembered or self.projector):
            return None
        columns = board_columns(size)
        cells = [
            h(
                "span.nd-cell",
                (tile := remembered.get(at)) is not None and small_face(tile, self.session.kind(tile)),
            )
            for at in range(size)
        ]
        labels = self.projector and (
            h("div.nd-column-labels", (h("b", column + 1) for column in range(columns))),
            h(
                "div.nd-row-labels",
                (h("b", pic(_ROW_BADGES[r]), "ABCDE"[r]) for r in range(ceil(size / columns))),
            ),
        )
        return h(
            ".".join(("div.nd-overlay.nd-stage", *shape_classes(size))),
            h("div.nd-grid", cells, labels or None),
            classes={"nd-labelled": self.projector},
            aria_hidden=True,
        )

    def question(self, number: int, counter: TapCounter, status: str, *, verdict: bool | None) -> Markup:
        """`verdict` is whether the two match, once the child has said so."""
        words = self.words
        sign = h("b.nd-sign", "?") if verdict is None else pic("equal" if verdict else "unequal", "nd-sign")
        beneath = counter.hint == "frame" and ten_frame(wanted=number)
        card = h(
            "div.nd-big-numeral",
            numeral(number),
            beneath,
            role="img",
            aria_label=words("tile.numeral", number=number),
        )
        buttons = (
            h(
                f"button.nd-go.nd-{answer}",
                pic(answer),
                h("span", words(f"ask.{answer}")),
                act="answer",
                arg=answer,
                data_focus=answer == "yes",
                classes={"nd-faded": verdict is not None and verdict != (answer == "yes")},
            )
            for answer in ("yes", "no")
        )
        return cover(
            "ask",
            words("game.look"),
            h("p.nd-prompt", status),
            h(
                "div.nd-two",
                card,
                sign,
                counter.render(words, point=verdict is None),
                classes={"nd-glad": verdict},
            ),
            h("div.nd-answers", buttons),
        )

    def verdict(self) -> str:
        game, words = self.session.game, self.words
        if game.winners:
            return words(
                "end.winners", n=len(game.winners), names=words.listed([*map(self.name, game.winners)])
            )
        return words("end.dinosaur" if game.dinosaur_won else "end.draw")

    def result(self) -> Markup:
        game, words, sitters = self.session.game, self.words, self._sitters()
        winners = (1,) if game.dinosaur_won else game.winners or ()
        columns = (
            h(
                "li",
                h("span.nd-tower", self._pile(seat, pile), seat == game.figure and pic("dino", "nd-prize")),
                h("span.nd-head-of", seat in winners and pic("crown", "nd-crown"), pic(badge, "nd-avatar")),
                h("span.nd-name", name),
                classes={"nd-winner": seat in winners},
            )
            for seat, (badge, name, pile) in enumerate(sitters)
        )
        return cover(
            "result",
            self.verdict(),
            confetti(),
            h("h2", self.verdict()),
            h("ul.nd-podium", columns, style=f"--nd-highest:{max(6, *(pile for *_, pile in sitters))}"),
            game.figure is not None and h("p", words("end.figure", name=self.name(game.figure))),
            h("button.nd-go", pic("again"), words("again"), act="again", data_focus=True),
        )
