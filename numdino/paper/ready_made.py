"""The PDFs that a static site comes with, since it cannot make one."""

from collections.abc import Iterator
from itertools import product

from numdino.exercises.counting import LEVELS
from numdino.language import LANGUAGES
from numdino.paper.printables import TOPICS, printable

_SHEETS = [("tiles", ""), ("tally", ""), *product(("worksheet", "key"), TOPICS)]


def path(what: str, topic: str, level: int, lang: str, paper: str) -> str:
    """From the site's root."""
    name = (topic, what, f"level{level}" * (topic == "counting"), lang, paper)
    return f"printables/numdino-{'-'.join(filter(None, name))}.pdf"


def files() -> Iterator[tuple[str, bytes]]:
    for (what, topic), lang, paper in product(_SHEETS, LANGUAGES, ("a4", "letter")):
        for level in range(1, len(LEVELS) + 1) if topic == "counting" else [1]:
            pdf = printable(what, topic=topic or TOPICS[0], level=level, seed=1, lang=lang, paper=paper)
            yield path(what, topic, level, lang, paper), pdf
