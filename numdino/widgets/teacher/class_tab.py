"""The tab with the class's results: its pupils, live or handed in, around the pooled games and counting."""

import json
from collections.abc import Callable
from datetime import date
from functools import cached_property, partial
from typing import Any

from numdino.exercises.questions import Asked, Prediction
from numdino.exercises.writing import counted
from numdino.results import class_workbook, classwork, hand_ins
from numdino.results.classwork import LessonPage
from numdino.results.pupil import MOST_PUPILS, Pupil, tidy_name
from numdino.results.records import FileResults
from numdino.widgets.base.markup import Content, Markup, h, pic
from numdino.widgets.course import folder
from numdino.widgets.teacher import link_tab, outlines, pupil_views
from numdino.widgets.teacher.controls import bullets, button, hint, row, select, switcher, warning
from numdino.widgets.teacher.page import TeacherPage
from numdino.widgets.teacher.question_views import card, overview
from numdino.widgets.teacher.results_tab import ResultsTab

_VIEWS = {
    "pupils": "Pupils",
    "games": "Games",
    "counting": "Counting",
    "questions": "Questions",
    "predictions": "Predictions",
    "bring": "Bring in",
}
_MOST_NAMED = 30


class ClassTab(ResultsTab):
    def __init__(self, page: TeacherPage) -> None:
        super().__init__(page)
        self.view = "pupils"
        self._lesson = self._picked = self._asking = self._slide = ""
        self._by_pupil = False
        self._toggled: set[str] = set()
        self._left_out: list[str] = []

    # Its part in pooling

    def class_readings(self) -> list[FileResults]:
        readings = map(classwork.results, self.page.live.pupils)
        return [reading for reading in readings if reading.rows]

    def take_handed_in(self, name: str, content: bytes) -> str | None:
        live, added, left_out = self.page.live, 0, []
        known = {pupil.id for pupil in live.pupils}
        for found in hand_ins.find(class_workbook.text_of(name, content)):
            if isinstance(found, hand_ins.Damaged):
                left_out.append(found.told(name))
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
            return None
        self._left_out += left_out
        if not added:
            raise ValueError(" ".join(left_out[:3]))
        self.view = "pupils"
        return f"Added {counted(added, 'hand-in')}." + f" {len(left_out)} left out." * bool(left_out)

    def act_clear(self, arg: object) -> None:
        super().act_clear(arg)
        self.page.live.clear_hand_ins()
        self._left_out = []

    # The page

    def render(self) -> Content:
        pupils = self.page.live.pupils
        if not pupils and not self.page.live.is_open:
            return link_tab.invitation(self.page), self._left_out_part(), super().render()
        found = self._find(pupils)
        lessons = found.lessons
        stuck = self._stuck(pupils, lessons)
        views: dict[str, Callable[[], Content]] = {
            "pupils": lambda: self._pupils(pupils, lessons, stuck),
            "games": self.games_view,
            "counting": lambda: (
                h("div.nd-c-cards", pupil_views.secure_numbers(pupils), self.counting_view())
                if self.pooled.answers
                else _empty("apple", "Answers from Count appear here.")
            ),
            "questions": lambda: self._questions(pupils, lessons),
            "predictions": lambda: self._predictions(pupils, lessons),
            "bring": self.bring_in_view,
        }
        return (
            self._head(pupils, len(stuck)),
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

    def _head(self, pupils: list[Pupil], stuck: int) -> Markup:
        live = self.page.live
        here = sum(presence.is_here for presence in live.presence.values())
        facts = (
            (
                h("p.nd-c-fact", h("span", "Class code"), h("b.nd-c-code", live.code)),
                h("p.nd-c-fact", h("span", "Here now"), h("b", f"{here} of {len(pupils)}")),
                bool(stuck) and h("p.nd-c-fact.nd-c-alert", h("span", "May need you"), h("b", stuck)),
            )
            if live.is_open
            else h("p.nd-c-fact", h("span", "Handed in"), h("b", counted(len(pupils), "pupil")))
        )
        pages = {"": "Send all to…"} | self.page.pages
        options = (h("option", title, value=name, selected=not name) for name, title in pages.items())
        steering = live.is_open and (
            self._pause_button(),
            h("select.nd-field", options, act="class_send", aria_label="Send all to a page"),
        )
        return h("div.nd-c-head", facts, row(button("Projector", "class_show", primary=True), steering))

    def _pause_button(self) -> Content:
        opened = self.page.live.opened
        is_paused = bool(opened and opened.paused)
        return self.page.live.is_open and button(
            "Paused: carry on" if is_paused else "Pause all", "class_pause", data_paused=is_paused
        )

    def _her_page(self, pupil: Pupil, lessons: list[LessonPage]) -> dict[str, Asked]:
        presence = self.page.live.presence.get(pupil.id)
        here = (lesson for lesson in lessons if presence and lesson.name == presence.page)
        return {asked.key: asked for lesson in here for asked in lesson.asked}

    def _stuck(self, pupils: list[Pupil], lessons: list[LessonPage]) -> dict[str, str]:
        """By pupil, why she seems so. Nobody is while the class is paused."""
        live = self.page.live
        if (opened := live.opened) is None or opened.paused:
            return {}
        reasons = {
            pupil.id: classwork.why_stuck(pupil, live.presence.get(pupil.id), self._her_page(pupil, lessons))
            for pupil in pupils
        }
        return {pupil_id: why for pupil_id, why in reasons.items() if why}

    def _pupils(self, pupils: list[Pupil], lessons: list[LessonPage], stuck: dict[str, str]) -> Content:
        live, cards = self.page.live, []
        for pupil in pupils:
            presence, is_live = live.presence.get(pupil.id), live.is_live(pupil.id)
            latest = classwork.latest(pupil, self._her_page(pupil, lessons))
            where = pupil_views.whereabouts(presence, self.page.pages, latest.heading if latest else "")
            is_picked = pupil.id == self._picked
            cards.append(
                pupil_views.pupil_card(
                    pupil,
                    where if is_live else "Handed in",
                    stuck.get(pupil.id, ""),
                    lessons,
                    is_away=is_live and not (presence and presence.is_here),
                    is_picked=is_picked,
                )
            )
            if is_picked:
                cards.append(pupil_views.pupil_panel(pupil, lessons, is_removing=self._asking == "remove"))
        if not pupils:
            return h("div.nd-t-card.nd-c-lobby", link_tab.joining(self.page)), self._ending()
        return h("div.nd-c-pupils", cards), self._ending()

    def _ending(self) -> Markup:
        is_open, save = self.page.live.is_open, button("Save the class", "class_save")
        if self._asking == "close":
            return warning(
                h(
                    "p",
                    "Closing erases the class from the server and this browser. Save it to keep it.",
                ),
                row(
                    save,
                    button("Yes, close and erase", "class_close"),
                    button("No, keep it", "class_ask", "", data_focus=True),
                ),
            )
        kept = (
            "The class stays in this browser until you close it."
            if is_open
            else "Hand-ins survive a reload, and are gone when you close this tab."
        )
        return h(
            "div.nd-t-stack",
            row(save, button("Close the class", "class_ask", "close", data_focus=True)),
            hint(kept, " A saved class is a workbook, which opens again under Bring in."),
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
            return _empty("pencil", "Answers to a lesson's questions appear here.")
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
            return _empty("eye", "Each prediction of a lesson appears here as a dot plot.")
        lesson, picker = self._chosen_lesson(lessons)
        cards = [card(asked, pupils, self._toggled) for asked in lesson.predictions]
        return h("div.nd-t-spread", picker), h("div.nd-c-cards", cards)

    # The projector

    def _slides(self) -> dict[str, tuple[str, Callable[[], Content]]]:
        """By key: the view that each belongs to, and its content."""
        pupils, pooled = self.page.live.pupils, self.pooled
        slides: dict[str, tuple[str, Callable[[], Content]]] = {}
        if self.page.live.is_open:
            slides["join"] = "pupils", lambda: link_tab.joining(self.page)
        if pooled.boards() or self.view == "games":
            slides["games"] = "games", lambda: self.games_view(big=True)
        if pooled.answers:
            slides["counting"] = "counting", lambda: self.counting_view(big=True)
        for lesson in sorted(self._find(pupils).lessons, key=lambda lesson: lesson.name != self._lesson):
            for asked in lesson.asked:
                view = "predictions" if isinstance(asked.item, Prediction) else "questions"
                slides[asked.key] = view, partial(card, asked, pupils, self._toggled, big=True)
        return slides

    def _projector(self) -> Content:
        slides = self._slides()
        if not slides:
            return _empty("easel", "There is nothing to show yet.")
        keys, code = list(slides), self.page.live.code
        at = keys.index(self._slide) if self._slide in slides else 0
        steps = (
            button("‹", "class_show", keys[at - 1], aria_label="Previous", data_repeat=True),
            h("span", f"{at + 1} of {len(keys)}"),
            button("›", "class_show", keys[(at + 1) % len(keys)], aria_label="Next", data_repeat=True),
        )
        return (
            h(
                "div.nd-c-slide",
                slides[keys[at]][1](),
                key=keys[at],
                tabindex=0,
                role="group",
                aria_label="Slide",
            ),
            h(
                "div.nd-c-bottom",
                h("p", pic("dino"), code and ("Class code", h("b.nd-c-code", code))),
                h("div.nd-c-steps", len(keys) > 1 and steps),
                self._pause_button(),
            ),
        )

    def act_class_show(self, arg: object) -> None:
        self._slide = str(
            arg or next((key for key, (view, _) in self._slides().items() if view == self.view), "")
        )
        self.page.show_big("The class on the projector", self._projector)

    def act_class_reveal(self, arg: object) -> None:
        self._toggled ^= {str(arg)}

    # Looking

    def act_class_view(self, arg: object) -> None:
        self.view = next((view for view in _VIEWS if view == arg), self.view)
        self._asking = ""

    def act_class_lesson(self, arg: object) -> None:
        self._lesson = str(arg)

    def act_class_arrange(self, arg: object) -> None:
        self._by_pupil = bool(arg)

    def act_class_pupil(self, arg: object) -> None:
        self._picked, self._asking = "" if arg == self._picked else str(arg), ""

    def act_class_ask(self, arg: object) -> None:
        self._asking = str(arg or "")

    def act_class_dismiss(self, _: object) -> None:
        self._left_out = []

    # Steering

    def act_class_news(self, form: dict[str, Any]) -> None:
        self.page.live.hear(form["secret"], json.loads(form["answer"]))
        self.page.keep_status()
        self._find([])

    def act_class_pause(self, _: object) -> None:
        if opened := self.page.live.opened:
            self.page.live.change(paused=not opened.paused)

    def act_class_send(self, arg: object) -> None:
        if arg in self.page.pages:
            self.page.act_choose(["page", arg])
            self.page.send_class(str(arg), self.page.choices.parameters())

    def act_class_rename(self, form: dict[str, Any]) -> None:
        self.page.live.rename(self._picked, tidy_name(str(form.get("name", ""))))
        self._picked = ""

    def act_class_remove(self, arg: object) -> None:
        self.page.live.remove(str(arg))
        self._picked = self._asking = ""

    def act_class_save(self, _: object) -> None:
        pupils = self.page.live.pupils
        self.page.save(
            f"numdino-class-{date.today()}.xlsx",
            lambda: class_workbook.workbook(pupils, self._find(pupils, wait=True).lessons),
        )

    def act_class_close(self, _: object) -> None:
        self.page.live.close()
        self.view, self._asking, self._toggled, self._left_out = "pupils", "", set(), []
        self.page.status = "The class is closed."


def _unshown(found: outlines.Found) -> Content:
    if found.is_loading:
        return hint("Reading the questions from the notebook…")
    answers = counted(found.strays, "answer")
    told = [f"{answers} cannot be shown: no notebook here has the question."] * bool(found.strays)
    told += [f"{name}.ipynb is broken: {problem}" for name, problem in found.problems.items()]
    return told and warning(h("p", line) for line in told)


def _empty(picture: str, text: str) -> Markup:
    return h("div.nd-c-empty", pic(picture), h("p", text))
