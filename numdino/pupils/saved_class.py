"""A class as a workbook: sheets to read, and one from which numdino opens the class again.

That sheet begins with `FORMAT` and the version. In version 2 the rows below hold one text, in cells of up to
30,000 characters: `SavedClass.to_data`, as `packed` writes it. In version 1 each row was a pupil's hand-in.
"""

import io
import json
import warnings
import zipfile
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from itertools import chain, islice
from typing import Any, NamedTuple

from numdino.language import _, pgettext, semicolon
from numdino.pupils.classes import LARGEST_CLASS, Class, Refusal
from numdino.pupils.classwork import LessonPage, Member
from numdino.pupils.marks import mark_sheet
from numdino.pupils.pupil import printable
from numdino.pupils.record import UNREADABLE

FORMAT, VERSION = "numdino-class", 2
LARGEST_FILE = 30_000_000  # bytes: under the largest message that a kernel takes
_SHEET = "Hand-ins"
_LARGEST_UNPACKED = 6 * LARGEST_CLASS
_LONGEST_CELL = 30_000  # Excel's limit is 32,767
_GAME_COLUMNS = ("date", "pairs", "board_pairs", "board_dinosaurs", "players", "opponent", "turns", "outcome")

Rows = Iterable[Sequence[object]]
Days = dict[str, dict[str, str]]
"""By pupil and by the name of an entry, the day on which it reached the class."""


class SavedClass(NamedTuple):
    found: Class
    days: Days

    def to_data(self) -> dict[str, Any]:
        return {"class": self.found.to_data(), "days": self.days}

    @classmethod
    def from_data(cls, data: Any) -> "SavedClass":
        return cls(
            Class.from_data(data["class"]), {one: read_days(hers) for one, hers in data["days"].items()}
        )


def read_days(data: Any) -> dict[str, str]:
    days = {day: str(date.fromisoformat(day)) for day in set(data.values())}
    return {name: days[day] for name, day in data.items()}


def packed(data: object) -> str:
    """JSON, compressed by zlib, in Base64."""
    return b64encode(zlib.compress(json.dumps(data, separators=(",", ":")).encode())).decode()


def unpacked(text: str) -> Any:
    try:
        return json.loads(zlib.decompressobj().decompress(b64decode(text), _LARGEST_UNPACKED))
    except zlib.error as error:
        raise ValueError("the packed text is damaged") from error


# Writing


def write(saved: SavedClass, members: Sequence[Member], lessons: Sequence[LessonPage]) -> bytes:
    text = packed(saved.to_data())
    cells = ([text[start : start + _LONGEST_CELL]] for start in range(0, len(text), _LONGEST_CELL))
    return workbook(
        {
            _("Pupils"): _pupils(members, lessons),
            _("Marks"): mark_sheet(members, lessons).table(),
            pgettext("that pupils gave", "Answers"): _answers(members, lessons),
            _("Predictions"): _predictions(members, lessons),
            _("Games"): _games(members),
            _("Counting"): _counting(members),
            _SHEET: [[FORMAT, VERSION, _("numdino opens the class from this sheet alone.")], *cells],
        }
    )


