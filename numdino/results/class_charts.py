"""The class's two charts, laid out once as boxes. The page paints them in HTML, and `pictures` as PNG."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from numdino.exact import Solo
from numdino.exercises.writing import fixed
from numdino.language import _, ngettext

_LOWEST_TOP = 6  # games: the first few should not fill the chart
_MOST_BLOCKS = 60  # in a column. Past that they are too thin to see, and a column is one bar.
_INK, _GREEN, _ORANGE = "#2b2a4c", "#146652", "#a8480c"


class Look(NamedTuple):
    ink: str = _INK
    fill: str = "none"
    edge: str = "none"
    is_bold: bool = True


LOOKS = {
    "label": Look(),
    "note": Look(is_bold=False),
    "count": Look(_GREEN),
    "mean": Look(_ORANGE),
    "mean-line": Look(fill=_ORANGE),
    "axis": Look(fill=_INK),
    "block": Look(fill="#45a98d", edge="#ffffff"),
    "expected": Look(),
    "unused": Look(fill="#ffffff", edge="#eee9dc"),
    "right": Look(fill="#d5efe6", edge=_INK),
    "slip": Look(fill="#ffe0c0", edge="#ffe0c0"),
    "common": Look("#ffffff", _ORANGE, _ORANGE),
}


class Box(NamedTuple):
    """In fractions of the chart, from its lower left corner. The text is centred, and may stick out."""

    look: str
    left: float
    bottom: float
    width: float
    height: float
    text: str = ""
    key: str = ""
    """The same for the same box at the next update, so that the page can move it."""


class Chart(NamedTuple):
    boxes: list[Box]
    columns: int
    rows: int
    """How many lines of text fit above each other."""
    description: str
    table: list[list[str]]
    """The same numbers, for a screen reader."""


def games_chart(counts: Sequence[int], *, solo: Solo | None, with_mean: bool) -> Chart:
    """A block for each game. Entry n of `counts` is how many games ended with n pairs."""
    total = sum(counts)
    expected = [total * float(chance) for chance in solo.pair_chances] if solo else []
    top = max(_LOWEST_TOP, *counts, *expected)
    table = [[_("Pairs"), *map(str, range(len(counts)))], [_("Games"), *map(str, counts)]]
    if solo:
        table.append([_("● Expected"), *(fixed(games, int(top < 100)) for games in expected)])
    left, line = 0.21, 0.085
    width, floor = (1 - left) / len(counts), len(table) * line + 0.01
    game = (1 - line - floor) / top
    boxes = [Box("axis", left, floor - 0.006, 1 - left, 0.006, key="axis")]
    for row, (heading, *cells) in enumerate(table):
        look, bottom = ("label", "count", "note")[row], floor - 0.01 - (row + 1) * line
        boxes.append(Box(look, 0, bottom, left, line, heading, f"row {row}"))
        boxes += [
            Box(look, left + n * width, bottom, width, line, text, f"cell {row} {n}")
            for n, text in enumerate(cells)
        ]
    for pairs, count in enumerate(counts):
        sizes = [1] * count if top <= _MOST_BLOCKS else [count] * (count > 0)
        x = left + (pairs + 0.12) * width
        boxes += [
            Box("block", x, floor + n * game, 0.76 * width, size * game, key=f"block {pairs} {n}")
            for n, size in enumerate(sizes)
        ]
    if with_mean and total:
        mean = sum(pairs * count for pairs, count in enumerate(counts)) / total
        x, text = left + (mean + 0.5) * width, _("mean {mean}", mean=fixed(mean, 1))
        boxes.append(Box("mean-line", x - 0.002, floor, 0.004, 1 - line - floor, key="mean line"))
        boxes.append(Box("mean", min(x - 0.1, 0.8), 1 - line, 0.2, line, text, "mean"))
    boxes += [
        Box("expected", left + pairs * width, floor + games * game, width, 0, "●", f"expected {pairs}")
        for pairs, games in enumerate(expected)
    ]
    description = ngettext(
        "Chart of the pairs found in {n} game", "Chart of the pairs found in {n} games", total
    )
    return Chart(boxes, len(counts), round(1 / line), description, table)


def counting_chart(answers: Mapping[tuple[int, int], int]) -> Chart:
    """`answers` maps (the number, the first answer) to how often that happened."""
    asked, said = zip(*answers, strict=True)
    numbers = range(min(1, *asked), max(3, *asked) + 1)
    replies = range(min(numbers[0], *said), max(numbers[-1], *said) + 1)
    worst = max((times for (number, reply), times in answers.items() if number != reply), default=0)
    width, height = 1 / (len(replies) + 1), 1 / (len(numbers) + 1)

    def square(look: str, column: int, row: int, text: object) -> Box:
        x, y = (column + 0.04) * width, 1 - (row + 0.96) * height
        return Box(look, x, y, 0.92 * width, 0.92 * height, str(text), f"{column} {row}")

    boxes = [square("label", column, 0, reply) for column, reply in enumerate(replies, 1)]
    for row, number in enumerate(numbers, 1):
        boxes.append(square("label", 0, row, number))
        for column, reply in enumerate(replies, 1):
            times = answers.get((number, reply), 0)
            slip = "common" if 3 * times >= max(2 * worst, 4) else "slip" if times else "unused"
            boxes.append(square("right" if reply == number else slip, column, row, times or ""))
    table = [[_("Number"), *map(str, replies)]]
    table += [[str(n), *(str(answers.get((n, reply), 0)) for reply in replies)] for n in numbers]
    description = _(
        "Each row is a number that was asked, and each column an answer that children gave. "
        "Right answers are framed."
    )
    return Chart(boxes, len(replies) + 1, len(numbers) + 1, description, table)
