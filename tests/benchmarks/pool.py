"""How `numdino pool` grows with its rows, and how soon it refuses. Run: python -m tests.benchmarks.pool

Times are this process's CPU time, each the best of several rounds.
"""

import csv
import sys
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from io import StringIO
from pathlib import Path

from openpyxl import Workbook

from numdino.app import cli
from numdino.paper.grids import MOST_BYTES, MOST_ROWS
from tests.benchmarks.maths import best_times
from tests.serving import REPOSITORY


def typed(path, rows):
    path.write_text("pupil,pairs\n" + "".join(f"Pupil {row},{row % 11}\n" for row in range(rows)))


def downloads(path, rows):
    header, game = (REPOSITORY / "tests/samples/results-v1.csv").read_text("utf-8-sig").splitlines()[:2]
    game_id = next(csv.DictReader([header, game]))["game_id"]
    path.write_text("\n".join([header, *(game.replace(game_id, f"g{row:012x}") for row in range(rows))]))


def workbook(path, rows):
    book = Workbook()
    for row in [("pupil", "pairs"), *((f"Pupil {row}", row % 11) for row in range(rows))]:
        book.active.append(row)
    book.save(path)


def pool(path, expected):
    with redirect_stdout(output := StringIO()), redirect_stderr(output):
        cli.main(["pool", str(path)])
    if expected not in output.getvalue():
        sys.exit(f"{path.name} did not give {expected!r}:\n{output.getvalue()[:500]}")


def main():
    kinds = {"typed.csv": (typed, 9_000), "downloads.csv": (downloads, 6_000), "book.xlsx": (workbook, 4_000)}
    jobs = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, (write, rows) in kinds.items():
            for size in (rows, 10 * rows):
                write(path := Path(folder, f"{size}-{name}"), size)
                jobs[name, size] = partial(pool, path, f"{size:,} games")
        for name, size in (("too many rows", 2 * MOST_ROWS), ("too many bytes", MOST_BYTES // 4)):
            typed(path := Path(folder, f"{name}.csv"), size)
            jobs[name] = partial(pool, path, "limit")
        seconds = best_times(jobs)

    results = [
        (f"{name}, {10 * rows:,} rows over {rows:,}", seconds[name, 10 * rows], seconds[name, rows], 12)
        for name, (_, rows) in kinds.items()
    ] + [
        (f"{name}, refused, over 90,000 pooled", seconds[name], seconds["typed.csv", 90_000], 0.5)
        for name in ("too many rows", "too many bytes")
    ]
    for name, taken, base, most in results:
        verdict = "met" if taken / base <= most else "MISSED"
        print(f"{name:<46}{1000 * taken:8.0f} ms{taken / base:7.2f}  at most {most}: {verdict}")
    return int(any(taken / base > most for _, taken, base, most in results))


if __name__ == "__main__":
    sys.exit(main())
