"""One slide at a time, over the whole screen."""

from collections.abc import Callable

from numdino.language import _
from numdino.widgets.base.markup import Content, h, pic
from numdino.widgets.teacher.controls import button, empty
from numdino.widgets.teacher.page import TeacherPage
from numdino.widgets.teacher.roster import pause_button

Slides = dict[str, Callable[[], Content]]


class Projector:
    def __init__(self, page: TeacherPage, slides: Callable[[], Slides]) -> None:
        """`slides` is called at each update, since the class's work adds to them."""
        self._page, self._slides, self._shown = page, slides, ""

    def show(self, key: str) -> None:
        self._shown = key
        self._page.show_big(_("The class on the projector"), self._render)

    def _render(self) -> Content:
        slides = self._slides()
        if not slides:
            return empty("easel", _("There is nothing to show yet."))
        keys, code = list(slides), self._page.classes.is_live and self._page.classes.code
        at = keys.index(self._shown) if self._shown in slides else 0
        steps = (
            button("‹", "class_show", keys[at - 1], aria_label=_("Previous"), data_repeat=True),
            h("span", _("{some} of {all}", some=at + 1, all=len(keys))),
            button("›", "class_show", keys[(at + 1) % len(keys)], aria_label=_("Next"), data_repeat=True),
        )
        return (
            h(
                "div.nd-c-slide",
                slides[keys[at]](),
                key=keys[at],
                tabindex=0,
                role="group",
                aria_label=_("Slide"),
            ),
            h(
                "div.nd-c-bottom",
                h("p", pic("dino"), code and (_("Class code"), h("b.nd-c-code", code))),
                h("div.nd-c-steps", len(keys) > 1 and steps),
                pause_button(self._page.classes),
            ),
        )
