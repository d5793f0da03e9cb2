"""What the browser tells a view: its link, its languages and what it has stored."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar
from urllib.parse import parse_qsl, unquote, urlsplit

from numdino.widgets.base.record_store import RecordStore

T = TypeVar("T")


class Store:
    """A copy of one of the browser's stores. Changes wait in `unsent` for the view's next update."""

    def __init__(self, stored: Mapping[str, str] | None = None) -> None:
        self.texts = dict(stored or {})
        self.unsent: dict[str, str | None] = {}
        self.found_damage = False

    def keys(self, prefix: str) -> list[str]:
        return sorted(key for key in self.texts if key.startswith(prefix))

    def read(self, key: str, parse: Callable[[Any], T]) -> T | None:
        """The JSON under `key`, through `parse`. What cannot be read is set aside, not thrown away."""
        text = self.texts.get(key)
        if text is None:
            return None
        try:
            return parse(json.loads(text))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            self.found_damage = True
            self.texts[f"damaged:{key}"] = self.unsent[f"damaged:{key}"] = text
            self.remove(key)
            return None

    def write(self, key: str, data: object) -> None:
        text = json.dumps(data)
        if self.texts.get(key) != text:
            self.texts[key] = self.unsent[key] = text

    def remove(self, key: str) -> None:
        if self.texts.pop(key, None) is not None:
            self.unsent[key] = None


@dataclass
class Visit:
    url: str = ""
    languages: tuple[str, ...] = ()
    in_app: bool = False
    """False in JupyterLab."""
    can_store: bool = True
    """False while the browser refuses to store. The view is rendered again when this changes."""
    device: Store = field(default_factory=Store)
    """Shared by all tabs, and kept when the browser closes."""
    tab: Store = field(default_factory=Store)
    """This tab's own. It survives a reload and a restarted server."""
    work: RecordStore = field(default_factory=RecordStore)
    """Her record."""
    area: str | None = None
    """Where the browser keeps the pupil who is here. `device` and `tab` are hers too: see `js/storage.js`."""

    @property
    def link(self) -> dict[str, str]:
        return dict(parse_qsl(urlsplit(self.url).query, keep_blank_values=True))

    @property
    def page(self) -> str:
        """The notebook's name, without its ending."""
        return unquote(urlsplit(self.url).path.rsplit("/", 1)[-1]).rsplit(".", 1)[0]

    def take_damage(self) -> bool:
        """Whether either store has met something unreadable since this was last asked."""
        found = self.device.found_damage or self.tab.found_damage
        self.device.found_damage = self.tab.found_damage = False
        return found


def versioned(data: Any, version: int) -> dict[str, Any]:
    """`data`, if it is a stored object of that version."""
    if not isinstance(data, dict) or data.get("version") != version:
        raise ValueError(f"not a stored object of version {version}")
    return data
