"""The class's games and counting, drawn in HTML: quick enough to follow a live class, with no matplotlib."""

from collections.abc import Mapping, Sequence

from numdino.exact import Solo
from numdino.exercises.writing import counted
from numdino.widgets.base.markup import Markup, h

_LOWEST_TOP = 6  # games: the first few should not fill the chart
_MOST_BLOCKS = 60  # in a column. Past that they are too thin to see, and a column is one bar.


def games_chart(counts: Sequence[int], *, solo: Solo | None, with_mean: bool) -> Markup:
    """A block for each game. A new one drops onto its column."""
    total = sum(counts)
    expected = [total * float(chance) for chance in solo.pair_chances] if solo else []
    top = max(_LOWEST_TOP, *counts, *expected)

    def column(pairs: int, count: int) -> Markup:
        sizes = [1] * count if top <= _MOST_BLOCKS else [count]
        blocks = (h("i.nd-t-block", key=n, style=f"height:{size / top:.3%}") for n, size in enumerate(sizes))
        mark = bool(solo) and h("i.nd-t-expected", style=f"bottom:{expected[pairs] / top:.2%}")
        return h("div.nd-t-column", h("div.nd-t-pile", blocks), mark, key=pairs)

    mean = sum(pairs * count for pairs, count in enumerate(counts)) / max(total, 1)
    line = h("div.nd-t-mean", h("b", f"mean {mean:.1f}"), style=f"left:{(mean + 0.5) / len(counts):.2%}")
    label = f"Chart of the pairs found in {counted(total, 'game')}. The table below it has the numbers."
    columns = (column(pairs, count) for pairs, count in enumerate(counts))
    rows = (
        h("tr", h("th", "Pairs", scope="row"), (h("th", n, scope="col") for n in range(len(counts)))),
        h("tr.nd-t-counts", h("th", "Games", scope="row"), (h("td", count) for count in counts)),
        bool(solo)
        and h(
            "tr.nd-t-exact",
            h("th", h("i.nd-t-expected"), "Expected", scope="row"),
            (h("td", f"{games:.{int(top < 100)}f}") for games in expected),
        ),
    )
    return h(
        "div.nd-t-games-chart",
        h("div.nd-t-plot", columns, with_mean and total > 0 and line, role="img", aria_label=label),
        h("table", rows, aria_label="Games by pairs found"),
    )


def counting_chart(answers: Mapping[tuple[int, int], int]) -> Markup:
    """`answers` maps (the number, the first answer) to how often that happened."""
    numbers = range(1, max(3, *(number for number, _ in answers)) + 1)
    said = [answer for _, answer in answers]
    replies = range(min(1, *said), max(numbers[-1], *said) + 1)
    worst = max((times for (number, reply), times in answers.items() if number != reply), default=0)

    def square(number: int, reply: int) -> Markup:
        times = answers.get((number, reply), 0)
        is_slip = times > 0 and reply != number
        kinds = {
            "right": reply == number,
            "slip": is_slip,
            "common": is_slip and 3 * times >= max(2 * worst, 4),
        }
        return h("td", times or "", classes={f"nd-t-{kind}": applies for kind, applies in kinds.items()})

    return h(
        "table.nd-t-counting-chart",
        h("caption", "Down: the number. Across: the first answer. Framed: right."),
        h("tr", h("td"), (h("th", reply, scope="col") for reply in replies)),
        (h("tr", h("th", n, scope="row"), (square(n, reply) for reply in replies)) for n in numbers),
    )
