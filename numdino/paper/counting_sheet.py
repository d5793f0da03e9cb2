"""The counting worksheet and its key, from the questions of the counting page.

A child of five cannot read the instruction, so the first question of each kind is done for her.
"""

from collections.abc import Callable
from random import Random

from numdino import art
from numdino.art.layouts import row_spots, scattered_spots
from numdino.engine.shuffle import seeded, shuffled
from numdino.exercises.counting import LEFT, LEVELS, RIGHT, SAME, Task, make_task
from numdino.paper.sheet import ANSWER, LINE, SOFT, WIDTH, Sheet
from numdino.words import Words

_PANEL = "#efeef5"
QUESTIONS = {"how-many": 8, "match": 2, "give": 4, "compare": 4, "more-less": 6}


def counting_tasks(level: int, seed: int) -> dict[str, list[Task]]:
    """The questions of one sheet, by kind."""
    rng = seeded(seed)
    found: dict[str, list[Task]] = {}
    for exercise, count in QUESTIONS.items():
        drawn = [make_task(exercise, level=level, seed=int(rng.random() * 2**53)) for _ in range(20 * count)]
        chosen = found[exercise] = []
        for _ in range(count):
            chosen.append(_freshest(drawn, chosen))
    return found


def _freshest(drawn: list[Task], chosen: list[Task]) -> Task:
    """The question least like those already there, so that a few of them cover the ground."""

    def likeness(task: Task) -> tuple[int, ...]:
        return (
            bool(chosen) and task.answer == chosen[-1].answer,
            sum((task.number, task.other, task.form) == (t.number, t.other, t.form) for t in chosen),
            sum(len({*task.numerals} & {*t.numerals}) for t in chosen),
            sum(bool(task.form) and task.form == t.form for t in chosen),
            sum(task.answer == t.answer for t in chosen),
            # Lines that all run straight down would give the pairs away.
            bool(task.numerals) and task.numerals == task.quantities,
        )

    return min(drawn, key=likeness)


def counting_sheet(words: Words, paper: str, *, level: int, seed: int, key: bool) -> bytes:
    return _Worksheet(words, paper, level, seed, key).draw()


