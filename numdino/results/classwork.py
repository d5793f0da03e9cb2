"""What a class's work shows, whether it came live, was handed in or was saved."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from numdino.exercises.exercise import Exercise, Verdict
from numdino.exercises.progress import Progress
from numdino.exercises.questions import AnyQuestion, Asked, Prediction, WordQuestion, Work
from numdino.exercises.reading import read_number
from numdino.results.downloads import GAME_COLUMNS, counting_rows
from numdino.results.pupil import ANIMALS, Pupil, printable
from numdino.results.records import FileResults, read_rows

STUCK_AFTER_TRIES, STUCK_AFTER_MINUTES = 3, 3
STATES = ("right", "helped", "tried", "not reached")
_MOST_TRIES = 20
_LARGEST_GUESS = 10**15


class Presence(NamedTuple):
    page: str
    is_here: bool
    idle: int
    """Minutes since she touched the page."""


class LessonPage(NamedTuple):
    name: str
    title: str
    asked: list[Asked]

    @property
    def questions(self) -> list[Asked]:
        return [asked for asked in self.asked if not isinstance(asked.item, Prediction)]

    @property
    def predictions(self) -> list[Asked]:
        return [asked for asked in self.asked if isinstance(asked.item, Prediction)]


class Attempt(NamedTuple):
    """One pupil's work on one question."""

    work: Work
    is_right: bool
    state: str
    """One of `STATES`, or `written` where there is no right answer."""


class WrongAnswer(NamedTuple):
    typed: str
    verdict: Verdict
    pupils: int


def task_of(asked: Asked) -> AnyQuestion:
    assert not isinstance(asked.item, Prediction)
    return asked.item


def is_marked(asked: Asked) -> bool:
    return not isinstance(asked.item, WordQuestion) or asked.item.answer is not None


@lru_cache(maxsize=4096)
def _check(task: AnyQuestion, typed: str) -> Verdict:
    """The whole class is marked again at each update."""
    return task.check(typed)


def attempt(pupil: Pupil, asked: Asked) -> Attempt:
    work = pupil.read(asked.key, Work.from_stored) or Work()
    work = replace(
        work, typed=printable(work.typed or ""), tries=tuple(map(printable, work.tries[:_MOST_TRIES]))
    )
    if not is_marked(asked):
        return Attempt(work, False, "written" if work.typed else "not reached")
    is_right = bool(work.typed) and _check(task_of(asked), work.typed or "").kind == "right"
    state = "helped" if work.helps else "right" if is_right else "tried" if work.typed else "not reached"
    return Attempt(work, is_right, state)


def wrong_answers(asked: Asked, attempts: Iterable[Attempt]) -> list[WrongAnswer]:
    """The commonest first. A pupil counts once for each, also if she has since found the right one."""
    task = task_of(asked)

    def meaning(typed: str) -> object:
        """Equal for 1/4 and 25%, and for two roundings of a mistake that the author lists."""
        if isinstance(task, Exercise):
            if (verdict := _check(task, typed)).is_authors:
                return verdict.message
            with suppress(ValueError):
                return read_number(typed)
        return typed

    spellings: dict[object, Counter[str]] = {}
    for one in attempts:
        given = (typed for typed in (*one.work.tries, one.work.typed) if typed)
        for meant, typed in {meaning(t): t for t in given if _check(task, t).kind == "wrong"}.items():
            spellings.setdefault(meant, Counter())[typed] += 1
    commonest = ((ways.most_common(1)[0][0], ways.total()) for ways in spellings.values())
    wrong = [WrongAnswer(typed, _check(task, typed), pupils) for typed, pupils in commonest]
    return sorted(wrong, key=lambda answer: -answer.pupils)


def guess(pupil: Pupil, asked: Asked) -> Fraction | str | None:
    assert isinstance(asked.item, Prediction)
    found = pupil.read(asked.key, asked.item.guess_in)
    return None if isinstance(found, Fraction) and abs(found) > _LARGEST_GUESS else found


def games(pupil: Pupil) -> list[dict[str, Any]]:
    """As rows of a download, which pooling checks."""
    rows = pupil.under("result:", lambda data: {name: printable(str(data[name])) for name in GAME_COLUMNS})
    return [row for _, row in rows]


def counting(pupil: Pupil) -> dict[str, Progress]:
    """By the animal that a child picked in Count. Children who take turns there each have one."""
    found = pupil.under("progress:", Progress.from_data)
    return {animal: progress for animal, progress in found if animal in ANIMALS and progress.answers}


def with_counting_once(pupils: Iterable[Pupil]) -> list[Pupil]:
    """A shared tablet may hand in one animal's record under several names.

    It goes to whoever handed in the fewest animals, or else to the first, and in its latest state.
    """
    records = [(replace(pupil, entries=dict(pupil.entries)), counting(pupil)) for pupil in pupils]
    owners: dict[tuple[str, str], tuple[Pupil, int]] = {}
    for pupil, hers in sorted(records, key=lambda one: (len(one[1]), one[0].count)):
        for animal, progress in hers.items():
            key, answers = f"progress:{animal}", progress.answers.total()
            owner, most = owners.setdefault((key, progress.id), (pupil, answers))
            if owner is not pupil:
                text = pupil.entries.pop(key)
                if answers > most:
                    owner.entries[key], owners[key, progress.id] = text, (owner, answers)
    return [pupil for pupil, _ in records]


def results(pupil: Pupil) -> FileResults:
    """Her games and counting, for pooling."""
    label = pupil.label
    played = [game | {"pupil": label} for game in games(pupil)]
    reading = read_rows(label, games=played, counting=counting_rows(counting(pupil), pupil=label))
    # A class sends only what is played in it, but a hand-in may hold last month's games.
    reading.is_this_lesson = pupil.number is not None
    return reading


def latest(pupil: Pupil, on_her_page: Mapping[str, Asked]) -> Asked | None:
    return next((on_her_page[key] for key in reversed(pupil.entries) if key in on_her_page), None)


def why_stuck(pupil: Pupil, presence: Presence | None, on_her_page: Mapping[str, Asked]) -> str:
    """Empty if nothing suggests that she is. It goes by the last thing that she did."""
    if presence is None or not presence.is_here:
        return ""
    last = next(reversed(pupil.entries), "")
    if (asked := on_her_page.get(last)) and not isinstance(asked.item, Prediction):
        tried = attempt(pupil, asked)
        if tried.work.wrong >= STUCK_AFTER_TRIES and not tried.is_right:
            return f"{asked.heading}: {tried.work.wrong} wrong tries"
    if presence.page == "count" and (progress := counting(pupil).get(last.removeprefix("progress:"))):
        missed = [number for number, tries in sorted(progress.recent.items()) if tries[-2:] == [False] * 2]
        if missed:
            return f"Keeps missing {', '.join(map(str, missed))}"
    return f"No tap for {presence.idle} min" if presence.idle >= STUCK_AFTER_MINUTES else ""
