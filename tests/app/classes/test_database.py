"""The file of classes: what it holds, who can read it, and what a kill, a full disk or damage do to it."""

import os
import random
import shutil
import sqlite3
import sys
import threading
import time
from http.client import HTTPException
from itertools import count
from pathlib import Path
from urllib.request import Request, urlopen

import pytest

from numdino.app.classes import database, registry
from numdino.pupils.codes import tablet_secret
from numdino.pupils.record import Record
from tests.app.classes.helpers import Server, work
from tests.class_clients import Child, Teacher, over_http, post
from tests.serving import Service, free_port, wait_for

SAMPLE = Path(__file__).parents[2] / "samples" / "classes-v1.sqlite"


@pytest.fixture
def server(tmp_path):
    return Server(tmp_path)


def on_disk(server):
    return b"".join(path.read_bytes() for path in server.path.parent.iterdir())


def test_there_is_no_file_until_there_is_a_class(server):
    server.registry.tidy()
    assert Child(server, "XXXXXX").answer == {"refused": "unknown"}
    assert server("teacher", {"secret": "0" * 32})["classes"] == []
    assert not server.path.parent.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="the user's folder is private there")
def test_only_the_owner_can_read_it(server):
    teacher = Teacher(server)
    assert [path.stat().st_mode & 0o777 for path in (server.path.parent, server.path)] == [0o700, 0o600]
    server.path.chmod(0o644)
    server.restart()
    teacher.look()
    assert server.path.stat().st_mode & 0o777 == 0o600


def test_it_holds_no_secret_card_or_code(server):
    teacher = Teacher(server)
    card, tablet = teacher.enter("Adalind"), tablet_secret(teacher.secret, teacher.found.id)
    ada = Child(server, teacher.code, card=card)
    Child(server, teacher.code, tablet=tablet, pupil=ada.id).store("result:a", 1)
    assert b"Adalind" in on_disk(server)
    for secret in (teacher.secret, teacher.code, card, tablet, ada.message["secret"]):
        assert secret.encode() not in on_disk(server)


@pytest.mark.parametrize("how", ["remove", "erase", "a year"])
def test_what_is_erased_is_gone_from_the_disk(server, how):
    teacher, other = Teacher(server), Teacher(server, "Still in use")
    ada = Child(server, "", card=teacher.enter("Adalind"))
    for number in range(20):
        ada.store(f"result:{number % 7}", "her own words " * number * 50)
    assert b"her own words" in on_disk(server)
    if how == "a year":
        for days in (365, 2):
            assert b"Adalind" in on_disk(server)
            server.now += days * 86400
            other.look(), server.registry.tidy()
    else:
        teacher.look({"do": how, "id": ada.id})
    assert b"Adalind" not in on_disk(server) and b"her own words" not in on_disk(server)
    assert b"Still in use" in on_disk(server)


def test_a_full_disk_is_named_and_loses_nothing(server, caplog):
    teacher = Teacher(server)
    fox = Child(server, teacher.code)
    fox.store("result:a", 1)
    # SQLite then fails as it does on a full disk.
    server.registry.database._run("PRAGMA max_page_count = 1")
    assert fox.store("result:b", "x" * 100_000) == {"refused": "disk-full"}
    assert f"{server.path} cannot grow, because the disk is full" in caplog.text
    assert work(teacher) == {fox.id: [1]}
    fox.tell(fox.record.entries)
    assert work(teacher) == {fox.id: [1, "x" * 100_000]}


def spoil_the_middle(path):
    content = path.read_bytes()
    path.write_bytes(content[:4096] + b"\xff" * 12_000 + content[16_096:])


