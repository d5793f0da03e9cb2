"""Which classes are hers, which of them this tab shows, and the line to the server that keeps them."""

import re
from datetime import date
from typing import Any

from numdino.language import _, ngettext
from numdino.pupils.pupil import tidy_name
from numdino.pupils.saved_class import LARGEST_FILE
from numdino.widgets.base.markup import Content, Markup, h, join, pic
from numdino.widgets.base.view import ViewPart
from numdino.widgets.base.visit import versioned
from numdino.widgets.pupil.role import become_teacher, is_pupils_browser
from numdino.widgets.teacher import old_class
from numdino.widgets.teacher.controls import button, cut_notice, hint, row, warning
from numdino.widgets.teacher.page import TeacherPage
from numdino.widgets.teacher.server_classes import ServerClasses

_SHOWN = "teacher:shown"
_NEW = "new"


class ClassList(ViewPart):
    scripts = ("class_server",)

    def __init__(self, page: TeacherPage) -> None:
        self.page = page
        self._is_moving = False
        """Whether the class of an earlier release is on its way into the store."""

    def arrive(self) -> None:
        visit, classes = self.page.visit, self.page.classes
        self._take_link(visit.url)
        shown = (
            store.read(_SHOWN, lambda data: str(versioned(data, 1)["id"]))
            for store in (visit.tab, visit.device)
        )
        classes.show(next(filter(None, shown), ""))
        classes.look()
        self._is_moving = old_class.bring_over(visit, classes)

    def catch_up(self) -> None:
        visit, classes = self.page.visit, self.page.classes
        classes.look()
        if classes.heads:
            become_teacher(visit)
        if visit.tab.read(_SHOWN, lambda data: data["id"]) != classes.shown_id and classes.shown_id:
            for store in (visit.tab, visit.device):
                store.write(_SHOWN, {"version": 1, "id": classes.shown_id})
        if classes.setting("paused") and classes.setting("paused-on") != classes.today:
            classes.set({"paused": None})
        if self._is_moving and classes.is_kept:
            old_class.forget(visit)
            self._is_moving = False
        elif self._is_moving and not classes.has_server and visit.can_store:
            self.page.later(0.1, self.page.keep_status)

    def ask_server(self) -> None:
        if isinstance(classes := self.page.classes, ServerClasses):
            self.page.tell_browser(
                classServer=f"{self.page.hosting.class_server}teacher", classRequest=classes.request
            )

    def act_class_news(self, news: dict[str, Any]) -> None:
        if isinstance(self.page.classes, ServerClasses):
            self.page.classes.hear(news["number"], news["answer"])
        self.page.keep_status()

    # Her link

    def _take_link(self, link: str) -> bool:
        """Without a secret, `#teacher` only says that this browser is no pupil's."""
        if found := re.search(r"#teacher(?:=([0-9a-f]{32})\b|$)", link):
            become_teacher(self.page.visit)
            if found[1]:
                self.page.classes.use_secret(found[1])
                self.page.classes.note_link()
        return bool(found)

    def act_teacher_link(self, form: dict[str, Any]) -> None:
        if not self._take_link(str(form.get("link", ""))):
            self.page.status = _(
                "That is not a whole teacher's link. One ends in “#teacher=” and 32 letters and digits."
            )

    def act_class_earlier(self, _arg: object) -> None:
        self.page.classes.use_secret(self.page.classes.secrets[-1])

    def pupils_notice(self) -> Content:
        """In place of the whole page, which has the answers."""
        if not is_pupils_browser(self.page.visit):
            return None
        field = h("input.nd-field", name="link", type="password", autocomplete="off", required=True)
        return h(
            "div.nd-t-card.nd-c-not-here",
            pic("easel"),
            h("h2", _("This page is for teachers")),
            h("p", _("A pupil has used this browser, so the answers and the classes are not shown here.")),
            row(h("a.nd-button.nd-primary", _("Back to the start"), href="start.ipynb", data_page=True)),
            h(
                "form.nd-c-inline",
                h(
                    "label.nd-t-field",
                    h("span", _("Teachers: use your own device, or paste your teacher's link")),
                    field,
                ),
                h("button.nd-button", _("Open")),
                act="teacher_link",
            ),
            hint(_("If you have no link, see “A pupil's browser” in the manual.")),
        )

    # Choosing

    def act_class_open(self, form: dict[str, Any] | None) -> None:
        self.page.open_class(tidy_name(name := str((form or {}).get("name", ""))))
        self.page.status = cut_notice(name)

    def act_class_choose(self, arg: object) -> None:
        if arg == _NEW:
            self.page.open_class()
            self.page.act_class_go("setup")
        elif any(head.id == arg for head in self.page.classes.heads):
            self.page.classes.show(str(arg))

    def act_class_names(self, is_on: object) -> None:
        self.page.classes.set({"names": bool(is_on)})

    def act_class_refusal(self, _arg: object) -> None:
        self.page.classes.refusal = ""


