import socket
from types import SimpleNamespace

import psutil
import pytest
import segno

from numdino.app.server import network
from tests.app.helpers import render, write_notebook
from tests.serving import NO_SPARES, numdino_with

SHOW_ROOM = "import os; print('[room, ' + os.environ['NUMDINO_ROOM_URL'] + ']')"


@pytest.fixture
def interfaces(monkeypatch):
    """Stands in for the laptop's interfaces. Their addresses are only ever printed."""

    def have(*entries):
        addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=at)] for name, at, _ in entries}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
        monkeypatch.setattr(
            psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=up) for n, _, up in entries}
        )

    return have


def welcome(host):
    listener = network.listen(host, 0)
    port = listener.sockets[0].getsockname()[1]
    for sock in listener.sockets:
        sock.close()
    return network.welcome(listener, 60), port


def test_the_room_gets_the_wifi_address_and_a_code_of_it(interfaces):
    interfaces(
        ("lo", "127.0.0.1", True),
        ("docker0", "198.51.100.1", True),
        ("eth0", "203.0.113.9", False),
        ("eth1", "169.254.3.3", True),
        ("wlan0", "192.0.2.20", True),
    )
    text, port = welcome("0.0.0.0")
    assert f"Pupils open http://192.0.2.20:{port}/" in text
    assert f"try: http://198.51.100.1:{port}/\n" in text
    assert "Anyone who can reach this computer" in text

    light = {"█": (1, 1), "▀": (1, 0), "▄": (0, 1), " ": (0, 0)}
    rows = [line for line in text.splitlines() if "█" in line or "▀" in line]
    drawn = [[1 - light[block][half] for block in row] for row in rows for half in (0, 1)]
    code = [list(row) for row in segno.make_qr(f"http://192.0.2.20:{port}/").matrix_iter(border=2)]
    assert drawn[: len(code)] == code


def test_a_laptop_on_no_network_says_so(interfaces):
    interfaces(("lo", "127.0.0.1", True))
    assert "on no network" in welcome("0.0.0.0")[0]


def test_an_empty_host_does_not_open_the_room():
    with pytest.raises(ValueError, match="--host is empty"):
        network.listen("", 0)


def test_a_host_that_is_no_address_is_named():
    with pytest.raises(OSError, match=r"cannot listen on 'a\.\.b'"):
        network.listen("a..b", 0)


def test_by_default_only_this_computer_is_served(tmp_path, start_app):
    server = start_app("--notebooks", write_notebook(tmp_path, "teacher", SHOW_ROOM))
    listening = [
        c.laddr.ip for c in psutil.Process(server.process.pid).net_connections() if c.status == "LISTEN"
    ]
    assert listening == ["127.0.0.1"]
    assert "Only this computer can reach it" in server.output
    assert "[room, ]" in render(server, "teacher")


def test_kernels_are_told_the_address_that_pupils_use(tmp_path, start_app):
    server = start_app("--host", "0.0.0.0", "--notebooks", write_notebook(tmp_path, "teacher", SHOW_ROOM))
    addresses = network.room_addresses([socket.AF_INET])
    expected = f"http://{addresses[0]}:{server.port}/" if addresses else ""
    assert f"[room, {expected}]" in render(server, "teacher")
    socket.create_connection(("127.0.0.1", server.port)).close()
    server.wait_for_output("Anyone who can reach this computer")


def test_a_connection_that_is_never_used_is_closed(start_app):
    server = start_app(numdino=numdino_with(NO_SPARES | {"serve._IDLE_CONNECTION_SECONDS": 0.2}))
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as unused:
        assert unused.recv(1) == b""
