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
from numdino.widgets.base.markup import Content, Markup, h, join
from numdino.widgets.review.plot import Point, area, lines, mark, plot, swatch
from numdino.words import Words

MINDS = ("forget", "remember")
FEWEST_TURNS = 10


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

    def render(self, game: Game, lang: str) -> Markup:
        words, view, turns = Words(lang, "odds"), game.view, self._turns(game)
        if game.is_over:
            means = {mind: sum(getattr(turn, mind) for turn in turns) / len(turns) for mind in MINDS}
            cards = (_card(words, mind, mean) for mind, mean in means.items())
            return join(
                h("p.nd-odds-topic", words("odds.mean")), h("div.nd-minds", cards), _lines(words, turns, None)
            )
        chances = _chances(view)
        return join(
            h(
                "div.nd-odds-now",
                h("p.nd-odds-topic", words("odds.turn" if view.first is None else "odds.flip")),
                h("div.nd-minds", (_card(words, mind, now.pair, now) for mind, now in chances.items())),
            ),
            _lines(words, turns, None if view.first is None else _turn(view)),
            h("div.nd-reasons", (h("p", swatch(mind, ""), why) for mind, why in _reasons(words, view))),
            _table(words, chances),
        )


def _card(words: Words, mind: str, pair: Fraction | float, chances: exact.Chances | None = None) -> Markup:
    parts = chances._asdict() if chances else {}
    bar = (h(f"i.nd-ends-{name}", style=f"width:{float(share):.2%}") for name, share in parts.items())
    return h(
        f"div.nd-mind.nd-mind-{mind}",
        h("span", words(f"odds.{mind}")),
        h("p", h("b", percent(pair, 2)), swatch(mind, "")),
        chances and h("div.nd-ends", bar, aria_hidden=True),
    )


def _lines(words: Words, turns: list[TurnOdds], second_flip: TurnOdds | None) -> Markup:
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
    description = words(
        "odds.lines",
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
                mark("tick", (0, 0), words("odds.first-turn")),
                (mark("tick", (across(turn), 0), turn) for turn in range(step, last + 1, step)),
            ),
            mark("remember", remember[-1]),
            mark("forget", forget[-1]),
        ),
    )


def _reasons(words: Words, view: View) -> list[tuple[str, str]]:
    """Where each of the two numbers comes from."""
    table, down = table_of(view, view.known), len(view.face_down)
    if not view.pairs_left:
        return [("forget", words("why.any", n=down)), ("remember", words("why.only-dinosaurs"))]
    if table.first is Flip.PAIRED:
        remember = words("why.partner-seen")
    elif table.first is Flip.SINGLE:
        remember = words("why.partner-unseen", n=table.unseen)
    elif table.known:
        remember = words("why.pair-seen", n=table.known)
    elif table.half:
        remember = words("why.halves", n=table.half, unseen=table.unseen)
        if lucky := exact.next_turn(view, remembering=True).pair - Fraction(table.half, table.unseen):
            remember += " " + words("why.or-luck", chance=percent(lucky, 2))
    else:
        remember = words("why.nothing")
    forget = words("why.any" if view.first is None else "why.partner", n=down)
    return [("forget", forget), ("remember", remember)]


def _table(words: Words, chances: dict[str, exact.Chances]) -> Markup:
    heads = (
        h("th", h(f"i.nd-ends-{name}"), words(f"odds.{name}"), scope="col") for name in exact.Chances._fields
    )
    rows = (
        h("tr", h("th", words(f"odds.{mind}"), scope="row"), (h("td", str(chance)) for chance in row))
        for mind, row in chances.items()
    )
    return h("table.nd-ends-table", h("thead", h("tr", h("td"), heads)), h("tbody", rows))


def pairs_found(game: Game, lang: str) -> Content:
    """Where a finished one-child game lies among those of the two players."""
    words, found = Words(lang, "odds"), game.piles[0] // 2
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
        h("p.nd-odds-topic", words("found.title")),
        h("div.nd-found", columns, aria_hidden=True),
        h(
            "p.nd-found-told",
            words("found.yours", n=found),
            " ",
            found > 0 and words("found.as-many", **as_many),
        ),
    )
