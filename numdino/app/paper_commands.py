"""`numdino print`."""

import argparse
from pathlib import Path
from typing import Any


def add_commands(subparsers: Any) -> None:
    printing = subparsers.add_parser("print", help="make the tiles, a worksheet, its key or a tally sheet")
    printing.add_argument("what", choices=("tiles", "worksheet", "key", "tally"))
    printing.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.pdf")
    printing.add_argument(
        "--topic", choices=("counting", "probability"), default="counting", help="default: counting"
    )
    printing.add_argument(
        "--level", type=int, default=5, metavar="N", help="of a counting sheet, 1 to 10; default 5"
    )
    printing.add_argument(
        "--seed", type=int, default=1, metavar="N", help="which sheet; its key has the same; default 1"
    )
    printing.add_argument("--lang", type=str.lower, default="en", help="en, de, fr, nl, es or it")
    printing.add_argument(
        "--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="default: a4"
    )
    printing.set_defaults(run=_print)


def _print(args: argparse.Namespace) -> int:
    check_output(args.output, (".pdf",))
    from numdino.paper.printables import printable

    options = {name: getattr(args, name) for name in ("topic", "level", "seed", "lang", "paper")}
    args.output.write_bytes(printable(args.what, **options))
    print(f"Wrote {args.output}.")
    return 0


def check_output(path: Path, endings: tuple[str, ...]) -> None:
    if path.suffix.lower() not in endings:
        raise ValueError(f"the output must end in {' or '.join(endings)}, and {path} does not.")
    if not path.parent.is_dir():
        raise ValueError(f"there is no folder {path.parent} to write {path.name} in.")
