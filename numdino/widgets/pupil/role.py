"""Whether this browser is a pupil's. It keeps the answers out of a pupil's way, and is no lock."""

from numdino.widgets.base.visit import Visit, versioned

ROLE = "role"
"""A stored key. Opening a class link or a card makes it "pupil", unless it is "teacher"."""


def is_pupils_browser(visit: Visit) -> bool:
    return visit.device.read(ROLE, lambda data: versioned(data, 1)["role"]) == "pupil"


def become_teacher(visit: Visit) -> None:
    visit.device.write(ROLE, {"version": 1, "role": "teacher"})
