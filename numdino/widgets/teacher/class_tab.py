"""The tab with the class's results: the views of their work, whether it came live or was handed in."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from typing import Any

from numdino.exercises.questions import Asked
from numdino.language import N_, _, ngettext
from numdino.pupils.classwork import LessonPage, Member
from numdino.results.pupil_results import results_of
from numdino.results.records import FileResults
from numdino.widgets.base.markup import Content, h
from numdino.widgets.course import folder
from numdino.widgets.teacher import homework, link_tab, marks_view, outlines
from numdino.widgets.teacher.address import page_and_parameters
from numdino.widgets.teacher.bring_in import BringIn
from numdino.widgets.teacher.class_files import ClassFiles
from numdino.widgets.teacher.class_list import invitation, troubles
from numdino.widgets.teacher.class_setup import ClassSetup
from numdino.widgets.teacher.class_tables import ClassTables
from numdino.widgets.teacher.controls import empty, hint, select, switcher, warning
from numdino.widgets.teacher.counting_report import CountingReport
from numdino.widgets.teacher.page import TeacherPage, TeacherTab
from numdino.widgets.teacher.pool_views import PoolViews
from numdino.widgets.teacher.projector import Projector, Slides
from numdino.widgets.teacher.question_views import card, overview
from numdino.widgets.teacher.roster import Roster

_VIEWS = {
    "pupils": N_("Pupils"),
    "games": N_("Games"),
    "counting": N_("Counting"),
    "questions": N_("Questions"),
    "predictions": N_("Predictions"),
    "marks": N_("Marks"),
    "bring": N_("Import"),
    "setup": N_("Set up"),
}


class ClassTab(TeacherTab):
    def __init__(self, page: TeacherPage) -> None:
        super().__init__(page)
        self.view = "pupils"
        self.roster, self._projector = page.hold(Roster(page)), Projector(page, self._slides)
        self.pool = page.hold(PoolViews(page, self._readings))
        self.files = page.hold(ClassFiles(page, lambda: self._find(wait=True).lessons))
        self.bring_in = page.hold(BringIn(page, self.pool, take_handed_in=self._take_handed_in))
        self._setup = page.hold(ClassSetup(page, self.pool))
        self._counting = page.hold(CountingReport(page, self._count_link))
        self._lesson, self._by_pupil = "", False
        self.tables = ClassTables(page, self.pool)

    @property
    def place(self) -> dict[str, Any]:
        """What a reload brings back."""
        return {"way": self.bring_in.way, "view": self.view, "lesson": self._lesson}

    def return_to(self, place: dict[str, Any]) -> None:
        self.bring_in.act_way(place["way"])
        self.act_class_view(place.get("view"))
        self.act_class_lesson(place.get("lesson", ""))

    def chosen(self, name: str) -> None:
        self.pool.chosen(name)

    def _readings(self) -> list[FileResults]:
        return [reading for reading in map(results_of, self.page.classes.members) if reading.rows]

    def _take_handed_in(self, name: str, content: bytes) -> tuple[str, bytes]:
        told, rest = self.files.take(name, content)
        self.tables.catch_up()
        if told and not rest.strip():
            self.view = "pupils"
        return told, rest

    def _count_link(self, parameters: Mapping[str, str]) -> str:
        return self.page.address.link("count", self.page.classes.with_code(parameters))

    # The page

    def render(self) -> Content:
        page, classes = self.page, self.page.classes
        if classes.shown is None:
            is_hers = not classes.heads and not classes.is_loading
            return invitation(page), is_hers and (
                self.files.left_out(),
                self.bring_in.render(),
                self.pool.counting_view(),
            )
        members = classes.members
        needs_all = self.view in ("questions", "predictions", "marks")
        found = self._find() if needs_all else self._find(only_latest=True)
        lessons = found.lessons
        stuck = self.roster.stuck(members, lessons)
        views: dict[str, Callable[[], Content]] = {
            "pupils": lambda: (
                homework.render(page, members, lessons, is_loading=found.is_loading),
                self.roster.doubles(members),
                self.roster.cards(members, lessons, stuck),
                self._setup.reminder(),
            ),
            "games": self.pool.games_view,
            "counting": lambda: self._counting_view(members),
            "questions": lambda: self._questions(members, lessons),
            "predictions": lambda: self._predictions(members, lessons),
            "marks": lambda: marks_view.render(members, lessons),
            "bring": self.bring_in.render,
            "setup": self._setup.render,
        }
        # Until a notebook is read, these views would say that there is no work.
        is_unread = needs_all and found.is_loading and not lessons
        labels = {view: _(label) for view, label in _VIEWS.items()}
        return (
            self.roster.head(members, len(stuck)),
            troubles(page),
            self.files.reminder(),
            self.files.left_out(),
            h("div.nd-c-views", switcher(_("What to look at"), labels, self.view, "class_view")),
            classes.is_loading and h("p.nd-t-hint.nd-c-loading", _("More work is on its way…")),
            self.view in ("games", "bring") and self.tables.notice(),
            needs_all and _unshown(found),
            h("div.nd-t-part", not is_unread and views[self.view](), key=f"{self.view} {classes.shown_id}"),
        )

    @cached_property
    def _notebooks(self) -> list[folder.PageInfo]:
        return folder.lessons()

    def _find(self, *, wait: bool = False, only_latest: bool = False) -> outlines.Found:
        """A term's work touches many notebooks, and the pupils' cards need only each one's latest."""
        classes = self.page.classes
        keys = (
            key
            for member in classes.members
            for key in (
                filter(None, [member.latest_answer])
                if only_latest and member.id != self.roster.picked
                else member.answers
            )
        )
        links = [
            page_and_parameters(link) for link in (str(classes.setting("link")), homework.link_of(classes))
        ]
        given = {(name, "test" in parameters) for name, parameters in links}
        visited = {one.page for one in classes.presence.values() if one.is_here} - {
            name for name, _test in given
        }
        found = outlines.find(self._notebooks, keys, given | {(name, False) for name in visited}, wait=wait)
        if found.is_loading:
            self.page.later(0.5, self.page.keep_status)
        return found

    def _counting_view(self, members: list[Member]) -> Content:
        parts = self._counting.render(members), self.pool.counting_view()
        return parts if any(parts) else empty("apple", _("Answers from Count appear here."))

    def _chosen_lesson(self, members: list[Member], lessons: list[LessonPage]) -> tuple[LessonPage, Content]:
        def busy(lesson: LessonPage) -> tuple[str, int]:
            keys = {lesson.key(asked) for asked in lesson.asked}
            days = [member.last_day for member in members if member.latest_answer in keys]
            return max(days, default=""), len(days)

        chosen = next((lesson for lesson in lessons if lesson.id == self._lesson), None) or max(
            lessons, key=busy
        )
        # Once she has looked at one, it stays, even if another overtakes it.
        self._lesson = chosen.id
        picker = select(
            _("Page"), {lesson.id: lesson.label for lesson in lessons}, chosen.id, act="class_lesson"
        )
        return chosen, picker if len(lessons) > 1 else h("h2", chosen.label)

    def _card(self, lesson: LessonPage, asked: Asked, *, big: bool = False) -> Content:
        classes = self.page.classes
        return card(lesson, asked, classes.members, classes.setting, big=big)

    def _questions(self, members: list[Member], lessons: list[LessonPage]) -> Content:
        if not (lessons := [lesson for lesson in lessons if lesson.questions]):
            return empty("pencil", _("Answers to a lesson's questions appear here."))
        lesson, picker = self._chosen_lesson(members, lessons)
        ways = {"": _("By question"), "1": _("By pupil")}
        return (
            h(
                "div.nd-t-spread",
                picker,
                switcher(_("Sort the answers"), ways, "1" * self._by_pupil, "class_arrange"),
            ),
            overview(lesson, members)
            if self._by_pupil
            else h("div.nd-c-cards", (self._card(lesson, asked) for asked in lesson.questions)),
        )

    def _predictions(self, members: list[Member], lessons: list[LessonPage]) -> Content:
        if not (lessons := [lesson for lesson in lessons if lesson.predictions]):
            return empty("eye", _("Each prediction of a lesson appears here as a dot plot."))
        lesson, picker = self._chosen_lesson(members, lessons)
        cards = [self._card(lesson, asked) for asked in lesson.predictions]
        return h("div.nd-t-spread", picker), h("div.nd-c-cards", cards)

    # The projector

    def _slides(self) -> Slides:
        """A question's slide goes by its key, and any other by the view that it belongs to."""
        pooled = self.pool.pooled
        slides: Slides = {}
        if self.page.classes.is_live:
            slides["pupils"] = partial(link_tab.joining, self.page)
        if pooled.boards() or self.view == "games":
            slides["games"] = partial(self.pool.games_view, big=True)
        if pooled.answers:
            slides["counting"] = partial(self.pool.counting_view, big=True)
        if weeks := self._counting.render(self.page.classes.members, big=True):
            slides["weeks"] = lambda: weeks
        for lesson in sorted(self._find().lessons, key=lambda lesson: lesson.id != self._lesson):
            for asked in lesson.asked:
                slides[lesson.key(asked)] = partial(self._card, lesson, asked, big=True)
        return slides

    def act_class_show(self, arg: object) -> None:
        """Without a key, the first slide of what she is looking at."""
        keys = [
            lesson.key(asked)
            for lesson in self._find().lessons
            if lesson.id == self._lesson
            for asked in {"questions": lesson.questions, "predictions": lesson.predictions}.get(self.view, [])
        ]
        self._projector.show(str(arg or next(iter(keys), self.view)))

    def project(self, view: str, lesson: str) -> None:
        self.act_class_view(view)
        self._lesson = lesson
        self.act_class_show(None)

    def act_class_reveal(self, arg: object) -> None:
        """`arg` is "+" or "-" and a setting, so that a press means the same in a window that is behind."""
        sign, name = str(arg)[:1], str(arg)[1:]
        if name.startswith(("revealed:", "hidden:")):
            self.page.classes.set({name: sign == "+" or None})

    # Looking

    def act_class_view(self, arg: object) -> None:
        self.view = next((view for view in _VIEWS if view == arg), self.view)
        self.roster.asking = ""
        self._setup.fold()

    def act_class_lesson(self, arg: object) -> None:
        self._lesson = str(arg)

    def act_class_arrange(self, arg: object) -> None:
        self._by_pupil = bool(arg)

    def act_class_end_homework(self, _arg: object) -> None:
        homework.end(self.page.classes)


def _unshown(found: outlines.Found) -> Content:
    if found.is_loading:
        return hint(_("Reading the questions from the notebook…"))
    strays = ngettext(
        "{n} answer cannot be shown: no notebook here has the question.",
        "{n} answers cannot be shown: no notebook here has the question.",
        found.strays,
    )
    told = [strays] * bool(found.strays)
    told += [
        _("{name}.ipynb is broken: {problem}", name=name, problem=why) for name, why in found.problems.items()
    ]
    return told and warning(h("p", line) for line in told)
