"""Games and counting answers, and how one is read from the named cells of a row."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from numdino.engine import Rules
from numdino.engine.rules import MOST_PLAYERS, PRINTED
from numdino.exercises.writing import fixed
from numdino.language import _, any_word, colon
from numdino.results.downloads import COUNTING_FORMAT, GAMES_FORMAT, VERSION
from numdino.results.headings import OUR_COLUMNS
from numdino.results.tables import WHOLE, shown, tidy

MOST_PAIRS, MOST_DINOSAURS, MOST_COUNTED = 10, 5, 20

_SWITCH = dict.fromkeys(["1", *any_word("tables", "true").split("|")], True) | (
    dict.fromkeys(["", "0", *any_word("tables", "false").split("|")], False)
)


class Played(NamedTuple):
    """One game."""

    source: str
    place: str
    """Where in the source, as "line 4"."""
    pairs: int
    rules: Rules
    players: int
    typed: bool
    """Whether the row named no board."""
    cells: dict[str, str]


class Counted(NamedTuple):
    """How often one child gave one first answer to one number."""

    source: str
    place: str
    number: int
    answered: int
    times: int
    cells: dict[str, str]


@dataclass
class FileResults:
    """What one file held."""

    name: str
    weight: int = 0
    rows: int = 0
    is_this_lesson: bool = False
    """Whether its games count whatever their date."""
    games: list[Played] = field(default_factory=list)
    answers: list[Counted] = field(default_factory=list)
    how: list[str] = field(default_factory=list)
    """For each table, the columns and rows that were read."""
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """What was left out, each with its place and its cause."""


def read_hands(name: str, hands: Sequence[int], *, rules: Rules = PRINTED, batch: str = "") -> FileResults:
    """A show of hands: entry n is how many games ended with n pairs. `batch` makes the games' ids."""
    reading = FileResults(name, rows=sum(hands))
    for pairs, count in enumerate(hands):
        try:
            for hand in range(count):
                cells = {"pairs": str(pairs), "game_id": batch and f"h{batch}-{pairs}-{hand}"}
                reading.games.append(read_game(name, _("box {number}", number=pairs), cells, rules))
        except ValueError as reason:
            reading.problems.append(f"{name}{colon()}{reason}.")
    return reading


def read_rows(
    name: str, *, games: Iterable[Mapping[str, object]] = (), counting: Iterable[Mapping[str, object]] = ()
) -> FileResults:
    """Rows with the columns of a download, checked as a file's are."""
    reading = FileResults(name, is_this_lesson=True)
    for rows, is_game in ((games, True), (counting, False)):
        for row in rows:
            reading.rows += 1
            cells = {column: tidy(str(row[column])) for column in OUR_COLUMNS if row.get(column) is not None}
            place = cells.get("pupil") or _("row {number}", number=reading.rows)
            try:
                if is_game:
                    reading.games.append(read_game(name, place, cells, PRINTED))
                else:
                    reading.answers.append(read_answer(name, place, cells))
            except ValueError as reason:
                reading.problems.append(f"{name}, {place}{colon()}{reason}.")
    return reading


def read_game(source: str, place: str, cells: dict[str, str], rules: Rules) -> Played:
    downloaded = _is_ours(cells, GAMES_FORMAT)
    typed = not (downloaded or cells.get("board_pairs") or cells.get("board_dinosaurs"))
    if not typed:
        rules = _board(
            whole_cell(cells, "board_pairs", 1, MOST_PAIRS),
            whole_cell(cells, "board_dinosaurs", 0, MOST_DINOSAURS),
            _switch(cells, "extra_turn"),
            _switch(cells, "end_at_last_pair"),
        )
    players = whole_cell(cells, "players", 1, MOST_PLAYERS) if downloaded or cells.get("players") else 1
    pairs = whole_cell(cells, "pairs", 0, rules.pairs)
    if players == 1 and not rules.dinosaurs and pairs < rules.pairs:
        raise ValueError(
            _(
                "with no dinosaurs a game alone ends with all {all} pairs, not {pairs}",
                all=rules.pairs,
                pairs=pairs,
            )
        )
    return Played(source, place, pairs, rules, players, typed, cells)


def read_answer(source: str, place: str, cells: dict[str, str]) -> Counted:
    _is_ours(cells, COUNTING_FORMAT)
    number, answered = (
        whole_cell(cells, "number", 0, MOST_COUNTED),
        whole_cell(cells, "answered", 0, MOST_COUNTED + 2),
    )
    return Counted(source, place, number, answered, whole_cell(cells, "times", 1, 10**9), cells)


def _is_ours(cells: dict[str, str], expected: str) -> bool:
    """Whether the row says that it is a download. One of another format or version is refused."""
    if not cells.get("format"):
        return False
    if cells["format"].lower() != expected:
        raise ValueError(
            _(
                "format must be {format} under these headings, not {given}",
                format=expected,
                given=shown(cells["format"]),
            )
        )
    if (version := whole_cell(cells, "version", 1, 999)) > VERSION:
        raise ValueError(_("this row is of version {version}, which needs a newer numdino", version=version))
    return True


@cache
def _board(pairs: int, dinosaurs: int, extra_turn: bool, end_at_last_pair: bool) -> Rules:
    return Rules(pairs=pairs, dinosaurs=dinosaurs, extra_turn=extra_turn, end_at_last_pair=end_at_last_pair)


def whole_cell(cells: dict[str, str], column: str, low: int, high: int) -> int:
    text = cells.get(column, "")
    if not text:
        raise ValueError(_("{column} is empty", column=column))
    if match := WHOLE.fullmatch(text.removeprefix("'")):
        value = int(match[1])
        if match[2] == "000" and 0 < 1000 * value <= high:
            raise ValueError(
                _(
                    "{column} is {given}, which may be {value} or {value}000",
                    column=column,
                    given=shown(text),
                    value=value,
                )
            )
        if low <= value <= high:
            return value
    raise ValueError(
        _(
            "{column} must be a whole number from {low} to {high}, not {given}",
            column=column,
            low=low,
            high=fixed(high),
            given=shown(text),
        )
    )


def _switch(cells: dict[str, str], column: str) -> bool:
    value = _SWITCH.get(cells.get(column, "").lower())
    return bool(whole_cell(cells, column, 0, 1)) if value is None else value
