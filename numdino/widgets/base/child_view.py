"""What every child's screen has: a language, a voice and a bar of buttons."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from urllib.parse import quote, urlencode

from numdino.language import LANGUAGES, _, best_language, checked_language, in_language, listed
from numdino.widgets.base.link import Link
from numdino.widgets.base.markup import Content, Markup, h, join, pic
from numdino.widgets.base.view import HtmlView
from numdino.widgets.base.visit import versioned

_SOUND, _LANGUAGE, _LAST_PAGE = "sound", "language", "last-page"


def cover(name: str, label: str, *content: Content) -> Markup:
    """A dialog over the view. The bridge makes whatever lies beneath inert."""
    return h(
        f"div.nd-cover.nd-over-{name}",
        h(f"div.nd-{name}", content, role="dialog", aria_label=label),
        key=name,
    )


def round_button(icon: str, label: str, act: str, **attributes: object) -> Markup:
    return h("button.nd-round", pic(icon), act=act, key=act, aria_label=label, title=label, **attributes)


def confetti() -> Markup:
    return h("div.nd-confetti", (h("i", style=f"--i:{piece}") for piece in range(18)), aria_hidden=True)


class ChildView(HtmlView):
    """A subclass writes `begin` and `scene`."""

    stored: tuple[str, ...] = (_SOUND, _LANGUAGE, _LAST_PAGE)
    is_screen = False
    """Whether it is the whole page, and not a part of a lesson."""
    saves = False
    """Whether something would be lost in a browser that stores nothing."""

    def __init__(self, *classes: str, lang: str | None = None) -> None:
        self.lang = "" if lang is None else checked_language(lang)
        super().__init__("nd-child", "nd-screen" if self.is_screen else "nd-inset", *classes)
        self.sound = True
        self.status = ""
        self.notes: list[str] = []
        self.came_from: str | None = None
        """For a whole page: the children's page that this tab showed before."""
        self._has_warned = False
        self.paused_by: set[str] = set()
        self._start_timer: Callable[[], None] | None = None

    def begin(self, link: Link) -> None:
        raise NotImplementedError

    def scene(self) -> Content:
        raise NotImplementedError

    def prompt(self) -> None:
        """Say what is to be done now."""
        raise NotImplementedError

    def arrive(self) -> None:
        link = Link(self.visit.link)
        asked = self.visit.link.get("lang")
        if asked is not None and not best_language([asked]):
            link.refuse("lang")
        wishes = [asked or ""]
        # Within a lesson, only the link changes the language.
        if self.is_screen:
            remembered = self.visit.device.read(_LANGUAGE, lambda data: str(versioned(data, 1)["lang"]))
            wishes += [remembered or "", *self.visit.languages]
            self.came_from = self.visit.tab.read(_LAST_PAGE, lambda data: str(versioned(data, 1)["page"]))
            self.visit.tab.write(_LAST_PAGE, {"version": 1, "page": self.visit.page})
        self.lang = best_language(wishes) or self.lang
        chosen = self.visit.device.read(_SOUND, lambda data: bool(versioned(data, 1)["on"]))
        self.sound = link.switch("sound", chosen is not False)
        if "class" in self.visit.link and self.hosting.is_static:
            link.refuse("class")  # a static site has no live class
        with in_language(self.lang):
            self.begin(link)
            if link.refused:
                self.notes.append(
                    _(
                        "The link says {setting}, which is not possible here. The usual setting is used.",
                        setting=listed(link.refused),
                    )
                )

    def render(self) -> Markup:
        scene = join(self.scene())
        if (
            self.visit.take_damage()
            and _("Something saved on this device could not be read, so it starts afresh.") not in self.notes
        ):
            self.notes.append(_("Something saved on this device could not be read, so it starts afresh."))
        if self.saves and not (self.visit.can_store or self._has_warned):
            self.notes.append(_("This browser saves nothing, so a reload starts afresh."))
        self._has_warned = not self.visit.can_store
        self.tell_browser(lang=self.lang, sound=self.sound)
        self.set_class("nd-has-note", bool(self.notes))
        close = round_button("close", _("Close"), "close_notes")
        note = h("div.nd-note", h("p", " ".join(self.notes), role="alert", tabindex=0), close)
        return join(
            h("h1.nd-unseen", _("Number Dinosaur")) if self.is_screen else None, scene, self.notes and note
        )

    def set_class(self, name: str, on: bool) -> None:
        (self.add_class if on else self.remove_class)(name)

    def act_close_notes(self, _arg: object) -> None:
        self.notes = []

    # Pausing

    def pause(self, reason: str, on: bool) -> None:
        """While there is a reason, nothing happens by itself. What was about to happen follows afterwards."""
        was_paused = bool(self.paused_by)
        (self.paused_by.add if on else self.paused_by.discard)(reason)
        if self.paused_by:
            super().cancel_later()
        elif was_paused and self._start_timer:
            self._start_timer()

    def later(self, seconds: float, action: Callable[[], None], *, after_speech: bool = False) -> None:
        def run() -> None:
            self._start_timer = None
            action()

        self._start_timer = partial(super().later, seconds, run, after_speech=after_speech)
        if not self.paused_by:
            self._start_timer()

    def cancel_later(self) -> None:
        self._start_timer = None
        super().cancel_later()

    # Speaking

    @contextmanager
    def silently(self) -> Iterator[None]:
        sound, self.sound = self.sound, False
        try:
            yield
        finally:
            self.sound = sound

    def tell(self, sentence: str, *, chime: str | None = None, aloud: bool = True) -> None:
        """Show a sentence as the status, and say it."""
        self.status = sentence
        if aloud:
            self.say(sentence)
        if chime and self.sound:
            self.tell_browser(chime=chime)

    def say(self, text: str) -> None:
        # A lesson may hold several views, and is read first: it speaks only once it has been touched.
        if self.sound and (self._arrived or self.is_screen):
            self.tell_browser(say={"text": text, "lang": self.lang})

    def status_line(self, *cue: Content) -> Markup:
        return h("div.nd-status", cue, h("p", self.status), role="status")

    def act_repeat(self, _arg: object) -> None:
        if not self.sound:
            self.act_mute(None)
        self.say(self.status)

    def act_mute(self, _arg: object) -> None:
        self.sound = not self.sound
        self.visit.device.write(_SOUND, {"version": 1, "on": self.sound})
        self.tell_browser(say={"text": "", "lang": self.lang})
        if "sound" in self.visit.link:
            self.tell_browser(link={"sound": int(self.sound)})

    def act_language(self, lang: object) -> None:
        if isinstance(lang, str) and lang in LANGUAGES:
            self.lang = lang
            self.tell_browser(link={"lang": lang})
            self.visit.device.write(_LANGUAGE, {"version": 1, "lang": lang})
            self.notes, self._has_warned = [], False
            with in_language(lang):
                self.prompt()

    def language_picker(self) -> Markup:
        options = (
            h("option", name, value=lang, lang=lang, selected=lang == self.lang)
            for lang, name in LANGUAGES.items()
        )
        return h("select.nd-field", options, act="language", aria_label=_("Language"))

    # The bar

    def page_link(self, selector: str, page: str, *content: Content, **attributes: object) -> Markup:
        carried = {"lang": self.lang} | ({} if self.sound else {"sound": "0"})
        return h(
            selector, content, href=f"{quote(page)}.ipynb?{urlencode(carried)}", data_page=True, **attributes
        )

    def sound_buttons(self) -> Content:
        return (
            round_button("repeat", _("Say it again"), "repeat"),
            round_button(
                "sound" if self.sound else "mute", _("Sound off"), "mute", aria_pressed=not self.sound
            ),
        )

    def bar(self, *buttons: Content) -> Markup:
        return h("div.nd-bar", buttons, h("span.nd-gap"), self.sound_buttons())
