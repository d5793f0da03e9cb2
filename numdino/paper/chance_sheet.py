"""The probability worksheet and its key: a tiny board counted out in full, then a big one reasoned out."""

from fractions import Fraction
from math import lcm

from numdino import art, exact
from numdino.engine.shuffle import seeded
from numdino.language import N_, _, pgettext, with_marks
from numdino.paper.chance_tasks import chance_tasks
from numdino.paper.sheet import ANSWER, HEIGHT, LINE, SHADE, SOFT, WIDTH, Sheet

_INDENT = 9
_SIZE = 10
_LINE = 9  # room for a handwritten fraction
_BRANCHES = {
    "dinosaur": N_("dinosaur"),
    "number": N_("no dinosaur"),
    "partner": N_("a pair"),
    "other": N_("another tile"),
}
_GRID_ANSWERS = {
    "squares": N_("White squares"),
    "ticks": N_("Squares with a pair"),
    "pair": N_("Chance of a pair"),
}


def chance_sheet(paper: str, *, seed: int, key: bool) -> bytes:
    return _Worksheet(paper, seed, key).draw()


def _reduced(top: int, bottom: int) -> str:
    """As it is first written down, then in lowest terms if that is different."""
    written, lowest = f"{top}/{bottom}", str(Fraction(top, bottom))
    return written if written == lowest else f"{written} = {lowest}"


