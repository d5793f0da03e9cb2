"""The choice between her path and a single exercise."""

from numdino.art.layouts import frame_spots, pip_spots, row_spots
from numdino.engine import Tile
from numdino.exercises.progress import Progress
from numdino.language import N_, _
from numdino.widgets.base.markup import Content, Markup, h, numeral, pic
from numdino.widgets.counting.path_picture import path_picture
from numdino.widgets.counting.rounds import MIXED, exercises_at
from numdino.widgets.play.scene import small_face, stack
from numdino.widgets.play.tap_counter import laid_out, ten_frame

EXERCISE_NAMES = {
    "how-many": N_("How many?"),
    "give": N_("Give Dino"),
    "match": N_("Find pairs"),
    "quick-look": N_("Quick look"),
    "compare": N_("Who has more?"),
    "more-less": N_("More and less"),
    "line": N_("What is missing?"),
    "hiding": N_("Hide and seek"),
    "ten-and": N_("Ten and more"),
}


def _picture(exercise: str) -> Markup:
    unknown = h("b.nd-unknown", "?")
    pictures: dict[str, Content] = {
        "how-many": (h("span.nd-square", laid_out("apple", row_spots(6))), pic("hand")),
        "give": (pic("dino"), pic("flower")),
        "match": (small_face(Tile("N", 3), ""), small_face(Tile("Q", 3), "fish")),
        "quick-look": (pic("eye"), h("span.nd-die", laid_out("dot", pip_spots(4)))),
        "compare": (stack(5, style="--nd-highest:5"), stack(3, style="--nd-highest:5")),
        "more-less": (pic("plus"), numeral(1)),
        "line": (numeral(1), unknown, numeral(3)),
        "hiding": (pic("duck"), pic("basket")),
        "ten-and": (
            h("span.nd-square", ten_frame(frames=2), laid_out("dot", frame_spots(13, 2))),
            numeral(13),
        ),
    }
    return h("span.nd-icon", pictures[exercise], data_exercise=exercise, aria_hidden=True)


def menu(progress: Progress, badge: str, level: int) -> Markup:
    """`level` decides which exercises are on offer."""
    onward = h(
        "button.nd-option.nd-onward",
        h("span.nd-path-room", path_picture(progress, badge)),
        h("span.nd-go", pic("go"), _("My path")),
        act="exercise",
        arg=MIXED,
        data_focus=True,
    )
    names = exercises_at(level)
    cards = (
        h("button.nd-option", _picture(name), h("span", _(EXERCISE_NAMES[name])), act="exercise", arg=name)
        for name in names
    )
    return h("div.nd-menu", onward, h("div.nd-exercises", cards, data_cards=len(names)), key="menu")
