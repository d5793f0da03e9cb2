"""The sample space of the first turn."""

from fractions import Fraction
from itertools import permutations

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from numdino.charts import marks, wording
from numdino.charts.canvas import GREEN, INK, MIST, PEACH, PURPLE, WIDTH, frame, styled
from numdino.engine import Rules
from numdino.engine.rules import PRINTED
from numdino.exact.checks import Chance, board_within, checked_chance
from numdino.exercises.course.trials import outcome

MOST_PAIRS, MOST_DINOSAURS = 15, 8
SIDE = 3.6  # inches
# Each outcome has a fill, and a sign for readers who cannot tell the fills apart.
LOOKS = {"a pair": (GREEN, "o", "white"), "a dinosaur": (PEACH, "^", INK), "a miss": (MIST, "", INK)}


@styled
def sample_space(*, rules: Rules = PRINTED, prediction: Chance | None = None) -> Figure:
    """A square for each first and second tile, all equally likely. `prediction` is a guess for a pair."""
    rules = board_within(rules, MOST_PAIRS, MOST_DINOSAURS, "charts.sample_space")
    guess = None if prediction is None else checked_chance("prediction", prediction)
    tiles, size = rules.tiles, rules.size
    squares: dict[str, list[tuple[float, float]]] = {name: [] for name in LOOKS}
    # After a dinosaur nobody turns the second tile, but picking one anyway keeps the squares equally likely.
    for first, second in permutations(range(size), 2):
        squares[f"a {outcome(tiles[first], tiles[second])}"].append((second, first))
    ways = size * (size - 1)

    lines = 3 + (guess is not None)
    top, bottom = 1.2, 0.16 + 0.26 * lines
    figure, axes = frame(
        "Every way to pick two tiles",
        f"{size} × {size - 1} = {ways} equally likely squares",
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
        count = f"{len(places)} of {ways}"
        chance = wording.fraction_and_percent(Fraction(len(places), ways))
        marks.label(axes, name, -0.5, y, 20, ha="left", weight="bold")
        marks.label(axes, count, -0.5, y, 154, ha="right")
        marks.label(axes, chance, size - 0.5, y, ha="right")
        told.append(f"{name} in {count} squares ({chance})")
    figure.description = (
        f"Grid of the first turn with {wording.board(rules)}: a row for each first tile and a column for "
        f"each second tile. No tile can be picked twice. The turn ends with {', '.join(told)}."
    )
    if guess is not None:
        y = size - 0.5 + (0.24 + 0.26 * 3) * per_inch
        marks.prediction(axes, -0.5 + 0.1 * per_inch, y)
        marks.label(axes, "your prediction for a pair", -0.5, y, 20, ha="left", color=PURPLE)
        marks.label(axes, wording.percent(guess), size - 0.5, y, ha="right", color=PURPLE)
        figure.description += f" You predicted {wording.percent(guess)} for a pair."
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
    marks.label(axes, "Second tile", middle, edge, dy=28, size=11, weight="bold")
    marks.label(axes, "First tile", edge, middle, -38, size=11, weight="bold", rotation=90, va="center")
    kinds = ("numerals", rules.pairs), ("quantities", rules.pairs), ("dinosaurs", rules.dinosaurs)
    start = 0
    spots: list[tuple[float, str]]
    for name, count in kinds:
        if rules.size <= 9:
            spots = [(start + index, _picture(name, index + 1)) for index in range(count)]
        else:
            spots = [(start + (count - 1) / 2, name if count / rules.size > 0.18 else "D")] if count else []
            line = (start - 0.4, start + count - 0.6) if count else ()
            beyond = [edge - rules.size * 0.012] * len(line)
            axes.plot(line, beyond, beyond, line, color=INK, linewidth=1, clip_on=False)
        for place, words in spots:
            size = 15 if rules.size <= 6 else 10.5
            marks.label(axes, words, place, edge, dy=11, size=size)
            if len(words) > 4:
                marks.label(axes, words, edge, place, -12, rotation=90, va="center")
            else:
                marks.label(axes, words, edge, place, -6, ha="right", size=size)
        start += count


def _picture(kind: str, number: int) -> str:
    return {"numerals": str(number), "quantities": "•" * number, "dinosaurs": "D"}[kind]
