"""What one child can count so far. It follows from her first answers, taken in order."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from numdino.engine.checks import whole_number, yes_or_no
from numdino.exercises.counting import LEVELS
from numdino.exercises.skills import SKILLS, Evidence, Skill, Standing, skill_shown, skills_at

SECURE_AFTER = 3  # right in a row, for one number
SHORTCUT_AFTER = 12  # right in a row, after which a level's counting skill alone opens the next level
MAY_WAIT_AFTER = 15  # answers, after which one hard skill no longer holds her at its level
SHORTEST_LOOK, FIRST_LOOK, LONGEST_LOOK = 600, 1200, 3000  # milliseconds
_REMEMBERED = 20  # answers for each number, in which confusions are looked for
_TELL_QUANTITY = ("how-many", "give", "match", "quick-look")


class Answer(NamedTuple):
    """A first answer: what she said before any help."""

    exercise: str
    level: int
    number: int
    """What the question was about."""
    truth: int
    said: int


@dataclass
class Progress:
    id: str = ""
    level: int = 1
    """The furthest level that she has reached. It never falls: a skill that she loses is asked again."""
    look: int = FIRST_LOOK
    answered: int = 0
    run: int = 0
    """Answers right in a row; below zero, missed in a row."""
    last: Answer | None = None
    skills: dict[Skill, Evidence] = field(default_factory=lambda: {s: Evidence(s) for s in SKILLS})
    answers: Counter[tuple[int, int]] = field(default_factory=Counter)
    """How often each quantity got each first answer."""
    said: dict[int, list[int]] = field(default_factory=dict)
    """Her latest first answers to each quantity."""
    recent: dict[int, list[bool]] = field(default_factory=dict)
    """Whether the last few of those were right."""

    def copy(self) -> "Progress":
        # Lists are replaced and never changed, so copies can share them.
        skills = {skill: replace(one, by_number=dict(one.by_number)) for skill, one in self.skills.items()}
        return replace(
            self, skills=skills, answers=self.answers.copy(), said=dict(self.said), recent=dict(self.recent)
        )

    def note(self, answer: Answer) -> None:
        number, right = answer.number, answer.said == answer.truth
        self.answered += 1
        self.last = answer
        self.run = max(self.run, 0) + 1 if right else min(self.run, 0) - 1
        if answer.exercise == "quick-look":
            self.look = min(max(self.look + (-100 if right else 300), SHORTEST_LOOK), LONGEST_LOOK)
        if answer.exercise in _TELL_QUANTITY:
            self.answers[number, answer.said] += 1
            self.said[number] = [*self.said.get(number, []), answer.said][-_REMEMBERED:]
            self.recent[number] = [*self.recent.get(number, []), right][-SECURE_AFTER:]
        if skill := skill_shown(answer.exercise, answer.level, number):
            self.skills[skill].note(number, right=right)
            self.skills[skill].last_asked = self.answered
            if right and skill.level > self.level and self._has_passed(skill.level):
                self.level = skill.level
        while right and self.level < len(LEVELS) and self._has_passed(self.level):
            self.level += 1

    def _has_passed(self, level: int) -> bool:
        counting, *others = (self.skills[skill] for skill in skills_at(level))
        if counting.standing != "secure":
            return False
        left = [evidence for evidence in others if evidence.standing != "secure"]
        may_wait = level > 1 and len(left) == 1 and left[0].answered >= MAY_WAIT_AFTER
        return not left or may_wait or self.run >= SHORTCUT_AFTER

    def standing(self, skill: Skill) -> Standing:
        return self.skills[skill].standing

    def share_shown(self, level: int) -> float:
        """How far she is through a level, from 0 to 1."""
        shares = [
            1 if e.standing == "secure" else 0.9 * (1 - len(e.unshown) / len(e.skill.numbers))
            for e in (self.skills[skill] for skill in skills_at(level))
        ]
        return sum(shares) / len(shares)

    @property
    def next_skill(self) -> Skill | None:
        """The first skill so far that needs help, or else the next to show. None at the end of the path."""
        begun = [skill for skill in SKILLS if skill.level <= self.level]
        unsure = [skill for skill in begun if self.standing(skill) != "secure"]
        hard = [skill for skill in unsure if self.standing(skill) == "needs help"]
        return next(iter(hard or [skill for skill in unsure if skill.level == self.level] or unsure), None)

    @property
    def secure(self) -> list[int]:
        return sorted(number for number, tries in self.recent.items() if sum(tries) == SECURE_AFTER)

    @property
    def keeps_missing(self) -> list[int]:
        """The quantities missed the last two times."""
        return sorted(number for number, tries in self.recent.items() if tries[-2:] == [False, False])

    @property
    def confusions(self) -> list[tuple[int, int, int]]:
        """(number, taken for, times) where her misses are nearly all one answer, as guesses are not.

        Two numbers that she swaps both ways are found sooner.
        """
        found = []
        for number in self.said.keys() - set(self.secure):
            wrong = Counter(said for said in self.said[number] if said != number)
            # Among only three numerals, guesses often repeat.
            fewest = 6 if number <= 3 else 3
            for other, times in wrong.most_common(1):
                is_habit = times >= max(fewest, 0.85 * wrong.total(), len(self.said[number]) / 3)
                if is_habit or self._swaps(number, other):
                    found.append((number, other, times))
        return sorted(found)

    def _swaps(self, one: int, other: int) -> bool:
        """Whether nearly every answer to either number was the other one."""
        to_one, to_other = self.said[one], self.said.get(other, [])
        swaps = to_one.count(other), to_other.count(one)
        return min(swaps) >= 2 and sum(swaps) >= max(5, 0.85 * len(to_one + to_other))

    # What was stored before there was a log of answers

    def add_stored(self, old: "Progress") -> None:
        """Take in what `from_data` has read: her level, and what she knew of each number."""
        self.id, self.level, self.look = self.id or old.id, max(self.level, old.level), old.look
        self.answered += old.answered
        self.answers += old.answers
        for (number, said), times in sorted(old.answers.items()):
            self.said[number] = self.said.get(number, []) + [said] * min(times, _REMEMBERED)
        self.recent |= old.recent
        # The entry does not say how a number was asked, so it stands for the easiest way.
        for turn in range(-SECURE_AFTER, 0):
            for number, tries in sorted(old.recent.items()):
                for skill in SKILLS:
                    in_rows = skill.exercise == "how-many" and not LEVELS[skill.level].scattered
                    if (
                        in_rows
                        and skill.level <= old.level
                        and number in skill.numbers
                        and len(tries) >= -turn
                    ):
                        self.skills[skill].note(number, right=tries[turn])

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Progress":
        """The level and the numbers of a `progress` entry of version 1 or 2."""

        def number(value: object) -> int:
            return whole_number("a number", value, 1, 12)

        if data["version"] not in (1, 2):
            raise ValueError(f"this numdino reads progress of version 1 or 2, not {data['version']!r}")
        answers = {
            (number(n), number(said)): whole_number("times", k, 1, 10**9) for n, said, k in data["answers"]
        }
        return cls(
            id=str(data["id"]),
            level=whole_number("level", data["level"], 1, 6),
            look=whole_number("look", data["look"], SHORTEST_LOOK, LONGEST_LOOK),
            answered=sum(answers.values()),
            answers=Counter(answers),
            recent={number(n): [yes_or_no("a try", one) for one in tries] for n, tries in data["recent"]},
        )
