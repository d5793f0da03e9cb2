"""The counting worksheet and its key, from the questions of the counting page.

A child of five cannot read the instruction, so the first question of each kind is done for her.
"""

from collections.abc import Callable
from random import Random

from numdino import art
from numdino.art.layouts import Spot, row_spots, scattered_spots, unlike_spots
from numdino.engine.shuffle import seeded, shuffled
from numdino.exercises.counting import LEFT, LEVELS, RIGHT, SAME, Task, make_task
from numdino.language import N_, _
from numdino.paper.sheet import ANSWER, LINE, SOFT, WIDTH, Sheet

_PANEL = "#efeef5"
QUESTIONS = {"how-many": 8, "match": 2, "give": 4, "compare": 4, "more-less": 6}
_AT_LEVEL_7 = {"how-many": 8, "line": 6, "hiding": 4, "compare": 4, "more-less": 6}
_PAST_TEN = {"how-many": 6, "line": 4, "ten-and": 4, "compare": 4, "more-less": 6}
_TITLES = {
    "how-many": N_("How many? Count, and circle the number."),
    "match": N_("Draw a line from each number to that many things."),
    "give": N_("Colour in that many circles."),
    "compare": N_("Circle the box that has more. If they are the same, circle both."),
    "more-less": N_("Write the missing number. The dots can help you."),
}


def counting_tasks(level: int, seed: int) -> dict[str, list[Task]]:
    """The questions of one sheet, by kind."""
    rng = seeded(seed)
    found: dict[str, list[Task]] = {}
    for exercise, count in (QUESTIONS if level < 7 else _AT_LEVEL_7 if level == 7 else _PAST_TEN).items():
        drawn = [
            make_task(exercise, level=level, seed=int(rng.random() * 2**53)) for _draw in range(20 * count)
        ]
        chosen = found[exercise] = []
        for _draw in range(count):
            chosen.append(_freshest(drawn, chosen))
    return found


def _freshest(drawn: list[Task], chosen: list[Task]) -> Task:
    """The question least like those already there, so that a few of them cover the ground."""

    def likeness(task: Task) -> tuple[int, ...]:
        return (
            bool(chosen) and task.answer == chosen[-1].answer,
            sum((task.sides or task.number, task.form) == (t.sides or t.number, t.form) for t in chosen),
            # Where zero is among the numerals to ring, the second question asks for it.
            task.exercise == "how-many" and len(chosen) == 1 and 0 in task.choices and task.answer != 0,
            sum(len({*task.numerals} & {*t.numerals}) for t in chosen),
            sum(bool(task.form) and task.form == t.form for t in chosen),
            sum(task.answer == t.answer for t in chosen),
            # Lines that all run straight down would give the pairs away.
            bool(task.numerals) and task.numerals == task.quantities,
        )

    return min(drawn, key=likeness)


def counting_sheet(paper: str, *, level: int, seed: int, key: bool) -> bytes:
    return _Worksheet(paper, level, seed, key).draw()


