"""From a file, as people really save it, to rows of text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from numdino.exercises.writing import fixed
from numdino.language import N_, _

# Together these keep the largest pool within the few seconds that a page can wait.
MOST_BYTES = 8_000_000
MOST_ROWS = 100_000
MOST_FILES = 2_000

MOST_COLUMNS = 64
_MOST_SHEET_LINES = 1_100_000  # one sheet may be formatted down to its very last line
_NO_TABLE = N_("this is not a table. Results come as .csv or .xlsx")
# What spreadsheets save in our six languages. Among all encodings, a short table is often misjudged.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]

Row = tuple[int, list[str]]
"""A line number and the cells on that line, at least one of which holds something."""


class CellRows(NamedTuple):
    sheet: str
    rows: list[Row]
    is_hidden: bool = False


def _limits() -> str:
    most = {"size": MOST_BYTES // 10**6, "rows": fixed(MOST_ROWS), "files": fixed(MOST_FILES)}
    return _("{size} MB, {rows} rows and {files} files at a time", **most)


class TooBig(ValueError):
    def __init__(self, what: str) -> None:
        super().__init__(_("{what} is too much to pool. The limit is {limits}.", what=what, limits=_limits()))


class Unreadable(ValueError):
    """Says why, in words that follow the file's name."""


def weight(content: bytes) -> int:
    """The bytes that count against the limit: a workbook's, once unpacked. Nothing is unpacked to tell."""
    if not content.startswith(b"PK") or len(content) > MOST_BYTES:
        return len(content)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return max(len(content), sum(part.file_size for part in archive.infolist()))
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return len(content)


def read_grids(
    name: str, content: bytes, merit: Callable[[list[str]], int] = lambda _row: 0
) -> list[CellRows]:
    """Each sheet of a workbook, or a text file as one sheet.

    `merit` rates a row as a row of headings: the separator is the one that brings out the best.
    """
    if weight(content) > MOST_BYTES:
        raise TooBig(name)
    if content.startswith(b"PK\x03\x04"):
        return _workbook(name, content)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable(
            _(
                "this is an old or a password-protected Office file. "
                "Save it as .xlsx or .csv, with no password"
            )
        )
    text = decode(content).replace("\ufeff", "").rstrip("\x1a\0")
    if "\0" in text or text.startswith("%PDF"):
        raise Unreadable(_(_NO_TABLE))
    # Not splitlines, which also splits at characters that no editor counts as a line's end.
    ends = text.replace("\r\n", "\n").replace("\r", "\n")
    lines = ends.rstrip().split("\n", 2 * MOST_ROWS + 100)
    if len(lines) > 2 * MOST_ROWS + 100 or sum(map(bool, lines)) > MOST_ROWS + 100:
        raise TooBig(name)

    def rating(separator: str) -> tuple[int, int]:
        rows = [cells for _line, cells in islice(_rows(lines, separator), 50)]
        split = [cells for cells in rows if len(cells) > 1]
        return max(map(merit, split), default=0), len(split)

    # A space separates only where nothing else does, as when "Fox 5" or "Fox: 5, 3" is typed by hand.
    separator = max("\t;,|", key=rating)
    typed = r"\S[\s:]+\d+\s*$" if not rating(separator)[1] else r"^[^\t;,|]*: \d+(, ?\d+)+\s*$"
    if not rating(separator)[0] and any(re.search(typed, line[-80:]) for line in lines[1:50] or lines):
        separator = " "
    return [CellRows("", list(_rows(lines, separator)))]


def decode(content: bytes) -> str:
    from charset_normalizer import from_bytes

    # The threshold is meant for prose, and would refuse a table for a few odd characters.
    match = from_bytes(content, cp_isolation=_ENCODINGS, threshold=float("inf")).best()
    if match is None:
        raise Unreadable(_(_NO_TABLE))
    return str(match)


def _rows(lines: list[str], separator: str) -> Iterator[Row]:
    """Line by line, so that one stray quotation mark cannot swallow the rows below it."""
    index = 0
    while index < len(lines):
        line, taken = lines[index], 1
        if separator == " ":
            cells = _name_and_numbers(line)
        elif '"' not in line:
            cells = line.split(separator, MOST_COLUMNS)
        else:
            cells, taken = _quoted(lines[index : index + (5 if line.count('"') % 2 else 1)], separator)
        if "".join(cells).strip() and not (index == 0 and re.fullmatch(r'"?sep=.?"?\W*', line, re.I)):
            yield index + 1, cells[:MOST_COLUMNS]
        index += taken


def _name_and_numbers(line: str) -> list[str]:
    words = re.sub(r"[:,](?= |\d)", " ", line).rsplit(None, MOST_COLUMNS - 1)
    end = len(words) - 1
    while end > 0 and words[end].isdecimal() and words[end - 1].isdecimal():
        end -= 1
    return [" ".join(words[:end])] * (end > 0) + words[end:]


def _quoted(lines: list[str], separator: str) -> tuple[list[str], int]:
    for attempt, strict in (([f"{line}\n" for line in lines], True), (lines[:1], False)):
        reader = csv.reader(attempt, delimiter=separator, skipinitialspace=True, strict=strict)
        try:
            return next(reader), reader.line_num
        except csv.Error:
            continue
    return lines[:1], 1


def _workbook(name: str, content: bytes) -> list[CellRows]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            parts = archive.namelist()
        if not any(part.startswith("xl/") for part in parts):
            if any(part.lower().endswith((".csv", ".xlsx")) for part in parts):
                raise Unreadable(_("this is a zip archive. Unpack it, and hand in the files inside"))
            raise Unreadable(_("this is not an .xlsx workbook. Save it as .xlsx or .csv"))
        with warnings.catch_warnings():
            # They are about styles and extensions, which have no bearing on the values.
            warnings.simplefilter("ignore")
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
            grids, lines, filled = [], 0, 0
            for sheet in book.worksheets:
                if sheet.sheet_state != "visible":
                    grids.append(CellRows(sheet.title, [], is_hidden=True))
                    continue
                # Some programs state a sheet's size wrongly.
                sheet.reset_dimensions()
                rows = []
                for line, values in enumerate(sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True), 1):
                    lines += 1
                    if lines > _MOST_SHEET_LINES or filled > MOST_ROWS + 100:
                        raise TooBig(name)
                    if values.count(None) < len(values):
                        filled += 1
                        cells = ["" if value is None else _text(value) for value in values]
                        if "".join(cells).strip():
                            rows.append((line, cells))
                grids.append(CellRows(sheet.title, rows))
            return grids
    except (TooBig, Unreadable):
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise Unreadable(
            _("this workbook is damaged. Open it, then save it as .xlsx or .csv again")
        ) from error


def _text(value: object) -> str:
    return value.date().isoformat() if isinstance(value, datetime) else str(value)
