"""The counting questions that a notebook shows."""

from contextlib import nullcontext
from random import Random

from numdino.exercises.counting import EXERCISES, make_task
from numdino.exercises.progress import Progress
from numdino.widgets.base.child_view import ChildView
from numdino.widgets.base.link import Link
from numdino.widgets.base.markup import Content
from numdino.widgets.counting.rounds import MIXED, Round, Rounds


class Counting(ChildView):
    """One kind of question, or all in turn, rising and falling from `level` with the child's answers."""

    def __init__(self, *, exercise: str = "how-many", level: int = 3, lang: str = "en") -> None:
        make_task(EXERCISES[0] if exercise == MIXED else exercise, level=level, seed=0)
        self._first_level, self._progress = level, Progress(level=level)
        first = Round(exercise, Random().getrandbits(32), level)
        self.rounds = self.hold(
            Rounds(self, first, lambda: nullcontext(self._progress), lambda: self.words("count.finished"))
        )
        super().__init__("nd-counting", lang=lang)

    def start_again(self) -> None:
        """Forget the round and the level that was reached, and begin afresh."""
        self._progress = Progress(level=self._first_level)
        with self.silently():
            self.rounds.new_round(self.rounds.round.exercise, Random().getrandbits(32))
        self.refresh()

    def begin(self, link: Link) -> None:
        self.rounds.ask()

    def prompt(self) -> None:
        self.rounds.prompt()

    def scene(self) -> Content:
        return self.bar(), self.rounds.render("dino")