def class_picker(page: TeacherPage) -> Markup:
    classes = page.classes
    names = {head.id: head.name for head in classes.heads} | {_NEW: _("Open another class…")}
    options = (h("option", name, value=key, selected=key == classes.shown_id) for key, name in names.items())
    return h("select.nd-field.nd-c-picker", options, act="class_choose", aria_label=_("Class"))


def open_saved_button() -> Markup:
    field = h("input.nd-unseen", type="file", accept=".xlsx", act="class_reopen", data_limit=LARGEST_FILE)
    return h("label.nd-button.nd-c-file", field, _("Open a saved class"))


def earlier_button(page: TeacherPage) -> Content:
    """A teacher's link puts her classes in the place of any that the browser had."""
    has_others = page.classes.has_server and len(page.classes.secrets) > 1
    return has_others and button(_("Back to this browser's earlier classes"), "class_earlier")


def troubles(page: TeacherPage) -> Content:
    classes = page.classes
    cannot_store = not page.visit.can_store and (
        _("This browser stores nothing, so keep your teacher's link, from “Set up”.")
        if classes.has_server
        else _(
            "This browser cannot store the class: it is full, or set not to. Save the class before you leave."
        )
    )
    return (
        classes.trouble and h("div.nd-t-warning", h("p", classes.trouble), role="alert"),
        bool(classes.heads) and cannot_store and warning(h("p", cannot_store)),
        classes.refusal
        and warning(
            h("p", _("Something was not stored: {reason}", reason=classes.refusal)),
            row(button(_("Dismiss"), "class_refusal")),
        ),
    )


def invitation(page: TeacherPage) -> Markup:
    """Her class in one line, or else how to get one."""
    classes = page.classes
    content: Content
    if classes.code:
        names = h("input", type="checkbox", checked=bool(classes.setting("names")), act="class_names")
        content = (
            h("div.nd-c-named", class_picker(page), classes.is_live and h("b.nd-c-code", classes.code)),
            classes.is_live and h("label.nd-t-tick", names, h("span", _("Ask for names"))),
            button(_("Names and cards"), "class_go", "setup"),
            button(_("See the class"), "class_go", "pupils", primary=True, data_focus=True),
        )
    elif classes.heads or classes.is_loading:
        content = h("p", _("Opening the class…"), role="status")
    else:
        name = h("input.nd-field", name="name", placeholder=_("Class {number}", number=1))
        content = (
            h("p", h("strong", _("See your class as it works.")), " ", _("Pupils need no account."))
            if classes.has_server
            else h(
                "p",
                h("strong", _("Here, pupils hand in their work.")),
                " ",
                _("This browser keeps your classes."),
            ),
            h(
                "form.nd-c-inline",
                h("label.nd-t-field", h("span.nd-unseen", _("Name of the class")), name),
                h("button.nd-button.nd-primary", _("Open a class"), data_focus=True),
                act="class_open",
            ),
            open_saved_button(),
            earlier_button(page),
        )
    is_lost = page.address.place == "binder" and not classes.heads
    return join(
        h("div.nd-c-invitation", content),
        is_lost
        and warning(
            h(
                "p",
                _("Had you a class here before? Binder has given you a new address. Open your saved class."),
            )
        ),
        not classes.has_server
        and hint(
            _(
                "Pupils press “Hand in”, below a lesson or behind the grown-ups' button, and send you a "
                "short text or a file. Import those under “Class results”."
            )
        ),
        troubles(page),
    )


def day_words(day: str, today: str) -> str:
    ago = (date.fromisoformat(today) - date.fromisoformat(day)).days
    return (
        _("today")
        if ago <= 0
        else _("yesterday")
        if ago == 1
        else ngettext("{n} day ago", "{n} days ago", ago)
    )
