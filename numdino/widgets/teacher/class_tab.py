"""The tab with the class's results: the views of their work, whether it came live or was handed in."""

import json
from collections.abc import Callable
from datetime import date
from functools import cached_property, partial
from typing import Any

from numdino.exercises.writing import counted
from numdino.results import class_workbook, classwork, hand_ins
from numdino.results.classwork import LessonPage
from numdino.results.pupil import MOST_PUPILS, Pupil
from numdino.results.records import FileResults
from numdino.widgets.base.markup import Content, h
from numdino.widgets.course import folder
from numdino.widgets.teacher import link_tab, outlines, pupil_views
from numdino.widgets.teacher.bring_in import BringIn
from numdino.widgets.teacher.controls import bullets, button, empty, hint, row, select, switcher, warning
from numdino.widgets.teacher.page import TeacherPage, TeacherTab
from numdino.widgets.teacher.pool_views import PoolViews
from numdino.widgets.teacher.projector import Projector, Slides
from numdino.widgets.teacher.question_views import card, overview
from numdino.widgets.teacher.roster import Roster

_VIEWS = {
    "pupils": "Pupils",
    "games": "Games",
    "counting": "Counting",
    "questions": "Questions",
    "predictions": "Predictions",
    "bring": "Import",
}
_MOST_NAMED = 30