class _Worksheet:
    def __init__(self, paper: str, level: int, seed: int, key: bool) -> None:
        self.tasks = counting_tasks(level, seed)
        title = _("Counting to {top}", top=LEVELS[level].top)
        self.sheet = Sheet(_("Answers: {title}", title=title) if key else title, paper)
        self.level, self.seed, self.key = level, seed, key
        self.rng: Random = seeded(seed)
        self.kinds: list[str] = []
        self.is_past_ten = LEVELS[level].top > 10

    def draw(self) -> bytes:
        remark = _("level {level}, sheet {seed}", level=self.level, seed=self.seed)
        self.sheet.heading(remark, blank=None if self.key else _("Name:"))
        self._section(1, "how-many", 23, self._how_many)
        if "match" in self.tasks:
            self._section(2, "match", 163, self._match)
        else:
            self._section(
                2, "line", 193 if self.is_past_ten else 163, self._line, _("Write the missing number.")
            )
        self.sheet.next_page()
        self.sheet.heading(remark, blank=None if self.key else _("Name:"))
        if "give" in self.tasks:
            self._section(3, "give", 23, self._give)
        elif "hiding" in self.tasks:
            self._section(
                3, "hiding", 23, self._hiding, _("The numeral says how many in all. How many are hiding?")
            )
        else:
            self._section(3, "ten-and", 23, self._ten_and, _("Ten and some more: write the missing number."))
        self._section(4, "compare", 91, self._compare)
        self._section(5, "more-less", 185, self._more_less)
        return self.sheet.finish()

    def _section(
        self,
        number: int,
        exercise: str,
        y: float,
        draw: Callable[[Task, int, float, str | None], None],
        title: str = "",
    ) -> None:
        self.sheet.step(number, y)
        self.sheet.text(9, y, title or _(_TITLES[exercise]), 12, room=WIDTH - 9)
        for index, task in enumerate(self.tasks[exercise]):
            draw(task, index, y + 7, SOFT if index == 0 else ANSWER if self.key else None)

    def _kind(self) -> str:
        self.kinds = self.kinds or list(shuffled(art.KINDS, self.rng))
        return self.kinds.pop()

    def _things(self, number: int, kind: str, x: float, y: float, side: float) -> None:
        self._laid_out(self._spots(number), kind, x, y, side)

    def _spots(self, number: int) -> tuple[Spot, ...]:
        return scattered_spots(number, self.rng) if LEVELS[self.level].scattered else row_spots(number)

    def _laid_out(self, spots: tuple[Spot, ...], kind: str, x: float, y: float, side: float) -> None:
        self.sheet.box(x, y, side, side, radius=3, weight=0.35, fill="#ffffff")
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

    def _blank(self, answer: int, x: float, y: float, pen: str | None) -> None:
        """A box of 15 by 16 to write in."""
        self.sheet.box(x, y, 15, 16, radius=2, weight=0.35, fill="#ffffff")
        if pen:
            self.sheet.text(x + 7.5, y + 8, str(answer), 24, bold=True, colour=pen, align="centre", room=13)

    def _sum(
        self, parts: list[int | str | None], answer: int, left: float, y: float, pen: str | None
    ) -> None:
        """Numerals, signs by their pictures' names, and None for the box."""
        for part in parts:
            width = 15 if part is None else 7.5 if isinstance(part, str) else 10.5
            if part is None:
                self._blank(answer, left, y, pen)
            elif isinstance(part, str):
                self.sheet.picture(art.picture(part), left + width / 2, y + 8, 6)
            else:
                self._numeral(part, left + width / 2, y + 8, 11)
            left += width

    def _how_many(self, task: Task, index: int, top: float, pen: str | None) -> None:
        columns, side, gap = (3, 57, 4.5) if self.is_past_ten else (4, 42, 4)
        x, y = (side + gap) * (index % columns), top - 1 + (side + 23) * (index // columns)
        self.sheet.box(
            x, y, side, side + (19 if len(task.choices) > 5 else 12), radius=3, fill=_PANEL, colour=None
        )
        self._things(task.number, self._kind(), x, y, side)
        across = 6 if len(task.choices) > 10 else min(len(task.choices), 5)
        step = min(12, (side - 2) / across)
        for place, choice in enumerate(task.choices):
            middle = (
                x + side / 2 + step * (place % across - (across - 1) / 2),
                y + side + 5.5 + 8.4 * (place // across),
            )
            self._numeral(choice, *middle, 6.8)
            if pen and choice == task.answer:
                self.sheet.ring(*middle, 4.2, colour=pen, weight=0.7)

    def _line(self, task: Task, index: int, top: float, pen: str | None) -> None:
        x, y = 95 * (index % 2), top + 1 + (22.5 if self.is_past_ten else 28) * (index // 2)
        self.sheet.box(x, y - 2, 85, 20, radius=3, fill=_PANEL, colour=None)
        for place, number in enumerate(task.numerals):
            if number == task.answer:
                self._blank(number, x + 2 + 16.5 * place, y, pen)
            else:
                self._numeral(number, x + 9.5 + 16.5 * place, y + 8, 12)

    def _hiding(self, task: Task, index: int, top: float, pen: str | None) -> None:
        x, y, kind = 95 * (index % 2), top - 1 + 29 * (index // 2), self._kind()
        self.sheet.box(x, y, 85, 25, radius=3, fill=_PANEL, colour=None)
        self._numeral(task.number, x + 9, y + 12.5, 15)
        for place in range(task.number - task.answer):
            self.sheet.picture(art.picture(kind), x + 22 + 8.2 * (place % 5), y + 8 + 9 * (place // 5), 7.6)
        self.sheet.picture(art.picture("basket"), x + 72, y + 11, 25)
        self._blank(task.answer, x + 64.5, y + 2, pen)

    def _ten_and(self, task: Task, index: int, top: float, pen: str | None) -> None:
        x, y = 95 * (index % 2), top - 1 + 29 * (index // 2)
        self.sheet.box(x, y, 85, 27, radius=3, fill=_PANEL, colour=None)
        middles = self._frame(x + 2.5, y + 1.5, 5.5) + self._frame(x + 2.5, y + 14.5, 5.5)
        asks_total = task.form == "total"
        for middle in middles[: task.number if asks_total else 10]:
            self.sheet.ring(*middle, 2, fill=SOFT)
        more, total = (task.number - 10, None) if asks_total else (None, task.number)
        self._sum([10, "plus", more, "equal", total], task.answer, x + 32, y + 5.5, pen)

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
        level, kind = LEVELS[self.level], self._kind()
        x, y, side = 95 * (index % 2), top - 1 + 43 * (index // 2), 34
        if level.top > 3:
            # In two of the four, the side that has more looks the smaller.
            small = int((task.answer == RIGHT) == (index in (1, 2)))
            groups = unlike_spots(task.sides, small=small, scattered=level.scattered, rng=self.rng)
        else:
            groups = [self._spots(number) for number in task.sides]
        self.sheet.box(x, y, 85, side + 6, radius=5, fill=_PANEL, colour=None)
        for which, spots, left in zip((LEFT, RIGHT), groups, (x + 5, x + 80 - side), strict=True):
            self._laid_out(spots, kind, left, y + 3, side)
            if pen and task.answer in (which, SAME):
                self.sheet.box(left - 2, y + 1, side + 4, side + 4, radius=7, colour=pen, weight=0.8)

    def _more_less(self, task: Task, index: int, top: float, pen: str | None) -> None:
        x, y = 95 * (index % 2), top + 1 + 22.5 * (index // 2)
        self.sheet.box(x, y - 2, 85, 20, radius=3, fill=_PANEL, colour=None)
        if self.is_past_ten:
            cell, middles = 4.2, self._frame(x + 5, y - 1, 4.2) + self._frame(x + 5, y + 8.6, 4.2)
        else:
            cells = 10 if LEVELS[self.level].top > 5 else 5
            cell, middles = 5.5, self._frame(x + 2.5, y + (2.5 if cells == 10 else 5.25), 5.5, cells)
        for middle in middles[: task.number]:
            self.sheet.ring(*middle, cell * 4 / 11, fill=SOFT)
        second, total = (None, 10) if task.form == "ten" else (1, None)
        sign = "minus" if task.form == "less" else "plus"
        self._sum([task.number, sign, second, "equal", total], task.answer, x + 32, y, pen)
