"""Preheating, the cap, and giving memory back."""

import json
import re
import socket
import time
from contextlib import ExitStack

import psutil
import pytest

from tests.app.helpers import ask, channels, kernel_of, printed, render, request, write_notebook
from tests.serving import PLAYABLE, is_running, kernel_process, numdino_with, wait_for

# Each run leaves a file named after its process, and shows which process it is.
SIGN = "import os; open(f'.ran-{os.getpid()}', 'w').close(); print(f'process {os.getpid()}.')"
BUTTON = "import ipywidgets; ipywidgets.Button(description='Hello')"


@pytest.fixture
def serve(tmp_path, start_app):
    def serve(**limits):
        write_notebook(tmp_path, "play", SIGN, BUTTON)
        limits = {"SWEEP_EVERY": 0.2, "QUIET_BEFORE_WARMING": 0.2} | limits
        numdino = numdino_with({f"kernel_pool.{name}": value for name, value in limits.items()})
        return start_app("--notebooks", tmp_path, numdino=numdino)

    return serve


def process_of(text):
    return psutil.Process(int(re.search(r"process (\d+)\.", text)[1]))


def warm_process(folder):
    (sign,) = wait_for(lambda: list(folder.glob(".ran-*")), "a kernel to be warmed")
    return psutil.Process(int(sign.name.removeprefix(".ran-")))


def test_a_childrens_page_has_run_before_the_visitor_comes(serve, tmp_path):
    server = serve()
    warm = warm_process(tmp_path)
    assert process_of(render(server, "play")) == warm
    assert process_of(render(server, "play")) != warm


def test_the_first_lesson_and_the_pages_last_asked_for_are_kept_ready(tmp_path, start_app):
    def signs(name):
        return [int(path.suffix[1:]) for path in tmp_path.glob(f".{name}.*")]

    for name in ("first-turn", "second", "third"):
        write_notebook(tmp_path, name, f"import os; open(f'.{name}.{{os.getpid()}}', 'w').close()", SIGN)
    server = start_app("--notebooks", tmp_path, numdino=numdino_with({"kernel_pool.QUIET_BEFORE_WARMING": 0}))
    first = warm_process(tmp_path)
    assert signs("first-turn") == [first.pid]
    cold = process_of(render(server, "second"))
    (warm,) = wait_for(lambda: set(signs("second")) - {cold.pid}, "a spare for the page asked for")
    assert process_of(render(server, "second")).pid == warm
    assert is_running(first)
    render(server, "third")
    wait_for(lambda: not is_running(first), "the spare that nobody asked for to end")


def test_a_page_that_failed_is_not_run_again_unasked(serve, tmp_path):
    write_notebook(tmp_path, "broken", "mistake_of_hers")
    write_notebook(tmp_path, "sound", "open('.sound', 'a').write('ran ')")
    server = serve(QUIET_BEFORE_WARMING=0)
    render(server, "broken")
    render(server, "sound")
    wait_for(lambda: (tmp_path / ".sound").read_text() == "ran ran ", "the sound page's spare")
    assert server.output.count("Traceback") == server.output.count("NameError") == 1


def test_a_kernel_loads_no_debugger_and_no_grammar(tmp_path, start_app):
    code = "import sys; print(sum('pydevd' in name or name == 'lark' for name in sys.modules))"
    server = start_app("--notebooks", write_notebook(tmp_path, "modules", code))
    assert printed(render(server, "modules")) == "0"


def test_a_fetch_that_runs_no_script_soon_frees_its_kernel(serve):
    kernel = process_of(render(serve(NOT_LOADING=2, DISCONNECTED=600), "play"))
    wait_for(lambda: not is_running(kernel), "the kernel to end")


