"""The chance of a pair if you forget and if you remember: now, and over the game so far."""

from fractions import Fraction
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from numdino import exact
from numdino.engine import DinosaurMet, Game, PairFound, View
from numdino.engine.replay import positions
from numdino.exact.flips import Flip, table_of
from numdino.exercises.writing import percent
from numdino.language import N_, _, ngettext
from numdino.widgets.base.markup import Content, Markup, h, join
from numdino.widgets.review.plot import Point, area, lines, mark, plot, swatch

MINDS = ("forget", "remember")
FEWEST_TURNS = 10
_LABELS = {
    "forget": N_("If you forget"),
    "remember": N_("If you remember"),
    "pair": N_("Pair"),
    "dinosaur": N_("Dinosaur"),
    "miss": N_("Miss"),
}


class TurnOdds(NamedTuple):
    """The chances of a pair as a turn began, and the picture for how it ended."""

    forget: float
    remember: float
    ending: str | None = None


def _chances(view: View) -> dict[str, exact.Chances]:
    return {mind: exact.next_turn(view, remembering=mind == "remember") for mind in MINDS}


def _turn(view: View, ending: str | None = None) -> TurnOdds:
    forget, remember = (float(chances.pair) for chances in _chances(view).values())
    return TurnOdds(forget, remember, ending)


class OddsPicture:
    """Drawn from the game alone, so it cannot fall behind. Finished turns are worked out only once."""

    def __init__(self) -> None:
        self._game: Game | None = None
        self._finished: list[TurnOdds] = []

    def _turns(self, game: Game) -> list[TurnOdds]:
        """Every turn that has begun."""
        games = positions(game)
        if self._game is None or games[min(len(self._game.history), len(games) - 1)] != self._game:
            self._finished = []
        self._game = game
        starts = [position for position in games if position.view.first is None]
        for start, end in pairwise(starts[len(self._finished) :]):
            ending = {PairFound: "star", DinosaurMet: "dino"}.get(type(end.events[1]))
            self._finished.append(_turn(start.view, ending))
        return self._finished + ([] if game.is_over else [_turn(starts[-1].view)])

    def render(self, game: Game) -> Markup:
        view, turns = game.view, self._turns(game)
        if game.is_over:
            means = {mind: sum(getattr(turn, mind) for turn in turns) / len(turns) for mind in MINDS}
            cards = (_card(mind, mean) for mind, mean in means.items())
            return join(
                h("p.nd-odds-topic", _("Chance of a pair, on average")),
                h("div.nd-minds", cards),
                _lines(turns, None),
            )
        chances = _chances(view)
        return join(
            h(
                "div.nd-odds-now",
                h(
                    "p.nd-odds-topic",
                    (
                        _("Chance of a pair this turn")
                        if view.first is None
                        else _("Chance of a pair with this tile")
                    ),
                ),
                h("div.nd-minds", (_card(mind, now.pair, now) for mind, now in chances.items())),
            ),
            _lines(turns, None if view.first is None else _turn(view)),
            h("div.nd-reasons", (h("p", swatch(mind, ""), why) for mind, why in _reasons(view))),
            _table(chances),
        )


def _card(mind: str, pair: Fraction | float, chances: exact.Chances | None = None) -> Markup:
    parts = chances._asdict() if chances else {}
    bar = (h(f"i.nd-ends-{name}", style=f"width:{float(share):.2%}") for name, share in parts.items())
    return h(
        f"div.nd-mind.nd-mind-{mind}",
        h("span", _(_LABELS[mind])),
        h("p", h("b", percent(pair, 2)), swatch(mind, "")),
        chances and h("div.nd-ends", bar, aria_hidden=True),
    )


