"""What a class's work shows, however it arrived."""

from collections.abc import Callable, Collection, Iterable, Mapping
from datetime import date, timedelta
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from numdino.exercises.progress import Progress
from numdino.exercises.questions import Asked
from numdino.exercises.work import Work
from numdino.language import _, ngettext
from numdino.pupils import counting_log
from numdino.pupils.eggs import games_finished
from numdino.pupils.pupil import Pupil, picture_name, printable
from numdino.pupils.record import Record, step_of

T = TypeVar("T")

STUCK_AFTER_TRIES = 3
_ANSWERS = ("course:", "question:")
_OLDEST_GAME = timedelta(days=366)


class LessonPage(NamedTuple):
    """A notebook's questions, for practice or as a test."""

    name: str
    title: str
    asked: list[Asked]
    is_test: bool = False

    @property
    def id(self) -> str:
        return f"{self.name}?test" if self.is_test else self.name

    @property
    def label(self) -> str:
        return _("{title} (test)", title=self.title) if self.is_test else self.title

    @property
    def questions(self) -> list[Asked]:
        return [asked for asked in self.asked if not asked.item.is_prediction]

    @property
    def predictions(self) -> list[Asked]:
        return [asked for asked in self.asked if asked.item.is_prediction]

    def key(self, asked: Asked) -> str:
        return asked.test_key if self.is_test else asked.key


class Member:
    """A pupil of a class, with what her record shows.

    Each part is worked out once, so the record is a copy.
    """

    def __init__(self, pupil: Pupil, days: Mapping[str, str]) -> None:
        """`days` has, by the name of an entry, the day on which it reached the class."""
        self.id, self.picture, self.name = pupil.id, pupil.picture or 0, pupil.name
        self.record, self.days = Record(dict(pupil.record.entries)), days
        self.plain_label, self.has_namesake = pupil.label, False
        self.typed_name = "" if pupil.name else pupil.shown_name
        """Empty also if her teacher has named her."""
        self.place = not (name := pupil.shown_name), name.casefold(), self.picture
        """In a list of the class."""
        self._works: dict[str, tuple[object, Work]] = {}

    @property
    def label(self) -> str:
        """Pupils who share a name are told apart by their pictures."""
        if self.has_namesake:
            return f"{self.plain_label} ({picture_name(self.picture).words})"
        return self.plain_label

    @cached_property
    def answers(self) -> dict[str, Record]:
        """By key, each device's entry for a question."""
        found: dict[str, Record] = {}
        for name, text in self.record.entries.items():
            if name.startswith(_ANSWERS):
                found.setdefault(name.rpartition("@")[0], Record()).entries[name] = text
        return found

    def all(self, key: str, parse: Callable[[Any], T]) -> list[T]:
        """As `Record.all`, for a question, without a search through her games."""
        return self.answers.get(key, Record()).all(key, parse)

    def work(self, lesson: LessonPage, asked: Asked) -> Work:
        key = lesson.key(asked)
        if key not in self._works or self._works[key][0] is not asked.item:
            self._works[key] = asked.item, asked.work(self, test=lesson.is_test)
        return self._works[key][1]

    @cached_property
    def _stored_works(self) -> dict[str, Work]:
        return {key: Work.joined(self.all(key, Work.from_data)) for key in self.answers}

    def works(self, lessons: Iterable[LessonPage]) -> dict[str, Work]:
        """By key. An answer holds its verdict, so only those of earlier releases need their lesson."""
        asked = (
            (lesson, one) for lesson in lessons for one in lesson.asked if lesson.key(one) in self.answers
        )
        return self._stored_works | {lesson.key(one): self.work(lesson, one) for lesson, one in asked}

    def latest(self, keys: Collection[str]) -> str | None:
        """Which of these questions she worked on last."""

        def order(key: str) -> tuple[str, int]:
            return max(
                (self.days.get(name, ""), step_of(text)) for name, text in self.answers[key].entries.items()
            )

        return max((key for key in keys if key in self.answers), key=order, default=None)

    @cached_property
    def latest_answer(self) -> str | None:
        return self.latest(self.answers)

    @cached_property
    def last_day(self) -> str:
        """When work of hers last arrived. Empty if none has."""
        names = (name for name in self.record.entries if not name.startswith(("name@", "picture@")))
        return max((self.days.get(name, "") for name in names), default="")

    @cached_property
    def recent_keys(self) -> set[str]:
        """Those that arrived on her `last_day`."""
        return {
            name.rpartition("@")[0]
            for name in self.record.entries
            if self.days.get(name, "") == self.last_day
        }

    @cached_property
    def game_count(self) -> int:
        return games_finished(self.record)

    @cached_property
    def games(self) -> list[dict[str, str]]:
        """As rows of a download, still unchecked.

        A date that cannot be right gives way to that of arrival.
        """

        def row(data: Any) -> dict[str, str]:
            return {printable(name): printable(str(value)[:200]) for name, value in data.items()}

        arrived = {name.rpartition("@")[0]: day for name, day in self.days.items()}
        rows = dict(self.record.under("result:", row))
        for key, game in rows.items():
            if day := arrived.get(f"result:{key}"):
                oldest = str(date.fromisoformat(day) - _OLDEST_GAME)
                game["date"] = game["date"] if oldest <= game.get("date", "") <= day else day
        return list(rows.values())

    @cached_property
    def progress(self) -> Progress:
        return counting_log.progress_of(self.record, self.id)

    def why_stuck(self, lessons: Collection[LessonPage]) -> str:
        """Empty if nothing in her latest work suggests that she is."""
        works = self.works(lessons)
        open_ones = [key for key in self.recent_keys & works.keys() if not works[key].is_done]
        if key := self.latest([key for key in open_ones if works[key].latest.wrong >= STUCK_AFTER_TRIES]):
            headings = (
                asked.heading for lesson in lessons for asked in lesson.asked if lesson.key(asked) == key
            )
            heading, wrong = next(headings, _("A question")), works[key].latest.wrong
            return ngettext(
                "{question}: {n} wrong try", "{question}: {n} wrong tries", wrong, question=heading
            )
        if any(key.startswith(counting_log.KEYS) for key in self.recent_keys) and self.progress.keeps_missing:
            return _("Keeps missing {numbers}", numbers=", ".join(map(str, self.progress.keeps_missing)))
        return ""
