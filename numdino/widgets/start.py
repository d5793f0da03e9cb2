"""The `start` page: picture cards to our pages, and to any lessons that lie beside them."""

import json
import os
from pathlib import Path

from numdino.art.layouts import tile_spots
from numdino.engine import Tile
from numdino.widgets.base.child_view import ChildView
from numdino.widgets.base.link import Link
from numdino.widgets.base.markup import Content, Markup, h, pic
from numdino.widgets.base.tap_counter import at
from numdino.widgets.play.scene import small_face

_FOR_CHILDREN = ("play", "count")
_FOR_OLDER = {
    "lesson": "book",
    "first-turn": "tree",
    "many-games": "chart",
    "memory": "hard",
    "fair": "scales",
    "strategy": "expert",
    "teacher": "easel",
}
_OURS = ("start", *_FOR_CHILDREN, *_FOR_OLDER)


def _title(notebook: Path) -> str:
    try:
        title = json.loads(notebook.read_bytes())["metadata"]["title"]
    except (OSError, ValueError, LookupError, TypeError):
        title = None
    return title if isinstance(title, str) and title.strip() else notebook.stem


def pages_here() -> dict[str, str]:
    """The notebooks beside this one, by name, with their titles. A static site has no folder to look in."""
    if listed := os.environ.get("NUMDINO_PAGES"):
        return dict(json.loads(listed))
    notebooks = sorted(path for path in Path.cwd().glob("*.ipynb") if not path.name.startswith("."))
    return {path.stem: path.stem if path.stem in _OURS else _title(path) for path in notebooks}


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
    stylesheets = ("art", "child", "start")

    def __init__(self) -> None:
        super().__init__("nd-start")

    def begin(self, link: Link) -> None:
        self._pages = pages_here()
        self.prompt()

    def prompt(self) -> None:
        self.tell(self.words("start.prompt"))

    def _small_cards(self, heading: str, cards: dict[str, tuple[str, str]]) -> Content:
        links = [
            self.page_link("a.nd-option", page, pic(icon), h("span", title))
            for page, (icon, title) in cards.items()
        ]
        return links and (h("h2", self.words(heading)), h("div.nd-small-cards", links))

    def scene(self) -> Content:
        words, pages = self.words, self._pages
        pictures = {"play": _play_picture(), "count": _count_picture()}
        big: list[Markup] = [
            self.page_link(
                f"a.nd-option.nd-to-{page}",
                page,
                h("span.nd-shown", picture),
                h("span", words(f"page.{page}")),
            )
            for page, picture in pictures.items()
            if page in pages
        ]
        older = {page: (icon, words(f"page.{page}")) for page, icon in _FOR_OLDER.items() if page in pages}
        own = {page: ("book", title) for page, title in pages.items() if page not in _OURS}
        return (
            self.bar(self.language_picker()),
            h(
                "div.nd-pages",
                h("div.nd-title", pic("dino"), h("b", words("title")), aria_hidden=True),
                h("div.nd-big-cards", big),
                self._small_cards("start.own", own),
                self._small_cards("start.more", older),
            ),
        )
