"""The sample space of the first turn."""

from fractions import Fraction
from itertools import permutations

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from numdino.charts import marks
from numdino.charts.canvas import GREEN, INK, MIST, PEACH, PURPLE, WIDTH, frame, styled
from numdino.engine import Rules
from numdino.engine.rules import PRINTED
from numdino.exact.checks import Chance, board_within, checked_chance
from numdino.exercises.writing import board, fixed, percent, written
from numdino.language import N_, _
from numdino.words.names import OUTCOMES

MOST_PAIRS, MOST_DINOSAURS = 15, 8
SIDE = 3.6  # inches
# Each outcome has a fill, and a sign for readers who cannot tell the fills apart.
LOOKS = {"pair": (GREEN, "o", "white"), "dinosaur": (PEACH, "^", INK), "miss": (MIST, "", INK)}
_SIDES = {"numerals": N_("numerals"), "quantities": N_("quantities"), "dinosaurs": N_("dinosaurs")}


@styled
def sample_space(*, rules: Rules = PRINTED, prediction: Chance | None = None) -> Figure:
    """A grid with a square for each first and second tile, all equally likely.

    `rules`: the board, of up to 15 pairs and 8 dinosaurs.
    `prediction`: a guess at the chance of a pair, to mark.

    >>> figure = charts.sample_space(rules=Rules(pairs=2, dinosaurs=1))
    >>> "a pair in 4 of 20 squares" in charts.alt_text(figure)
    True
    """
    rules = board_within(rules, MOST_PAIRS, MOST_DINOSAURS, "charts.sample_space")
    guess = None if prediction is None else checked_chance("prediction", prediction)
    tiles, size = rules.tiles, rules.size
    squares: dict[str, list[tuple[float, float]]] = {name: [] for name in LOOKS}
    # After a dinosaur nobody turns the second tile, but picking one anyway keeps the squares equally likely.
    for first, second in permutations(range(size), 2):
        one, other = tiles[first], tiles[second]
        name = (
            "dinosaur" if one.is_dinosaur or other.is_dinosaur else "pair" if one.matches(other) else "miss"
        )
        squares[name].append((second, first))
    ways = size * (size - 1)

    lines = 3 + (guess is not None)
    top, bottom = 1.2, 0.16 + 0.26 * lines
    figure, axes = frame(
        _("Every way to pick two tiles"),
        _("{ways} equally likely squares", ways=f"{size} × {size - 1} = {fixed(ways)}"),
        height=top + SIDE + bottom,
        left=0.75,
        right=WIDTH - SIDE - 0.75,
        top=top,
        bottom=bottom,
    )
    axes.set(xlim=(-0.5, size - 0.5), ylim=(size - 0.5, -0.5))
    axes.set_axis_off()
    _name_the_tiles(axes, rules)

    told = []
    per_inch = size / SIDE
    for line, (name, places) in enumerate(squares.items()):
        _squares(axes, name, places, 1, SIDE / size)
        y = size - 0.5 + (0.24 + 0.26 * line) * per_inch
        _squares(axes, name, [(-0.5 + 0.1 * per_inch, y)], 0.2 * per_inch, 0.2)
        outcome, count = _(OUTCOMES[name]), _("{count} of {ways}", count=len(places), ways=fixed(ways))
        chance = written(Fraction(len(places), ways), as_chance=True)
        marks.label(axes, outcome, -0.5, y, 20, ha="left", weight="bold")
        marks.label(axes, count, -0.5, y, 158, ha="right")
        marks.label(axes, chance, size - 0.5, y, ha="right")
        told.append(_("{outcome} in {count} squares ({chance})", outcome=outcome, count=count, chance=chance))
    figure.description = _(
        "Grid of the first turn with {board}: a row for each first tile and a column for "
        "each second tile. No tile can be picked twice. The turn ends with {outcomes}.",
        board=board(rules),
        outcomes=", ".join(told),
    )
    if guess is not None:
        y = size - 0.5 + (0.24 + 0.26 * 3) * per_inch
        marks.prediction(axes, -0.5 + 0.1 * per_inch, y)
        marks.label(axes, _("your prediction for a pair"), -0.5, y, 20, ha="left", color=PURPLE)
        marks.label(axes, percent(guess), size - 0.5, y, ha="right", color=PURPLE)
        figure.description += " " + _("You predicted {guess} for a pair.", guess=percent(guess))
    return figure


def _squares(axes: Axes, name: str, places: list[tuple[float, float]], side: float, inches: float) -> None:
    fill, sign, ink = LOOKS[name]
    r = side * 0.45
    corners = [[(x - r, y - r), (x + r, y - r), (x + r, y + r), (x - r, y + r)] for x, y in places]
    squares = PolyCollection(corners, facecolors=fill, linewidths=0, clip_on=False, snap=False)
    axes.add_collection(squares, autolim=False)
    if sign and places:
        across, down = zip(*places, strict=True)
        size = min(inches * 72 * 0.42, 15)
        axes.plot(across, down, sign, color=ink, markersize=size, markeredgewidth=0, clip_on=False)


def _name_the_tiles(axes: Axes, rules: Rules) -> None:
    """Each tile by name where there is room, and otherwise each kind of tile."""
    middle, edge = (rules.size - 1) / 2, -0.5
    marks.label(axes, _("Second tile"), middle, edge, dy=28, size=11, weight="bold")
    marks.label(axes, _("First tile"), edge, middle, -38, size=11, weight="bold", rotation=90, va="center")
    kinds = ("numerals", rules.pairs), ("quantities", rules.pairs), ("dinosaurs", rules.dinosaurs)
    start = 0
    spots: list[tuple[float, str]]
    for name, count in kinds:
        if rules.size <= 9:
            spots = [(start + index, _picture(name, index + 1)) for index in range(count)]
        else:
            text = _(_SIDES[name]) if count / rules.size > 0.18 else _(_SIDES[name])[0].upper()
            spots = [(start + (count - 1) / 2, text)] if count else []
            line = (start - 0.4, start + count - 0.6) if count else ()
            beyond = [edge - rules.size * 0.012] * len(line)
            axes.plot(line, beyond, beyond, line, color=INK, linewidth=1, clip_on=False)
        for place, text in spots:
            size = 15 if rules.size <= 6 else 10.5
            marks.label(axes, text, place, edge, dy=11, size=size)
            if len(text) > 4:
                marks.label(axes, text, edge, place, -12, rotation=90, va="center")
            else:
                marks.label(axes, text, edge, place, -6, ha="right", size=size)
        start += count


def _picture(kind: str, number: int) -> str:
    return {"numerals": str(number), "quantities": "•" * number, "dinosaurs": "D"}[kind]
