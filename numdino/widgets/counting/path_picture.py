"""The path as a child sees it: a stop for each level, and her animal at the one that she has reached."""

from numdino.art import KINDS
from numdino.exercises.counting import LEVELS
from numdino.exercises.progress import Progress
from numdino.language import _
from numdino.widgets.base.markup import Markup, h, numeral, pic

_WIDTH, _HEIGHT = 100, 36


def _place(level: int) -> tuple[float, float]:
    return 9 + (level - 1) * 82 / (len(LEVELS) - 1), 27 if level % 2 else 10


def _trail(last: int, name: str) -> Markup:
    """From the first stop to stop `last`."""
    x, y = _place(1)
    line = f"M{x} {y}"
    for level in range(2, last + 1):
        (x0, y0), (x, y) = (x, y), _place(level)
        line += f"C{x0 + 6:.1f} {y0} {x - 6:.1f} {y} {x:.1f} {y}"
    return h(f"path.{name}", d=line)


def path_picture(progress: Progress, badge: str) -> Markup:
    """A ring round her animal fills as she shows the skills of her level."""
    share = progress.share_shown(progress.level)
    stops = []
    for level, (top, _scattered, low) in LEVELS.items():
        x, y = _place(level)
        is_here = level == progress.level
        stops.append(
            h(
                "span.nd-stop",
                pic(badge if is_here else KINDS[level - 1], key=is_here),
                h("span.nd-stop-number", numeral(top if low else 0)),
                is_here and share == 1 and pic("crown", "nd-stop-crown"),
                style=f"left:{x:.1f}%;top:{y / _HEIGHT:.1%}" + f";--nd-share:{share:.0%}" * is_here,
                classes={"nd-passed": level < progress.level, "nd-here": is_here},
            )
        )
    trails = _trail(len(LEVELS), "nd-trail"), _trail(progress.level, "nd-walked")
    return h(
        "span.nd-path",
        h("svg", trails, viewBox=f"0 0 {_WIDTH} {_HEIGHT}", aria_hidden=True),
        stops,
        role="img",
        aria_label=_("Level {level} of {levels}", level=progress.level, levels=len(LEVELS)),
    )
