"""A pupil: an id, a picture, perhaps a name, and her record."""

import unicodedata
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from numdino.engine.checks import whole_number
from numdino.language import _
from numdino.pupils.record import Record
from numdino.words.names import NAMES, THING_NAMES

VERSION = 2
MOST_PUPILS = 200
LONGEST_NAME = 40
MOST_IDS = 100

# A picture is stored as its number, so these two lists stay as they are.
ANIMALS = ("fox", "rabbit", "frog", "cat", "bear", "pig", "dog", "panda")
THINGS = ("star", "apple", "fish", "balloon", "car", "flower", "duck", "boat", "butterfly")

# Persian and the scripts of India spell with these two, and emoji are built with them.
_JOINERS = "\u200c\u200d"


class PictureName(NamedTuple):
    animal: str
    thing: str
    words: str


def picture_name(picture: int) -> PictureName:
    """An animal with a thing. The two lists' lengths have no common factor, so every pair comes up once."""
    animal, thing = ANIMALS[picture % len(ANIMALS)], THINGS[picture % len(THINGS)]
    again = picture // (len(ANIMALS) * len(THINGS))
    name = " & ".join((_(NAMES[animal]), _(THING_NAMES[thing])))
    return PictureName(animal, thing, f"{name} {again + 1}" if again else name)


@dataclass
class Pupil:
    id: str
    picture: int | None = None
    """For `picture_name`. In a class everyone has one of her own."""
    name: str = ""
    """The name that her teacher gave. The one that she typed is in her record, as `{"name": …}`."""
    record: Record = field(default_factory=Record)
    ids: list[str] = field(default_factory=list)
    """A hand-in that has one of these ids is hers."""
    logins: list[str] = field(default_factory=list)
    """The ids of the secrets and cards that open her record. Anyone can write a hand-in, so none adds one."""
    card_seed: str = ""
    """For `codes.card_code`, where that is not her id."""
    is_from_hand_in: bool = False
    """Whether hand-ins are all that her class knows of her."""

    @property
    def shown_name(self) -> str:
        """Empty if nobody has typed one."""
        return self.name or self.record.latest("name", lambda data: tidy_name(data["name"])) or ""

    @property
    def label(self) -> str:
        return self.shown_name or ("" if self.picture is None else picture_name(self.picture).words)

    def to_data(self) -> dict[str, Any]:
        data = {"version": VERSION, **vars(self), "record": self.record.entries}
        return {name: value for name, value in data.items() if value not in (None, "", [], {})}

    @classmethod
    def from_data(cls, data: Any) -> "Pupil":
        if data["version"] != VERSION:
            raise ValueError(f"not a pupil of version {VERSION}")
        picture = data.get("picture")
        return cls(
            id=_id(data["id"]),
            picture=None if picture is None else whole_number("picture", picture, 0, MOST_PUPILS - 1),
            name=tidy_name(data.get("name", "")),
            record=Record.from_data(data.get("record", {})),
            ids=[_id(one) for one in data.get("ids", [])[:MOST_IDS]],
            logins=[_id(one) for one in data.get("logins", [])[:MOST_IDS]],
            card_seed=_id(data["card_seed"]) if data.get("card_seed") else "",
            is_from_hand_in=bool(data.get("is_from_hand_in")),
        )


def _id(value: Any) -> str:
    if not (value.isascii() and value.isalnum() and len(value) <= 32):
        raise ValueError("an id has up to 32 letters and digits")
    return str(value)


def printable(text: str) -> str:
    """Without control characters and halves of a character, which neither a page nor a workbook can hold."""
    return text if text.isprintable() else "".join(map(_printable_sign, text))


def _printable_sign(sign: str) -> str:
    if sign.isprintable() or sign in f"\n{_JOINERS}":
        return sign
    return "" if unicodedata.category(sign) == "Cf" else " "


def tidy_name(text: str, longest: int | None = LONGEST_NAME) -> str:
    return " ".join(printable(text[:1000]).split())[:longest].strip(f" {_JOINERS}")
