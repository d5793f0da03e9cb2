"""The tab with the class link and its QR code."""

import io
from collections.abc import Mapping
from functools import lru_cache

from numdino.language import N_, _, ngettext
from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.course import folder
from numdino.widgets.teacher import homework
from numdino.widgets.teacher.address import Address, page_and_parameters
from numdino.widgets.teacher.choices import GAME_PAGES, IN_THE_LINK
from numdino.widgets.teacher.class_list import invitation
from numdino.widgets.teacher.controls import (
    button,
    choice,
    copy_button,
    hint,
    new_tab,
    row,
    select,
    tick,
    warning,
)
from numdino.widgets.teacher.page import TeacherPage, TeacherTab
from numdino.widgets.teacher.pupil_views import face

_ABOUT = {
    "room": N_(
        "Pupils must be on the same network as this computer. Its address may change overnight, "
        "so show the code afresh in each lesson."
    ),
    "binder": N_(
        "Each pupil gets a fresh copy on Binder. It can take a minute to start, sometimes fails, "
        "and stops after ten idle minutes, so keep the printed game at hand."
    ),
    "hub": N_("Each pupil logs in with their own account, and then lands on the page that you chose."),
    "open": N_("Anyone who can reach this site can use the link."),
}


class LinkTab(TeacherTab):
    def render(self) -> Content:
        return invitation(self.page), link_part(self.page)

    def _target(self) -> tuple[str, dict[str, str]]:
        return self.page.choices["page"], self.page.choices.parameters()

    def chosen(self, name: str) -> None:
        # Whoever types the code from now on lands where the link leads, unless it is to lead to homework.
        classes = self.page.classes
        if name in IN_THE_LINK and not homework.is_where_the_code_leads(classes):
            classes.set({"link": self.page.address.own_link(*self._target())})

    def act_class_send_link(self, _arg: object) -> None:
        self.page.send_class(*self._target())

    def act_class_homework(self, _arg: object) -> None:
        homework.give(self.page.classes, self.page.address.own_link(*self._target()))
        self.page.status = _("This is the homework now. “Class results” shows who has not done it.")

    def act_show_link(self, _arg: object) -> None:
        show_link(self.page, *self._target())

    def act_save_code(self, _arg: object) -> None:
        name, parameters = self._target()
        link = self.page.address.link(name, self.page.classes.with_code(parameters))
        self.page.save("numdino-class-link.png", lambda: qr_png(link))


def show_link(page: TeacherPage, name: str, parameters: Mapping[str, str]) -> None:
    classes = page.classes
    classes.set({"link": page.address.own_link(name, parameters)})
    page.show_big(
        _("The class link"),
        lambda: (
            joining(page) if classes.is_live else big_link(page.address, name, classes.with_code(parameters))
        ),
    )


def joining(page: TeacherPage) -> Content:
    """For the projector: the two ways in, and who has come."""
    address, classes = page.address, page.classes
    name, parameters = page_and_parameters(str(classes.setting("link")))
    link = address.link(name or "start", classes.with_code(parameters))
    here = [one for one in classes.members if one.id in classes.presence and classes.presence[one.id].is_here]
    return h(
        "div.nd-c-joining",
        qr_code(link) if address.reaches_pupils else unreachable(address),
        h(
            "div",
            h("p", _("Scan this, or go to") if address.reaches_pupils else _("On this computer, go to")),
            h("b.nd-c-address", address.home),
            h("p", _("and type")),
            h("b.nd-c-code", classes.code),
            _url(link),
            h(
                "p.nd-c-joined",
                ngettext("{n} has joined", "{n} have joined", len(here))
                if here
                else _("Waiting for the first pupil…"),
            ),
            h("div.nd-c-faces", map(face, here), aria_hidden=True),
        ),
    )


