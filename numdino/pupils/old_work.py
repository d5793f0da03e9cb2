"""Work from before there were records: stored keys with their JSON, and version 1 of a pupil."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from numdino.engine.checks import whole_number
from numdino.pupils.codes import identity
from numdino.pupils.pupil import ANIMALS, MOST_PUPILS, Pupil, tidy_name
from numdino.pupils.record import UNREADABLE, Record, entry_text, is_entry, is_record_key

_DEVICE = "v1"
_FIRST_STEP = -(10**15)  # so that all new work is later
_PROGRESS = "progress:"


def old_record(texts: Mapping[str, str]) -> Record:
    """One child's work, with any `progress:ANIMAL` as her `progress`.

    Each step is taken from the work itself, so the same work makes the same entry by whichever way it came.
    """
    entries = {}
    for key, text in texts.items():
        with suppress(*UNREADABLE):
            data = json.loads(text)
            if key.startswith(_PROGRESS):
                name, amount = f"progress@{identity(data['id'])[:12]}", sum(row[2] for row in data["answers"])
            elif is_record_key(key):
                name, amount = f"{key}@{_DEVICE}", _amount_of_answer(data)
            else:
                continue
            if is_entry(name, entry := entry_text(_FIRST_STEP + min(amount, 10**9), data)):
                entries[name] = entry
    return Record(entries)


def _amount_of_answer(data: Any) -> int:
    """It grows with each try and each hint. A game or a prediction never changed."""
    is_past_the_wrong_ones = bool(data.get("typed")) and data["typed"] not in data.get("tries", [])
    return int(2 * (data.get("wrong", 0) + data.get("helps", 0)) + is_past_the_wrong_ones)


def animal_id(progress_text: str) -> str:
    """The id of a child who was known only by the animal that she picked in Count."""
    return identity(f"animal {json.loads(progress_text)['id']}")


def old_pupils(data: Any) -> list[Pupil]:
    """The pupil of a hand-in or a class of version 1, and a pupil for each other child's animal in it."""
    if data["version"] != 1 or not all(isinstance(text, str) for text in data["entries"].values()):
        raise ValueError("not a pupil of version 1")
    texts = dict(data["entries"])
    picture = None if data["number"] is None else whole_number("number", data["number"], 0, MOST_PUPILS - 1)
    animals: dict[str, Pupil] = {}
    for number, animal in enumerate(ANIMALS):
        with suppress(*UNREADABLE):
            text = texts.pop(_PROGRESS + animal)
            animals[animal] = Pupil(animal_id(text), number, record=old_record({_PROGRESS + animal: text}))
    pupil = Pupil.from_data({"version": 2, "id": data["id"], "picture": picture})
    pupil.record = old_record(texts)
    has_other_work = bool(pupil.record.entries)
    own_animal = ANIMALS[picture % len(ANIMALS)] if picture is not None else ""
    if hers := animals.popitem()[1] if len(animals) == 1 else animals.pop(own_animal, None):
        pupil.record.merge(hers.record)
        # A tablet could hand in one animal under several names, beside the work of several children.
        pupil.ids = [] if has_other_work else [hers.id]
        pupil.picture = hers.picture if picture is None else picture
    elif animals and not has_other_work:
        return list(animals.values())
    name = tidy_name(data["name"])
    with suppress(*UNREADABLE):
        name = name or tidy_name(json.loads(texts["pupil"])["name"])
    if name:
        step = _FIRST_STEP + whole_number("count", data["count"], 0, -_FIRST_STEP)
        pupil.record.entries[f"name@{_DEVICE}"] = entry_text(step, {"name": name})
    return [pupil, *animals.values()]
