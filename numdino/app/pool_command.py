"""`numdino pool`."""

import argparse
import io
import sys
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from numdino.app.paper_commands import check_output

if TYPE_CHECKING:
    from numdino.engine import Rules
    from numdino.results.pooling import Pool
    from numdino.results.records import FileResults
    from numdino.results.table_file import TableFile

_MOST_QUESTIONS = 20  # about one file


def add_commands(subparsers: Any) -> None:
    pooling = subparsers.add_parser("pool", help="sum up a class's results")
    pooling.add_argument("files", type=Path, nargs="+", metavar="FILE", help="downloads or typed results")
    pooling.add_argument(
        "-o",
        "--output",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="FILE.png for the chart, FILE.csv for the pooled table; may be given twice",
    )
    pooling.add_argument(
        "--pairs", type=int, metavar="N", help="the board of typed results and of the chart; default 10"
    )
    pooling.add_argument("--dinosaurs", type=int, metavar="N", help="default: half of the pairs")
    pooling.add_argument(
        "--day",
        action="append",
        metavar="DATE",
        help="count the games of this day, as 2026-12-01, or of all; may be repeated; default: the latest",
    )
    pooling.add_argument(
        "--read",
        action="append",
        nargs=2,
        default=[],
        metavar=("FILE", "WAY"),
        help="say what counts in FILE, as B, B+C, AxB, skip5 or none; an unclear table lists its ways",
    )
    pooling.set_defaults(run=_pool)


def _pool(args: argparse.Namespace) -> int:
    from numdino.engine import Rules
    from numdino.engine.checks import whole_number
    from numdino.results.records import MOST_DINOSAURS, MOST_PAIRS

    for output in args.output:
        check_output(output, (".png", ".csv"))
        if output.exists() and any(file.exists() and output.samefile(file) for file in args.files):
            raise ValueError(f"{output} is one of the files to pool. Give the output another name.")
        # `-o *.csv` would otherwise cost the class its first file.
        if output.exists() and output.suffix.lower() == ".csv":
            raise ValueError(f"{output} is already there, and may hold results. Give the table a new name.")
    pairs = whole_number("--pairs", Rules().pairs if args.pairs is None else args.pairs, 1, MOST_PAIRS)
    dinosaurs = pairs // 2 if args.dinosaurs is None else args.dinosaurs
    rules = Rules(pairs=pairs, dinosaurs=whole_number("--dinosaurs", dinosaurs, 0, MOST_DINOSAURS))

    readings, unclear = _read(args.files, rules, args.read)
    pooled = _of_days(readings, args.day)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal may lack the letters of a name
    if not (pooled.games or pooled.answers):
        raise ValueError("\n".join(["there is nothing to pool.", *pooled.problems, *unclear]))
    print("\n\n".join(_summary(pooled, readings, unclear)))
    for output in args.output:
        if output.suffix.lower() == ".png":
            chosen = None if args.pairs is None and args.dinosaurs is None else rules
            content, what = _chart(pooled, chosen)
        elif pooled.games:
            content, what = pooled.games_table(), "every game"
        else:
            content, what = pooled.counting_table(), "the counting"
        output.write_bytes(content)
        print(f"Wrote {output}, with {what}.")
    return 0 if not unclear and all(r.games or r.answers or not r.problems for r in readings) else 1


def _of_days(readings: list["FileResults"], asked: list[str] | None) -> "Pool":
    from numdino.results.days import day_of
    from numdino.results.pooling import pool

    pooled = pool(readings)
    if asked is None:
        return pooled
    for day in asked:
        if day != "all" and day_of(day) not in pooled.days:
            days = ", ".join(sorted(pooled.days)) or "none"
            raise ValueError(f"--day {day}: no game has that date. The dates are: {days}.")
    return pool(readings, days=pooled.days if "all" in asked else [day_of(day) for day in asked])


