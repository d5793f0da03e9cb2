"""The `count` page: her path or a single exercise, with every first answer kept in her record."""

from dataclasses import replace
from datetime import date
from typing import Any

from numdino.exercises.counting import EXERCISES, LEVELS
from numdino.exercises.progress import Answer, Progress
from numdino.language import _
from numdino.pupils import counting_log
from numdino.widgets.base.child_view import ChildView, round_button
from numdino.widgets.base.link import Link
from numdino.widgets.base.markup import Content, Markup, h, join, pic
from numdino.widgets.counting.collection import Collection
from numdino.widgets.counting.menu import menu
from numdino.widgets.counting.path_picture import path_picture
from numdino.widgets.counting.report import child_report
from numdino.widgets.counting.rounds import MIXED, QUESTIONS, Round, Rounds
from numdino.widgets.pupil.adult_panel import AdultPanel
from numdino.words.names import NAMES


class CountScreen(ChildView):
    is_screen = saves = True
    stored = (*ChildView.stored, "round:")
    stylesheets = (*Rounds.stylesheets, "path", "child_report")
    work_keys = counting_log.KEYS

    def __init__(self) -> None:
        self.rounds = self.hold(Rounds(self, self, self._congratulate))
        self.collection = self.hold(Collection(self))
        self.panel = self.hold(AdultPanel(self, self))
        super().__init__("nd-counting", "nd-note-in-bar")

    def begin(self, link: Link) -> None:
        rounds, exercise, seed = self.rounds, link.choice("exercise", EXERCISES), link.seed()
        rounds.hide()
        self.collection.shut()
        rounds.linked_level = level = link.number("level", 1, len(LEVELS))
        rounds.is_seeded = seed is not None
        if seed is not None:
            rounds.round = replace(rounds.round, seed=seed)
        self._key = f"round:{exercise or ''},{level or ''},{'' if seed is None else seed}"
        in_round = False
        if saved := self.visit.tab.read(self._key, self._read_save):
            rounds.round, in_round = saved
        # A link that is opened anew starts at its own level. An unfinished round keeps its stars.
        if in_round and not (level and rounds.round.done == QUESTIONS):
            if level and self.came_from not in (None, self.visit.page):
                rounds.go_to_level(level)
            rounds.ask()
        elif exercise:
            rounds.new_round(exercise, rounds.round.seed + in_round)
        else:
            self.prompt()

    @staticmethod
    def _read_save(data: Any) -> tuple[Round, bool]:
        return Round.from_data(data), bool(data["in_round"])

    # Her record

    def progress(self) -> Progress:
        return counting_log.progress_of(self.visit.work.record)

    def note_answer(self, answer: Answer) -> None:
        work = self.visit.work
        work.write(*counting_log.with_answer(work.record, work.device, answer, date.today()))

    def note_round(self) -> None:
        work = self.visit.work
        work.write(*counting_log.with_round(work.record, work.device))

    def report(self) -> Content:
        return child_report(self.visit.work.record)

    # What she does

    def act_exercise(self, exercise: object) -> None:
        if not self.rounds.is_shown and exercise in (MIXED, *EXERCISES):
            self.rounds.new_round(str(exercise), self.rounds.round.seed)

    def act_menu(self, _arg: object) -> None:
        if self.rounds.is_shown:
            self.rounds.round = replace(self.rounds.round, seed=self.rounds.round.seed + 1)
        self.rounds.hide()
        self.prompt()

    # What she sees and hears

    def prompt(self) -> None:
        if self.collection.is_open:
            self.collection.prompt()
        elif self.rounds.is_shown:
            self.rounds.prompt()
        else:
            self.tell(_("Tap the green button to go along your path."))

    def _congratulate(self) -> None:
        name = self.visit.work.name or _(NAMES[self.visit.work.animal])
        if self.progress().level > self.rounds.round.began_at:
            praise = _("Well done, {name}! You have come to a new place on your path.", name=name)
        else:
            praise = _("Well done, {name}!", name=name)
        self.tell(praise, chime="end")
        self.collection.announce()

    def ending(self) -> Content:
        """What the end of a round shows between its stars and "Again"."""
        return h("div.nd-path-room", path_picture(self.progress(), self.visit.work.animal))

    def render(self) -> Markup:
        panel = self.panel.render()  # First, as it may find damage for the page to announce.
        return join(super().render(), panel)

    def scene(self) -> Content:
        rounds, animal = self.rounds, self.visit.work.animal
        self.visit.tab.write(self._key, rounds.round.to_data() | {"in_round": rounds.is_shown})
        if self.collection.is_open:
            return self.panel.bar(self.collection.back_button()), self.collection.render()
        if rounds.is_shown:
            bar = self.panel.bar(round_button("grid", _("Choose another exercise"), "menu"))
            return bar, rounds.render(self.ending, self.collection.egg_button)
        progress = self.progress()
        choice = menu(progress, animal, rounds.linked_level or progress.level)
        return self.panel.bar(self.collection.bar_button()), self.status_line(pic("hand", "nd-cue")), choice
