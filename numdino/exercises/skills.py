"""The skills along the counting path, and what a child's answers show about one of them."""

from dataclasses import dataclass, field
from functools import cache
from typing import Literal, NamedTuple

from numdino.exercises.counting import LEVELS

Standing = Literal["secure", "needs help", "not asked enough"]
LATEST = 10
"""How many of her latest answers count towards a skill."""


class Skill(NamedTuple):
    level: int
    exercise: str
    low: int
    top: int

    @property
    def numbers(self) -> range:
        """She has to show the skill with each of these."""
        return range(self.low, self.top + 1)


# Each level begins with its counting skill.
SKILLS = tuple(
    Skill(level, *skill)
    for level, skills in {
        1: [("how-many", 1, 3), ("give", 1, 3), ("compare", 1, 3)],
        2: [("how-many", 1, 3), ("match", 1, 3), ("quick-look", 1, 3)],
        3: [("how-many", 3, 5), ("give", 3, 5), ("line", 0, 5)],
        4: [("how-many", 3, 5), ("compare", 3, 5), ("more-less", 1, 5), ("hiding", 3, 5)],
        5: [("how-many", 6, 10), ("give", 6, 10), ("match", 4, 10), ("line", 6, 10)],
        6: [("how-many", 6, 10), ("compare", 6, 10), ("more-less", 6, 10)],
        7: [("how-many", 0, 2), ("quick-look", 4, 10), ("hiding", 6, 10)],
        8: [("how-many", 11, 15), ("ten-and", 11, 15), ("line", 11, 15)],
        9: [("how-many", 16, 20), ("ten-and", 16, 20), ("line", 16, 20), ("give", 16, 20)],
        10: [("how-many", 16, 20), ("compare", 16, 20), ("more-less", 16, 20)],
    }.items()
    for skill in skills
)


@cache
def skills_at(level: int) -> tuple[Skill, ...]:
    return tuple(skill for skill in SKILLS if skill.level == level)


def latest_skill(exercise: str, level: int) -> Skill | None:
    """The hardest skill of this exercise that has begun by `level`."""
    return next((s for s in reversed(SKILLS) if s.exercise == exercise and s.level <= level), None)


@cache
def skill_shown(exercise: str, level: int, number: int) -> Skill | None:
    """The skill that a question tests. Counting in rows and counting scattered things are two skills."""
    fitting = (
        skill
        for skill in reversed(SKILLS)
        if skill.exercise == exercise and skill.level <= level and number in skill.numbers
        if exercise != "how-many" or LEVELS[skill.level].scattered == LEVELS[level].scattered
    )
    return next(fitting, None)


@dataclass
class Evidence:
    """Her latest first answers in one skill: True for a right one."""

    skill: Skill
    standing: Standing = "not asked enough"
    answered: int = 0
    last_asked: int = 0
    """How many answers she had given, in all skills, by her last one in this skill."""
    latest: list[bool] = field(default_factory=list)
    by_number: dict[int, list[bool]] = field(default_factory=dict)

    def note(self, number: int, *, right: bool) -> None:
        self.answered += 1
        self.latest = [*self.latest, right][-LATEST:]
        self.by_number[number] = [*self.by_number.get(number, []), right][-4:]
        misses = self.latest.count(False)
        # It takes one miss more to lose a skill than to be kept from it, so a slip changes nothing.
        if self.missed_numbers or misses > (3 if self.standing == "secure" else 2):
            self.standing = "needs help"
        elif not self.unshown and 5 * misses <= len(self.latest):
            self.standing = "secure"

    @property
    def missed_numbers(self) -> list[int]:
        """Those missed in three of their last four questions."""
        return sorted(number for number, tries in self.by_number.items() if tries.count(False) >= 3)

    @property
    def unshown(self) -> list[int]:
        """The numbers that still need a right answer: one, or after repeated misses two in a row."""
        tries = ((number, self.by_number.get(number, [False])) for number in self.skill.numbers)
        return [n for n, last in tries if not all(last[-2 if last.count(False) > 1 else -1 :])]
