"""From rows of text to games and counting answers. A bad row is noted, and the others still count."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import cache, lru_cache
from hashlib import sha256
from typing import NamedTuple

from numdino.engine import Rules
from numdino.engine.rules import MOST_PLAYERS, PRINTED
from numdino.results.downloads import COUNTING_COLUMNS, COUNTING_FORMAT, GAME_COLUMNS, GAMES_FORMAT, VERSION
from numdino.results.grids import CellRows, Unreadable, read_grids, weight

MOST_PAIRS, MOST_DINOSAURS, MOST_COUNTED = 10, 5, 12

# What a class may well type above its columns, in our six languages. Accents are dropped before the look-up.
_OTHER_NAMES = {
    "pupil": "pupils name names student students child kind schuler schulerin eleve nom prenom leerling naam "
    "alumno alumna nombre alunno alunna nome",
    "pairs": "pair pairs_found number_of_pairs paare paires paren parejas coppie",
}
_HEADINGS = {name: name for name in ("format", "version", "pupil", *GAME_COLUMNS, *COUNTING_COLUMNS)} | {
    other: name for name, others in _OTHER_NAMES.items() for other in others.split()
}
_HEADINGS = {written.replace("_", ""): name for written, name in _HEADINGS.items()}
_SUMS = re.compile(
    r"(grand |sub ?)?(totals?|sum|mean|average|median|summe|gesamt|mittelwert|durchschnitt|somme|moyenne"
    r"|totaal|gemiddelde|suma|media|promedio|totale|somma):?",
    re.IGNORECASE,
)
_WHOLE = re.compile(r"\+?(\d{1,10})(?:[.,](0*))?")
_SWITCH = dict.fromkeys(["1", "true", "yes", "wahr", "vrai", "waar", "verdadero", "vero"], True) | (
    dict.fromkeys(["", "0", "false", "no", "falsch", "faux", "onwaar", "falso"], False)
)


class Played(NamedTuple):
    """One game."""

    source: str
    line: int
    pairs: int
    rules: Rules
    players: int
    typed: bool
    """Whether the row named no board."""
    cells: dict[str, str]


class Counted(NamedTuple):
    """How often one child gave one first answer to one number."""

    source: str
    line: int
    number: int
    answered: int
    times: int
    cells: dict[str, str]


@dataclass
class FileResults:
    """What one file held."""

    name: str
    digest: str = ""
    weight: int = 0
    rows: int = 0
    games: list[Played] = field(default_factory=list)
    answers: list[Counted] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """What was left out, each with its place and its cause."""


def read(name: str, content: bytes, *, rules: Rules = PRINTED) -> FileResults:
    """`rules` is the board of rows that name none. Only a file past the limits raises an error."""
    reading = FileResults(name, sha256(content).hexdigest(), weight(content))
    try:
        grids = [grid for grid in read_grids(name, content, _merit) if grid.rows]
    except Unreadable as reason:
        reading.problems.append(f"{name}: {reason}.")
        return reading
    for grid in grids:
        _read_grid(reading, f"{name}, sheet {_shown(grid.sheet)}" if len(grids) > 1 else name, grid, rules)
    if not (reading.games or reading.answers or reading.problems):
        reading.problems.append(f"{name}: there are no results in it.")
    return reading


def read_hands(name: str, hands: list[int], *, rules: Rules = PRINTED) -> FileResults:
    """A show of hands: entry n is how many games ended with n pairs."""
    reading = FileResults(name, rows=sum(hands))
    for pairs, count in enumerate(hands):
        try:
            reading.games += [_game(name, 0, {"pairs": str(pairs)}, rules) for _ in range(count)]
        except ValueError as reason:
            reading.problems.append(f"{name}: {reason}.")
    return reading


def _read_grid(reading: FileResults, source: str, grid: CellRows, rules: Rules) -> None:
    rows = grid.rows
    merits = [_merit(cells) for _, cells in rows[:50]]
    if any(merits):
        # A title may be the one word "Pairs", so a fuller row of headings goes first.
        top = next(index for index, merit in enumerate(merits) if merit >= min(2, max(merits)))
        for line, cells in rows[:top]:
            if len(cells) > 1 and _looks_typed(cells):
                reading.problems.append(f"{source}, line {line}: this row is above the headings.")
        rows, columns = rows[top:], []
    elif _looks_typed(rows[0][1]):
        first = rows[0][1]
        filled = [index for index, cell in enumerate(first) if cell.strip()]
        columns = [""] * (filled[-1] + 1)
        columns[max(filled[-1] - 1, 0) if len(filled) == 1 else filled[0]] = "pupil"
        columns[-1] = "pairs"
        reading.notes.append(f"{source} has no headings, so its last column was read as pairs.")
    else:
        line, cells = rows[0]
        found = _shown(" | ".join(filter(None, cells)))
        reading.problems.append(
            f"{source}: no column is headed pairs. Line {line} reads {found}. "
            "Typed results need the headings pupil and pairs."
        )
        return

    for line, cells in rows:
        # Headings come again where several downloads were pasted one below the other.
        if not columns or _merit(cells) > 1:
            columns = [_HEADINGS.get(_plain(cell), "?" if cell.strip() else "") for cell in cells]
            while not columns[-1]:
                columns.pop()
            twice = [name for name in columns if name not in ("", "?", "pupil") and columns.count(name) > 1]
            if twice:
                reading.problems.append(
                    f"{source}, line {line}: two columns are headed {twice[0]}, so the rows below were not "
                    "read. Give each game a row of its own."
                )
                return
            continue
        reading.rows += 1
        try:
            if "".join(cells[len(columns) :]).strip():
                extra = next(cell for cell in cells[len(columns) :] if cell.strip())
                raise ValueError(f"{_shown(extra)} stands in a column that has no heading")
            named = {name: _tidy(cell) for name, cell in zip(columns, cells, strict=False)}
            if "pairs" in columns:
                reading.games.append(_game(source, line, named, rules))
            else:
                reading.answers.append(_answer(source, line, named))
        except ValueError as reason:
            reading.problems.append(f"{source}, line {line}: {reason}.")


def _game(source: str, line: int, cells: dict[str, str], rules: Rules) -> Played:
    downloaded = _is_ours(cells, GAMES_FORMAT)
    typed = not (downloaded or cells.get("board_pairs") or cells.get("board_dinosaurs"))
    if not downloaded and _SUMS.fullmatch(cells.get("pupil", "")):
        raise ValueError(f"{_shown(cells['pupil'])} looks like a sum and not like a game")
    if not typed:
        rules = _board(
            _whole(cells, "board_pairs", 1, MOST_PAIRS),
            _whole(cells, "board_dinosaurs", 0, MOST_DINOSAURS),
            _switch(cells, "extra_turn"),
            _switch(cells, "end_at_last_pair"),
        )
    players = _whole(cells, "players", 1, MOST_PLAYERS) if downloaded or cells.get("players") else 1
    pairs = _whole(cells, "pairs", 0, rules.pairs)
    if players == 1 and not rules.dinosaurs and pairs < rules.pairs:
        raise ValueError(f"with no dinosaurs a game alone ends with all {rules.pairs} pairs, not {pairs}")
    return Played(source, line, pairs, rules, players, typed, cells)


def _answer(source: str, line: int, cells: dict[str, str]) -> Counted:
    _is_ours(cells, COUNTING_FORMAT)
    number, answered = _whole(cells, "number", 1, MOST_COUNTED), _whole(cells, "answered", 0, MOST_COUNTED)
    return Counted(source, line, number, answered, _whole(cells, "times", 1, 10**9), cells)


def _is_ours(cells: dict[str, str], expected: str) -> bool:
    """Whether the row says that it is a download. One of another format or version is refused."""
    if not cells.get("format"):
        return False
    if cells["format"].lower() != expected:
        raise ValueError(f"format must be {expected} under these headings, not {_shown(cells['format'])}")
    if (version := _whole(cells, "version", 1, 999)) > VERSION:
        raise ValueError(f"this row is of version {version}, which needs a newer numdino")
    return True


@cache
def _board(pairs: int, dinosaurs: int, extra_turn: bool, end_at_last_pair: bool) -> Rules:
    return Rules(pairs=pairs, dinosaurs=dinosaurs, extra_turn=extra_turn, end_at_last_pair=end_at_last_pair)


def _whole(cells: dict[str, str], column: str, low: int, high: int) -> int:
    text = cells.get(column, "")
    if not text:
        raise ValueError(f"{column} is empty")
    if match := _WHOLE.fullmatch(text.removeprefix("'")):
        value = int(match[1])
        if match[2] == "000" and 0 < 1000 * value <= high:
            raise ValueError(f"{column} is {_shown(text)}, which may be {value} or {value}000")
        if low <= value <= high:
            return value
    raise ValueError(f"{column} must be a whole number from {low} to {high:,}, not {_shown(text)}")


def _switch(cells: dict[str, str], column: str) -> bool:
    value = _SWITCH.get(cells.get(column, "").lower())
    return bool(_whole(cells, column, 0, 1)) if value is None else value


def _merit(cells: list[str]) -> int:
    """How many of our headings the row has, if they are enough to read by."""
    names = {_HEADINGS.get(_plain(cell)) for cell in cells if 0 < len(cell) < 60}
    enough = "pairs" in names or {"number", "answered", "times"} <= names
    return len(names - {None}) if enough else 0


@lru_cache(maxsize=4096)
def _plain(heading: str) -> str:
    """Without case, accents, spaces, punctuation or a remark in brackets."""
    bare = unicodedata.normalize("NFKD", heading.split("(")[0]).lower()
    return re.sub("[^a-z0-9]", "", bare)


def _looks_typed(cells: list[str]) -> bool:
    filled = [cell.strip() for cell in cells if cell.strip()]
    return len(filled) <= 2 and bool(_WHOLE.fullmatch(filled[-1])) and len(filled[-1]) < 3


def _tidy(cell: str) -> str:
    if not cell.isprintable():
        cell = "".join(c if c.isprintable() else " " * c.isspace() for c in cell)
    cell = cell.strip()
    if cell.startswith(("'=", "'+", "'-", "'@")):  # the apostrophe that our own files put before a formula
        return cell[1:]
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def _shown(text: str) -> str:
    return f"“{_tidy(text[:40])}{'…' * (len(text) > 40)}”"