def _lines(turns: list[TurnOdds], second_flip: TurnOdds | None) -> Markup:
    """A point for each turn. With a first tile up, the lines run half a turn on, to the second flip."""
    last = max(FEWEST_TURNS, 5 * ceil((len(turns) + 1) / 5))

    def across(turn: float) -> float:
        return (turn - 1) / (last - 1)

    placed = [(across(number), turn) for number, turn in enumerate(turns, 1)]
    if second_flip:
        placed.append((across(len(turns) + 0.5), second_flip))
    forget: list[Point] = [(x, turn.forget) for x, turn in placed]
    remember: list[Point] = [(x, turn.remember) for x, turn in placed]
    step = 5 * ceil(last / 25)
    description = _(
        "Two lines show the chance of a pair up to turn {n}. Both begin at {first}. They "
        "end at {forget} if you forget, and at {remember} if you remember.",
        n=len(turns),
        first=percent(turns[0].forget, 2),
        forget=percent(forget[-1][1], 2),
        remember=percent(remember[-1][1], 2),
    )
    return plot(
        description,
        (area("gap", remember + forget[::-1]), lines("remember", remember), lines("forget", forget)),
        (
            h("span", (mark("ending", (x, 0), picture=turn.ending) for x, turn in placed if turn.ending)),
            h(
                "span",
                mark("tick", (0, 0), _("Turn 1")),
                (mark("tick", (across(turn), 0), turn) for turn in range(step, last + 1, step)),
            ),
            mark("remember", remember[-1]),
            mark("forget", forget[-1]),
        ),
    )


def _reasons(view: View) -> list[tuple[str, str]]:
    """Where each of the two numbers comes from."""
    table, down = table_of(view, view.known), len(view.face_down)
    if not view.pairs_left:
        return [
            (
                "forget",
                ngettext("One tile lies face down.", "{n} tiles lie face down, and all look alike.", down),
            ),
            ("remember", _("Only dinosaurs are left.")),
        ]
    if table.first is Flip.PAIRED:
        remember = _("You have seen its partner. Where was it?")
    elif table.first is Flip.SINGLE:
        remember = ngettext(
            "Its partner is the one tile that you have not seen.",
            "Its partner is one of the {n} tiles that you have not seen.",
            table.unseen,
        )
    elif table.known:
        remember = ngettext(
            "You have seen both tiles of a pair. Where were they?",
            "You have seen both tiles of {n} pairs. Where were they?",
            table.known,
        )
    elif table.half:
        remember = ngettext(
            "Of the tiles that you have not seen, {n} in {unseen} matches one that you have.",
            "Of the tiles that you have not seen, {n} in {unseen} match one that you have.",
            table.half,
            unseen=table.unseen,
        )
        if lucky := exact.next_turn(view, remembering=True).pair - Fraction(table.half, table.unseen):
            remember += " " + _("A lucky second flip adds {chance}.", chance=percent(lucky, 2))
    else:
        remember = _("There is nothing to remember, so the two chances are equal.")
    forget = (
        ngettext("One tile lies face down.", "{n} tiles lie face down, and all look alike.", down)
        if view.first is None
        else ngettext(
            "Its partner is the last face-down tile.",
            "Its partner could be any of the {n} face-down tiles.",
            down,
        )
    )
    return [("forget", forget), ("remember", remember)]


def _table(chances: dict[str, exact.Chances]) -> Markup:
    heads = (h("th", h(f"i.nd-ends-{name}"), _(_LABELS[name]), scope="col") for name in exact.Chances._fields)
    rows = (
        h("tr", h("th", _(_LABELS[mind]), scope="row"), (h("td", str(chance)) for chance in row))
        for mind, row in chances.items()
    )
    return h("table.nd-ends-table", h("thead", h("tr", h("td"), heads)), h("tbody", rows))


def pairs_found(game: Game) -> Content:
    """Where a finished one-child game lies among those of the two players."""
    found = game.piles[0] // 2
    forget, remember = (exact.solo(memory, rules=game.rules).pair_chances for memory in (0.0, 1.0))
    highest = max(*forget, *remember)
    columns = (
        h(
            "span",
            (
                h(f"i.nd-mind-{mind}", style=f"height:{float(chance / highest):.1%}")
                for mind, chance in zip(MINDS, both, strict=True)
            ),
            h("b", pairs),
            classes={"nd-yours": pairs == found},
        )
        for pairs, both in enumerate(zip(forget, remember, strict=True))
    )
    as_many = {"forget": percent(sum(forget[found:]), 2), "remember": percent(sum(remember[found:]), 2)}
    return (
        h("p.nd-odds-topic", _("Pairs found in a whole game")),
        h("div.nd-found", columns, aria_hidden=True),
        h(
            "p.nd-found-told",
            ngettext("You found {n} pair.", "You found {n} pairs.", found),
            " ",
            found > 0
            and _(
                "That many or more come in {forget} of games if you forget, and in {remember} if "
                "you remember.",
                **as_many,
            ),
        ),
    )
