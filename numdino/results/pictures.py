"""The class's charts as PNG, for the page and for the command. matplotlib is loaded only to paint one."""

from collections.abc import Mapping, Sequence
from textwrap import fill

from numdino import exact
from numdino.engine import Rules
from numdino.exercises.writing import fixed
from numdino.language import _
from numdino.results import findings
from numdino.results.class_charts import LOOKS, Chart, counting_chart, games_chart


def games_picture(counts: Sequence[int], rules: Rules, *, against: str, with_mean: bool) -> bytes:
    """`against` is a name for `memory_for`, or "" for no exact chances."""
    solo = exact.solo(findings.memory_for(against, counts, rules), rules=rules) if against else None
    caption = (
        _("The expected games are for a memory of {memory}.", memory=fixed(solo.memory, 2)) if solo else ""
    )
    chart = games_chart(counts, solo=solo, with_mean=with_mean)
    return _png(chart, _("Pairs that the class found"), findings.games_title(sum(counts), rules), caption)


def counting_picture(answers: Mapping[tuple[int, int], int]) -> bytes:
    chart, wrong = counting_chart(answers), sum(times for (n, said), times in answers.items() if n != said)
    subtitle = _("First answers: {total}. Wrong: {wrong}.", total=sum(answers.values()), wrong=wrong)
    return _png(chart, _("Which numbers get confused?"), subtitle, chart.description)


def _png(chart: Chart, title: str, subtitle: str, caption: str) -> bytes:
    from matplotlib.patches import Rectangle

    from numdino.charts.canvas import INK, MARGIN, frame, render

    height = 1.2 + min(4.4, max(2.6, 0.24 * chart.rows))
    figure, axes = frame(title, subtitle, height=height, left=MARGIN, right=MARGIN, bottom=0.48)
    axes.set_axis_off()
    figure.text(0.03, 0.1 / height, fill(caption, 70), size=8.5, color=INK, va="bottom")
    longest = max(len(text) for row in chart.table for text in row[1:])
    size = min(10, 380 / chart.columns / max(longest, 2))
    for box in chart.boxes:
        look = LOOKS[box.look]
        axes.add_artist(Rectangle(box[1:3], box.width, box.height, fc=look.fill, ec=look.edge, lw=0.8))
        if box.text:
            x, y, weight = box.left + box.width / 2, box.bottom + box.height / 2, 400 + 300 * look.is_bold
            axes.text(x, y, box.text, ha="center", va="center", size=size, color=look.ink, weight=weight)
    return render(figure)
