"""Who may read and change a class, and what time, a restart and the limits do to it."""

import json
import secrets
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from numdino.app.classes import database, handlers, registry
from numdino.pupils import classes
from numdino.pupils.classes import card_of
from numdino.pupils.codes import identity, tablet_secret
from numdino.pupils.pupil import Pupil
from tests.app.classes.helpers import Server, work
from tests.class_clients import Child, Teacher, over_http, post
from tests.serving import wait_for


@pytest.fixture
def server(tmp_path):
    return Server(tmp_path)


def test_the_class_code_makes_a_new_pupil_and_tells_her_of_nobody_else(server):
    one, other = Teacher(server), Teacher(server)
    one.enter("Ada")
    fox, owl, cat = Child(server, one.code), Child(server, one.code.lower()), Child(server, other.code)
    fox.store("name", {"name": "Fiona"})
    cat.store("result:a", "cat's")
    told = json.dumps([owl.answer, owl.store("result:a", "owl's"), owl.tell(seen="", pupil=fox.id)])
    assert not any(word in told for word in ("Ada", "Fiona", fox.id, one.secret))
    assert list(work(one).values()) == [[], [{"name": "Fiona"}], ["owl's"]]
    assert work(other) == {cat.id: ["cat's"]}
    assert one.look()["entries"] == {}


def test_a_card_opens_her_own_work_on_any_device_and_nobody_elses(server):
    teacher = Teacher(server)
    ada, ben = teacher.enter("Ada"), teacher.enter("Ben")
    school = Child(server, teacher.code, card=ada)
    school.store("result:a", "at school")
    Child(server, teacher.code, card=ben).store("result:b", "Ben's")
    home = Child(server, "", card=f"{ada[:5]}-{ada[5:]}".lower())
    assert (home.id, home.record) == (identity(ada), school.record)
    assert home.answer["pupil"]["name"] == "Ada" and "Ben" not in json.dumps(home.answer)
    assert "Ben" not in json.dumps(home.tell(seen="", pupil=identity(ben)))
    assert home.tell(card="B" * 10) == {"refused": "unknown-card"}


def test_someone_who_came_with_the_code_gets_a_card_too(server):
    teacher = Teacher(server)
    fox = Child(server, teacher.code)
    fox.store("result:a", 1)
    teacher.look()
    assert Child(server, "", card=card_of(teacher.found.pupils[fox.id], teacher.secret)).record == fox.record


def test_a_class_tablet_opens_every_pupil_of_its_own_class_only(server):
    teacher = Teacher(server)
    other = Teacher(server, secret=teacher.secret)
    ada, stranger = identity(teacher.enter("Ada")), identity(other.enter("Zed"))
    Child(server, teacher.code).store("name", {"name": "Fiona"})
    key = tablet_secret(teacher.secret, teacher.found.id)
    faces = Child(server, teacher.code, tablet=key).answer["pupils"]
    assert [(face["name"], face["picture"]) for face in faces] == [("Ada", 0), ("Fiona", 1)]
    Child(server, teacher.code, tablet=key, pupil=ada).store("result:a", 1)
    assert Child(server, teacher.code, tablet=key, pupil=ada).record.all("result:a", int) == [1]
    assert Child(server, teacher.code, tablet=key, pupil=stranger).answer == {"refused": "removed"}
    assert Child(server, other.code, tablet=key).answer == {"refused": "unknown"}


def test_nothing_that_a_pupil_knows_reads_or_changes_the_class(server):
    teacher = Teacher(server)
    fox, sly = Child(server, teacher.code), Child(server, teacher.code)
    fox.store("result:a", 1)
    for secret in (teacher.found.id, sly.message["secret"], fox.id):
        assert teacher.look(secret=secret)["class"] is None
        for change in ({"do": "erase"}, {"do": "set", "settings": {"paused": True}}):
            assert teacher.look(change, secret=secret) == {"refused": "unknown"}
    assert Child(server, teacher.code, secret=fox.id).record.entries == {}
    assert fox.tell()["orders"] == {} and work(teacher)[fox.id] == [1]


