"""Pupils' own games and counting, for pooling: from a class, from hand-ins or from a saved class."""

from functools import lru_cache
from typing import NamedTuple

from numdino.exercises.writing import counted
from numdino.language import colon
from numdino.pupils import hand_ins, saved_class
from numdino.pupils.classwork import Member
from numdino.pupils.pupil import MOST_PUPILS, Pupil, picture_name
from numdino.pupils.saved_class import SavedClass
from numdino.results.downloads import counting_rows
from numdino.results.grids import MOST_BYTES, Unreadable, decode, read_grids, weight
from numdino.results.records import FileResults, read_rows


class WorkFound(NamedTuple):
    saved: SavedClass | None
    handed: list[Pupil | hand_ins.Damaged]
    rest: bytes
    """What is left of the file, to be read as a table."""


def find_work(name: str, content: bytes) -> WorkFound:
    """Pupils' work in a text, a saved class or any workbook, such as a form's.

    ValueError refuses the file.
    """
    saved = saved_class.read(name, content)
    if isinstance(saved, SavedClass):
        return WorkFound(saved, [], b"")
    text = saved or _text_of(name, content)
    if not (handed := list(hand_ins.find(text))):
        return WorkFound(None, [], content)
    return WorkFound(None, handed, b"" if saved else hand_ins.without_hand_ins(text).encode(errors="replace"))


def _text_of(name: str, content: bytes) -> str:
    try:
        if weight(content) > MOST_BYTES:
            return ""
        if not content.startswith(b"PK\x03\x04"):
            return decode(content)
        return "\n".join("\t".join(cells) for grid in read_grids(name, content) for _line, cells in grid.rows)
    except Unreadable:
        return ""


@lru_cache(maxsize=2 * MOST_PUPILS)
def results_of(member: Member) -> FileResults:
    label, animal = member.label, picture_name(member.picture).animal
    games = [game | {"pupil": label} for game in member.games]
    reading = read_rows(label, games=games, counting=counting_rows({animal: member.progress}, pupil=label))
    # A class lasts a year, and the chart is of one lesson.
    reading.is_this_lesson = False
    return reading


def read_handed_in(name: str, content: bytes) -> tuple[FileResults | None, bytes]:
    """The results in a file's hand-ins or saved class, if it has any, and the rest of the file."""
    saved, handed, rest = find_work(name, content)
    whole = FileResults(name)
    members = (
        [Member(one, saved.days.get(one.id, {})) for one in saved.found.pupils.values()] if saved else []
    )
    members += [Member(one, {}) for one in handed if isinstance(one, Pupil)]
    whole.problems += [one.told(name, handed) for one in handed if isinstance(one, hand_ins.Damaged)]
    for part in map(results_of, members):
        whole.rows += part.rows
        whole.games += part.games
        whole.answers += part.answers
        whole.problems += part.problems
    whole.how.append(f"{name}{colon()}{counted(len(members), 'pupil' if saved else 'hand-in')}.")
    return whole if saved or handed else None, rest
