"""Which numbers a class confuses."""

from collections.abc import Mapping

from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from numdino.charts import marks
from numdino.charts.canvas import DARK_ORANGE, INK, MINT, MIST, PEACH, frame, styled, x_axis, y_axis
from numdino.exercises.writing import counted


@styled
def class_counting(answers: Mapping[tuple[int, int], int]) -> Figure:
    """`answers` maps (the number, the first answer) to how often that happened."""
    if not answers:
        raise ValueError("answers must hold at least one answer")
    numbers = range(1, max(3, *(number for number, _ in answers)) + 1)
    said = [answer for _, answer in answers]
    replies = range(min(1, *said), max(numbers[-1], *said) + 1)
    wrong = {place: times for place, times in answers.items() if place[0] != place[1]}
    worst, total = max(wrong.values(), default=0), sum(answers.values())
    keys = [("framed: right.  Dark: the commonest slips.", INK)]
    figure, axes = frame(
        "Which numbers get confused?",
        f"{counted(total, 'first answer')}, {sum(wrong.values()):,} of them wrong",
        height=4.4,
        below=marks.room_for(keys),
    )
    axes.set(xlim=(replies[0] - 0.5, replies[-1] + 0.5), ylim=(0.5, numbers[-1] + 0.5))
    x_axis(axes, "The child's answer", replies, [str(reply) for reply in replies])
    y_axis(axes, "Things to count", numbers, [str(number) for number in numbers])
    axes.tick_params(axis="y", gridOn=False)
    squares, fills, edges = [], [], []
    for number in numbers:
        for reply in replies:
            times = answers.get((number, reply), 0)
            is_dark = times > 1 and reply != number and 3 * times >= 2 * worst
            corners = ((-0.45, -0.45), (-0.45, 0.45), (0.45, 0.45), (0.45, -0.45))
            squares.append([(reply + x, number + y) for x, y in corners])
            fills.append(
                "white" if not times else MINT if reply == number else DARK_ORANGE if is_dark else PEACH
            )
            edges.append(INK if reply == number else MIST)
            if times:
                size = min(10.5, 10.5 * 3 / len(replies) / marks.width_of(str(times), bold=True))
                colour = "white" if is_dark else INK
                marks.label(axes, str(times), reply, number, size=size, color=colour, weight="bold")
    axes.add_collection(PolyCollection(squares, facecolors=fills, edgecolors=edges), autolim=False)
    marks.keys(axes, keys)
    slips = sorted(wrong.items(), key=lambda slip: (-slip[1], slip[0]))[:8]
    listed = "; ".join(f"{n} taken for {reply}, {counted(times, 'time')}" for (n, reply), times in slips)
    figure.description = f"Grid of {counted(total, 'first answer')}, by number and by answer. " + (
        f"The commonest slips: {listed}." if slips else "All were right."
    )
    return figure