def test_a_hand_in_that_names_another_pupil_does_not_open_her_work(server):
    teacher = Teacher(server)
    fox, secret = Child(server, teacher.code), secrets.token_hex(16)
    fox.store("result:a", 1)
    forged = Pupil(fox.id, name="Silly", ids=[identity(secret)], logins=[identity(secret)])
    teacher.look({"do": "hand-in", "pupil": forged.to_data()})
    assert Child(server, teacher.code, secret=secret).record.entries == {}
    assert teacher.found.pupils[fox.id].name == ""


def test_two_pupils_who_are_one_keep_all_their_work_and_both_ways_in(server):
    teacher = Teacher(server)
    listed, came = Child(server, "", card=teacher.enter("Ada")), Child(server, teacher.code)
    listed.store("result:a", 1), came.store("result:b", 2)
    teacher.look()
    teacher.look({"do": "join", "id": listed.id, "other": came.id})
    assert work(teacher) == {listed.id: [1, 2]}
    listed.tell(), came.tell()
    assert (came.id, came.record) == (listed.id, listed.record)


def test_after_a_restart_the_class_is_as_it_was_and_a_backup_is_filled_up_again(server):
    teacher = Teacher(server)
    fox = Child(server, teacher.code)
    fox.store("result:a", 1)
    teacher.look({"do": "set", "settings": {"paused": True, "hidden:x": True}})
    backup = server.path.read_bytes()
    fox.store("result:b", 2)
    server.restart()
    server.path.write_bytes(backup)
    assert fox.tell()["orders"] == {"paused": True}
    assert work(teacher) == {fox.id: [1, 2]}


def test_removing_and_erasing_are_told(server):
    teacher = Teacher(server)
    card = teacher.enter("Ada")
    ada, owl = Child(server, teacher.code, card=card), Child(server, teacher.code)
    teacher.look({"do": "remove", "id": ada.id})
    assert ada.tell() == Child(server, teacher.code, card=card).answer == {"refused": "removed"}
    assert teacher.look({"do": "erase"})["classes"] == []
    assert owl.tell() == Child(server, teacher.code).answer == {"refused": "closed"}
    assert Child(server, "XXXXXX").answer == {"refused": "unknown"}


def test_time_shows_who_is_away_or_idle_and_ends_a_pause(server):
    teacher = Teacher(server)
    fox, owl = Child(server, teacher.code), Child(server, teacher.code)
    server.now += 200
    owl.tell(idle=200)
    presence = teacher.look({"do": "set", "settings": {"paused": True}})["presence"]
    assert [(presence[one.id]["is_here"], presence[one.id]["idle"]) for one in (fox, owl)] == [
        (False, 0),
        (True, 3),
    ]
    server.now += registry.PAUSE_OUTLASTS_TEACHER + 1
    assert owl.tell()["orders"] == {}


@pytest.mark.parametrize("restarted", [False, True])
def test_next_week_the_class_is_not_paused_or_sent_anywhere(server, restarted):
    teacher = Teacher(server)
    fox = Child(server, teacher.code)
    teacher.look({"do": "set", "settings": {"paused": True, "sent": "a1", "link": "play.ipynb"}})
    server.now += 7 * 86400
    if restarted:
        server.restart()
    assert teacher.look()["class"]["settings"] == fox.tell()["orders"] == {"link": "play.ipynb"}


def test_after_the_lesson_a_card_leads_to_the_homework_again(server):
    teacher = Teacher(server)
    ada = Child(server, "", card=teacher.enter("Ada"))
    teacher.look({"do": "set", "settings": {"homework": "fair.ipynb", "sent": "a1", "link": "play.ipynb"}})
    assert ada.tell()["orders"]["link"] == "play.ipynb"
    server.now += registry.PAUSE_OUTLASTS_TEACHER + 1
    assert ada.tell()["orders"] == {"homework": "fair.ipynb", "link": "fair.ipynb"}


def test_a_class_with_a_list_makes_no_pupil_before_she_is_asked_for_her_card(server):
    teacher = Teacher(server)
    early = Child(server, teacher.code, may_have_card=True)
    card = teacher.enter("Ada")
    assert Child(server, teacher.code, may_have_card=True).answer == {"refused": "has-cards"}
    assert Child(server, teacher.code, card=card, may_have_card=True).answer["pupil"]["name"] == "Ada"
    assert "pupil" in early.tell() and len(work(teacher)) == 2