def test_a_connection_cut_while_it_opens_costs_the_next_one_nothing(serve):
    server = serve()
    html = render(server, "play")
    kernel, process = kernel_of(html), process_of(html)

    def connections():
        return json.loads(request(server, f"/api/kernels/{kernel}")[1])["connections"]

    # The server opens no connection until the kernel has answered it.
    process.suspend()
    try:
        with pytest.raises(TimeoutError), channels(server, kernel, "one-page", open_timeout=1):
            pass
        while_cut = connections()
    finally:
        process.resume()
    with channels(server, kernel, "one-page", open_timeout=60) as again:
        ask(again)
        # The pool ends a kernel that has none for long.
        assert (while_cut, connections()) == (0, 1)
    wait_for(lambda: connections() == 0, "the page to be counted out")
    assert "Traceback" not in server.output


def test_while_a_class_arrives_a_silent_page_keeps_its_kernel(serve):
    server = serve(NOT_LOADING=3, DISCONNECTED=600, RUSH=1)
    with socket.create_connection(("127.0.0.1", server.port)) as loading:
        address = f"/voila/api/loading/{kernel_of(render(server, 'play'))}"
        loading.sendall(f"GET {address} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        silent = process_of(render(server, "play"))
        time.sleep(4)
        assert is_running(silent)
    wait_for(lambda: not is_running(silent), "the kernel to end once the others are in")


def test_a_slow_tablet_keeps_its_kernel_and_pages_left_while_loading_do_not(serve, visit):
    server = serve(NOT_LOADING=6, DISCONNECTED=600)
    page, held = visit("missing", server=server), []
    # Without the beacon, as when the page is left before its last line is read.
    page.add_init_script("navigator.sendBeacon = () => true")
    page.route("**/bundle.js", lambda route: held.append(route))
    kernels = []
    for _ in range(3):
        page.goto(server.address("play"), wait_until="commit")
        kernels.append(process_of(page.locator("pre").text_content()))
    *left, kept = kernels
    left.append(process_of(render(server, "play")))
    wait_for(lambda: not any(map(is_running, left)), "the kernels of the pages that were left to end")
    assert is_running(kept)
    held[-1].continue_()
    page.get_by_role("button", name="Hello").click()
    page.wait_for_function("numdinoLoading.readyState === EventSource.CLOSED")


AS_ON_WINDOWS = """
import asyncio, select, selectors
unlimited = select.select
def limited(readers, writers, others, timeout=None):
    if max(len(readers), len(writers)) > 512:
        raise ValueError("too many file descriptors in select()")
    return unlimited(readers, writers, others, timeout)
select.select = limited
selectors.SelectSelector._select = staticmethod(limited)
selectors.DefaultSelector = selectors.SelectSelector
"""


def test_more_sockets_than_windows_can_select_do_not_end_the_server(tmp_path, start_app):
    numdino = numdino_with({"selector.NEEDED": True}, AS_ON_WINDOWS)
    server = start_app("--notebooks", write_notebook(tmp_path, "page", "print(6 * 7)"), numdino=numdino)
    with ExitStack() as stack:
        # As many as sixty loading pages hold.
        for _ in range(60 * 12):
            visitor = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=60))
            visitor.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert visitor.recv(12).split()[1] == b"302"
        assert printed(render(server, "page")) == "42"
    assert "Traceback" not in server.output


def test_a_warm_kernel_is_not_idle(serve, tmp_path):
    server = serve(IDLE=0, DISCONNECTED=0, SWEEP_EVERY=0.05)
    warm = warm_process(tmp_path)
    time.sleep(1)
    assert is_running(warm)
    assert f"process {warm.pid}." in render(server, "play")


def test_a_warm_kernel_that_died_is_passed_over(serve, tmp_path):
    server = serve()
    warm = warm_process(tmp_path)
    warm.kill()
    wait_for(lambda: not psutil.pid_exists(warm.pid), "the kernel to be gone")
    time.sleep(0.5)
    assert is_running(process_of(render(server, "play")))