def _read(files: list[Path], rules: "Rules", ways: list[list[str]]) -> tuple[list["FileResults"], list[str]]:
    """What counts, and the lines that say what is unclear."""
    from numdino.results.grids import MOST_BYTES, TooBig, weight
    from numdino.results.pooling import check_room
    from numdino.results.pupil_results import read_handed_in
    from numdino.results.records import FileResults
    from numdino.results.table_file import TableFile

    check_room(files=len(files))
    picks: dict[Path, list[str]] = {file.resolve(): [] for file in files}
    for name, way in ways:
        if Path(name).resolve() not in picks:
            raise ValueError(f"--read {name}: that is not one of the files to pool.")
        picks[Path(name).resolve()].append(way)
    readings, contents, size = [], {}, 0
    for file in files:
        name = str(file)
        if file.resolve() in contents:
            readings.append(FileResults(name, notes=[f"{name} was named twice, and counted only once."]))
            continue
        try:
            with file.open("rb") as opened:
                content = opened.read(MOST_BYTES + 1)
        except OSError as error:
            reason = "this is a folder; name the files in it" if file.is_dir() else error.strerror
            readings.append(FileResults(name, problems=[f"{name}: {reason}."]))
            continue
        if (weighs := weight(content)) > MOST_BYTES:
            raise TooBig(name)
        size += weighs
        check_room(size=size)
        contents[file.resolve()] = name, content
    rows, unclear = 0, []
    for path, (name, content) in contents.items():
        handed, rest = read_handed_in(name, content)
        found = [handed] if handed else []
        tables = TableFile(name, rest)
        # The chat around a hand-in is no table.
        if not handed or any(one.table.having("pairs") for one in tables.tables):
            try:
                tables.settle(picks[path])
            except ValueError as error:
                raise ValueError(f"--read {name} {error}.") from None
            if not tables.is_plain:
                unclear += _questions(tables)
                continue
            found.append(tables.results(rules))
        readings += found
        rows += sum(one.rows for one in found)
        check_room(rows=rows)
    return readings, unclear


def _questions(tables: "TableFile") -> list[str]:
    name = f'"{tables.name}"' if " " in tables.name else tables.name
    lines = [f"Nothing in {name} was counted, because this is unclear. Add one --read for each point:"]
    for question, ways in islice(tables.questions(), _MOST_QUESTIONS):
        lines += [f"  {question}", *(f"    --read {name} {way}   {text}" for way, text in ways.items())]
    return lines


def _summary(pooled: "Pool", readings: list["FileResults"], unclear: list[str]) -> list[str]:
    from numdino import exact
    from numdino.results import findings

    parts = []
    for rules, games in pooled.boards().items():
        counts = findings.tally(games, rules)
        width = len(str(max(*counts, rules.pairs))) + 2
        lines = [
            findings.games_title(len(games), rules),
            "  pairs" + "".join(f"{pairs:{width}}" for pairs in range(len(counts))),
            "  games" + "".join(f"{count:{width}}" for count in counts),
        ]
        lines += [findings.about_mean(games), findings.about_fit(counts, rules)]
        if rules.dinosaurs:
            lines += [findings.about_memory(exact.solo(memory, rules=rules)) for memory in (0.0, 1.0)]
        parts.append("\n".join(lines))
    if pooled.answers:
        parts.append("\n".join(["Counting", *findings.about_counting(pooled)]))
    if days := findings.about_days(pooled):
        is_all = set(pooled.counted_days) >= set(pooled.days)
        parts.append(days + " To count other days, add --day DATE or --day all." * (not is_all))
    if remarks := findings.remarks(pooled):
        parts.append("\n".join(remarks))
    parts.append("\n  ".join(["How it was read:", *(line for reading in readings for line in reading.how)]))
    if unclear:
        parts.append("\n".join(unclear))
    if pooled.problems:
        parts.append("\n  ".join(["Left out:", *pooled.problems]))
    return parts


def _chart(pooled: "Pool", chosen: "Rules | None") -> tuple[bytes, str]:
    from numdino.results import findings
    from numdino.results.pictures import counting_picture, games_picture

    boards = pooled.boards()
    if not boards and pooled.answers:
        return counting_picture(pooled.first_answers()), "the counting"
    fitting = [r for r in boards if not chosen or (r.pairs, r.dinosaurs) == (chosen.pairs, chosen.dinosaurs)]
    if not fitting:
        board = f" with {findings.board_name(chosen)}" if chosen else ""
        raise ValueError(f"no game was played alone{board}, so there is no chart.")
    rules = fitting[0]
    counts = findings.tally(boards[rules], rules)
    chart = games_picture(counts, rules, against="best", with_mean=True)
    return chart, f"the games with {findings.board_name(rules)}"
