"""What to ask a child next."""

from random import Random
from typing import NamedTuple

from numdino.exercises.counting import LEVELS
from numdino.exercises.progress import SHORTCUT_AFTER, Progress
from numdino.exercises.skills import SKILLS, Evidence, Skill, latest_skill, skills_at

RISE_AFTER, FALL_AFTER = 3, 2  # questions in a row, in a round that she or a link has chosen
_AT_ONCE = 4  # skills that she works on side by side


class Plan(NamedTuple):
    """What `make_task` needs besides a seed."""

    exercise: str
    level: int
    wanted: int | None = None


def along_the_path(progress: Progress, rng: Random) -> Plan:
    """Mostly what she has yet to show at her level. Earlier skills come back in between."""
    skill = _next_skill(progress, rng)
    return Plan(skill.exercise, skill.level, _next_number(progress, progress.skills[skill], rng))


def _next_skill(progress: Progress, rng: Random) -> Skill:
    begun = [progress.skills[skill] for skill in SKILLS if skill.level <= progress.level]
    secure = [one for one in begun if one.standing == "secure"]
    unsure = [one for one in begun if one.standing != "secure"]
    counting = progress.skills[skills_at(progress.level)[0]]
    working = [
        one
        for one in unsure
        if one.skill.level == progress.level
        or one.standing == "needs help"
        # If she cannot count at her level, find out how far she can.
        or (one.skill.exercise == "how-many" and counting.standing == "needs help")
    ]
    passed_over = [one for one in unsure if one not in working]

    def longest_wait(candidates: list[Evidence]) -> Skill:
        return min(candidates, key=lambda one: (one.last_asked, -one.skill.level)).skill

    # While she makes no mistake, every other question is the counting that opens the next level.
    if unsure and progress.run >= min(progress.answered, SHORTCUT_AFTER):
        is_due = progress.level > 1 and counting.last_asked < progress.answered
        return counting.skill if is_due and counting in unsure else longest_wait(unsure)
    was_hard = any(one.last_asked == progress.answered and one.standing == "needs help" for one in working)
    if progress.run <= -2 or (progress.run < 0 and was_hard):
        # After trouble, something that she can do. If nothing is known to be so, the easiest there is.
        if secure:
            return longest_wait(secure)
        return longest_wait(unsure[:_AT_ONCE])
    if working and (rng.random() < 2 / 3 or not (secure or passed_over)):
        return longest_wait(working[:_AT_ONCE])
    if slipped := [one for one in secure if one.unshown and one.last_asked < progress.answered]:
        return longest_wait(slipped)
    if passed_over and (not secure or rng.random() < 2 / 3):
        return longest_wait(passed_over[:_AT_ONCE])
    # The further back a skill lies, the longer it rests.
    return max(
        secure, key=lambda one: (progress.answered - one.last_asked) / (2 + progress.level - one.skill.level)
    ).skill


def _next_number(progress: Progress, evidence: Evidence, rng: Random) -> int:
    """One that she has yet to show. Where she needs help the others are mixed in, for some success."""
    just_asked = progress.last.number if progress.last and progress.run < 0 else None
    others = [number for number in evidence.skill.numbers if number != just_asked]
    unshown = [number for number in evidence.unshown if number != just_asked]
    if new := [number for number in unshown if number not in evidence.by_number]:
        return rng.choice(new)
    if unshown and (evidence.standing != "needs help" or rng.random() < 1 / 2):
        return rng.choice(unshown)
    last = progress.last.number if progress.last else None
    return rng.choice([number for number in others if number != last])


def in_exercise(progress: Progress, exercise: str, level: int, rng: Random) -> Plan:
    """In a chosen exercise: the numbers that she has yet to show, and then any of the level."""
    skill = latest_skill(exercise, level)
    if skill and skill.top >= LEVELS[level].low and progress.skills[skill].unshown:
        return Plan(exercise, level, _next_number(progress, progress.skills[skill], rng))
    return Plan(exercise, level)


def level_in(progress: Progress, exercise: str) -> int:
    """Her level, or a higher one at which she is secure in this exercise."""
    secure = (s.level for s in SKILLS if s.exercise == exercise and progress.standing(s) == "secure")
    return max([progress.level, *secure])


def level_after(progress: Progress, exercises: tuple[str, ...], level: int, run: int) -> int:
    """A chosen round's level after `run` questions right in a row; below zero, missed in a row."""
    shown = (
        progress.standing(skill) == "secure" for skill in skills_at(level) if skill.exercise in exercises
    )
    if run >= RISE_AFTER and all(shown):
        return min(level + 1, len(LEVELS))
    return max(level - 1, 1) if run <= -FALL_AFTER else level


def missed_number(progress: Progress, level: int) -> int | None:
    """A quantity that she missed last time, to ask about again, though not straight away."""
    just_asked = progress.last.number if progress.last else None
    missed = (number for number, tries in progress.recent.items() if tries[-1:] == [False])
    return next((n for n in missed if n != just_asked and n in LEVELS[level].numbers), None)