def test_an_edit_shows_on_the_next_visit(serve, tmp_path):
    server = serve()
    warm = warm_process(tmp_path)
    write_notebook(tmp_path, "play", "print('edited')")
    assert printed(render(server, "play")) == "edited"
    wait_for(lambda: not is_running(warm), "the stale kernel to end")


def test_kernels_share_no_random_numbers(tmp_path, start_app):
    code = "import json, random, numpy; print(json.dumps([random.random(), numpy.random.random()]))"
    server = start_app("--notebooks", write_notebook(tmp_path, "play", code))
    lines = [printed(render(server, "play")) for _ in range(3)]
    assert len({number for line in lines for number in json.loads(line)}) == 6


def test_each_visitor_gets_a_shuffle_of_her_own(visit):
    def saved_layout():
        page = visit("play", "players=1")
        page.wait_for_selector(PLAYABLE)
        saves = page.evaluate("Object.entries(sessionStorage)")
        (save,) = [json.loads(text) for key, text in saves if "game:" in key]
        return str(save["game"]["layout"])

    assert len({saved_layout() for _ in range(3)}) == 3


def test_a_burst_never_gets_past_the_cap(serve):
    server = serve(CAP=3)
    visitors = [socket.create_connection(("127.0.0.1", server.port), timeout=60) for _ in range(8)]
    for visitor in visitors:
        visitor.sendall(b"GET /voila/render/play.ipynb HTTP/1.1\r\nHost: localhost\r\n\r\n")
    statuses = sorted(visitor.recv(12).split()[1] for visitor in visitors)
    for visitor in visitors:
        visitor.close()
    assert statuses == [b"200"] * 3 + [b"503"] * 5


def test_a_visitor_who_gives_up_while_it_loads_frees_her_kernel(tmp_path, start_app):
    write_notebook(tmp_path, "slow", SIGN, "import time; time.sleep(600)")
    server = start_app("--notebooks", tmp_path)
    with socket.create_connection(("127.0.0.1", server.port)) as visitor:
        visitor.sendall(b"GET /voila/render/slow.ipynb HTTP/1.1\r\nHost: localhost\r\n\r\n")
        kernel = warm_process(tmp_path)
    wait_for(lambda: not is_running(kernel), "the kernel to end")
    assert "Traceback" not in server.output and "destroyed" not in server.output


def test_a_kernel_that_no_page_is_connected_to_ends(serve):
    server = serve(DISCONNECTED=2)
    page = render(server, "play")
    kernel = process_of(page)
    wait_for(lambda: not is_running(kernel), "the kernel to end")
    assert request(server, f"/api/kernels/{kernel_of(page)}")[0] == 404


def test_when_full_a_kernel_that_was_left_is_given_away_early(serve):
    server = serve(CAP=1, DISCONNECTED_WHEN_FULL=0)
    first = process_of(render(server, "play"))
    assert is_running(process_of(render(server, "play")))
    wait_for(lambda: not is_running(first), "the first kernel to end")


def test_the_full_page_lets_her_in_once_a_tab_is_closed(serve, visit):
    server = serve(CAP=1)
    first = visit("play", server=server)
    first.get_by_role("button", name="Hello").wait_for()
    kernel = kernel_process(first, server)
    second = visit("play", server=server)
    second.clock.install()
    second.reload()
    assert second.get_by_role("heading").inner_text() == "All the seats are taken"

    first.close(run_before_unload=True)
    wait_for(lambda: not is_running(kernel), "the closed tab's kernel to end")
    second.clock.fast_forward(15_000)
    second.get_by_role("button", name="Hello").wait_for()


@pytest.mark.slow
def test_a_forgotten_tab_gives_its_kernel_back(serve, visit):
    server = serve(IDLE=20)
    page = visit("play", server=server)
    page.get_by_role("button", name="Hello").wait_for()
    kernel = kernel_process(page, server)
    wait_for(lambda: not is_running(kernel), "the idle kernel to end")
    page.get_by_role("button", name="Hello").click()
