"""The `count` page: a badge, a choice of exercise, and progress that is kept per badge."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace
from random import Random
from typing import Any

from numdino.art import BADGES
from numdino.art.layouts import pip_spots, row_spots
from numdino.engine import Tile
from numdino.exercises.counting import EXERCISES, LEVELS
from numdino.exercises.progress import Progress
from numdino.results.downloads import counting_csv
from numdino.results.pupil import SELF
from numdino.widgets.base.child_view import ChildView, round_button
from numdino.widgets.base.link import Link
from numdino.widgets.base.markup import Content, Markup, h, join, numeral, pic
from numdino.widgets.counting.rounds import MIXED, QUESTIONS, Round, Rounds, summary
from numdino.widgets.play.scene import small_face, stack
from numdino.widgets.play.tap_counter import laid_out
from numdino.widgets.pupil.adult_panel import AdultPanel

PROGRESS = "progress:"


def _menu_picture(exercise: str) -> Content:
    pictures: dict[str, Content] = {
        MIXED: pic("dice"),
        "how-many": (h("span.nd-square", laid_out("apple", row_spots(6))), pic("hand")),
        "give": (pic("dino"), pic("flower")),
        "match": (small_face(Tile("N", 3), ""), small_face(Tile("Q", 3), "fish")),
        "quick-look": (pic("eye"), h("span.nd-die", laid_out("dot", pip_spots(4)))),
        "compare": (stack(5, style="--nd-highest:5"), stack(3, style="--nd-highest:5")),
        "more-less": (pic("plus"), numeral(1)),
    }
    return h("span.nd-icon", pictures[exercise])


class CountScreen(ChildView):
    is_screen = saves = True
    stored = (*ChildView.stored, PROGRESS, "round:")

    def __init__(self) -> None:
        first = Round(MIXED, Random().getrandbits(32), level=3)
        self.rounds = self.hold(Rounds(self, first, self.progress, self.congratulation))
        self.panel = self.hold(AdultPanel(self, self))
        super().__init__("nd-counting")
        self._badge: str | None = None
        self._left: dict[str, Round] = {}
        """The unfinished rounds that wait for their animals."""

    def begin(self, link: Link) -> None:
        self._exercise = link.choice("exercise", EXERCISES)
        self.rounds.linked_level = level = link.number("level", 1, len(LEVELS))
        if (seed := link.seed()) is not None:
            self.rounds.round = replace(self.rounds.round, seed=seed)
        self._key = f"round:{self._exercise or ''},{level or ''},{'' if seed is None else seed}"
        if saved := self.visit.tab.read(self._key, self._read_save):
            self.rounds.round, badge, in_round, has_left = saved
            # Whoever comes from another page may be another child.
            if has_left or self.came_from not in (None, self.visit.page):
                self._left = {badge: self.rounds.round} if in_round else {}
                self._save(badge, in_round=in_round, left=True)
            else:
                self._badge, self.rounds.is_shown = badge, in_round
        if self.rounds.is_shown:
            self.rounds.ask()
        elif not self._badge and (animal := self._class_animal()):
            self.act_badge(animal)
        else:
            self.prompt()

    def _class_animal(self) -> str | None:
        """That of her picture name, unless another animal has counted here: then she is asked."""
        animal = "class" in self.visit.link and self.visit.device.read(SELF, lambda me: me.get("animal"))
        return str(animal) if animal in BADGES and set(self._records()) <= {animal} else None

    @staticmethod
    def _read_save(data: Any) -> tuple[Round, str, bool, bool]:
        if data["badge"] not in BADGES:
            raise ValueError("not one of our badges")
        return Round.from_data(data), data["badge"], bool(data["in_round"]), bool(data.get("left"))

    def _save(self, badge: str, *, in_round: bool, left: bool = False) -> None:
        self.visit.tab.write(
            self._key, self.rounds.round.to_data() | {"badge": badge, "in_round": in_round, "left": left}
        )

    def _stored_progress(self, badge: str | None) -> Progress | None:
        return self.visit.device.read(f"{PROGRESS}{badge}", Progress.from_data)

    @contextmanager
    def progress(self) -> Iterator[Progress]:
        # Read afresh each time: the same badge may be in use in another tab.
        progress = self._stored_progress(self._badge) or Progress(level=self.rounds.linked_level or 1)
        before = deepcopy(progress)
        yield progress
        # Only looking must not bring back a record that another tab has wiped.
        if progress != before:
            self.visit.device.write(f"{PROGRESS}{self._badge}", progress.to_data())

    def prompt(self) -> None:
        if self.rounds.is_shown:
            self.rounds.prompt()
        else:
            self.tell(self.words("count.what" if self._badge else "count.who"))

    def congratulation(self) -> str:
        return self.words("count.done", name=self.words(f"name.{self._badge}"))

    def act_badge(self, badge: object) -> None:
        if self._badge or badge not in BADGES:
            return
        self._badge = str(badge)
        if (left := self._left.pop(self._badge, None)) and left.done < QUESTIONS:
            self.rounds.round = left
            self.rounds.ask()
        else:
            self.prompt()
            self.act_exercise(self._exercise)

    def act_exercise(self, exercise: object) -> None:
        if self._badge and not self.rounds.is_shown and exercise in (MIXED, *EXERCISES):
            self.rounds.new_round(str(exercise), self.rounds.round.seed)

    def act_menu(self, _: object) -> None:
        if self.rounds.is_shown:
            self.rounds.round = replace(self.rounds.round, seed=self.rounds.round.seed + 1)
        self.rounds.hide()
        self.prompt()

    def act_leave(self, _: object) -> None:
        if self._badge and self.rounds.is_shown:
            self._left[self._badge] = self.rounds.round
            self._save(self._badge, in_round=True, left=True)
        elif self._badge:
            self.visit.tab.remove(self._key)
        self._badge = None
        self.act_menu(None)

    def render(self) -> Markup:
        panel = self.panel.render()  # First, as it may find damage for the page to announce.
        return join(super().render(), panel)

    def scene(self) -> Content:
        words, badge = self.words, self._badge
        if not badge:
            badges = [self._card("badge", name, pic(name), words(f"name.{name}")) for name in BADGES]
            return (
                self.panel.bar(),
                self.status_line(pic("hand", "nd-cue")),
                h("div.nd-picks", badges, key="badges"),
            )
        self._save(badge, in_round=self.rounds.is_shown)
        leave = round_button(badge, words("bar.badge"), "leave")
        if self.rounds.is_shown:
            return self.panel.bar(round_button("grid", words("bar.menu"), "menu"), leave), self.rounds.render(
                badge
            )
        exercises = [
            self._card("exercise", name, _menu_picture(name), words(f"exercise.{name}"))
            for name in (MIXED, *EXERCISES)
        ]
        menu = h("div.nd-picks.nd-exercises", exercises, key="exercises")
        return self.panel.bar(leave), self.status_line(pic(badge, "nd-cue")), menu

    @staticmethod
    def _card(act: str, name: str, picture: Content, label: str) -> Markup:
        return h(
            "button.nd-option",
            picture,
            h("span", label),
            act=act,
            arg=name,
            data_focus=name in (MIXED, BADGES[0]),
        )

    # For the grown-ups

    def _records(self) -> dict[str, Progress]:
        return {badge: progress for badge in BADGES if (progress := self._stored_progress(badge))}

    def _other_animals(self) -> set[str]:
        """Their progress is other children's. With no animal picked, all of it is handed in."""
        return {PROGRESS + badge for badge in BADGES if self._badge not in (None, badge)}

    def report(self) -> Content:
        return [
            h(
                "div.nd-record",
                pic(badge),
                h("div", h("b", self.words(f"name.{badge}")), summary(progress, self.words)),
            )
            for badge, progress in self._records().items()
        ] or h("p", self.words("summary.empty"))

    def has_results(self) -> bool:
        return any(progress.answers for progress in self._records().values())

    def results_file(self, pupil: str) -> tuple[str, bytes]:
        return "numdino-counting.csv", counting_csv(self._records(), pupil=pupil)

    def forget(self) -> None:
        self.act_leave(None)
        self._left = {}
        self.visit.tab.remove(self._key)
