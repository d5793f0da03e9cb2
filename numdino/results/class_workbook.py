"""A class as a workbook: sheets to read, and one with each pupil's hand-in, from which it opens again."""

import io
from collections.abc import Iterable, Sequence

from numdino.exercises.questions import Prediction
from numdino.exercises.writing import counted
from numdino.results import classwork, hand_ins
from numdino.results.classwork import LessonPage
from numdino.results.downloads import GAME_COLUMNS
from numdino.results.grids import Unreadable, decode, read_grids
from numdino.results.pupil import Pupil, printable
from numdino.results.records import FileResults

FORMAT, VERSION = "numdino-class", 1
_LONGEST_CELL = 30_000  # Excel's limit is 32,767

Rows = Iterable[Sequence[object]]


def workbook(pupils: Sequence[Pupil], lessons: Sequence[LessonPage]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook()
    book.remove(book.worksheets[0])
    for title, rows in _sheets(pupils, lessons).items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([printable(cell) if isinstance(cell, str) else cell for cell in row])
        for cells in sheet.iter_cols():
            cells[0].font = Font(bold=True)
            longest = max(len(str(cell.value or "")) for cell in cells)
            sheet.column_dimensions[cells[0].column_letter].width = min(longest + 3, 50)
            for cell in cells:
                # Left to itself, openpyxl stores "=1+1" as a formula.
                if isinstance(cell.value, str):
                    cell.data_type, cell.quotePrefix = "s", cell.value.startswith(("=", "+", "-", "@"))
        sheet.freeze_panes = "B2"
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _sheets(pupils: Sequence[Pupil], lessons: Sequence[LessonPage]) -> dict[str, Rows]:
    summary: list[Sequence[object]] = [("Pupil", "Games", "Questions right", "Questions begun")]
    answers: list[Sequence[object]] = [
        (
            "Pupil",
            "Page",
            "Question",
            "Asked",
            "State",
            "Answer",
            "Right",
            "Wrong tries",
            "Helps",
            "Tried before",
        )
    ]
    guesses: list[Sequence[object]] = [
        ("Pupil", "Page", "Asked", "Guess", "Truth", "Guess as shown", "Truth as shown")
    ]
    games: list[Sequence[object]] = [("pupil", *GAME_COLUMNS)]
    counting: list[Sequence[object]] = [("Pupil", "Animal", "Level", "Secure", "Practising")]
    texts: list[Sequence[object]] = [(FORMAT, VERSION, "numdino opens the class from this sheet alone.")]
    for pupil in pupils:
        name, right, begun = pupil.label, 0, 0
        for lesson in lessons:
            for asked in lesson.questions:
                work, is_right, state = classwork.attempt(pupil, asked)
                right, begun = right + is_right, begun + (state != "not reached")
                marks = (is_right, work.wrong, work.helps, "; ".join(work.tries)) * classwork.is_marked(asked)
                answers.append(
                    (name, lesson.title, asked.heading, asked.item.prompt, state, work.typed, *marks)
                )
            for asked in lesson.asked:
                if (
                    isinstance(item := asked.item, Prediction)
                    and (guess := classwork.guess(pupil, asked)) is not None
                ):
                    both = (
                        value if isinstance(value, str) else float(value) for value in (guess, item.truth)
                    )
                    guesses.append(
                        (name, lesson.title, item.prompt, *both, item.words(guess), item.truth_text)
                    )
        played = classwork.games(pupil)
        games += [(name, *map(_number_or_text, game.values())) for game in played]
        for animal, progress in classwork.counting(pupil).items():
            numbers = (", ".join(map(str, some)) for some in (progress.secure, progress.practising))
            counting.append((name, animal, progress.level, *numbers))
        summary.append((name, len(played), right, begun))
        text = hand_ins.write(pupil)
        texts.append([text[start : start + _LONGEST_CELL] for start in range(0, len(text), _LONGEST_CELL)])
    return {
        "Pupils": summary,
        "Answers": answers,
        "Predictions": guesses,
        "Games": games,
        "Counting": counting,
        "Hand-ins": texts,
    }


def _number_or_text(cell: str) -> int | str:
    return int(cell) if cell.isdecimal() and len(cell) < 10 else cell


def read_handed_in(name: str, content: bytes) -> FileResults | None:
    """The games and counting of the hand-ins in a file, or None if it holds none."""
    if not (found := list(hand_ins.find(text_of(name, content)))):
        return None
    whole = FileResults(name, is_this_lesson=True)
    for pupil in found:
        if isinstance(pupil, hand_ins.Damaged):
            whole.problems.append(pupil.told(name, found))
            continue
        part = classwork.results(pupil)
        whole.rows += part.rows
        whole.games += part.games
        whole.answers += part.answers
        whole.problems += part.problems
        whole.is_this_lesson &= part.is_this_lesson
    whole.how.append(f"{name}: {counted(len(found), 'hand-in')}.")
    return whole


def text_of(name: str, content: bytes) -> str:
    """The text to look for hand-ins in: of a text file, a saved class, or any workbook, such as a form's."""
    try:
        if not content.startswith(b"PK\x03\x04"):
            return decode(content)
        sheets = [[cells for _, cells in grid.rows] for grid in read_grids(name, content) if grid.rows]
    except Unreadable:
        return ""
    # A pupil's free text could itself be a hand-in, so of our own workbook only the one sheet counts.
    ours = [rows for rows in sheets if rows[0][0] == FORMAT]
    if any(rows[0][1:2] != [str(VERSION)] for rows in ours):
        raise ValueError(f"{name} is a class that was saved by a newer numdino.")
    return "\n".join("\t".join(cells) for rows in ours or sheets for cells in rows)
