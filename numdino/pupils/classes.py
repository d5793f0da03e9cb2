"""A class, and the changes that its teacher can make. The class server and her browser both keep this."""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from numdino.pupils.codes import card_code, identity
from numdino.pupils.pupil import ANIMALS, MOST_IDS, MOST_PUPILS, Pupil, tidy_name
from numdino.pupils.record import LARGEST_RECORD, Record

VERSION = 1
LARGEST_CLASS = 24_000_000  # characters, in all its records
ORDERS = ("link", "sent", "paused", "names", "homework")
"""The settings that pupils' pages are told: where to be, a new value each time that all are sent there,
whether all wait, whether each is asked for her name, and the link of the homework."""
_MOST_SETTINGS, _LONGEST_SETTING, _MOST_REMOVED = 2_000, 2_000, 2_000

Setting = str | int | bool


class Refusal(Exception):
    """`reason` is a name, which a page puts into words."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


def check_room(record_size: int, class_size: int) -> None:
    if record_size > LARGEST_RECORD:
        raise Refusal("record-too-big")
    if class_size > LARGEST_CLASS:
        raise Refusal("class-too-big")


def listed_pupil(name: str, teacher_secret: str) -> Pupil:
    """A pupil whom her teacher enters. Her card gives her id, also where there is no server to ask."""
    seed = secrets.token_hex(8)
    pupil_id = identity(card_code(teacher_secret, seed))
    return Pupil(pupil_id, name=tidy_name(name), logins=[pupil_id], card_seed=seed)


def card_of(pupil: Pupil, teacher_secret: str) -> str:
    return card_code(teacher_secret, pupil.card_seed or pupil.id)


@dataclass
class Class:
    id: str
    name: str = ""
    pupils: dict[str, Pupil] = field(default_factory=dict)
    settings: dict[str, Setting] = field(default_factory=dict)
    """`ORDERS`, and whatever else all of the teacher's windows must agree on."""
    removed: list[str] = field(default_factory=list)
    """The logins of pupils who were removed, so that their devices can be told."""

    def apply(self, change: Mapping[str, Any]) -> None:
        """Each change may be repeated, and one about a pupil who has gone does nothing.

        | `do` | With | Does |
        |---|---|---|
        | `name` | `name` | Names the class |
        | `set` | `settings` | Changes those settings; None removes one |
        | `add` | `pupil`, her `to_data` | Adds a pupil from a list or a saved class, or merges her |
        | `hand-in` | `pupil`, her `to_data` | The same, but takes neither her logins nor a teacher's name |
        | `rename` | `id`, `name` | |
        | `join` | `id`, `other` | Makes `other` a part of that pupil |
        | `remove` | `id` | |
        """
        pupil = self.pupils.get(change.get("id", ""))
        match change["do"]:
            case "name":
                self.name = tidy_name(change["name"])
            case "set":
                self._set(change["settings"])
            case "add":
                self.add(Pupil.from_data(change["pupil"]))
            case "hand-in":
                sent = Pupil.from_data(change["pupil"])
                self.add(Pupil(sent.id, sent.picture, record=sent.record, ids=sent.ids, is_from_hand_in=True))
            case "rename" if pupil:
                pupil.name, pupil.is_from_hand_in = tidy_name(change["name"]), False
            case "join" if pupil and (other := self.pupils.get(change["other"])) and other is not pupil:
                del self.pupils[other.id]
                self._take_in(pupil, other)
            case "remove" if pupil:
                self.removed = [*self.removed, *self.pupils.pop(pupil.id).logins][-_MOST_REMOVED:]
            case "rename" | "join" | "remove":
                pass
            case unknown:
                raise ValueError(f"there is no change called {unknown!r}")

    def _set(self, changed: Mapping[str, Setting | None]) -> None:
        settings = {name: value for name, value in {**self.settings, **changed}.items() if value is not None}
        if not all(isinstance(value, Setting) for value in settings.values()):
            raise ValueError("a setting is a text, a whole number, or yes or no")
        longest = max((len(f"{name}{value}") for name, value in settings.items()), default=0)
        if len(settings) > _MOST_SETTINGS or longest > _LONGEST_SETTING:
            raise Refusal("class-too-big")
        self.settings = settings

    def find(self, ids: Iterable[str]) -> list[Pupil]:
        """The pupils who have one of these ids, the likeliest first."""
        owners = {one: pupil.id for pupil in self.pupils.values() for one in pupil.ids}
        owners |= {one: pupil.id for pupil in self.pupils.values() for one in (pupil.id, *pupil.logins)}
        found = (self.pupils[one] for one in dict.fromkeys(owners[one] for one in ids if one in owners))
        return sorted(found, key=lambda pupil: pupil.is_from_hand_in)

    def add(self, new: Pupil) -> Pupil:
        """Merge her into the pupil who has one of her ids. If there is none, she is a new pupil."""
        pupil, *others = self.find([new.id, *new.ids, *new.logins]) or [self._newcomer(new)]
        # She handed in before she had her card.
        earlier = [other for other in others if other.is_from_hand_in]
        merged = Record()
        for one in (pupil, *earlier, new):
            merged.merge(one.record)
        rest = sum(one.record.size for one in self.pupils.values() if one not in (pupil, *earlier))
        check_room(merged.size, rest + merged.size)
        self.pupils[pupil.id] = pupil
        for other in earlier:
            del self.pupils[other.id]
            self._take_in(pupil, Pupil(other.id, record=other.record, ids=other.ids, is_from_hand_in=True))
        self._take_in(pupil, new)
        return pupil

    def admit(self, new: Pupil) -> Pupil:
        """Add someone who came with the class code. She is a new pupil, whatever ids hand-ins have named."""
        if new.id in self.pupils:
            raise Refusal("removed")
        pupil = self.pupils[new.id] = self._newcomer(new)
        return pupil

    def _newcomer(self, new: Pupil) -> Pupil:
        if len(self.pupils) >= MOST_PUPILS:
            raise Refusal("full")
        free = set(range(MOST_PUPILS)) - {pupil.picture for pupil in self.pupils.values()}
        wish = new.picture
        same_animal = {one for one in free if wish is not None and (one - wish) % len(ANIMALS) == 0}
        picture = wish if wish in free else min(same_animal or free)
        logins = [] if self.with_login(new.id) else [new.id]
        return Pupil(new.id, picture, logins=logins, card_seed=new.card_seed, is_from_hand_in=True)

    def _take_in(self, pupil: Pupil, other: Pupil) -> None:
        pupil.record.merge(other.record)
        pupil.name = pupil.name or other.name
        pupil.is_from_hand_in &= other.is_from_hand_in
        ids = dict.fromkeys([*pupil.ids, other.id, *other.ids])
        pupil.ids = [one for one in ids if one != pupil.id][:MOST_IDS]
        for login in other.logins:
            if not self.with_login(login):
                self.give_login(pupil, login)
        self.removed = [login for login in self.removed if login not in pupil.logins]

    def with_login(self, login: str) -> Pupil | None:
        return next((pupil for pupil in self.pupils.values() if login in pupil.logins), None)

    def give_login(self, pupil: Pupil, login: str) -> None:
        if holder := self.with_login(login):
            holder.logins.remove(login)
        pupil.logins.append(login)
        if len(pupil.logins) > MOST_IDS:
            del pupil.logins[MOST_IDS // 2]  # The first ones are her cards.

    def give_cards(self, teacher_secret: str) -> None:
        """Make each pupil's card work. Call it after changes: the secret is not kept."""
        for pupil in self.pupils.values():
            if (login := identity(card_of(pupil, teacher_secret))) not in pupil.logins:
                self.give_login(pupil, login)

    def to_data(self) -> dict[str, Any]:
        return {"version": VERSION, **vars(self), "pupils": [one.to_data() for one in self.pupils.values()]}

    @classmethod
    def from_data(cls, data: Any) -> "Class":
        if data["version"] != VERSION:
            raise ValueError(f"not a class of version {VERSION}")
        pupils = {pupil.id: pupil for pupil in map(Pupil.from_data, data["pupils"])}
        found = cls(str(data["id"]), tidy_name(data["name"]), pupils, removed=list(map(str, data["removed"])))
        found._set(data["settings"])
        return found
