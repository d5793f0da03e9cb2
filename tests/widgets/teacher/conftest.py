from random import Random

import pytest

from numdino.widgets.course import folder
from tests.app.classes.helpers import Server
from tests.app.helpers import write_notebook
from tests.class_clients import QUIZ, answer, guess
from tests.widgets.teacher.helpers import Room, Window, game_of, set_clock


@pytest.fixture(scope="session")
def quiz_folder(tmp_path_factory):
    found = write_notebook(tmp_path_factory.mktemp("served"), "quiz", QUIZ)
    for name in ("play", "count", "start"):
        write_notebook(found, name, "1")
    assert not folder.outline("quiz", found).problem
    return found


@pytest.fixture(params=["server", "browser"])
def window(request, quiz_folder, monkeypatch, tmp_path):
    """Her page with each of the two stores. The server is the real one, without its sockets."""
    monkeypatch.chdir(quiz_folder)
    if request.param == "browser":
        yield Window(None)
        return
    monkeypatch.setenv("NUMDINO_ROOM_URL", "http://laptop.example:8866/")
    server = set_clock(Server(tmp_path))
    yield Window(server)
    server.registry.database.close()


@pytest.fixture
def room(window):
    return Room(window)


@pytest.fixture
def busy(room):
    """Five pupils, of whom the last has done nothing."""
    a, b, c, d, _ = room.join("Ada", "Ben", "Cem", "Dee", "Eve")
    rng = Random(3)
    room.pairs = [0] * 11
    for child, chance, trend in ((a, "1/2", "lower"), (b, "1/2", "lower"), (c, "1/10", "higher")):
        key, game = game_of(rng)
        room.pairs[game["pairs"]] += 1
        child.store(key, game)
        child.store(*guess("pair", chance))
        child.store(*guess("trend", trend))
    a.store(*answer("explain", "=1+1 <script>alert(1)</script> **b**"))
    b.store(*answer("explain", "Because\x00 \ud800"))
    a.store(*answer("ways", "110", tries=["121"]))
    b.store(*answer("ways", "110", helps=1))
    c.store(*answer("ways", "<u>", tries=["242/2", "121", "7"]))
    d.store(*answer("ways", "7", tries=["7"]))
    return room
