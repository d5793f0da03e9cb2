"""One pupil of a class: her picture name, and her work as her browser stored it."""

import json
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple, TypeVar

from numdino.engine.checks import whole_number
from numdino.words import Words

T = TypeVar("T")

MOST_PUPILS = 200
LONGEST_NAME = 40
SELF = "pupil"
"""The stored key of her id, and of the name that she typed."""

# A class keeps the numbers of its names, so these two lists stay as they are.
ANIMALS = ("fox", "rabbit", "frog", "cat", "bear", "pig", "dog", "panda")
THINGS = ("star", "apple", "fish", "balloon", "car", "flower", "duck", "boat", "butterfly")


class PictureName(NamedTuple):
    animal: str
    thing: str
    words: str


def name_words(number: int, lang: str = "en") -> PictureName:
    """An animal with a thing. The two lists' lengths have no common factor, so every pair comes up once."""
    animal, thing = ANIMALS[number % len(ANIMALS)], THINGS[number % len(THINGS)]
    again = number // (len(ANIMALS) * len(THINGS))
    name = f"{Words(lang)(f'name.{animal}')} & {Words(lang, 'class')(f'thing.{thing}')}"
    return PictureName(animal, thing, f"{name} {again + 1}" if again else name)


@dataclass
class Pupil:
    id: str
    name: str = ""
    """As she or her teacher typed it. It may well be empty."""
    number: int | None = None
    """Of her picture name, if she was in a live class."""
    count: int = 0
    """Greater for later work."""
    entries: dict[str, str] = field(default_factory=dict)
    """Stored keys with their JSON, the latest last. They come from her browser, and may hold anything."""

    @property
    def label(self) -> str:
        typed = self.name or self.read(SELF, lambda data: tidy_name(data["name"]))
        return typed or (f"Pupil {self.id[:4]}" if self.number is None else name_words(self.number).words)

    @property
    def device(self) -> str:
        """The id of the first in her class to use the device that she is at."""
        return self.read(SELF, lambda data: str(data["shares"])) or self.id

    def read(self, key: str, parse: Callable[[Any], T]) -> T | None:
        try:
            return parse(json.loads(self.entries[key]))
        except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
            return None

    def under(self, prefix: str, parse: Callable[[Any], T]) -> Iterator[tuple[str, T]]:
        """The entries that can be read, each with the rest of its key."""
        for key in self.entries:
            if key.startswith(prefix) and (found := self.read(key, parse)) is not None:
                yield key.removeprefix(prefix), found

    def joined(self, other: "Pupil") -> "Pupil":
        """The work of both, and the later where they differ."""
        old, new = sorted((self, other), key=lambda pupil: pupil.count)
        entries = {key: text for key, text in old.entries.items() if key not in new.entries} | new.entries
        number = old.number if new.number is None else new.number
        return Pupil(self.id, new.name or old.name, number, new.count, entries)

    def to_data(self) -> dict[str, Any]:
        return {"version": 1, **asdict(self)}

    @classmethod
    def from_data(cls, data: Any) -> "Pupil":
        if data["version"] != 1:
            raise ValueError("not a pupil's work of version 1")
        if not all(isinstance(text, str) for text in (data["id"], *data["entries"].values())):
            raise ValueError("an id and an entry are text")
        number = None if data["number"] is None else whole_number("number", data["number"], 0, MOST_PUPILS)
        count = whole_number("count", data["count"], 0, 10**15)
        return cls(printable(data["id"])[:32], tidy_name(data["name"]), number, count, dict(data["entries"]))


def printable(text: str) -> str:
    """Without control characters and halves of a character, which neither a page nor a workbook can hold."""
    return "".join(sign if sign.isprintable() or sign == "\n" else " " for sign in text)


def tidy_name(text: str) -> str:
    return " ".join(printable(text).split())[:LONGEST_NAME]
