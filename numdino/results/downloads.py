"""The rows and columns of our two CSV files: games, and counting."""

import csv
import io
import zlib
from collections.abc import Iterable, Mapping
from typing import Any

from numdino.engine import Game
from numdino.exercises.progress import Progress

GAMES_FORMAT, COUNTING_FORMAT = "numdino-results", "numdino-counting"
VERSION = 1
GAME_COLUMNS = (
    "game_id",
    "date",
    "pairs",
    "board_pairs",
    "board_dinosaurs",
    "extra_turn",
    "end_at_last_pair",
    "players",
    "opponent",
    "piles",
    "turns",
    "outcome",
    "shuffle",
)
COUNTING_COLUMNS = ("record_id", "badge", "level", "number", "answered", "times")


def game_row(game: Game, *, game_id: str, date: str, opponent: str | None) -> dict[str, Any]:
    """A finished game. `pairs` and `outcome` are the first child's; `players` counts the computer too."""
    won = 0 in (game.winners or ())
    drawn = len(game.winners or ()) > 1 if won else game.players == 1 and not game.dinosaur_won
    values = (
        # Ids begin with a letter, or a spreadsheet would read one like 12e45 as a number.
        f"g{game_id}",
        date,
        game.piles[0] // 2,
        game.rules.pairs,
        game.rules.dinosaurs,
        int(game.rules.extra_turn),
        int(game.rules.end_at_last_pair),
        game.players,
        opponent or "",
        " ".join(map(str, game.piles)),
        game.turns,
        "draw" if drawn else "win" if won else "loss",
        f"s{zlib.crc32(str(game._layout).encode()):08x}",
    )
    return dict(zip(GAME_COLUMNS, values, strict=True))


def counting_rows(badges: Mapping[str, Progress], *, pupil: str) -> list[dict[str, Any]]:
    """A row per number and first answer to it. `times` only grows, so later rows hold the earlier ones."""
    values = (
        (pupil, f"c{progress.id}", badge, progress.level, number, said, times)
        for badge, progress in badges.items()
        for (number, said), times in sorted(progress.answers.items())
    )
    return [dict(zip(("pupil", *COUNTING_COLUMNS), row, strict=True)) for row in values]


def write_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """With a byte-order mark, by which Excel knows UTF-8."""
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows([_inert(cell) for cell in row] for row in rows)
    return file.getvalue().encode("utf-8-sig")


def _inert(cell: object) -> object:
    """An apostrophe before text that a spreadsheet would run as a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell
