"""The class's two charts as PNG, for the page and for the command. matplotlib is loaded only to draw one."""

from collections.abc import Mapping, Sequence

from numdino import exact
from numdino.engine import Rules
from numdino.results.findings import memory_for


def games_picture(counts: Sequence[int], rules: Rules, *, against: str, with_mean: bool) -> bytes:
    """`against` is a name for `memory_for`, or "" for no exact chances."""
    from numdino.charts import render
    from numdino.charts.class_games import class_games

    solo = exact.solo(memory_for(against, counts, rules), rules=rules) if against else None
    return render(class_games(counts, rules, solo=solo, with_mean=with_mean))


def counting_picture(answers: Mapping[tuple[int, int], int]) -> bytes:
    from numdino.charts import render
    from numdino.charts.class_counting import class_counting

    return render(class_counting(answers))
