"""Fixtures that put a real browser in front of a real `numdino serve`."""

from contextlib import ExitStack, suppress
from itertools import count
from urllib.request import Request, urlopen

import pytest
from playwright.sync_api import Error as BrowserError
from playwright.sync_api import expect, sync_playwright

from numdino.language import catalogue, language
from tests.ordering import in_ci
from tests.serving import (
    HEADLESS_SHELL,
    NO_SPARES,
    App,
    data_in,
    find_chromium,
    numdino_with,
    quick_chromium,
    watch,
)
from tests.student import being

# nbval would run the notebooks there, which tests/widgets/course does.
collect_ignore = ["samples"]
# Generous, because a busy machine must not fail a test. Speed is the benchmarks' business.
PATIENCE_MS = 60_000


@pytest.fixture(autouse=True)
def _own_data_folder(monkeypatch, _data_folders):
    """No test touches the user's data or another test's."""
    for name, value in data_in(next(_data_folders)).items():
        monkeypatch.setenv(name, value)


@pytest.fixture(autouse=True)
def _english(monkeypatch):
    """A notebook that a test runs sets the language of the whole process."""
    monkeypatch.setattr(language, "of_notebook", "en")
    monkeypatch.setattr(language, "translated_into", "")


@pytest.fixture
def shouting(monkeypatch):
    """A language in which every marked sentence is its English in capitals."""
    from numdino.paper import plans
    from tests.languages import shouted

    words = catalogue("it")
    monkeypatch.setattr(words, "gettext", shouted)
    monkeypatch.setattr(words, "pgettext", lambda _context, text: shouted(text))
    monkeypatch.setattr(words, "ngettext", lambda one, many, n: shouted(one if n == 1 else many))
    monkeypatch.setattr(plans, "_plan", plans._plan.__wrapped__)
    return "it"


@pytest.fixture(scope="session")
def _data_folders(tmp_path_factory):
    parent = tmp_path_factory.mktemp("data")
    return (parent / str(number) for number in count())


@pytest.fixture(scope="session")
def browser():
    if find_chromium(HEADLESS_SHELL) is None:
        reason = "NO BROWSER. Put Chromium on PATH, or its path in the variable CHROMIUM."
        (pytest.fail if in_ci() else pytest.skip)(reason)
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        chromium = quick_chromium(playwright)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def app():
    with App(numdino=numdino_with({"kernel_pool.RECENT_PAGES": 0})) as server:
        yield server


@pytest.fixture
def start_app():
    """`start_app("--notebooks", folder)` gives a server of the test's own, for `visit(..., server=)`."""
    with ExitStack() as servers:
        defaults = {"numdino": numdino_with(NO_SPARES)}
        yield lambda *options, **kwargs: servers.enter_context(App(*options, **defaults | kwargs))


class Visits:
    """`visit("play", "players=1&seed=7")` opens a page in a fresh browser context."""

    def __init__(self, browser, default_server):
        self._browser = browser
        self._default_server = default_server
        self._contexts = []
        self._read_from = {}
        self._kernels = set()
        self.problems = []

    def __call__(self, name, query="", *, server=None, **options):
        server = server or self._default_server()
        self._read_from.setdefault(server, len(server.output))
        return self.url(server.address(name, query), **options)

    def url(self, url, *, size=(1366, 768), context=None, pupil=None, **context_options):
        """`pupil` is an id, for a test that needs the same numbers in every run."""
        if context is None:
            viewport = {"width": size[0], "height": size[1]}
            context = self._browser.new_context(viewport=viewport, **context_options)
            context.set_default_timeout(PATIENCE_MS)
            self._contexts.append(context)
        page = context.new_page()
        if pupil:
            page.add_init_script(being(pupil))
        watch(page, url, self.problems)
        page.on("request", self._note_kernel)
        page.goto(url)
        return page

    def _note_kernel(self, request):
        if "/api/kernels/" in request.url:
            self._kernels.add(request.url.split("?")[0])

    def end(self):
        for context in self._contexts:
            with suppress(BrowserError):
                context.close()
        for kernel in self._kernels:
            # A closed context sends no goodbye. The kernel, or its whole server, may be gone already.
            with suppress(OSError):
                goodbye = kernel.replace("/api/kernels/", "/voila/api/shutdown/")
                urlopen(Request(goodbye, method="POST"), timeout=30).close()
        for server, start in self._read_from.items():
            if "Traceback" in (output := server.output[start:]):
                self.problems.append(f"Traceback in the server's output:\n{output}")


@pytest.fixture
def visit(browser, start_app, request):
    # Asking for start_app keeps the test's own servers up until their pages are closed.
    visits = Visits(browser, lambda: request.getfixturevalue("app"))
    yield visits
    visits.end()
    if visits.problems:
        pytest.fail("\n".join(visits.problems), pytrace=False)
