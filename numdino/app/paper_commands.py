"""`numdino print` and `numdino pool`."""

import argparse
import io
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numdino.engine import Rules
    from numdino.results.pooling import Pool
    from numdino.results.records import FileResults


def add_commands(subparsers: Any) -> None:
    printing = subparsers.add_parser("print", help="make the tiles, a worksheet, its key or a tally sheet")
    printing.add_argument("what", choices=("tiles", "worksheet", "key", "tally"))
    printing.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.pdf")
    printing.add_argument(
        "--topic", choices=("counting", "probability"), default="counting", help="default: counting"
    )
    printing.add_argument(
        "--level", type=int, default=5, metavar="N", help="of a counting sheet, 1 to 6; default 5"
    )
    printing.add_argument(
        "--seed", type=int, default=1, metavar="N", help="which sheet; its key has the same; default 1"
    )
    printing.add_argument("--lang", type=str.lower, default="en", help="en, de, fr, nl, es or it")
    printing.add_argument(
        "--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="default: a4"
    )
    printing.set_defaults(run=_print)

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
    pooling.set_defaults(run=_pool)


def _print(args: argparse.Namespace) -> int:
    _check_output(args.output, (".pdf",))
    from numdino.paper.printables import printable

    options = {name: getattr(args, name) for name in ("topic", "level", "seed", "lang", "paper")}
    args.output.write_bytes(printable(args.what, **options))
    print(f"Wrote {args.output}.")
    return 0


def _pool(args: argparse.Namespace) -> int:
    from numdino.engine import Rules
    from numdino.engine.checks import whole_number
    from numdino.results.pooling import pool
    from numdino.results.records import MOST_DINOSAURS, MOST_PAIRS

    for output in args.output:
        _check_output(output, (".png", ".csv"))
        if output.exists() and any(file.exists() and output.samefile(file) for file in args.files):
            raise ValueError(f"{output} is one of the files to pool. Give the output another name.")
        # `-o *.csv` would otherwise cost the class its first file.
        if output.exists() and output.suffix.lower() == ".csv":
            raise ValueError(f"{output} is already there, and may hold results. Give the table a new name.")
    pairs = whole_number("--pairs", Rules().pairs if args.pairs is None else args.pairs, 1, MOST_PAIRS)
    dinosaurs = pairs // 2 if args.dinosaurs is None else args.dinosaurs
    rules = Rules(pairs=pairs, dinosaurs=whole_number("--dinosaurs", dinosaurs, 0, MOST_DINOSAURS))

    readings = _read(args.files, rules)
    pooled = pool(readings)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal may lack the letters of a name
    if not (pooled.games or pooled.answers):
        raise ValueError("\n".join(["there is nothing to pool.", *pooled.problems]))
    print("\n\n".join(_summary(pooled)))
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
    return 0 if all(r.games or r.answers or not r.problems for r in readings) else 1


def _check_output(path: Path, endings: tuple[str, ...]) -> None:
    if path.suffix.lower() not in endings:
        raise ValueError(f"the output must end in {' or '.join(endings)}, and {path} does not.")
    if not path.parent.is_dir():
        raise ValueError(f"there is no folder {path.parent} to write {path.name} in.")


def _read(files: list[Path], rules: "Rules") -> list["FileResults"]:
    from numdino.results.grids import MOST_BYTES, TooBig, weight
    from numdino.results.pooling import check_room
    from numdino.results.records import FileResults, read

    check_room(files=len(files))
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
    rows = 0
    for name, content in contents.values():
        readings.append(read(name, content, rules=rules))
        rows += readings[-1].rows
        check_room(rows=rows)
    return readings


def _summary(pooled: "Pool") -> list[str]:
    from numdino.exercises.writing import counted
    from numdino.results import findings

    parts = []
    for rules, games in pooled.boards().items():
        counts = findings.tally(games, rules)
        width = len(str(max(*counts, rules.pairs))) + 2
        lines = [
            f"{counted(len(games), 'game')} alone, with {findings.board_name(rules)}",
            "  pairs" + "".join(f"{pairs:{width}}" for pairs in range(len(counts))),
            "  games" + "".join(f"{count:{width}}" for count in counts),
        ]
        parts.append("\n".join(lines + findings.about_board(games, rules)))
    if pooled.answers:
        parts.append("\n".join(["Counting", *findings.about_counting(pooled)]))
    if remarks := findings.remarks(pooled):
        parts.append("\n".join(remarks))
    if pooled.problems:
        parts.append("\n  ".join(["Left out:", *pooled.problems]))
    return parts


def _chart(pooled: "Pool", chosen: "Rules | None") -> tuple[bytes, str]:
    from numdino import exact
    from numdino.charts import render
    from numdino.charts.class_counting import class_counting
    from numdino.charts.class_games import class_games
    from numdino.results import findings

    boards = pooled.boards()
    if not boards and pooled.answers:
        return render(class_counting(pooled.first_answers())), "the counting"
    fitting = [r for r in boards if not chosen or (r.pairs, r.dinosaurs) == (chosen.pairs, chosen.dinosaurs)]
    if not fitting:
        board = f" with {findings.board_name(chosen)}" if chosen else ""
        raise ValueError(f"no game was played alone{board}, so there is no chart.")
    rules = fitting[0]
    counts = findings.tally(boards[rules], rules)
    fit = findings.best_memory(counts, rules)
    chart = class_games(counts, exact.solo(fit.memory if fit else 1.0, rules=rules))
    return render(chart), f"the games with {findings.board_name(rules)}"