def test_work_has_the_day_on_which_it_arrived(server):
    teacher = Teacher(server)
    fox = Child(server, teacher.code)
    first = teacher.look()["today"]
    fox.store("result:2031-01-01:a", 1)
    server.now += 7 * 86400
    fox.store("result:1999-01-01:b", 2)
    answer = teacher.look()
    assert list(answer["entries"][fox.id]) == [first, answer["today"]] and first < answer["today"]


def test_a_large_class_comes_in_several_answers(server, monkeypatch):
    monkeypatch.setattr(database, "LARGEST_PAGE", 500)
    teacher = Teacher(server)
    children = [Child(server, teacher.code) for _ in range(5)]
    for child in children:
        child.store("result:a", "x" * 200)
    assert work(teacher) == {child.id: ["x" * 200] for child in children}


def test_each_limit_is_refused_by_name_and_harms_nobody_else(server, monkeypatch):
    limits = {"MOST_PUPILS": 3, "LARGEST_RECORD": 500, "LARGEST_CLASS": 800}
    for name, limit in limits.items():
        monkeypatch.setattr(classes, name, limit)
    monkeypatch.setattr(registry, "MOST_CLASSES", 2)
    monkeypatch.setattr(database, "MOST_KEPT", 900)
    teacher, other = Teacher(server), Teacher(server)
    assert Teacher(server).answer == {"refused": "too-many-classes"}
    fox, owl, cat, late = (Child(server, teacher.code) for _ in range(4))
    assert late.answer == {"refused": "full"}
    assert cat.store("result:a", "x" * 500) == {"refused": "record-too-big"}
    assert "pupil" in fox.store("result:a", "x" * 450)
    assert owl.store("result:a", "x" * 450) == {"refused": "class-too-big"}
    assert Child(server, other.code).store("result:a", "x" * 450) == {"refused": "server-full"}
    assert [fox.tell() for _ in range(registry.BURST)][-1] == {"refused": "too-fast"}
    assert [Child(server, "XXXXXX") for _ in range(registry.BURST)][-1].answer == {"refused": "too-fast"}
    assert Child(server, other.code).answer == {"refused": "too-fast"}
    assert "pupil" in owl.store("result:a", 1)
    assert work(teacher) == {fox.id: ["x" * 450], owl.id: [1], cat.id: []}


def test_a_change_that_is_refused_takes_those_beside_it_back(server):
    teacher = Teacher(server)
    for bad in ({"do": "fly"}, {"do": "add", "pupil": {}}, {"do": "set", "settings": {"a": []}}, {}):
        assert teacher.look({"do": "name", "name": "New"}, bad) == {"refused": "malformed"}
    assert teacher.look()["classes"][0]["name"] == "Class 1"
    with sqlite3.connect(server.path) as file:
        assert file.execute("SELECT count(*) FROM classes").fetchone() == (1,)


def test_the_app_holds_a_request_until_there_is_news_and_refuses_what_is_malformed(app):
    send, url = over_http(app.url), f"{app.url}class/pupil"
    teacher = Teacher(send)
    fox = Child(send, teacher.code)
    with ThreadPoolExecutor() as threads:
        teacher.look()
        watching = threads.submit(teacher.look, wait=True)
        fox.store("result:a", 1)
        assert fox.id in watching.result()["entries"]
        waiting = threads.submit(fox.tell, wait=True, idle=60)
        wait_for(lambda: teacher.look()["presence"][fox.id]["idle"] == 1, "her request")
        assert not waiting.done()
        teacher.look({"do": "set", "settings": {"paused": True}})
        assert waiting.result()["orders"] == {"paused": True}
    fox.message["wait"] = False
    bad = [b"", b"\xff", b"[]", b"[" * 100_000, *({name: [1]} for name in handlers.PupilHandler.fields)]
    bad += [{"entries": {"a@b": 1}}, {"entries": {"a@b": '[1,"\ud800"]'}}, {"entries": {"\ud800@b": "[1,1]"}}]
    for message in bad:
        assert post(url, message) == {"refused": "malformed"}
    assert post(url, fox.message, "text/plain") == {"refused": "malformed"}
    assert post(url, fox.message | {"code": "\ud800", "page": "\ud800"}) == {"refused": "unknown"}
    assert post(f"{app.url}class/teacher", {})["refused"] == "malformed"
    assert fox.store("result:b", "x" * handlers.LONGEST_MESSAGE) == {"refused": "too-big"}
    assert "Traceback" not in app.output