class _Worksheet:
    def __init__(self, paper: str, seed: int, key: bool) -> None:
        title = _("What are the chances?")
        self.sheet = Sheet(_("Answers: {title}", title=title) if key else title, paper)
        self.seed, self.key = seed, key
        self.tasks = chance_tasks(seed)
        self.kinds = art.deal_kinds(seeded(seed))
        self.asked = 0

    def draw(self) -> bytes:
        for page in (self._small_board, self._big_board):
            blank = None if self.key else _("Name:")
            self.sheet.heading(_("sheet {seed}", seed=self.seed), blank=blank)
            page()
            self.sheet.next_page()
        return self.sheet.finish()

    def _ask(self, y: float, question: str, width: float = WIDTH - _INDENT) -> float:
        self.asked += 1
        self.sheet.step(self.asked, y + 2.4)
        return self.sheet.paragraph(_INDENT, y, width, question, _SIZE)

    def _blank(self, x: float, y: float, width: float, answer: str) -> None:
        self.sheet.box(x, y - 4, width, 8, radius=1.5, fill="#ffffff")
        if self.key:
            self.sheet.text(
                x + width / 2, y, answer, bold=True, colour=ANSWER, align="centre", room=width - 2
            )

    def _room(self, y: float, answer: str, lines: int = 2) -> float:
        """Lines to write on, or on the key the working."""
        if self.key:
            self.sheet.paragraph(_INDENT, y + 2, WIDTH - _INDENT, answer, _SIZE, colour=ANSWER)
        else:
            for line in range(1, lines + 1):
                self.sheet.line(
                    (_INDENT, y + _LINE * line), (WIDTH, y + _LINE * line), colour=LINE, weight=0.15
                )
        return y + _LINE * lines + 5

    def _decimal(self, value: Fraction, digits: int) -> str:
        return with_marks(f"{float(value):.{digits}f}")

    def _small_board(self) -> None:
        sheet, rules = self.sheet, self.tasks.small
        y = sheet.paragraph(
            0,
            18,
            WIDTH,
            _(
                "These {tiles} tiles are shuffled and laid face down. You turn one. If it is a "
                "dinosaur, your turn is over. If not, you turn a second tile. A numeral and that "
                "many things are a pair.",
                tiles=rules.size,
            ),
            _SIZE,
        )
        for place, tile in enumerate(rules.tiles):
            x = WIDTH / 2 + 19.5 * (place - (rules.size - 1) / 2)
            sheet.picture(art.draw_tile(tile, self.kinds), x, y + 12, 18)
        y += 26
        pair = Fraction(exact.first_turn(rules=rules).pair)
        self._blank(WIDTH - 30, y + 3.5, 30, f"≈ {round(100 * pair)}")
        y = (
            max(
                self._ask(
                    y,
                    _(
                        "Guess first. You play the first turn 100 times, with a new shuffle each time. How "
                        "often do you find a pair?"
                    ),
                    WIDTH - 45,
                ),
                y + 7,
            )
            + 4
        )
        self._blank(WIDTH - 30, y + 3.5, 30, _reduced(rules.dinosaurs, rules.size))
        y = (
            max(self._ask(y, _("What is the chance that the first tile is a dinosaur?"), WIDTH - 45), y + 7)
            + 4
        )
        self._grid(y + 2)
        self._tree(
            self._ask(
                y + 84,
                _(
                    "Write the chance on each branch. Then multiply along each path. Check: do the four "
                    "paths add up to 1, and does the pair agree with your grid?"
                ),
            )
            + 2
        )

    def _grid(self, top: float) -> None:
        sheet, tiles = self.sheet, self.tasks.small.tiles
        size, side = len(tiles), 70
        left, upper, cell = WIDTH - side, top + 4, side / (size + 1)
        sheet.text(left + (side + cell) / 2, top + 1, _("2nd tile"), 8.5, align="centre")
        sheet.text(left - 2, upper + 1.5 * cell, _("1st tile"), 8.5, align="right", room=15)
        for row, tile in enumerate(tiles):
            face, along = art.draw_tile(tile, self.kinds), (row + 1.5) * cell
            sheet.picture(face, left + cell / 2, upper + along, cell - 0.7)
            sheet.picture(face, left + along, upper + cell / 2, cell - 0.7)
            for column in range(size):
                corner = left + (column + 1) * cell, upper + (row + 1) * cell
                sheet.box(*corner, cell, cell, fill=LINE if row == column else None)
        ticks = self.tasks.pair_squares
        for row, column in ticks if self.key else ():
            middle = left + (column + 1.5) * cell, upper + (row + 1.5) * cell
            sheet.text(*middle, "✓", 14, bold=True, colour=ANSWER, align="centre")
        self._ask(
            top,
            _(
                "Imagine that you point at two tiles before you turn any. Each white square is one "
                "way to do so, and all are equally likely. The grey squares would be the same tile "
                "twice. Tick every square that is a pair."
            ),
            left - 20 - _INDENT,
        )
        white = size * (size - 1)
        answers = {"squares": str(white), "ticks": str(len(ticks)), "pair": _reduced(len(ticks), white)}
        for row, (name, answer) in enumerate(answers.items()):
            y = top + 48 + 11 * row
            sheet.text(_INDENT, y, _(_GRID_ANSWERS[name]), _SIZE, room=52)
            self._blank(64, y, 32, answer)

    def _tree(self, top: float) -> None:
        sheet, tree, size = self.sheet, self.tasks.tree, self.tasks.small.size
        step = min((HEIGHT - top - 4) / 4, 19)
        first, second, end = 45, 112, WIDTH - 30
        for x, name in (
            (first + 13, _("1st tile")),
            (second + 15, _("2nd tile")),
            (end + 15, _("whole path")),
        ):
            sheet.text(x, top + 2, name, 8.5, colour=SOFT, align="centre", room=32)
        rows = [top + 4 + step * (row + 0.5) for row in range(4)]

        def branch(start: tuple[float, float], x: float, y: float, name: str, among: int) -> None:
            sheet.line(start, (x, y), weight=0.4)
            self._blank(
                0.4 * start[0] + 0.6 * x - 7, 0.4 * start[1] + 0.6 * y, 14, f"{tree[name] * among}/{among}"
            )
            sheet.box(x, y - 4, 30, 8, radius=4, fill=SHADE, colour=None)
            label = _(_BRANCHES[name.removeprefix("second-")])
            sheet.text(x + 15, y, label, 9, align="centre", room=27)

        root = (_INDENT, rows[1])
        sheet.ring(*root, 1, fill=SOFT)
        branch(root, first, rows[0], "dinosaur", size)
        branch(root, first, rows[2], "number", size)
        paths = {rows[0]: (first, _reduced(self.tasks.small.dinosaurs, size))}
        for y, name in zip(rows[1:], ("partner", "second-dinosaur", "other"), strict=True):
            branch((first + 30, rows[2]), second, y, name, size - 1)
            whole = size * (size - 1)
            paths[y] = (second, _reduced(int(tree["number"] * tree[name] * whole), whole))
        for y, (x, answer) in paths.items():
            sheet.line((x + 31, y), (end - 1, y), colour=LINE, dashed=True)
            self._blank(end, y, 30, answer)

    def _big_board(self) -> None:
        tasks, rules = self.tasks, self.tasks.big
        size, dinosaurs, chances = rules.size, rules.dinosaurs, exact.first_turn(rules=rules)
        intro = _(
            "Now a bigger board, with the same rules: {pairs} pairs and {dinosaurs} dinosaurs, "
            "so {tiles} tiles. Show your working.",
            pairs=rules.pairs,
            dinosaurs=dinosaurs,
            tiles=size,
        )
        y = self.sheet.paragraph(0, 18, WIDTH, intro, _SIZE) + 4
        plain, given = f"{size - dinosaurs}/{size}", f"1/{size - 1}"
        slip = _("Not {wrong}: only {left} tiles are still face down.", wrong=f"1/{size}", left=size - 1)
        y = self._room(
            self._ask(
                y,
                _(
                    "Your very first tile is the numeral {number}. What is the chance that your second "
                    "tile makes the pair?",
                    number=tasks.shown,
                ),
            ),
            f"{given}. {slip}",
            1,
        )
        y = self._room(
            self._ask(
                y,
                _(
                    "A new shuffle, and nothing is turned yet. What is the chance that the first turn "
                    "finds a pair?"
                ),
            ),
            f"{plain} × {given} = {chances.pair}",
        )
        both = f"{dinosaurs}/{size} + {plain} × {dinosaurs}/{size - 1} = {chances.dinosaur}"
        y = self._room(
            self._ask(
                y,
                _(
                    "What is the chance that the first turn meets a dinosaur, as its first or its "
                    "second tile?"
                ),
            ),
            both,
        )
        about = _(
            "{pairs}. That is the average in the long run: one class may well find more or fewer.",
            pairs=tasks.expected_pairs,
        )
        y = self._room(
            self._ask(
                y,
                _(
                    "A class plays {turns} first turns, with a new shuffle each time. How many pairs do "
                    "you expect? Must it be exactly that many?",
                    turns=tasks.turns,
                ),
            ),
            f"{tasks.turns} × {chances.pair} = {about}",
        )
        y = self._room(
            self._ask(
                y,
                _(
                    "Fox has played {turns} first turns without one pair, and says: “Now a pair is more "
                    "likely.” Is Fox right? Why?",
                    turns=tasks.streak,
                ),
            ),
            _(
                "No. A new shuffle knows nothing of the earlier ones, so the chance is still {chance}.",
                chance=chances.pair,
            ),
        )
        self._distribution(y)

    def _distribution(self, y: float) -> None:
        sheet, tasks = self.sheet, self.tasks
        chances = tasks.pair_chances
        whole = lcm(*(chance.denominator for chance in chances))
        written = [f"{chance * whole}/{whole}" for chance in chances]
        y = (
            self._ask(
                y,
                _(
                    "Challenge. Elephant never forgets a tile. He plays alone with the {tiles} tiles of "
                    "the first page, until no dinosaur is left face down. Fill in the missing chance.",
                    tiles=tasks.small.size,
                ),
            )
            + 2
        )
        label, cell = 38, 26
        for row, name in enumerate((_("Pairs found"), pgettext("heading of a table row", "Chance"))):
            sheet.box(_INDENT, y + 10 * row, label, 10, fill=SHADE)
            sheet.text(_INDENT + 2, y + 10 * row + 5, name, _SIZE, room=label - 4)
        for pairs, chance in enumerate(written):
            x = _INDENT + label + pairs * cell
            sheet.box(x, y, cell, 10, fill=SHADE)
            sheet.box(x, y + 10, cell, 10)
            sheet.text(x + cell / 2, y + 5, str(pairs), align="centre")
            if pairs != tasks.hidden:
                sheet.text(x + cell / 2, y + 15, chance, align="centre")
            elif self.key:
                sheet.text(x + cell / 2, y + 15, chance, bold=True, colour=ANSWER, align="centre")
        mean = sum((pairs * chance for pairs, chance in enumerate(chances)), Fraction())
        terms = " + ".join(f"{pairs} × {chance}" for pairs, chance in enumerate(written))
        rounded = f" {'=' if (100 * mean).denominator == 1 else '≈'} {self._decimal(mean, 2)}"
        self._room(
            self._ask(y + 24, _("Challenge. How many pairs does Elephant find per game, on average?")),
            f"{terms} = {mean}{rounded * (mean.denominator > 1)}",
        )
