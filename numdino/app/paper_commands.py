"""`numdino print`."""

import argparse
from pathlib import Path
from typing import Any

from numdino.notebook_file import packaged


def add_commands(subparsers: Any) -> None:
    printing = subparsers.add_parser("print", help="make the tiles, a worksheet, its key or a tally sheet")
    printing.add_argument("what", choices=("tiles", "worksheet", "key", "tally"))
    printing.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.pdf")
    source = printing.add_mutually_exclusive_group()
    source.add_argument("--topic", choices=("counting", "probability"), help="default: counting")
    source.add_argument(
        "--notebook",
        type=Path,
        metavar="FILE",
        help="print this lesson's questions: a notebook, or the name of one of ours, such as practice",
    )
    printing.add_argument(
        "--copies", type=int, metavar="N", help="of a notebook, each with its own numbers; default 1"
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
    options = {name: getattr(args, name) for name in ("seed", "lang", "paper")}
    if args.notebook:
        if args.what not in ("worksheet", "key"):
            raise ValueError(f"--notebook goes with worksheet or key, not with {args.what}.")
        from numdino.widgets.course.printing import class_set

        copies = 1 if args.copies is None else args.copies
        pdf = class_set(_notebook(args.notebook), key=args.what == "key", copies=copies, **options)
    elif args.copies is not None:
        raise ValueError("--copies needs a --notebook, such as --notebook practice.")
    else:
        from numdino.paper.printables import printable

        pdf = printable(args.what, topic=args.topic or "counting", level=args.level, **options)
    args.output.write_bytes(pdf)
    print(f"Wrote {args.output}.")
    return 0


def _notebook(given: Path) -> Path:
    named = Path(f"{given}.ipynb")
    for path in (given, named, packaged() / named):
        if path.suffix == ".ipynb" and path.is_file():
            return path
    raise ValueError(
        f"there is no notebook {given}. Give the path of an .ipynb file, or a name such as practice."
    )


def check_output(path: Path, endings: tuple[str, ...]) -> None:
    if path.suffix.lower() not in endings:
        raise ValueError(f"the output must end in {' or '.join(endings)}, and {path} does not.")
    if not path.parent.is_dir():
        raise ValueError(f"there is no folder {path.parent} to write {path.name} in.")
