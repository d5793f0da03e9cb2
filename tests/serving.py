"""Real servers, kernels and a real browser, for the tests and the benchmarks."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil

REPOSITORY = Path(__file__).resolve().parent.parent
# -P: like the installed command, take no module from the working folder.
NUMDINO = [sys.executable, "-P", "-m", "numdino.app"]
PLAYABLE = ".nd-ready .nd-tile.nd-down"
PUPIL = Path(__file__).with_name("pupil.js").read_text(encoding="utf-8")


def numdino_with(constants, setup=""):
    """The command with other limits, such as {"kernel_pool.CAP": 2}, which it has no flags for."""
    changes = "".join(f"{name} = {value!r}\n" for name, value in constants.items())
    modules = "kernel_launch, kernel_pool, selector, serve"
    imports = f"from numdino.app import cli\nfrom numdino.app.server import {modules}\n"
    return [sys.executable, "-Pc", f"{setup}\n{imports}{changes}exit(cli.main())"]


# A test's server lives for seconds. Most spare kernels would be started for nobody, and slow the other tests.
NO_SPARES = {"serve.SPARES_ALONE": 0, "serve.FIRST_LESSON": "", "kernel_pool.RECENT_PAGES": 0}


def data_in(folder):
    """Variables under which platformdirs finds the user's data in `folder`, on Linux, macOS and Windows."""
    return dict.fromkeys(("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(folder))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, what, seconds=60):
    """Return the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}")
        time.sleep(0.05)
    return value


def is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Service:
    """A command that runs until it is stopped, with its output kept and a data folder of its own."""

    def __init__(self, command, *, cwd=None, env=None):
        self._folder = tempfile.TemporaryDirectory(prefix="numdino-test-")
        self._log, self.data = Path(self._folder.name, "output"), Path(self._folder.name, "data")
        self._cwd = cwd or self._folder.name
        self._env = {**os.environ, "PYTHONUNBUFFERED": "1", **data_in(self.data), **(env or {})}
        self._start(command)

    def _start(self, command):
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                [str(word) for word in command],
                cwd=self._cwd,
                env=self._env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    def wait_for_output(self, pattern, seconds=120):
        def found():
            ended = self.process.poll() is not None
            match = re.search(pattern, self.output)
            if ended and not match:
                raise RuntimeError(f"{self.process.args} ended early:\n{self.output}")
            return match

        try:
            return wait_for(found, repr(pattern), seconds)
        except BaseException:
            self.stop()
            raise

    def descendants(self):
        try:
            return [p for p in psutil.Process(self.process.pid).children(recursive=True) if is_running(p)]
        except psutil.NoSuchProcess:
            return []

    def stop(self):
        if self.process.poll() is not None:
            return
        descendants = self.descendants()
        self.process.send_signal(signal.SIGTERM)
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(30)
        self.process.kill()
        self.process.wait()
        for process in descendants:
            with suppress(psutil.NoSuchProcess):
                process.kill()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


class App(Service):
    """`numdino serve` on loopback, on a free port unless one is given."""

    def __init__(self, *options, port=0, numdino=NUMDINO, **kwargs):
        self._command_for = lambda port: [*numdino, "serve", "--no-browser", "--port", port, *options]
        super().__init__(self._command_for(port), **kwargs)

    def _start(self, command):
        super()._start(command)
        self.url = self.wait_for_output(r"http://127\.[\d.]+:\d+/").group()
        self.port = urlsplit(self.url).port

    def address(self, name, query=""):
        return f"{self.url}voila/render/{name}.ipynb" + (f"?{query}" if query else "")

    def restart(self):
        """Stop, then serve again at the same address, with the same data folder."""
        self.stop()
        self._start(self._command_for(self.port))


def kernel_id(page):
    return json.loads(page.locator("#jupyter-config-data").text_content())["kernelId"]


def kernel_process(page, server):
    """The process of the page's kernel: the one that listens where its connection file says."""
    (file,) = Path(tempfile.gettempdir()).glob(f"*/kernel-{kernel_id(page)}.json")
    info = json.loads(file.read_text())
    addresses = [f"{info['ip']}-{info['shell_port']}", (info["ip"], info["shell_port"])]
    for process in server.descendants():
        with suppress(psutil.NoSuchProcess):
            if any(found.laddr in addresses for found in process.net_connections("all")):
                return process
    raise LookupError(f"No process of the server runs the kernel of {page.url}")


def kill_kernel(page, server):
    """End the page's kernel as a crash would."""
    process = kernel_process(page, server)
    process.kill()
    wait_for(lambda: not is_running(process), "the kernel to end")


def find_chromium(*preferred):
    names = [
        os.environ.get("CHROMIUM"),
        *preferred,
        "chromium",
        "chromium-browser",
        "google-chrome",
        "chrome",
    ]
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


# The rule keeps the browser itself on this machine; a page's attempt to leave is still seen and reported.
_STAY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.*"
CHROMIUM_FLAGS = ["--disable-quic", "--no-proxy-server", _STAY]


def launch_chromium(playwright, *more_flags):
    return playwright.chromium.launch(executable_path=find_chromium(), args=[*CHROMIUM_FLAGS, *more_flags])


# Chromium without its window's parts. It opens a page in two thirds of the processor time.
HEADLESS_SHELL = "chromium-headless-shell"
_UNWANTED_FEATURES = (
    # Chromium draws parts of its own window as web pages, which costs a second for each test.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "InitialWebUI"),
    # This list replaces Playwright's own, of which these matter here.
    *("HttpsUpgrades", "PaintHolding", "MediaRouter", "OptimizationHints", "NetworkTimeServiceQuerying"),
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PreconnectToSearch"),
)


def quick_chromium(playwright):
    """For tests. The benchmarks measure the browser as pupils have it, with `launch_chromium`."""
    flags = [*CHROMIUM_FLAGS, f"--disable-features={','.join(_UNWANTED_FEATURES)}", "--disable-gpu"]
    # The tabs of a context then share the scripts that one of them has compiled.
    flags.append("--process-per-site")
    return playwright.chromium.launch(executable_path=find_chromium(HEADLESS_SHELL), args=flags)


def watch(page, url, problems):
    """Add to `problems` each of the page's errors and each request to a host other than that of `url`."""

    def check(request):
        address = urlsplit(request.url)
        if address.scheme not in ("data", "blob", "about") and address.netloc != urlsplit(url).netloc:
            problems.append(f"Request to another host: {request.url}")

    page.on("request", check)
    page.on("websocket", check)
    page.on("pageerror", lambda error: problems.append(f"Page error: {error.stack or error}"))


def play_to_the_end(page):
    """Finish the game on a page opened with `players=1&ask=0`, and return the number of taps it took."""
    page.wait_for_selector(PLAYABLE)
    page.evaluate(PUPIL)
    taps = len(page.evaluate("pupil.playGame()"))
    page.wait_for_selector(".nd-result")
    return taps


def shows_its_page(page, notebook):
    """Check that the browser has the whole of a notebook in our template: its views ready, and no code."""
    content = json.loads(notebook.read_text(encoding="utf-8"))
    page.wait_for_selector("main", state="attached")
    page.wait_for_selector(".page-loading", state="detached", timeout=180_000)
    assert page.title() == content["metadata"]["title"]
    assert page.locator(".page-trouble").count() == 0
    page.wait_for_function("() => document.querySelector('.nd-ready')")
    text = page.locator("main").inner_text()
    assert not re.search(r"Traceback \(most|Error displaying widget|Javascript Error", text)
    assert page.locator(".jp-InputArea, .jp-InputPrompt").count() == 0
