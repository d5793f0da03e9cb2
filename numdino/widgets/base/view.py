"""The base of every view: Python renders HTML, and one small anywidget shows it and reports what is done."""

import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, TypeVar
from weakref import WeakSet

import traitlets
from anywidget import AnyWidget
from ipywidgets import Box, Layout, Widget, widget_serialization

from numdino.language import in_language, language
from numdino.pupils.old_browser import pupils_of_browser
from numdino.widgets.base.delivery import Delivery
from numdino.widgets.base.hosting import find_hosting
from numdino.widgets.base.in_lab import prepare_page
from numdino.widgets.base.markup import Markup
from numdino.widgets.base.record_store import RecordStore
from numdino.widgets.base.static_files import LOADER, script, stylesheet
from numdino.widgets.base.visit import Store, Visit

OPEN_VIEWS: "WeakSet[HtmlView]" = WeakSet()


@cache
def shared_layout() -> Layout:
    """One empty Layout for all our widgets: each of its own would be another widget to load."""
    return Layout()


class SharedText(Widget):
    """A script or stylesheet. As a widget of its own it reaches the page once, however many views use it."""

    text = traitlets.Unicode().tag(sync=True)


@cache
def _shared(text: str) -> SharedText:
    return SharedText(text=text)


class Bridge(AnyWidget):
    _esm = LOADER
    scripts = traitlets.List(traitlets.Instance(SharedText)).tag(sync=True, **widget_serialization)
    stylesheets = traitlets.List(traitlets.Tuple()).tag(sync=True, **widget_serialization)
    prefixes = traitlets.List(traitlets.Unicode()).tag(sync=True)
    work_keys = traitlets.List(traitlets.Unicode()).tag(sync=True)
    is_for_pupil = traitlets.Bool().tag(sync=True)
    class_server = traitlets.Unicode().tag(sync=True)
    launch = traitlets.Unicode().tag(sync=True)


class ViewPart:
    """Markup and acts that a view holds: see `HtmlView.hold`. The view decides where the markup goes."""

    stylesheets: tuple[str, ...] = ()
    scripts: tuple[str, ...] = ()
    stored: tuple[str, ...] = ()
    work_keys: tuple[str, ...] = ()
    widgets: tuple[Widget, ...] = ()
    """Stock widgets that the view shows after its markup."""

    def after_update(self) -> None:
        """The view has sent its markup and its stores' changes."""

    def close(self) -> None:
        """The view is closed."""


P = TypeVar("P", bound=ViewPart)


def _acts(owner: object) -> set[str]:
    return {name for name in dir(type(owner)) if name.startswith("act_")}


