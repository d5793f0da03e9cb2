"""A teacher's classes, as her page sees them. `ServerClasses` and `BrowserClasses` keep them."""

import secrets
from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any, NamedTuple

from numdino.language import _
from numdino.pupils.classes import Class, Refusal, Setting
from numdino.pupils.classwork import Member
from numdino.pupils.codes import identity, is_id
from numdino.pupils.pupil import MOST_PUPILS
from numdino.pupils.saved_class import Days
from numdino.widgets.base.visit import Visit, versioned

Change = dict[str, Any]
_SECRETS = "teacher:secrets"
_HAS_LINK = "teacher:has-link"
SEED = "seed"
"""The setting from which a saved class is made again with its id, and so with its code."""


class Head(NamedTuple):
    id: str
    name: str
    code: str
    """Empty until the server has answered."""


class Presence(NamedTuple):
    page: str
    is_here: bool
    idle: int
    """Minutes since she touched the page."""


class Classes:
    """The list of her classes, and the whole of the one that this tab shows."""

    has_server: bool

    def __init__(self, visit: Visit) -> None:
        self._device = visit.device
        self.heads: list[Head] = []
        self.shown_id = ""
        self.shown: Class | None = None
        """None while she has no class, or it is on its way."""
        self.days: Days = {}
        self.presence: dict[str, Presence] = {}
        self.today = str(date.today())
        self.is_loading = False
        self.trouble = ""
        """Why the store does not work just now."""
        self.refusal = ""
        """Why a change that the page had shown was taken back."""
        self.file = ""
        self._members: dict[str, tuple[object, Member]] = {}

    # For the two stores

    def look(self) -> None:
        """Catch up with her other tabs. Call it before each rendering."""

    def _keep(self, change: Change) -> None:
        """Store a change to the shown class, which that already holds unless it is `create` or `erase`."""
        raise NotImplementedError

    @property
    def is_kept(self) -> bool:
        """Whether all changes so far are stored."""
        return True

    # Her secret

    @property
    def secrets(self) -> list[str]:
        """Hers, and then any that this browser had before she opened a teacher's link."""
        return (
            self._device.read(_SECRETS, lambda data: list(filter(is_id, versioned(data, 1)["secrets"]))) or []
        )

    @property
    def secret(self) -> str:
        return next(iter(self.secrets), "")

    def use_secret(self, secret: str) -> None:
        self._device.write(_SECRETS, {"version": 1, "secrets": list(dict.fromkeys([secret, *self.secrets]))})

    def forget_secret(self) -> None:
        """Her classes stay on the server. Any that this browser had before come back."""
        self._device.write(_SECRETS, {"version": 1, "secrets": self.secrets[1:]})

    @property
    def has_link(self) -> bool:
        """Whether she has seen her teacher's link.

        Without it, her classes go when her browser forgets them.
        """
        return self._device.read(_HAS_LINK, lambda data: versioned(data, 1)["of"]) == identity(self.secret)

    def note_link(self) -> None:
        self._device.write(_HAS_LINK, {"version": 1, "of": identity(self.secret)})

    # The shown class

    @property
    def code(self) -> str:
        return next((head.code for head in self.heads if head.id == self.shown_id and self.shown), "")

    @property
    def is_live(self) -> bool:
        return self.has_server and bool(self.code)

    def with_code(self, parameters: Mapping[str, str]) -> dict[str, str]:
        return dict(parameters) | ({"class": self.code} if self.code else {})

    def setting(self, name: str) -> Setting:
        return self.shown.settings.get(name, "") if self.shown else ""

    @property
    def members(self) -> list[Member]:
        """Those with a name in the order of the alphabet, and then the others by their pictures."""
        before, self._members = self._members, {}
        for pupil in self.shown.pupils.values() if self.shown else ():
            state = pupil.name, pupil.picture, hash(tuple(pupil.record.entries.values()))
            known = before.get(pupil.id)
            is_same = known is not None and known[0] == state
            self._members[pupil.id] = (
                known if known and is_same else (state, Member(pupil, self._days_of(pupil.id)))
            )
        members = [member for _state, member in self._members.values()]
        times = Counter(member.plain_label.casefold() for member in members)
        for member in members:
            member.has_namesake = times[member.plain_label.casefold()] > 1
        return sorted(members, key=lambda member: member.place)

    def _days_of(self, pupil_id: str) -> dict[str, str]:
        return self.days.setdefault(pupil_id, {})

    def show(self, class_id: str) -> None:
        if class_id != self.shown_id:
            self.shown_id, self.shown, self.days, self.presence, self._members = class_id, None, {}, {}, {}

    # Changes

    def create(self, name: str, seed: str = "") -> None:
        """Make a class, and show it. With the seed of one of her classes, this only shows that."""
        if not self.secret:
            self.use_secret(secrets.token_hex(16))
        seed = seed or secrets.token_hex(16)
        self.show(identity(seed))
        if not any(head.id == self.shown_id for head in self.heads):
            self.shown = Class(self.shown_id)
            self._keep({"do": "create", "seed": seed})
            self.change({"do": "name", "name": name})
            self.set({SEED: seed})
        self.look()

    def change(self, change: Change) -> None:
        """A change of `Class.apply`, perhaps with `days`. If it raises `Refusal`, nothing has changed."""
        if self.shown:
            self._apply(change)
        self._keep(change)

    def change_all(self, changes: Iterable[Change]) -> None:
        """Those that are refused are left out, and `refusal` says why."""
        for change in changes:
            try:
                self.change(change)
            except Refusal as refusal:
                self.refusal = why_refused(refusal)

    def _apply(self, change: Change) -> None:
        assert self.shown
        if change["do"] not in ("add", "hand-in", "join"):
            self.shown.apply(change)
            return
        known = {pupil.id: dict(pupil.record.entries) for pupil in self.shown.pupils.values()}
        self.shown.apply(change)
        days = dict(change.get("days", {}))
        for gone in known.keys() - self.shown.pupils.keys():
            days |= self.days.pop(gone, {})
        for pupil in self.shown.pupils.values():
            if pupil.record.entries != (before := known.get(pupil.id, {})):
                new = (name for name, text in pupil.record.entries.items() if before.get(name) != text)
                self._days_of(pupil.id).update({name: days.get(name, self.today) for name in new})

    def set(self, settings: Mapping[str, Setting | None]) -> None:
        if self.shown and any(self.shown.settings.get(name) != value for name, value in settings.items()):
            self.change({"do": "set", "settings": dict(settings)})

    def without(self, prefix: str) -> dict[str, Setting | None]:
        """For `set`: removes the settings that begin with `prefix`."""
        return dict.fromkeys(
            name for name in (self.shown.settings if self.shown else ()) if name.startswith(prefix)
        )

    def erase(self) -> None:
        self._keep({"do": "erase"})
        self.heads = [head for head in self.heads if head.id != self.shown_id]
        self.show(self.heads[-1].id if self.heads else "")