def link_part(teacher: TeacherPage) -> Content:
    choices, address, pages, in_app = teacher.choices, teacher.address, teacher.pages, teacher.visit.in_app
    page, parameters = choices["page"], choices.parameters()
    is_lesson = any(one.name == page and one.is_lesson for one in teacher.notebooks)
    fields: list[Content] = [select(_("Page"), pages, page, act="choose", arg="page")]
    fields += [
        warning(_("{name}.ipynb is not on offer: {problem}", name=broken.name, problem=broken.problem))
        for broken in teacher.notebooks
        if broken.problem
    ]
    fields.append(_failure(teacher, page))
    ticks: list[Content] = []
    if page in GAME_PAGES:
        fields += [
            choice(_("Board"), choices, "board"),
            choice(_("Children at each device"), choices, "players"),
            choice(_("Opponent"), choices, "opponent", without=["expert"] * (choices["players"] != "1")),
        ]
        ticks += [
            tick(_("Everyone gets the same shuffle"), choices, "same_shuffle"),
            choices.is_on("same_shuffle")
            and warning(_("Good for a race, but bad for the class's chart: everyone has the same luck.")),
            tick(_("Do not ask the children to count"), choices, "no_question"),
            tick(_("House rule: a pair earns another turn"), choices, "extra_turn"),
            tick(_("House rule: the last pair ends the game"), choices, "end_at_last_pair"),
        ]
    elif page == "count":
        fields += [choice(_("Exercise"), choices, "exercise"), choice(_("Level"), choices, "level")]
    elif is_lesson:
        ticks += [
            tick(_("As a test: one try each, no help, and verdicts at the end"), choices, "test"),
            choices.is_on("test") and hint(_("The notebooks are public, so this is no secure exam.")),
        ]
    if page in (*GAME_PAGES, "count"):
        ticks.insert(0, tick(_("Sound off"), choices, "quiet"))
    fields.append(choice(_("Language"), choices, "lang"))

    projector = {name: value for name, value in parameters.items() if name not in ("players", "seed")}
    own: Content = in_app and row(
        teacher.classes.is_live and button(_("Send the class here"), "class_send_link"),
        bool(teacher.classes.code)
        and (is_lesson or page in (*GAME_PAGES, "count"))
        and button(_("Set as homework"), "class_homework"),
        new_tab(_("Try it"), address.own_link(page, parameters)),
        page == "play"
        and new_tab(_("Play on the projector"), address.own_link(page, projector | {"projector": "1"})),
    )
    return h(
        "div.nd-t-columns",
        h("div.nd-t-stack", h("h2", _("Get the class started")), fields, h("div.nd-t-ticks", ticks)),
        h("div.nd-t-stack", _card(address, page, teacher.classes.with_code(parameters)), own),
    )


def _failure(teacher: TeacherPage, name: str) -> Content:
    """Only running a lesson shows that it fails, so the chosen one is run before her class opens it."""
    if not (teacher.visit.in_app and any(one.name == name and one.is_lesson for one in teacher.notebooks)):
        return None
    if (outline := folder.outline(name, wait=False)) is None:
        teacher.later(0.5, teacher.keep_status)
        return None
    return outline.problem and warning(
        _("{name}.ipynb is broken: {problem}", name=name, problem=outline.problem)
    )


def _card(address: Address, page: str, parameters: Mapping[str, str]) -> Markup:
    if address.place == "editor":
        return unreachable(address)
    link = address.link(page, parameters)
    if not address.reaches_pupils:
        return h("div.nd-t-link", unreachable(address), hint(_("On this computer, the link is:")), _url(link))
    return h(
        "div.nd-t-link",
        qr_code(link),
        _url(link),
        row(
            button(_("Show it big"), "show_link", primary=True),
            copy_button(),
            button(_("Save QR code"), "save_code"),
        ),
        hint(_(_ABOUT[address.place])),
    )


def big_link(address: Address, page: str, parameters: Mapping[str, str]) -> Content:
    if not address.reaches_pupils:
        return unreachable(address)
    link = address.link(page, parameters)
    return qr_code(link), _url(link)


def unreachable(address: Address) -> Markup:
    command = h("code", "numdino serve --host 0.0.0.0")
    if address.place == "editor":
        first = _("This is your own editor, which pupils cannot open.")
        rest = _("To teach, start the app with this command:")
    elif address.ending == ".html":
        return warning(
            h("strong", _("Only this computer can open this site.")),
            " ",
            _("Put it on a web host, and make the link from the teacher's page there."),
        )
    else:
        first = _("Only this computer can open the app just now.")
        rest = _("To let pupils in, join their network, stop the app, and start it with this command:")
    return warning(
        h("p", h("strong", first)), h("p", rest), h("p", command), h("p", _("The QR code then appears here."))
    )


def _url(link: str) -> Markup:
    return h("p.nd-t-url", link)


def qr_code(link: str) -> Markup:
    return h("img.nd-t-code", src=_qr_svg(link), alt=_("QR code of the link"))


@lru_cache(maxsize=16)
def _qr_svg(link: str) -> str:
    import segno

    return segno.make_qr(link).svg_data_uri(omitsize=True, light="#fff")


def qr_png(link: str) -> bytes:
    import segno

    file = io.BytesIO()
    segno.make_qr(link).save(file, kind="png", scale=20)
    return file.getvalue()
