"""Two ways to sit in front of a child's page: `Tab` without a browser, and helpers for a real one."""

import json
from contextlib import suppress
from pathlib import Path
from urllib.parse import parse_qsl, urlencode
from uuid import uuid4

from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import TimeoutError as StillWaiting

from numdino import Game
from numdino.pupils.old_browser import pupils_of_browser
from numdino.pupils.record import Record


class Tab:
    """Speaks the bridge's protocol to a view, for tests of many situations that a browser would make slow."""

    def __init__(
        self,
        view,
        query="",
        *,
        page="play",
        device=None,
        tab=None,
        work=None,
        pupil=None,
        beside=None,
        languages=("en",),
    ):
        """`pupil` changes who is here, as {"picture": 3} does. `beside` has another view of the page."""
        self.view, self._opened = view, {"query": query, "page": page}
        if beside:
            device, tab, work = beside.device, beside.tab, beside.work
        self.device, self.tab, self.work = ({} if store is None else store for store in (device, tab, work))
        alone = {"ids": ["1d"], "cards": [], "picture": None, "name": "", "device": "here"}
        self.pupil = beside.pupil if beside else alone | (pupil or {}) | {"tab": uuid4().hex}
        self.said, self.files = [], []
        view._bridge.send = self._obey
        view.receive(
            {
                "type": "hello",
                "url": f"http://localhost/voila/render/{page}.ipynb?{query}",
                "languages": languages,
                "inApp": True,
                "canStore": True,
                "area": self.pupil["ids"][0],
                "pupil": self.pupil,
                "device": dict(self.device),
                "tab": dict(self.tab),
                "work": {
                    name: text
                    for name, text in self.work.items()
                    if name.startswith(("name@", *view.work_keys))
                },
            }
        )

    @property
    def record(self):
        return Record(dict(self.work))

    def _obey(self, message, buffers=()):
        self.last = json.loads(json.dumps(message))
        self.files += buffers
        for name, store in (("device", self.device), ("tab", self.tab), ("work", self.work)):
            store.update(message[name])
            for key in [key for key, text in store.items() if text is None or message.get("wipe")]:
                del store[key]
        if "link" in message:
            link = dict(parse_qsl(self._opened["query"], keep_blank_values=True))
            self._opened["query"] = urlencode(link | message["link"])
        if "say" in message:
            self.said.append(message["say"]["text"])

    def reload(self, query=None):
        opened = self._opened | ({} if query is None else {"query": query})
        return Tab(
            type(self.view)(), **opened, device=self.device, tab=self.tab, work=self.work, pupil=self.pupil
        )

    def select(self, selector):
        return BeautifulSoup(self.last["html"], "html.parser").select(selector)

    def texts(self, selector):
        return [element.get_text() for element in self.select(selector)]

    def act(self, act, arg=None):
        self.view.receive({"type": "act", "act": act, "arg": str(arg) if isinstance(arg, int) else arg})

    def wait(self, pauses=1000):
        """Let pauses run out, until the view waits for a child."""
        while self.last["wait"] and pauses:
            self.view.receive({"type": "time", "id": self.last["wait"]["id"]})
            pauses -= 1

    def tap(self, *positions):
        # Not Button.click, which would swallow an exception.
        for position in positions:
            self.view.play._tap(position)

    @property
    def tiles(self):
        return [" ".join(button._dom_classes[1:]) for button in self.view.play._tiles._grid.children]


def upgraded(sample, place=0):
    """`Tab`'s arguments for one pupil of a browser that an earlier release filled. `sample` has its texts."""
    device, tab = (sample.get(store, {}) for store in ("device", "tab"))
    pupil = pupils_of_browser(device, tab)[place]
    return {name: pupil[name] for name in ("device", "tab")} | {
        "work": pupil["record"],
        "pupil": {name: pupil[name] for name in ("ids", "picture")},
    }


