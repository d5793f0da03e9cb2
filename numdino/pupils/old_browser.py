"""What a browser stored before it knew pupils, as the pupils of a progress file of version 2.

Each child who joined a class had a prefix of her own: none for the first, then `@2:`, `@3:` and so on.
Under one prefix, each animal that was picked in Count was another child. `class:CODE` held each child's
secret, and her work in that class.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any
from uuid import uuid4

from numdino.pupils.codes import identity
from numdino.pupils.old_work import old_pupils, old_record
from numdino.pupils.pupil import ANIMALS, Pupil
from numdino.pupils.record import UNREADABLE, is_record_key

_KEY = re.compile(r"(?:@([0-9]{1,6}):)?(.*)", re.DOTALL)
_CLASS, _OWNER = "class:", "pupil"


@dataclass
class _Area:
    """All that was stored under one prefix."""

    device: dict[str, str] = field(default_factory=dict)
    tab: dict[str, str] = field(default_factory=dict)
    classes: list[dict[str, Any]] = field(default_factory=list)
    sent: list[dict[str, str]] = field(default_factory=list)
    """Her work as each of those classes got it. It also holds what "Start again" had cleared."""


def pupils_of_browser(device: Mapping[str, str], tab: Mapping[str, str]) -> list[dict[str, Any]]:
    """From the old keys of `localStorage` and `sessionStorage`, without `numdino:`."""
    areas: defaultdict[int, _Area] = defaultdict(_Area)
    for store, texts in (("device", device), ("tab", tab)):
        for key, text in texts.items():
            number, rest = _KEY.findall(key)[0]
            if not rest.startswith(_CLASS):
                getattr(areas[int(number or 1)], store)[rest] = text
    for key, text in device.items():
        if key.startswith(_CLASS):
            with suppress(*UNREADABLE):
                _add_class(areas, key.removeprefix(_CLASS), json.loads(text))
    found = [one | {"area": number} for number in sorted(areas) for one in _pupils_of_area(areas[number])]
    for one in found:
        if one["picture"] is None and len(found) > 1:
            animals = {other["picture"] for other in found}
            one["picture"] = next(picture for picture in count() if picture not in animals)
    return found


def _add_class(areas: defaultdict[int, _Area], code: str, data: Any) -> None:
    for place, child in enumerate(data["children"]):
        if child["id"]:
            area = areas[1 + (place if child.get("shelf") is None else int(child["shelf"]))]
            joined = {
                "code": code,
                "secret": str(child["secret"]),
                "id": str(child["id"]),
                "isWelcomed": True,
            }
            area.classes.append(joined | {"picture": int(child["number"]), "used": int(data.get("used", 0))})
            area.classes.sort(key=lambda one: -one["used"])
            area.sent.append(dict(child["entries"]))


def _is_work(key: str) -> bool:
    return is_record_key(key) or key.startswith("progress:")


def _pupils_of_area(area: _Area) -> Iterator[dict[str, Any]]:
    work = {key: text for sent in area.sent for key, text in sent.items()} | area.device
    pupils = _read_pupils(area, work)
    for sent in area.sent:
        pupils[0].record.merge(old_record({key: text for key, text in sent.items() if is_record_key(key)}))
    # What could not be read is set aside, not thrown away.
    state = {
        f"damaged:{key}" if _is_work(key) else key: text
        for key, text in area.device.items()
        if key != _OWNER and not (_is_work(key) and old_record({key: text}).entries)
    }
    owners = {key: _owner_of_save(text, pupils) for key, text in area.tab.items()}
    for pupil in pupils:
        is_first = pupil is pupils[0]
        classes = area.classes if is_first else []
        yield {
            "ids": list(dict.fromkeys([*(one["id"] for one in classes), pupil.id, *pupil.ids])),
            "picture": pupil.picture,
            "classes": classes,
            "record": pupil.record.entries,
            "device": state if is_first else {},
            "tab": {key: text for key, text in area.tab.items() if owners[key] is pupil},
        }


def _read_pupils(area: _Area, work: dict[str, str]) -> list[Pupil]:
    """The owner of the area, and then the children who were known only by their animal."""
    games = sorted(key for key in work if key.startswith("result:"))
    # A game's key is unique, so a second copy of this browser gives the same pupil.
    data = {"version": 1, "id": identity(games[0]) if games else uuid4().hex, "name": "", "number": None}
    data |= {"count": 0, "entries": {key: text for key, text in work.items() if isinstance(text, str)}}
    with suppress(*UNREADABLE):
        owner = area.classes[0] | {"number": area.classes[0]["picture"]} if area.classes else {}
        owner = owner or json.loads(work[_OWNER])
        found = old_pupils(data | {"id": owner["id"], "number": owner.get("number")})
        return (
            found
            if found[0].id == owner["id"] or not area.classes
            else [Pupil(owner["id"], owner["number"]), *found]
        )
    return old_pupils(data)


def _owner_of_save(text: str, pupils: list[Pupil]) -> Pupil:
    """A counting round names its animal."""
    with suppress(*UNREADABLE):
        animal = ANIMALS.index(json.loads(text)["badge"])
        return next((pupil for pupil in pupils if pupil.picture == animal), pupils[0])
    return pupils[0]