class HtmlView(Box):
    """A subclass writes `render`, and a method `act_NAME(arg)` for each `act="NAME"` in its markup.

    | Element with `act` | Calls it | With |
    |---|---|---|
    | button | on a click; a double tap counts once, unless it has `data-repeat` | its `arg` |
    | form | on submit | a dict of its fields |
    | input, select, textarea | on change; with `data-live`, on every move, with no backlog | its value |
    | file input | on change | a list of (name, bytes); None for bytes past its `data-limit` |

    An `arg` comes from the browser and may be stale, so check it. After each act the view is rendered again
    and the page is patched in place: an element stays as long as its tag and `key` do. A new element with
    `data-focus` takes the focus if that was lost, and with `data-scroll` it also comes into view.
    """

    stylesheets: tuple[str, ...] = ()
    """Names of CSS files in this package, after `base`."""
    scripts: tuple[str, ...] = ()
    """Names of modules in this package. The default export is called with `{root, act, signal}`, and returns
    a function that takes each update and says whether the view is drawn."""
    stored: tuple[str, ...] = ()
    """Prefixes of the stored keys that this view reads."""
    work_keys: tuple[str, ...] = ()
    """Prefixes of the keys that this view reads in her record, `visit.work`."""
    is_for_pupil = True
    """Whether the browser settles who is here before the view arrives."""
    lang = ""
    """The current language while the view acts and renders. Unless set, that in which it was made."""
    held: tuple[ViewPart, ...] = ()

    def __init__(self, *classes: str) -> None:
        self.visit, self.hosting = Visit(), find_hosting()
        self.lang = self.lang or language.get()
        self._greeted = self._arrived = False
        self._message: dict[str, Any] = {}
        self._buffers: list[bytes] = []
        self._timer: Callable[[], None] | None = None
        self._timers = 0
        self._wait: dict[str, Any] | None = None
        self._delivery = Delivery()
        prepare_page()
        sheets = dict.fromkeys(("base", *(("art", "who") if self.is_for_pupil else ()), *self.stylesheets))
        self._bridge = Bridge(
            scripts=[_shared(script(name)) for name in ("bridge", *self.scripts)],
            stylesheets=[(name, _shared(stylesheet(name))) for name in sheets],
            launch=self.hosting.binder_launch,
            prefixes=list(self.stored),
            work_keys=list(self.work_keys),
            is_for_pupil=self.is_for_pupil,
            class_server=self.hosting.class_server,
            layout=shared_layout(),
        )
        self._bridge.on_msg(lambda _, message, buffers: self.receive(message, buffers))
        children = [self._bridge, *(widget for part in self.held for widget in part.widgets)]
        super().__init__(children, layout=shared_layout(), _dom_classes=("nd-view", *classes))
        OPEN_VIEWS.add(self)

    # For subclasses

    def hold(self, part: P) -> P:
        """Send this view's acts to the `act_NAME` methods of `part` too. Returns `part`.

        Hold a part before `HtmlView.__init__` if it has stylesheets, scripts, stored keys or widgets.
        """
        if taken := _acts(part) & {name for owner in (self, *self.held) for name in _acts(owner)}:
            raise ValueError(f"{self!r} already has {', '.join(sorted(taken))}")
        for needs in ("stylesheets", "scripts", "stored", "work_keys"):
            if missing := [name for name in getattr(part, needs) if name not in getattr(self, needs)]:
                if hasattr(self, "_bridge"):
                    raise ValueError(f"{self!r} is already made, and it is too late for {needs} {missing}")
                setattr(self, needs, (*getattr(self, needs), *missing))
        self.held = (*self.held, part)
        return part

    def arrive(self) -> None:
        """The browser has reported for the first time, and `self.visit` is filled in."""

    def forget_pupil(self) -> None:
        """Drop what is in memory of her: `arrive` follows for another pupil.

        Only JupyterLab needs this. Elsewhere the page is loaded again, with a new kernel.
        """

    def work_changed(self) -> None:
        """Another view, another tab or her class has changed entries under `work_keys`."""
        self.refresh()

    def render(self) -> Markup:
        raise NotImplementedError

    def refresh(self) -> None:
        """Show the present state. Only needed outside an act."""
        if self._arrived:
            with in_language(self.lang):
                html = str(self.render())
            self._send_update(html=html)
        for part in self.held:
            part.after_update()

    def _send_update(self, **content: object) -> None:
        update, buffers = self._message | content, self._buffers
        update |= {"wait": self._wait, "canStore": self.visit.can_store, "area": self.visit.area}
        self._message, self._buffers = {}, []
        visit, written = self.visit, list(self.visit.work.unsent)
        stamped = self._delivery.stamp(update, {"device": visit.device, "tab": visit.tab, "work": visit.work})
        self._bridge.send(stamped, buffers)
        self._tell_other_views(written)

    def _tell_other_views(self, entries: list[str]) -> None:
        for view in list(OPEN_VIEWS) if entries else ():
            shares_work = view is not self and view._arrived and view.visit.work is self.visit.work
            if shares_work and any(name.startswith(view.work_keys) for name in entries):
                view.work_changed()

    def tell_browser(self, **orders: object) -> None:
        """Orders for `bridge.js`, sent with the next update."""
        self._message.update(orders)

    def download(self, name: str, content: bytes, media_type: str) -> None:
        self.tell_browser(download={"name": name, "type": media_type})
        self._buffers = [content]

    def later(self, seconds: float, action: Callable[[], None], *, after_speech: bool = False) -> None:
        """Run `action` after a pause, in place of any that was waiting.

        The browser keeps the time: it alone knows when speech has ended, and it rests when the tablet does.
        """
        self._timers += 1
        self._timer = action
        self._wait = {"id": self._timers, "seconds": seconds, "afterSpeech": after_speech}

    def cancel_later(self) -> None:
        self._timer = self._wait = None

    @contextmanager
    def updating(self) -> Iterator[None]:
        """Shows the outcome of what a visitor sets off, and logs a fault that ipywidgets would swallow."""
        try:
            yield
            self.refresh()
        except Exception:
            traceback.print_exc(file=sys.__stderr__)
            self._show_after_fault()
            raise

    def _show_after_fault(self) -> None:
        """The browser waits for an answer: the view as it stands, or else word that it cannot be drawn."""
        if self._arrived:
            with suppress(Exception):
                self.refresh()
                return
        self._send_update(html="", failed=True)

    # From the browser

    def receive(self, message: dict[str, Any], buffers: list[memoryview] | None = None) -> None:
        is_next = self._delivery.admit(message)
        if message["type"] == "ping":
            self._bridge.send({})
        if message["type"] in ("ping", "confirm"):
            return
        self.visit.can_store = message.get("canStore", self.visit.can_store)
        if is_next and message["type"] == "old":
            self.tell_browser(oldPupils=pupils_of_browser(message["device"], message["tab"]))
        if not self._arrived and not (is_next and message["type"] == "hello"):
            # The greeting was lost, or ended in a fault.
            self._send_update(html="", failed=self._greeted, early=not self._greeted)
            return
        with self.updating(), in_language(self.lang):
            if not is_next:
                return
            if message["type"] == "hello":
                self._greet(message)
            elif message["type"] == "stored":
                self._note_other_tab(message["key"], message["text"])
            elif message["type"] == "work" and message["area"] == self.visit.area:
                self.visit.work.merge(message["entries"])
                self.work_changed()
            elif message["type"] == "time":
                self._ring(message["id"])
            elif message["type"] == "act":
                self._act(message, buffers or [])

    def _greet(self, message: dict[str, Any]) -> None:
        # JupyterLab may show a view twice, or reload while the kernel lives on.
        if self._arrived:
            if message.get("area") == self.visit.area and not message.get("isAgain"):
                return
            self._arrived, self.visit = False, Visit()
            self.cancel_later()
            self.forget_pupil()
        self.visit = Visit(
            url=message["url"],
            languages=tuple(message["languages"]),
            in_app=message["inApp"],
            can_store=message["canStore"],
            device=Store(message["device"]),
            tab=Store(message["tab"]),
            work=RecordStore.of(message),
            area=message.get("area"),
        )
        self._greeted = True
        self.arrive()
        self._arrived = True

    def _note_other_tab(self, key: str, text: str | None) -> None:
        if text is None:
            self.visit.device.texts.pop(key, None)
        else:
            self.visit.device.texts[key] = text

    def _ring(self, timer: int) -> None:
        if timer == self._timers and self._timer:
            action = self._timer
            self.cancel_later()
            action()

    def _act(self, message: dict[str, Any], buffers: list[memoryview]) -> None:
        arg = message.get("arg")
        if "files" in message:
            contents = iter(buffers)
            arg = [
                (file["name"], bytes(next(contents)) if file["sent"] else None) for file in message["files"]
            ]
        for owner in (self, *self.held):
            if action := getattr(owner, f"act_{message['act']}", None):
                action(arg)

    def close(self) -> None:
        OPEN_VIEWS.discard(self)
        for part in self.held:
            part.close()
        if bridge := getattr(self, "_bridge", None):
            bridge.close()
        super().close()

    def __repr__(self) -> str:
        # The default lists every trait, and with them the stylesheets.
        return f"<{type(self).__name__}>"