def places(seed, rules=None):
    """Where each tile lies: `places(7)["N3"]`. The dinosaurs are a list under "D"."""
    layout = json.loads(Game.new(seed=seed, **({"rules": rules} if rules else {})).to_json())[
        "layout"
    ].split()
    return {name: position for position, name in enumerate(layout)} | {
        "D": [position for position, name in enumerate(layout) if name == "D"]
    }


# In a real browser


def ready(page):
    page.wait_for_selector(".nd-ready")
    return page


HURRY = """() => {
  const real = window.setTimeout;
  const short = (ms) => (ms >= 250 && ms <= 3000 ? ms / 10 : ms);
  window.setTimeout = (run, ms, ...more) => real(run, short(ms), ...more);
}"""


def hurry(page):
    """Shorten the page's pauses and animations. Only after loading, since Jupyter has timeouts of its own."""
    ready(page).evaluate(HURRY)
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 10})
    return page


def give_work(page, record):
    """Put a record into the browser as the work of the pupil who is here, and load the page again."""
    page.evaluate(
        """entries => {
          const prefix = `numdino:work:${sessionStorage["numdino:here"]}:`;
          for (const [name, text] of Object.entries(entries)) localStorage[prefix + name] = text;
        }""",
        record.entries,
    )
    page.reload()
    return ready(page)


def tile(page, position):
    return page.locator(".nd-tile").nth(position)


def turn(page, position):
    """Turn a tile as soon as the board takes a tap there."""
    page.locator(f".nd-tile:nth-child({position + 1}).nd-down[aria-disabled=false]").click()
    page.wait_for_function(
        """at => {
          const keys = Object.keys(sessionStorage).filter((key) => key.includes(":game:"));
          return keys.some((key) => JSON.parse(sessionStorage[key]).game.flips.includes(at));
        }""",
        arg=position,
    )


def saved_table(page):
    (text,) = page.evaluate(
        "Object.keys(sessionStorage).filter((k) => k.includes(':game:')).map((k) => sessionStorage[k])"
    )
    return json.loads(text)


def act(page, name, arg=None):
    page.click(f"[data-act='{name}']" + ("" if arg is None else f"[data-arg='{arg}']"))


def wcag_violations(page, **options):
    """What axe-core finds against WCAG 2.2 AA."""
    # What is still fading in has too little contrast.
    page.wait_for_function(
        "document.getAnimations().every((one) => one.playState !== 'running'"
        " || one.effect.getComputedTiming().endTime > 2000)"
    )
    tags = {
        "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
        "resultTypes": ["violations"],
    }
    found = Axe().run(page, options=tags, **options).response["violations"]
    return [(rule["id"], [node["html"][:200] for node in rule["nodes"]]) for rule in found]


MISPLACED = (Path(__file__).parent / "browser" / "misplaced.js").read_text("utf-8").rstrip(";\n")
SIZES = {"laptop": (1366, 768), "tablet": (768, 1024), "phone": (360, 640)}


def misplaced(page, sizes=SIZES):
    """What overlaps or overflows at each size, and still does so when the page has had time to settle."""
    before, faults = page.viewport_size, []
    for size, (width, height) in sizes.items():
        page.set_viewport_size({"width": width, "height": height})
        with suppress(StillWaiting):
            page.wait_for_function(f"() => !({MISPLACED})().length", polling=200, timeout=5000)
            continue
        faults += [f"{size}: {fault}" for fault in page.evaluate(MISPLACED)]
    page.set_viewport_size(before)
    return faults


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


VOICES = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
const voices = %s.map(([lang, localService]) => ({ lang, localService }));
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => voices,
  cancel() {},
  speak({ text, voice, onstart }) {
    if (text) spoken.push([text, voice.lang, voice.localService]);
    onstart?.();
  },
} });
"""


def with_voices(browser, voices, **options):
    """A context whose speech is written down in `spoken`. Headless Chromium has no voice of its own."""
    context = browser.new_context(**options)
    context.set_default_timeout(60_000)
    context.add_init_script(VOICES % json.dumps(voices))
    return context