class ClassTab(TeacherTab):
    def __init__(self, page: TeacherPage) -> None:
        super().__init__(page)
        self.view = "pupils"
        self.roster, self._projector = Roster(page), Projector(page, self._slides)
        self.pool = PoolViews(page, self.class_readings)
        self.bring_in = BringIn(page, self.pool, take_handed_in=self.take_handed_in, on_clear=self._clear)
        self._lesson = ""
        self._by_pupil = False
        self._toggled: set[str] = set()
        self._left_out: list[str] = []

    @property
    def place(self) -> dict[str, Any]:
        """What a reload brings back. A text that she has hidden must not return to the projector."""
        return {
            "way": self.bring_in.way,
            "view": self.view,
            "lesson": self._lesson,
            "toggled": sorted(self._toggled),
        }

    def return_to(self, place: dict[str, Any]) -> None:
        self.bring_in.act_way(place["way"])
        self.act_class_view(place.get("view"))
        self.act_class_lesson(place.get("lesson", ""))
        self._toggled = set(map(str, place.get("toggled", ())))

    # Its part in pooling

    def class_readings(self) -> list[FileResults]:
        readings = map(classwork.results, self.page.live.pupils)
        return [reading for reading in readings if reading.rows]

    def take_handed_in(self, name: str, content: bytes) -> tuple[str, bytes]:
        live, added, left_out = self.page.live, 0, []
        known = {pupil.id for pupil in live.pupils}
        every = list(hand_ins.find(class_workbook.text_of(name, content)))
        for found in every:
            if isinstance(found, hand_ins.Damaged):
                left_out.append(found.told(name, every))
            elif found.id not in known and len(known) >= MOST_PUPILS:
                left_out.append(
                    f"{name}: no room for {found.label}. A class has at most {MOST_PUPILS} pupils."
                )
            elif live.hand_in(found):
                added += 1
                known.add(found.id)
            else:
                left_out.append(f"{name}: {found.label} has handed this in before, and it counts once.")
        if not added and not left_out:
            return "", content
        self._left_out += left_out
        if not added:
            raise ValueError(" ".join(left_out[:3]))
        self.view = "pupils"
        return f"Added {counted(added, 'hand-in')}." + f" {len(left_out)} left out." * bool(left_out), b""

    def chosen(self, name: str) -> None:
        self.pool.chosen(name)

    def _clear(self) -> None:
        self.page.live.clear_hand_ins()
        self._left_out = []

    # The page

    def render(self) -> Content:
        pupils = self.page.live.pupils
        if not pupils and not self.page.live.is_open:
            invitation = link_tab.invitation(self.page)
            return invitation, self._left_out_part(), self.bring_in.render(), self.pool.counting_view()
        found = self._find(pupils)
        lessons = found.lessons
        stuck = self.roster.stuck(pupils, lessons)
        views: dict[str, Callable[[], Content]] = {
            "pupils": lambda: self.roster.cards(pupils, lessons, stuck, self.pool.erase_warning()),
            "games": self.pool.games_view,
            "counting": lambda: (
                h("div.nd-c-cards", pupil_views.secure_numbers(pupils), self.pool.counting_view())
                if self.pool.pooled.answers
                else empty("apple", "Answers from Count appear here.")
            ),
            "questions": lambda: self._questions(pupils, lessons),
            "predictions": lambda: self._predictions(pupils, lessons),
            "bring": self.bring_in.render,
        }
        return (
            self.roster.head(pupils, len(stuck)),
            self.page.live.trouble and warning(self.page.live.trouble),
            self._left_out_part(),
            h("div.nd-c-views", switcher("What to look at", _VIEWS, self.view, "class_view")),
            self.view in ("questions", "predictions") and _unshown(found),
            h("div.nd-t-part", views[self.view](), key=self.view),
        )

    @cached_property
    def _notebooks(self) -> list[folder.PageInfo]:
        return folder.lessons()

    def _find(self, pupils: list[Pupil], *, wait: bool = False) -> outlines.Found:
        visited = {presence.page for presence in self.page.live.presence.values()}
        found = outlines.find(self._notebooks, pupils, visited, wait=wait)
        if found.is_loading:
            self.page.later(0.5, self.page.keep_status)
        return found

    def _left_out_part(self) -> Content:
        more = len(self._left_out) - _MOST_NAMED
        return bool(self._left_out) and warning(
            h("h3", "Hand-ins left out"),
            bullets([*self._left_out[:_MOST_NAMED], *[f"And {more:,} more."] * (more > 0)]),
            row(button("Dismiss", "class_dismiss")),
        )

    def _chosen_lesson(self, lessons: list[LessonPage]) -> tuple[LessonPage, Content]:
        chosen = next((lesson for lesson in lessons if lesson.name == self._lesson), lessons[0])
        # Once she has looked at one, it stays, even if another overtakes it.
        self._lesson = chosen.name
        titles = {lesson.name: lesson.title for lesson in sorted(lessons, key=lambda lesson: lesson.name)}
        picker = select("Page", titles, chosen.name, act="class_lesson")
        return chosen, picker if len(lessons) > 1 else h("h2", chosen.title)

    def _questions(self, pupils: list[Pupil], lessons: list[LessonPage]) -> Content:
        if not (lessons := [lesson for lesson in lessons if lesson.questions]):
            return empty("pencil", "Answers to a lesson's questions appear here.")
        lesson, picker = self._chosen_lesson(lessons)
        way = switcher("Arrange", {"": "By question", "1": "By pupil"}, "1" * self._by_pupil, "class_arrange")
        return (
            h("div.nd-t-spread", picker, way),
            overview(lesson, pupils)
            if self._by_pupil
            else h("div.nd-c-cards", (card(asked, pupils, self._toggled) for asked in lesson.questions)),
        )

    def _predictions(self, pupils: list[Pupil], lessons: list[LessonPage]) -> Content:
        if not (lessons := [lesson for lesson in lessons if lesson.predictions]):
            return empty("eye", "Each prediction of a lesson appears here as a dot plot.")
        lesson, picker = self._chosen_lesson(lessons)
        cards = [card(asked, pupils, self._toggled) for asked in lesson.predictions]
        return h("div.nd-t-spread", picker), h("div.nd-c-cards", cards)

    # The projector

    def _slides(self) -> Slides:
        """A question's slide goes by its key, and any other by the view that it belongs to."""
        pupils, pooled = self.page.live.pupils, self.pool.pooled
        slides: Slides = {}
        if self.page.live.is_open:
            slides["pupils"] = partial(link_tab.joining, self.page)
        if pooled.boards() or self.view == "games":
            slides["games"] = partial(self.pool.games_view, big=True)
        if pooled.answers:
            slides["counting"] = partial(self.pool.counting_view, big=True)
        for lesson in sorted(self._find(pupils).lessons, key=lambda lesson: lesson.name != self._lesson):
            for asked in lesson.asked:
                slides[asked.key] = partial(card, asked, pupils, self._toggled, big=True)
        return slides

    def act_class_show(self, arg: object) -> None:
        """Without a key, the first slide of what she is looking at."""
        keys = [
            asked.key
            for lesson in self._find(self.page.live.pupils).lessons
            if lesson.name == self._lesson
            for asked in {"questions": lesson.questions, "predictions": lesson.predictions}.get(self.view, [])
        ]
        self._projector.show(str(arg or next(iter(keys), self.view)))

    def project(self, view: str, lesson: str) -> None:
        self.act_class_view(view)
        self._lesson = lesson
        self.act_class_show(None)

    def act_class_reveal(self, arg: object) -> None:
        self._toggled ^= {str(arg)}

    # Looking

    def act_class_view(self, arg: object) -> None:
        self.view = next((view for view in _VIEWS if view == arg), self.view)
        self.roster.asking = ""

    def act_class_lesson(self, arg: object) -> None:
        self._lesson = str(arg)

    def act_class_arrange(self, arg: object) -> None:
        self._by_pupil = bool(arg)

    def act_class_dismiss(self, _: object) -> None:
        self._left_out = []

    # The class as a whole

    def act_class_news(self, form: dict[str, Any]) -> None:
        self.page.live.hear(form["secret"], json.loads(form["answer"]))
        self.page.keep_status()
        self._find([])

    def act_class_save(self, _: object) -> None:
        pupils = self.page.live.pupils
        self.page.save(
            f"numdino-class-{date.today()}.xlsx",
            lambda: class_workbook.workbook(pupils, self._find(pupils, wait=True).lessons),
        )

    def act_class_close(self, _: object) -> None:
        self.page.live.close()
        self.view, self.roster.asking, self._toggled = "pupils", "", set()
        # The next class must not get this one's hands and tables, nor see what she revealed.
        self.bring_in.clear()
        self._clear()
        self.page.status = "The class is closed."


def _unshown(found: outlines.Found) -> Content:
    if found.is_loading:
        return hint("Reading the questions from the notebook…")
    answers = counted(found.strays, "answer")
    told = [f"{answers} cannot be shown: no notebook here has the question."] * bool(found.strays)
    told += [f"{name}.ipynb is broken: {problem}" for name, problem in found.problems.items()]
    return told and warning(h("p", line) for line in told)
