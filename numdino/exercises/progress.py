"""What one child can count so far, and so what to ask her next."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

from numdino.engine.checks import whole_number, yes_or_no
from numdino.exercises.counting import LEVELS

VERSION = 2
RISE_AFTER = 3  # right at the first try, in a row
FALL_AFTER = 2  # missed, in a row
SECURE_AFTER = 3  # right in a row, for one number
SHORTEST_LOOK, FIRST_LOOK, LONGEST_LOOK = 600, 1200, 3000  # milliseconds


@dataclass
class Progress:
    id: str = field(default_factory=lambda: uuid4().hex[:12])
    level: int = 1
    run: int = 0
    """Questions right in a row at this level; below zero, missed in a row."""
    look: int = FIRST_LOOK
    due: list[int] = field(default_factory=list)
    """Numbers that were missed and come back, oldest first."""
    recent: dict[int, list[bool]] = field(default_factory=dict)
    answers: Counter[tuple[int, int]] = field(default_factory=Counter)
    """How often each number got each first answer."""
    from_link: dict[int, int] = field(default_factory=dict)
    """The level that she has reached from each level that a link started her at."""

    def level_from(self, start: int | None) -> int:
        """Her level under a link that names `start`, or with None her own."""
        return self.level if start is None else self.from_link.get(start, start)

    def note_answer(self, number: int, said: int) -> None:
        """A first try at telling or making a quantity."""
        self.answers[number, said] += 1
        self.recent[number] = [*self.recent.get(number, []), said == number][-SECURE_AFTER:]

    def note_question(self, number: int, *, right: bool, start: int | None = None) -> None:
        """A whole question about `number`, right at the first try or not."""
        self.due = [due for due in self.due if due != number] + ([] if right else [number])
        self.run = max(self.run, 0) + 1 if right else min(self.run, 0) - 1
        if self.run in (RISE_AFTER, -FALL_AFTER):
            old = self.level_from(start)
            new = min(max(old + (1 if right else -1), 1), len(LEVELS))
            # Questions easier or harder than her own level cannot cost her that level.
            if old == self.level or (right and new > self.level):
                self.level = new
            if start is not None:
                self.from_link[start] = new
            self.run = 0

    def note_look(self, *, right: bool) -> None:
        self.look = min(max(self.look + (-100 if right else 300), SHORTEST_LOOK), LONGEST_LOOK)

    def wanted(self, *, just_asked: int | None, start: int | None = None) -> int | None:
        """A missed number to ask about again, though not straight away."""
        top = LEVELS[self.level_from(start)].top
        return next((number for number in self.due if number <= top and number != just_asked), None)

    @property
    def secure(self) -> list[int]:
        return sorted(number for number, tries in self.recent.items() if sum(tries) == SECURE_AFTER)

    @property
    def practising(self) -> list[int]:
        return sorted(set(self.recent) - set(self.secure))

    @property
    def confusions(self) -> list[tuple[int, int, int]]:
        """(number, taken for, times), commonest first, for the numbers that are not secure yet."""
        secure = self.secure
        return [
            (n, said, times)
            for (n, said), times in self.answers.most_common()
            if said != n and n not in secure
        ]

    def to_data(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            "id": self.id,
            "level": self.level,
            "run": self.run,
            "look": self.look,
            "due": self.due,
            "recent": sorted(self.recent.items()),
            "answers": [[number, said, times] for (number, said), times in sorted(self.answers.items())],
            "from_link": sorted(self.from_link.items()),
        }

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Progress":
        def number(value: object) -> int:
            return whole_number("a number", value, 1, 12)

        def level(value: object) -> int:
            return whole_number("level", value, 1, len(LEVELS))

        if data["version"] == 1:
            data = data | {"version": 2, "from_link": []}
        if data["version"] != VERSION:
            raise ValueError(f"this numdino reads progress of version {VERSION}, not {data['version']!r}")
        return cls(
            id=str(data["id"]),
            level=level(data["level"]),
            run=whole_number("run", data["run"], 1 - FALL_AFTER, RISE_AFTER - 1),
            look=whole_number("look", data["look"], SHORTEST_LOOK, LONGEST_LOOK),
            due=[number(due) for due in data["due"]],
            recent={number(n): [yes_or_no("a try", one) for one in tries] for n, tries in data["recent"]},
            from_link={level(start): level(reached) for start, reached in data["from_link"]},
            answers=Counter(
                {
                    (number(n), number(said)): whole_number("times", k, 1, 10**9)
                    for n, said, k in data["answers"]
                }
            ),
        )