def why_refused(refusal: Refusal | str, file: str = "") -> str:
    reason = refusal if isinstance(refusal, str) else refusal.reason
    sentences = {
        "unreachable": _("The server does not answer. Pupils' devices keep their work until it does."),
        "too-fast": _("The server is getting too many messages from this network, and will catch up."),
        "disk-full": _(
            "The server's disk is full, so nothing more can be stored in {file}. Make room there. "
            "Pupils can play on, and their devices keep their work until then.",
            file=file,
        ),
        "damaged": _(
            "The file with the classes, {file}, is damaged, and has been left as it is. Put a backup in its "
            "place, or move it away and open your saved classes. Pupils can play on.",
            file=file,
        ),
        "newer": _("The file with the classes, {file}, is from a newer numdino. Update this one.", file=file),
        "no-access": _(
            "The server may not use {file}, where it keeps the classes. Pupils can play on.", file=file
        ),
        "full": _("A class has at most {most} pupils.", most=MOST_PUPILS),
        "too-many-classes": _("This server has as many classes as it can take. Erase one first."),
        "record-too-big": _("That is more work than one pupil can have."),
        "class-too-big": _("That is more work than one class can hold."),
        "server-full": _("This server holds as much work as it can take. Erase a class first."),
        "unknown": _("That class has been erased."),
    }
    return sentences.get(reason) or _("The server refuses this: {reason}.", reason=reason)
