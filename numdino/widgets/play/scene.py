"""What is drawn around and over the tiles: the seats, the piles and the labels."""

from dataclasses import dataclass
from math import ceil

from numdino.art import BADGES
from numdino.art.tiles import board_columns
from numdino.engine import DinosaurMet, PairFound, Tile
from numdino.language import _, colon, listed, ngettext
from numdino.widgets.base.markup import Content, Markup, h, pic
from numdino.widgets.play.session import GameSession
from numdino.widgets.play.tile_grid import shape_classes
from numdino.words.names import NAMES, THINGS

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

    projector: bool = False
    show_memory: bool = False

    def name(self, seat: int) -> str:
        player = self.session.settings.seats[seat]
        animal = _(NAMES[player.badge])
        opponent = self.session.settings.opponent
        if self.session.is_computer(seat) and opponent and opponent.memory is not None:
            return f"{animal} {opponent.memory:g}"
        is_team = self.projector and not self.session.is_computer(seat)
        return player.name.strip() or (_("Team {name}", name=animal) if is_team else animal)

    def face(self, tile: Tile) -> str:
        if tile.is_dinosaur:
            return _("a dinosaur")
        if tile.is_numeral:
            return _("the number {number}", number=tile.number)
        return ngettext(*THINGS[self.session.kind(tile)], tile.number)

    @property
    def remembered(self) -> dict[int, Tile]:
        if not (self.show_memory and self.session.computer):
            return {}
        known, up = self.session.shown.view.known, self.session.face_up
        return {at: known[at] for at in self.session.computer.remembered if at in known and at not in up}

    def tile_names(self) -> list[str]:
        size = self.session.game.rules.size
        up, down, remembered = self.session.face_up, self.session.shown.view.face_down, self.remembered
        face_down, gone, columns = _("face down"), _("empty"), board_columns(size)
        names = []
        for position in range(size):
            state = self.face(up[position]) if position in up else face_down if position in down else gone
            if position in remembered:
                computer = self.name(self.session.game.players - 1)
                state += ". " + _(
                    "{name} remembers: {face}", name=computer, face=self.face(remembered[position])
                )
            row, column = divmod(position, columns)
            where = _("Row {row}, column {column}", row=row + 1, column=column + 1)
            names.append(f"{where}{colon()}{state}")
        return names

    def players(self) -> list[tuple[str, str, int]]:
        """Badge, name and pile of everyone at the table; alone, that includes the dinosaur."""
        game = self.session.shown
        players = [(s.badge, self.name(i), game.piles[i]) for i, s in enumerate(self.session.settings.seats)]
        if game.players == 1 and game.rules.dinosaurs:
            players.append(("dino", _("Dino"), game.dinosaur_pile))
        return players

    def _figure(self, holder: int | str) -> Markup:
        label = _("The dinosaur figure")
        return h("span.nd-figure", pic("dino"), data_holder=holder, role="img", aria_label=label)

    def free_figure(self) -> Content:
        game = self.session.game
        return (
            game.players > 1 and game.rules.dinosaurs > 0 and game.figure is None and self._figure("nobody")
        )

    def pile(self, seat: int, pile: int, **attributes: object) -> Content:
        is_dinosaur = seat == self.session.game.players
        return (
            stack(pile, dinosaurs=pile if is_dinosaur else pile % 2, **attributes),
            h("b.nd-height", pile, aria_hidden=True),
            h("span.nd-unseen", ngettext("Pile: {n} tile", "Pile: {n} tiles", pile)),
        )

    def seats(self) -> Markup:
        shown, players = self.session.shown, self.players()
        return h(
            "ul.nd-seats",
            (
                h(
                    "li.nd-seat",
                    pic(badge, "nd-avatar"),
                    h("span.nd-name", name),
                    self.pile(seat, pile, data_pile=seat),
                    seat == self.session.game.figure and self._figure(seat),
                    aria_current=seat == shown.player and not shown.is_over,
                )
                for seat, (badge, name, pile) in enumerate(players)
            ),
            data_seats=len(players),
            style=f"--nd-highest:{max(2 * shown.rules.pairs + 1, 9)}",
        )

    def overlay(self, *, point: bool = False) -> Content:
        """Labels, a hand, and what the computer remembers, laid over the tiles and never in them."""
        remembered, size = self.remembered, self.session.game.rules.size
        if not (remembered or self.projector or point):
            return None
        columns = board_columns(size)
        cells = [
            h(
                "span.nd-cell",
                (tile := remembered.get(at)) is not None and small_face(tile, self.session.kind(tile)),
                point and at == 0 and pic("hand", "nd-tile-hand"),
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

    def winners(self) -> tuple[int, ...]:
        """Their places in `players`."""
        game = self.session.game
        return (1,) if game.dinosaur_won else game.winners or ()

    def verdict(self) -> str:
        game = self.session.game
        if game.winners:
            return ngettext(
                "{names} wins!",
                "{names} win!",
                len(game.winners),
                names=listed([*map(self.name, game.winners)]),
            )
        return _("Dino wins this time!") if game.dinosaur_won else _("A draw: both piles are the same!")

    def cue(self) -> Content:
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
        if session.game.is_over:
            winners = self.winners()
            badge = self.players()[winners[0]][0] if len(winners) == 1 else "equal"
        else:
            badge = session.settings.seats[session.shown.player].badge
        return pic(badge, "nd-cue", key=badge)
