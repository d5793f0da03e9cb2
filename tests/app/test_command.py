import os
import signal
import socket
import subprocess
import sys

import pytest

from numdino.app import lessons
from numdino.app.cli import main
from tests.app.helpers import render, request, write_notebook
from tests.serving import NUMDINO, Service, free_port, is_running, numdino_with, wait_for

both_ways_to_start = pytest.mark.parametrize(
    "numdino",
    [NUMDINO, numdino_with({"kernel_launch.FORK": False})],
    ids=["default", "as-on-windows-and-macos"],
)


def run(*words):
    return subprocess.run([*NUMDINO, *map(str, words)], capture_output=True, text=True, timeout=120)


def test_copy_gives_every_notebook_and_never_overwrites(tmp_path, capsys):
    (tmp_path / "play.ipynb").write_text("hers")
    assert main(["copy", str(tmp_path)]) == 0
    assert (tmp_path / "play.ipynb").read_text() == "hers"
    assert "left as they are: play.ipynb" in capsys.readouterr().out
    for original in lessons.notebooks(lessons.packaged()):
        if original.name != "play.ipynb":
            assert (tmp_path / original.name).read_bytes() == original.read_bytes()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("copy file", "is a file"),
        ("check file", "file is a file. Name its folder: ."),
        ("serve --notebooks nowhere", "nowhere is not a folder"),
        ("--notebooks empty", "holds no notebook"),
        ("site .", "already holds something"),
        ("site file", "already holds something"),
        ("site new --notebooks empty", "holds no notebook"),
    ],
)
def test_a_bad_folder_is_named_in_one_line(words, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "file").write_text("hers")
    (tmp_path / "empty").mkdir()
    assert main(words.split()) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert sorted(path.name for path in tmp_path.iterdir()) == ["empty", "file"]


@pytest.mark.parametrize("port", ["-1", "65536", "eighty", "８０"])
def test_a_bad_port_is_refused(port, capsys):
    with pytest.raises(SystemExit):
        main(["serve", f"--port={port}"])
    assert "a port is a number from 0 to 65535" in capsys.readouterr().err


def test_a_missing_extra_says_how_to_get_it(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "voici_core", None)
    assert main(["site", str(tmp_path)]) == 1
    assert 'pip install ".[site]"' in capsys.readouterr().err


def test_a_port_in_use_is_named_with_a_way_out():
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        done = run("serve", "--no-browser", "--port", port)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (1, "")
    assert f"port {port} is in use" in line and "--port" in line


def test_with_no_command_it_serves_and_opens_the_browser(tmp_path):
    opener = tmp_path / "opener"
    opener.write_text('#!/bin/sh\necho "opened $1"\n')
    opener.chmod(0o755)
    port = free_port()
    with Service([*NUMDINO, "--port", port], env={"BROWSER": str(opener)}) as server:
        assert server.wait_for_output(r"opened (\S+)\n")[1] == f"http://127.0.0.1:{port}/"


def test_the_bare_address_leads_to_start_with_its_parameters(app):
    status, _, headers = request(app, "/?lang=de")
    assert (status, headers["Location"]) == (302, "/voila/render/start.ipynb?lang=de")


@both_ways_to_start
def test_the_kernel_is_our_python_in_the_lessons_folder(numdino, tmp_path, start_app):
    code = "import os, random, sys; print(sys.executable, os.getcwd(), random.__name__)"
    elsewhere = {"name": "conda-env-school", "display_name": "School", "language": "python"}
    write_notebook(tmp_path, "where", code, kernelspec=elsewhere)
    (tmp_path / "random.py").write_text("raise SystemExit")
    server = start_app("--notebooks", ".", numdino=numdino, cwd=tmp_path)
    assert f"{sys.executable} {tmp_path} random" in render(server, "where")


@pytest.fixture
def on_hangup():
    """Set what a server inherits for SIGHUP, which otherwise depends on whether the tests run under nohup."""
    before = signal.getsignal(signal.SIGHUP)
    yield lambda handling: signal.signal(signal.SIGHUP, handling)
    signal.signal(signal.SIGHUP, before)


def test_under_nohup_the_server_outlives_its_terminal(tmp_path, start_app, on_hangup):
    on_hangup(signal.SIG_IGN)
    write_notebook(tmp_path, "start", "print(12345 * 6789)")
    server = start_app("--notebooks", tmp_path)
    os.killpg(server.process.pid, signal.SIGHUP)
    assert str(12345 * 6789) in render(server, "start")
    assert server.process.poll() is None


@both_ways_to_start
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGHUP, signal.SIGKILL], ids=lambda s: s.name)
def test_nothing_is_left_running(numdino, ending, tmp_path, start_app, on_hangup):
    on_hangup(signal.SIG_DFL)
    write_notebook(tmp_path, "start", "1")
    server = start_app("--notebooks", tmp_path, numdino=numdino)
    render(server, "start")
    started = server.descendants()
    assert started
    if ending == signal.SIGKILL:
        server.process.kill()
    else:
        # A terminal signals the whole process group.
        os.killpg(server.process.pid, ending)
    status = server.process.wait(60)
    wait_for(lambda: not any(map(is_running, started)), "every kernel to end")
    if ending != signal.SIGKILL:
        assert status == 0
        assert server.output.endswith("Press Ctrl-C to stop.\nStopped.\n")
