"""The counting questions that a notebook shows."""

from random import Random

from numdino.exercises.counting import EXERCISES, make_task
from numdino.exercises.progress import Answer, Progress
from numdino.language import _
from numdino.widgets.base.child_view import ChildView
from numdino.widgets.base.link import Link
from numdino.widgets.base.markup import Content
from numdino.widgets.counting.rounds import MIXED, Rounds, crowned


class _Visitor:
    """Answers within a lesson steer its questions, and are not stored."""

    def __init__(self) -> None:
        self._progress = Progress()

    def progress(self) -> Progress:
        return self._progress

    def note_answer(self, answer: Answer) -> None:
        self._progress.note(answer)

    def note_round(self) -> None:
        pass


class Counting(ChildView):
    """One kind of question, or all in turn, rising and falling from `level` with the child's answers.

    `exercise`: a kind, as in the link parameter of that name, such as "how-many" or "mixed".
    `lang`: the language, if the link names none.

    >>> Counting(exercise="how-many", level=2)
    <Counting>
    """

    def __init__(self, *, exercise: str = "how-many", level: int = 3, lang: str | None = None) -> None:
        make_task(EXERCISES[0] if exercise == MIXED else exercise, level=level, seed=0)
        self._exercise = exercise
        self.rounds = self.hold(Rounds(self, _Visitor(), lambda: self.tell(_("Well done!"), chime="end")))
        self.rounds.linked_level = level
        super().__init__("nd-counting", "nd-note-in-bar", lang=lang)

    def start_again(self) -> None:
        """Forget the round and the level that was reached, and begin afresh."""
        self.rounds.learner = _Visitor()
        with self.silently():
            self.rounds.new_round(self._exercise, Random().getrandbits(32))
        self.refresh()

    def forget_pupil(self) -> None:
        self.start_again()

    def begin(self, link: Link) -> None:
        self.rounds.new_round(self._exercise, self.rounds.round.seed)

    def prompt(self) -> None:
        self.rounds.prompt()

    def scene(self) -> Content:
        return self.bar(), self.rounds.render(lambda: crowned("dino"))
