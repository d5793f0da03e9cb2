"""Who may read and steer a class, and what a restart and the limits do to it."""

import json
from concurrent.futures import ThreadPoolExecutor
from urllib.request import urlopen

import pytest

from numdino.app.classes import registry
from numdino.app.classes.registry import Registry
from numdino.results.pupil import MOST_PUPILS
from tests.class_clients import Child, Teacher, directly, over_http, post
from tests.serving import wait_for


class Server:
    """One that can be restarted, with a clock that is set by hand."""

    def __init__(self):
        self.now = 1000.0
        self.restart()

    def restart(self):
        self.registry = Registry(lambda: self.now)

    def __call__(self, to, message):
        return directly(self.registry)(to, message)


@pytest.fixture
def server():
    return Server()


def work(teacher):
    return {pupil_id: pupil["entries"] for pupil_id, pupil in teacher.pupils.items()}


def test_two_classes_stay_apart_and_a_pupil_hears_of_nobody_else(server):
    one, other = Teacher(server), Teacher(server)
    fox, owl, cat = Child(server, one.code), Child(server, one.code), Child(server, other.code)
    fox.store("a", "fox's")
    cat.store("a", "cat's")
    told = json.dumps(owl.store("a", "owl's"))
    one.look(), other.look()
    assert work(one) == {fox.id: {"a": '"fox\'s"'}, owl.id: {"a": '"owl\'s"'}}
    assert list(work(other)) == [cat.id]
    assert "fox" not in told and fox.id not in told and one.message["secret"] not in told
    assert one.look()["pupils"] == {}


@pytest.mark.parametrize("restarted", [False, True])
def test_nothing_that_a_pupil_knows_reads_or_steers_the_class_or_writes_for_another(server, restarted):
    teacher = Teacher(server)
    fox, sly = Child(server, teacher.code), Child(server, teacher.code)
    fox.store("a", 1)
    teacher.look()
    if restarted:
        server.restart()
    for secret in (teacher.code, sly.message["class"], sly.message["secret"]):
        forged = teacher.message | {"secret": secret, "orders": {"paused": True}, "numbers": {}, "seen": ""}
        assert server("teacher", forged)["pupils"] == {}
        server("teacher", forged | {"close": True})
    teacher.look()
    sly.tell(secret=fox.id, number=fox.message["number"], count=99, entries={"a": "2"})
    assert fox.tell()["orders"] == {}
    teacher.look()
    assert work(teacher)[fox.id] == {"a": "1"} and sly.message["number"] != fox.message["number"]


def test_a_class_with_a_forged_code_gets_none_of_the_pupils(server, monkeypatch):
    monkeypatch.setattr(registry, "code_of", lambda _: "BBBBBB")
    teacher = Teacher(server)
    fox = Child(server, teacher.code)
    server.restart()
    forger = Teacher(server)
    assert fox.store("a", 1) == {"refused": "unknown"}
    assert teacher.look()["code_is_hers"] is False
    fox.tell(), forger.look(), teacher.look()
    assert (work(forger), work(teacher)) == ({}, {fox.id: {"a": "1"}})


def test_after_a_restart_the_code_the_names_and_the_orders_are_the_same(server):
    teacher = Teacher(server)
    fox, owl = Child(server, teacher.code), Child(server, teacher.code)
    teacher.look(orders={"paused": True})
    server.restart()
    assert teacher.look()["code"] == teacher.code
    late = Child(server, teacher.code)
    assert [child.tell()["number"] for child in (late, owl, fox)] == [2, 1, 0]
    assert fox.tell()["orders"] == {"paused": True}


def test_a_message_that_comes_late_does_not_replace_a_newer_one(server):
    teacher = Teacher(server)
    fox = Child(server, teacher.code)
    fox.store("a", 1)
    late = dict(fox.message)
    fox.store("a", 2)
    server("pupil", late)
    teacher.look()
    assert work(teacher) == {fox.id: {"a": "2"}}


