"""The tab with the class link and its QR code."""

import io
from collections.abc import Collection, Mapping
from functools import lru_cache

from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.teacher.address import Address
from numdino.widgets.teacher.choices import GAME_PAGES, OPTIONS, TRANSLATED_PAGES, Choices
from numdino.widgets.teacher.controls import button, choice, hint, new_tab, row, tick, warning
from numdino.widgets.teacher.page import TeacherPage, TeacherTab

_ABOUT = {
    "room": "Pupils must be on the same network as this computer. Its address may change overnight, "
    "so show the code afresh in each lesson.",
    "binder": "Each pupil gets a fresh copy on Binder. It can take a minute to start, sometimes fails, "
    "and stops after ten idle minutes, so keep the printed game at hand.",
    "hub": "Each pupil logs in with their own account, and then lands on this page.",
    "open": "Anyone who can reach this site can use the link.",
}
# The clipboard's own interface needs https, which a laptop in a classroom does not have.
_COPY = "getSelection().selectAllChildren(this.closest('.nd-t-link').querySelector('.nd-t-url'));" + (
    "document.execCommand('copy')"
)


class LinkTab(TeacherTab):
    def render(self) -> Content:
        page = self.page
        return link_part(page.choices, page.address, page.pages, in_app=page.visit.in_app)

    def act_show_link(self, _: object) -> None:
        show_link(self.page, self.page.choices["page"], self.page.choices.parameters())

    def act_copied(self, _: object) -> None:
        self.page.status = "The link is copied."

    def act_save_code(self, _: object) -> None:
        link = self.page.address.link(self.page.choices["page"], self.page.choices.parameters())
        self.page.save("numdino-class-link.png", lambda: qr_png(link))


def show_link(page: TeacherPage, name: str, parameters: Mapping[str, str]) -> None:
    page.show_big("The class link", lambda: big_link(page.address, name, parameters))


def link_part(choices: Choices, address: Address, pages: Collection[str], *, in_app: bool) -> Content:
    page, parameters = choices["page"], choices.parameters()
    fields = [choice("Page", choices, "page", without=set(OPTIONS["page"]) - {*pages, page})]
    ticks: list[Content] = []
    if page in GAME_PAGES:
        fields += [
            choice("Board", choices, "board"),
            choice("Children at each device", choices, "players"),
            choice("Opponent", choices, "opponent", without=["expert"] * (choices["players"] != "1")),
        ]
        ticks += [
            tick("Everyone gets the same shuffle", choices, "same_shuffle"),
            choices.is_on("same_shuffle")
            and warning(
                "Good for a race, but bad for the class's chart: all the first games share one piece of luck."
            ),
            tick("No counting question", choices, "no_question"),
            tick("House rule: a pair earns another turn", choices, "extra_turn"),
            tick("House rule: the last pair ends the game", choices, "end_at_last_pair"),
        ]
    elif page == "count":
        fields += [choice("Exercise", choices, "exercise"), choice("Level", choices, "level")]
    if page in (*GAME_PAGES, "count"):
        ticks.insert(0, tick("Sound off", choices, "quiet"))
    if page in TRANSLATED_PAGES:
        fields.append(choice("Language", choices, "lang"))
    else:
        fields.append(hint("This page is in English."))

    projector = {name: value for name, value in parameters.items() if name not in ("players", "seed")}
    own: Content = in_app and row(
        new_tab("Try it", address.own_link(page, parameters)),
        page == "play"
        and new_tab("Play on the projector", address.own_link(page, projector | {"projector": "1"})),
    )
    return h(
        "div.nd-t-columns",
        h("div.nd-t-stack", h("h2", "Get the class started"), fields, h("div.nd-t-ticks", ticks)),
        h("div.nd-t-stack", _card(address, page, parameters), own),
    )


def _card(address: Address, page: str, parameters: Mapping[str, str]) -> Markup:
    if address.place == "editor":
        return unreachable(address)
    link = address.link(page, parameters)
    if not address.reaches_pupils:
        return h("div.nd-t-link", unreachable(address), hint("On this computer, the link is:"), _url(link))
    return h(
        "div.nd-t-link",
        qr_code(link),
        _url(link),
        row(
            button("Show it big", "show_link", primary=True),
            button("Copy link", "copied", onclick=_COPY),
            button("Save code", "save_code"),
        ),
        hint(_ABOUT[address.place]),
    )


def big_link(address: Address, page: str, parameters: Mapping[str, str]) -> Content:
    if not address.reaches_pupils:
        return unreachable(address)
    link = address.link(page, parameters)
    return qr_code(link), _url(link)


def unreachable(address: Address) -> Markup:
    command = h("code", "numdino serve --host 0.0.0.0")
    if address.place == "editor":
        first, rest = "This is your own editor, which pupils cannot open.", "To teach, start the app with "
    elif address.ending == ".html":
        return warning(
            h("strong", "Only this computer can open this site."),
            " Put it on a web host, and make the link from the teacher's page there.",
        )
    else:
        first = "Only this computer can open the app just now."
        rest = "To open it to the room, join the pupils' network, stop the app, and start it again with "
    return warning(
        h("p", h("strong", first)), h("p", rest, command), h("p", "The QR code then appears here.")
    )


def _url(link: str) -> Markup:
    return h("p.nd-t-url", link)


@lru_cache(maxsize=16)
def qr_code(link: str) -> Markup:
    import segno

    picture = segno.make_qr(link).svg_data_uri(omitsize=True, light="#fff")
    return h("img.nd-t-code", src=picture, alt="QR code of the link")


def qr_png(link: str) -> bytes:
    import segno

    file = io.BytesIO()
    segno.make_qr(link).save(file, kind="png", scale=20)
    return file.getvalue()
