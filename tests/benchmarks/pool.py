"""How `numdino pool` grows with its rows, and how soon it refuses. Run: python -m tests.benchmarks.pool

Times are this process's CPU time, each the best of several rounds.
"""

import argparse
import csv
import sys
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from io import StringIO
from pathlib import Path

from numdino.app import cli
from numdino.results.grids import MOST_BYTES, MOST_ROWS
from tests.benchmarks.baseline import compare
from tests.benchmarks.maths import best_times
from tests.results.helpers import workbook
from tests.serving import REPOSITORY


def typed(path, rows):
    path.write_text("pupil,pairs\n" + "".join(f"Pupil {row},{row % 11}\n" for row in range(rows)))


def downloads(path, rows):
    header, game = (REPOSITORY / "tests/samples/results-v1.csv").read_text("utf-8-sig").splitlines()[:2]
    game_id = next(csv.DictReader([header, game]))["game_id"]
    path.write_text("\n".join([header, *(game.replace(game_id, f"g{row:012x}") for row in range(rows))]))


def book(path, rows):
    path.write_bytes(workbook([["pupil", "pairs"], *([f"Pupil {n}", str(n % 11)] for n in range(rows))]))


def pool(path, expected):
    with redirect_stdout(output := StringIO()), redirect_stderr(output):
        cli.main(["pool", str(path)])
    if expected not in output.getvalue():
        sys.exit(f"{path.name} did not give {expected!r}:\n{output.getvalue()[:500]}")


def main():
    kinds = {"typed.csv": (typed, 9_000), "downloads.csv": (downloads, 6_000), "book.xlsx": (book, 4_000)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shrink", type=int, default=1, help="divide the rows by this")
    shrink = parser.parse_args().shrink
    kinds = {name: (write, rows // shrink) for name, (write, rows) in kinds.items()}
    largest = 10 * kinds["typed.csv"][1]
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

    print("Beside a tenth of the rows:")
    met = [
        compare(
            f"{name}, {10 * rows:,} rows",
            1000 * seconds[name, 10 * rows],
            1000 * seconds[name, rows],
            "ms",
            12,
        )
        for name, (_, rows) in kinds.items()
    ]
    print(f"Refused, beside {largest:,} rows pooled:")
    met += [
        compare(name, 1000 * seconds[name], 1000 * seconds["typed.csv", largest], "ms", 0.5)
        for name in ("too many rows", "too many bytes")
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
