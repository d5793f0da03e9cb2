"""Everything there is to print, by name."""

from numdino.engine.checks import whole_number
from numdino.exercises.counting import LEVELS
from numdino.language import checked_language, in_language

PRINTABLES = ("tiles", "worksheet", "key", "tally")
TOPICS = ("counting", "probability")
PAPER_NAMES = {"a4": "A4", "letter": "US Letter"}
LAST_SEED = 999_999  # it is printed on the sheet, to be typed in again for the key


def printable(
    what: str, *, topic: str = "counting", level: int = 5, seed: int = 1, lang: str = "en", paper: str = "a4"
) -> bytes:
    """A PDF. A worksheet and its key share their topic, level and seed."""
    for name, value, choices in (
        ("what", what, PRINTABLES),
        ("topic", topic, TOPICS),
        ("paper", paper, PAPER_NAMES),
    ):
        if value not in choices:
            raise ValueError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
    checked_language(lang)
    level, seed = whole_number("level", level, 1, len(LEVELS)), whole_number("seed", seed, 0, LAST_SEED)

    # Imported late: the teacher's page should not wait for reportlab until she prints.
    from numdino.paper import chance_sheet, counting_sheet, cutouts, tally_sheet

    with in_language(lang):
        if what == "tiles":
            return cutouts.tiles(paper)
        if what == "tally":
            return tally_sheet.tally(paper)
        if topic == "counting":
            return counting_sheet.counting_sheet(paper, level=level, seed=seed, key=what == "key")
        return chance_sheet.chance_sheet(paper, seed=seed, key=what == "key")
