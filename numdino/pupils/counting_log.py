"""A child's first answers in Count, as her record holds them, and the progress that follows from them.

The log is cut into pages, so that an answer rewrites little. A page's key is `count:N`, where N is greater
than that of every page that its device had seen. Pages are read in that order, so no clock decides:

    {"version": 1, "level": 3, "rounds": 2, "days": [["2026-09-14", "0344413555"]]}

An answer is five digits in base 36: the exercise, the level, the number, and the right and her own answer,
each of those two plus one. `level` is the level that she had reached, and `rounds` those that she finished.
"""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from functools import lru_cache
from typing import Any, NamedTuple

from numdino.engine.checks import whole_number
from numdino.exercises.counting import EXERCISES, LEVELS
from numdino.exercises.progress import Answer, Progress
from numdino.exercises.skills import Skill, Standing
from numdino.pupils.record import Record

VERSION = 1
PAGE, OLD_PROGRESS = "count:", "progress"
KEYS = (PAGE, OLD_PROGRESS)
_PAGE_LENGTH = 60  # answers
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_ANSWERS = re.compile(
    f"([{_DIGITS[: len(EXERCISES)]}][{_DIGITS[1 : len(LEVELS) + 1]}][{_DIGITS[:21]}][{_DIGITS[:24]}]{{2}})*"
)
_Entries = tuple[tuple[str, str], ...]


class _Page(NamedTuple):
    level: int = 1
    rounds: int = 0
    days: tuple[tuple[date, str], ...] = ()

    @classmethod
    def from_data(cls, data: Any) -> "_Page":
        if data["version"] != VERSION or not all(_ANSWERS.fullmatch(text) for _day, text in data["days"]):
            raise ValueError(f"not a page of counting answers of version {VERSION}")
        return cls(
            whole_number("level", data["level"], 1, len(LEVELS)),
            whole_number("rounds", data["rounds"], 0, 1000),
            tuple((date.fromisoformat(day), text) for day, text in data["days"]),
        )

    def to_data(self) -> dict[str, Any]:
        days = [[day.isoformat(), text] for day, text in self.days]
        return {"version": VERSION, "level": self.level, "rounds": self.rounds, "days": days}


def _written(answer: Answer) -> str:
    exercise, level, number, truth, said = answer
    return "".join(
        _DIGITS[digit] for digit in (EXERCISES.index(exercise), level, number, truth + 1, said + 1)
    )


@lru_cache(maxsize=4096)
def _answer(text: str) -> Answer:
    exercise, level, number, truth, said = (int(digit, 36) for digit in text)
    return Answer(EXERCISES[exercise], level, number, truth - 1, said - 1)


def _answers(text: str) -> Iterator[Answer]:
    return (_answer(text[start : start + 5]) for start in range(0, len(text), 5))


def _number(name: str) -> int:
    """Of a page, or below zero for any other entry."""
    found = re.match(rf"{PAGE}([0-9]{{1,9}})@", name)
    return int(found[1]) if found else -1


def _entries(record: Record) -> _Entries:
    """Her old `progress` entries, and then the pages in order."""
    hers = (entry for entry in record.entries.items() if entry[0].startswith((PAGE, f"{OLD_PROGRESS}@")))
    return tuple(sorted(hers, key=lambda entry: (_number(entry[0]), entry[0])))


def _pages(entries: _Entries) -> Iterator[_Page]:
    for entry in entries:
        yield from (page for _key, page in Record(dict([entry])).under(PAGE, _Page.from_data))


def _read(progress: Progress, entries: _Entries) -> Iterator[tuple[date, int]]:
    """Note the entries in `progress`. Before each run of answers, gives its day and how many it has."""
    for old in Record(dict(entries)).all(OLD_PROGRESS, Progress.from_data):
        progress.add_stored(old)
    for page in _pages(entries):
        for day, text in page.days:
            yield day, len(text) // 5
            for answer in _answers(text):
                progress.note(answer)
        progress.level = max(progress.level, page.level)


@lru_cache(maxsize=1024)
def _progress(entries: _Entries, *, growing: bool) -> Progress:
    """The last page grows with each answer, so what comes before it is worked out once."""
    if growing and entries and _number(entries[-1][0]) >= 0:
        progress, entries = _progress(entries[:-1], growing=False).copy(), entries[-1:]
    else:
        progress = Progress()
    list(_read(progress, entries))
    return progress


def progress_of(record: Record, pupil_id: str = "") -> Progress:
    """Over all her devices. Its id is the one in her old entry, so that her old and new files pool as one."""
    progress = _progress(_entries(record), growing=True).copy()
    progress.id = progress.id or pupil_id
    return progress


def rounds_finished(record: Record) -> int:
    """On all her devices. It only grows."""
    return sum(page.rounds for page in _pages(_entries(record)))


def days_counted(record: Record) -> list[date]:
    return sorted({day for page in _pages(_entries(record)) for day, _text in page.days})


# Writing. Each function gives the key and the data for `device` to write.


def _open_page(record: Record, device: str) -> tuple[str, _Page]:
    last = max([-1, *map(_number, record.entries)])
    # Once another device has a page as late as this one's, adding to it would put the answers out of order.
    is_alone = sum(name.startswith(f"{PAGE}{last}@") for name in record.entries) == 1
    page = record.own(f"{PAGE}{last}", _Page.from_data, device) if is_alone else None
    if page and sum(len(text) for _day, text in page.days) < 5 * _PAGE_LENGTH:
        return f"{PAGE}{last}", page
    return f"{PAGE}{last + 1}", _Page()


def with_answer(record: Record, device: str, answer: Answer, day: date) -> tuple[str, dict[str, Any]]:
    key, page = _open_page(record, device)
    progress, days = progress_of(record), list(page.days)
    progress.note(answer)
    earlier = days.pop()[1] if days and days[-1][0] == day else ""
    return key, _Page(progress.level, page.rounds, (*days, (day, earlier + _written(answer)))).to_data()


def with_round(record: Record, device: str) -> tuple[str, dict[str, Any]]:
    key, page = _open_page(record, device)
    return key, page._replace(rounds=page.rounds + 1).to_data()


# Week by week


class Week(NamedTuple):
    """How things stood at its end."""

    monday: date
    answers: int
    level: int
    standings: dict[Skill, Standing]


def weeks_of(record: Record, today: date) -> tuple[Week, ...]:
    """The weeks in which she counted. Answers with a day that cannot be right join the week before them."""
    return _weeks(_entries(record), today)


@lru_cache(maxsize=512)
def _weeks(entries: _Entries, today: date) -> tuple[Week, ...]:
    progress = Progress()
    weeks: list[Week] = []
    monday: date | None = None
    answers = 0

    def week(monday: date) -> Week:
        return Week(monday, answers, progress.level, {s: progress.standing(s) for s in progress.skills})

    for day, count in _read(progress, entries):
        # A tablet may be in a time zone where it is tomorrow.
        if today - timedelta(days=3 * 365) <= day <= today + timedelta(days=1):
            its_monday = monday_of(min(day, today))
            if monday and its_monday > monday:
                weeks.append(week(monday))
                answers = 0
            monday = max(monday or its_monday, its_monday)
        answers += count
    return (*weeks, week(monday or monday_of(today))) if progress.answered else ()


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())