def run_sql(statement):
    def change(path):
        with sqlite3.connect(path) as file:
            file.execute(statement)
        file.close()

    return change


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: path.write_text("My shopping list\n" * 500), "damaged"),
        (lambda path: os.truncate(path, 10_000), "damaged"),
        (spoil_the_middle, "damaged"),
        (run_sql("PRAGMA application_id = 7"), "damaged"),
        (run_sql(f"PRAGMA user_version = {database.VERSION + 1}"), "newer"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_once_and_left_as_it_is(server, caplog, spoil, reason):
    teacher = Teacher(server)
    server.restart()
    whole = server.path.read_bytes()
    spoil(server.path)
    spoilt = server.path.read_bytes()
    assert Teacher(server).answer == Child(server, teacher.code).answer == {"refused": reason}
    assert server.path.read_bytes() == spoilt and caplog.text.count(str(server.path)) == 1
    server.path.write_bytes(whole)
    assert teacher.look()["classes"][0]["name"] == "Class 1"


def test_version_1_opens(server):
    server.path.parent.mkdir()
    shutil.copy(SAMPLE, server.path)
    teacher = {"secret": "1" * 32}
    (head,) = server("teacher", teacher)["classes"]
    answer = server("teacher", teacher | {"class": head["id"]})
    (ada,) = answer["class"]["pupils"]
    assert (head["name"], ada["name"], answer["class"]["settings"]) == ("Year 7", "Ada", {"names": True})
    (entries,) = answer["entries"][ada["id"]].values()
    assert Child(server, head["code"], secret="2" * 32).record == Record(entries)
    assert Record(entries).all("name", dict) == [{"name": "Ada L"}]


def test_with_a_damaged_file_the_app_says_so_and_serves_the_game(start_app, tmp_path):
    (tmp_path / database.FILE_NAME).write_text("My shopping list\n" * 500)
    app = start_app("--data", tmp_path)
    app.wait_for_output("classes.sqlite is damaged")
    refusal = Teacher(over_http(app.url)).answer
    assert refusal["refused"] == "damaged" and refusal["file"].endswith(database.FILE_NAME)
    with urlopen(app.address("play"), timeout=120) as page:
        assert b"widget-view" in page.read()


class HubService(Service):
    """The class server as a hub starts it, which is quicker to start than the app."""

    def __init__(self, folder, port):
        self.url = f"http://127.0.0.1:{port}/"
        env = {"JUPYTERHUB_SERVICE_URL": self.url, "JUPYTERHUB_SERVICE_PREFIX": "/class/"}
        super().__init__([sys.executable, "-m", "numdino.app.classes", folder], env=env)
        wait_for(self.answers, "the class server")

    def answers(self):
        try:
            return post(f"{self.url}class/pupil", {})
        except OSError:
            return None


@pytest.mark.slow
def test_whatever_was_answered_is_there_after_a_kill(tmp_path):
    rng, port, numbers, confirmed = random.Random(18), free_port(), count(), {}
    send = over_http(f"http://127.0.0.1:{port}/")

    def play(child):
        try:
            while True:
                key = f"result:{next(numbers)}"
                if "pupil" in child.store(key, "x" * 300):
                    confirmed[child.id].add(f"{key}@{child.device}")
        except (OSError, HTTPException):
            return

    with HubService(tmp_path, port):
        teacher = Teacher(send)
        children = [Child(send, teacher.code) for _ in range(3)]
        confirmed = {child.id: set() for child in children}
    for _ in range(6):
        with HubService(tmp_path, port) as service:
            # Before any device can send its work again.
            teacher.found.pupils.clear()
            teacher.look()
            assert all(
                names <= teacher.found.pupils[one].record.entries.keys() for one, names in confirmed.items()
            )
            before = sum(map(len, confirmed.values()))
            players = [threading.Thread(target=play, args=[child]) for child in children]
            for player in players:
                player.start()
            wait_for(lambda: sum(map(len, confirmed.values())) > before, "some work")  # noqa: B023
            time.sleep(rng.uniform(0, 0.2))
            service.process.kill()
            for player in players:
                player.join()


@pytest.mark.slow
def test_behind_the_hubs_proxy_no_header_gets_round_the_limit_on_guessing(tmp_path):
    def guess(service, number, address):
        own_word = f"10.0.{number // 250}.{number % 250}"
        headers = {"Content-Type": "application/json", "X-Real-Ip": own_word}
        headers["X-Forwarded-For"] = f"{own_word},{address}"
        try:
            urlopen(Request(f"{service.url}class/pupil", b'{"code": "XXXXXX"}', headers), timeout=60)
        except OSError as refusal:
            with refusal:
                return refusal.code

    with HubService(tmp_path, free_port()) as service:
        assert any(guess(service, number, "192.0.2.1") == 429 for number in range(10 * registry.BURST))
        assert guess(service, 0, "192.0.2.2") == 404