def test_removing_and_closing_erase_and_are_told(server):
    teacher = Teacher(server)
    fox, owl = Child(server, teacher.code), Child(server, teacher.code)
    fox.store("a", 1)
    assert list(teacher.look(removed=[fox.id], seen="")["pupils"]) == [owl.id]
    assert fox.tell() == {"refused": "removed"}
    teacher.look(close=True)
    assert (server.registry.classes, server.registry._kept) == ({}, 0)
    assert (
        owl.tell() == Child(server, teacher.code).answer == teacher.look(close=False) == {"refused": "closed"}
    )
    assert Child(server, "XXXXXX").answer == {"refused": "unknown"}


def test_time_shows_who_is_away_or_idle_ends_a_pause_and_erases_a_forgotten_class(server):
    teacher = Teacher(server)
    fox, owl = Child(server, teacher.code), Child(server, teacher.code)
    server.now += 200
    owl.tell(idle=200)
    teacher.look(orders={"paused": True})
    assert [(teacher.pupils[c.id]["is_here"], teacher.pupils[c.id]["idle"]) for c in (fox, owl)] == [
        (False, 0),
        (True, 3),
    ]
    server.now += registry.PAUSE_OUTLASTS_TEACHER + 1
    server.registry.tidy()
    assert owl.tell()["orders"] == {"paused": False}
    server.now += registry.KEPT_FOR
    server.registry.tidy()
    assert server.registry.classes == {}


def test_each_limit_is_refused_by_name_and_harms_nobody_else(server, monkeypatch):
    monkeypatch.setattr(registry, "MOST_CLASSES", 2)
    monkeypatch.setattr(registry, "MOST_KEPT", 1000)
    teacher, _ = Teacher(server), Teacher(server)
    assert Teacher(server).look() == {"refused": "too-many-classes"}
    fox, owl, *rest = (Child(server, teacher.code) for _ in range(MOST_PUPILS + 1))
    assert "id" in rest[-2].answer and rest[-1].answer == {"refused": "full"}
    assert rest[0].store("a", "x" * 1000) == {"refused": "too-big"}
    assert [fox.tell() for _ in range(registry.BURST)][-1] == {"refused": "too-fast"}
    assert owl.store("a", 1)["count"] == 1
    assert [Child(server, "XXXXXX") for _ in range(registry.BURST)][-1].answer == {"refused": "too-fast"}
    server.now += 1
    assert "id" in fox.tell()


def test_the_app_holds_a_pupils_request_until_there_are_orders_and_refuses_what_is_malformed(app):
    send, url = over_http(app.url), f"{app.url}class/pupil"
    teacher = Teacher(send)
    fox = Child(send, teacher.code)
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(fox.tell, knows=fox.answer, page="count")
        wait_for(lambda: teacher.look() and teacher.pupils[fox.id]["page"] == "count", "her request")
        assert not waiting.done()
        teacher.look(orders={"paused": True})
        assert waiting.result()["orders"] == {"paused": True}
    bad = [b"", b"\xff", b"[]", b"[" * 100_000, {}, *(fox.message | {name: [1]} for name in fox.message)]
    for message in (*bad, fox.message | {"count": -1}, fox.message | {"entries": {"a": 1}}):
        assert post(url, message) == {"refused": "malformed"}
    assert post(url, fox.message, "text/plain") == {"refused": "malformed"}
    assert fox.store("a", "x" * registry.LONGEST_MESSAGE) == {"refused": "too-big"}
    assert fox.tell(entries={"a": "\ud800"})["count"] == 1 and fox.id in teacher.look()["pupils"]
    with urlopen(f"{app.url}class/words?lang=pl&lang=de-AT") as response:
        names = [name for *_, name in json.load(response)["names"]]
    assert names[0] == "Fuchs & Stern" and len(set(names)) == MOST_PUPILS
    assert "Traceback" not in app.output
