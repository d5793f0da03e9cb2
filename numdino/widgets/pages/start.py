"""The `start` page: picture cards to our pages, and to any lessons that lie beside them."""

from numdino.art.layouts import tile_spots
from numdino.engine import Tile
from numdino.language import _
from numdino.widgets.base.child_view import ChildView
from numdino.widgets.base.link import Link
from numdino.widgets.base.markup import Content, Markup, h, pic
from numdino.widgets.course import folder
from numdino.widgets.play.scene import small_face
from numdino.widgets.play.tap_counter import at
from numdino.widgets.pupil.adult_panel import who_button
from numdino.widgets.pupil.role import ROLE, is_pupils_browser
from numdino.words.names import PAGE_TITLES, TRANSLATED_NOTEBOOKS

_NOT_A_CARD = ("start", "play", "count")
_CODING = ("strategy", "build")


def _play_picture() -> Content:
    back = h("span.nd-card.nd-back.nd-p-egg")
    dinosaur = h("span.nd-card.nd-p-dino")
    return h(
        "span.nd-spread",
        small_face(Tile("N", 3), ""),
        back,
        dinosaur,
        back,
        small_face(Tile("Q", 3), "fish"),
        back,
    )


def _count_picture() -> Content:
    things = (
        h("span.nd-thing", pic("apple"), h("b.nd-tag", number), style=at(spot))
        for number, spot in enumerate(tile_spots(3), 1)
    )
    return h("span.nd-counter", things, aria_hidden=True)


class StartScreen(ChildView):
    is_screen = True
    stylesheets = ("art", "child", "things", "start")
    stored = (*ChildView.stored, ROLE)

    def __init__(self) -> None:
        super().__init__("nd-start")

    def begin(self, link: Link) -> None:
        self._pages = {page.name: page for page in folder.pages()}
        self.prompt()

    def prompt(self) -> None:
        self.tell(_("Play or count? Tap a picture."))

    def _small_cards(self, heading: str, pages: list[folder.PageInfo]) -> Content:
        cards = [
            h(
                "p.nd-option.nd-broken",
                pic("asleep"),
                _("{name} is damaged, and cannot be opened.", name=page.title),
            )
            if page.problem
            else self.page_link(
                "a.nd-option",
                page.name,
                pic(page.picture),
                h("span", page.shown_title()),
                page.is_ours and page.name in _CODING and h("small", _("Leads to JupyterLab")),
                page.is_ours
                and page.name not in TRANSLATED_NOTEBOOKS
                and self.lang != "en"
                and h("small", _("In English")),
            )
            for page in pages
        ]
        return cards and (h("h2", heading), h("div.nd-small-cards", cards))

    def _join_form(self) -> Markup:
        """A plain form: it loads this page again with the code in its link, and the browser does the rest."""
        label = _("Class code or card") if self.hosting.has_class_server else _("Your card")
        code = h(
            "input.nd-field",
            name="class",
            required=True,
            maxlength=16,
            autocomplete="off",
            autocapitalize="characters",
            autocorrect="off",
            spellcheck="false",
        )
        return h(
            "form.nd-join",
            h("label", pic("easel"), h("span", label), code),
            h("input", type="hidden", name="lang", value=self.lang),
            not self.sound and h("input", type="hidden", name="sound", value=0),
            h("button.nd-button", _("Join")),
        )

    def scene(self) -> Content:
        pages = self._pages
        pictures = {"play": _play_picture(), "count": _count_picture()}
        big: list[Markup] = [
            self.page_link(
                f"a.nd-option.nd-to-{page}",
                page,
                h("span.nd-shown", picture),
                h("span", _(PAGE_TITLES[page])),
            )
            for page, picture in pictures.items()
            if page in pages and not pages[page].problem
        ]
        small = [page for page in pages.values() if page.name not in _NOT_A_CARD or page.problem]
        if is_pupils_browser(self.visit):
            small = [page for page in small if page.name != "teacher"]
        # `lesson` leads up to the course.
        older = sorted((page for page in small if page.is_ours), key=lambda page: page.name != "lesson")
        own = [page for page in small if not page.is_ours]
        return (
            self.bar(self.language_picker(), who_button(self)),
            h(
                "div.nd-pages",
                h("div.nd-title", pic("dino"), h("b", _("Number Dinosaur")), aria_hidden=True),
                h("div.nd-big-cards", big),
                h("p.nd-offline", _("Ready to play with no network.")),
                self.visit.in_app and self._join_form(),
                self._small_cards(_("More lessons"), own),
                self._small_cards(_("For older learners and teachers"), older),
            ),
        )
