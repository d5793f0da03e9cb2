"""The `numdino` command. Each subcommand imports what it needs when it runs, so that `--help` is quick."""

import argparse
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from numdino.app import lessons, paper_commands, pool_command
from numdino.language import LANGUAGES


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "serve")
    args = _parser().parse_args(words)
    try:
        return int(args.run(args))
    except (ValueError, OSError) as error:
        print(f"numdino: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="numdino",
        description="Number Dinosaur: a memory game, counting and probability. With no command, it serves.",
    )
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    serve = subparsers.add_parser("serve", help="serve the lessons and print their address")
    serve.add_argument("--port", type=_port, default=8866, metavar="N", help="default 8866; 0 for any")
    serve.add_argument(
        "--host", default="127.0.0.1", metavar="H", help="0.0.0.0 for the room; default: this computer only"
    )
    serve.add_argument("--no-browser", action="store_true", help="do not open a browser")
    serve.add_argument("--notebooks", type=Path, metavar="DIR", help="serve this folder's notebooks")
    serve.add_argument(
        "--data", type=Path, metavar="DIR", help="keep classes in this folder; default: your data folder"
    )
    serve.set_defaults(run=_serve)

    copy = subparsers.add_parser("copy", help="copy the notebooks out for editing; never overwrites")
    copy.add_argument("folder", type=Path, metavar="DIR")
    copy.add_argument("--lang", choices=LANGUAGES, default="en", help="of the lessons' text; default en")
    copy.set_defaults(run=_copy)

    catalogue = subparsers.add_parser("catalogue", help="make or update a notebook's catalogue, to translate")
    catalogue.add_argument("notebook", type=Path, metavar="NOTEBOOK")
    catalogue.add_argument("--lang", choices=LANGUAGES, required=True, help="the language to translate into")
    catalogue.set_defaults(run=_catalogue)

    lab = subparsers.add_parser("lab", help="explore and edit a copy of the notebooks in JupyterLab")
    lab.add_argument(
        "folder", type=Path, nargs="?", default=Path("my-lessons"), metavar="DIR", help="default: my-lessons"
    )
    lab.add_argument("--port", type=_port, metavar="N", help="default 8888, or the next free one; 0 for any")
    lab.add_argument("--no-browser", action="store_true", help="do not open a browser")
    lab.set_defaults(run=_lab, lang="en")

    check = subparsers.add_parser("check", help="run the notebooks, and name each fault by file and cell")
    check.add_argument(
        "folder", type=Path, nargs="?", metavar="DIR", help="default: this folder, my-lessons, or else ours"
    )
    check.set_defaults(run=_check)

    site = subparsers.add_parser("site", help="build a static site that runs in the visitor's browser")
    site.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    site.add_argument("--notebooks", type=Path, metavar="DIR", help="publish this folder's notebooks")
    site.add_argument(
        "--all", action="store_true", help="add NumPy, matplotlib and what else the notebooks need"
    )
    site.add_argument(
        "--pyodide", metavar="DIR_OR_URL", help="as --all, from this copy of Pyodide's distribution"
    )
    site.set_defaults(run=_site)

    links = subparsers.add_parser("links", help="print a fork's Binder badges and its Pages address")
    links.add_argument("url", nargs="?", metavar="REPO_URL", help="default: the git remote called origin")
    links.set_defaults(run=_links)

    paper_commands.add_commands(subparsers)
    pool_command.add_commands(subparsers)
    return parser


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {text!r}")
    return int(text)


def _serve(args: argparse.Namespace) -> int:
    folder = lessons.choose(args.notebooks)
    from numdino.app.server.serve import serve

    serve(folder, host=args.host, port=args.port, open_browser=not args.no_browser, data=args.data)
    return 0


def _copy(args: argparse.Namespace) -> int:
    written, kept = lessons.copy(args.folder, args.lang)
    print(f"Notebooks copied to {args.folder}: {len(written)}.")
    if kept:
        print(f"Already there, and left as they are: {', '.join(path.name for path in kept)}.")
    return 0


def _catalogue(args: argparse.Namespace) -> int:
    from numdino.app.translating import write_catalogue

    path, left = write_catalogue(args.notebook, args.lang)
    print(f"Wrote {path}. Sentences to translate: {left}. Poedit or any text editor opens it.")
    return 0


def _lab(args: argparse.Namespace) -> int:
    _require("lab", "jupyterlab")
    if not lessons.notebooks(args.folder):
        _copy(args)
    from numdino.app.lab import FIRST_NOTEBOOK, open_lab

    if not find_spec("pandas"):
        print(f"{FIRST_NOTEBOOK} needs pandas. To add it, run: {sys.executable} -m pip install pandas")
    if not (args.folder / FIRST_NOTEBOOK).exists():
        print(f"{args.folder} has no {FIRST_NOTEBOOK}. To add it, run: numdino copy {args.folder}")
    open_lab(args.folder.resolve(), port=args.port, open_browser=not args.no_browser)
    return 0


def _check(args: argparse.Namespace) -> int:
    from numdino.app.check import check

    usual = (folder for folder in (Path(), Path("my-lessons")) if lessons.notebooks(folder))
    folder = lessons.choose(args.folder or next(usual, None))
    print(f"Checking {folder}", flush=True)
    return 1 if check(folder) else 0


def _site(args: argparse.Namespace) -> int:
    folder = lessons.choose(args.notebooks)
    if args.folder.exists() and (not args.folder.is_dir() or any(args.folder.iterdir())):
        raise ValueError(
            f"{args.folder} already holds something. Delete it, or name a new or an empty folder."
        )
    _require("site", "voici_core", "jupyterlite_pyodide_kernel")
    from numdino.app.site.build import build
    from numdino.app.site.distribution import OFFICIAL

    for path in lessons.in_sub_folders(folder):
        print(lessons.why_not_served(path, folder))
    source = OFFICIAL if args.all and args.pyodide is None else args.pyodide
    results = build(folder, args.folder, source, tell=lambda step: print(step, flush=True))
    pages = [name for name, result in results.items() if not result.why_left_out]
    print(f"The site is in {args.folder}, with: {', '.join(pages)}.")
    for name, result in results.items():
        if result.why_left_out:
            print(f"Left out: {name} {result.why_left_out}.")
    if source is None and any(result.missing for result in results.values()):
        print("To get the rest, build with --all, which adds packages from Pyodide's distribution.")
    print(f"To look at it, run: python3 -m http.server --bind 127.0.0.1 --directory {args.folder}")
    return 0


def _links(args: argparse.Namespace) -> int:
    from numdino.app.links import describe

    print(describe(args.url))
    return 0


def _require(extra: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise OSError(
            f"this needs the extra called {extra}. In the folder that you installed numdino from, "
            f'run: {sys.executable} -m pip install ".[{extra}]"'
        )