def workbook(sheets: Mapping[str, Rows]) -> bytes:
    """The first row of each sheet is its headings. Text stays text."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    def cell(sheet: Any, value: object, *, is_heading: bool) -> object:
        value = printable(value) if isinstance(value, str) else value
        # Left to itself, openpyxl stores "=1+1" as a formula, and "#N/A" as an error.
        looks_active = isinstance(value, str) and value.startswith(("=", "+", "-", "@", "#"))
        if not (looks_active or is_heading):
            return value
        made = WriteOnlyCell(sheet, value)
        made.font = Font(bold=is_heading)
        if looks_active:
            made.data_type, made.quotePrefix = "s", True
        return made

    book = Workbook(write_only=True)
    for title, table in sheets.items():
        sheet, rows = book.create_sheet(title), iter(table)
        first = list(islice(rows, 200))
        for column in range(len(first[0])):
            longest = max(len(str(row[column] or "")) for row in first if column < len(row))
            sheet.column_dimensions[get_column_letter(column + 1)].width = min(longest + 3, 50)
        sheet.freeze_panes = "B2"
        for number, row in enumerate(chain(first, rows)):
            sheet.append([cell(sheet, value, is_heading=not number) for value in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _pupils(members: Sequence[Member], lessons: Sequence[LessonPage]) -> Iterator[Sequence[object]]:
    yield _("Pupil"), _("Last work arrived"), _("Games"), _("Questions right"), _("Questions begun")
    for member in members:
        works = [member.work(lesson, asked) for lesson in lessons for asked in lesson.questions]
        right, begun = (
            sum(one.best.is_right for one in works),
            sum(one.state != "not reached" for one in works),
        )
        yield member.label, member.last_day, member.game_count, right, begun


def _answers(members: Sequence[Member], lessons: Sequence[LessonPage]) -> Iterator[Sequence[object]]:
    yield (
        *(_("Pupil"), _("Page"), _("Question"), _("Asked"), _("Answer"), _("Right"), _("Points")),
        *(_("Wrong tries"), _("Helps"), _("Wrong answers")),
    )
    for member in members:
        for lesson in lessons:
            for asked in lesson.questions:
                item, best = asked.item, member.work(lesson, asked).best
                if best.tries or best.helps:
                    given = best.standing and item.text(best.standing)
                    wrong = semicolon().join(item.text(one) for one in best.tries if one.verdict == "wrong")
                    marks = (best.is_right, best.points, best.wrong, best.helps, wrong) * item.is_marked
                    yield member.label, lesson.label, asked.heading, best.prompt, given, *marks


def _predictions(members: Sequence[Member], lessons: Sequence[LessonPage]) -> Iterator[Sequence[object]]:
    yield _("Pupil"), _("Page"), _("Asked"), _("Guess"), _("Truth"), _("Guess as shown"), _("Truth as shown")
    for lesson in lessons:
        for asked in lesson.predictions:
            item, works = asked.item, [member.work(lesson, asked) for member in members]
            scale = item.summary(works).scale
            numbers = {n: (float(guess), float(scale.truth)) for n, guess in scale.guesses} if scale else {}
            for n, work in enumerate(works):
                if given := work.best.standing:
                    shown = item.text(given), item.answer_text
                    yield members[n].label, lesson.label, item.prompt, *numbers.get(n, shown), *shown


def _games(members: Sequence[Member]) -> Iterator[Sequence[object]]:
    yield "pupil", *_GAME_COLUMNS
    for member in members:
        for game in member.games:
            cells = (game.get(name, "") for name in _GAME_COLUMNS)
            yield member.label, *(int(one) if one.isdecimal() and len(one) < 10 else one for one in cells)


def _counting(members: Sequence[Member]) -> Iterator[Sequence[object]]:
    yield _("Pupil"), _("Level"), pgettext("that pupils gave", "Answers"), _("Secure")
    for member in members:
        if (progress := member.progress).answered:
            yield member.label, progress.level, progress.answered, ", ".join(map(str, progress.secure))


# Reading


def read(name: str, content: bytes) -> SavedClass | str | None:
    """The class, or for version 1 the text of its hand-ins. None if this is no saved class.

    A pupil's free text could itself be a hand-in, so only the one sheet is read.
    """
    rows = _own_rows(content) if content.startswith(b"PK\x03\x04") else None
    if rows is None:
        return None
    version = rows[0][1:2]
    if version == ["1"]:
        return "\n".join("".join(row) for row in rows)
    if version != [str(VERSION)]:
        raise ValueError(_("{name} is a class that was saved by a newer numdino.", name=name))
    try:
        return SavedClass.from_data(unpacked("".join(row[0] for row in rows[1:] if row)))
    except (Refusal, *UNREADABLE):
        raise ValueError(
            _("{name} is a saved class, but its last sheet has been changed.", name=name)
        ) from None


def _own_rows(content: bytes) -> list[list[str]] | None:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > _LARGEST_UNPACKED:
                return None
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles.
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
            # The sheet is the last, unless she has moved it.
            for sheet in reversed(book.worksheets):
                rows = sheet.iter_rows(max_col=64, values_only=True)
                if (first := next(rows, ()))[:1] == (FORMAT,):
                    every = (first, *islice(rows, _LARGEST_UNPACKED // _LONGEST_CELL))
                    return [[str(cell) for cell in row if cell is not None] for row in every]
    except (
        Exception
    ):  # openpyxl passes on whatever its readers raise. The reader of tables then names the fault.
        return None
    return None
