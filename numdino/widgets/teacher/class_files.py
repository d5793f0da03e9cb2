"""Hand-ins on their way into a class, and the files that a class is saved as."""

import re
from collections.abc import Callable

from numdino.language import _, ngettext
from numdino.pupils import saved_class
from numdino.pupils.classes import Refusal
from numdino.pupils.classwork import LessonPage
from numdino.pupils.codes import identity
from numdino.pupils.marks import mark_sheet
from numdino.pupils.pupil import Pupil
from numdino.pupils.record import Record
from numdino.pupils.saved_class import LARGEST_FILE, SavedClass
from numdino.results.downloads import write_csv
from numdino.results.pupil_results import find_work
from numdino.widgets.base.markup import Content, h
from numdino.widgets.base.view import ViewPart
from numdino.widgets.teacher.classes import SEED, why_refused
from numdino.widgets.teacher.controls import bullets, button, row, warning
from numdino.widgets.teacher.page import TeacherPage

_MOST_NAMED = 30
_SAVED = "saved"
"""A setting: the `_state` of the class when it was last saved."""


class ClassFiles(ViewPart):
    def __init__(self, page: TeacherPage, lessons: Callable[[], list[LessonPage]]) -> None:
        self.page, self._lessons = page, lessons
        self._left_out: list[str] = []

    # Coming in

    def take(self, name: str, content: bytes) -> tuple[str, bytes]:
        """A message about the pupils' work in a file or paste, and what is left of it.

        ValueError refuses it.
        """
        saved, handed, rest = find_work(name, content)
        if not (saved or handed):
            return "", rest
        classes = self.page.classes
        if classes.is_loading or (classes.heads and not classes.shown):
            raise ValueError(_("The class is still opening. Import {name} again in a moment.", name=name))
        if saved:
            return self._reopen(saved), rest
        if not classes.heads and any(isinstance(one, Pupil) for one in handed):
            self.page.open_class()
        reasons = [
            self._add(name, one) if isinstance(one, Pupil) else one.told(name, handed) for one in handed
        ]
        added, left_out = reasons.count(""), list(filter(None, reasons))
        self._left_out += left_out
        if not added and not rest.strip():
            raise ValueError(" ".join(left_out[:3]))
        told = [ngettext("Added {n} hand-in.", "Added {n} hand-ins.", added)]
        told += [ngettext("{n} was left out.", "{n} were left out.", len(left_out))] * bool(left_out)
        return " ".join(told), rest

    def _add(self, source: str, pupil: Pupil) -> str:
        """Why the hand-in was left out, if it was."""
        classes = self.page.classes
        assert classes.shown
        known = classes.shown.find([pupil.id, *pupil.ids])
        if len(known) == 1 and not Record(dict(known[0].record.entries)).merge(pupil.record):
            return _(
                "{source}: {name} has handed this in before, and it counts once.",
                source=source,
                name=known[0].label,
            )
        try:
            classes.change({"do": "hand-in", "pupil": pupil.to_data()})
        except Refusal as refusal:
            return _(
                "{source}: no room for {name}. {reason}",
                source=source,
                name=pupil.label,
                reason=why_refused(refusal),
            )
        return ""

    def _reopen(self, saved: SavedClass) -> str:
        """It is merged into the class that it was saved from, or else becomes a new one."""
        classes, found = self.page.classes, saved.found
        is_new = not any(head.id == found.id for head in classes.heads)
        seed = str(found.settings.get(SEED, ""))
        if is_new:
            classes.create(found.name, seed)
            own = (SEED, "paused")
            classes.set({name: value for name, value in found.settings.items() if name not in own})
        else:
            classes.show(found.id)
            classes.look()
        classes.change_all(
            {"do": "add", "pupil": pupil.to_data(), "days": saved.days.get(pupil.id, {})}
            for pupil in found.pupils.values()
        )
        return ngettext(
            "Opened {name}, with {n} pupil.",
            "Opened {name}, with {n} pupils.",
            len(found.pupils),
            name=found.name,
        )

    def act_class_reopen(self, files: list[tuple[str, bytes | None]]) -> None:
        for name, content in files:
            try:
                if content is None:
                    raise ValueError(
                        _(
                            "{name} is too big. A saved class has at most {most} MB.",
                            name=name,
                            most=LARGEST_FILE // 10**6,
                        )
                    )
                if not (told := self.take(name, content)[0]):
                    raise ValueError(_("{name} is not a saved class.", name=name))
            except ValueError as error:
                self.page.status = str(error)
            else:
                self.page.status = told
                self.page.act_class_go("pupils")

    def left_out(self) -> Content:
        more = len(self._left_out) - _MOST_NAMED
        return bool(self._left_out) and warning(
            h("h3", _("Hand-ins left out")),
            bullets(
                [
                    *self._left_out[:_MOST_NAMED],
                    *[ngettext("And {n} more.", "And {n} more.", more)] * (more > 0),
                ]
            ),
            row(button(_("Dismiss"), "class_dismiss")),
        )

    def act_class_dismiss(self, _arg: object) -> None:
        self._left_out = []

    # Going out

    def _state(self) -> str:
        return identity(str([(one.id, one.name, one.record.size) for one in self.page.classes.members]))

    def reminder(self) -> Content:
        """Where no server keeps the class, and it has changed since she saved it."""
        classes = self.page.classes
        if classes.has_server or not classes.members or classes.setting(_SAVED) == self._state():
            return None
        is_urgent = self.page.address.place == "binder"
        why = (
            _(
                "Save the class before you leave. Binder may give you another address next time, and the "
                "class will not be there."
            )
            if is_urgent
            else _("Only this browser has the latest changes, and a browser may erase what it stores.")
        )
        return h(
            "div.nd-c-unsaved",
            h("p", h("strong", _("Not saved yet.")), " ", why),
            button(_("Save the class"), "class_save", primary=is_urgent),
            classes={"nd-c-urgent": is_urgent},
        )

    def _file_name(self, what: str, ending: str) -> str:
        classes = self.page.classes
        words = re.findall(r"[^\W_]+", classes.shown.name if classes.shown else "")
        return "-".join(["numdino", what, *words, classes.today]) + ending

    def _is_whole(self) -> bool:
        if self.page.classes.is_loading:
            self.page.status = _("Some of the work is still on its way. Try again in a moment.")
        return not self.page.classes.is_loading

    def act_class_save(self, _arg: object) -> None:
        classes = self.page.classes
        if (found := classes.shown) and self._is_whole():
            classes.set({_SAVED: self._state()})
            saved = SavedClass(found, {pupil_id: classes.days.get(pupil_id, {}) for pupil_id in found.pupils})
            self.page.save(
                self._file_name("class", ".xlsx"),
                lambda: saved_class.write(saved, classes.members, self._lessons()),
            )

    def act_class_save_marks(self, kind: object) -> None:
        if not self._is_whole():
            return
        table = mark_sheet(self.page.classes.members, self._lessons()).table()
        if kind == "csv":
            self.page.save(self._file_name("marks", ".csv"), lambda: write_csv(table))
        else:
            self.page.save(
                self._file_name("marks", ".xlsx"), lambda: saved_class.workbook({_("Marks"): table})
            )
