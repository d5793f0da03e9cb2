"""Tries one notebook for `numdino check`, and reports as it goes, so that a crash is named by its cell too.

Each line of standard output is JSON: ["cell", number], ["fault", text], ["lesson", name] or ["done", ""].
"""

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from numdino.language import in_language
from numdino.players.guard import explain
from numdino.widgets.course.chart import ChartPart
from numdino.widgets.course.lesson import Lesson
from numdino.widgets.course.part import GROUPS, Part
from numdino.widgets.course.question import QuestionPart
from numdino.widgets.course.run_notebook import cell_runs, private_output


def reports(path: Path, draws: int) -> Iterator[tuple[str, object]]:
    cell_of: dict[Part, int] = {}
    for number, run in cell_runs(path):
        yield "cell", number
        if error := run():
            yield "fault", f"it stops with {error}"
            break
        for group in GROUPS.values():
            cell_of |= {part: number for part in group.parts if part not in cell_of}
    # As on a page, every cell has run before a question is drawn for a pupil, or a chart is shown.
    for part, number in cell_of.items():
        yield "cell", number
        if fault := _fault_of(part, draws):
            yield "fault", fault
    yield from (("lesson", group.name) for group in GROUPS.values() if isinstance(group, Lesson))
    yield "done", ""


def _fault_of(part: Part, draws: int) -> str:
    if isinstance(part, ChartPart):
        try:
            from numdino import charts

            charts.render(part.figure())
        except Exception as error:  # An author's function can fail in any way.
            return f"its chart stops with {explain(error)}"
    if isinstance(part, QuestionPart):
        with in_language(part.lang):
            return part.fault(draws)
    return ""


if __name__ == "__main__":
    with private_output() as output:
        for report in reports(Path(sys.argv[1]), int(sys.argv[2])):
            output.write(json.dumps(report).encode() + b"\n")
            output.flush()
    os._exit(0)  # without waiting for a thread that the notebook started