class _Worksheet:
    def __init__(self, words: Words, paper: str, level: int, seed: int, key: bool) -> None:
        self.tasks = counting_tasks(level, seed)
        title = words("count.title", top=LEVELS[level].top)
        self.sheet = Sheet(words("key", title=title) if key else title, words, paper)
        self.words, self.level, self.seed, self.key = words, level, seed, key
        self.rng: Random = seeded(seed)
        self.kinds: list[str] = []

    def draw(self) -> bytes:
        remark = self.words("count.sheet", level=self.level, seed=self.seed)
        self.sheet.heading(remark, blank=None if self.key else self.words("name"))
        self._section(1, "how-many", 23, self._how_many)
        self._section(2, "match", 163, self._match)
        self.sheet.next_page()
        self.sheet.heading(remark, blank=None if self.key else self.words("name"))
        self._section(3, "give", 23, self._give)
        self._section(4, "compare", 91, self._compare)
        self._section(5, "more-less", 185, self._more_less)
        return self.sheet.finish()

    def _section(
        self, number: int, exercise: str, y: float, draw: Callable[[Task, int, float, str | None], None]
    ) -> None:
        self.sheet.step(number, y)
        self.sheet.text(9, y, self.words(f"count.{exercise}"), 12, room=WIDTH - 9)
        for index, task in enumerate(self.tasks[exercise]):
            draw(task, index, y + 7, SOFT if index == 0 else ANSWER if self.key else None)

    def _kind(self) -> str:
        self.kinds = self.kinds or list(shuffled(art.KINDS, self.rng))
        return self.kinds.pop()

    def _things(self, number: int, kind: str, x: float, y: float, side: float) -> None:
        self.sheet.box(x, y, side, side, radius=3, weight=0.35, fill="#ffffff")
        spots = scattered_spots(number, self.rng) if LEVELS[self.level].scattered else row_spots(number)
        scale = (side - 3) / 100
        for spot in spots:
            place = x + 1.5 + spot.x * scale, y + 1.5 + spot.y * scale
            self.sheet.picture(art.picture(kind), *place, spot.size * scale)

    def _numeral(self, number: int, x: float, y: float, size: float) -> None:
        self.sheet.picture(art.draw_numeral(number), x, y, size)

    def _frame(self, x: float, y: float, cell: float, cells: int = 10) -> list[tuple[float, float]]:
        """A ten frame, or its first row. Returns the middles of its cells."""
        corners = [(x + cell * (index % 5), y + cell * (index // 5)) for index in range(cells)]
        for corner in corners:
            self.sheet.box(*corner, cell, cell, weight=0.35, fill="#ffffff")
        return [(left + cell / 2, top + cell / 2) for left, top in corners]

    def _how_many(self, task: Task, index: int, top: float, pen: str | None) -> None:
        x, y = 46 * (index % 4), top - 1 + 65 * (index // 4)
        self.sheet.box(x, y, 42, 61 if len(task.choices) > 5 else 54, radius=3, fill=_PANEL, colour=None)
        self._things(task.number, self._kind(), x, y, 42)
        across = min(len(task.choices), 5)
        step = 8 if across > 3 else 12
        for place, choice in enumerate(task.choices):
            middle = x + 21 + step * (place % 5 - (across - 1) / 2), y + 47.5 + 8.4 * (place // 5)
            self._numeral(choice, *middle, 6.8)
            if pen and choice == task.answer:
                self.sheet.ring(*middle, 4.2, colour=pen, weight=0.7)

    def _match(self, task: Task, index: int, top: float, pen: str | None) -> None:
        left, side, step = 95 * index, 27, 29
        upper, lower = top + 20, top + 55
        if index:
            self.sheet.line((left - 5, top), (left - 5, lower + side + 2), colour=LINE, dashed=True)
        for place, (numeral, quantity) in enumerate(zip(task.numerals, task.quantities, strict=True)):
            x = left + place * step + side / 2
            self._numeral(numeral, x, top + 8, 17)
            self._things(quantity, self._kind(), x - side / 2, lower + 2, side)
            self.sheet.ring(x, upper, 1, fill=SOFT)
            self.sheet.ring(x, lower, 1, fill=SOFT)
            is_example = index == 0 and place == 0
            if is_example or self.key:
                partner = left + task.quantities.index(numeral) * step + side / 2
                self.sheet.line(
                    (x, upper), (partner, lower), colour=SOFT if is_example else ANSWER, weight=0.7
                )

    def _give(self, task: Task, index: int, top: float, pen: str | None) -> None:
        x, y = 95 * (index % 2), top - 1 + 29 * (index // 2)
        self._numeral(task.number, x + 11, y + 12, 19)
        for place, middle in enumerate(self._frame(x + 25, y, 12)):
            self.sheet.ring(*middle, 4.4, colour=LINE, fill=pen if place < task.answer else None)

    def _compare(self, task: Task, index: int, top: float, pen: str | None) -> None:
        x, y, side, kind = 95 * (index % 2), top - 1 + 43 * (index // 2), 34, self._kind()
        self.sheet.box(x, y, 85, side + 6, radius=5, fill=_PANEL, colour=None)
        for which, number, left in ((LEFT, task.number, x + 5), (RIGHT, task.other, x + 80 - side)):
            self._things(number, kind, left, y + 3, side)
            if pen and task.answer in (which, SAME):
                self.sheet.box(left - 2, y + 1, side + 4, side + 4, radius=7, colour=pen, weight=0.8)

    def _more_less(self, task: Task, index: int, top: float, pen: str | None) -> None:
        x, y = 95 * (index % 2), top + 1 + 22.5 * (index // 2)
        self.sheet.box(x, y - 2, 85, 20, radius=3, fill=_PANEL, colour=None)
        cells = 10 if LEVELS[self.level].top > 5 else 5
        middles = self._frame(x + 2.5, y + (2.5 if cells == 10 else 5.25), 5.5, cells)
        for middle in middles[: task.number]:
            self.sheet.ring(*middle, 2, fill=SOFT)
        parts: list[int | str | None] = [
            task.number,
            "minus" if task.form == "less" else "plus",
            1,
            "equal",
            None,
        ]
        if task.form == "ten":
            parts[2], parts[4] = None, 10
        left = x + 32.0
        for part in parts:
            width = 15 if part is None else 7.5 if isinstance(part, str) else 10.5
            middle = left + width / 2, y + 8
            if part is None:
                self.sheet.box(left, y, width, 16, radius=2, weight=0.35, fill="#ffffff")
                if pen:
                    self.sheet.text(
                        *middle, str(task.answer), 24, bold=True, colour=pen, align="centre", room=13
                    )
            elif isinstance(part, str):
                self.sheet.picture(art.picture(part), *middle, 6)
            else:
                self._numeral(part, *middle, 11)
            left += width
