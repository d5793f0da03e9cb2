"""The one class that earlier releases kept in the teacher's browser, and the hand-ins in her tab."""

from datetime import date
from typing import Any

from numdino.language import _
from numdino.pupils.classes import Setting
from numdino.pupils.old_work import old_pupils
from numdino.pupils.pupil import Pupil, tidy_name
from numdino.widgets.base.visit import Visit, versioned
from numdino.widgets.teacher.classes import Change, Classes

_CLASS, _LIVE, _HANDED = "teacher:class", "teacher:pupil:", "teacher:handed:"


def bring_over(visit: Visit, classes: Classes) -> bool:
    """Make it one of her classes, with its code and its pupils' secrets. Returns whether there was one."""
    device, tab = visit.device, visit.tab
    opened = device.read(_CLASS, _read_class)
    handed = [pupil for key in tab.keys(_HANDED) for pupil in tab.read(key, old_pupils) or []]
    if opened is None and not handed:
        return False
    seed, day, settings, removed = opened or ("", "", {}, [])
    classes.create(_("Class of {day}", day=day) if day else _("Hand-ins"), seed)
    changes: list[Change] = [{"do": "set", "settings": settings}]
    for pupil_id in removed:
        changes += [{"do": "add", "pupil": Pupil(pupil_id).to_data()}, {"do": "remove", "id": pupil_id}]
    live = [pupils for key in device.keys(_LIVE) if opened and (pupils := device.read(key, _read_live))]
    # Those who had a picture in the class come first, and so keep it.
    for pupil in (*(pupils[0] for pupils in live), *(other for pupils in live for other in pupils[1:])):
        changes.append(
            {"do": "add", "pupil": pupil.to_data(), "days": dict.fromkeys(pupil.record.entries, day)}
        )
    changes += [{"do": "hand-in", "pupil": pupil.to_data()} for pupil in handed]
    hidden = tab.read("teacher:place", lambda place: [str(key) for key in place.get("toggled", ())]) or []
    changes.append(
        {"do": "set", "settings": {f"{'hidden' if ' ' in key else 'revealed'}:{key}": True for key in hidden}}
    )
    classes.change_all(changes)
    return True


def forget(visit: Visit) -> None:
    for key in visit.device.keys(_LIVE):
        visit.device.remove(key)
    for key in visit.tab.keys(_HANDED):
        visit.tab.remove(key)
    visit.device.remove(_CLASS)


def _read_class(data: Any) -> tuple[str, str, dict[str, Setting], list[str]] | None:
    if versioned(data, 1)["is_closing"]:
        return None
    settings: dict[str, Setting] = {"link": str(data["link"]), "sent": str(data["sent"])}
    settings["names"] = bool(data["asks_names"])
    return (
        str(data["secret"]),
        str(date.fromisoformat(data["day"])),
        settings,
        list(map(str, data["removed"])),
    )


def _read_live(data: Any) -> list[Pupil]:
    """Here `name` is the one that her teacher gave."""
    pupils = old_pupils(data | {"name": ""})
    pupils[0].name = tidy_name(data["name"])
    return pupils
