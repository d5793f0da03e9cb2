"""What the teacher has picked, and the link parameters that follow from it."""

from collections.abc import Collection
from functools import cache
from typing import Any

from numdino.engine import Rules
from numdino.engine.rules import BOARDS, PRINTED, board_key, board_of_key
from numdino.exercises.counting import LEVELS
from numdino.language import LANGUAGES, N_, _, language, ngettext
from numdino.paper.plans import AGES
from numdino.paper.printables import LAST_SEED, PAPER_NAMES
from numdino.players import OPPONENTS
from numdino.results.findings import board_name
from numdino.widgets.base.link import Link
from numdino.widgets.base.visit import versioned
from numdino.widgets.counting.menu import EXERCISE_NAMES
from numdino.widgets.play.settings import MOST_CHILDREN, MOST_DINOSAURS, MOST_PAIRS
from numdino.words.names import OPPONENT_NOTES

GAME_PAGES = ("play", "lesson")
_TICKS = ("same_shuffle", "no_question", "quiet", "extra_turn", "end_at_last_pair", "test")
IN_THE_LINK = ("page", "players", "board", "opponent", "lang", "exercise", "level", *_TICKS)

_SWITCH = {"0": "", "1": ""}


def _levels() -> dict[str, str]:
    scattered, in_rows = N_("{number}: {low} to {top}, scattered"), N_("{number}: {low} to {top}, in rows")
    return {
        str(number): _(scattered if level.scattered else in_rows, number=number, low=level.low, top=level.top)
        for number, level in LEVELS.items()
    }


def _boards(boards: list[Rules]) -> dict[str, str]:
    return {
        board_key(rules): _("{board} (full game)", board=board_name(rules))
        if rules == PRINTED
        else board_name(rules)
        for rules in boards
    }


def options() -> dict[str, dict[str, str]]:
    """Each choice's values and their labels. The first is the default, unless `Choices` has another."""
    return _options(language.get())


@cache
def _options(_lang: str) -> dict[str, dict[str, str]]:
    # The last is off the children's ladder, but a teacher may have stored it as her choice.
    offered = [*reversed(BOARDS), Rules(pairs=4, dinosaurs=1)]
    others = [
        Rules(pairs=pairs, dinosaurs=dinosaurs)
        for pairs in range(MOST_PAIRS, 0, -1)
        for dinosaurs in range(MOST_DINOSAURS, -1, -1)
    ]
    return {
        "players": {str(n): ngettext("One child", "{n} children", n) for n in range(1, MOST_CHILDREN + 1)},
        "board": _boards(offered),
        "opponent": {"": _("No computer player")} | {level: _(OPPONENT_NOTES[level]) for level in OPPONENTS},
        "lang": {"": _("Each device's own")} | LANGUAGES,
        "exercise": {"": _("The child chooses")} | {key: _(name) for key, name in EXERCISE_NAMES.items()},
        "level": {"": _("Where the child left off")} | _levels(),
        **dict.fromkeys(_TICKS, _SWITCH),
        "plan": {key: _(ages) for key, ages in AGES.items()},
        "sheet_lang": LANGUAGES,
        "paper": PAPER_NAMES,
        "sheet_level": _levels(),
        "typed_board": _boards(offered + others),
    }


class Choices:
    def __init__(self, *, shuffle: int, paper: str = "a4") -> None:
        self._values = {name: next(iter(values)) for name, values in options().items()}
        self._values |= {"paper": paper, "sheet_level": "5", "page": "play", "course": ""}
        self._values["sheet_lang"] = language.get()
        self._pages: Collection[str] | None = None
        self.shuffle = shuffle
        """The seed of the class link, if all get the same shuffle."""
        self.sheet = 1

    def __getitem__(self, name: str) -> str:
        return self._values[name]

    def is_on(self, name: str) -> bool:
        return self[name] == "1"

    def offer_pages(self, pages: Collection[str]) -> None:
        """The served folder decides these. If the page that she last chose is gone, the first stands in."""
        self._pages = pages
        if self["page"] not in pages:
            self._values["page"] = next(iter(pages), "start")

    def choose(self, name: str, value: object) -> None:
        """A value that is not on offer is passed over: it comes from the browser, or from an older page."""
        value = str(int(value)) if isinstance(value, bool) else str(value)
        is_page = name == "page" and (self._pages is None or value in self._pages)
        if value in options().get(name, ()) or name == "course" or is_page:
            self._values[name] = value
        if self["opponent"] == "expert" and self["players"] != "1":
            self._values["opponent"] = "hard"

    def choose_sheet(self, text: str) -> bool:
        number = Link({"sheet": text}).number("sheet", 0, LAST_SEED)
        self.sheet = self.sheet if number is None else number
        return number is not None

    def rules(self, name: str) -> Rules:
        return board_of_key(self[name])

    def parameters(self) -> dict[str, str]:
        """Only what the chosen page reads, so that the QR code stays coarse."""
        page, found = self["page"], {}
        if page in GAME_PAGES:
            rules = self.rules("board")
            found = {
                "players": self["players"],
                "pairs": str(rules.pairs),
                "dinosaurs": str(rules.dinosaurs),
                "opponent": self["opponent"],
                "seed": str(self.shuffle) * self.is_on("same_shuffle"),
                "ask": "0" * self.is_on("no_question"),
                **{rule: "1" * self.is_on(rule) for rule in ("extra_turn", "end_at_last_pair")},
            }
        elif page == "count":
            found = {"exercise": self["exercise"], "level": self["level"]}
        elif page != "start":
            found = {"test": "1" * self.is_on("test")}
        if page in (*GAME_PAGES, "count"):
            found["sound"] = "0" * self.is_on("quiet")
        found["lang"] = self["lang"]
        return {name: value for name, value in found.items() if value}

    def to_data(self) -> dict[str, Any]:
        return {"version": 1, "values": self._values, "shuffle": self.shuffle, "sheet": self.sheet}

    @classmethod
    def from_data(cls, data: Any) -> "Choices":
        choices = cls(shuffle=int(versioned(data, 1)["shuffle"]))
        choices.choose_sheet(str(data["sheet"]))
        for name, value in data["values"].items():
            choices.choose(name, value)
        return choices
